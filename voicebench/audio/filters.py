"""Streaming filters. Each takes a chunk and gives its output at once, so none adds buffering delay."""

from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicebench.audio.frames import Audio, silence
from voicebench.log.time import FRAME, RATE

Curve: TypeAlias = NDArray[np.float64]

_DESIGN_POINTS = 8192
# OpenBLAS shares a larger product among its threads, and then rounds differently for each number of them.
_UNTHREADED_MULTIPLICATIONS = 2**18


class Polyphase:
    """An FIR filter that also changes the rate by `up / down`, by matrix products.

    `taps` run at `up` times the input rate. Input is consumed `hop` samples at a time (a multiple
    of `down`); a longer hop is faster, and whatever is left over waits for the next chunk.
    """

    def __init__(self, taps: Curve, up: int = 1, down: int = 1, hop: int | None = None) -> None:
        self._hop = hop or down
        self._matrix = _filter_bank(taps.tobytes(), up, down, self._hop)
        self._memory = len(self._matrix) - self._hop
        self._held = silence(self._memory)
        self._most_hops = max(_UNTHREADED_MULTIPLICATIONS // self._matrix.size, 1)

    def push(self, audio: Audio) -> Audio:
        held = np.concatenate((self._held, audio), dtype=np.float32)
        hops = (len(held) - self._memory) // self._hop
        self._held = held[hops * self._hop :]
        windows: Audio = np.ndarray((hops, len(self._matrix)), np.float32, held, 0, (4 * self._hop, 4))
        if hops <= self._most_hops:
            return self._filtered(windows)
        starts = range(0, hops, self._most_hops)
        return np.concatenate([self._filtered(windows[at : at + self._most_hops]) for at in starts])

    def _filtered(self, windows: Audio) -> Audio:
        output: Audio = windows.copy().dot(self._matrix).ravel()
        return output

    def resume_after(self, audio: Audio) -> None:
        """Rewinds to just after `audio`, which must end on a hop and be no shorter than the filter."""
        self._held = audio[len(audio) - self._memory :]


@lru_cache(maxsize=32)
def _filter_bank(tap_bytes: bytes, up: int, down: int, hop: int) -> Audio:
    """The polyphase matrix of a filter. Calls share it, which keeps it in the processor's cache."""
    taps = np.frombuffer(tap_bytes)
    inputs = np.arange(-((len(taps) - 1) // up), hop)[:, None] * up
    lag = np.arange(hop * up // down) * down - inputs
    reached = (lag >= 0) & (lag < len(taps))
    return np.where(reached, up * taps[lag.clip(0, len(taps) - 1)], 0).astype(np.float32)


class Convolver:
    """A long FIR filter for whole frames, by partitioned FFT convolution."""

    def __init__(self, response: Curve) -> None:
        parts = np.pad(response, (0, -len(response) % FRAME)).reshape(-1, FRAME)
        self._parts = np.fft.rfft(parts, 2 * FRAME).astype(np.complex64)
        self._owed = np.zeros_like(self._parts)
        self._overlap = silence(FRAME)

    def push(self, frame: Audio) -> Audio:
        spectra = self._parts * np.fft.rfft(frame, 2 * FRAME).astype(np.complex64)
        spectra[:-1] += self._owed[1:]
        self._owed = spectra
        both = np.fft.irfft(spectra[0]).astype(np.float32)
        output: Audio = both[:FRAME] + self._overlap
        self._overlap = both[FRAME:]
        return output


def low_pass(cutoff: float, half_length: int) -> Curve:
    """A linear-phase filter that delays by `half_length` taps; `cutoff` is in cycles per tap."""
    offsets = np.arange(-half_length, half_length + 1)
    taps: Curve = np.sinc(2 * cutoff * offsets) * np.kaiser(len(offsets), 6.5)
    return taps / float(taps.sum())


def band_gain(hz: Curve, low: float, high: float, order: int = 32) -> Curve:
    """A Butterworth magnitude, 3 dB down at `low` and `high`. `order` is that of the upper edge."""
    hz = np.maximum(hz, 1.0)
    gain: Curve = ((1 + (low / hz) ** 8) * (1 + (hz / high) ** (2 * order))) ** -0.5
    return gain


@cache
def band_pass(low: float, high: float, length: int, order: int = 32) -> Curve:
    """`band_gain` as taps at the bus rate. Minimum phase, like a line's own filters: almost no delay."""
    hz = np.arange(_DESIGN_POINTS // 2 + 1, dtype=np.float64) * RATE / _DESIGN_POINTS
    cepstrum = np.fft.irfft(np.log(np.maximum(band_gain(hz, low, high, order), 1e-4)))
    cepstrum[1 : _DESIGN_POINTS // 2] *= 2
    cepstrum[_DESIGN_POINTS // 2 + 1 :] = 0
    taps: Curve = np.fft.irfft(np.exp(np.fft.rfft(cepstrum)))[:length]
    fade = length // 4
    taps[-fade:] *= np.hanning(2 * fade)[fade:]
    return taps
