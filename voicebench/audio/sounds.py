"""Synthesised backgrounds and bursts. Each takes a generator and a rate; the result is not levelled."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import Generator

from voicebench.audio.filters import Curve
from voicebench.audio.frames import Audio, silence

# The first three formants of eight vowels in a low voice, in Hz.
_VOWELS = (
    (280, 2250, 2950),
    (400, 1950, 2550),
    (540, 1800, 2500),
    (670, 1700, 2400),
    (720, 1100, 2450),
    (570, 850, 2400),
    (320, 900, 2250),
    (500, 1400, 2300),
)
_VOICE_PITCHES = (98, 116, 135, 175, 200, 228)
_SYLLABLES_PER_VOICE = 40
_PENTATONIC = (0, 2, 4, 7, 9, 12, 14, 16)


def frequencies(samples: int, rate: int) -> Curve:
    return np.arange(samples // 2 + 1, dtype=np.float64) * rate / samples


def unit_power(audio: Audio | Curve) -> Audio:
    return np.asarray(audio / np.sqrt(np.square(audio).mean()), np.float32)


def _clock(length: float, rate: int) -> Audio:
    return np.arange(round(length * rate), dtype=np.float32) / np.float32(rate)


def _add(track: Audio, sound: Audio, at: int) -> None:
    """Mixes `sound` in at `at`, dropping whatever falls outside the track."""
    piece = sound[max(-at, 0) : max(len(track) - at, 0)]
    at = max(at, 0)
    track[at : at + len(piece)] += piece


@cache
def _slope(samples: int, rate: int, corner: float, order: float) -> Audio:
    gain = (1 + (frequencies(samples, rate) / corner) ** 2) ** (-order / 2)
    gain[: 25 * samples // rate + 1] = 0
    return unit_power(gain) * np.float32(np.sqrt(6 * samples))


def _rumble(rng: Generator, samples: int, rate: int, corner: float, order: float) -> Audio:
    """Noise of unit power that falls by 6 dB per octave and order above `corner`."""
    gain = _slope(samples, rate, corner, order)
    spectrum = (rng.random(2 * len(gain), np.float32) - np.float32(0.5)).view(np.complex64)
    return np.asarray(np.fft.irfft(spectrum * gain, samples), np.float32)


def _swell(rng: Generator, samples: int, low: float, high: float, turns: int) -> Audio:
    """A gain that wanders smoothly between `low` and `high`."""
    step = 64
    position = np.linspace(0, turns, samples // step + 1, endpoint=False)
    eased = position - np.sin(2 * np.pi * position) / (2 * np.pi)
    gain = np.interp(eased, np.arange(turns + 1), rng.uniform(low, high, turns + 1))
    return gain.astype(np.float32).repeat(step)[:samples]


def _harmonics(pitch: float, length: float, rate: int, count: int) -> Audio:
    numbers = np.arange(1, min(count, int(rate / 2 / pitch)) + 1, dtype=np.float32)
    return np.asarray((1 / numbers) @ np.sin(np.outer(2 * np.pi * pitch * numbers, _clock(length, rate))))


def _syllable(rng: Generator, pitch: float, rate: int) -> Audio:
    """A glottal buzz through one vowel's formants, sometimes after a hiss."""
    samples = int(rng.choice([16, 20, 24, 30])) * rate // 100
    contour = pitch * np.linspace(rng.uniform(0.85, 1.2), rng.uniform(0.85, 1.2), samples)
    pulses = np.diff(np.floor(np.cumsum(contour) / rate), prepend=0) + rng.normal(0, 0.005, samples)
    hz = frequencies(samples, rate)
    formants = np.multiply(_VOWELS[rng.integers(len(_VOWELS))], (pitch / 110) ** 0.25)
    tract = sum(
        weight / (1 + 1j * (hz - centre) / width)
        for centre, width, weight in zip(formants, (55, 70, 100), (1, 0.5, 0.25), strict=True)
    )
    vowel = unit_power(np.fft.irfft(np.fft.rfft(pulses) * tract, samples) * np.hanning(samples) ** 0.6)
    hiss = np.diff(rng.normal(0, 0.15, int(rng.choice([0, 4, 8])) * rate // 100 + 1))
    return np.concatenate((hiss * np.hanning(len(hiss)), vowel * rng.uniform(0.5, 1.2)), dtype=np.float32)


@cache
def _voice(pitch: int, rate: int) -> list[Audio]:
    rng = np.random.default_rng(pitch)
    return [_syllable(rng, pitch, rate) for _ in range(_SYLLABLES_PER_VOICE)]


def _talk(track: Audio, rng: Generator, pitch: int, rate: int) -> None:
    """Mix in one talker's phrases of random syllables."""
    syllables = _voice(pitch, rate)
    at = -int(rng.integers(rate // 4))
    while at < len(track):
        for choice in rng.integers(len(syllables), size=rng.integers(4, 14)).tolist():
            _add(track, syllables[choice], at)
            at += len(syllables[choice]) * 7 // 8
        at += int(rng.uniform(0.1, 0.5) * rate)


@cache
def _note(semitones: int, rate: int) -> Audio:
    time = _clock(0.9, rate)
    envelope = np.minimum(time * 100, 1) * np.exp(-3 * time) * (1 - time / 0.9)
    return np.asarray(_harmonics(262 * 2 ** (semitones / 12), 0.9, rate, 5) * envelope, np.float32)


def _clink(rng: Generator, rate: int) -> Audio:
    time = _clock(0.2, rate)
    partials = rng.uniform(1200, 3300, 3).astype(np.float32)
    return np.asarray(np.sin(np.outer(2 * np.pi * partials, time)).sum(0) * np.exp(-28 * time), np.float32)


def _street(rng: Generator, samples: int, rate: int) -> Audio:
    """Traffic that swells and fades, with an engine going by."""
    revs = _swell(rng, samples, 90, 130, 2).cumsum(dtype=np.float64) / rate
    engine = np.sin(2 * np.pi * (revs % 1).astype(np.float32))
    for _ in range(4):
        engine *= engine
    traffic = _rumble(rng, samples, rate, 500, 1) * _swell(rng, samples, 0.5, 1.5, 3)
    traffic += (engine - engine.mean()) * _swell(rng, samples, 0, 1.2, 2)
    return traffic


def _car(rng: Generator, samples: int, rate: int) -> Audio:
    """Steady road and wind noise, heard from inside."""
    return _rumble(rng, samples, rate, 120, 1.3) * _swell(rng, samples, 0.85, 1.15, 12)


def _cafe(rng: Generator, samples: int, rate: int) -> Audio:
    """Six talkers and some crockery."""
    track = _rumble(rng, samples, rate, 400, 1) * np.float32(0.5)
    for pitch in _VOICE_PITCHES:
        _talk(track, rng, pitch, rate)
    for at in rng.integers(samples, size=rng.poisson(1.5)).tolist():
        _add(track, _clink(rng, rate), at)
    return track


def _tv(rng: Generator, samples: int, rate: int) -> Audio:
    """One talker over music."""
    track = silence(samples)
    for at in range(-rate // 2, samples, int(rng.uniform(0.25, 0.45) * rate)):
        _add(track, _note(_PENTATONIC[rng.integers(len(_PENTATONIC))], rate), at)
    track *= np.float32(0.6)
    _talk(track, rng, int(rng.choice(_VOICE_PITCHES)), rate)
    return track


def _door(rng: Generator, rate: int) -> Audio:
    time = _clock(0.4, rate)
    decay = np.exp(-rng.uniform(10, 16) * time)
    return np.asarray(_rumble(rng, len(time), rate, 350, 1.2) * decay, np.float32)


def _horn(rng: Generator, rate: int) -> Audio:
    length, pitch = rng.uniform(0.3, 0.9), rng.uniform(340, 440)
    chord = _harmonics(pitch, length, rate, 7) + _harmonics(pitch * 1.25, length, rate, 7)
    return np.asarray(chord * np.hanning(len(chord)) ** 0.15, np.float32)


def _clatter(rng: Generator, rate: int) -> Audio:
    track = silence(rate * 7 // 10)
    for at in (0, *rng.integers(rate // 2, size=6).tolist()):
        _add(track, _clink(rng, rate), at)
    return track


def _ring(rng: Generator, rate: int) -> Audio:
    time = _clock(1.0, rate)
    pitch = rng.uniform(900, 1400) * np.where(time * 20 % 2 < 1, 1, 1.25)
    return np.asarray(np.sin(2 * np.pi * pitch.cumsum() / rate) * np.hanning(len(time)) ** 0.1, np.float32)


BACKGROUNDS: dict[str, Callable[[Generator, int, int], Audio]] = {
    "street": _street,
    "cafe": _cafe,
    "car": _car,
    "tv": _tv,
}
BURSTS: dict[str, Callable[[Generator, int], Audio]] = {
    "door": _door,
    "horn": _horn,
    "clatter": _clatter,
    "ring": _ring,
}
