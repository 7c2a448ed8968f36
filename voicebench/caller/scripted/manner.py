"""How a persona gives a reply that is already decided. Consent and refusals are never touched."""

from collections.abc import Sequence
from dataclasses import replace

from voicebench.caller.personas import Persona
from voicebench.caller.scripted import wording
from voicebench.caller.scripted.agenda import Agenda
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.replies import DraftReply, Stock
from voicebench.log.seeds import derive_seed

_MOST_TIMES_ASKED_AGAIN = 3  # in a call


class Manner:
    def __init__(self, persona: Persona, agenda: Agenda, seed: int) -> None:
        self._persona, self._agenda = persona, agenda
        self._stock = Stock(derive_seed(seed, "persona"))
        self._owed: list[Slot] = []  # asked for, and held back
        self._asked_again: list[Sequence[Slot]] = []

    def opening(self, reply: DraftReply) -> DraftReply:
        """The call's first request."""
        persona = self._persona
        lead_in = [self._stock.pick(persona.lead_ins)] if persona.lead_ins else []
        *greeting, request = reply.sentences
        who = self._agenda.identity[:1] if persona.volunteers else []
        return replace(reply, sentences=[*greeting, *lead_in, request], facts=[*reply.facts, *who])

    def asks_again(self, reply: DraftReply) -> DraftReply | None:
        """A request to repeat, in place of an answer. Each question gets at most one."""
        is_due = _is_an_answer(reply) and reply.facts not in self._asked_again
        if not (is_due and len(self._asked_again) < _MOST_TIMES_ASKED_AGAIN):
            return None
        if any(map(self._agenda.has_said, reply.facts)) or not self._stock.happens(self._persona.asks_again):
            return None
        self._asked_again.append(reply.facts)
        return self._stock.reply(wording.MUDDLED, "repair")

    def paced(self, reply: DraftReply) -> DraftReply:
        """With `one_detail_at_a_time`, an answer's first new detail. The others are then owed."""
        if not (self._persona.one_detail_at_a_time and _is_an_answer(reply)):
            return reply
        asked = reply.facts
        unsaid = [slot for slot in asked if slot not in self._agenda.said]
        # Asked for them all again once none is owed, it starts from the first.
        first, *rest = [slot for slot in asked if slot in self._owed] or unsaid or asked
        self._owed = [*(slot for slot in self._owed if slot not in asked), *rest]
        return replace(reply, facts=[first])

    def next_detail(self) -> DraftReply | None:
        """For an agent that waits for the rest."""
        return DraftReply((), facts=self._owed) if self._owed else None

    def before_consent(self, heard: HeardTurn) -> DraftReply | None:
        """The owed details that a read-back lacks. A yes without them would agree to the wrong write."""
        current, owed, self._owed = self._agenda.current, self._owed, []
        lacking = [slot for slot in owed if current and slot in current.facts and not slot.is_in(heard.text)]
        return self._stock.reply(wording.TO_BE_CLEAR, "correct", lacking) if lacking else None


def _is_an_answer(reply: DraftReply) -> bool:
    return reply.act == "inform" and bool(reply.facts) and not reply.sentences
