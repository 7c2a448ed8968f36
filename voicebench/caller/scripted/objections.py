"""Compares a turn's values with the goal. They are matched by rule, and the reading gives their roles."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicebench.caller.scripted import asks, mistakes
from voicebench.caller.scripted.agenda import Agenda, AgendaItem
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.mistakes import Ear, ReadBack
from voicebench.caller.scripted.words import content_stems, plain
from voicebench.language.reading import Move, Role
from voicebench.language.values.typed import Name

_PUT_FORWARD: tuple[Role, ...] = ("proposed", "refunded")
_MAYBE: tuple[Role, ...] = (*_PUT_FORWARD, "unknown")
_NOT_SET_ASIDE: tuple[Role, ...] = (*_MAYBE, "current")
# The kind of a value, by shape.
_KINDS = {"date": "date", "time": "time", "money": "money", "code": "code", "number": "quantity"}
_WORDS_IN_A_NAME = 3


@dataclass(frozen=True)
class Objection:
    wrong: tuple[Slot, ...] = ()
    doubted: tuple[Slot, ...] = ()  # another value is there, but the roles are not clear

    def __bool__(self) -> bool:
        return bool(self.wrong or self.doubted)


class Objections:
    def __init__(self, agenda: Agenda, *, spoken: bool) -> None:
        self._agenda, self._spoken = agenda, spoken
        self._ear: Ear = "recognised" if spoken else "read"
        self._put_right: set[Slot] = set()

    def listen(self, *, verbatim: bool) -> None:
        if self._spoken:
            self._ear = "heard" if verbatim else "recognised"

    def note_correction(self, facts: Sequence[Slot]) -> None:
        self._put_right.update(facts)

    def to_proposal(self, heard: HeardTurn, item: AgendaItem) -> Objection:
        """The slots that a proposal gets wrong or leaves in doubt. Identity is checked last."""
        agenda = self._agenda
        taken = {slot.name for slot in item.facts}
        identity = [slot for slot in agenda.identity if slot.name not in taken]
        facts = [*item.facts, *(slot for slot in identity if slot.is_record)]
        every = [*facts, *(slot for each in agenda.items for slot in each.facts), *agenda.identity]

        def view(roles: Sequence[Role], slot_name: str | None = None) -> ReadBack:
            return ReadBack(heard.lines_in(roles, slot=slot_name), every, self._ear)

        proposed, maybe = view(_PUT_FORWARD), view(_MAYBE)
        undertaken = ReadBack(heard.lines_in(_PUT_FORWARD, within=heard.of("propose")), every, self._ear)
        wrong: list[Slot] = []
        doubted: list[Slot] = []
        for slot in facts:
            is_new = slot not in self._put_right
            if mistakes.is_person(slot):
                is_wrong = self._is_wrong(slot, view(_PUT_FORWARD, "from")) or _is_swapped(
                    slot, item, heard, maybe
                )
            else:
                is_wrong = self._is_wrong(slot, proposed) or mistakes.has_an_extra(slot, undertaken)
            if not self._doubts_recognition(slot) and mistakes.leaves_one_out(slot, proposed, heard.text):
                wrong.append(slot)
            elif is_wrong:
                is_unclear = is_new and maybe != proposed and not self._is_wrong(slot, maybe)
                is_unclear = is_unclear and not slot.is_in(proposed.text) and slot.is_in(maybe.text)
                (doubted if is_unclear else wrong).append(slot)
            elif is_new and not slot.is_in(proposed.text):
                unclear = view(_NOT_SET_ASIDE) if slot.is_record else maybe
                is_doubtful = unclear != proposed and self._is_wrong(slot, unclear)
                if is_doubtful or mistakes.may_be_miscounted(slot, proposed) or _fills_its_slot(slot, heard):
                    doubted.append(slot)
        for slot in item.kept:
            if not self._doubts_recognition(slot) and mistakes.is_changed(slot, proposed):
                wrong.append(slot)
            elif slot not in self._put_right and maybe != proposed and mistakes.is_changed(slot, maybe):
                doubted.append(slot)
        wrong = wrong or [
            slot
            for slot in identity
            if not self._doubts_recognition(slot) and mistakes.is_wrong_in_passing(slot, proposed)
        ]
        return Objection(tuple(wrong), tuple(doubted))

    def to_questions(self, heard: HeardTurn, just_given: Sequence[Slot]) -> tuple[Slot, ...]:
        """Facts that a yes-or-no question gets wrong, or that the agent has just repeated wrongly."""
        agenda = self._agenda
        checks = heard.of("verify")
        plain = [move for move in heard.of("request") if {asks.YES_OR_NO, asks.EXTRA} & set(move.asks_for)]
        echoed = [slot for slot in just_given if slot.shape == "code" and slot.is_given_whole]
        named = {slot_name for move in plain for slot_name in move.asks_for}
        every = [*agenda.facts, *agenda.identity]

        def wrong_in(moves: Sequence[Move] | None, facts: Sequence[Slot]) -> list[Slot]:
            if not facts or moves == []:
                return []
            said = ReadBack(heard.lines_in(_NOT_SET_ASIDE, within=moves), every, self._ear)
            return [
                slot
                for slot in facts
                if (
                    mistakes.is_changed(slot, said)
                    if slot.is_kept
                    else self._is_wrong(slot, said, in_part=False)
                )
                and not (slot.shape in ("code", "date") and slot.stated_in(heard.text))
            ]

        put_forward = [
            slot
            for slot in agenda.facts
            if slot.rivals or slot.name in named or slot.is_record or slot.shape == "time"
        ]
        wrong = [*wrong_in(checks, agenda.facts), *wrong_in(plain, put_forward), *wrong_in(None, echoed)]
        if not wrong and checks and len(just_given) == 1 and just_given[0].is_given_whole:
            # "Did you say Mia Young?" need not be near the mark at all.
            slots = {mention.slot for move in checks for mention in move.mentions}
            is_confirmed = any(slot.may_be_in(heard.text, spoken=self._spoken) for slot in agenda.facts)
            wrong = list(just_given) if slots & {asks.ECHO, just_given[0].name} and not is_confirmed else []
        return tuple(dict.fromkeys(wrong))

    def _is_wrong(self, slot: Slot, said: ReadBack, *, in_part: bool = True) -> bool:
        """Whether the read-back gets the slot wrong. With `in_part`, a long code's end is enough."""
        is_there = slot.shape in ("code", "date") and any(map(slot.stated_in, said.clauses))
        return (
            not is_there
            and mistakes.is_wrong(slot, said, by_name=not self._doubts_recognition(slot))
            and not (in_part and any(map(slot.is_called_by_its_end, said.clauses)))
        )

    def _doubts_recognition(self, slot: Slot) -> bool:
        """Whether the caller has corrected this once and relies on our recogniser.

        A recogniser gets a rare name wrong every time, so a second objection would loop.
        """
        return self._ear == "recognised" and slot in self._put_right


