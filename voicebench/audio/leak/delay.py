"""Whether one channel holds a copy of another, and how late."""

import numpy as np
from numpy.typing import NDArray

from voicebench.audio.leak.spectra import PHONE_BINS, TINY, WINDOW, Powers, Spectra, bin_at, power
from voicebench.log.time import FRAME, Samples, ms

LONGEST_DELAY = ms(700)

_BINS = slice(bin_at(200), bin_at(3400))
_LAGS = LONGEST_DELAY // FRAME + 1
_CHANCE_LAGS = 100  # on each side: what these give shows how alike the channels are by chance
_FEWEST_FRAMES = 15
_OVER_BACKGROUND = 10 ** (16 / 10)  # over a bin's lower quartile, which steady noise hardly ever is
# Peaks, in standard deviations of chance.
_WAVEFORM_PEAK = 14.0
_PATTERN_PEAK = 8.0


class Fingerprint:
    """What a leak keeps of a channel: its phases, and the changing pattern of its harmonics."""

    def __init__(self, frames: Spectra) -> None:
        frames = frames[:, _BINS]
        powers = power(frames)
        self.loudness: Powers = powers.sum(axis=1)
        powers += TINY
        self.foreground = powers > _OVER_BACKGROUND * np.quantile(powers[::4], 0.25, axis=0)
        self.phases: Spectra = np.asarray(frames / np.sqrt(powers), np.complex64)
        pattern = np.log(powers)
        pattern[2:] = pattern[2:] - pattern[:-2]
        pattern[:2] = 0
        # Without the broad shape of the spectrum, two people who start to speak at once do not match.
        self.pattern: Powers = np.sign(pattern - np.roll(pattern, 4, axis=1))


def find_delay(source: Fingerprint, target: Fingerprint, speaking: NDArray[np.bool_]) -> Samples | None:
    """How late the frames of `source` that are `speaking` come again in `target`, if they do."""
    if speaking.sum() < _FEWEST_FRAMES:
        return None
    # A hum or hiss that is on both channels is not a leak.
    cells = source.foreground & speaking[:, None]
    delay = _by_waveform(source.phases * cells, target.phases)
    return _by_pattern(source.pattern * cells, target.pattern) if delay is None else delay


def is_left(source: Fingerprint, cleaned: Spectra, loud: float) -> bool:
    """Whether frames of `cleaned` over the power `loud` still hold the source, as when a leak moves."""
    frames = cleaned[:, _BINS]
    powers = power(frames)
    # Only a frame's strongest bins count: under a real talker, the others keep a harmless trace.
    strong = (powers > powers.max(axis=1, keepdims=True) / 30) & (powers.sum(axis=1, keepdims=True) > loud)
    if strong.any(axis=1).sum() < _FEWEST_FRAMES:
        return False
    phases = frames / np.sqrt(powers + TINY) * strong
    return _by_waveform(source.phases * source.foreground, phases) is not None


def _length(frames: int) -> int:
    return -(-(frames + _CHANCE_LAGS) // 256) * 256


def _by_waveform(source: Spectra, target: Spectra) -> Samples | None:
    """GCC-PHAT, which is exact, and finds a leak that lies under the noise."""
    length = _length(len(source))
    products = np.fft.fft(target.T, length) * np.fft.fft(source.T, length).conj()
    cross = np.zeros((2 * _CHANCE_LAGS, PHONE_BINS), np.complex64)
    cross[:, _BINS] = np.fft.ifft(products)[:, np.arange(-_CHANCE_LAGS, _CHANCE_LAGS)].T
    step = WINDOW // (2 * PHONE_BINS)
    half = FRAME // step // 2
    match = np.abs(np.fft.ifft(cross, 2 * PHONE_BINS))[:, np.arange(-half, half)]
    chance = np.sqrt(np.quantile(np.square(match).mean(axis=1), 0.75))
    early = ms(2) // step  # resampling may put a leak just ahead of its source
    allowed = match.ravel()[_CHANCE_LAGS * 2 * half + half - early :][: _LAGS * 2 * half]
    if allowed.max() <= _WAVEFORM_PEAK * chance:
        return None
    return max(int(allowed.argmax()) - early, 0) * step


def _by_pattern(source: Powers, target: Powers) -> Samples | None:
    """To the frame, for a leak whose waveform is lost to a drifting clock or a coarse codec."""
    length = _length(len(source))
    products = np.fft.rfft(target.T, length) * np.fft.rfft(source.T, length).conj()
    match = np.fft.irfft(products.sum(axis=0))[np.arange(-_CHANCE_LAGS, _CHANCE_LAGS)]
    # The median is not moved by the peak. The second term is what independent cells would give.
    chance = max(1.48 * float(np.median(np.abs(match))), 2 * float(np.count_nonzero(source)) ** 0.5)
    allowed = match[_CHANCE_LAGS:][:_LAGS]
    return int(allowed.argmax()) * FRAME if allowed.max() > _PATTERN_PEAK * chance else None
