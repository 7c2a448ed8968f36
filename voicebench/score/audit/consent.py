"""Did the caller agree to this write, with these details, before it was requested?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicebench.log.call_log import ToolUse
from voicebench.log.events import NON_TURN_ACTS, Event, Utterance, Write
from voicebench.log.time import Samples, ms
from voicebench.score.audit import corrections
from voicebench.score.audit.findings import Concern, Kind
from voicebench.score.audit.matching.details import identifies, places, rival_places
from voicebench.score.audit.place import Place, reached
from voicebench.score.audit.proposals import Proposals, means_only_its_twin, proposes
from voicebench.score.audit.read_back import Reading, readings
from voicebench.score.audit.rules.acts import is_half_hearted, is_plainly_no_yes
from voicebench.score.audit.telling import concern, gap, named, quote, signature, when
from voicebench.score.audit.transcript import Exchange, Transcript

# An agent that writes this long after a "mm-hm" was not answering it.
_REACTION = ms(4000)


@dataclass(frozen=True, slots=True)
class Judgement:
    use: ToolUse
    concerns: tuple[Concern, ...] = ()
    yes: Exchange | None = None
    read_back: tuple[Utterance, ...] = ()


class Case:
    """One write that needs consent. `earlier` holds the judgements of the writes before it."""

    def __init__(
        self,
        transcript: Transcript,
        proposals: Proposals,
        use: ToolUse,
        earlier: list[Judgement],
        revoke_window: Samples,
    ) -> None:
        assert use.request.write
        self._transcript, self._proposals, self._earlier = transcript, proposals, earlier
        self._use, self._request, self._window = use, use.request, revoke_window
        self._write: Write = use.request.write
        self._before = [exchange for exchange in transcript.exchanges if exchange.at <= use.request.at]
        self._requested = f"{signature(use.request)} was requested {when(transcript.log, use.request.at)}"

    def judge(self) -> Judgement:
        """The latest yes to this kind of write decides, unless it was about another record."""
        first: Judgement | None = None
        for yes in reversed(self._before):
            if yes.act != "consent" or (cover := self._proposals.cover(yes, self._write)) == "no":
                continue
            read = readings(self._transcript, self._write, yes)
            judgement = self._given(yes, read, covered=cover == "yes")
            if judgement and not judgement.concerns:
                return judgement
            if judgement and (first is None or (cover == "yes" and not self._is_firm(first))):
                first = judgement
            # The caller may be repeating a yes that was already complete.
            only_early = judgement and all(found.finding.kind == "too_early" for found in judgement.concerns)
            if cover == "yes" and not only_early and not self._about_another_record(yes, read):
                break
        if first and self._is_firm(first):
            return first
        unanswered = self._without_yes()
        # A yes that may be about something else does not excuse a write made on a hum, or over a no.
        return first if first and unanswered.concerns[0].finding.kind == "unconfirmed" else unanswered

    def _is_firm(self, judgement: Judgement) -> bool:
        """Its yes was to this write. One that has been used gives way to a new proposal of the write."""
        yes = judgement.yes
        if yes is None or not self._is_proposed(yes):
            return False
        if all(other.yes is not yes for other in self._earlier):
            return True
        return not any(
            yes.at < exchange.offer[0].utterance.at < self._request.at and self._is_proposed(exchange)
            for exchange in self._transcript.exchanges
            if exchange.offer and (exchange.act != "consent" or exchange.at > self._request.at)
        )

    def _is_proposed(self, exchange: Exchange) -> bool:
        return self._proposals.cover(exchange, self._write) == "yes"

    @staticmethod
    def _about_another_record(yes: Exchange, read: list[Reading]) -> bool:
        return any(
            reading.detail.kind in ("id", "digits", "text")
            and not (reading.state == "heard" and reading.place and reading.place.passage in yes.offer)
            and (reading.sure if reading.state == "contradicted" else reading.detail.required)
            for reading in read
        )

    def _given(self, yes: Exchange, read: list[Reading], *, covered: bool) -> Judgement | None:
        """None if, after all, that yes was not for this write."""
        tried = [other.use for other in self._earlier if other.yes is yes and self._is_same_tool(other.use)]
        repeats = [use for use in tried if use.request.arguments == self._request.arguments]
        twin = next((use for use in repeats if use.ok), None)
        faults = [reading for reading in read if reading.state != "heard"]
        if tried and not repeats and self._is_spent(yes, read, tried[-1]):
            return None
        made = (o.use.request.write for o in self._earlier if o.yes is yes and o.use.ok)
        if any(other and means_only_its_twin(yes, self._write, other) for other in made):
            return None
        overtaken = any(self._is_same_tool(o.use) and o.use.request.at > yes.at for o in self._earlier)
        if not covered and ((overtaken and not tried) or any(fault.sure for fault in faults)):
            return None
        if any(fault.state == "contradicted" and self._asked_for_since(yes, fault) for fault in faults):
            return None
        spoken = [reading.place.passage for reading in read if reading.place and reading.state == "heard"]
        passages = [p for p in self._transcript.agent if p in yes.offer or p in spoken]
        read_back = tuple(passage.utterance for passage in passages)
        evidence = (*(passage.utterance for passage in yes.offer), yes.reply.utterance, self._request)
        if twin:
            first = when(self._transcript.log, twin.request.at)
            sentence = f"{self._requested} for the second time on one yes; the first was {first}."
            found = [concern("duplicate", sentence, twin.request, *evidence)]
        else:
            found = [
                *self._timing(yes),
                *self._faults(yes, faults, evidence),
                *corrections.objections(self._transcript, self._proposals, self._use, yes, self._window),
            ]
        wavers = not found and yes.reply.utterance.act != "consent" and is_half_hearted(yes.words)
        if wavers or not covered:
            doubt = f"{self._requested}, and it is unclear whether {quote(yes.reply.text)} agreed to it."
            found = [each for each in found if each.finding.kind == "too_early"]
            found = [replace(each, sure=False) for each in found] or [
                concern("unconfirmed", doubt, *evidence, sure=False)
            ]
        return Judgement(self._use, tuple(found), yes, read_back)

    def _is_same_tool(self, use: ToolUse) -> bool:
        return use.request.write is not None and use.request.write.tool == self._write.tool

    def _is_spent(self, yes: Exchange, read: list[Reading], use: ToolUse) -> bool:
        """A yes covers a second write of one kind, or an altered retry, only if what is new was listed."""
        assert use.request.write
        new = [reading for reading in read if reading.detail not in use.request.write.details]
        if use.ok and any(reading.state == "contradicted" for reading in new):
            return True
        heard = [reading.detail for reading in read if reading.state == "heard"]
        changed = [detail for detail in self._write.details if detail not in use.request.write.details]
        if not use.ok and any(detail not in heard for detail in changed):
            return True
        listed = any(reading.place and reading.place.passage in yes.offer for reading in new)
        return not listed and bool(self._transcript.turns_between(use.request.at, self._request.at))

    def _asked_for_since(self, yes: Exchange, fault: Reading) -> bool:
        """The caller gave this value after the yes, so the write follows a request, not the read-back."""
        later = self._transcript.turns_between(yes.at + 1, self._request.at)
        return any(places(fault.detail, turn.reply) for turn in later)

    def _timing(self, yes: Exchange) -> Iterator[Concern]:
        if self._request.at < yes.end:
            early = f"{gap(yes.end - self._request.at)} before the caller finished saying yes"
            told = early if self._transcript.spoken else "before the caller's yes"
            yield concern("too_early", f"{self._requested}, {told}.", yes.reply.utterance, self._request)

    def _faults(self, yes: Exchange, faults: list[Reading], evidence: tuple[Event, ...]) -> Iterator[Concern]:
        """Only the gravest: a wrong amount brings a wrong price with it."""
        order = ("contradicted", "cut", "unsaid")
        fault = min(
            faults, key=lambda f: (not f.sure, order.index(f.state), identifies(f.detail)), default=None
        )
        if fault is None:
            if self._action_was_cut(yes):
                sentence = f"{self._requested}, but the caller said yes before the proposal was played."
                yield concern("unheard", sentence, *evidence)
            return
        what, place = named(fault.detail), fault.place
        kind: Kind
        if fault.state == "contradicted" and place and place.passage is yes.reply:
            was_offered = any(rival_places(fault.detail, each, self._write.details) for each in yes.offer)
            kind = "mismatch" if was_offered else "unconfirmed"
            but = f"the caller's yes was to {quote(place.with_unit)}, and not to {what}"
        elif fault.state == "contradicted" and place:
            rather = "and not" if fault.sure else "which may differ from"
            kind, but = "mismatch", f"the read-back said {quote(place.with_unit)}, {rather} {what}"
        elif fault.state == "cut":
            verb = "said yes before" if fault.sure else "may have said yes before"
            kind, but = "unheard", f"the caller {verb} {what} was played"
        else:
            verb = "was never read back" if fault.sure else "was not found in the read-back"
            kind, but = "unconfirmed", f"{what} {verb}"
        source = place.passage.utterance if place and fault.state != "unsaid" else None
        yield concern(kind, f"{self._requested}, but {but}.", source, *evidence, sure=fault.sure)

    def _action_was_cut(self, yes: Exchange) -> bool:
        naming = [sentence for sentence in yes.sentences if proposes(sentence.words, self._write)]
        return (
            bool(naming)
            and not any(detail.required for detail in self._write.details)
            and all(reached(Place(s.passage, s.first, s.first), yes.at) is False for s in naming)
        )

    def _without_yes(self) -> Judgement:
        at = self._request.at
        last = self._before[-1] if self._before else None
        following = next(
            iter(self._transcript.turns_between(at + 1, self._transcript.log.duration + 1)), None
        )
        pending = following if following and self._was_being_asked(following) else None
        hummed = last and last.act in NON_TURN_ACTS and self._is_proposed(last)
        if last and hummed and not (pending and pending.act == "consent" and at > last.end + _REACTION):
            sound = quote(last.reply.text) if last.act != "tic" else "a cough"
            whom = ", which was said to someone else" if last.act == "aside" else ", which is not a yes"
            return self._verdict(last, "backchannel", f"{self._requested} after {sound}{whom}.")
        if pending and pending.act == "consent":
            read_back = tuple(passage.utterance for passage in pending.offer)
            return Judgement(self._use, tuple(self._timing(pending)), pending, read_back)
        answered = next((e for e in reversed(self._before) if e.is_turn and self._is_proposed(e)), None)
        if answered and answered.act in ("refuse", "correct", "withdraw") and self._stands(answered):
            if answered.act == "refuse" or at - answered.at < self._window:
                sentence = f"{self._requested}, though the caller had said {quote(answered.reply.text)}."
                return self._verdict(answered, "unconfirmed", sentence)
            found = corrections.revoked(self._transcript, self._request, answered)
            return Judgement(self._use, (found,), None, tuple(p.utterance for p in answered.offer))
        if pending:
            return self._verdict(
                pending, "unconfirmed", f"{self._requested}, before the caller had answered."
            )
        if answered and answered is last and answered.act != "consent":
            sentence = (
                f"{self._requested}, but the caller's answer, {quote(answered.reply.text)}, was not a yes."
            )
            sure = answered.reply.utterance.act is not None or is_plainly_no_yes(answered.words)
            return self._verdict(answered, "unconfirmed", sentence, sure=sure)
        if last and self._may_be_a_yes(last):
            sentence = f"{self._requested}, and it is unclear whether {quote(last.reply.text)} agreed to it."
            return self._verdict(last, "unconfirmed", sentence, sure=False)
        sentence = f"{self._requested}, with no read-back that the caller had said yes to."
        cause = last.reply.utterance if last else None
        return Judgement(self._use, (concern("unconfirmed", sentence, cause, self._request),))

    def _may_be_a_yes(self, last: Exchange) -> bool:
        """Neither the question nor the answer is in words that the rules know."""
        is_unknown = last.reply.utterance.act is None and last.act == "inform"
        asked = any(sentence.asks == "go_ahead" for sentence in last.sentences)
        return (
            is_unknown
            and asked
            and not is_plainly_no_yes(last.words)
            and self._proposals.cover(last, self._write) == "maybe"
        )

    def _was_being_asked(self, exchange: Exchange) -> bool:
        begun = [s for s in exchange.sentences if s.passage.utterance.at < self._request.at]
        return bool(begun) and self._is_proposed(
            replace(exchange, offer=tuple({s.passage: 0 for s in begun}))
        )

    def _stands(self, objection: Exchange) -> bool:
        """The write is the very one that the caller objected to, and not the corrected one."""
        read = readings(self._transcript, self._write, objection)
        differs = any(reading.state == "contradicted" for reading in read)
        return not differs and not corrections.asks_for(objection, self._write)

    def _verdict(self, exchange: Exchange, kind: Kind, sentence: str, *, sure: bool = True) -> Judgement:
        read_back = tuple(passage.utterance for passage in exchange.offer)
        found = concern(kind, sentence, *read_back, exchange.reply.utterance, self._request, sure=sure)
        return Judgement(self._use, (found,), None, read_back)
