"""Text to speech, with the time of every word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from voicebench.audio.frames import Audio, from_pcm16, silence, to_pcm16
from voicebench.language.spoken_forms import spoken_forms
from voicebench.log.events import Word, WordTiming
from voicebench.log.time import ms
from voicebench.speech import nonverbal, phrase_cache
from voicebench.speech.accents import ACCENTS
from voicebench.speech.models import find_speaker
from voicebench.speech.phonemes import phonemise
from voicebench.speech.synthesiser import Phrase, Synthesiser, levelled
from voicebench.speech.voices import Voice

__all__ = [
    "Spoken",
    "Voice",
    "cough",
    "is_voiced",
    "load_voice",
    "synthesise",
    "synthesise_opening",
    "written_words",
]

_SENTENCE_PAUSE = ms(250)
_CLAUSE_PAUSE = ms(180)
_LONGEST_PHRASE, _LONG_SENTENCE, _SHORTEST_CLAUSE = 60, 32, 12  # words
_LONG_TEXT = 16  # words
_OPENING_SHARE = 0.25  # the rest then takes about a fifth as long to make as the opening does to play
_VOICED_SAMPLE = ("I", "know", "my", "line.")


@dataclass(frozen=True, slots=True)
class Spoken:
    """Synthesised speech. `words` match the text's tokens one for one, timed from the start of `audio`."""

    audio: Audio
    words: tuple[Word, ...]
    timing: WordTiming


def synthesise(text: str, voice: Voice) -> Spoken:
    """Speaks `text`. Blocks, and is thread-safe. The same text and voice give the same samples."""
    audio, spans = _joined(_phrases([word for _, word in _said(text)]), voice)
    return Spoken(audio, written_words(text, spans), "synthesiser")


def synthesise_opening(text: str, voice: Voice) -> Spoken | None:
    """How `synthesise` begins a long text: enough to play while the rest is made. None for any other text."""
    said, phrases = _said(text), []
    if len(said) < _LONG_TEXT:
        return None
    for phrase in _phrases([word for _, word in said]):
        phrases.append(phrase)
        if (count := sum(map(len, phrases))) >= _OPENING_SHARE * len(said):
            break
    if count == len(said):
        return None
    audio, spans = _joined(phrases, voice)
    words = written_words(text, spans + spans[-1:] * (len(said) - count))
    return Spoken(audio, words[: said[count][0]], "synthesiser")


def _joined(phrases: Iterable[tuple[str, ...]], voice: Voice) -> tuple[Audio, list[list[int]]]:
    parts = [silence(0)]
    spans: list[list[int]] = []
    length = pause = 0
    for words in phrases:
        phrase = _phrase(words, voice)
        parts += [silence(pause), phrase.audio]
        spans += (phrase.spans + length + pause).tolist()
        length += pause + len(phrase.audio)
        pause = _SENTENCE_PAUSE if words[-1][-1] in ".?!" else _CLAUSE_PAUSE
    return np.concatenate(parts), spans


def written_words(text: str, spans: Sequence[Sequence[int]]) -> tuple[Word, ...]:
    """Times the tokens of `text`, given the start and end of each voiced word of its spoken form."""
    times: dict[int, tuple[int, int]] = {}
    for (token, _), (start, end) in zip(_said(text), spans, strict=True):
        times[token] = (times[token][0] if token in times else start, end)
    timed, end = [], 0
    for token, written in enumerate(text.split()):
        start, end = times.get(token, (end, end))  # a dash or an emoji takes no time
        timed.append(Word(written, start, end))
    return tuple(timed)


def is_voiced(word: str) -> bool:
    return bool(re.search(r"\w", word))


def _said(text: str) -> list[tuple[int, str]]:
    """Each word to say, with the index of the token that it is for."""
    forms = enumerate(spoken_forms(text))
    return [(token, word) for token, form in forms for word in form.split() if is_voiced(word)]


def load_voice(voice: Voice) -> None:
    """Loads the model now, blocking. Otherwise it loads at the first phrase that the cache lacks."""
    synthesiser, speaker = _speaker(voice.model)
    synthesiser.say(["a"], voice.rate, voice.pitch, speaker)


def cough(seed: int) -> Spoken:
    return Spoken(levelled(nonverbal.coughing(seed)), (), "none")


def _phrases(words: list[str]) -> Iterator[tuple[str, ...]]:
    """The units that are synthesised and cached: sentences, a long one's clauses, and each "mm-hmm"."""
    for sentence in _sentences(words):
        start = 0
        for end, word in enumerate(sentence, 1):
            is_a_clause = word[-1] == "," and min(end - start, len(sentence) - end) >= _SHORTEST_CLAUSE
            is_full = end == len(sentence) or end - start >= _LONGEST_PHRASE
            if is_full or (is_a_clause and len(sentence) > _LONG_SENTENCE):
                yield tuple(sentence[start:end])
                start = end


def _sentences(words: list[str]) -> Iterator[list[str]]:
    start = 0
    for end, word in enumerate(words, 1):
        beside_murmur = any(_murmur(near) for near in words[end - 1 : end + 1])
        if end == len(words) or word[-1] in ".?!" or beside_murmur:
            yield words[start:end]
            start = end


def _murmur(word: str) -> str | None:
    bare = word.lower().rstrip(",.;:?!")
    return bare if bare in nonverbal.MURMURS else None


@lru_cache(maxsize=128)
def _phrase(words: tuple[str, ...], voice: Voice) -> Phrase:
    if murmur := _murmur(words[0]):
        pitch_hz = nonverbal.pitch_of(_phrase(_VOICED_SAMPLE, voice).audio)
        audio = levelled(nonverbal.murmur(murmur, pitch_hz, voice.rate))
        return Phrase(audio, np.array([[0, len(audio)]], np.int32))
    synthesiser, speaker = _speaker(voice.model)
    accent = ACCENTS[voice.accent]
    sounds = [accent.apply(word, voice.accent_strength) for word in phonemise(words, synthesiser.language)]

    def make() -> bytes:
        phrase = synthesiser.say(sounds, voice.rate, voice.pitch, speaker)
        return phrase.spans.astype("<i4").tobytes() + to_pcm16(phrase.audio)

    # Fresh speech also passes through the stored form, so that it equals cached speech.
    who = f"{synthesiser.folder.name}#{speaker}" if speaker else synthesiser.folder.name
    stored = phrase_cache.cached(repr((who, float(voice.rate), voice.pitch + 0.0, sounds)), make)
    spans = np.frombuffer(stored, "<i4", 2 * len(words)).reshape(-1, 2)
    return Phrase(from_pcm16(stored[spans.nbytes :]), spans)


@cache
def _speaker(name: str) -> tuple[Synthesiser, int]:
    folder, speaker = find_speaker(name)
    return _synthesiser(folder), speaker


@cache
def _synthesiser(folder: Path) -> Synthesiser:
    """The speakers of one model share its memory."""
    return Synthesiser(folder)
