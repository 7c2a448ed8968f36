"""Finds and removes the leak of each channel of a recording into the other.

A recording is taken a stretch at a time, which bounds the memory and follows a leak that comes or changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.audio.leak.cancelling import Cancelled, cancel
from voicebench.audio.leak.delay import LONGEST_DELAY, Fingerprint, find_delay, is_left
from voicebench.audio.leak.spectra import WINDOW, decibels, spectra, waveform
from voicebench.log.time import FRAME, Samples, ms

_STRETCH = ms(30_000)
_CONTEXT = 2 * LONGEST_DELAY + ms(600)  # a leak can come back, and then rings on
_SPEAKING = 10 ** (-25 / 10)  # of the talker's power
_HARMLESS_RESIDUE = 10 ** (-27 / 10)  # likewise
_NO_LEAK = 10 ** (-3 / 10)
_LOUDEST_ROUND_TRIP_DB = -12


@dataclass(frozen=True)
class Leak:
    level_db: float  # against the same sound in its own channel
    delay: Samples
    removed: bool  # False if some of it may be left, or quiet speech may have gone with it


@dataclass(frozen=True)
class Channel:
    audio: Audio  # the same array as was given, if nothing leaked into it
    leak: Leak | None


def without_leaks(channels: Sequence[Audio], talkers: Sequence[float]) -> list[Channel]:
    """Two channels, each without the other. `talkers` has the power of each one's own speech."""
    length = len(channels[0])
    edges = np.linspace(0, length, max(round(length / _STRETCH), 1) + 1).astype(int).tolist()
    cleaned = list(channels)
    found: list[list[Leak]] = [[], []]
    for at, end in pairwise(edges):
        start = max(at - _CONTEXT, 0)
        stretch = [channel[start : end + _CONTEXT] for channel in channels]
        for side, channel in enumerate(_cleaned([each - each.mean() for each in stretch], talkers)):
            if channel.leak:
                if not found[side]:
                    cleaned[side] = channels[side].copy()
                cleaned[side][at:end] = channel.audio[at - start : end - start] + stretch[side].mean()
                found[side].append(channel.leak)
    return [Channel(audio, _overall(leaks)) for audio, leaks in zip(cleaned, found, strict=True)]


def _overall(leaks: Sequence[Leak]) -> Leak | None:
    if not leaks:
        return None
    level = float(np.median([leak.level_db for leak in leaks]))
    delay = sorted(leak.delay for leak in leaks)[len(leaks) // 2]
    return Leak(level, delay, all(leak.removed for leak in leaks))


def _cleaned(channels: Sequence[Audio], talkers: Sequence[float]) -> list[Channel]:
    length = len(channels[0])
    count = (length + WINDOW) // FRAME + 1
    frames = [spectra(channel, -WINDOW, count) for channel in channels]
    prints = [Fingerprint(each) for each in frames]
    results = [Channel(channel, None) for channel in channels]

    def delay_into(side: int, source: Fingerprint) -> Samples | None:
        # Where the source is the louder, as it stands or with both talkers levelled, the sound is its own.
        louder = source.loudness > 2 * prints[side].loudness * min(1, talkers[1 - side] / talkers[side])
        return find_delay(source, prints[side], louder & (source.loudness > _SPEAKING * talkers[1 - side]))

    def clean(side: int, source: Fingerprint, delay: Samples) -> Channel:
        delayed = spectra(results[1 - side].audio, -WINDOW - delay, count)
        cancelled = cancel(frames[side], delayed, talkers[side])
        if _is_backwards(cancelled, talkers[side] / talkers[1 - side]):
            return Channel(channels[side], None)
        removed = cancelled.residue < _HARMLESS_RESIDUE * talkers[side] and not is_left(
            source, cancelled.frames, _SPEAKING * talkers[side]
        )
        leak = Leak(decibels(cancelled.gain), delay, removed)
        return Channel(waveform(cancelled.frames)[WINDOW : WINDOW + length], leak)

    delays = {side: delay for side in (0, 1) if (delay := delay_into(side, prints[1 - side])) is not None}
    for side, delay in delays.items():
        results[side] = clean(side, prints[1 - side], delay)
    levels = [each.leak.level_db for each in results if each.leak]
    if len(levels) == 2 and sum(levels) > _LOUDEST_ROUND_TRIP_DB:
        # With no delay, one leak can be fitted in both directions. The quieter copy is the leak.
        side = int(levels[1] < levels[0])
        results[1 - side] = Channel(channels[1 - side], None)
        results[side] = clean(side, prints[1 - side], delays[side])
    elif len(levels) == 2:
        # Each source held a copy of its target, which can look like a leak the other way, and spoils a real
        # one's filter. So look again, with the sources as they now are.
        for side in (0, 1):
            source = Fingerprint(spectra(results[1 - side].audio, -WINDOW, count))
            again = delay_into(side, source)
            results[side] = Channel(channels[side], None) if again is None else clean(side, source, again)
    return results


def _is_backwards(cancelled: Cancelled, balance: float) -> bool:
    """Whether the supposed leak is as loud as its source, and so is the original."""
    return cancelled.gain > _NO_LEAK * max(1, balance)
