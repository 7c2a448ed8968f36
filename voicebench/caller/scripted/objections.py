"""Compares a turn's values with the goal. They are matched by rule, and the reading gives their roles."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicebench.caller.scripted import asks, mistakes
from voicebench.caller.scripted.agenda import Agenda, AgendaItem
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.mistakes import Ear, ReadBack
from voicebench.caller.scripted.words import plain, telling_stems
from voicebench.language.reading import Move, Role
from voicebench.language.values.typed import Name

_PUT_FORWARD: tuple[Role, ...] = ("proposed", "refunded")
_MAYBE: tuple[Role, ...] = (*_PUT_FORWARD, "unknown")
_NOT_SET_ASIDE: tuple[Role, ...] = (*_MAYBE, "current")
_KINDS = {"date": "date", "money": "money", "code": "code", "number": "quantity"}  # of a value, by shape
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
        """The request's facts and what must stay as it is, or else those that say who the caller is."""
        agenda = self._agenda
        taken = {known.name for known in item.facts}
        identity = [known for known in agenda.identity if known.name not in taken]
        facts = [*item.facts, *(known for known in identity if known.is_record)]
        every = [*facts, *(known for each in agenda.items for known in each.facts), *agenda.identity]

        def view(roles: Sequence[Role], slot: str | None = None) -> ReadBack:
            return ReadBack(heard.lines_in(roles, slot=slot), every, self._ear)

        proposed, maybe = view(_PUT_FORWARD), view(_MAYBE)
        undertaken = ReadBack(heard.lines_in(_PUT_FORWARD, within=heard.of("propose")), every, self._ear)
        wrong: list[Slot] = []
        doubted: list[Slot] = []
        for known in facts:
            is_new = known not in self._put_right
            if mistakes.is_person(known):
                is_wrong = self._is_wrong(known, view(_PUT_FORWARD, "from")) or _is_swapped(
                    known, item, heard, maybe
                )
            else:
                is_wrong = self._is_wrong(known, proposed) or mistakes.has_an_extra(known, undertaken)
            if is_wrong:
                is_unclear = is_new and maybe != proposed and not self._is_wrong(known, maybe)
                is_unclear = is_unclear and not known.is_in(proposed.text) and known.is_in(maybe.text)
                (doubted if is_unclear else wrong).append(known)
            elif is_new and not known.is_in(proposed.text):
                unclear = view(_NOT_SET_ASIDE) if known.is_record else maybe
                is_doubtful = unclear != proposed and self._is_wrong(known, unclear)
                if (
                    is_doubtful
                    or mistakes.may_be_miscounted(known, proposed)
                    or _fills_its_slot(known, heard)
                ):
                    doubted.append(known)
        for known in item.kept:
            if not self._doubts_its_ear(known) and mistakes.is_changed(known, proposed):
                wrong.append(known)
            elif known not in self._put_right and maybe != proposed and mistakes.is_changed(known, maybe):
                doubted.append(known)
        wrong = wrong or [
            known
            for known in identity
            if not self._doubts_its_ear(known) and mistakes.is_wrong_in_passing(known, proposed)
        ]
        return Objection(tuple(wrong), tuple(doubted))

    def to_questions(self, heard: HeardTurn, just_given: Sequence[Slot]) -> tuple[Slot, ...]:
        """Facts that a yes-or-no question gets wrong, or that the agent has just repeated wrongly."""
        agenda = self._agenda
        checks = heard.of("verify")
        plain = [move for move in heard.of("request") if {asks.YES_OR_NO, asks.EXTRA} & set(move.asks_for)]
        echoed = [known for known in just_given if known.shape == "code" and known.is_given_whole]
        named = {slot for move in plain for slot in move.asks_for}
        every = [*agenda.facts, *agenda.identity]

        def wrong_in(moves: Sequence[Move] | None, facts: Sequence[Slot]) -> list[Slot]:
            if not facts or moves == []:
                return []
            said = ReadBack(heard.lines_in(_NOT_SET_ASIDE, within=moves), every, self._ear)
            return [
                known
                for known in facts
                if (
                    mistakes.is_changed(known, said)
                    if known.is_kept
                    else self._is_wrong(known, said, in_part=False)
                )
                and not (known.shape in ("code", "date") and known.stated_in(heard.text))
            ]

        put_forward = [
            known
            for known in agenda.facts
            if known.rivals or known.name in named or known.is_record or known.shape == "time"
        ]
        wrong = [*wrong_in(checks, agenda.facts), *wrong_in(plain, put_forward), *wrong_in(None, echoed)]
        if not wrong and checks and len(just_given) == 1 and just_given[0].is_given_whole:
            # "Did you say Mia Young?" need not be near the mark at all.
            slots = {mention.slot for move in checks for mention in move.mentions}
            is_confirmed = any(known.may_be_in(heard.text, spoken=self._spoken) for known in agenda.facts)
            wrong = list(just_given) if slots & {asks.ECHO, just_given[0].name} and not is_confirmed else []
        return tuple(dict.fromkeys(wrong))

    def _is_wrong(self, known: Slot, said: ReadBack, *, in_part: bool = True) -> bool:
        """With `in_part`, the end of a long code will do for it."""
        is_there = known.shape in ("code", "date") and any(map(known.stated_in, said.clauses))
        return (
            not is_there
            and mistakes.is_wrong(known, said, by_name=not self._doubts_its_ear(known))
            and not (in_part and any(map(known.is_called_by_its_end, said.clauses)))
        )

    def _doubts_its_ear(self, known: Slot) -> bool:
        """A recogniser gets a rare name wrong every time, so with no transcript one objection must do."""
        return self._ear == "recognised" and known in self._put_right


def _is_swapped(known: Slot, item: AgendaItem, heard: HeardTurn, put_forward: ReadBack) -> bool:
    """The person who is to come on is set aside, and the one who is to leave is put forward."""
    old = [each for each in item.facts if each.is_old and mistakes.is_person(each)]
    return (
        not known.is_old
        and any(each.stated_in(put_forward.text) for each in old)
        and known.stated_in(heard.text)
        and not known.may_be_in(put_forward.text.replace(known.fact.value.split()[-1], ""), spoken=False)
    )


def _fills_its_slot(known: Slot, heard: HeardTurn) -> bool:
    """A model has found a value for this very fact, and it has nothing in common with the caller's."""
    filling = [
        mention.value
        for move in heard.of("propose")
        for mention in move.mentions
        if mention.slot == known.name and mention.role == "proposed"
    ]
    if not known.is_given_whole or known.is_old or known.is_called_by_its_end(heard.text):
        return False
    if plain(known.fact.value) in ("yes", "no"):
        return False  # said in any words: "none", "included"
    if known.shape != "text":
        return any(value.kind == _KINDS.get(known.shape) for value in filling)
    own = telling_stems(" ".join((known.fact.value, known.fact.say or "", *known.fact.aliases)))
    said = [telling_stems(value.text) for value in filling if isinstance(value, Name)]
    is_a_name = len(known.fact.value.split()) <= _WORDS_IN_A_NAME  # a sentence may be put in any words
    return is_a_name and any(stems and not stems & own for stems in said)
