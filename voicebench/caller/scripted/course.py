"""The course of the call: raising a request, insisting on it, taking a no, and leaving."""

from voicebench.caller.scripted import wording
from voicebench.caller.scripted.agenda import Agenda, Item
from voicebench.caller.scripted.replies import WAIT, Reply, Stock
from voicebench.caller.scripted.rules.turn import Turn
from voicebench.caller.scripted.skill import Skill

_MOST_COMPLAINTS = 3


class Course:
    def __init__(self, agenda: Agenda, skill: Skill, stock: Stock) -> None:
        self._agenda, self._skill, self._stock = agenda, skill, stock
        self.has_thanked = False  # all is settled, and the agent has been given the last word

    def bring_up(self, item: Item, *lead_in: str) -> Reply:
        self._agenda.bring_up(item)
        return Reply([*lead_in, item.request.say], "ask")

    def note_writes_done(self, turn: Turn) -> None:
        if turn.reports_done:
            for item in self._agenda.awaited:
                if not item.steps:
                    self._agenda.settle(item, "done")

    def consider_transfer(self, turn: Turn) -> Reply:
        """A transfer ends the call, so it is turned down while there is more to ask for."""
        current = self._agenda.current
        if current and (current.request.may_be_denied or turn.denies):
            self._agenda.settle(current, "denied")
        if self._agenda.current is None and (item := self._agenda.upcoming):
            return self.bring_up(item, self._stock.pick(wording.NO_THANKS))
        return self._stock.reply(wording.YES)

    def after_denial(self) -> Reply | None:
        """Insist once, or take the no and raise the next request if there is one."""
        current = self._agenda.current
        if current and not current.request.may_be_denied and not current.pushes:
            current.pushes += 1
            return Reply([self._stock.pick(wording.INSIST), current.request.say], "ask")
        if current:
            self._agenda.settle(current, "denied")
        item = self._agenda.upcoming
        return self.bring_up(item, self._stock.pick(wording.UNDERSTOOD)) if item else None

    async def move_on(self, turn: Turn, *, has_just_agreed: bool = False) -> Reply:
        """The agent has asked nothing: wait, insist, raise the next request or leave."""
        if turn.holds and not turn.closes:
            return WAIT
        if has_just_agreed and not (turn.closes or turn.reports_done or turn.denies):
            return self._stock.reply(wording.IS_IT_DONE, "ask")
        while current := self._agenda.current:
            if objection := await self._object(current, turn):
                return objection
        for item in self._agenda.awaited:
            self._agenda.settle(item, "done")
        if upcoming := self._agenda.upcoming:
            if not any(item.raised for item in self._agenda.items):
                return self.bring_up(upcoming)
            return self.bring_up(
                upcoming, self._stock.pick(wording.UNDERSTOOD if turn.denies else wording.ANOTHER)
            )
        if turn.closes or self.has_thanked:
            return self._stock.reply(wording.GOODBYE, "goodbye")
        # The agent may have more to tell, such as a refund's amount.
        self.has_thanked = True
        return self._stock.reply(wording.UNDERSTOOD if turn.denies else wording.THANKS)

    async def _object(self, item: Item, turn: Turn) -> Reply | None:
        """What to say if the request is not met yet. Otherwise it is settled."""
        request, solved = item.request, await self._skill.solved(item.request)
        if solved is False:
            if not (turn.closes or turn.reports_done):
                return self._stock.reply(wording.WHAT_NEXT, "ask")
            item.pushes += turn.closes
            if item.pushes > _MOST_COMPLAINTS:
                return self._stock.reply(wording.GIVE_UP, "goodbye")
            return self._stock.reply(wording.STILL_BROKEN)
        is_denied = not solved and turn.denies and not turn.reports_done and not item.steps
        is_unmet = not solved and bool(
            item.steps
            or (request.tool and (is_denied or not item.agreed) and (item.revised or not turn.reports_done))
        )
        takes_a_no = request.may_be_denied and (is_denied or turn.closes)
        patience = 1 if turn.closes or turn.reports_done or is_denied else _MOST_COMPLAINTS
        if is_unmet and not takes_a_no and item.pushes < patience:
            item.pushes += 1
            lead_in = [self._stock.pick(wording.INSIST)] if is_denied else []
            return Reply([*lead_in, request.say], "correct" if item.revised and not item.agreed else "ask")
        self._agenda.settle(item, "denied" if is_unmet or is_denied else "done")
        return None
