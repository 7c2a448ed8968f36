"""The caller's reply to a proposal. This is the only place where it gives consent."""

from collections.abc import Sequence

from voicebench.caller.scripted import wording
from voicebench.caller.scripted.agenda import Agenda, AgendaItem
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.flow import Flow
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.matching import Proposal
from voicebench.caller.scripted.proposals import Proposals
from voicebench.caller.scripted.replies import DraftReply, Stock


class Verdicts:
    def __init__(self, agenda: Agenda, proposals: Proposals, flow: Flow, stock: Stock) -> None:
        self._agenda, self._proposals, self._flow, self._stock = agenda, proposals, flow, stock

    def on(self, proposal: Proposal, heard: HeardTurn, asked: Sequence[Slot]) -> DraftReply:
        """Agrees, corrects, refuses or asks. `asked` holds other slots that the turn asks for."""
        item, current = proposal.item, self._agenda.current
        if proposal.kind == "held_off":
            if item is None or item.refused:
                return self._flow.after_denial() or self._stock.reply(wording.LEAVE_AS_IS)
            return DraftReply([self._stock.pick(wording.REFUSE), item.request.say], "refuse")
        if proposal.kind == "unclear" and not (current and current.refused):
            return DraftReply(
                [self._stock.pick(wording.WHAT_CHANGE), *self._wish()], "repair", is_unsure=True
            )
        # After a refusal, a proposal that names no write is probably not for the refused request.
        is_other = proposal.objection or (
            not proposal.is_named and self._agenda.acceptable != self._agenda.wanted
        )
        if item is None or (item.refused and is_other):
            return self._refuse(heard)
        return self._on_wanted(proposal, item, heard, asked)

    def _on_wanted(
        self, proposal: Proposal, item: AgendaItem, heard: HeardTurn, asked: Sequence[Slot]
    ) -> DraftReply:
        if self._proposals.lacks_details(item, heard):
            return self._flow.take_up(item)
        self._agenda.topic = item
        if item.request.instead:
            self._agenda.revise(item.index, item.request.instead)
            return DraftReply([item.request.instead.say], "correct")
        if objection := proposal.objection:
            item.agreed = False
            if not item.raised and item.request.only_if_denied:
                return DraftReply(
                    [self._stock.pick(wording.REFUSE), *self._flow.take_up(item).sentences], "refuse"
                )
            if objection.wrong:
                return self._stock.reply(wording.WRONG, "correct", objection.wrong)
            return DraftReply(
                [self._stock.pick(wording.TO_BE_CLEAR)], "correct", objection.doubted, is_unsure=True
            )
        self._agenda.agree(item, *proposal.also)
        if proposal.is_pick:
            return DraftReply([item.request.say, self._stock.pick(wording.GO_AHEAD)], "consent")
        unsaid = [slot for slot in asked if not slot.is_in(heard.text)]
        return self._stock.reply(wording.CONSENT, "consent", unsaid)

    def _refuse(self, heard: HeardTurn) -> DraftReply:
        current = self._agenda.current
        is_denied = heard.denies or bool(current and current.refused)
        onward = self._flow.after_denial() if is_denied else None
        wish = onward.sentences if onward else () if is_denied else self._wish()
        sentences = [self._stock.pick(wording.REFUSE), *wish]
        return DraftReply(sentences, "refuse", attempt=onward.attempt if onward else None)

    def _wish(self) -> list[str]:
        current = self._agenda.current
        return [current.request.say] if current and current.request.tool else []
