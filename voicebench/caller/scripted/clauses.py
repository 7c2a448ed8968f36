"""An agent's turn cut into clauses. It may be Markdown, or a recogniser's words with no punctuation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from voicebench.caller.scripted.words import plain
from voicebench.language.values.typed import Span

_MARKUP = re.compile(r"\*\*|__|`")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)]|#+)\s+")
_SENTENCE_END = re.compile(
    r"(?<=[.?!;:…])(?<!\b(?:Mr|Ms)\.)(?<!\bMrs\.)(?<!\be\.g\.)(?<!\bi\.e\.)[\"')]*\s+(?![A-Z]\.)"
    r"(?!(?<=[ap]\.m\. )[a-z])"
)
_AUXILIARY = r"(?:is|are|was|were|am|do|does|did|have|has|can|could|would|will|shall|should|may)"
_QUESTION_WORD = r"(?:what|which|who|whom|whose|where(?:abouts)?|when|why|how)"
# Word orders that open a question or a request wherever they stand.
_OPENER = re.compile(
    r"(?:could|can|would|will|do|did|have|are|were) you\b|(?:shall|may|can|should|could|am|did) (?:i|we)\b"
    r"|(?:is|was) (?:that|this|there|it|your|everything)\b"
    r"|(?:does|did|has) (?:that|this|it|your|everything)\b"
    r"|please \w|let me know|tell me|how (?:many|much)\b|what is\b"
    rf"|(?!when|which (?:is|are|was|has|will|can)\b){_QUESTION_WORD}(?: \w+){{0,3}}? {_AUXILIARY} (?:you|i"
    r"|we|your)\b"
    r"|(?:want|ready for) me to\b|okay to (?:go|proceed)|good to go$|sounds? good$|okay if i\b"
    r"|(?:right|correct)$|which one\b"
    r"|mind \w+ing me\b|(?:we good|confirm)$|mind if i\b"
    r"|when (?:were|did|do|would) "
)
_STARTS_QUESTION = re.compile(
    rf"(?:(?:and|so|okay|now|also|alright|thanks|great|first|next) )*(?:{_QUESTION_WORD}(?<!when) |"
    rf"(?!do not|have an? ){_AUXILIARY} |any (?:luck|joy|chance|better)|you still )"
)
_REQUEST = re.compile(
    r"\bplease\b|\blet me know|\btell me"
    r"|\b(?:i|we) (?:will |would |do |just |also |first |still )*(?:need|require)\b"
    r"|^(?:\w+ ){0,2}(?:\w+ me (?:with )?your|(?:just|going to) need|start with your)\b"
    r"|\b(?:say|reply(?: with)?) yes\b|^yes (?:or )?no$"
    r"|\bif you (?:can|could) (?:provide|give|share)"
    r"|\bwould like to know|^(?:\w+ )?(?:provide|give me|confirm|say|spell|specify|choose|select|reply)\b"
)
_AMBIGUOUS_OPENERS = frozenset({"is", "was", "has", "have", "do", "does", "did", "tell", "how", "what"})
_ONLY_IF_UNMARKED = frozenset({"right", "correct", "good", "confirm"})
_TAG = re.compile(r"is that (?:okay|alright|right|correct)\b|is there anything|how (?:can|may) i")
_NOT_BEFORE_OPENER = re.compile(r"(?:\b(?:there|here|it|this|reason|issue|problem|news|to|i|we)|^)$")
_PURPOSE = re.compile(
    r"(?:so (?:that )?(?:i|we) (?:can|could|may|need)|and (?:then )?(?:i|we) (?:will|can))\b"
)
_SECOND_REQUEST = re.compile(r"and (?:please |also )?(?:let me know|provide|specify|tell me)\b")
_WITHIN_AN_OPENER = 7


@dataclass(frozen=True, slots=True)
class Clause:
    text: str  # as written, for reading values
    words: str  # lower case, contractions written out, no punctuation
    asks: bool  # a question, a request, or an item in a list of them


def clauses_of(text: str) -> list[Clause]:
    clauses = []
    list_asks = False
    for line in _MARKUP.sub("", text).splitlines():
        listed = bool(_BULLET.match(line))
        found = [
            clause
            for sentence in _SENTENCE_END.split(_BULLET.sub("", line).strip())
            for clause in _split_sentence(sentence)
        ]
        for at in range(1, len(found)):  # "Please give me one of these: your email or your zip code."
            if found[at - 1].asks and found[at - 1].text.endswith(":") and not listed:
                found[at] = replace(found[at], asks=True)
        if listed and list_asks and found:
            found[0] = replace(found[0], asks=True)
        elif found and not listed:
            list_asks = any(clause.asks for clause in found[-2:]) and not found[-1].text.endswith((".", "!"))
        clauses += found
    return clauses


@dataclass(frozen=True, slots=True)
class LocatedClause:
    """A clause, and where each of its tokens stands in the turn's `text.split()`."""

    clause: Clause
    positions: tuple[int, ...]
    line: int

    @property
    def span(self) -> Span:
        return Span(self.positions[0], self.positions[-1])


