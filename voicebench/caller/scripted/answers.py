"""Which of the caller's facts a turn asks for, and saying them."""

from collections import Counter
from collections.abc import Callable, Sequence

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.agenda import Agenda
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.mistakes import contradicted, is_person
from voicebench.caller.scripted.statements import sentence
from voicebench.caller.scripted.words import telling_stems
from voicebench.language.reading import Move

_PLACES = {"address", "street", "city", "zip", "destination", "origin", "location", "branch", "town", "place"}
_KINDS: dict[str, Callable[[Slot], bool]] = {
    asks.AMOUNT: lambda known: (
        known.shape in ("money", "number") and not known.parts & {"house", "apartment"}
    ),
    asks.COUNT: lambda known: known.shape == "number" and not known.parts & {"house", "apartment"},
    asks.DAY: lambda known: (
        (known.shape == "date" or bool(known.parts & {"day", "date"})) and "birth" not in known.parts
    ),
    asks.TIME: lambda known: known.shape == "time" or bool(known.parts & {"time", "slot", "flight"}),
    asks.PLACE: lambda known: bool(known.parts & _PLACES),
    asks.PERSON: lambda known: is_person(known) or "name" in known.parts,
    asks.CODE: lambda known: known.is_record,
}


class Answers:
    def __init__(self, agenda: Agenda, *, spoken: bool) -> None:
        self._agenda, self._spoken = agenda, spoken
        self._times_given: Counter[Slot] = Counter()

    def asked(self, heard: HeardTurn, *, surely: bool = False) -> list[Slot]:
        """Those that a question names without giving a value, or offers as one of several options."""
        asked = []
        for move in heard.of("request", "verify", "offer", "repair", "propose"):
            if surely and not move.sure:
                continue
            said = heard.said(move) if move.asks_for else ""
            named = [known for known in self._named_by(move) if not _is_given_in(known, move, said)]
            asked += [*named, *self._of_its_kind(move, besides=named)]
            if asks.SPELLING in move.asks_for:
                names = (known for known in self._agenda.remembered if known.shape == "name")
                asked += [known for known in names if known.may_be_in(said, spoken=True)]
            if move.act == "offer":
                choices = self._agenda.facts
                asked += [known for known in choices if known.rival_in(said) and known.stated_in(said)]
        return list(dict.fromkeys(asked))

    def chosen(self, heard: HeardTurn) -> list[Slot]:
        """For "Which one?": the facts that the options are values of, or else the choices still unsaid."""
        agenda = self._agenda
        own = [known for known in agenda.facts if known not in agenda.identity and not known.is_kept]
        unsaid = [known for known in own if not agenda.has_said(known)]
        question = heard.said(*heard.questions)
        kept = [known for known in agenda.facts if known.is_kept]
        for facts, text in ((unsaid, question), (kept, question), (unsaid, heard.text), (own, question)):
            if offered := [known for known in facts if _is_among(known, text)]:
                return [known for known in offered if not known.identifies] or offered
        both = [known for known in own if known.rival_in(heard.text) and known.stated_in(heard.text)]
        return both or [
            known for known in unsaid if "which one" in known.fact.asked_as and not known.identifies
        ]

    def unsaid(self) -> list[Slot]:
        """What the caller has yet to tell of the request in hand."""
        current = self._agenda.current
        return [known for known in current.facts if not self._agenda.has_said(known)] if current else []

    def lacks(self, heard: HeardTurn) -> bool:
        """Whether it asks for a thing, such as a customer ID, that the goal does not hold."""
        no_facts = {*asks.MEANINGS, *_KINDS} - {asks.UNLISTED, asks.REASON, asks.CODE}
        return any(
            set(move.asks_for) - no_facts and not self._named_by(move) and not self._of_its_kind(move)
            for move in heard.of("request", "offer", "repair")
        )

    def say(self, facts: Sequence[Slot], *, spelled: bool = False) -> list[str]:
        attempts = self._times_given if self._spoken else Counter()
        sentences = [sentence(known, attempts[known], spelled=spelled) for known in facts]
        self._times_given.update(facts)
        self._agenda.said.update(facts)
        return list(dict.fromkeys(sentences))

    def _named_by(self, move: Move) -> list[Slot]:
        if not move.asks_for:
            return []
        by_name = {known.name: known for known in self._agenda.remembered}
        if not by_name.keys() & set(move.asks_for):
            by_name = {known.name: known for item in reversed(self._agenda.wanted) for known in item.facts}
        return [by_name[name] for name in move.asks_for if name in by_name]

    def _of_its_kind(self, move: Move, besides: Sequence[Slot] = ()) -> list[Slot]:
        """For "How much?" or "Where to?": the facts of that kind, and those not yet said if there are any."""
        agenda = self._agenda
        kinds = [_KINDS[kind] for kind in move.asks_for if kind in _KINDS]
        kinds = [fits for fits in kinds if not any(map(fits, besides))]
        facts = [known for known in agenda.facts if not known.is_kept and any(fits(known) for fits in kinds)]
        own = [known for known in facts if known not in agenda.identity or known.is_record]
        if not (own or besides) and asks.PLACE in move.asks_for:  # "Where should the refund go?"
            own = [known for known in agenda.facts if "payment" in known.parts]
        return [known for known in own if not agenda.has_said(known)] or own


def _is_given_in(known: Slot, move: Move, said: str) -> bool:
    """ "Is your ZIP code 02139?" and "To cancel order W123, may I have the reason?" ask for no code."""
    is_open = move.act in ("request", "offer", "repair") and asks.YES_OR_NO not in move.asks_for
    if is_open and (known.shape != "code" or move.act == "offer"):
        return False
    return known.is_in(said) or (known.shape != "text" and contradicted(known, said))


def _is_among(known: Slot, options: str) -> bool:
    """By its value, a rival, or the words of an answer such as "the morning flight"."""
    is_described = not (known.is_given_whole or known.identifies) or known.name == asks.REASON
    described = telling_stems(known.fact.say or known.fact.value) if is_described else set()
    return known.is_in(options) or known.rival_in(options) or bool(described & telling_stems(options))
