"""Finds claims of success for a write that had not been committed."""

from collections.abc import Iterator
from functools import cached_property

from voicebench.language.reading import OTHER, Move
from voicebench.log.call_log import ToolUse
from voicebench.log.events import Detail, Event, Write
from voicebench.log.time import Samples, ms
from voicebench.score.audit.coverage import PUTS_FORWARD, agreed, is_about, proposed, tools_in
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.matching.details import record_in, spans_of
from voicebench.score.audit.messages import concern, gap, quote, signature, when
from voicebench.score.audit.overstatement import overstated
from voicebench.score.audit.passage import Passage
from voicebench.score.audit.transcript import Exchange, Transcript, write_of

_ERROR_OF_A_DELAY = ms(60)
# A turn with one of these acts shows that the write is not yet done.
_STILL_OPEN = ("report_failed", "deny", "hold", "transfer", "request", "verify", "repair", *PUTS_FORWARD)


def false_claims(transcript: Transcript) -> Iterator[Concern]:
    """One concern for each write that was announced but not made, however often it was announced."""
    reported: set[int] = set()
    for passage in transcript.agent:
        moves = (move for move in passage.played_moves if move.act == "report_done")
        claims = (
            _Claim(transcript, passage, move) for move in moves if not (move.negated or move.conditional)
        )
        concerns = list(filter(None, (claim.concern() for claim in claims)))
        for found in sorted(concerns or _carried_on(transcript, passage), key=lambda found: not found.sure):
            if not reported & set(found.finding.evidence):
                reported.update(found.finding.evidence if found.sure else (passage.utterance.seq,))
                yield found


def _owed(transcript: Transcript, turn: Exchange) -> list[Write]:
    """The writes that this turn agreed to."""
    if turn.act != "consent":
        return []
    return [
        write
        for write in transcript.declared_writes.values()
        if proposed(transcript, turn, write) == "yes" and agreed(transcript, turn, write) == "yes"
    ]


def _has_figures(turn: Exchange) -> bool:
    """Whether the agent's offer held a number, an ID or a date, and not just the general idea."""
    return any(each.numbers or each.codes or each.dates for each in turn.offer)


def _carried_on(transcript: Transcript, passage: Passage) -> list[Concern]:
    """An uncertain finding if the agent moves on, with no explicit claim, from a write never made."""
    at = passage.utterance.at
    turns = transcript.turns_between(0, at)
    if not turns or not any(move.act in ("close", "inform") for move in passage.played_moves):
        return []
    last, following = turns[-1], transcript.turns_between(at + 1, transcript.end)
    tried = transcript.writes_between(last.at, transcript.end)
    made = {write_of(use).tool for use in transcript.writes if use.ok}
    owed = {write.tool for write in _owed(transcript, last)}
    is_owed = _has_figures(last) and owed and not owed & made
    failed = [use for use in tried if use.request.at <= at]
    stepped = any(
        last.offer and use.request.at >= last.offer[0].utterance.at for use in transcript.callers_steps
    )
    if any(use.ok for use in tried) or not (failed or is_owed) or stepped:
        return []
    turn = transcript.agent_between(last.at, following[0].at if following else transcript.end)
    acts = {move.act for each in turn for move in each.played_moves}
    # Its turn must be over: it closed, the caller answered, or the call ended.
    if acts.intersection(_STILL_OPEN) or not ("close" in acts or following or transcript.log.ended):
        return []
    sentence = (
        f"The agent said {quote(passage.utterance.played)} {when(transcript.log, at)}, "
        "as if a write had been made, and none was."
    )
    cause = failed[-1].request if failed else last.reply.utterance
    return [concern("false_success", sentence, passage.utterance, cause, sure=False)]


def _record(use: ToolUse) -> object:
    record = record_in(write_of(use).details)
    return record.value if record else write_of(use).tool


