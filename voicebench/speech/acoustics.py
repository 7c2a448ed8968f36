"""Cheap measures of whether a sound is a voice: its rhythm, and the pitch of a sample of its frames."""

from dataclasses import dataclass

import numpy as np

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio
from voicebench.log.time import RATE
from voicebench.speech.formants import speed_evidence

BAND_RATE = 8_000  # everything is measured in the telephone band, so that a codec changes nothing
_HOP = BAND_RATE // 100
_WINDOW, _FFT = 480, 1024  # 60 ms holds two periods of the lowest pitch
_SHORTEST_PERIOD, _LONGEST_PERIOD = 10, 230  # 800 Hz and 35 Hz
_SAMPLED = 64
_HELD_FRAMES = 5
_SMOOTHED = 51  # bins
_LOUD_WITHIN_DB = 12
_PERIODIC = 0.4
_SHORTEST = BAND_RATE // 2

_FEWEST_VOICED = 0.15
_LEAST_SWING_DB = 2.8
_PURE = 0.97
_MOST_STEADY = 0.45
_HUMAN_PITCH_HZ = (65, 330)
_WRONG_SPEED = 0.1
_HARSH_DBFS, _HARSH_VOICED, _HARSH_SWING_DB = -12, 0.55, 26

_TAPER = np.hanning(_WINDOW).astype(np.float32)
_TAPER_OVERLAP = np.correlate(_TAPER, _TAPER, "full")[_WINDOW - 1 :][: _LONGEST_PERIOD + 2] / (
    _TAPER @ _TAPER
)


@dataclass(frozen=True, slots=True)
class Voicing:
    level: float  # dBFS, of the loud frames
    swing: float  # dB from the faint frames to the loud ones. Syllables give a wide one.
    sustained: float  # the share of loud frames in runs of 100 ms or more, which clicks never make
    voiced: float  # the share of loud frames that have a pitch
    pitch: float  # the median, in Hz; 0 if there is none
    steady: float  # the share of loud frames whose spectrum is held, as a note's is and a vowel's is not
    speeds: tuple[float, ...]  # the evidence for each of `SPEEDS`; empty with no pitch

    @property
    def is_voice_like(self) -> bool:
        return self.voiced >= _FEWEST_VOICED and self.swing >= _LEAST_SWING_DB and self.steady < _MOST_STEADY

    @property
    def is_harsh(self) -> bool:
        """Very loud, noisy and never quiet, as speech is when A-law and mu-law are mixed up."""
        return self.level > _HARSH_DBFS and self.voiced < _HARSH_VOICED and self.swing < _HARSH_SWING_DB


def may_not_be_speech(audio: Audio) -> bool:
    """Whether an utterance looks like noise, a tone or a grossly wrong pitch. False if very short."""
    band = resample(audio, RATE, BAND_RATE)
    if len(band) < _SHORTEST:
        return False
    found = voicing(band)
    is_human = _HUMAN_PITCH_HZ[0] <= found.pitch <= _HUMAN_PITCH_HZ[1] and max(found.speeds) < _WRONG_SPEED
    return found.is_harsh or not (found.is_voice_like and is_human)


def voicing(band: Audio) -> Voicing:
    """`band` is at `BAND_RATE`."""
    band = np.pad(band, (0, max(0, 4 * _WINDOW - len(band))))
    levels = decibels(band, 2 * _HOP)
    # A click must not set the level, and nor must a long silence.
    loud = np.flatnonzero(levels >= np.sort(levels)[-1 - min(len(levels) // 20, 25)] - _LOUD_WITHIN_DB)
    level = float(10 * np.log10(np.mean(10 ** (levels[loud] / 10))))
    inner = np.sort(levels[loud[0] : loud[-1] + 1])
    sampled = loud[np.linspace(0, len(loud) - 1, min(len(loud), _SAMPLED)).astype(int)]
    starts = sampled * 2 * _HOP + _HOP - _WINDOW // 2
    spectra, later = _spectra(band, starts), _spectra(band, starts[::3] + 2 * _WINDOW)
    pitches = _pitches(spectra)
    voiced = pitches > 0
    pitch = float(np.median(pitches[voiced])) if voiced.any() else 0.0
    likeness = np.einsum("ij,ij->i", _unit(spectra[::3]), _unit(later))
    runs = np.diff([-1, *np.flatnonzero(np.diff(loud) > 1), len(loud) - 1])
    return Voicing(
        level=round(level, 1),
        swing=round(level - float(inner[len(inner) // 10]), 1),
        sustained=round(float(runs[runs >= _HELD_FRAMES].sum()) / len(loud), 2),
        voiced=round(float(voiced.mean()), 2),
        pitch=round(pitch),
        steady=round(float(np.mean(likeness > _PURE)), 2),
        speeds=speed_evidence(spectra[voiced], pitch, BAND_RATE) if pitch else (),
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
