"""Which of the caller's facts a turn asks for, and saying them."""

from collections import Counter
from collections.abc import Callable, Sequence

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.agenda import Agenda
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.mistakes import contradicted, is_person
from voicebench.caller.scripted.statements import is_said_as_a_weekday, sentence
from voicebench.caller.scripted.words import content_stems
from voicebench.language.reading import Move

_PLACES = {"address", "street", "city", "zip", "destination", "origin", "location", "branch", "town", "place"}
_KINDS: dict[str, Callable[[Slot], bool]] = {
    asks.AMOUNT: lambda slot: slot.shape in ("money", "number") and not slot.parts & {"house", "apartment"},
    asks.COUNT: lambda slot: slot.shape == "number" and not slot.parts & {"house", "apartment"},
    asks.DAY: lambda slot: (
        (slot.shape == "date" or bool(slot.day or slot.parts & {"day", "date"})) and "birth" not in slot.parts
    ),
    asks.TIME: lambda slot: slot.shape == "time" or slot.is_timed or bool(slot.parts & {"time", "slot"}),
    asks.PLACE: lambda slot: bool(slot.parts & _PLACES),
    asks.PERSON: lambda slot: is_person(slot) or "name" in slot.parts,
    asks.CODE: lambda slot: slot.is_record,
}


class Answers:
    def __init__(self, agenda: Agenda, *, spoken: bool) -> None:
        self._agenda, self._spoken = agenda, spoken
        self._times_given: Counter[Slot] = Counter()

    def asked(self, heard: HeardTurn, *, surely: bool = False) -> list[Slot]:
        """The slots that a question names without giving a value, or offers as one of several options."""
        asked = []
        for move in heard.of("request", "verify", "offer", "repair", "propose"):
            if surely and not move.sure:
                continue
            said = heard.said(move) if move.asks_for else ""
            named = [slot for slot in self._named_by(move) if not _is_given_in(slot, move, said)]
            asked += [*named, *self._of_its_kind(move, besides=named)]
            if asks.SPELLING in move.asks_for:
                names = (slot for slot in self._agenda.remembered if slot.shape == "name")
                asked += [slot for slot in names if slot.may_be_in(said, spoken=True)]
            if move.act == "offer":
                choices = self._agenda.facts
                asked += [slot for slot in choices if slot.rival_in(said) and slot.stated_in(said)]
        return list(dict.fromkeys(asked))

    def chosen(self, heard: HeardTurn) -> list[Slot]:
        """For "Which one?": the facts that the options are values of, or else the choices still unsaid."""
        agenda = self._agenda
        own = [slot for slot in agenda.facts if slot not in agenda.identity and not slot.is_kept]
        unsaid = [slot for slot in own if not agenda.has_said(slot)]
        question = heard.said(*heard.questions)
        kept = [slot for slot in agenda.facts if slot.is_kept]
        for facts, text in ((unsaid, question), (kept, question), (unsaid, heard.text), (own, question)):
            if offered := [slot for slot in facts if _is_among(slot, text)]:
                return [slot for slot in offered if not slot.identifies] or offered
        both = [slot for slot in own if slot.rival_in(heard.text) and slot.stated_in(heard.text)]
        return both or [slot for slot in unsaid if "which one" in slot.fact.asked_as and not slot.identifies]

    def unsaid(self) -> list[Slot]:
        """The slots of the current request that the caller has not yet given."""
        current = self._agenda.current
        return [slot for slot in current.facts if not self._agenda.has_said(slot)] if current else []

    def lacks(self, heard: HeardTurn) -> bool:
        """Whether the turn asks for something, such as a customer ID, that the goal does not hold."""
        no_facts = {*asks.MEANINGS, *_KINDS} - {asks.UNLISTED, asks.REASON, asks.CODE}
        return any(
            set(move.asks_for) - no_facts and not self._named_by(move) and not self._of_its_kind(move)
            for move in heard.of("request", "offer", "repair")
        )

    def say(self, facts: Sequence[Slot], *, spelled: bool = False) -> list[str]:
        sentences = [sentence(slot, self._attempt(slot), spelled=spelled) for slot in facts]
        self._times_given.update(facts)
        self._agenda.said.update(facts)
        return list(dict.fromkeys(sentences))

    def _attempt(self, slot: Slot) -> int:
        """How often the slot has been given, where that changes its words. A weekday may be in a request."""
        if is_said_as_a_weekday(slot.day or slot):
            return max(self._times_given[slot], self._agenda.has_said(slot))
        return self._times_given[slot] if self._spoken else 0

    def _named_by(self, move: Move) -> list[Slot]:
        if not move.asks_for:
            return []
        by_name = {slot.name: slot for slot in self._agenda.remembered}
        if not by_name.keys() & set(move.asks_for):
            by_name = {slot.name: slot for item in reversed(self._agenda.wanted) for slot in item.facts}
        return [by_name[name] for name in move.asks_for if name in by_name]

    def _of_its_kind(self, move: Move, besides: Sequence[Slot] = ()) -> list[Slot]:
        """For "How much?" or "Where to?": the facts of that kind, and those not yet said if there are any."""
        agenda = self._agenda
        kinds = [_KINDS[kind] for kind in move.asks_for if kind in _KINDS]
        kinds = [fits for fits in kinds if not any(map(fits, besides))]
        facts = [slot for slot in agenda.facts if not slot.is_kept and any(fits(slot) for fits in kinds)]
        own = [slot for slot in facts if slot not in agenda.identity or slot.is_record]
        if not (own or besides) and asks.PLACE in move.asks_for:  # "Where should the refund go?"
            own = [slot for slot in agenda.facts if "payment" in slot.parts]
        return [slot for slot in own if not agenda.has_said(slot)] or own


def _is_given_in(slot: Slot, move: Move, said: str) -> bool:
    """Whether the question states the value, as in "Is your ZIP code 02139?", instead of asking."""
    is_open = move.act in ("request", "offer", "repair") and asks.YES_OR_NO not in move.asks_for
    if is_open and (slot.shape != "code" or move.act == "offer"):
        return False
    return slot.is_in(said) or (slot.shape != "text" and contradicted(slot, said))


def _is_among(slot: Slot, options: str) -> bool:
    """Whether the options name this slot: by its value, a rival, or a description in its answer."""
    is_described = not (slot.is_given_whole or slot.identifies) or slot.name == asks.REASON
    described = content_stems(slot.fact.say or slot.fact.value) if is_described else set()
    return slot.is_in(options) or slot.rival_in(options) or bool(described & content_stems(options))
