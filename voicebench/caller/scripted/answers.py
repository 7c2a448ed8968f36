"""Which facts a turn asks for or gets wrong, and saying them."""

import re
from collections import Counter
from collections.abc import Sequence

from voicebench.caller.scripted.agenda import Agenda
from voicebench.caller.scripted.facts import SHORTEST_CODE, Known, codes_in, named_in
from voicebench.caller.scripted.mistakes import (
    Ear,
    ReadBack,
    contradicted,
    is_passed_over,
    is_wrong,
    is_wrong_in_passing,
)
from voicebench.caller.scripted.rules import cues, everyday
from voicebench.caller.scripted.rules.turn import Turn, is_question
from voicebench.caller.scripted.statements import sentence
from voicebench.caller.scripted.words import characters, find
from voicebench.speech.hearing import spelled_in

_THOSE = re.compile(r"\b(?:provide|give|share|have|tell|specify|what is)\b.*\b(?:that|those|these|it|them)\b")
_RECAP = re.compile(r"(?:just )?to confirm (?:i will|you (?:want|would))")
_HOW_MANY = re.compile(r"\bhow (?:many|much)\b")
_CHOICE = re.compile(r"\b(?:which|choose|select|pick)\b|(?<!yes) or (?!no)")
_BARE_CHOICE = re.compile(r"\bwhich (?:one|of|would|do|is)\b|(?<!yes) or (?!no)")


