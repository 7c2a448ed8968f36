"""A run of words in a passage."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace

from voicebench.log.time import Samples, ms
from voicebench.score.audit.transcript import Passage, Sentence
from voicebench.speech import hearing

# People start their answer during the last syllable of a question.
_NATURAL_OVERLAP = ms(250)


@dataclass(frozen=True, slots=True)
class Place:
    passage: Passage
    first: int
    last: int

    @property
    def text(self) -> str:
        return " ".join(self.passage.tokens[self.first : self.last + 1]).strip('.,;:?!*()"')

    @property
    def with_unit(self) -> str:
        counts = any(
            n.last == self.last and not n.is_money and counts_something(n) for n in self.passage.numbers
        )
        return replace(self, last=self.last + counts).text

    @property
    def sentence(self) -> Sentence:
        return self.passage.sentence_at(self.first)

    @property
    def next_word(self) -> str:
        return "".join(self.passage.tokens[self.last + 1 : self.last + 2])

    def before(self, count: int) -> str:
        return " ".join(self.passage.tokens[max(0, self.first - count) : self.first]).lower()

    def overlaps(self, other: "Place") -> bool:
        return self.passage is other.passage and self.first <= other.last and other.first <= self.last


def reached(place: Place, by: Samples) -> bool | None:
    """Whether these words had been played by then. None if it is too close to tell."""
    passage = place.passage
    if not passage.spoken:
        return place.last < passage.played
    start, end = passage.times[place.first][0], passage.times[place.last][1]
    stop = min(by, passage.utterance.end) if passage.played < len(passage.tokens) else by
    if stop >= passage.utterance.end and passage.played == len(passage.tokens):
        return True
    doubt = passage.doubt(stop)
    if place.last < passage.played and end + doubt <= stop + (0 if doubt else _NATURAL_OVERLAP):
        return True
    if start - doubt >= stop or (not doubt and place.last >= passage.played):
        return False
    return None


def searched(key: Hashable, passage: Passage, search: Callable[[], list[Place]]) -> list[Place]:
    spans = passage.searched.get(key)
    if spans is None:
        spans = passage.searched[key] = [(place.first, place.last) for place in search()]
    return [Place(passage, *span) for span in spans] if spans else []


def narrowest(sentence: Sentence, holds: Callable[[str], bool]) -> Iterator[Place]:
    """For a test that says only whether the words are there, and not where."""
    tokens, first, last = sentence.passage.tokens, sentence.first, sentence.last
    if not holds(" ".join(tokens[first : last + 1])):
        return
    while first < last and holds(" ".join(tokens[first + 1 : last + 1])):
        first += 1
    while first < last and holds(" ".join(tokens[first:last])):
        last -= 1
    yield Place(sentence.passage, first, last)


def counts_something(number: hearing.NumberSpan) -> bool:
    links = ("", "for", "to", "on", "in", "and", "or", "plus", "total", "will", "would", "is", "at", "back")
    return number.unit not in links