@lru_cache(maxsize=256)
def located_clauses(text: str) -> tuple[LocatedClause, ...]:
    tokens = [
        (number, _MARKUP.sub("", token))
        for number, line in enumerate(text.splitlines())
        for token in line.split()
    ]
    located, at = [], 0
    for clause in clauses_of(text):
        positions = []
        for word in clause.text.split():
            # Bullets and closing brackets are in the turn and in no clause.
            at = next((later for later in range(at, len(tokens)) if tokens[later][1].startswith(word)), at)
            positions.append(min(at, len(tokens) - 1))
            at += 1
        located.append(LocatedClause(clause, tuple(positions), tokens[positions[0]][0]))
    return tuple(located)


def finished_part(text: str) -> str:
    """The text up to the end of its last whole sentence."""
    ends = list(re.finditer(r"[.?!](?=\s|$)", text))
    return text[: ends[-1].end()] if ends else ""


def without_opening_fragment(text: str) -> str:
    """The text without the leftover end of a sentence that the caller interrupted."""
    return re.sub(r"^[^A-Z][^.?!]*[.?!](?:\s+|$)", "", text)


def _split_sentence(sentence: str) -> Iterator[Clause]:
    tokens = sentence.split()
    words = [plain(token) for token in tokens]
    is_statement = sentence.endswith((".", "!", ":"))

    def only_looks_like_one(at: int) -> bool:
        """Whether question word order here is part of a statement: "the reason is that"."""
        if words[at] in _ONLY_IF_UNMARKED:
            return sentence[-1] in ".!:?" or words[at - 1].endswith("is")
        if at and at == len(tokens) - 2 and tokens[at - 1].endswith(",") and tokens[-1] == "you?":
            return True  # a tag, which makes a question of the whole sentence
        if not at or not tokens[at - 1][-1].isalnum() or words[at] not in _AMBIGUOUS_OPENERS:
            return False
        is_tag = _TAG.match(" ".join(words[at:]))
        return not is_tag and (is_statement or bool(_NOT_BEFORE_OPENER.search(words[at - 1])))

    def first(pattern: re.Pattern[str], start: int) -> int:
        starts = (
            at
            for at in range(start, len(tokens))
            if words[at] and pattern.match(" ".join(words[at : at + _WITHIN_AN_OPENER]))
        )
        return next((at for at in starts if not only_looks_like_one(at)), len(tokens))

    opens = 0 if _STARTS_QUESTION.match(" ".join(words)) else first(_OPENER, 0)
    purpose = first(_PURPOSE, opens + 1 if opens < len(tokens) else 1)
    second = first(_SECOND_REQUEST, opens + 1)
    cuts = sorted({0, opens, purpose, second, len(tokens)})
    for start, end in pairwise(cuts):
        text = " ".join(tokens[start:end])
        if part := plain(text):
            asks = (
                start in (opens, second)
                or bool(_REQUEST.search(part))
                or (start != purpose and text.endswith("?"))
                or (end == purpose < opens and sentence.endswith("?"))
            )
            yield Clause(text, part, asks)