class Answers:
    def __init__(self, agenda: Agenda, *, spoken: bool) -> None:
        self._agenda, self._spoken = agenda, spoken
        self._times_given: Counter[Known] = Counter()
        self._ear: Ear = "recognised" if spoken else "read"
        self._put_right: set[Known] = set()

    def listen(self, *, verbatim: bool) -> None:
        if self._spoken:
            self._ear = "heard" if verbatim else "recognised"

    def asked(self, turn: Turn) -> list[Known]:
        """Those that a question names without giving a value, or offers as one of several options."""
        facts, asked = self._agenda.remembered, []
        for at, clause in enumerate(turn.clauses):
            if not is_question(clause) or _RECAP.match(clause.words):
                continue
            # In a list, the value follows its label: "Cabin:", "Economy".
            labelled = turn.clauses[at : at + 1 + clause.text.endswith(":")]
            text = " ".join(each.text for each in labelled)
            words = " ".join(each.words for each in labelled)
            is_choice = bool(_CHOICE.search(words))
            is_open = is_choice or bool(cues.OPEN_QUESTION.search(words) or cues.SPELL.search(words))
            for known in named_in(clause.words, facts)[0]:
                has_value = (
                    known.stated_in(text) or known.is_shortened_in(text) or contradicted(known, text, facts)
                )
                if not has_value or (is_open and (known.shape != "code" or is_choice)):
                    asked.append(known)
            if cues.SPELL.search(words) or (is_choice and " with a " in words):
                asked += [
                    each for each in facts if each.shape == "name" and each.may_be_in(text, spoken=True)
                ]
            if is_choice:
                asked += [
                    known for known in self._agenda.facts if known.rival_in(text) and known.stated_in(text)
                ]
        return list(dict.fromkeys(asked))

    def implied(self, turn: Turn) -> list[Known]:
        """For a question that names nothing: "Could you provide those?", "Which one?", "How many?"."""
        facts, words = self._agenda.facts, turn.questions.words
        if _HOW_MANY.search(words):
            amounts = [known for known in facts if known.shape in ("number", "money")]
            return amounts if len(amounts) == 1 else []
        if _CHOICE.search(words):
            choices = [
                known for known in facts if known not in self._agenda.identity and known.shape != "number"
            ]
            offered = [known for known in choices if known.rival_in(turn.text) and known.stated_in(turn.text)]
            if not offered and _BARE_CHOICE.search(words):
                offered = [
                    known for known in choices if known.rival_in(turn.text) or known.stated_in(turn.text)
                ]
            if offered:
                return [known for known in offered if not self.was_given(known)] or offered
        if _THOSE.search(words) or self.lacks(turn):
            return [known for known in named_in(turn.words, facts)[0] if not known.stated_in(turn.text)]
        return []

    def hinted(self, turn: Turn) -> list[Known]:
        """The last resort, for "Who have I got here?" and "And the number?"."""
        words = turn.questions.words
        return [
            known
            for known in self._agenda.identity
            if any(find(hint, words) for hint in everyday.hints_for(known.name))
        ]

    def lacks(self, turn: Turn) -> bool:
        """Whether it asks for an everyday thing, such as a customer ID, that the goal does not hold."""
        return any(
            named_in(clause.words, self._agenda.remembered)[1]
            and not any(re.search(r"\d|\w{5}", code.text) for code in spelled_in(clause.text))
            for clause in turn.questions.clauses
        )

    def wrong_in(self, turn: Turn, facts: Sequence[Known]) -> tuple[Known, ...]:
        heard = ReadBack(turn.foreground, [*facts, *self._agenda.identity], self._ear)
        return tuple(
            known
            for known in facts
            if is_wrong(known, heard, by_name=not self._doubts_its_ear(known))
            and not (known.shape in ("code", "date") and _is_said_somewhere(known, turn))
        )

    def wrong_in_proposal(self, turn: Turn, facts: Sequence[Known]) -> tuple[Known, ...]:
        """The request's facts, or else those that say who the caller is."""
        every = [*facts, *(known for item in self._agenda.items for known in item.facts)]
        heard = ReadBack(turn.foreground, [*every, *self._agenda.identity], self._ear)
        taken = {known.name for known in facts}
        misread = self.wrong_in(turn, facts)
        wrong = tuple(
            known
            for known in facts
            if (known in misread and not _is_called_by_its_end(known, turn))
            or (not self._doubts_its_ear(known) and is_passed_over(known, heard))
        )
        return wrong or tuple(
            known
            for known in self._agenda.identity
            if known.name not in taken
            and not self._doubts_its_ear(known)
            and is_wrong_in_passing(known, heard)
        )

    def misheard(self, turn: Turn, just_given: Sequence[Known]) -> tuple[Known, ...]:
        """Those that a plain question gets wrong, or that the agent has just repeated wrongly."""
        checks = Turn(
            tuple(each for each in turn.questions.clauses if not cues.OPEN_QUESTION.search(each.words))
        )
        facts = self._agenda.facts
        if not checks.has(cues.CORRECT) and not checks.has(cues.IS_THAT):
            put_forward = [
                known for known in facts if known.rival_in(checks.text) and not checks.has(_CHOICE)
            ]
            echoed = [known for known in just_given if known.shape == "code" and known.is_given_whole]
            named = [known for known in named_in(checks.words, facts)[0] if known.shape == "code"]
            facts = list(dict.fromkeys([*echoed, *put_forward, *named]))
        wrong = self.wrong_in(turn, facts)
        if not wrong and checks.has(cues.CORRECT) and turn.has(cues.ECHO) and len(just_given) == 1:
            # "Did you say Mia Young?" need not be near the mark at all.
            is_confirmed = any(known.may_be_in(turn.text, spoken=self._spoken) for known in facts)
            return () if is_confirmed or not just_given[0].is_given_whole else tuple(just_given)
        return wrong

    def was_given(self, known: Known) -> bool:
        return known in self._times_given

    def note_correction(self, facts: Sequence[Known]) -> None:
        self._put_right.update(facts)

    def _doubts_its_ear(self, known: Known) -> bool:
        """A recogniser gets a rare name wrong every time, so with no transcript one objection must do."""
        return self._ear == "recognised" and known in self._put_right

    def say(self, facts: Sequence[Known], *, spelled: bool = False) -> list[str]:
        attempts = self._times_given if self._spoken else Counter()
        sentences = [sentence(known, attempts[known], spelled=spelled) for known in facts]
        self._times_given.update(facts)
        return list(dict.fromkeys(sentences))


def _is_said_somewhere(known: Known, turn: Turn) -> bool:
    """Clause by clause too, or the digits of "flight eight five. Two bags" would run together."""
    return known.stated_in(turn.text) or any(known.stated_in(clause.text) for clause in turn.clauses)


def _is_called_by_its_end(known: Known, turn: Turn) -> bool:
    """ "Order 8066" will do for W4168066, but four digits of a ZIP code are one too few."""
    own = characters(known.fact.value)
    said = (code for clause in turn.clauses for code, *_ in codes_in(clause.text))
    return known.shape == "code" and len(own) > SHORTEST_CODE + 2 and own[-SHORTEST_CODE:] in said
