"""Three ways to rank documents for a query."""

import re
import time
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
from rank_bm25 import BM25Okapi

from voicebench.language.tokens import tokenise
from voicebench.world.documents import Document
from voicebench.world.knowledge.embeddings import embedded_passages, embedder
from voicebench.world.tools import Refusal

GREP_SECONDS = 2.0
_LONGEST_PATTERN = 2000
_MOST_REPEATS = 100_000
_KEPT_INDEXES = 4


class Hit(NamedTuple):
    document: Document
    score: float


class Bm25Index:
    def __init__(self, documents: tuple[Document, ...], official: bool) -> None:
        self._documents, self._official = documents, official
        # Upstream quirk: titles are not searched.
        texts = [each.content if official else f"{each.title}\n{each.content}" for each in documents]
        self._ranker = BM25Okapi([self._terms(text) or [""] for text in texts])

    def search(self, query: str) -> list[Hit]:
        terms = self._terms(query)
        if not terms:
            return []
        hits = map(Hit, self._documents, map(float, self._ranker.get_scores(terms)))
        if self._official:
            return _ranked(hits)
        # In a small base a matching word can score zero or less, so the score does not show a match.
        counts = self._ranker.doc_freqs
        return _ranked(hit for hit, words in zip(hits, counts, strict=True) if words.keys() & terms)

    def _terms(self, text: str) -> list[str]:
        # Upstream quirk: punctuation sticks to words, so "fee" does not find "fee."
        return text.lower().split() if self._official else tokenise(text.casefold(), keep="_")


class DenseIndex:
    """Embedding search. A document's score is the cosine similarity of its nearest passage."""

    def __init__(self, documents: tuple[Document, ...], embeddings: str, fields: str) -> None:
        self._documents, self._embedder = documents, embedder(embeddings, fields)
        passages = embedded_passages(self._embedder, documents)
        self._vectors = np.concatenate(passages)
        self._starts = np.cumsum([0, *map(len, passages[:-1])])

    def search(self, query: str) -> list[Hit]:
        if not query.strip():
            return []
        (vector,) = self._embedder.embed([query[: self._embedder.passage_length]])
        scores = np.maximum.reduceat(self._vectors @ vector, self._starts)
        return _ranked(map(Hit, self._documents, map(float, scores)))


# Documents compare by content, so an index is shared by every call on the same base.
bm25_index = lru_cache(_KEPT_INDEXES)(Bm25Index)
dense_index = lru_cache(_KEPT_INDEXES)(DenseIndex)


def grep(documents: tuple[Document, ...], pattern: str, official: bool) -> list[Hit]:
    """Scores by number of matches. A pattern that is not a regular expression is taken literally."""
    if not pattern.strip():
        return []
    compiled = _compiled(pattern)
    deadline = time.process_time() + GREP_SECONDS
    hits = []
    try:
        for document in documents:
            text = document.content if official else f"{document.title}\n{document.content}"
            left = max(deadline - time.process_time(), 0.0)
            if count := len(compiled.findall(text, timeout=left)):
                hits.append(Hit(document, float(count)))
    except (TimeoutError, MemoryError) as error:
        raise Refusal("that pattern takes too long to match. Try a simpler one.") from error
    return _ranked(hits)


def _compiled(pattern: str) -> "regex.Pattern[str]":
    # Compiling has no timeout, and unrolls counted repeats, whose counts multiply when they are nested.
    repeats = 1
    for count in re.findall(r"\{\s*(\d+)", pattern[:_LONGEST_PATTERN]):
        repeats *= max(int(count), 1)
    if len(pattern) > _LONGEST_PATTERN or repeats > _MOST_REPEATS:
        raise Refusal("that pattern is too large. Try a simpler one.")
    try:
        return regex.compile(pattern, regex.IGNORECASE)
    except Exception:  # besides its own error, `regex` raises several built-in ones for odd patterns
        return regex.compile(regex.escape(pattern), regex.IGNORECASE)


def _ranked(hits: Iterable[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)
