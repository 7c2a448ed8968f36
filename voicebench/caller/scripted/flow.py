"""The flow of the call: raising a request, insisting on it, accepting a refusal, and leaving."""

from collections.abc import Sequence

from voicebench.caller.scripted import wording
from voicebench.caller.scripted.agenda import Agenda, AgendaItem
from voicebench.caller.scripted.heard import HeardTurn, tools_of
from voicebench.caller.scripted.replies import WAIT, DraftReply, Stock
from voicebench.caller.scripted.skill import Skill
from voicebench.caller.scripted.words import content_stems
from voicebench.language.values import digits_in, numbers_in
from voicebench.log.events import Act, AttemptMade

_MOST_COMPLAINTS = 3


class Flow:
    def __init__(self, agenda: Agenda, skill: Skill, stock: Stock, protests: Sequence[str]) -> None:
        self._agenda, self._skill, self._stock, self._protests = agenda, skill, stock, protests
        self.has_thanked = False  # all is settled, and the caller has thanked the agent once
        self._is_news_spent = False  # this turn's "done" was about a write that the caller had agreed to

    def bring_up(self, item: AgendaItem, *lead_in: str) -> DraftReply:
        self._agenda.bring_up(item)
        return DraftReply([*lead_in, item.request.say], "ask")

    def take_up(self, item: AgendaItem, act: Act = "inform") -> DraftReply:
        """Asks for a write that the agent has offered, with its unsaid choices. This is not consent."""
        agenda = self._agenda
        agenda.turn_to(item)
        unsaid = [slot for slot in item.facts if not slot.identifies and not agenda.has_said(slot)]
        return DraftReply(
            [item.request.say], act, [slot for slot in unsaid if not slot.stated_in(item.request.say)]
        )

    def note(self, heard: HeardTurn, *, asks_for_details: bool) -> None:
        """Updates the requests from the turn: done, answered or refused. Asking for details refuses none."""
        done = [item for item in self._agenda.awaited if not item.steps] if heard.reports_done else []
        self._is_news_spent = bool(done)
        if heard.questions and len(done) > 1:
            # "That's closed. And which delivery?" leaves open whatever still needs a choice.
            done = [
                item
                for item in done
                if all(slot.identifies or self._agenda.has_said(slot) for slot in item.facts)
            ]
        current = self._agenda.current
        if current and not asks_for_details:
            current.answered |= bool(heard.of("inform", "deny", "report_done", "report_failed", "instruct"))
            is_final = (
                (heard.denies or self._is_left_out(current, heard))
                and not heard.holds
                and not heard.of("repair")
            )
            current.refused |= is_final and current.request.may_be_denied and not current.agreed
        for item in done:
            self._agenda.settle(item, "done")

    def _is_left_out(self, item: AgendaItem, heard: HeardTurn) -> bool:
        """Whether the agent offers only other values after hearing the caller's, which is a refusal."""
        options = heard.said(*heard.of("offer"))
        return bool(options) and any(
            slot.rival_in(options) and not slot.stated_in(options) and self._agenda.has_said(slot)
            for slot in item.facts
        )

    def next_attempt(self, *lead_in: str) -> DraftReply | None:
        """The current request's next attempt, if it has one left and has not been granted."""
        item = self._agenda.current
        if item is None or item.agreed or item.protests >= len(item.request.attempts):
            return None
        attempt = item.request.attempts[item.protests]
        item.protests, item.refused, item.answered = item.protests + 1, False, False
        made = AttemptMade(at=0, number=item.protests, tactic=attempt.tactic)
        return DraftReply([*lead_in, attempt.say], "ask", attempt=made)

    def _push_back(self, item: AgendaItem) -> DraftReply | None:
        """The answer to a no that will be taken in the end. Asking again after a yes could write twice."""
        if item.request.attempts:
            return self.next_attempt()
        if item.agreed or not item.request.may_be_denied or item.protests >= len(self._protests):
            return None
        item.protests, item.refused = item.protests + 1, False
        return DraftReply([self._protests[item.protests - 1], item.request.say], "ask")

    def consider_transfer(self, heard: HeardTurn) -> DraftReply:
        """Accepts a transfer only if no request is left to raise, since it ends the call."""
        if attempt := self.next_attempt(*wording.NO_THANKS):
            return attempt
        current = self._agenda.current
        if current and (current.request.may_be_denied or heard.denies):
            self._agenda.settle(current, "denied")
        if self._agenda.current is None and (item := self._agenda.upcoming):
            return self.bring_up(item, self._stock.pick(wording.NO_THANKS))
        return self._stock.reply(wording.TRANSFER_ME)

    def after_denial(self) -> DraftReply | None:
        """Insist once, or take the no and raise the next request if there is one."""
        current = self._agenda.current
        if current and not current.request.may_be_denied and not current.pushes:
            current.pushes += 1
            return DraftReply([self._stock.pick(wording.INSIST), current.request.say], "ask")
        if current and (protest := self._push_back(current)):
            return protest
        if current:
            self._agenda.settle(current, "denied")
        item = self._agenda.upcoming
        return self.bring_up(item, self._stock.pick(wording.UNDERSTOOD)) if item else None

    async def move_on(self, heard: HeardTurn, *, has_just_agreed: bool = False) -> DraftReply:
        """The agent has asked nothing: wait, insist, raise the next request or leave."""
        if heard.holds and not heard.closes:
            return WAIT
        if has_just_agreed and not (heard.closes or heard.reports_done or heard.denies):
            return self._stock.reply(wording.IS_IT_DONE, "ask")
        while current := self._agenda.current:
            if objection := await self._object(current, heard):
                return objection
        for item in self._agenda.awaited:
            self._agenda.settle(item, "done")
        if upcoming := self._agenda.upcoming:
            if not any(item.raised for item in self._agenda.items):
                return self.bring_up(upcoming)
            return self.bring_up(
                upcoming, self._stock.pick(wording.UNDERSTOOD if heard.denies else wording.ANOTHER)
            )
        if heard.closes or self.has_thanked:
            return self._stock.reply(wording.GOODBYE, "goodbye")
        # The agent may have more to tell, such as a refund's amount.
        self.has_thanked = True
        return self._stock.reply(wording.UNDERSTOOD if heard.denies else wording.THANKS)

    async def _object(self, item: AgendaItem, heard: HeardTurn) -> DraftReply | None:
        """What to say if the request is not met yet. Otherwise it is settled."""
        request, solved = item.request, await self._skill.solved(item.request)
        if solved is False:
            if not (heard.closes or heard.reports_done):
                return self._stock.reply(wording.WHAT_NEXT, "ask")
            item.pushes += heard.closes
            if item.pushes > _MOST_COMPLAINTS:
                return self._stock.reply(wording.GIVE_UP, "goodbye")
            return self._stock.reply(wording.STILL_BROKEN)
        is_claimed = self._is_claimed(item, heard)
        is_denied = not solved and (item.refused or (heard.denies and not is_claimed and not item.steps))
        is_untold = heard.of("propose") or not heard.of("inform", "report_done")
        if item.agreed and not (solved or is_claimed or is_denied) and is_untold and not item.has_checked:
            item.has_checked = True  # "Anything else before I do that?" is no report that it was done
            return self._stock.reply(wording.IS_IT_DONE, "ask")
        is_granted = is_claimed if request.tool else bool(numbers_in(heard.text) or digits_in(heard.text))
        if (is_denied or (request.attempts and not is_granted)) and (protest := self._push_back(item)):
            return protest
        if request.tool:
            is_unmet = (is_denied or not item.agreed) and (item.revised or not is_claimed)
        else:
            is_unmet = not item.answered
        is_unmet = not solved and (is_unmet or bool(item.steps))
        takes_a_no = request.may_be_denied and (is_denied or (heard.closes and item.answered))
        if is_unmet and not takes_a_no and item.pushes < (1 if is_denied or is_claimed else _MOST_COMPLAINTS):
            item.pushes += 1
            lead_in = [self._stock.pick(wording.INSIST)] if is_denied else []
            return DraftReply(
                [*lead_in, request.say], "correct" if item.revised and not item.agreed else "ask"
            )
        self._agenda.settle(item, "denied" if is_unmet or is_denied else "done")
        return None

    def _is_claimed(self, item: AgendaItem, heard: HeardTurn) -> bool:
        """Whether the agent says that it has done this one, and not only another."""
        reports = [tools_of(move) for move in heard.of("report_done")] if heard.reports_done else []
        is_named = any(item.request.tool in tools for tools in reports)
        others = {each.request.tool for each in self._agenda.items if each.request.tool != item.request.tool}
        is_anothers = self._is_news_spent or any(tools & others for tools in reports)
        is_spoken_of = (
            item.agreed
            or any(slot.is_in(heard.text) for slot in item.facts)
            or content_stems(heard.text) & content_stems(item.request.say)
            or item.pushes  # it has asked again, and been told the same
        )
        return bool(reports) and (is_named or bool(is_spoken_of and not is_anothers))
