"""The simulated phone line from the caller to the agent, one frame at a time.

muffling -> reverb -> band -> + noise and bursts -> G.711 -> packet loss
"""

import zlib
from collections.abc import Generator, Iterator
from itertools import count, pairwise
from math import inf, sqrt
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voicebench.audio import noise
from voicebench.audio.codecs import G711_RATE, resampling_taps, round_trip_table
from voicebench.audio.filters import Convolver, Curve, Polyphase, band_pass
from voicebench.audio.frames import SILENT_FRAME, SPEECH_LEVEL_DBFS, Audio, silence
from voicebench.audio.profiles import Muffling, Profile, Reverb, Transmission
from voicebench.log.events import LineEffect
from voicebench.log.time import FRAME, RATE, Samples, ms

_SPEECH_POWER = 10 ** (SPEECH_LEVEL_DBFS / 10)
# A clean frame counts as active speech down to 25 dB below the speech level.
_ACTIVE_ENERGY = FRAME * _SPEECH_POWER / 10**2.5
_TYPICAL_SHARE_IN_BAND = 0.55
_FRAMES_TO_MEASURE_LEVEL = 50
_PHRASE_GAP = ms(800)
_BLOCK_FRAMES = 25  # noise is levelled, and bursts are mixed in, this many frames at a time
_BLOCKS_TO_CATCH_UP = 12
_HOP = 48
_FULL_SCALE, _TO_INDEX = np.array(32768, np.float32), np.array(32768.5, np.float32)


class _NoiseOnly(NamedTuple):
    """The rest of a block's output if the caller stays silent.

    In one batch it costs about one frame's work.
    """

    first: int
    sent: Audio  # a frame to a row, at the line's rate
    received: Audio


