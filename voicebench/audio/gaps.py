"""Tells a gap in the delivery of speech from a pause in it: a voice fades, and a gap starts in mid-sound."""

from itertools import pairwise

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.log.time import Samples, ms

_SHORTEST_GAP = ms(40)
_EDGE = ms(15)
_DEAD = 10 ** (-75 / 20)  # under the smallest step of G.711
_MID_SOUND = 10 ** (-26 / 20)  # of the peak sample
_FAINT = 10 ** (-20 / 20)


def gaps_in(audio: Audio) -> list[tuple[Samples, Samples]]:
    """The stretches of dead air that break into sound. The last one may run to the end of the audio."""
    size = np.abs(audio)
    live = np.flatnonzero(size > _DEAD)
    loud = size.max(initial=0) * _MID_SOUND
    following = np.append(live[1:], len(audio))
    return [
        (start, end)
        for at in np.flatnonzero(following - live > _SHORTEST_GAP)
        for start, end in [(int(live[at]) + 1, int(following[at]))]
        if size[max(0, start - _EDGE) : start].max() > loud
    ]


def ends_faintly(audio: Audio) -> bool:
    """Whether its edge could be a last "d" or "k", which a synthesiser leaves with no fade."""
    size = np.abs(audio)
    return bool(size[-_EDGE:].max() < size.max() * _FAINT)


def without_gaps(audio: Audio) -> Audio:
    """The speech joined up again. A listener bridges a gap inside a word, and a recogniser does not."""
    edges = [0, *(edge for gap in gaps_in(audio) for edge in gap), len(audio)]
    return np.concatenate([audio[start:end] for start, end in list(pairwise(edges))[::2]])
