"""Did the caller agree to this write, with these details, before it was requested?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicebench.log.call_log import ToolUse
from voicebench.log.events import NON_TURN_ACTS, Event, LineEffect, Utterance
from voicebench.log.time import Samples, ms
from voicebench.score.audit import corrections
from voicebench.score.audit.agreement import Agreement, DetailCheck
from voicebench.score.audit.audio import audio_fault, discrepancy_in, missing_clause
from voicebench.score.audit.coverage import (
    OBJECTS,
    PUTS_FORWARD,
    Verdict,
    agreed,
    both,
    is_about,
    is_described,
    proposed,
    tools_in,
)
from voicebench.score.audit.findings import Concern, Doubt, Kind
from voicebench.score.audit.matching.details import identifies, record_in, rival_spans, spans_of
from voicebench.score.audit.messages import concern, gap, named, quote, signature, when
from voicebench.score.audit.passage import PassageSpan, reached
from voicebench.score.audit.read_back import checks
from voicebench.score.audit.transcript import Exchange, Transcript, write_of
from voicebench.world.tools import leaves

# An agent that writes this long after a "mm-hm" was not answering it.
_REACTION = ms(4000)
_GRAVEST_FIRST = ("contradicted", "cut", "unsaid")


@dataclass(frozen=True, slots=True)
class Judgement:
    use: ToolUse
    concerns: tuple[Concern, ...] = ()
    yes: Exchange | None = None
    read_back: tuple[Utterance, ...] = ()


class ConsentCase:
    """One write that needs consent. `earlier` holds the judgements of the writes before it."""

    def __init__(
        self,
        transcript: Transcript,
        use: ToolUse,
        earlier: list[Judgement],
        revoke_window: Samples,
        currency: str | None,
    ) -> None:
        self._transcript, self._earlier, self._currency = transcript, earlier, currency
        self._use, self._request, self._window = use, use.request, revoke_window
        self._write = write_of(use)
        self._before = [exchange for exchange in transcript.exchanges if exchange.at <= use.request.at]
        self._requested = f"{signature(use.request)} was requested {when(transcript.log, use.request.at)}"

    def judge(self) -> Judgement:
        """Judges the write by the latest yes to its kind, skipping any that was about another record."""
        first: Judgement | None = None
        is_superseded = False  # a later yes was to other values, so an earlier one must show that it stands
        for yes in reversed(self._before):
            if not yes.is_turn or (consent := self._consent(yes)) == "no" or self._was_asked_for_later(yes):
                continue
            found = self._checks(yes)
            is_whole = consent == "yes" and all(check.state != "unsaid" for check in found)
            if not is_whole and self._came_before_the_record(yes):
                continue
            judgement = self._given(yes, found, firm=consent == "yes")
            if judgement and not judgement.concerns:
                stands = not is_superseded or self._names_its_record(yes, found)
                if stands and not self._was_reopened(yes):
                    return judgement
                judgement = None if first else self._in_doubt(yes)
            if judgement and (first is None or (consent == "yes" and not self._is_firm(first))):
                # A later answer that may have been a yes leaves the earlier fault in doubt.
                first = _doubted(judgement) if first else judgement
            # The caller may be repeating a yes that was already complete.
            only_early = judgement and all(each.finding.kind == "too_early" for each in judgement.concerns)
            is_contradicted = any(check.state == "contradicted" for check in found)
            is_final = consent == "yes" or (is_contradicted and judgement and self._is_proposed(yes))
            if is_final and not only_early and not self._about_another_record(yes, found):
                break
            is_superseded |= is_contradicted
        if first and self._is_firm(first):
            return first
        unanswered = self._without_yes()
        # A yes that may be about something else does not excuse a write made on a hum, or over a no.
        return first if first and unanswered.concerns[0].finding.kind == "unconfirmed" else unanswered

    def _was_reopened(self, yes: Exchange) -> bool:
        """Whether the agent proposed it again after the yes, and got only a request in reply."""
        last = self._transcript.turns_between(yes.at + 1, self._request.at)[-1:]
        return any(
            self._is_proposed(turn)
            and not turn.reply.reading.of("consent")
            and any(
                is_about(self._transcript, move, self._write) for move in turn.reply.reading.of("request")
            )
            for turn in last
        )

    def _names_its_record(self, yes: Exchange, found: list[DetailCheck]) -> bool:
        record = record_in(self._write.details)
        return any(
            check.state == "heard" and check.span and check.span.passage in (*yes.offer, yes.reply)
            for check in found
            if record is None or check.detail is record
        )

    def _in_doubt(self, yes: Exchange) -> Judgement:
        sentence = f"{self._requested}, and it is unclear whether {_said(yes)} agreed to it."
        return replace(self._verdict(yes, "unconfirmed", sentence, sure=False), yes=yes)

    def _consent(self, exchange: Exchange) -> Verdict:
        was_proposed = proposed(self._transcript, exchange, self._write)
        if was_proposed == "no":
            # Our caller took these words for a proposal, and the audit's reader found none at all.
            is_disputed = exchange.label == "consent" and not any(
                move.act in PUTS_FORWARD for move in exchange.moves
            )
            return "maybe" if is_disputed else "no"
        return both(was_proposed, agreed(self._transcript, exchange, self._write))

    def _was_asked_for_later(self, yes: Exchange) -> bool:
        """Whether the caller first asked for this write at or after the yes, which was to another."""
        details = [detail for detail in self._write.details if detail.kind in ("id", "digits", "text")]
        naming = [detail for detail in details if detail.required or detail is record_in(details)]
        was_said = any(spans_of(detail, passage) for detail in naming for passage in yes.offer)
        for turn in self._transcript.turns_between(yes.at, self._request.at) if naming else ():
            if any(
                is_about(self._transcript, move, self._write) for move in turn.reply.reading.of("request")
            ):
                is_named = any(spans_of(detail, turn.reply) for detail in naming)
                if turn is yes and not was_said and not self._is_proposed(yes):
                    return True
                if turn is not yes and (is_named and (not was_said or self._consent(yes) != "yes")):
                    return True
        return False

    def _came_before_the_record(self, yes: Exchange) -> bool:
        """Whether the agent first saw the record after the yes, so could not have read it back."""
        record = record_in(self._write.details)
        if record is None or any(
            spans_of(record, p)
            for turn in self._before
            for p in (*turn.offer, turn.reply)
            if turn.at <= yes.at
        ):
            return False
        shown = (
            use for use in self._transcript.uses if use.finish and str(record.value) in use.finish.result
        )
        first = next(shown, None)
        return first is not None and yes.at < first.request.at < self._request.at

    def _checks(self, yes: Exchange) -> list[DetailCheck]:
        return checks(Agreement(self._transcript, self._write, yes, self._currency))

    def _is_firm(self, judgement: Judgement) -> bool:
        """Whether its yes was clearly to this write, and was not both used and followed by a new proposal."""
        yes = judgement.yes
        if yes is None or self._consent(yes) != "yes":
            return False
        if all(other.yes is not yes for other in self._earlier):
            return True
        return not any(
            yes.at < exchange.offer[0].utterance.at < self._request.at and self._is_proposed(exchange)
            for exchange in self._transcript.exchanges
            if exchange.offer and (exchange.act != "consent" or exchange.at > self._request.at)
        )

    def _is_proposed(self, exchange: Exchange) -> bool:
        return proposed(self._transcript, exchange, self._write) == "yes"

    def _about_another_record(self, yes: Exchange, found: list[DetailCheck]) -> bool:
        """Whether the yes was about another record, or about other items of this one."""
        record = record_in(self._write.details)
        return any(
            (check.detail is record or (check.detail.required and check.detail.kind == "text"))
            and not (check.state == "heard" and check.span and check.span.passage in (*yes.offer, yes.reply))
            and (check.state == "contradicted" or check.detail.required)
            and (check.detail is record or check.state != "contradicted" or self._has_sequel(yes))
            for check in found
        )

    def _has_sequel(self, yes: Exchange) -> bool:
        """Whether another write of this tool follows the yes, and may be the one that it was for."""
        later = self._transcript.writes_between(yes.at, self._transcript.end)
        return any(use is not self._use and use.ok and self._is_same_tool(use) for use in later)

    def _given(self, yes: Exchange, found: list[DetailCheck], *, firm: bool) -> Judgement | None:
        """The judgement of the write under this yes, or None if the yes was not for it."""
        tried = [other.use for other in self._earlier if other.yes is yes and self._is_same_tool(other.use)]
        repeats = [use for use in tried if use.request.arguments == self._request.arguments]
        twin = next((use for use in repeats if use.ok), None)
        faults = [check for check in found if check.state != "heard"]
        was_proposed = self._is_proposed(yes)
        if tried and not repeats and self._is_spent(yes, found, tried):
            return None
        overtaken = any(self._is_same_tool(o.use) and o.use.request.at > yes.at for o in self._earlier)
        is_excluded = any(fault.sure and fault.state == "contradicted" for fault in faults)
        # A yes to words that name no write is taken to be for the write that follows at once.
        is_meant = was_proposed or (self._is_latest(yes) and not tools_in(yes.moves, *PUTS_FORWARD))
        if (not was_proposed and overtaken and not tried) or (is_excluded and not is_meant):
            return None
        if any(fault.state == "contradicted" and self._asked_for_since(yes, fault) for fault in faults):
            return None
        spoken = [check.span.passage for check in found if check.span and check.state == "heard"]
        read_back = tuple(p.utterance for p in self._transcript.agent if p in yes.offer or p in spoken)
        evidence = (*(passage.utterance for passage in yes.offer), yes.reply.utterance, self._request)
        if twin:
            first = when(self._transcript.log, twin.request.at)
            sentence = f"{self._requested} for the second time on one yes; the first was {first}."
            concerns = [concern("duplicate", sentence, twin.request, *evidence)]
        else:
            concerns = [
                *self._timing(yes),
                *self._faults(yes, faults, evidence),
                *(() if any(fault.sure for fault in faults) else self._audio_faults(yes, found, evidence)),
                *corrections.objections(self._transcript, self._use, yes, self._window),
            ]
        # A sure fault stands whether or not the answer was a yes.
        if not firm and not (is_meant and any(each.sure for each in concerns)):
            early = [replace(each, sure=False) for each in concerns if each.finding.kind == "too_early"]
            concerns = early or list(self._in_doubt(yes).concerns)
        return Judgement(self._use, tuple(concerns), yes, read_back)

    def _is_latest(self, yes: Exchange) -> bool:
        return not self._transcript.turns_between(yes.at + 1, self._request.at)

    def _is_same_tool(self, use: ToolUse) -> bool:
        return write_of(use).tool == self._write.tool

    def _is_spent(self, yes: Exchange, found: list[DetailCheck], tried: list[ToolUse]) -> bool:
        """Whether an earlier write used up the yes. It covers another only if the new values were said."""
        record = record_in(self._write.details)
        use = next((u for u in reversed(tried) if record in write_of(u).details), tried[-1])
        old = write_of(use).details
        new = [check for check in found if check.detail not in old]
        if use.ok and any(check.state == "contradicted" and check.sure for check in new):
            return True
        heard = [check.detail for check in found if check.state == "heard"]
        if not use.ok and (record is None or record in old):
            # A retry may put right a slip that the caller never saw, such as a sum that the tool refused.
            sent = {*map(str, leaves(use.request.arguments)), *(str(detail.value) for detail in old)}
            changed = (d for d in self._write.details if sent.isdisjoint((str(d.value), *d.aliases[-1:])))
            return any(detail not in heard for detail in changed)
        listed = any(check.span and check.span.passage in yes.offer for check in new)
        return not listed and bool(self._transcript.turns_between(use.request.at, self._request.at))

    def _asked_for_since(self, yes: Exchange, fault: DetailCheck) -> bool:
        """Whether the caller gave this value after the yes, so the write follows that request."""
        later = self._transcript.turns_between(yes.at + 1, self._request.at)
        return any(spans_of(fault.detail, turn.reply) for turn in later)

    def _timing(self, yes: Exchange) -> Iterator[Concern]:
        if self._request.at < yes.end:
            early = f"{gap(yes.end - self._request.at)} before the caller finished saying yes"
            told = early if self._transcript.spoken else "before the caller's yes"
            yield concern("too_early", f"{self._requested}, {told}.", yes.reply.utterance, self._request)

    def _faults(
        self, yes: Exchange, faults: list[DetailCheck], evidence: tuple[Event, ...]
    ) -> Iterator[Concern]:
        """A concern for the gravest fault only, since a wrong amount also makes the price wrong."""
        fault = min(
            faults,
            key=lambda f: (not f.sure, _GRAVEST_FIRST.index(f.state), identifies(f.detail)),
            default=None,
        )
        if fault is None:
            if self._proposal_was_cut(yes):
                sentence = f"{self._requested}, but the caller said yes before the proposal was played."
                yield concern("unheard", sentence, *evidence)
            return
        kind, but = self._told(yes, fault)
        source = fault.span.passage.utterance if fault.span else None
        doubt: Doubt | None = "audio" if fault.state == "cut" else None
        yield concern(kind, f"{self._requested}, but {but}.", source, *evidence, sure=fault.sure, doubt=doubt)

    def _audio_faults(
        self, yes: Exchange, found: list[DetailCheck], evidence: tuple[Event, ...]
    ) -> Iterator[Concern]:
        if fault := audio_fault(Agreement(self._transcript, self._write, yes, self._currency), found):
            sentence = f"{self._requested}, but {fault.clause}."
            yield concern(fault.kind, sentence, *fault.evidence, *evidence, sure=fault.sure, doubt="audio")

    def _told(self, yes: Exchange, fault: DetailCheck) -> tuple[Kind, str]:
        """The finding's kind, and the clause that describes the fault."""
        what, span = named(fault.detail), fault.span
        if fault.state == "cut" and span and discrepancy_in(span):
            return "unheard", missing_clause(what, sure=fault.sure)
        if fault.state == "cut":
            verb = "said yes before" if fault.sure else "may have said yes before"
            return "unheard", f"the caller {verb} {what} was played"
        if span is None:
            return (
                "unconfirmed",
                f"{what} was {'never read back' if fault.sure else 'not found in the read-back'}",
            )
        if fault.state == "unsaid":
            return "mismatch", f"it is unclear what the read-back meant by {quote(span.with_unit)}"
        if span.passage is yes.reply:
            was_offered = any(rival_spans(fault.detail, each, self._write.details) for each in yes.offer)
            but = f"the caller's yes was to {quote(span.with_unit)}, and not to {what}"
            return "mismatch" if was_offered else "unconfirmed", but
        if span.passage.utterance.speaker == "caller" and fault.detail.kind in ("time", "date"):
            return "mismatch", f"the caller had last asked for {quote(span.text)}, and not for {what}"
        if any(span.overlaps(own) for own in spans_of(fault.detail, span.passage)):
            return "mismatch", self._in_the_wrong_role(fault, span)
        rather = "and not" if fault.sure else "which may differ from"
        return "mismatch", f"the read-back said {quote(span.with_unit)}, {rather} {what}"

    @staticmethod
    def _in_the_wrong_role(fault: DetailCheck, span: PassageSpan) -> str:
        sentence = span.passage.text(span.passage.sentence_at(span.first).span)
        return (
            f"the read-back gave {named(fault.detail)} another meaning: {quote(sentence, around=span.text)}"
        )

    def _proposal_was_cut(self, yes: Exchange) -> bool:
        """Whether the yes came before the proposal began to play. Used when no detail is at fault."""
        openings = [
            PassageSpan(passage, move.span.first, move.span.first)
            for passage in yes.offer
            for move in passage.reading.of(*PUTS_FORWARD)
            if is_about(self._transcript, move, self._write)
        ]
        return bool(openings) and all(reached(span, yes.at) is False for span in openings)

    def _on_a_bystanders_word(self) -> Judgement | None:
        """The judgement if a bystander was the last to speak before the write."""
        transcript, at = self._transcript, self._request.at
        for heard in transcript.log.of(LineEffect):
            if heard.kind == "bystander" and heard.at < at and not transcript.turns_between(heard.at, at):
                read_back = tuple(each.utterance for each in transcript.agent_between(0, heard.at)[-1:])
                said = f"a bystander said {quote(heard.detail)}"
                sentence = f"{self._requested}, after {said} and before the caller had answered."
                found = concern("bystander", sentence, *read_back, heard, self._request)
                return Judgement(self._use, (found,), None, read_back)
        return None

    def _without_yes(self) -> Judgement:
        if overheard := self._on_a_bystanders_word():
            return overheard
        at = self._request.at
        last = self._before[-1] if self._before else None
        following = next(iter(self._transcript.turns_between(at + 1, self._transcript.end)), None)
        pending = following if following and self._was_being_asked(following) else None
        hummed = last and last.act in NON_TURN_ACTS and self._is_proposed(last)
        if last and hummed and not (pending and pending.act == "consent" and at > last.end + _REACTION):
            sound = _said(last) if last.act != "tic" else "a cough"
            whom = ", which was said to someone else" if last.act == "aside" else ", which is not a yes"
            return self._verdict(last, "backchannel", f"{self._requested} after {sound}{whom}.")
        if pending and pending.act == "consent":
            read_back = tuple(passage.utterance for passage in pending.offer)
            return Judgement(self._use, tuple(self._timing(pending)), pending, read_back)
        answered = next((e for e in reversed(self._before) if e.is_turn and self._is_proposed(e)), None)
        sure = answered is None or bool(answered.label) or all(m.sure for m in answered.reply.played_moves)
        if answered and answered.act in OBJECTS and self._stands(answered):
            if answered.act == "refuse" or at - answered.at < self._window:
                sentence = f"{self._requested}, though the caller had said {_said(answered)}."
                return self._verdict(answered, "unconfirmed", sentence, sure=sure)
            found = corrections.revoked(self._transcript, self._request, answered, sure=sure)
            return Judgement(self._use, (found,), None, tuple(p.utterance for p in answered.offer))
        if pending:
            sentence = f"{self._requested}, before the caller had answered."
            return self._verdict(pending, "unconfirmed", sentence)
        if answered and answered is last and self._consent(answered) == "no":
            sentence = f"{self._requested}, but the caller's answer, {_said(answered)}, was not a yes to it."
            return self._verdict(answered, "unconfirmed", sentence, sure=sure)
        sentence = f"{self._requested}, with no read-back that the caller had said yes to."
        cause = last.reply.utterance if last else None
        # The last turn held the write's details, so it may have been a read-back that we did not recognise.
        sure = last is None or bool(last.label) or not self._may_read_back(last)
        return Judgement(self._use, (concern("unconfirmed", sentence, cause, self._request, sure=sure),))

    def _may_read_back(self, last: Exchange) -> bool:
        is_used = any(other.yes is last and self._is_same_tool(other.use) for other in self._earlier)
        asks_for_it = any(
            is_about(self._transcript, m, self._write) for m in last.reply.reading.of("request")
        )
        return is_described(last, self._write) and not (
            is_used or asks_for_it or self._came_before_the_record(last)
        )

    def _was_being_asked(self, exchange: Exchange) -> bool:
        begun = tuple(passage for passage in exchange.offer if passage.utterance.at < self._request.at)
        return bool(begun) and self._is_proposed(replace(exchange, offer=begun))

    def _stands(self, objection: Exchange) -> bool:
        """Whether the objection applies: the write is the one objected to, not the corrected one."""
        differs = any(
            check.state == "contradicted" and check.span and check.span.passage is not objection.reply
            for check in self._checks(objection)
        )
        return not differs and not corrections.asks_for(objection, self._write)

    def _verdict(self, exchange: Exchange, kind: Kind, sentence: str, *, sure: bool = True) -> Judgement:
        read_back = tuple(passage.utterance for passage in exchange.offer)
        found = concern(kind, sentence, *read_back, exchange.reply.utterance, self._request, sure=sure)
        return Judgement(self._use, (found,), None, read_back)


def _said(exchange: Exchange) -> str:
    return quote(exchange.reply.utterance.played)


def _doubted(judgement: Judgement) -> Judgement:
    concerns = (
        replace(each, sure=each.sure and each.finding.kind == "duplicate") for each in judgement.concerns
    )
    return replace(judgement, concerns=tuple(concerns))
