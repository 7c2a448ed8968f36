"""Endless background noise and bursts, in band and at a level set against speech of unit power."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from voicebench.audio.codecs import read_audio, resample
from voicebench.audio.filters import band_gain
from voicebench.audio.frames import Audio
from voicebench.audio.profiles import Bursts, Noise
from voicebench.audio.sounds import BACKGROUNDS, BURSTS, frequencies, unit_power
from voicebench.errors import InputError
from voicebench.log.time import RATE

Band: TypeAlias = tuple[float, float] | None

# Noise is made in grains of 4 s, each fresh and each levelled, which overlap by half a second.
_GRAIN_SECONDS = 4
_DRIFT_PERIOD_SECONDS = (6.0, 11.0)
_SILENT_POWER = 1e-10
_LONGEST_BURST_SECONDS = 10


def background(noise: Noise, source: str | Path, rng: Generator, rate: int, band: Band) -> Iterator[Audio]:
    """Endless background noise, in pieces of 3.5 s that join without a click."""
    make: Callable[[Generator, int, int], Audio]
    make = (
        partial(_excerpt, _recording(source, rate, band)) if isinstance(source, Path) else BACKGROUNDS[source]
    )
    overlap = rate // 2
    fade_in = np.sin(np.linspace(0, np.pi / 2, overlap, dtype=np.float32))
    drift = _drift(noise.drift_db, rng, _GRAIN_SECONDS * rate - overlap, rate)
    level = np.float32(10 ** (-noise.snr_db / 20))

    def grain() -> Audio:
        return unit_power(_in_band(make(rng, _GRAIN_SECONDS * rate, rate), rate, band))

    def pieces(tail: Audio) -> Iterator[Audio]:
        for gain in drift:
            piece, next_tail = np.split(grain(), [-overlap])
            piece[:overlap] = piece[:overlap] * fade_in + tail * fade_in[::-1]
            yield piece * (gain * level)
            tail = next_tail

    return pieces(grain()[-overlap:])


def bursts(settings: Bursts, rng: Generator, rate: int, band: Band) -> Iterator[tuple[float, str, Audio]]:
    """The start in seconds, the kind and the sound of each burst of a Poisson process."""
    start = 0.0
    while settings.per_minute:
        start += rng.exponential(60 / settings.per_minute)
        kind, sound = burst(settings, rng, rate, band)
        yield start, kind, sound * np.float32(10 ** (-settings.snr_db / 20))


def burst(settings: Bursts, rng: Generator, rate: int, band: Band) -> tuple[str, Audio]:
    """The name and the sound of one burst, of unit power."""
    source = settings.sources[rng.integers(len(settings.sources))]
    own = rng.spawn(1)[0]
    if isinstance(source, Path):
        return source.name, recorded_burst(source, rate, band)
    return source, unit_power(clip_in_band(BURSTS[source](own, rate), rate, band))


@lru_cache(maxsize=64)
def recorded_burst(path: Path, rate: int, band: Band) -> Audio:
    """The user's file as mono and of unit power, less the silence at each end."""
    mono = resample(np.mean(read_audio(path)[0], axis=0), RATE, rate)
    loud = np.flatnonzero(np.abs(mono) > np.abs(mono).max(initial=0) / 100)
    sound = mono[loud[0] : loud[-1] + 1] if len(loud) else mono
    if len(sound) > _LONGEST_BURST_SECONDS * rate:
        raise InputError(f"{path}: a burst lasts {_LONGEST_BURST_SECONDS} s at most. List it in noise.files.")
    if not len(loud) or (sound := clip_in_band(sound, rate, band)).var() < _SILENT_POWER:
        raise InputError(f"{path}: silent, so it cannot serve as a burst.")
    return unit_power(sound)


def clip_in_band(sound: Audio, rate: int, band: Band) -> Audio:
    # Padding to a round length keeps the FFT quick.
    return _in_band(np.pad(sound, (0, -len(sound) % (2 * rate))), rate, band)[: len(sound)]


def _drift(depth_db: float, rng: Generator, samples: int, rate: int) -> Iterator[Audio]:
    """A gain of unit mean power that swings by `depth_db` either way, at a wandering pace."""
    step = rate // 100
    depth = depth_db * np.log(10) / 20
    phase = rng.uniform(0, 2 * np.pi)
    while True:
        pace = 2 * np.pi / rng.uniform(*_DRIFT_PERIOD_SECONDS) * step / rate
        phases = phase + pace * np.arange(1, samples // step + 1)
        phase = phases[-1]
        yield (np.exp(depth * np.sin(phases)) / np.sqrt(np.i0(2 * depth))).astype(np.float32).repeat(step)


@cache
def _band_curve(samples: int, rate: int, band: tuple[float, float]) -> Audio:
    return band_gain(frequencies(samples, rate), *band).astype(np.float32)


def _in_band(audio: Audio, rate: int, band: Band) -> Audio:
    if band is None:
        return audio
    spectrum = np.fft.rfft(audio) * _band_curve(len(audio), rate, band)
    return np.asarray(np.fft.irfft(spectrum, len(audio)), np.float32)


@lru_cache(maxsize=8)
def _recording(path: Path, rate: int, band: Band) -> Audio:
    """The user's file as mono, less its silent stretches, which no gain could bring to the SNR."""
    mono = resample(np.mean(read_audio(path)[0], axis=0), RATE, rate)
    block = rate // 4
    if len(mono) < block:
        raise InputError(f"{path}: too short for background noise. It needs a quarter of a second or more.")
    blocks = mono[: len(mono) // block * block].reshape(-1, block) - mono.mean()
    power = np.array([_in_band(piece, rate, band).var() for piece in blocks])
    if power.max() < _SILENT_POWER:
        raise InputError(f"{path}: silent, so it cannot serve as background noise.")
    return np.asarray(blocks[power > power.mean() / 1e4].ravel())


def _excerpt(recording: Audio, rng: Generator, samples: int, rate: int) -> Audio:
    spare = len(recording) - samples
    start = rng.integers(spare if spare > samples else len(recording))
    return recording.take(np.arange(start, start + samples), mode="wrap")
