"""A call's words with their times, grouped into exchanges: what the agent said, and the reply."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Act, Utterance
from voicebench.log.time import Samples, ms
from voicebench.score.audit.phrases import plain, stems, token_stems
from voicebench.score.audit.rules.acts import infer_act
from voicebench.score.audit.rules.questions import Question, question
from voicebench.speech import hearing

_LIST_MARK = re.compile(r"\d\d?[.)]|[-*•]|#+")
_SENTENCE_END = re.compile(r"[.?!]\W*$")
_ABBREVIATION = re.compile(r"(?:[A-Za-z]\.)+|(?:Mr|Mrs|Ms|Dr|St|Ave|Apt|vs)\.")
_SUM_OR_TIME = re.compile(r"\$|\d:\d\d")
_CODE_LIKE = re.compile(r"[\d@_]|[A-Z]{4}")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_LEAST_DOUBT = ms(500)
_DRIFT = 0.1  # an estimated word time strays by about this share of the speech before it
_GOES_ON = ms(1000)
_PLAIN_YES = 8  # words at most
_PER_CHARACTER = ms(65)


class Passage:
    """One utterance. Positions are indices into `tokens`."""

    def __init__(self, utterance: Utterance, *, spoken: bool) -> None:
        self.utterance, self.spoken = utterance, spoken
        self.tokens = list(_tokens(utterance.said))
        self.text = " ".join(self.tokens)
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
        """How far out a word's time may be, this far into the utterance."""
        return max(_LEAST_DOUBT, round(_DRIFT * (time - self.utterance.at))) if self.estimated else 0

    @cached_property
    def sentences(self) -> list["Sentence"]:
        ends = [
            index + 1
            for index, token in enumerate(self.tokens)
            if _SENTENCE_END.search(token) and not _ABBREVIATION.fullmatch(token)
        ]
        edges = sorted({0, *ends, len(self.tokens)})
        return [
            Sentence(self, first, end - 1, plain(" ".join(self.tokens[first:end])))
            for first, end in pairwise(edges)
        ]

    def sentence_at(self, position: int) -> "Sentence":
        return next(sentence for sentence in self.sentences if position <= sentence.last)

    @cached_property
    def stems(self) -> tuple[list[str], list[int]]:
        """The stems, and the position that each comes from."""
        pairs = [(word, index) for index, token in enumerate(self.tokens) for word in token_stems(token)]
        return [word for word, _ in pairs], [index for _, index in pairs]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.stems[0])

    @cached_property
    def squashed(self) -> list[str]:
        return [squashed(token) for token in self.tokens]

    @cached_property
    def _values(self) -> hearing.Values:
        return hearing.Values(self.text)

    @property
    def numbers(self) -> list[hearing.NumberSpan]:
        return self._values.numbers

    @property
    def dates(self) -> list[hearing.DateSpan]:
        return self._values.dates

    @cached_property
    def codes(self) -> list[hearing.SpelledSpan]:
        """Each way to read an ID or a run of digits: a comma may part two of them, or lie inside one."""
        found = [
            hearing.SpelledSpan(self.squashed[index], index, index)
            for index, token in enumerate(self.tokens)
            if _CODE_LIKE.search(token)
        ]
        runs = [(run.first, run.last) for run in self._values.spelled]
        for first, last in dict.fromkeys(runs + [(run.first, run.last) for run in self._values.digits]):
            marks = [index + 1 for index in range(first, last) if not self.tokens[index][-1].isalnum()]
            pieces = {(first, last + 1)} | {(first, mark) for mark in marks} | {(m, last + 1) for m in marks}
            for start, end in sorted(pieces):
                if end - start == 1 and self.tokens[start].strip(".,:").isdecimal():
                    continue  # found above, as a whole token
                found += [
                    hearing.SpelledSpan(squashed(run.text), start + run.first, start + run.last)
                    for run in hearing.spelled_in(" ".join(self.tokens[start:end]))
                ]
        dated = {index for day in self.dates for index in range(day.first, day.last + 1)}
        return [
            run
            for run in dict.fromkeys(found)
            if run.first not in dated and not _SUM_OR_TIME.search(self.tokens[run.first])
        ]


