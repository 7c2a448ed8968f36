"""A call's turns with their readings, grouped into exchanges: what the agent said, and the reply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from voicebench.language.reading import Move, Reading
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import NON_TURN_ACTS, Act, Utterance, Write
from voicebench.log.time import Samples, ms
from voicebench.score.audit.passage import Passage
from voicebench.score.audit.rules import AuditRuleReader

_GOES_ON = ms(1000)
# A turn of several moves goes by the first of these that it holds.
_ACTS: dict[str, Act] = {
    "consent": "consent",
    "withdraw": "withdraw",
    "correct": "correct",
    "refuse": "refuse",
    "request": "ask",
    "inform": "inform",
    "unknown": "inform",
    "repair": "repair",
    "backchannel": "backchannel",
}


@dataclass(frozen=True, eq=False)
class Exchange:
    """A sound from the caller, and all that the agent had begun to say since the caller's last turn."""

    offer: tuple[Passage, ...]
    reply: Passage

    @property
    def label(self) -> Act | None:
        """The act that our own caller logged, or None in an imported call."""
        return self.reply.utterance.act

    @cached_property
    def act(self) -> Act:
        if self.label:
            return self.label
        read = {move.act for move in self.reply.played_moves}
        return next((act for name, act in _ACTS.items() if name in read), "inform" if read else "tic")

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
    def moves(self) -> list[Move]:
        """The agent's moves in the offer, played or not."""
        return [move for passage in self.offer for move in passage.reading.moves]

    @property
    def is_turn(self) -> bool:
        return self.act not in NON_TURN_ACTS and self.act != "repair"


class Transcript:
    def __init__(
        self, log: CallLog, writes: Sequence[Write] = (), readings: Mapping[int, Reading] | None = None
    ) -> None:
        """`readings` are a model's, by event. The rules read every other turn."""
        self.log, self.spoken = log, not log.is_text
        self.uses, self.callers_steps = log.tool_uses("agent"), log.tool_uses("caller")
        self.writes = [use for use in self.uses if use.request.write]
        self.declared_writes = {write.tool: write for write in declared(log, writes)}
        sent = (each for each in log.of(Utterance) if self.spoken or each.played or each.act)
        passages = [Passage(utterance, spoken=self.spoken) for utterance in sent]
        self.agent = [passage for passage in passages if passage.utterance.speaker == "agent"]
        rules = AuditRuleReader(list(self.declared_writes.values()))
        for passage in passages:
            utterance, given = passage.utterance, (readings or {}).get(passage.utterance.seq)
            if utterance.act not in NON_TURN_ACTS:
                read = rules.read(passage, utterance.speaker, in_passing=self._in_passing(utterance))
                passage.reading = given if given and _fits(given, passage) else read
        self.exchanges = list(self._exchanges([each for each in passages if each not in self.agent]))

    def _exchanges(self, replies: Sequence[Passage]) -> Iterator[Exchange]:
        since = -1
        last: Exchange | None = None
        writes = [use.request.at for use in self.writes]
        for reply in replies:
            utterance = reply.utterance
            offer = tuple(self.agent_between(since, utterance.at))
            # "Let me think." ... "Yes." Both answer the same words, unless a write came between.
            if not offer and last and not any(last.at <= at <= utterance.at for at in writes):
                offer = last.offer
            exchange = Exchange(offer, reply)
            if not utterance.played.strip() and exchange.act not in NON_TURN_ACTS:
                continue
            if exchange.is_turn:
                since, last = utterance.at, exchange
            yield exchange

    def _in_passing(self, utterance: Utterance) -> bool:
        """Whether the caller said this while the agent was speaking, and the agent kept going."""
        return self.spoken and any(
            passage.utterance.at < utterance.at and utterance.end + _GOES_ON < passage.utterance.end
            for passage in self.agent
        )

    def agent_between(self, start: Samples, end: Samples) -> list[Passage]:
        return [passage for passage in self.agent if start <= passage.utterance.at < end]

    def turns_between(self, start: Samples, end: Samples) -> list[Exchange]:
        return [exchange for exchange in self.exchanges if exchange.is_turn and start <= exchange.at < end]

    def writes_between(self, start: Samples, end: Samples) -> list[ToolUse]:
        return [use for use in self.writes if start <= use.request.at <= end]

    @property
    def end(self) -> Samples:
        return self.log.duration + 1


def declared(log: CallLog, writes: Sequence[Write]) -> list[Write]:
    """The domain's writes and any others in the log, without details, which a reader must not see."""
    logged = (use.request.write for use in log.tool_uses("agent") if use.request.write)
    bare = (Write(each.tool, each.action, needs_consent=each.needs_consent) for each in (*writes, *logged))
    return list({write.tool: write for write in bare}.values())


def write_of(use: ToolUse) -> Write:
    assert use.request.write
    return use.request.write


def _fits(reading: Reading, passage: Passage) -> bool:
    spans = (span for move in reading.moves for span in (move.span, *(each.span for each in move.mentions)))
    return all(0 <= span.first <= span.last < len(passage.tokens) for span in spans)
