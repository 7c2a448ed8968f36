"""Text to speech, with the time of every word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from voicebench.audio.frames import Audio, from_pcm16, silence, to_pcm16
from voicebench.language.spoken_forms import spoken_forms
from voicebench.log.events import Word, WordTiming
from voicebench.log.time import ms
from voicebench.speech import nonverbal, phrase_cache
from voicebench.speech.accents import ACCENTS
from voicebench.speech.models import voice_folder
from voicebench.speech.phonemes import phonemise
from voicebench.speech.synthesiser import Phrase, Synthesiser, levelled
from voicebench.speech.voices import Voice

__all__ = ["Spoken", "Voice", "cough", "load_voice", "synthesise"]

_SENTENCE_PAUSE = ms(250)
_CLAUSE_PAUSE = ms(180)
_LONGEST_PHRASE = 60  # words
_VOICED_SAMPLE = ("I", "know", "my", "line.")


@dataclass(frozen=True, slots=True)
class Spoken:
    """Synthesised speech. `words` match the text's tokens one for one, timed from the start of `audio`."""

    audio: Audio
    words: tuple[Word, ...]
    timing: WordTiming


def synthesise(text: str, voice: Voice) -> Spoken:
    """Speaks `text`. Blocks, and is thread-safe. The same text and voice give the same samples."""
    said = [(token, word) for token, form in enumerate(spoken_forms(text)) for word in form.split()]
    said = [(token, word) for token, word in said if re.search(r"\w", word)]
    parts: list[Audio] = []
    spans: list[list[int]] = []
    length = pause = 0
    for words in _phrases([word for _, word in said]):
        phrase = _phrase(words, voice)
        parts += [silence(pause), phrase.audio]
        spans += (phrase.spans + length + pause).tolist()
        length += pause + len(phrase.audio)
        pause = _SENTENCE_PAUSE if words[-1][-1] in ".?!" else _CLAUSE_PAUSE

    times: dict[int, tuple[int, int]] = {}
    for (token, _), (start, end) in zip(said, spans, strict=True):
        times[token] = (times[token][0] if token in times else start, end)
    timed, end = [], 0
    for token, written in enumerate(text.split()):
        start, end = times.get(token, (end, end))  # a dash or an emoji takes no time
        timed.append(Word(written, start, end))
    return Spoken(np.concatenate(parts) if parts else silence(0), tuple(timed), "synthesiser")


def load_voice(voice: Voice) -> None:
    """Loads the model now, blocking. Otherwise it loads at the first phrase that the cache lacks."""
    _synthesiser(voice.model).say(["a"], voice.rate, voice.pitch)


def cough(seed: int) -> Spoken:
    return Spoken(levelled(nonverbal.coughing(seed)), (), "none")


def _phrases(words: list[str]) -> Iterator[tuple[str, ...]]:
    """The units that are synthesised and cached: sentences, and each "mm-hmm" by itself."""
    start = 0
    for end, word in enumerate(words, 1):
        beside_murmur = any(_murmur(near) for near in words[end - 1 : end + 1])
        if end == len(words) or word[-1] in ".?!" or beside_murmur or end - start >= _LONGEST_PHRASE:
            yield tuple(words[start:end])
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
    synthesiser = _synthesiser(voice.model)
    accent = ACCENTS[voice.accent]
    sounds = [accent.apply(word, voice.accent_strength) for word in phonemise(words, synthesiser.language)]

    def make() -> bytes:
        phrase = synthesiser.say(sounds, voice.rate, voice.pitch)
        return phrase.spans.astype("<i4").tobytes() + to_pcm16(phrase.audio)

    # Fresh speech also passes through the stored form, so that it equals cached speech.
    stored = phrase_cache.cached(
        repr((synthesiser.folder.name, float(voice.rate), voice.pitch + 0.0, sounds)), make
    )
    spans = np.frombuffer(stored, "<i4", 2 * len(words)).reshape(-1, 2)
    return Phrase(from_pcm16(stored[spans.nbytes :]), spans)


@cache
def _synthesiser(model: str) -> Synthesiser:
    return Synthesiser(voice_folder(model))
