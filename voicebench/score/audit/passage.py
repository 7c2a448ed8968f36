"""An utterance with its word times and its reading, and a run of words in it."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from voicebench.language.reading import Mention, Move, Reading, Role
from voicebench.language.values import NumberSpan
from voicebench.language.values.typed import Span
from voicebench.log.events import Utterance
from voicebench.log.time import Samples, ms
from voicebench.score.audit.text import Sentence, Text

_LEAST_DOUBT = ms(500)
_DRIFT = 0.1  # an estimated word time strays by about this share of the speech before it
_PER_CHARACTER = ms(65)
# People start their answer during the last syllable of a question.
_NATURAL_OVERLAP = ms(250)


class Passage(Text):
    def __init__(self, utterance: Utterance, *, spoken: bool) -> None:
        super().__init__(utterance.said)
        self.utterance, self.spoken = utterance, spoken
        self.reading = Reading()
        self.played = min(len(utterance.played.split()), len(self.tokens))
        timed = len(utterance.words) == len(self.tokens)
        self.estimated = spoken and not (timed and utterance.timing in ("synthesiser", "aligner"))
        self.times = [(word.start, word.end) for word in utterance.words] if timed else self._even_times()
        # A write's details are looked for again at every yes before it.
        self.searched: dict[Hashable, list[tuple[int, int]]] = {}

    def _even_times(self) -> list[tuple[Samples, Samples]]:
        at, end = self.utterance.at, self.utterance.end
        if not self.spoken:
            return [(at, at)] * len(self.tokens)
        edges = [0, *accumulate(len(token) + 1 for token in self.tokens)]
        pace = (end - at) / edges[self.played] if self.played else _PER_CHARACTER
        return list(pairwise(at + round(edge * pace) for edge in edges))

    def doubt(self, time: Samples) -> Samples:
        """The possible error in a word's time, this far into the utterance."""
        return max(_LEAST_DOUBT, round(_DRIFT * (time - self.utterance.at))) if self.estimated else 0

    def span_at(self, span: Span) -> "PassageSpan":
        return PassageSpan(self, span.first, span.last)

    @property
    def played_moves(self) -> list[Move]:
        return [move for move in self.reading.moves if move.span.first < self.played]


@dataclass(frozen=True, slots=True)
class PassageSpan:
    passage: Passage
    first: int
    last: int

    @property
    def bounds(self) -> Span:
        return Span(self.first, self.last)

    @property
    def order(self) -> tuple[Samples, int]:
        return self.passage.utterance.at, self.first

    @property
    def text(self) -> str:
        return self.passage.text(self.bounds)

    @property
    def with_unit(self) -> str:
        counts = any(
            n.last == self.last and not n.is_money and counts_something(n) for n in self.passage.numbers
        )
        return replace(self, last=self.last + counts).text

    @property
    def mention(self) -> Mention | None:
        return self.passage.reading.mention_at(self.bounds)

    @property
    def role(self) -> Role:
        if mention := self.mention:
            return mention.role
        return "option" if any(move.act == "offer" for move in self.moves) else "unknown"

    @property
    def slot(self) -> str | None:
        return mention.slot if (mention := self.mention) else None

    @property
    def moves(self) -> list[Move]:
        """The moves whose mentions cover this span, or else those whose own span does."""
        reading = self.passage.reading
        own = [m for m in reading.moves if any(each.span.overlaps(self.bounds) for each in m.mentions)]
        return own or reading.moves_at(self.bounds)

    def before(self, count: int) -> str:
        return " ".join(self.passage.tokens[max(0, self.first - count) : self.first]).lower()

    def overlaps(self, other: "PassageSpan") -> bool:
        return self.passage is other.passage and self.bounds.overlaps(other.bounds)


def reached(span: PassageSpan, by: Samples) -> bool | None:
    """Whether these words had been played by then. None if it is too close to tell."""
    passage = span.passage
    if not passage.spoken:
        return span.last < passage.played
    if passage.utterance.verified and span.last >= passage.played:
        return False
    start, end = passage.times[span.first][0], passage.times[span.last][1]
    stop = min(by, passage.utterance.end) if passage.played < len(passage.tokens) else by
    if stop >= passage.utterance.end and passage.played == len(passage.tokens):
        return True
    doubt = passage.doubt(stop)
    if span.last < passage.played and end + doubt <= stop + (0 if doubt else _NATURAL_OVERLAP):
        return True
    if start - doubt >= stop or (not doubt and span.last >= passage.played):
        return False
    return None


def searched(key: Hashable, passage: Passage, search: Callable[[], list[PassageSpan]]) -> list[PassageSpan]:
    spans = passage.searched.get(key)
    if spans is None:
        spans = passage.searched[key] = [(span.first, span.last) for span in search()]
    return [PassageSpan(passage, *ends) for ends in spans] if spans else []


def narrowest(passage: Passage, sentence: Sentence, holds: Callable[[str], bool]) -> Iterator[PassageSpan]:
    """The shortest span of the sentence for which `holds` is true, if it holds at all."""
    tokens, first, last = passage.tokens, sentence.first, sentence.last
    if not holds(" ".join(tokens[first : last + 1])):
        return
    while first < last and holds(" ".join(tokens[first + 1 : last + 1])):
        first += 1
    while first < last and holds(" ".join(tokens[first:last])):
        last -= 1
    yield PassageSpan(passage, first, last)


def counts_something(number: NumberSpan) -> bool:
    links = ("", "for", "to", "on", "in", "and", "or", "plus", "total", "will", "would", "is", "at", "back")
    return number.unit not in links
