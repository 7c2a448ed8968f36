"""Test signals with known edges and levels."""

import numpy as np

from voicebench.audio.frames import SPEECH_LEVEL_DBFS, framed
from voicebench.log.time import RATE, ms


def at_level(audio, dbfs):
    return (audio * 10 ** (dbfs / 20) / np.sqrt(np.mean(np.square(audio)))).astype(np.float32)


def tone(seconds, hz=440, dbfs=SPEECH_LEVEL_DBFS, rate=RATE):
    return at_level(np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate), dbfs)


def beep(milliseconds, lead=0):
    """`lead` is the milliseconds of silence before it."""
    sound = 0.1 * np.sin(np.arange(ms(milliseconds)) / 9)
    return np.concatenate([np.zeros(ms(lead)), sound]).astype(np.float32)


def buzz(seconds, pitch=120, dbfs=SPEECH_LEVEL_DBFS, tilt=1.0):
    """A voice-like sound in syllables. A larger `tilt` leaves less of it in the telephone band."""
    time = np.arange(round(seconds * RATE)) / RATE
    voiced = sum(np.sin(2 * np.pi * pitch * k * time) / k**tilt for k in range(1, 30))
    return at_level(voiced * (0.6 + 0.4 * np.cos(2 * np.pi * 4 * time)), dbfs)


def faded(audio):
    """Ends as a voice does. A sound that stops at full level is taken for a gap in its stream."""
    return audio * np.linspace(len(audio) / ms(150), 0, len(audio), dtype=np.float32).clip(max=1) ** 2


def hiss(seconds, dbfs, seed=0):
    return at_level(np.random.default_rng(seed).standard_normal(round(seconds * RATE)), dbfs)


def quiet(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def frames(*pieces):
    return framed(np.concatenate(pieces))


def decibels(audio):
    return 10 * np.log10(np.mean(np.square(audio, dtype=np.float64)) + 1e-30)
