"""Times Whisper's tokens from where its decoder looks in the audio, by dynamic time warping."""

import numpy as np

from voicebench.audio.frames import Audio

_SMOOTHED_STEPS = 7


def attention_to_audio(scores: Audio) -> Audio:
    """How far each token stands out at each step of audio, from scores by head, token and step."""
    shares = np.exp(scores - scores.max(axis=2, keepdims=True))
    shares /= shares.sum(axis=2, keepdims=True)
    shares = (shares - shares.mean(axis=1, keepdims=True)) / (shares.std(axis=1, keepdims=True) + 1e-20)
    half = _SMOOTHED_STEPS // 2
    padded = np.pad(shares, ((0, 0), (0, 0), (half, half)), "reflect")
    medians = np.sort(np.lib.stride_tricks.sliding_window_view(padded, _SMOOTHED_STEPS, axis=2))[..., half]
    attention: Audio = medians.mean(axis=0)
    return attention


def first_steps(attention: Audio) -> list[int]:
    """Where each token begins on the path, from the first step to the last, that gathers most attention."""
    best = np.full(attention.shape[1], -np.inf)  # of the paths that reach each step with the token before
    entries = []
    for index, row in enumerate(attention.astype(np.float64)):
        before = np.concatenate(([-np.inf if index else 0], best[:-1]))
        gathered = np.cumsum(row)
        entering = np.maximum(best, before) - (gathered - row)
        entries.append((entering, before > best))
        best = gathered + np.maximum.accumulate(entering)
    steps, last = [], attention.shape[1] - 1
    for entering, moved_on in reversed(entries):
        steps.append(first := int(entering[: last + 1].argmax()))
        last = first - int(moved_on[first])
    return steps[::-1]
