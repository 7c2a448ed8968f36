"""How long the caller waited for words that answer, and where that time went."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, TypeAlias

import numpy as np

from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Heard, ToolCancelled, Utterance
from voicebench.log.time import Samples, ms, seconds
from voicebench.score.fillers import first_answering, only_waits, says_goodbye
from voicebench.score.floor import CallerSound, Track

_AGENT_LEFT = ("agent_hung_up", "agent_error", "transferred")
FAIR_WAIT = ms(2000)  # a caller who goes on sooner has not given the agent its chance
PARTS = ("end_of_turn", "tools", "rest")

_ONSET = ms(300)  # how far a word's time may be from the start of its sound
_LONGEST_WORD = ms(1500)

Stretch: TypeAlias = tuple[Samples, Samples]


@dataclass(frozen=True, slots=True)
class AnswerWait:
    """From the end of a turn to the first words that answer. The three parts sum to `seconds`."""

    at: Samples
    end: Samples
    evidence: tuple[int, ...]
    answered: bool  # if not, `end` is when the caller went on or the call ended
    seconds: float
    end_of_turn: float
    tools: float
    rest: float


class _Reply(NamedTuple):
    at: Samples  # of its first word that answers
    end: Samples
    seq: int
    is_bare_yes: bool


def uncovered(start: Samples, end: Samples, stretches: Iterable[Stretch]) -> Samples:
    """The length of a span, less what the stretches cover. They may overlap."""
    length, reached = end - start, start
    for first, last in sorted(stretches):
        lost = min(last, end) - max(first, reached)
        if lost > 0:
            length, reached = length - lost, min(last, end)
    return length


def answer_waits(log: CallLog, agent: Track, turns: Sequence[CallerSound]) -> Iterator[AnswerWait]:
    if not any(said.played for said in log.of(Utterance) if said.act not in NON_TURN_ACTS):
        return  # an import that holds only the times of speech cannot show what answered
    call, waited_until = _Waits(log, agent), -1
    for index, turn in enumerate(turns):
        if turn.at >= waited_until and (wait := call.after(turn, turns[index + 1 :])):
            waited_until = wait.end
            yield wait


class _Waits:
    def __init__(self, log: CallLog, agent: Track) -> None:
        self._log, self._agent, self._end = log, agent, log.duration
        self._replies = list(_replies(log.utterances("agent"), agent))
        self._said = {said.seq: said for said in log.utterances("caller")}
        self._excused = [(wait.at, wait.end) for wait in log.lost_time() if wait.side == "agent"]
        cancelled = {each.call: each for each in log.of(ToolCancelled)}
        self._tools = [
            (request.at, over.at if (over := finish or cancelled.get(request.call)) else self._end)
            for request, finish in log.tool_uses("agent")
        ]
        self._sounds = [each.at for each in (*agent.spans, *log.utterances("agent"))]
        self._reports = [heard for heard in log.of(Heard) if heard.listener == "agent"]

    def after(self, turn: CallerSound, later: Sequence[CallerSound]) -> AnswerWait | None:
        """None if the agent was already answering, or was given no fair chance to."""
        if any(reply.at < turn.end < reply.end for reply in self._replies):
            return None
        prompts = []
        limit = self._end
        for other in later:
            if not self._is_still_waiting(turn, other):
                limit = max(other.at, turn.end)
                break
            prompts.append(other.at)
        for reply in self._replies:
            answers_a_prompt = reply.is_bare_yes and any(at < reply.at for at in prompts)
            if turn.end <= reply.at <= limit and not answers_a_prompt:
                return self._split(turn, reply.at, reply.seq)
        if limit <= turn.end or any(
            said.act == "goodbye" or says_goodbye(said.played) for said in self._words(turn)
        ):
            return None
        ended = self._log.ended
        left = limit == self._end and ended is not None and ended.reason in _AGENT_LEFT
        waited = uncovered(turn.end, limit, self._excused) >= FAIR_WAIT
        return self._split(turn, limit, None) if waited or (left and self._sounded(turn.end, limit)) else None

    def _is_still_waiting(self, turn: CallerSound, other: CallerSound) -> bool:
        """Whether the later turn is only an "okay" or a "hello?", which does not start the clock again."""
        had_finished = other.at - turn.end >= FAIR_WAIT or self._sounded(turn.end, other.at)
        return had_finished and all(
            said.act == "repair" or only_waits(said.played) for said in self._words(other)
        )

    def _words(self, turn: CallerSound) -> list[Utterance]:
        return [self._said[seq] for seq in turn.evidence if seq in self._said]

    def _sounded(self, start: Samples, end: Samples) -> bool:
        return bool(self._agent.overlapping(start, end))

    def _split(self, turn: CallerSound, end: Samples, reply: int | None) -> AnswerWait:
        start = turn.end
        # A report on only the first part of the turn does not show that the agent took it to be over.
        reports = [heard.at for heard in self._reports if heard.end is None or heard.end >= start - _ONSET]
        signs = [*self._sounds, *reports, *(at for at, _ in self._tools)]
        taken = min([end, *(at for at in signs if at >= start)])
        whole, busy = uncovered(start, end, self._excused), [*self._excused, *self._tools]
        before, after = uncovered(start, taken, busy), uncovered(taken, end, busy)
        return AnswerWait(
            start,
            end,
            turn.evidence if reply is None else (*turn.evidence, reply),
            answered=reply is not None,
            seconds=seconds(whole),
            end_of_turn=seconds(before),
            tools=seconds(whole - before - after),
            rest=seconds(after),
        )


def _replies(utterances: Sequence[Utterance], agent: Track) -> Iterator[_Reply]:
    """The utterances that hold an answer. Where a pause split a sentence, its halves are read together."""
    begun: list[str] = []
    for said in utterances:
        tokens = said.said.split()
        for each in said.discrepancies:
            if each.sure and not each.heard:
                tokens[each.first : each.last + 1] = ["…"] * len(tokens[each.first : each.last + 1])
        before = begun if said.said[:1].islower() else []
        found = first_answering([*before, *tokens])
        if found is not None and (first := max(0, found - len(before))) < len(said.played.split()):
            is_bare_yes = first_answering([*before, *tokens], yes_answers=False) is None
            yield _Reply(_onset(said, first, agent), said.end, said.seq, is_bare_yes)
        is_unfinished = said.said[:1].isupper() and said.said[-1].isalpha() and not said.cut
        begun = tokens if found is None and is_unfinished else []


def _onset(said: Utterance, index: int, agent: Track) -> Samples:
    """When a word began. One that opens a stretch of sound is timed by the sound, as response latency is."""
    count = len(said.said.split())
    at = (
        said.words[index].start
        if index < len(said.words)
        else said.at + (said.end - said.at) * index // count
    )
    # The aligner stretches the first words over any music before them, but their ends are right.
    opening = said.words[index : index + 2] if said.timing == "aligner" else ()
    for place, word in enumerate(opening, 1):
        if word.end - word.start > _LONGEST_WORD and word.text.strip(".,?!").replace("'", "").isalpha():
            at = word.end - place * _ONSET
    sound = agent.sounding_at(at) or agent.next_from(at)
    return sound.at if sound and at - _ONSET <= sound.at < said.end else at


def pool_answers(waits: Sequence[AnswerWait]) -> dict[str, float | None]:
    """A wait that got no answer has only a lower bound, so it may raise a figure but never lower it."""
    answered = [wait for wait in waits if wait.answered]
    known = [wait for wait in waits if wait.answered or wait.seconds >= seconds(FAIR_WAIT)]
    groups = [group for group in (answered, known) if group]
    slower = max(groups, key=lambda group: fmean(wait.seconds for wait in group), default=[])

    def mean(part: str) -> float | None:
        return fmean(getattr(wait, part) for wait in slower) if slower else None

    def percentile(rank: int) -> float | None:
        return max((float(np.percentile([w.seconds for w in group], rank)) for group in groups), default=None)

    return {
        "answer_latency_mean": mean("seconds"),
        "answer_latency_median": percentile(50),
        "answer_latency_p95": percentile(95),
        **{f"answer_{part}_mean": mean(part) for part in PARTS},
    }
