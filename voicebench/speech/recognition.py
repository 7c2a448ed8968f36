"""Speech to text."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import inf

import numpy as np

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio
from voicebench.language.tokens import tokenise
from voicebench.language.values import normalised_words, sounds_like
from voicebench.log.events import Word
from voicebench.log.time import FRAME, RATE, Samples, from_seconds, ms
from voicebench.speech import whisper
from voicebench.speech.models import chosen_whisper, whisper_folder
from voicebench.speech.vad import has_voice, speech_spans

DEFAULT = ""  # VOICEBENCH_WHISPER, or else whisper-base
LEAD_IN = ms(300)  # of silence, as Whisper mishears a word that begins with the clip

_LONGEST_PIECE = 25 * RATE
# Whisper's own rule for silence: it says so, and is unsure of what it wrote.
_NO_SPEECH, _UNSURE = 0.6, 0.37
_PLAINLY_SPEECH = 0.1
# Whisper is fairly confident when it merely repeats its prompt, but less so than when it hears those words.
_UNSURE_OF_A_TERM, _UNSURE_OF_A_RECITAL, _WORDS_IN_A_RECITAL = 0.2, 0.6, 4
_SOUNDS_ALIKE = 0.5
_WORDS_OF_CONTEXT = 3
_MOST_ALIGNED_BYTES = 440  # so that they fit the decoder, however they are tokenised
# Three or more words said twice running, or fewer said five times, or the whole text twice.
_LOOP = re.compile(r"(?<!\S)(?:((?:\S+ ){3,40}?)\1|((?:\S+ ){1,2}?)\2{4})|^((?:\S+ ){1,2}?)\3+$")
_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class Recognition:
    text: str
    words: tuple[Word, ...]  # the tokens of `text`, if asked for, timed from the start of the audio
    confidence: float  # the geometric mean of the tokens' probabilities; 0 if nothing was heard


@dataclass(frozen=True, slots=True)
class _Decoded:
    """One stretch of audio that fits Whisper's window."""

    text: str
    words: tuple[Word, ...]
    decoding: whisper.Decoding


def recognise(audio: Audio, *, prompt: str = "", words: bool = False, model: str = DEFAULT) -> Recognition:
    """Transcribes `audio`. Blocks, and is thread-safe. `prompt` suggests words and spellings."""
    parts = list(_decoded(audio, prompt, model, timed=words))
    return Recognition(
        " ".join(part.text for part in parts),
        tuple(word for part in parts for word in part.words),
        min((0.0 if part.decoding.ran_on else part.decoding.confidence for part in parts), default=0.0),
    )


def align(audio: Audio, words: Sequence[str]) -> list[tuple[Word, float]] | None:
    """Each word with its time, and its surprisal in nats. None if either input is too long. Blocks."""
    if (
        len(audio) > _LONGEST_PIECE
        or not 0 < sum(len(word.encode()) + 1 for word in words) <= _MOST_ALIGNED_BYTES
    ):
        return None
    samples = resample(audio, RATE, whisper.RATE)
    with _lock:
        surprisals, edges = _engine(chosen_whisper()).force(samples, _windows(samples)[0], words)
    return list(zip(_timed(list(words), edges, [], 0, len(audio)), surprisals, strict=True))


class Hypotheses:
    """The recognised words of some audio, against which other wordings can be weighed. Its methods block."""

    def __init__(self, audio: Audio) -> None:
        self._parts = list(_decoded(audio, "", DEFAULT, timed=True))
        self.words = [word for part in self._parts for word in part.words]

    def lead(self, start: int, stop: int, rivals: Iterable[str], *, enough: float = -inf) -> float:
        """By how many nats the words `[start:stop]` are likelier than the best of `rivals` in their place.

        Once a rival brings the lead under `enough`, the rest are not tried.
        """
        if not self._parts:
            return inf
        for part in self._parts:
            if start < len(part.words) or part is self._parts[-1]:
                break
            start, stop = start - len(part.words), stop - len(part.words)
        texts = [word.text for word in part.words][: stop + _WORDS_OF_CONTEXT]

        def likelihood(words: list[str]) -> float:
            with _lock:
                return _engine(chosen_whisper()).log_likelihood(part.decoding, " ".join(words))

        own, lead = likelihood(texts), inf
        for rival in rivals:
            if (lead := min(lead, own - likelihood([*texts[:start], rival, *texts[stop:]]))) < enough:
                break
        return lead


