"""Questions that name no fact and propose no write. A yes to one of these is never consent."""

import re

from voicebench.caller.scripted import wording
from voicebench.caller.scripted.agenda import Agenda, Item
from voicebench.caller.scripted.answers import Answers
from voicebench.caller.scripted.course import Course
from voicebench.caller.scripted.proposals import Proposals
from voicebench.caller.scripted.replies import Reply, Stock
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.turn import Turn
from voicebench.caller.scripted.words import shares_a_word

_ONE_DETAIL = re.compile(r"\bwhich (?!one|option|of|would|do)")
_MAY_I_HAVE = re.compile(r"\bi (?:just |please )?(?:know|have|get|take|grab|ask)\b")
_OPEN_BY_ITS_FORM = re.compile(r"(?<!yes) or (?!no)|\bthe \w+ you (?:would like|want|wish)")


class Questions:
    def __init__(
        self, agenda: Agenda, answers: Answers, proposals: Proposals, course: Course, stock: Stock
    ) -> None:
        self._agenda, self._answers, self._proposals = agenda, answers, proposals
        self._course, self._stock = course, stock
        self._restated: set[Item] = set()

    async def answer(self, turn: Turn) -> Reply | None:
        """None if the caller does not follow."""
        asked, current = turn.questions, self._agenda.current
        if turn.offers_transfer:
            return self._course.consider_transfer(turn)
        if asked.has(cues.INVITATION):
            if current and not current.agreed and not turn.denies:
                return Reply([current.request.say])
            return await self._course.move_on(turn)
        if asked.has(cues.STILL_THERE):
            return self._stock.reply(wording.HERE)
        is_open = asked.has(cues.OPEN_QUESTION) or asked.has(_OPEN_BY_ITS_FORM)
        offered = self._proposals.mentioned(turn.clauses)
        if is_open and offered and offered.request.only_if_offered:
            self._agenda.topic = offered
            unsaid = [known for known in offered.facts if not known.stated_in(offered.request.say)]
            return Reply([offered.request.say], facts=unsaid)
        if implied := self._answers.implied(turn):
            return Reply((), facts=implied)
        if self._answers.lacks(turn) and not asked.has(cues.CORRECT):
            return self._stock.reply(wording.NO_REASON if asked.has(cues.REASON) else wording.NOT_TO_HAND)
        hinted = self._answers.hinted(turn)
        if not is_open and not (hinted and asked.has(_MAY_I_HAVE)) and (reply := self._yes_or_no(turn)):
            return reply
        if is_open and asked.has(cues.WISH) and not turn.reports_done and not asked.has(_ONE_DETAIL):
            return self._restate(current) if current else await self._course.move_on(turn)
        if hinted:
            return Reply((), facts=hinted)
        if turn.reports_done or turn.denies or turn.closes:
            return await self._course.move_on(turn)
        return None

    def _restate(self, item: Item) -> Reply | None:
        """For "What would you like to change?": the request, with the choices that are still unsaid."""
        if item in self._restated:
            return None  # that was not what the agent wanted to know
        self._restated.add(item)
        unsaid = [
            known
            for known in item.facts
            if not self._answers.was_given(known) and not known.stated_in(item.request.say)
        ]
        return Reply([item.request.say], facts=unsaid)

    def _yes_or_no(self, turn: Turn) -> Reply | None:
        asked, current = turn.questions, self._agenda.current
        offer = cues.AGENT_OFFERS.search(asked.words) or cues.OFFER.search(asked.words)
        is_ours = any(
            known.may_be_in(asked.text, spoken=True)
            for known in self._agenda.facts
            if known.shape != "name" or asked.has(cues.IS_THAT)  # or else it is only a form of address
        )
        if asked.has(cues.CORRECT) or (is_ours and not offer and cues.YES_OR_NO.match(asked.words)):
            return self._stock.reply(wording.RIGHT)
        if asked.has(cues.READY):
            return self._stock.reply(wording.READY)
        if asked.has(cues.ACCEPTABLE) or asked.has(cues.GO_AHEAD):
            return self._stock.reply(wording.YES)
        if not offer or cues.CONDITIONAL.match(asked.words):
            return None
        rest = asked.words[offer.end() :]
        is_wanted = (
            is_ours or cues.HARMLESS.search(rest) or (current and shares_a_word(rest, current.request.say))
        )
        if is_wanted and not turn.denies:
            return self._stock.reply(wording.YES)
        for item in self._agenda.wanted:  # "There is an overdue bill. Would you like to see to that?"
            is_pending = (
                item.request.only_if_offered and not item.agreed and re.search(r"\b(?:it|that)\b", rest)
            )
            if is_pending and shares_a_word(turn.words, item.request.say):
                self._agenda.topic = item
                return Reply([self._stock.pick(wording.YES), item.request.say])
        onward = self._course.after_denial() if turn.denies else None
        return Reply([self._stock.pick(wording.NO_THANKS), *(onward.sentences if onward else ())])
