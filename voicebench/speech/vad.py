"""Voice activity: Silero's model says what is a voice, and a level gate says whether it is near."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from math import log10
from typing import Any

import numpy as np

from voicebench.audio.codecs import resample
from voicebench.audio.frames import SPEECH_LEVEL_DBFS, Audio, framed, silence
from voicebench.hub import onnx_session
from voicebench.log.time import FRAME, RATE, Samples, ms
from voicebench.speech.models import silero_folder

_MODEL_RATE = 16_000
_CHUNK, _CONTEXT = 512, 64
_CHUNKS_IN_A_RUN = 32
_VOICE_PROBABILITY = 0.5
_WINDOW_FRAMES = 20  # the audio given to the model in each run
_RECENT_CHUNKS = 6

_LEVEL_FRAMES = 3
_BACKGROUND_FRAMES = 250
_NEAR_DBFS = SPEECH_LEVEL_DBFS - 8
_FAINTEST_DBFS = -52.0
_OVER_QUIET_BACKGROUND_DB = 28
_OVER_LOUD_BACKGROUND_DB = 7
_HOLD_DB = 4
_HANGOVER_FRAMES = 10
_RECHECK_FRAMES = 20
_TRUSTED_FRAMES = 65

_LOUDEST_FRAMES = 250
_MOST_GAIN = 100
_LEAD = ms(120)
_BRIDGED_GAP = ms(300)


class VoiceDetector:
    """Whether someone near the phone is speaking.

    `push` turns true about 100 ms into a word and false about 200 ms after it, so keep some earlier audio.
    The model runs only when a sound passes the gate, and a few times a second while it lasts.
    """

    def __init__(self) -> None:
        self._frames: deque[Audio] = deque(maxlen=_WINDOW_FRAMES)
        self._powers: deque[float] = deque([0.0] * _LEVEL_FRAMES, _LEVEL_FRAMES)
        self._levels: deque[float] = deque(maxlen=_BACKGROUND_FRAMES)
        self._gate = _NEAR_DBFS
        self._count = self._hangover = self._next_question = self._trusted_until = 0

    def push(self, frame: Audio) -> bool:
        self._count += 1
        self._frames.append(frame)
        self._powers.append(float(frame.dot(frame)) / FRAME)
        level = 10 * log10(sum(self._powers) / _LEVEL_FRAMES + 1e-12)
        self._levels.append(level)
        if self._count % 10 == 0:
            self._adapt_gate()
        if level > self._gate and self._count >= self._next_question:
            voice = has_voice(np.concatenate(self._frames), _RECENT_CHUNKS)
            self._next_question = self._count + (_RECHECK_FRAMES if voice else 2)
            if voice:
                self._trusted_until = self._count + _TRUSTED_FRAMES
        # Just after a near voice, fainter sound is taken for its unstressed words.
        if level > self._gate - _HOLD_DB and self._count < self._trusted_until:
            self._hangover = _HANGOVER_FRAMES
        elif self._hangover:
            self._hangover -= 1
        return self._hangover > 0

    def _adapt_gate(self) -> None:
        """Adapts the level gate to pass a faint talker on a quiet line and to block a loud background."""
        background = sorted(self._levels)[len(self._levels) // 5]
        near = min(_NEAR_DBFS, max(_FAINTEST_DBFS, background + _OVER_QUIET_BACKGROUND_DB))
        known = len(self._levels) == _BACKGROUND_FRAMES
        self._gate = (
            max(near, min(background + _OVER_LOUD_BACKGROUND_DB, SPEECH_LEVEL_DBFS)) if known else near
        )


def speech_spans(audio: Audio) -> list[tuple[Samples, Samples]]:
    """Where a recording holds speech, whatever its level."""
    frames = framed(audio)
    powers = np.einsum("ij,ij->i", frames, frames) / FRAME
    if not powers.any():
        return []
    # The talker's loudest frames are some 5 dB over their level. A click is too short to count.
    loudest = np.sort(powers[powers > 0])[::-1]
    talker = float(loudest[min(len(loudest) // 30, _LOUDEST_FRAMES)]) ** 0.5
    gain = np.float32(min(10 ** ((SPEECH_LEVEL_DBFS + 5) / 20) / talker, _MOST_GAIN))
    detector = VoiceDetector()
    spans: list[tuple[Samples, Samples]] = []
    for index, frame in enumerate(frames):
        if detector.push(frame * gain):
            start, end = max(0, index * FRAME - _LEAD), min(len(audio), (index + 1) * FRAME)
            if spans and start - spans[-1][1] < _BRIDGED_GAP - _LEAD:
                start = spans.pop()[0]
            spans.append((start, end))
    trailing = _HANGOVER_FRAMES * FRAME // 2
    return [(start, end if end == len(audio) else end - trailing) for start, end in spans]


def has_voice(audio: Audio, recent_chunks: int | None = None) -> bool:
    """Whether any 32 ms of `audio` holds a voice, or any of its last few."""
    chances = voice_chances(audio)
    return any(
        chance > _VOICE_PROBABILITY
        for chance in (deque(chances, recent_chunks) if recent_chunks else chances)
    )


def voice_chances(audio: Audio) -> Iterator[float]:
    """Silero's probability for each 32 ms, counted back from the end."""
    samples = resample(audio, RATE, _MODEL_RATE)
    lead = _CONTEXT + (-len(samples) % _CHUNK if len(samples) else _CHUNK)
    samples = np.concatenate((silence(lead), samples))
    chunks = np.lib.stride_tricks.sliding_window_view(samples, _CONTEXT + _CHUNK)[::_CHUNK]
    hidden = cell = np.zeros((1, 1, 128), np.float32)
    for start in range(0, len(chunks), _CHUNKS_IN_A_RUN):
        inputs = {"chunks": chunks[start : start + _CHUNKS_IN_A_RUN], "hidden": hidden, "cell": cell}
        chances, hidden, cell = _silero().run(None, inputs)
        yield from chances.ravel().tolist()


@cache
def _silero() -> Any:
    return onnx_session(silero_folder() / "silero.onnx")
