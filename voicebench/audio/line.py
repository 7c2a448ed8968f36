"""The simulated phone line from the caller to the agent, one frame at a time.

muffling -> reverb -> + echo and other voices -> band -> + noise and bursts -> codec -> packet loss
"""

import zlib
from bisect import insort
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from math import inf, sqrt
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voicebench.audio import noise, packets
from voicebench.audio.codecs import G711_RATE, resampling_taps, round_trip_table
from voicebench.audio.filters import Convolver, Curve, Polyphase, band_pass
from voicebench.audio.frames import SILENT_FRAME, SPEECH_LEVEL_DBFS, Audio, framed, silence
from voicebench.audio.gsm import GsmRoundTrip
from voicebench.audio.nearby import RoomSound, Speakerphone, conversation
from voicebench.audio.profiles import Muffling, Profile, Reverb
from voicebench.log.events import VOICE_EFFECTS, LineEffect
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

        self._profile, self._stream = profile, stream
        self._muffler = _Muffler(profile.muffling, stream("muffling")) if profile.muffling else None
        self._room = Convolver(_room_response(profile.reverb, stream("reverb"))) if profile.reverb else None
        self._ring_out = 2 * FRAME + (ms(profile.reverb.rt60_ms) if profile.reverb else 0)

        band = profile.line.passband
        rate = G711_RATE if band else RATE
        factor = RATE // rate
        self._downsampler = Polyphase(band_pass(*band, 240), 1, factor, _HOP) if band else None
        self._upsampler = Polyphase(resampling_taps(factor), factor, 1, _HOP // factor) if band else None
        self._quiet = SILENT_FRAME[: FRAME // factor]
        codec = profile.line.codec
        self._codec = round_trip_table(codec) if codec == "ulaw" or codec == "alaw" else None
        self._gsm = GsmRoundTrip() if codec == "gsm" else None
        self._concealer = packets.Concealer(rate) if profile.line.concealment else None
        self._losses = packets.losses(profile.line, stream("packet loss"))
        self._loss = next(self._losses, None)
        self._late = packets.late_packets(profile.line, stream("jitter"), _BLOCK_FRAMES)

        self._speakerphone = Speakerphone(profile.echo) if profile.echo else None
        self._talk = conversation((), stream("talkers"))
        self._remark: tuple[Samples, RoomSound] | None = None
        self._gap_bursts = stream("bursts in gaps")
        self._nearby = silence(0)  # the room's sounds that have begun, from `self._now` on
        # A filter of its own keeps those out of the caller's measured level.
        self._nearby_filter = Polyphase(band_pass(*band, 240), 1, factor, _HOP) if band else None
        self._nearby_rings = False
        if profile.echo:
            self.conditions |= {"echo_delay_ms": profile.echo.delay_ms, "echo_loss_db": profile.echo.loss_db}

        self._speech_frames, self._speech_energy = 0, 0.0
        self._typical_power = _SPEECH_POWER * (_TYPICAL_SHARE_IN_BAND if band else 1)
        background = None
        if profile.noise:
            source = profile.noise.sources[stream("noise kind").integers(len(profile.noise.sources))]
            background = noise.background(profile.noise, source, stream("noise"), rate, band)
            name = source.name if isinstance(source, Path) else source
            self.conditions |= {"noise": name, "snr_db": profile.noise.snr_db}
        for file in profile.bursts.files if profile.bursts else ():
            for each_rate in {rate, RATE}:  # now, so that no frame waits for a file
                noise.recorded_burst(file, each_rate, band)
        bursts = noise.bursts(profile.bursts, stream("bursts"), rate, band) if profile.bursts else iter(())
        self._noise = self._noise_blocks(background, bursts, rate)
        self._clips = bool(profile.noise or profile.bursts or self._room or profile.echo or profile.talkers)
        self._block = silence(0)  # this block's noise, a frame to a row
        self._lost: set[int] = set()  # its lost frames
        self._noise_only: _NoiseOnly | None = None

    def carry(self, frame: Audio) -> Audio:
        """What the agent receives for the caller's next clean frame."""
        speech, index = self._speech(frame), self._now // FRAME % _BLOCK_FRAMES
        if not index:
            self._begin_block()
        if (nearby := self._nearby_frame()) is not None:
            speech = nearby if speech is None else speech + nearby
        self._now += FRAME
        if speech is None and (self._gsm or self._concealer):  # each depends on the frames before
            speech = self._quiet
        if speech is None:
            noise_only = self._noise_only = self._noise_only or self._render_noise_only(index)
            received: Audio = noise_only.received[index - noise_only.first]
            return received
        if self._noise_only and self._upsampler:
            self._upsampler.resume_after(self._noise_only.sent[index - self._noise_only.first - 1])
        self._noise_only = None
        return self._upsampled(self._delivered(speech + self._block[index], lost=index in self._lost))

    def played(self, frame: Audio) -> None:
        """Takes the agent's frame that played beside the last one carried, for its echo."""
        if self._speakerphone and (effect := self._speakerphone.play(frame)):
            self._note(effect)

    def voice_in_the_room(self, kind: str, text: str, speech: Audio, snr_db: float) -> RoomSound:
        """Levels someone else's speech as the caller's is measured: in band, and over its active frames."""
        in_band = framed(noise.clip_in_band(speech, RATE, self._profile.line.passband))
        active = np.square(framed(speech)).sum(1) > _ACTIVE_ENERGY
        return RoomSound(kind, text, speech / np.sqrt(np.square(in_band[active]).mean()), snr_db)

    def talk(self, remarks: Sequence[RoomSound]) -> None:
        """Has people make these remarks throughout the call. For use before the first frame."""
        self._talk = conversation(remarks, self._stream("talkers"))
        self._remark = next(self._talk, None)

    def sound(self, sound: RoomSound, wait: Samples = 0) -> None:
        """Starts a sound in the room, `wait` after the start of the next frame."""
        end = wait + len(sound.audio)
        gain = np.float32(sqrt(self._speech_power()) * 10 ** (-sound.snr_db / 20))
        self._nearby = np.pad(self._nearby, (0, max(0, end + -end % FRAME - len(self._nearby))))
        self._nearby[wait:end] += sound.audio * gain
        self._note(LineEffect(at=self._now + wait, end=self._now + end, kind=sound.kind, detail=sound.detail))

    def burst(self) -> None:
        """Starts one of the profile's bursts."""
        settings = self._profile.bursts
        assert settings is not None
        name, audio = noise.burst(settings, self._gap_bursts, RATE, self._profile.line.passband)
        self.sound(RoomSound("burst", name, audio, settings.snr_db))

    def effects(self) -> list[LineEffect]:
        """Those that have ended since this was last asked."""
        ended = []
        while self._effects and self._effects[0].end <= self._now:
            ended.append(self._effects.pop(0))
        return ended

    def close(self) -> list[LineEffect]:
        """Frees the noise, which refers back to the line. Returns the echo and speech that were cut short."""
        self._noise.close()
        if self._speakerphone and (effect := self._speakerphone.close()):
            self._note(effect)
        begun = (each for each in self._effects if each.at < self._now and each.kind in VOICE_EFFECTS)
        return [replace(each, end=min(each.end, self._now)) for each in begun]

    def _note(self, effect: LineEffect) -> None:
        insort(self._effects, effect, key=lambda each: each.end)

    def _nearby_frame(self) -> Audio | None:
        if self._remark and self._remark[0] < self._now + FRAME:
            self.sound(self._remark[1], self._remark[0] - self._now)
            self._remark = next(self._talk)
        frame = self._speakerphone.echo if self._speakerphone else SILENT_FRAME
        if len(self._nearby):
            frame, self._nearby = frame + self._nearby[:FRAME], self._nearby[FRAME:]
        rang, self._nearby_rings = self._nearby_rings, frame is not SILENT_FRAME and bool(frame.any())
        if not (rang or self._nearby_rings):
            return None
        return self._nearby_filter.push(frame) if self._nearby_filter else frame

    def _delivered(self, audio: Audio, *, lost: bool) -> Audio:
        audio = self._gsm.push(audio) if self._gsm else self._coded(audio)
        if self._concealer:
            return self._concealer.missing() if lost else self._concealer.received(audio)
        return self._quiet if lost else audio

    def _begin_block(self) -> None:
        self._block, self._lost, self._noise_only = next(self._noise), set(), None
        while self._loss and self._loss.at < self._now + _BLOCK_FRAMES * FRAME:
            first, after = ((time - self._now) // FRAME for time in (self._loss.at, self._loss.end))
            self._lost.update(range(max(first, 0), min(after, _BLOCK_FRAMES)))
            if after > _BLOCK_FRAMES:
                break
            self._effects.append(self._loss)
            self._loss = next(self._losses)
        for late in next(self._late) if self._profile.line.jitter_ms else ():
            if (index := (late.at - self._now) // FRAME) not in self._lost:
                self._lost.add(index)
                self._effects.append(late)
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

        def at_least(sound: Audio, length: int) -> Audio:
            while len(sound) < length:
                sound = np.concatenate((sound, next(background) if background else silence(8 * block)))
            return sound

        burst = next(bursts, None)
        for before, level in pairwise(self._noise_levels()):
            ahead = at_least(ahead, block)
            while burst and (offset := round(burst[0] * rate) - self._now * rate // RATE) < block:
                _, kind, sound = burst
                ahead = at_least(ahead, offset + len(sound))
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
