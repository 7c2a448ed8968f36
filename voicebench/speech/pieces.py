"""Recognition in short pieces, because Whisper writes a passage that is said twice running only once."""

from collections.abc import Iterator

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.log.time import FRAME, Samples, ms
from voicebench.speech.acoustics import decibels
from voicebench.speech.recognition import LEAD_IN, recognise

_LONGEST_PIECE, _SHORTEST_SPLIT = ms(4500), ms(2000)
_LONGEST_HEARD = ms(40_000)
_PAUSE_FRAMES = 9


def recognise_in_pieces(audio: Audio) -> str:
    """Blocks."""
    audio = audio[:_LONGEST_HEARD]
    audio = audio * np.float32(0.5 / max(float(np.abs(audio).max(initial=0)), 1e-4))
    pieces = _pieces(audio, max(_SHORTEST_SPLIT, min(_LONGEST_PIECE, len(audio) * 3 // 4)))
    return " ".join(filter(None, (recognise(np.pad(piece, (LEAD_IN, 0))).text for piece in pieces)))


def _pieces(audio: Audio, longest: Samples) -> Iterator[Audio]:
    """Cut again and again at the best pause that is not near an end."""
    if len(audio) <= longest:
        yield audio
        return
    levels = np.convolve(np.maximum(decibels(audio, FRAME), -60), np.hanning(_PAUSE_FRAMES + 2), "same")
    edge = len(levels) // 4
    cut = (edge + int(levels[edge:-edge].argmin())) * FRAME
    yield from _pieces(audio[:cut], longest)
    yield from _pieces(audio[cut:], longest)
