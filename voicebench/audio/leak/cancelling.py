"""Takes a leak out of a channel: subtracts what a linear filter predicts, then mutes what is left of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicebench.audio.leak.spectra import TINY, WINDOW, Powers, Spectra, bin_at, power

_EARLY_TAPS, _LATE_TAPS = 2, 13  # frames around the leak's delay
_FRAMES_PER_TAP = 8  # with fewer, the filter would learn to cancel the channel's own talker
_MOST_FITTED_FRAMES = 500
_REWEIGHTINGS = 3
_BAND_EDGES = (0, 150, 300, 500, 750, 1000, 1300, 1700, 2200, 2800, 3400, 4000, 5000, 6500, 8000)
_BANDS = np.array([bin_at(hz) for hz in _BAND_EDGES])
_BAND_WIDTHS = np.diff(_BANDS, append=WINDOW // 2 + 1)
_EMPTY = 10 ** (-27 / 10)  # of a channel's power
_ACTIVE = 10 ** (-30 / 10)  # of the source's loud frames
_DECAY = 10 ** (-1.5 / 10)  # in a frame, as in a room with a reverberation time of 0.8 s
_SPREAD = 10 ** (-30 / 10)  # a codec's noise falls outside the bands of the signal too
_BEST_CANCELLATION = 10 ** (-28 / 10)  # a filter that fits most sounds well still misses a rare one
_OVER_RESIDUE = 10 ** (9 / 10)
_OVER_NOISE = 10 ** (5 / 10)
_FAINTEST_SPEECH = 10 ** (-30 / 10)  # of the talker's power
_SHORTEST_SPEECH, _AROUND_SPEECH = 5, 4  # frames


@dataclass(frozen=True)
class Cancelled:
    frames: Spectra
    gain: float  # the leak's power over its source's
    residue: float  # the power over the noise that subtraction left, while the source spoke


def cancel(target: Spectra, source: Spectra, talker: float) -> Cancelled:
    """`target` without `source`, which is already delayed. `talker` is the power of its own speech."""
    source_bands = _bands(source)
    loudness = source_bands[:, 1:].sum(axis=1)
    active = loudness >= _ACTIVE * np.quantile(loudness, 0.99)
    top = _occupied_bins(source_bands, _bands(target))
    predicted = _predicted(target[:, :top], source[:, :top], active)
    rest = target.copy()
    rest[:, :top] -= predicted

    bands = _bands(rest)
    envelope = _envelope(source_bands)
    noise = _noise(bands)
    residue = envelope * _coupling(bands - noise, envelope)
    left = float(residue[active].sum())
    leaked = _bands(np.pad(predicted, ((0, 0), (0, rest.shape[1] - top))))
    residue += np.float32(_BEST_CANCELLATION) * _envelope(leaked)
    own = _own_speech(bands, residue, noise, talker)
    # Turn the leak down to the noise and no further: holes in the background would mislead a voice detector.
    wanted = np.where(own[:, None], np.maximum(bands - 2 * residue, noise), noise)
    gains = np.sqrt(np.minimum(wanted / (bands + TINY), 1))
    gains[residue.sum(axis=1) + leaked.sum(axis=1) < noise.sum() / 10] = 1
    rest *= np.repeat(gains, _BAND_WIDTHS, axis=1)

    gain = (float(leaked.sum()) + left) / float(loudness.sum() + TINY)
    return Cancelled(rest, gain, max(left / int(active.sum()) - float(noise.sum()), 0))


def _bands(frames: Spectra) -> Powers:
    return np.asarray(np.add.reduceat(power(frames), _BANDS, axis=1))


def _occupied_bins(*channels: Powers) -> int:
    """How many bins have sound in both channels. A phone band needs a third of the work."""
    shares = [bands.sum(axis=0)[::-1].cumsum() / (bands.sum() + TINY) for bands in channels]
    occupied = max(int((np.minimum(*shares) > _EMPTY).sum()), 1)
    return int(_BAND_WIDTHS[:occupied].sum())


def _predicted(target: Spectra, source: Spectra, active: NDArray[np.bool_]) -> Spectra:
    """The leak, by a filter for each bin that is fitted by iteratively reweighted least squares."""
    taps = int(np.clip(active.sum() // _FRAMES_PER_TAP, 2 * _EARLY_TAPS + 1, _EARLY_TAPS + 1 + _LATE_TAPS))
    padded = np.pad(source.T, ((0, 0), (taps - 1 - _EARLY_TAPS, _EARLY_TAPS)))
    history = np.lib.stride_tricks.sliding_window_view(padded, taps, axis=1)
    fitted = np.flatnonzero(_widened(active, _LATE_TAPS // 2))
    fitted = fitted[:: -(-len(fitted) // _MOST_FITTED_FRAMES)]
    inputs, outputs = np.ascontiguousarray(history[:, fitted]), target.T[:, fitted, None]
    conjugates = inputs.conj()
    error = outputs
    for _ in range(_REWEIGHTINGS):
        # A frame with a large error holds the channel's own talker, and says little about the leak.
        errors = power(error)
        errors = errors + np.roll(errors, 1, axis=0) + np.roll(errors, -1, axis=0) + errors.mean(axis=0)
        weights = 1 / (errors + np.quantile(errors, 0.3, axis=1, keepdims=True) + TINY)
        weighted = (conjugates * weights).transpose(0, 2, 1)
        covariance = weighted @ inputs
        ridge = 1e-4 * np.einsum("kii->k", covariance).real / taps + 1e-3
        covariance += ridge[:, None, None] * np.eye(taps, dtype=np.float32)
        response = np.linalg.solve(covariance, weighted @ outputs)
        error = outputs - inputs @ response
    return np.asarray(np.einsum("kti,ki->tk", history, response[..., 0]), np.complex64)


def _envelope(source: Powers) -> Powers:
    """The shape of what subtraction leaves: the source's power, held as a room would hold it."""
    envelope = source + np.float32(_SPREAD) * source.sum(axis=1, keepdims=True)
    for _ in range(_EARLY_TAPS):
        envelope[:-1] = np.maximum(envelope[:-1], envelope[1:] / 2)
    for frame in range(1, len(envelope)):
        np.maximum(envelope[frame], envelope[frame - 1] * _DECAY, out=envelope[frame])
    return np.asarray(envelope + TINY)


