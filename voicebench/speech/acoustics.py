"""Cheap measures of whether a sound is a voice: its rhythm, and the pitch of a sample of its frames."""

from dataclasses import dataclass

import numpy as np

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio
from voicebench.log.time import RATE

BAND_RATE = 8_000  # everything is measured in the telephone band, so that a codec changes nothing
_HOP = BAND_RATE // 100
_WINDOW, _FFT = 480, 1024  # 60 ms holds two periods of the lowest pitch
_SHORTEST_PERIOD, _LONGEST_PERIOD = 10, 230  # 800 Hz and 35 Hz
_SAMPLED = 64
_SMOOTHED = 51  # bins
_LOUD_WITHIN_DB = 12
_PERIODIC = 0.4
_SHORTEST = BAND_RATE // 2

_FEWEST_VOICED = 0.15
_LEAST_SWING_DB = 2.8
_PURE = 0.97
_MOST_STEADY = 0.45
_HUMAN_PITCH_HZ = (65, 330)

_TAPER = np.hanning(_WINDOW).astype(np.float32)
_TAPER_OVERLAP = np.correlate(_TAPER, _TAPER, "full")[_WINDOW - 1 :][: _LONGEST_PERIOD + 2] / (
    _TAPER @ _TAPER
)


@dataclass(frozen=True, slots=True)
class Voicing:
    level: float  # dBFS, of the loud frames
    swing: float  # dB from the faint frames to the loud ones. Syllables give a wide one.
    voiced: float  # the share of loud frames that have a pitch
    pitch: float  # the median, in Hz; 0 if there is none
    steady: float  # the share of loud frames whose spectrum is held, as a note's is and a vowel's is not

    @property
    def is_voice_like(self) -> bool:
        return self.voiced >= _FEWEST_VOICED and self.swing >= _LEAST_SWING_DB and self.steady < _MOST_STEADY


def may_not_be_speech(audio: Audio) -> bool:
    """Whether an utterance looks like noise, a tone or a grossly wrong pitch. False if very short."""
    band = resample(audio, RATE, BAND_RATE)
    if len(band) < _SHORTEST:
        return False
    found = voicing(band)
    return not (found.is_voice_like and _HUMAN_PITCH_HZ[0] <= found.pitch <= _HUMAN_PITCH_HZ[1])


def voicing(band: Audio) -> Voicing:
    """`band` is at `BAND_RATE`."""
    band = np.pad(band, (0, max(0, 4 * _WINDOW - len(band))))
    levels = decibels(band, _HOP * 2)
    loud = np.flatnonzero(levels >= np.percentile(levels, 95) - _LOUD_WITHIN_DB)
    level = float(10 * np.log10(np.mean(10 ** (levels[loud] / 10))))
    swing = float(level - np.percentile(levels[loud[0] : loud[-1] + 1], 10))
    sampled = loud[np.linspace(0, len(loud) - 1, min(len(loud), _SAMPLED)).astype(int)]
    starts = sampled * 2 * _HOP + _HOP - _WINDOW // 2
    spectra, later = _spectra(band, starts), _spectra(band, starts[::3] + 2 * _WINDOW)
    pitches = _pitches(spectra)
    pitches = pitches[pitches > 0]
    likeness = np.einsum("ij,ij->i", _unit(spectra[::3]), _unit(later))
    return Voicing(
        level=round(level, 1),
        swing=round(swing, 1),
        voiced=round(len(pitches) / len(sampled), 2),
        pitch=round(float(np.median(pitches))) if len(pitches) else 0,
        steady=round(float(np.mean(likeness > _PURE)), 2),
    )


def decibels(audio: Audio, hop: int) -> Audio:
    """The level of each whole hop, in dBFS."""
    hops = audio[: len(audio) // hop * hop].reshape(-1, hop)
    levels: Audio = 10 * np.log10(np.einsum("ij,ij->i", hops, hops) / hop + np.float32(1e-12))
    return levels


def _spectra(band: Audio, starts: np.ndarray) -> Audio:
    frames = np.lib.stride_tricks.sliding_window_view(band, _WINDOW)[np.clip(starts, 0, len(band) - _WINDOW)]
    powers: Audio = np.abs(np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * _TAPER, _FFT)) ** 2
    return powers


def _unit(rows: Audio) -> Audio:
    scaled: Audio = rows / (rows.max(axis=1, keepdims=True) + np.float32(1e-20))
    scaled /= np.linalg.norm(scaled, axis=1, keepdims=True) + np.float32(1e-20)
    return scaled


def _envelopes(spectra: Audio) -> Audio:
    """Each spectrum averaged over some 400 Hz, which is wider than the gap between harmonics."""
    sums = np.pad(spectra, ((0, 0), (_SMOOTHED // 2 + 1, _SMOOTHED // 2))).cumsum(axis=1, dtype=np.float64)
    smooth: Audio = ((sums[:, _SMOOTHED:] - sums[:, :-_SMOOTHED]) / _SMOOTHED).astype(np.float32)
    return smooth


def _pitches(spectra: Audio) -> Audio:
    """In Hz by autocorrelation, or 0. Spectra are flattened first, or a formant would pass for the pitch."""
    flattened = spectra / (_envelopes(spectra) + 1e-2 * spectra.mean(axis=1, keepdims=True) + 1e-20)
    products = np.fft.irfft(np.sqrt(flattened * spectra**0.4))[:, : _LONGEST_PERIOD + 2]
    likeness = products / (products[:, :1] + 1e-20) / np.maximum(_TAPER_OVERLAP, 0.5)
    middle = likeness[:, _SHORTEST_PERIOD:-1]
    is_peak = (middle > likeness[:, _SHORTEST_PERIOD - 1 : -2]) & (
        middle >= likeness[:, _SHORTEST_PERIOD + 1 :]
    )
    peaks = np.where(is_peak, middle, 0)
    best = peaks.max(axis=1)
    # Every multiple of the period fits about as well, so the first good fit is taken.
    periods = _SHORTEST_PERIOD + (peaks >= 0.85 * best[:, None]).argmax(axis=1)
    pitches: Audio = np.where(best > _PERIODIC, BAND_RATE / periods, 0).astype(np.float32)
    return pitches