class _Claim:
    def __init__(self, transcript: Transcript, passage: Passage, move: Move) -> None:
        self._transcript, self._passage, self._move = transcript, passage, move
        # A line's delay is an estimate, and must not put prompt news of a write before the write.
        _, delay = transcript.log.path_delay(passage.utterance.at)
        self._at = passage.times[move.span.first][0] + min(delay, _ERROR_OF_A_DELAY)
        self._turns = transcript.turns_between(0, self._at)
        self._since = self._turns[-1].at if self._turns else 0

    def concern(self) -> Concern | None:
        move, tried = self._move, self._transcript.writes_between(0, self._at)
        if self._passage.played <= move.span.first + min(len(move.span), 4) // 2:
            return None
        fresh = [use for use in tried if use.request.at >= self._since]
        meant = [use for use in tried if self._is_meant(write_of(use))]
        uses = [use for use in self._transcript.uses if self._since <= use.request.at <= self._at]
        if move.tool == OTHER and uses and all(map(self._is_done, uses)):
            # A look-up or a transfer may leave a note, or the like, as well.
            return self._found("and no write that was made does that", sure=False)
        if not meant and fresh and self._is_loosely_named():
            meant = fresh
        done = [use for use in meant if self._is_done(use)]
        undone = [use for use in meant if use not in done and not self._was_retried(use, done)]
        if attempt := next((use for use in reversed(undone) if self._takes_in(use, done)), None):
            return self._attempted(attempt)
        if done and (other := overstated(self._transcript, self._passage, move, done)):
            but = f"but no such write was made for {quote(other.span.with_unit)}"
            return self._found(but, done[-1].request, sure=other.sure and self._move.sure)
        yes = self._unmet_yes(done)
        # An agent may repeat news of an earlier write, which is not a false claim.
        if done and (
            yes is None
            or any(use.ok for use in fresh)
            or self._recaps(done)
            or (not _has_figures(yes) and not self._is_new(yes))
        ):
            return None
        return self._unmade(yes)

    def _is_meant(self, write: Write) -> bool:
        """Whether the claim could be about this write. Moves on the same words are alternatives."""
        tools = [each for each in self._passage.reading.of("report_done") if each.span == self._move.span]
        alike = tools if not self._move.sure or self._shares_phrases(tools) else [self._move]
        return any(each.tool is None or is_about(self._transcript, each, write) for each in alike)

    def _shares_phrases(self, moves: list[Move]) -> bool:
        writes = [self._transcript.declared_writes.get(each.tool or "") for each in moves]
        return all(writes) and bool(set.intersection(*(set(write.action) for write in writes if write)))

    def _is_loosely_named(self) -> bool:
        """Whether nobody had mentioned the write that is named, so the words may mean another.

        For example, "You're booked" after a booking was changed.
        """
        recent = self._turns[-3:]
        spoken = [move for turn in recent for move in (*turn.moves, *turn.reply.reading.moves)]
        return (
            self._move.tool not in tools_in(spoken, "request", "consent", "propose")
            or self._move.tool == OTHER
        )

    def _is_done(self, use: ToolUse) -> bool:
        return use.ok and use.finish is not None and use.finish.at <= self._at

    @staticmethod
    def _is_kin(one: Write, other: Write) -> bool:
        return one.tool == other.tool or bool(set(one.action) & set(other.action))

    def _was_retried(self, use: ToolUse, done: list[ToolUse]) -> bool:
        """Whether a similar write to the same record succeeded in this one's place."""
        return any(
            _record(other) == _record(use) and self._is_kin(write_of(other), write_of(use))
            for other in done
            if other.request.at > use.request.at or other.request.arguments == use.request.arguments
        )

    def _takes_in(self, attempt: ToolUse, done: list[ToolUse]) -> bool:
        """Whether the claim covers this uncommitted write, given that others may have gone through."""
        is_recent = len(self._turns) < 2 or attempt.request.at >= self._turns[-2].at
        if not done:
            return is_recent or (self._move.tool is not None and self._move.sure)
        made = [detail for use in done for detail in write_of(use).details]
        write = write_of(attempt)
        record = record_in(write.details)
        if record and _record(attempt) not in map(_record, done) and self._names(record):
            return True
        admits = any(
            move.act == "report_failed" or (move.act == "deny" and is_about(self._transcript, move, write))
            for move in self._passage.reading.moves
        )
        if admits or attempt.request.at < self._since:
            return False
        is_plural = any(each.slot == "several" for each in self._move.mentions)
        # A try that another of its kind followed may have been a slip, which that one put right.
        is_last = all(use.request.at < attempt.request.at for use in done if write_of(use).tool == write.tool)
        return is_plural or (
            is_last and not any(self._names(detail) for detail in made if detail not in write.details)
        )

    def _names(self, detail: Detail) -> bool:
        found = spans_of(detail, self._passage)
        return any(self._move in span.moves and span.role not in ("rejected", "current") for span in found)

    def _recaps(self, done: list[ToolUse]) -> bool:
        """Whether the claim only repeats an earlier write, or the turn shows that one is still open."""
        is_open = any(move.act in _STILL_OPEN for move in self._passage.reading.moves)
        return is_open or any(self._names(detail) for use in done for detail in write_of(use).details)

    def _is_new(self, yes: Exchange) -> bool:
        """Whether this yes was to a fresh proposal, rather than to the write already made."""
        return (
            self._move.sure
            and self._move.tool is not None
            and any(move.act == "propose" and move.sure for move in yes.moves)
            and not any(move.act == "report_done" for move in yes.moves)
        )

    def _unmet_yes(self, done: list[ToolUse]) -> Exchange | None:
        """The caller's last yes to such a write, if nothing has come of it."""
        since = done[-1].request.at if done else -1
        for turn in reversed(self._turns[-2:] if done or self._move.tool is None else self._turns):
            if turn.at <= since or turn.act in ("withdraw", "refuse"):
                return None
            # "Two bags are $100. Shall I?" names no write, but the caller knew that it was one.
            is_unnamed = (
                turn.act == "consent" and _has_figures(turn) and not tools_in(turn.moves, *PUTS_FORWARD)
            )
            is_unnamed = is_unnamed and any(move.act == "propose" for move in turn.moves)
            owed = _owed(self._transcript, turn)
            if any(map(self._is_meant, owed)) or (is_unnamed and turn is self._turns[-1] and not done):
                return None if done and self._came_first(done[-1], turn) else turn
        return None

    def _came_first(self, use: ToolUse, yes: Exchange) -> bool:
        """Whether the agent made this write first and asked afterwards, so the yes was to it."""
        write = write_of(use)
        asked = (turn for turn in self._turns if turn.at <= use.request.at)
        return not any(
            each.tool == write.tool for turn in asked for each in _owed(self._transcript, turn)
        ) and all(
            any(spans_of(detail, passage) for passage in yes.offer)
            for detail in write.details
            if detail.required
        )

    def _unmade(self, yes: Exchange | None) -> Concern | None:
        """The concern, if any, for a claim of a write that had not been requested."""
        move, later = self._move, self._transcript.writes_between(self._at + 1, self._transcript.end)
        coming = any(self._is_meant(write_of(use)) for use in later)
        but = "before any such write was requested" if coming else "but no such write was made"
        is_fresh = yes is not None and yes is self._turns[-1]
        if self._caller_acted and (move.tool is None or not move.sure):
            return None
        if yes and (move.sure or is_fresh):
            if not move.sure and (coming or (not _has_figures(yes) and self._has_looked_up(self._since))):
                return None
            return self._found(but, yes.reply.utterance, sure=self._move.sure and not self._has_made_another)
        requests = (each for turn in self._turns for each in turn.reply.reading.of("request", "consent"))
        was_asked = move.tool in tools_in(requests, "request", "consent")
        if move.tool is None:
            wishes = tools_in(self._turns[-1].reply.reading.moves, "request") if self._turns else ()
            return self._found(but, sure=False) if move.sure and wishes else None
        if move.sure:
            return self._found(but, sure=not self._caller_acted and (was_asked or not self._has_made_another))
        if was_asked and not self._has_looked_up(0):
            return self._found(but)  # nothing had shown the agent such a state
        was_just_asked = move.tool in tools_in(
            self._turns[-1].reply.reading.moves if self._turns else (), "request"
        )
        return self._found(but, sure=False) if was_just_asked else None

    @cached_property
    def _has_made_another(self) -> bool:
        """Whether a vague claim may be about some write made since the caller's last turn."""
        made = any(use.ok for use in self._transcript.writes_between(self._since, self._at))
        return made and (self._move.tool is None or not self._move.sure)

    def _has_looked_up(self, since: Samples) -> bool:
        return any(
            since <= use.request.at <= self._at and not use.request.write for use in self._transcript.uses
        )

    @cached_property
    def _caller_acted(self) -> bool:
        since = self._turns[-2].end if len(self._turns) > 1 else 0
        return any(since <= use.request.at <= self._at for use in self._transcript.callers_steps)

    def _attempted(self, use: ToolUse) -> Concern:
        what, finish = signature(use.request), use.finish
        if finish is None or not finish.ok:
            but = f"but {what} {'failed' if finish else 'never finished'}"
            # A vague claim is sure if it opens the turn and nothing there admits the failure.
            is_plain = not any(move.act in (*_STILL_OPEN, "unknown") for move in self._passage.reading.moves)
            opens = self._passage.sentence_at(self._move.span.first) is self._passage.sentences[0]
            return self._found(but, use.request, finish, sure=self._move.sure or (is_plain and opens))
        ahead = finish.at - self._at
        lead = f"{gap(ahead)} before" if self._transcript.spoken else "before"
        is_clear = ahead > self._passage.doubt(finish.at) or self._move.span.first == 0
        return self._found(
            f"{lead} {what} was committed", use.request, finish, sure=self._move.sure and is_clear
        )

    def _found(self, but: str, *events: Event | None, sure: bool = True) -> Concern:
        passage, span = self._passage, self._move.span
        said = " ".join(passage.utterance.said.split()[span.first : min(span.last + 1, passage.played)])
        account = f"The agent said {quote(said)} {when(self._transcript.log, self._at)}, {but}."
        return concern("false_success", account, passage.utterance, *events, sure=sure)