def _noise(bands: Powers) -> Powers:
    loudness = bands.sum(axis=1)
    return np.asarray(bands[loudness <= np.quantile(loudness, 0.25)].mean(axis=0))


def _coupling(excess: Powers, envelope: Powers) -> Powers:
    """In each band, the share of the envelope that is left. The median passes over double-talk."""
    loud = envelope >= np.quantile(envelope, 0.99, axis=0) / 30
    shares = [np.median(band[chosen]) for band, chosen in zip((excess / envelope).T, loud.T, strict=True)]
    return np.maximum(np.array(shares, np.float32), 0)


def _own_speech(bands: Powers, residue: Powers, noise: Powers, talker: float) -> NDArray[np.bool_]:
    """The frames that hold more than the leak and the noise can account for, and those beside them."""
    unexplained = np.maximum(bands - _OVER_RESIDUE * residue - _OVER_NOISE * noise, 0).sum(axis=1)
    over = unexplained > np.maximum(_FAINTEST_SPEECH * talker, bands.sum(axis=1) / 10)
    lasting = ~_widened(~over, _SHORTEST_SPEECH // 2)
    return _widened(lasting, _SHORTEST_SPEECH // 2 + _AROUND_SPEECH)


def _widened(chosen: NDArray[np.bool_], frames: int) -> NDArray[np.bool_]:
    return np.convolve(chosen, np.ones(2 * frames + 1))[frames:-frames] > 0
