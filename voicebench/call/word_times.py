"""Estimated word times, for an agent that sends a transcript without any."""

from collections.abc import Sequence

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.log.events import Word
from voicebench.log.time import Samples, ms

_STEP = ms(10)
_PER_LETTER = ms(62)  # about 170 words a minute
_FASTEST_SPEECH = 0.6  # of the usual time
_SLOWEST_SPEECH = 1.6
_LETTERS_PER_DIGIT = 5
_BELOW_PEAK = 10 ** (-35 / 20)
_INAUDIBLE = 10 ** (-70 / 20)


def sounding_steps(audio: Audio) -> np.ndarray:
    """The start of each 10 ms that has sound in it."""
    steps = audio[: len(audio) // _STEP * _STEP].reshape(-1, _STEP)
    levels = np.sqrt(np.einsum("ij,ij->i", steps, steps) / _STEP)
    return np.flatnonzero(levels > max(levels.max(initial=0) * _BELOW_PEAK, _INAUDIBLE)) * _STEP


def sounding_span(audio: Audio) -> tuple[Samples, Samples] | None:
    starts = sounding_steps(audio)
    return (int(starts[0]), int(starts[-1]) + _STEP) if len(starts) else None


def is_cut_short(text: str, audio: Audio) -> bool:
    """Whether the text stops in mid-sentence, or is too short to be all that the audio says."""
    slowest = sum(map(_letters, text.split())) * _PER_LETTER * _SLOWEST_SPEECH
    ended = text.rstrip(" \n\"')*\u201d\u2019").endswith((".", "?", "!", "\u2026"))
    return not ended or len(sounding_steps(audio)) * _STEP > slowest


def estimate_words(tokens: Sequence[str], audio: Audio, *, whole: bool, paused: bool = False) -> list[Word]:
    """Spread the words over the sound, by how long each takes to say.

    Unless the audio is known to be `whole`, text that is too long for it runs on past its end:
    transcripts arrive ahead of their audio. A stream that has `paused` by itself is taken as whole
    if it is anywhere near long enough.
    """
    edges = np.cumsum([0, *map(_letters, tokens)])
    starts = sounding_steps(audio)
    sound, usual = len(starts) * _STEP, int(edges[-1]) * _PER_LETTER
    total = sound if sound and (whole or (paused and sound > usual * _FASTEST_SPEECH)) else max(sound, usual)

    def position(amount: int) -> Samples:
        if amount >= sound:
            return len(audio) + amount - sound
        return int(starts[amount // _STEP]) + amount % _STEP

    bounds = [int(edge) * total // int(edges[-1] or 1) for edge in edges]
    return [
        Word(token, position(start), position(max(start, end - 1)) + 1)
        for token, start, end in zip(tokens, bounds, bounds[1:], strict=False)
    ]


def _letters(token: str) -> int:
    return sum(_LETTERS_PER_DIGIT if c.isdigit() else c.isalpha() for c in token) + 1
