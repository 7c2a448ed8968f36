"""Words to IPA phonemes. The only module that imports piper-tts, which embeds espeak-ng (both GPL)."""

import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from rapidfuzz.distance import Levenshtein

# espeak reads a lone "A" as the article, "Z" as "zed", "Li" as "lie" and "mm" as two letters.
_RESPELLED = {"A": "eigh", "Z": "zee", "Li": "Lee", "li": "lee", "Mm": "Hmm", "mm": "hmm"}
_MARKS = ",.;:?!"
_SOUND = re.compile("([^ ˈˌːʲ])[ːʲ]*")
_LONGEST_WORD = 60
_espeak_lock = threading.Lock()


def phonemise(words: Sequence[str], language: str) -> list[str]:
    """The phonemes of each word as said in this phrase, with the punctuation and space that follow it."""
    bare = [word.rstrip(_MARKS) for word in words]
    marks = [word[len(stem) :] for word, stem in zip(words, bare, strict=True)]
    bare = [_RESPELLED.get(stem, stem[:_LONGEST_WORD]) for stem in bare]
    together = _espeak(" ".join(stem + mark for stem, mark in zip(bare, marks, strict=True)), language)
    alone = [f"{_espeak(stem, language)}{mark} " for stem, mark in zip(bare, marks, strict=True)]
    return _split_into_words(together, alone)


def _split_into_words(together: str, alone: list[str]) -> list[str]:
    """Splits a phrase's phonemes at our word boundaries, as espeak joins some words and weakens others."""
    sounds = ["".join(_SOUND.findall(word)) for word in alone]
    found = list(_SOUND.finditer(together))
    ends = [0, *(sound.end() + together.startswith(" ", sound.end()) for sound in found)]
    place: list[int] = []
    for edit in Levenshtein.opcodes("".join(sounds), "".join(sound[1] for sound in found)):
        place += [min(edit.dest_start + step, edit.dest_end) for step in range(edit.src_end - edit.src_start)]
    place.append(len(found))
    cuts = [ends[place[start]] for start in accumulate(len(word) for word in sounds[:-1])]
    return [together[start:end] for start, end in pairwise([0, *cuts, len(together)])]


@lru_cache(maxsize=4096)
def _espeak(text: str, language: str) -> str:
    with _espeak_lock:
        sentences = _phonemiser().phonemize(language, re.sub(r"[\x00-\x1f\ud800-\udfff]", "", text))
    return " ".join("".join(sentence) for sentence in sentences).strip()


@cache
def _phonemiser() -> Any:
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()