def _decoded(audio: Audio, prompt: str, model: str, *, timed: bool) -> Iterator[_Decoded]:
    for start, end in _pieces(audio):
        piece = audio[start:end]
        # Whisper invents text for silence and noise.
        if not piece.any() or not has_voice(_full_scale(piece)):
            continue
        samples = resample(piece, RATE, whisper.RATE)
        words: tuple[Word, ...] = ()
        with _lock:
            engine = _engine(model or chosen_whisper())
            decoding = _without_echo(engine, samples, prompt)
            text = _without_loops(decoding.text) if decoding.ran_on else decoding.text
            invented = decoding.no_speech > _NO_SPEECH and (decoding.confidence < _UNSURE or decoding.ran_on)
            if invented or not re.search(r"\w", text):
                continue
            if timed:
                edges = engine.word_edges(decoding, len(samples))
                words = tuple(_timed(text.split(), edges, speech_spans(piece), start, len(piece)))
        yield _Decoded(text, words, decoding)


def load_recogniser() -> None:
    """Loads the models. This blocks and holds the GIL, so do it before a real clock starts."""
    second = np.zeros(whisper.RATE, np.float32)
    has_voice(second)
    with _lock:
        _engine(chosen_whisper()).decode(second, len(second), "")


@cache
def _engine(model: str) -> whisper.Whisper:
    return whisper.Whisper(whisper_folder(model))


def _full_scale(audio: Audio) -> Audio:
    return audio * np.float32(0.5 / max(float(np.abs(audio).max()), 0.005))


def _pieces(audio: Audio) -> Iterator[tuple[Samples, Samples]]:
    """Stretches that fit Whisper's window, cut at the quietest moment of their second half."""
    start, pause = 0, ms(300) // FRAME
    while len(audio) - start > _LONGEST_PIECE:
        earliest = start + _LONGEST_PIECE // 2
        powers = np.square(audio[earliest : start + _LONGEST_PIECE]).reshape(-1, FRAME).sum(axis=1)
        cut = earliest + (int(np.convolve(powers, np.ones(pause), "valid").argmin()) + pause // 2) * FRAME
        yield start, cut
        start = cut
    yield start, len(audio)


def _without_echo(engine: whisper.Whisper, samples: Audio, prompt: str) -> whisper.Decoding:
    """Decodes with the prompt, guarding against Whisper writing the prompt itself for a hum or a babble.

    A suspect result is checked against a decoding with no prompt, in which real words leave a trace too.
    """
    prompted = _decode(engine, samples, prompt)
    if not _may_be_an_echo(prompted, prompt):
        return prompted
    bare = _decode(engine, samples, "")
    likeness = sounds_like(*(" ".join(normalised_words(each.text)) for each in (prompted, bare)))
    return prompted if likeness >= _SOUNDS_ALIKE else bare


def _may_be_an_echo(decoding: whisper.Decoding, prompt: str) -> bool:
    suggested, words = tokenise(prompt), tokenise(decoding.text)
    is_drawn_from_it = bool(words) and 2 * sum(word in suggested for word in words) >= len(words)
    least = _UNSURE_OF_A_RECITAL if len(words) >= _WORDS_IN_A_RECITAL else _UNSURE_OF_A_TERM
    return is_drawn_from_it and decoding.no_speech > _PLAINLY_SPEECH and decoding.confidence < least


def _decode(engine: whisper.Whisper, samples: Audio, prompt: str) -> whisper.Decoding:
    """Decodes in a short window, which is much cheaper, and in a longer one if Whisper repeats itself."""
    for window in _windows(samples):
        decoding = engine.decode(samples, window, prompt)
        if not decoding.ran_on and _without_loops(decoding.text) == decoding.text:
            return decoding
    return engine.decode(samples, whisper.FULL_WINDOW, "")


def _windows(samples: Audio) -> list[int]:
    length = len(samples) / whisper.RATE
    # With less silence after the speech than this, Whisper miscounts digits.
    usual = max(10, length + 1)
    return [round(window * whisper.RATE) for window in sorted({min(max(6, length + 4), usual), usual})]


def _without_loops(text: str) -> str:
    """The text up to its first repetition."""
    words = text.split()
    plain = "".join((re.sub(r"\W", "", word.lower()) or "-") + " " for word in words)
    loop = _LOOP.search(plain)
    return " ".join(words[: plain.count(" ", 0, loop.end(loop.lastindex or 0))]) if loop else text


def _timed(
    texts: list[str],
    edges: list[float],
    speech: list[tuple[Samples, Samples]],
    offset: Samples,
    length: Samples,
) -> Iterator[Word]:
    """The words with their times.

    Whisper's times leave no gaps, so each is trimmed to the speech that it overlaps most.
    """
    times = pairwise(min(from_seconds(edge), length) for edge in edges)
    for text, (start, end) in zip(texts, times, strict=False):
        overlaps = [
            (max(start, first), min(end, last)) for first, last in speech if first < end and last > start
        ]
        start, end = max(overlaps, key=lambda span: span[1] - span[0], default=(start, end))
        yield Word(text, offset + start, offset + end)
