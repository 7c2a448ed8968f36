"""Short-time spectra, one to each frame, and the way back to audio."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicebench.audio.frames import Audio
from voicebench.log.time import FRAME, RATE, Samples

Spectra: TypeAlias = NDArray[np.complex64]  # frames by bins
Powers: TypeAlias = NDArray[np.float32]

_OVERLAP = 4
WINDOW = _OVERLAP * FRAME
TINY = np.float32(1e-12)
_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
# Scaled so that the powers of a frame's bins add up to the power of the audio.
_SCALE = np.float32((2 / (WINDOW * float(_TAPER @ _TAPER))) ** 0.5)
_OVERLAP_GAIN = np.float32(1.5)  # the sum of four squared Hann windows


def bin_at(hz: float) -> int:
    return round(hz * WINDOW / RATE)


PHONE_BINS = bin_at(4000)


def spectra(audio: Audio, at: Samples, frames: int) -> Spectra:
    """The spectra of windows that start a frame apart from `at`. Beyond its ends the audio is silent."""
    piece = np.zeros((frames - 1) * FRAME + WINDOW, np.float32)
    part = audio[max(at, 0) : max(at + len(piece), 0)]
    piece[max(-at, 0) :][: len(part)] = part
    windows = np.lib.stride_tricks.sliding_window_view(piece, WINDOW)[::FRAME]
    return np.asarray(np.fft.rfft(windows * (_TAPER * _SCALE)), np.complex64)


def waveform(frames: Spectra) -> Audio:
    """The audio that has these spectra. It fades in and out over a window at each end."""
    windows = np.fft.irfft(frames) * (_TAPER / (_SCALE * _OVERLAP_GAIN))
    audio = np.zeros((len(frames) + _OVERLAP - 1, FRAME), np.float32)
    for part in range(_OVERLAP):
        audio[part : part + len(frames)] += windows[:, part * FRAME : (part + 1) * FRAME]
    return audio.ravel()


def power(frames: Spectra) -> Powers:
    return np.asarray(np.square(frames.real) + np.square(frames.imag), np.float32)


def decibels(ratio: float) -> float:
    return float(10 * np.log10(max(ratio, float(TINY))))