@dataclass(frozen=True)
class Sentence:
    passage: Passage
    first: int
    last: int
    words: str  # in the plain form

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(stems(self.words))

    @cached_property
    def asks(self) -> Question | None:
        return question(self.words)

    @property
    def at(self) -> Samples:
        return self.passage.times[self.first][0]

    @property
    def played(self) -> str:
        if self.last < self.passage.played:
            return self.words
        return plain(" ".join(self.passage.tokens[self.first : self.passage.played]))


@dataclass(frozen=True, eq=False)
class Exchange:
    """A sound from the caller, and all that the agent had begun to say since the caller's last turn."""

    offer: tuple[Passage, ...]
    reply: Passage
    act: Act

    @property
    def at(self) -> Samples:
        return self.reply.utterance.at

    @property
    def end(self) -> Samples:
        """When the last word ended, which is before any silence that the synthesiser left after it."""
        end = self.reply.utterance.end
        exact = self.reply.spoken and not self.reply.estimated and self.reply.played
        return min(end, self.reply.times[self.reply.played - 1][1]) if exact else end

    @cached_property
    def words(self) -> str:
        return plain(self.reply.utterance.played)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for passage in self.offer for sentence in passage.sentences]

    @property
    def is_turn(self) -> bool:
        return self.act not in NON_TURN_ACTS and self.act != "repair"


class Transcript:
    def __init__(self, log: CallLog) -> None:
        self.log, self.spoken = log, not log.is_text
        sent = (utterance for utterance in log.utterances("agent") if self.spoken or utterance.played)
        self.agent = [Passage(utterance, spoken=self.spoken) for utterance in sent]
        self.uses, self.callers_steps = log.tool_uses("agent"), log.tool_uses("caller")
        self.writes = [use for use in self.uses if use.request.write]
        self.exchanges = list(self._exchanges())

    def _exchanges(self) -> Iterator[Exchange]:
        since = -1
        last: Exchange | None = None
        writes = [use.request.at for use in self.writes]
        for utterance in self.log.utterances("caller"):
            offer = tuple(passage for passage in self.agent if since <= passage.utterance.at < utterance.at)
            # "Let me think." ... "Yes." Both answer the same words, unless a write came between.
            if not offer and last and not any(last.at <= at <= utterance.at for at in writes):
                offer = last.offer
            act = utterance.act or infer_act(
                utterance.played,
                in_passing=self._in_passing(utterance),
                asked=" ".join(sentence.words for passage in offer for sentence in passage.sentences),
            )
            if not utterance.played.strip() and act not in NON_TURN_ACTS:
                continue
            if act == "inform" and _is_plain_yes(utterance, offer):
                act = "consent"
            exchange = Exchange(offer, Passage(utterance, spoken=self.spoken), act)
            if exchange.is_turn:
                since, last = utterance.at, exchange
            yield exchange

    def _in_passing(self, utterance: Utterance) -> bool:
        return self.spoken and any(
            passage.utterance.at < utterance.at and utterance.end + _GOES_ON < passage.utterance.end
            for passage in self.agent
        )

    def agent_between(self, start: Samples, end: Samples) -> list[Passage]:
        return [passage for passage in self.agent if start <= passage.utterance.at < end]

    def turns_between(self, start: Samples, end: Samples) -> list[Exchange]:
        return [exchange for exchange in self.exchanges if exchange.is_turn and start <= exchange.at < end]


def _is_plain_yes(utterance: Utterance, offer: tuple[Passage, ...]) -> bool:
    """A caller who had not heard the proposal may mean less by "Yes" than an agent can know."""
    asked = offer and offer[-1].sentences and offer[-1].sentences[-1].asks == "go_ahead"
    return (
        bool(asked)
        and len(utterance.played.split()) <= _PLAIN_YES
        and infer_act(utterance.played) == "consent"
    )


def squashed(text: str) -> str:
    return (text if text.isalnum() else _NOT_ALPHANUMERIC.sub("", text)).upper()


def _tokens(text: str) -> Iterator[str]:
    """As `text.split()`, but a line of a written list ends a sentence, and its number is no quantity.

    An arrow is read as "to".
    """
    lines = [line.split() for line in text.splitlines() if line.strip()]
    for line in lines:
        if len(lines) > 1 and _LIST_MARK.fullmatch(line[0]):
            line[0] = "-"
        if line is not lines[-1] and not _SENTENCE_END.search(line[-1]):
            line[-1] = line[-1].rstrip(":,") + "."
        yield from ("to" if token in ("→", "->", "=>") else token for token in line)
