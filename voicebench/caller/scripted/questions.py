"""Questions that ask for no fact and propose no write. A yes to one of these is never consent."""

from voicebench.caller.scripted import asks, wording
from voicebench.caller.scripted.agenda import Agenda, AgendaItem
from voicebench.caller.scripted.answers import Answers
from voicebench.caller.scripted.flow import Flow
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.proposals import Proposals
from voicebench.caller.scripted.replies import DraftReply, Stock
from voicebench.caller.scripted.words import content_stems


class Questions:
    def __init__(
        self, agenda: Agenda, answers: Answers, proposals: Proposals, flow: Flow, stock: Stock
    ) -> None:
        self._agenda, self._answers, self._proposals = agenda, answers, proposals
        self._flow, self._stock = flow, stock
        self._restated: set[AgendaItem] = set()

    async def answer(self, heard: HeardTurn) -> DraftReply | None:
        """The reply to the turn's questions, or None if the caller does not understand them."""
        current = self._agenda.current
        if heard.offers_transfer:
            return self._flow.consider_transfer(heard)
        if heard.asks_for(asks.PRESENCE):
            return self._stock.reply(wording.HERE)
        if current and current.refused:
            return self._flow.after_denial() or self._stock.reply(wording.LEAVE_IT)
        if heard.of("offer") or heard.asks_for(asks.CHOICE, asks.WISH, asks.MORE):
            return await self._say_what_it_wants(heard)
        if self._answers.lacks(heard):
            lack = self._stock.reply(
                wording.NO_REASON if heard.asks_for(asks.REASON) else wording.NOT_TO_HAND
            )
            attempt = None if heard.asks_for(asks.REASON) else self._flow.next_attempt(*lack.sentences)
            return attempt or lack
        if reply := await self._yes_or_no(heard):
            return reply
        if heard.reports_done or heard.denies or heard.closes:
            return await self._flow.move_on(heard)
        # An open question after a list of options is about them, whatever its words.
        is_open = not heard.asks_for(asks.YES_OR_NO)
        chosen = [slot for slot in self._answers.unsaid() if slot.rival_in(heard.text) and is_open]
        return DraftReply((), facts=chosen) if chosen else None

    async def _say_what_it_wants(self, heard: HeardTurn) -> DraftReply | None:
        current, offered = self._agenda.current, self._proposals.offered(heard)
        if offered and not offered.raised and offered in self._agenda.wanted:
            return self._flow.take_up(offered)
        chosen = self._answers.chosen(heard) if heard.of("offer") or heard.asks_for(asks.CHOICE) else []
        if chosen and not (offered and all(slot.identifies for slot in chosen)):
            return DraftReply((), facts=chosen)
        if heard.denies and (onward := self._flow.after_denial()):
            return onward
        if heard.asks_for(asks.MORE) and current:
            return DraftReply([self._stock.pick(wording.NOTHING_MORE), current.request.say])
        if (
            current is None
            or (current.agreed and not (heard.of("offer") and self._answers.unsaid()))
            or heard.denies
        ):
            return await self._flow.move_on(heard)
        if (current in self._restated or not current.request.tool) and not heard.asks_for(asks.WISH):
            return None  # that was not what the agent wanted to know
        has_said_it = current in self._restated or heard.of("offer")
        self._restated.add(current)
        choices = [slot for slot in self._answers.unsaid() if has_said_it or not slot.identifies]
        return DraftReply([current.request.say], facts=choices)

    async def _yes_or_no(self, heard: HeardTurn) -> DraftReply | None:
        current = self._agenda.current
        asked = heard.said(*heard.questions)
        is_ours = any(
            slot.may_be_in(asked, spoken=True)
            for slot in self._agenda.facts
            if slot.shape != "name" or slot.stated_in(asked)  # or else it is only a form of address
        )
        if heard.asks_for(asks.UNDERSTANDING):
            # A yes here could pass for a go-ahead, so the caller says what it wants.
            if heard.reports_done or heard.denies or current is None or current.agreed:
                return await self._flow.move_on(heard)
            wish = [current.request.say] if current.request.tool else []
            return DraftReply([self._stock.pick(wording.UNDERSTOOD), *wish], "ask" if wish else "inform")
        if heard.of("verify") or (
            is_ours
            and not heard.asks_for(asks.PERMISSION)
            and heard.asks_for(asks.YES_OR_NO, asks.EXTRA, *(slot.name for slot in self._agenda.facts))
        ):
            return self._stock.reply(wording.RIGHT)
        if (
            heard.denies
            and heard.asks_for(asks.PERMISSION, asks.EXTRA)
            and (onward := self._flow.after_denial())
        ):
            return onward
        if heard.asks_for(asks.PERMISSION):
            return self._stock.reply(wording.OF_COURSE)
        return self._on_an_extra(heard) if heard.asks_for(asks.EXTRA) else None

    def _on_an_extra(self, heard: HeardTurn) -> DraftReply:
        current = self._agenda.current
        for item in self._agenda.wanted:  # "There is an overdue bill. Would you like to see to that?"
            is_pending = item is current or item.request.only_if_offered
            about = content_stems(heard.said(*heard.questions) if item is current else heard.text)
            if is_pending and not (item.agreed or item.outcome) and about & content_stems(item.request.say):
                return self._flow.take_up(item)
        if current and current.request.tool and not current.agreed:
            # It may be the caller's own choice in other words, which a bare no would throw away.
            choices = [slot for slot in self._answers.unsaid() if not slot.identifies]
            return DraftReply([self._stock.pick(wording.NOTHING_MORE), current.request.say], facts=choices)
        return self._stock.reply(wording.NO_THANKS)