class PhoneLine:
    def __init__(self, profile: Profile, seed: int) -> None:
        self.conditions: dict[str, Any] = {}
        self._now: Samples = 0
        self._last_sound = -inf
        self._effects: list[LineEffect] = []

        def stream(component: str) -> np.random.Generator:
            return np.random.default_rng([seed % 2**64, zlib.crc32(component.encode())])

        self._muffler = _Muffler(profile.muffling, stream("muffling")) if profile.muffling else None
        self._room = Convolver(_room_response(profile.reverb, stream("reverb"))) if profile.reverb else None
        self._ring_out = 2 * FRAME + (ms(profile.reverb.rt60_ms) if profile.reverb else 0)

        band = profile.line.passband
        rate = G711_RATE if band else RATE
        factor = RATE // rate
        self._downsampler = Polyphase(band_pass(*band, 240), 1, factor, _HOP) if band else None
        self._upsampler = Polyphase(resampling_taps(factor), factor, 1, _HOP // factor) if band else None
        self._quiet = SILENT_FRAME[: FRAME // factor]
        self._codec = None if profile.line.codec == "none" else round_trip_table(profile.line.codec)
        self._losses = _losses(profile.line, stream("packet loss"))
        self._loss = next(self._losses, None)

        self._speech_frames, self._speech_energy = 0, 0.0
        self._typical_power = _SPEECH_POWER * (_TYPICAL_SHARE_IN_BAND if band else 1)
        background = None
        if profile.noise:
            source = profile.noise.sources[stream("noise kind").integers(len(profile.noise.sources))]
            background = noise.background(profile.noise, source, stream("noise"), rate, band)
            name = source.name if isinstance(source, Path) else source
            self.conditions |= {"noise": name, "snr_db": profile.noise.snr_db}
        bursts = noise.bursts(profile.bursts, stream("bursts"), rate, band) if profile.bursts else iter(())
        self._noise = self._noise_blocks(background, bursts, rate)
        self._clips = bool(profile.noise or profile.bursts or self._room)
        self._block = silence(0)  # this block's noise, a frame to a row
        self._lost: set[int] = set()  # its lost frames
        self._noise_only: _NoiseOnly | None = None

    def carry(self, frame: Audio) -> Audio:
        """What the agent receives for the caller's next clean frame."""
        speech, index = self._speech(frame), self._now // FRAME % _BLOCK_FRAMES
        if not index:
            self._begin_block()
        self._now += FRAME
        if speech is None:
            noise_only = self._noise_only = self._noise_only or self._render_noise_only(index)
            received: Audio = noise_only.received[index - noise_only.first]
            return received
        if self._noise_only and self._upsampler:
            self._upsampler.resume_after(self._noise_only.sent[index - self._noise_only.first - 1])
        self._noise_only = None
        return self._upsampled(
            self._quiet if index in self._lost else self._coded(speech + self._block[index])
        )

    def effects(self) -> list[LineEffect]:
        """The bursts and packet losses that have ended since this was last asked."""
        ended = []
        while self._effects and self._effects[0].end <= self._now:
            ended.append(self._effects.pop(0))
        return ended

    def close(self) -> None:
        """Frees the noise, which refers back to the line."""
        self._noise.close()

    def _begin_block(self) -> None:
        self._block, self._lost, self._noise_only = next(self._noise), set(), None
        while self._loss and self._loss.at < self._now + _BLOCK_FRAMES * FRAME:
            first, after = ((time - self._now) // FRAME for time in (self._loss.at, self._loss.end))
            self._lost.update(range(max(first, 0), min(after, _BLOCK_FRAMES)))
            if after > _BLOCK_FRAMES:
                break
            self._effects.append(self._loss)
            self._loss = next(self._losses)
        self._effects.sort(key=lambda effect: effect.end)

    def _render_noise_only(self, first: int) -> _NoiseOnly:
        sent = self._coded(self._block[first:].copy())
        sent[[index - first for index in self._lost if index >= first]] = 0
        return _NoiseOnly(first, sent, self._upsampled(sent.ravel()).reshape(-1, FRAME))

    def _coded(self, audio: Audio) -> Audio:
        if self._codec is not None:
            return self._codec.take((audio * _FULL_SCALE + _TO_INDEX).astype(np.intp), mode="clip")
        return audio.clip(-1, 1) if self._clips else audio

    def _upsampled(self, audio: Audio) -> Audio:
        return self._upsampler.push(audio) if self._upsampler else audio

    def _speech(self, frame: Audio) -> Audio | None:
        energy = 0.0 if frame is SILENT_FRAME else float(frame.dot(frame))
        if energy:
            if self._muffler and self._now - self._last_sound > _PHRASE_GAP:
                self._muffler.start_phrase()
            self._last_sound = self._now
        elif self._now - self._last_sound > self._ring_out:
            return None  # the filters hold only zeros by now
        if self._muffler:
            frame = self._muffler.push(frame)
        if self._room:
            frame = self._room.push(frame)
        if self._downsampler:
            frame = self._downsampler.push(frame)
        if energy > _ACTIVE_ENERGY:
            self._speech_energy += float(frame.dot(frame))
            self._speech_frames += 1
        return frame

    def _speech_power(self) -> float:
        """The caller's speech power after the band filter.

        It is measured, as each voice loses a different share.
        """
        unheard = max(_FRAMES_TO_MEASURE_LEVEL - self._speech_frames, 0)
        total = self._speech_energy / len(self._quiet) + unheard * self._typical_power
        return total / (self._speech_frames + unheard)

    def _noise_levels(self) -> Iterator[float]:
        """The noise gain for each block.

        It follows the speech level, and slowly corrects earlier blocks' error.
        """
        spent = 0.0
        for blocks in count():
            power = self._speech_power()
            owed = (power * blocks - spent) / max(blocks / 2, _BLOCKS_TO_CATCH_UP)
            power += min(max(owed, -power / 3), power / 2)
            spent += power
            yield sqrt(power)

    def _noise_blocks(
        self, background: Iterator[Audio] | None, bursts: Iterator[tuple[float, str, Audio]], rate: int
    ) -> Generator[Audio, None, None]:
        block = _BLOCK_FRAMES * len(self._quiet)
        ramp = np.linspace(0, 1, block, dtype=np.float32)
        ahead = silence(0)  # the sound still to come, from `self._now` on
        burst = next(bursts, None)
        for before, level in pairwise(self._noise_levels()):
            while len(ahead) < block + 2 * rate:  # room for the longest burst
                ahead = np.concatenate((ahead, next(background) if background else silence(8 * block)))
            while burst and (offset := round(burst[0] * rate) - self._now * rate // RATE) < block:
                _, kind, sound = burst
                ahead[offset : offset + len(sound)] += sound
                at, length = self._now + offset * RATE // rate, len(sound) * RATE // rate
                self._effects.append(LineEffect(at=at, end=at + length, kind="burst", detail=kind))
                burst = next(bursts, None)
            yield (ahead[:block] * (before + (level - before) * ramp)).reshape(_BLOCK_FRAMES, -1)
            ahead = ahead[block:]


class _Muffler:
    """A hand or a collar over the microphone, for whole phrases at a time."""

    def __init__(self, settings: Muffling, rng: np.random.Generator) -> None:
        self._settings, self._rng = settings, rng
        self._filter: Polyphase | None = None

    def start_phrase(self) -> None:
        muffled = self._rng.random() < self._settings.probability
        self._filter = Polyphase(band_pass(0, self._settings.cutoff_hz, 96, 2), hop=_HOP) if muffled else None

    def push(self, frame: Audio) -> Audio:
        return self._filter.push(frame) if self._filter else frame


def _room_response(reverb: Reverb, rng: np.random.Generator) -> Curve:
    """The direct sound, then a diffuse tail that falls 60 dB in `rt60_ms`. Its total power is one."""
    length = ms(reverb.rt60_ms)
    response: Curve = rng.standard_normal(length) * np.logspace(0, -3, length)
    response[: ms(5)] = 0
    response *= 10 ** (-reverb.direct_db / 20) / _norm(response)
    response[0] = 1
    return response / _norm(response)


def _norm(curve: Curve) -> float:
    """The Euclidean norm. numpy's own uses BLAS, whose rounding depends on its number of threads."""
    return sqrt(np.square(curve).sum())


def _losses(line: Transmission, rng: np.random.Generator) -> Iterator[LineEffect]:
    """A Gilbert model: runs of lost and of delivered frames, each of geometric length."""
    mean_lost = ms(line.loss_burst_ms) / FRAME
    end = 0
    while line.packet_loss:
        mean_kept = min(mean_lost * (1 - line.packet_loss) / line.packet_loss, 1e12)
        # Drawn by inversion, so that a seed's losses keep their lengths as the rate is swept.
        kept, lost = (
            int(rng.exponential() / np.log1p(1 / mean)) if mean else 0 for mean in (mean_kept, mean_lost - 1)
        )
        at = end + kept * FRAME
        end = at + (lost + 1) * FRAME
        yield LineEffect(at=at, end=end, kind="packet_loss")
