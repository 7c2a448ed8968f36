"""Sounds that piper's voices cannot make, built from a source and a filter."""

import numpy as np
from numpy.typing import NDArray

from voicebench.audio.frames import Audio, silence
from voicebench.log.time import RATE, Samples, ms

_Curve = NDArray[np.float64]
# A resonance's frequency and half-width in hertz, and its strength.
_Resonances = tuple[tuple[float, float, float], ...]

_CLOSED_MOUTH: _Resonances = ((260, 110, 1.0), (1100, 200, 0.05), (2300, 250, 0.035))
_OPEN_MOUTH: _Resonances = ((680, 100, 1.0), (1250, 110, 0.65), (2600, 160, 0.16), (200, 150, 0.5))
MURMURS = {"mm-hmm": _CLOSED_MOUTH, "mhm": _CLOSED_MOUTH, "mm-hm": _CLOSED_MOUTH, "uh-huh": _OPEN_MOUTH}


def murmur(word: str, pitch_hz: float, rate: float) -> Audio:
    """A backchannel such as "mm-hmm": a low syllable, a breath, and a higher one that rises."""
    rng = np.random.default_rng(0)
    length, mouth = ms(520 / rate), MURMURS[word]
    progress = np.linspace(0, 1, length)
    tune = np.interp(progress, (0, 0.12, 0.34, 0.5, 0.7, 1), (0.95, 0.9, 0.86, 1.08, 1.16, 1.34))
    waver = np.interp(progress, np.linspace(0, 1, 60), rng.normal(1, 0.008, 60))
    hertz = pitch_hz * tune * waver
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    voice = np.sum(
        [
            _gain(rank * hertz, mouth) * np.sin(rank * phase) / rank**0.5
            for rank in range(1, int(4000 / pitch_hz))
        ],
        axis=0,
    )
    loudness = np.interp(
        progress, (0, 0.04, 0.26, 0.38, 0.47, 0.58, 0.85, 1), (0.2, 0.8, 0.8, 0.1, 0.1, 1, 0.8, 0.08)
    )
    breathiness = np.interp(progress, (0, 0.28, 0.42, 0.6, 1), (0.02, 0.02, 0.3, 0.04, 0.02))
    sound: _Curve = voice / voice.std() * loudness + _breath(rng, length, mouth) * breathiness
    return sound.astype(np.float32)


def coughing(seed: int) -> Audio:
    """Two or three rasping bursts of breath, each fainter than the last."""
    rng = np.random.default_rng(seed % 2**64)
    throat = tuple((500 * rank * rng.uniform(0.85, 1.25), 220.0, rank**-0.6) for rank in (1, 3, 5))
    parts = []
    for burst in range(rng.integers(2, 4)):
        time = np.arange(ms(rng.uniform(170, 260))) / RATE
        rasp = 1 + 0.6 * np.sin(2 * np.pi * rng.uniform(110, 190) * time)
        envelope = np.minimum(time / 0.003, 1) * np.exp(-2.8 * time / time[-1]) * 0.8**burst
        parts += [silence(ms(rng.uniform(50, 110))), _breath(rng, len(time), throat) * rasp * envelope]
    return np.concatenate(parts[1:]).astype(np.float32)


def pitch_of(speech: Audio) -> float:
    """The median pitch, in hertz, of the louder half of some voiced speech."""
    size, shortest, longest = ms(50), RATE // 400, RATE // 70
    frames = speech[: len(speech) // size * size].reshape(-1, size)
    correlation = np.fft.irfft(np.abs(np.fft.rfft(frames, 2 * size)) ** 2)
    loud = correlation[correlation[:, 0] >= np.median(correlation[:, 0])]
    return RATE / float(np.median(loud[:, shortest:longest].argmax(axis=1) + shortest))


def _gain(hertz: _Curve, resonances: _Resonances) -> _Curve:
    peaks = [strength / (1 + ((hertz - centre) / width) ** 2) for centre, width, strength in resonances]
    return np.asarray(np.sum(peaks, axis=0))


def _breath(rng: np.random.Generator, length: Samples, resonances: _Resonances) -> _Curve:
    hertz = np.fft.rfftfreq(length, 1 / RATE).astype(np.float64)
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(length)) * (_gain(hertz, resonances) + 0.02), length)
    return np.asarray(noise / noise.std())
