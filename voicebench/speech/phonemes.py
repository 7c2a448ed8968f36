"""Words to IPA phonemes. The only module that imports piper-tts, which embeds espeak-ng (both GPL)."""

import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from rapidfuzz.distance import Levenshtein

# espeak reads a lone "A" as the article, and "Z" as "zed".
_RESPELLED = {"A": "eigh", "Z": "zee", "Li": "Lee", "li": "lee"}
# espeak spells these out, or loses their second half.
_SOUNDS = {"mm-hmm": "ˌʌmhˈʌm", "mhm": "ˌʌmhˈʌm", "uh-huh": "ˌʌ hˈʌ", "hmm": "hˈʌm", "mm": "ˈʌm"}
_MARKS = ",.;:?!"
_LONGEST_WORD = 60
_espeak_lock = threading.Lock()


def phonemise(words: Sequence[str], language: str) -> list[str]:
    """The phonemes of each word as said in this phrase, with the punctuation and space that follow it."""
    bare = [word.rstrip(_MARKS) for word in words]
    marks = [word[len(stem) :] for word, stem in zip(words, bare, strict=True)]
    bare = [_RESPELLED.get(stem, stem[:_LONGEST_WORD]) for stem in bare]
    together = _espeak(" ".join(stem + mark for stem, mark in zip(bare, marks, strict=True)), language)
    pieces = _cut_like(
        together, [_espeak(stem, language) + mark + " " for stem, mark in zip(bare, marks, strict=True)]
    )
    return [
        f"{_SOUNDS[stem.lower()]}{mark} " if stem.lower() in _SOUNDS else piece
        for stem, mark, piece in zip(bare, marks, pieces, strict=True)
    ]


def _cut_like(together: str, alone: list[str]) -> list[str]:
    """espeak runs some words together and weakens others, so its spaces do not mark our words."""
    place = []
    for _, start, end, their_start, their_end in Levenshtein.opcodes("".join(alone), together):
        place += [min(their_start + step, their_end) for step in range(end - start)]
    cuts = [place[start] for start in accumulate(len(word) for word in alone[:-1])]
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
