"""Whether a voice's formants are where its pitch says that they should be.

Audio played at the wrong rate has pitch and formants moved alike. Among people, formants rise only about
a third as fast as pitch, so a man at 1.5 times the rate has a woman's pitch and a mouth that nobody has.
"""

from functools import cache
from math import log

import numpy as np

from voicebench.audio.frames import Audio

SPEEDS = (1 / 3, 1 / 2, 2 / 3, 3 / 2, 2.0, 3.0)  # what a mix-up of 8, 16, 24 and 48 kHz gives

# The first three formants of a man's vowels, in Hz. The first is the neutral one.
_VOWELS = (
    (500, 1500, 2500),
    (270, 2290, 3010),
    (390, 1990, 2550),
    (530, 1840, 2480),
    (660, 1720, 2410),
    (730, 1090, 2440),
    (570, 840, 2410),
    (440, 1020, 2240),
    (300, 870, 2240),
    (640, 1190, 2390),
    (490, 1350, 1690),
    (400, 1600, 2500),
)
_SCALES = np.arange(-1.2, 1.3, 0.05)  # logarithms, of formants against a man's
_MANS_PITCH, _RISE_WITH_PITCH, _HIGHEST_SCALE = 105, 0.3, 0.27
_SPREAD = 0.06  # of the scale, among people of one pitch
_ANY_PITCH_HZ, _USUAL_PITCH_HZ = (58, 360), (75, 290)
_WHOLE_BAND, _LOW_BAND = (330, 3350), (300, 2200)  # slowed telephone speech has nothing higher
_POINTS = 48


def speed_evidence(spectra: Audio, pitch: float, rate: int) -> tuple[float, ...]:
    """For each of `SPEEDS`, how much better vowels played at it fit these power spectra than natural ones."""
    fits = {band: _fits(spectra, pitch, rate, band) for band in (_WHOLE_BAND, _LOW_BAND)}

    def fit(speed: float, by_scale: Audio) -> float:
        lowest, highest = _ANY_PITCH_HZ if speed == 1 else _USUAL_PITCH_HZ
        if not lowest <= pitch / speed <= highest:
            return 0.0
        own = min(max(_RISE_WITH_PITCH * log(pitch / speed / _MANS_PITCH), 0), _HIGHEST_SCALE)
        near = own + log(speed) + np.array([-_SPREAD, 0, _SPREAD])
        return float(np.interp(near, _SCALES, by_scale).max())

    by_speed = ((speed, fits[_LOW_BAND if speed < 1 else _WHOLE_BAND]) for speed in SPEEDS)
    return tuple(round(fit(speed, by_scale) - fit(1, by_scale), 3) for speed, by_scale in by_speed)


def _fits(spectra: Audio, pitch: float, rate: int, band: tuple[int, int]) -> Audio:
    """For each scale, the mean correlation of a frame's envelope with the vowel that is most like it."""
    bins = np.linspace(0, rate / 2, spectra.shape[1], dtype=np.float32)
    # A triangle as wide as the pitch draws a line from each harmonic to the next.
    weights = np.maximum(0, 1 - np.abs(bins[:, None] - _frequencies(band)) / np.float32(max(pitch, 120)))
    envelopes = spectra @ weights
    shapes = _shapes(np.log(envelopes + 1e-5 * envelopes.max(axis=1, keepdims=True) + 1e-20))
    likeness = (_vowel_shapes(band) @ shapes.T).reshape(len(_SCALES), -1, len(shapes))
    fits: Audio = likeness.max(axis=1).mean(axis=1)
    return fits


@cache
def _frequencies(band: tuple[int, int]) -> Audio:
    return np.geomspace(band[0] + 500, band[1] + 500, _POINTS, dtype=np.float32) - np.float32(500)


@cache
def _vowel_shapes(band: tuple[int, int]) -> Audio:
    """The envelope of each vowel, and of each halfway to the neutral one, at every scale."""
    vowels = np.array(_VOWELS, np.float32)
    vowels = np.concatenate([vowels, (vowels[1:] + vowels[0]) / 2])
    higher = np.tile(np.arange(3400, 16000, 1000), (len(vowels), 1))
    formants = (np.exp(_SCALES)[:, None, None] * np.hstack([vowels, higher]))[..., None].astype(np.float32)
    hz, widths = _frequencies(band), (60 + 0.04 * formants) ** 2
    envelopes = -np.log(((hz - formants) ** 2 + widths) * ((hz + formants) ** 2 + widths)).sum(axis=2)
    return _shapes(envelopes.reshape(-1, _POINTS))


def _shapes(envelopes: Audio) -> Audio:
    """Log envelopes without their level and tilt, which belong to the microphone, at unit length."""
    ramp = np.linspace(-1, 1, _POINTS)
    shapes = (
        envelopes - envelopes.mean(axis=1, keepdims=True) - np.outer(envelopes @ ramp, ramp / (ramp @ ramp))
    )
    scaled: Audio = (shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9)).astype(np.float32)
    return scaled
