"""Measures each stretch of one side's sound, cheaply enough to do for every call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voicebench.audio.frames import Audio
from voicebench.log.time import RATE, Samples, ms
from voicebench.speech.acoustics import BAND_RATE, Voicing, decibels, voicing

VERSION = 1

_STEP = ms(5)
_TO_BAND = RATE // BAND_RATE
_HOP = _STEP // _TO_BAND
_MARGIN = ms(100)
_LONGEST = ms(30_000)

# Sound that the log has no span for.
_FAINTEST_DBFS, _SURELY_SOUND_DBFS, _OVER_FLOOR_DB = -85, -38, 10
_BRIDGED, _SHORTEST_UNLOGGED = ms(500), ms(600)

# In dB under the stretch's level.
_SOUNDING, _HOLE, _EDGE, _VOWEL = 22, 38, 12, 6
_PAUSE, _SHORTEST_GAP = ms(120), ms(30)
_NEAR_PEAK, _FULL_SCALE = 0.85, 0.97
_SYLLABLE_DIP_DB = 3
_PHRASE = 60  # frames of 20 ms


@dataclass(frozen=True, slots=True)
class Stretch:
    at: Samples
    end: Samples
    voice: Voicing
    pauses: tuple[tuple[Samples, Samples], ...]
    gaps: tuple[tuple[Samples, Samples], ...]  # silences with loud sound hard against both ends
    gaps_in_vowels: int  # those that end at full loudness, which a stop consonant's silence never does
    syllables: int  # peaks of loudness
    flattened: float  # the share of loud samples that are near the peak
    saturated: float  # and that are at full scale
    last_level: float | None  # dB under its level at which the sound stops dead, if it does
    self_likeness: float  # the best correlation of one phrase's loudness with another's

    def sounding(self, at: Samples, end: Samples) -> Samples:
        """How much of that time it fills, without its pauses."""
        whole, *pauses = (max(0, min(end, b) - max(at, a)) for a, b in ((self.at, self.end), *self.pauses))
        return max(0, whole - sum(pauses))


def measure(track: Audio, other: Audio, spans: Sequence[tuple[Samples, Samples]]) -> Iterator[Stretch]:
    """The `spans` of a track at `BAND_RATE`, and any other sound in it. `other` is the other side's track."""
    for at, end in sorted([*spans, *_unlogged(track, spans)]):
        end = min(end, len(track) * _TO_BAND)
        edges = np.linspace(at, end, -(-max(0, end - at) // _LONGEST) + 1).astype(int).tolist()
        yield from (
            _stretch(track, other, *piece) for piece in pairwise(edges) if piece[1] - piece[0] > _MARGIN
        )


def _unlogged(track: Audio, spans: Sequence[tuple[Samples, Samples]]) -> Iterator[tuple[Samples, Samples]]:
    """Sound that is too faint to be logged, or in a recording too unlike speech."""
    step = 4 * _STEP
    levels = decibels(track, 4 * _HOP)
    if not len(levels):
        return
    floor = float(np.percentile(levels, 20))
    sounds = levels > min(max(floor + _OVER_FLOOR_DB, _FAINTEST_DBFS), _SURELY_SOUND_DBFS)
    for at, end in spans:
        sounds[max(0, at - _BRIDGED // 2) // step : (end + _BRIDGED // 2) // step] = False
    frames = np.flatnonzero(sounds)
    for run in np.split(frames, np.flatnonzero(np.diff(frames) * step > _BRIDGED) + 1):
        if len(run) * step >= _SHORTEST_UNLOGGED:
            yield int(run[0]) * step, int(run[-1] + 1) * step


def _stretch(track: Audio, other: Audio, at: Samples, end: Samples) -> Stretch:
    first, last = at // _TO_BAND, end // _TO_BAND
    band = track[first : last + _MARGIN // _TO_BAND]
    band = band - band.mean() if abs(band.mean()) > band.std() / 10 else band
    voice = voicing(band[: last - first])
    under = voice.level - decibels(band, _HOP)
    # Over 15 ms, since a low voice is near silent between the pulses of its pitch.
    held = np.lib.stride_tricks.sliding_window_view(np.pad(under, 1, "edge"), 3).min(axis=1)

    def timed(runs: list[tuple[int, int]]) -> tuple[tuple[Samples, Samples], ...]:
        return tuple((at + a * _STEP, min(end, at + b * _STEP)) for a, b in runs if at + a * _STEP < end)

    gaps = [run for run in _runs(under > _HOLE, _SHORTEST_GAP) if _is_torn(under, *run)]
    stop, last_level = _dead_stop(under)
    if last_level is not None and _takes_over(other, first + stop * _HOP):
        last_level = None
    loud = np.abs(band[: len(held) * _HOP].reshape(-1, _HOP)[held < _EDGE]).ravel()
    return Stretch(
        at=at,
        end=end,
        voice=voice,
        pauses=timed(_runs(held > min(_SOUNDING, max(voice.swing - 5, _EDGE)), _PAUSE)),
        gaps=timed(gaps),
        gaps_in_vowels=sum(bool(under[b : b + 2].min() < _VOWEL) for _, b in gaps),
        syllables=_syllables(under),
        flattened=_flattened(loud),
        saturated=round(np.count_nonzero(loud > _FULL_SCALE) / max(len(loud), 1), 3),
        last_level=last_level,
        self_likeness=_self_likeness(under),
    )


def _flattened(loud: Audio) -> float:
    """Taken over several parts, so that one beep, which is all peak, does not count."""
    if len(loud) < _HOP:
        return 0.0
    rank = len(loud) - 1 - len(loud) // 200
    parts = np.array_split(loud > _NEAR_PEAK * np.partition(loud, rank)[rank], 5)
    return round(sorted(np.count_nonzero(part) / len(part) for part in parts)[2], 3)


def _runs(holds: NDArray[np.bool_], shortest: Samples) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(holds, prepend=False, append=False)).reshape(-1, 2)
    return [(a, b) for a, b in edges[(edges[:, 1] - edges[:, 0]) * _STEP >= shortest].tolist()]


def _is_torn(under: Audio, start: int, stop: int) -> bool:
    """A voice fades into a pause or a stop consonant, and a dropout gives it no time to."""
    sides = under[max(0, start - 2) : start], under[stop : stop + 2]
    return all(len(side) and side.min() < _EDGE for side in sides)


def _dead_stop(under: Audio) -> tuple[int, float | None]:
    """Where the sound ends, and how far under its level it was if it fell silent within 10 ms."""
    sounding = np.flatnonzero(under < _SOUNDING)
    stop = int(sounding[-1]) + 1 if len(sounding) else 0
    if stop < 3 or len(after := under[stop + 1 : stop + 12]) < 8 or after.min() < _HOLE:
        return stop, None
    return stop, round(float(under[stop - 3 : stop].min()), 1)


def _takes_over(other: Audio, at: int) -> bool:
    """Whether the sound goes on in the other track, as when one channel was split by speaker."""
    around = decibels(other[max(0, at - 8 * _HOP) : at + 8 * _HOP], 4 * _HOP)
    return len(around) == 4 and around[3] > around[0] + 20


def _syllables(under: Audio) -> int:
    smooth = -10 * np.log10(np.convolve(10 ** (-under / 10), np.hanning(9) / 4, "same"))
    turns = smooth[1:-1][np.diff(np.sign(np.diff(smooth))) != 0].tolist()
    count, extreme, rising = 0, 99.0, True
    for level in [*turns, 99.0]:
        if level < extreme if rising else level > extreme:
            extreme = level
        elif abs(level - extreme) >= _SYLLABLE_DIP_DB:
            count += rising and extreme < _EDGE
            extreme, rising = level, not rising
    return count


def _self_likeness(under: Audio) -> float:
    frames = np.minimum(under[: len(under) // 4 * 4], 30).reshape(-1, 4).mean(axis=1)
    if len(frames) < 2 * _PHRASE:
        return 0.0
    phrases = np.lib.stride_tricks.sliding_window_view(frames, _PHRASE)
    phrases = phrases - phrases.mean(axis=1, keepdims=True)
    # Changes count beside levels, or any two phrases with a pause in the same place would match.
    phrases = np.hstack([phrases, 2 * np.diff(phrases)])
    phrases /= np.linalg.norm(phrases, axis=1, keepdims=True) + 1e-6
    starts = np.arange(len(phrases))
    likeness = np.where(starts >= starts[::8, None] + _PHRASE, phrases[::8] @ phrases.T, 0)
    return round(float(likeness.max()), 2)
