"""Which writes some words name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from voicebench.language.tokens import any_of
from voicebench.log.events import Write
from voicebench.score.audit.phrases import names, stems, token_stems

NEGATION = any_of(r"not|never|unable|no longer able|neither|nor|failed|impossible|ineligible")
_PAST = any_of(r"(?:has|have) (?:\w+ )?been|i have (?:\w+ )?\w+(?<!e)ed|already|was|were")
_CLAUSE_BREAK = re.compile(
    r"[;:—(]|\b(?:but|however|although|instead|because|since|so)\b|, (?=and|which|i |you )"
)
_PASSED_OVER = re.compile(
    r"\b(?:instead of|rather than|without) \w+ing\b[^,]*|\bcan not be (?:undone|reversed)"
    r"|\bhow (?:and where )?to \w+"
    r"|\breturned to (?:your|the|you)\b"
)
_VAGUE = re.compile(r"(?:change|modify|update) (?:order|reservation|booking|account)")
_PRONOUN = any_of(r"it|them|that|those|this|these")
_OWN_THING = re.compile(r"\b(\w+) (?:out )?(?:your|the|my) (?:\w+ ){0,2}?(card|account)\b")


@dataclass(frozen=True)
class WriteNames:
    writes: tuple[Write, ...]

    def named(self, words: str) -> tuple[str, ...]:
        """The writes that the words name, in any tense, negated or not."""
        return _named(self.writes, words)

    def to_do(self, words: str) -> tuple[str, ...]:
        """The writes that the words name as still to do, not as refused or past."""
        clauses = _CLAUSE_BREAK.split(_PASSED_OVER.sub("", words))
        open_ones = (each for each in clauses if not NEGATION.search(each) and not _PAST.search(each))
        return tuple(dict.fromkeys(tool for clause in open_ones for tool in self.named(clause)))

    def by_pronoun(self, words: str, things: frozenset[str]) -> tuple[str, ...]:
        """The writes named if "it" stands for one of `things`, the stems of the whole turn."""
        if not _PRONOUN.search(words):
            return ()
        objects = (word for write in self.writes for phrase in write.action for word in phrase.split()[1:])
        nouns = [word for word in dict.fromkeys(objects) if things.intersection(token_stems(word))]
        return tuple(dict.fromkeys(tool for noun in nouns for tool in self.to_do(_PRONOUN.sub(noun, words))))

    def by_verb(self, words: str, among: tuple[str, ...]) -> tuple[str, ...]:
        """The writes in `among` whose verb is in the words: "change the puzzle" for "change item"."""
        verbs = {
            write.tool: tuple(f"{phrase.split()[0]} thing" for phrase in write.action if " " in phrase)
            for write in self.writes
            if write.tool in among
        }
        return tuple(
            tool
            for tool, phrases in verbs.items()
            if any(names(f"{w} thing", phrases) for w in words.split())
        )

    def by_noun(self, words: str, among: tuple[str, ...]) -> tuple[str, ...]:
        """The writes in `among` whose object is in the words: "the voucher" for "send voucher"."""
        said = set(stems(words)) - set(stems("reservation booking order account card line"))
        return tuple(
            write.tool
            for write in self.writes
            if write.tool in among and any(said.intersection(stems(each)[1:2]) for each in write.action)
        )

    def are_alike(self, tool: str, others: Iterable[str]) -> bool:
        """Whether the tool shares a phrase with one of the others."""
        phrases = {write.tool: set(write.action) for write in self.writes}
        return any(phrases[tool] & phrases.get(other, set()) for other in others)

    def opens_a_phrase(self, verb: str) -> bool:
        return bool(self.named(verb) or self.by_verb(verb, tuple(write.tool for write in self.writes)))


@lru_cache(maxsize=4096)
def _named(writes: tuple[Write, ...], words: str) -> tuple[str, ...]:
    found = [write for write in writes if names(words, write.action)]
    if not found and (own := _OWN_THING.search(words)):
        # "Close your Crown card" is "close credit card", with the card's name for its sort.
        found = [w for w in writes if any(_is_short_for(own[1], own[2], phrase) for phrase in w.action)]
    # People say "modify the order" of any change to one.
    exact = [w for w in found if names(words, [each for each in w.action if not _VAGUE.fullmatch(each)])]
    found = exact or found
    return tuple(w.tool for w in found if not any(_is_only_the_twin(words, w, other) for other in found))


def _is_short_for(verb: str, noun: str, phrase: str) -> bool:
    first, *rest = phrase.split() or [""]
    return len(rest) > 1 and rest[-1] == noun and names(f"{verb} {noun}", (f"{first} {noun}",))


def _is_only_the_twin(words: str, write: Write, twin: Write) -> bool:
    """Whether the words fit a similar write better: the shipping address, not the default one."""
    own, other = ([p for p in a.action if p not in b.action] for a, b in ((write, twin), (twin, write)))
    if len(own) == len(write.action) or not own or not other:
        return False
    said = set(stems(words))
    own_words, other_words = (set(stems(" ".join(each.action))) for each in (write, twin))
    return bool(said & (other_words - own_words)) and not said & (own_words - other_words)