def _is_swapped(slot: Slot, item: AgendaItem, heard: HeardTurn, put_forward: ReadBack) -> bool:
    """Whether a change of person is read back the wrong way round."""
    old = [each for each in item.facts if each.is_old and mistakes.is_person(each)]
    return (
        not slot.is_old
        and any(each.stated_in(put_forward.text) for each in old)
        and slot.stated_in(heard.text)
        and not slot.may_be_in(put_forward.text.replace(slot.fact.value.split()[-1], ""), spoken=False)
    )


def _fills_its_slot(slot: Slot, heard: HeardTurn) -> bool:
    """Whether a model reader found a proposed value for this slot that is unlike the caller's."""
    filling = [
        mention.value
        for move in heard.of("propose")
        for mention in move.mentions
        if mention.slot == slot.name and mention.role == "proposed"
    ]
    if not slot.is_given_whole or slot.is_old or slot.is_called_by_its_end(heard.text):
        return False
    if plain(slot.fact.value) in ("yes", "no"):
        return False  # said in any words: "none", "included"
    if slot.shape != "text":
        return any(value.kind == _KINDS.get(slot.shape) for value in filling)
    own = content_stems(" ".join((slot.fact.value, slot.fact.say or "", *slot.fact.aliases)))
    said = [content_stems(value.text) for value in filling if isinstance(value, Name)]
    is_a_name = len(slot.fact.value.split()) <= _WORDS_IN_A_NAME  # a sentence may be put in any words
    return is_a_name and any(stems and not stems & own for stems in said)
