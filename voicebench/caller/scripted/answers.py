"""Which facts a turn asks for, and saying them."""

import re
from collections import Counter
from collections.abc import Sequence

from voicebench.caller.scripted import cues
from voicebench.caller.scripted.agenda import Agenda
from voicebench.caller.scripted.clauses import Clause
from voicebench.caller.scripted.facts import Known, named_in

_POINTS_BACK = re.compile(
    r"\b(?:provide|give|share|have|tell|specify|what is)\b.*\b(?:that|those|these|it|them)\b"
)
_HOW_MANY = re.compile(r"\bhow (?:many|much)\b")


class Answers:
    def __init__(self, agenda: Agenda, *, spoken: bool) -> None:
        self._agenda, self._spoken = agenda, spoken
        self._times_given: Counter[Known] = Counter()

    def asked(self, clauses: Sequence[Clause]) -> list[Known]:
        """Those that a question names without giving a value, or offers as one of several options."""
        facts, asked = self._agenda.facts, []
        for at, clause in enumerate(clauses):
            if not is_question(clause):
                continue
            # In a list, the value follows its label: "Cabin:", "Economy".
            text = " ".join(each.text for each in clauses[at : at + 1 + clause.text.endswith(":")])
            is_choice = " or " in clause.words
            is_open = bool(cues.OPEN_QUESTION.search(clause.words)) or bool(cues.SPELL.search(clause.words))
            for known in named_in(clause.words, facts)[0]:
                has_value = known.stated_in(text) or known.contradicted_by(text, facts)
                if not has_value or ((is_choice or is_open) and known.shape != "code"):
                    asked.append(known)
            if is_choice:
                asked += [known for known in facts if known.rival_in(text) and known.stated_in(text)]
        return list(dict.fromkeys(asked))

    def implied(self, clauses: Sequence[Clause]) -> list[Known]:
        """For a question that names nothing: "Could you provide those?", "Which one?", "How many?"."""
        facts = self._agenda.facts
        questions = " ".join(clause.words for clause in clauses if is_question(clause))
        if _HOW_MANY.search(questions):
            amounts = [known for known in facts if known.shape in ("number", "money")]
            return amounts if len(amounts) == 1 else []
        text = " ".join(clause.text for clause in clauses)
        if re.search(r"\b(?:which|choose|select|pick)\b| or ", questions):
            choices = [known for known in facts if known not in self._agenda.identity]
            offered = [known for known in choices if known.rival_in(text) or known.stated_in(text)]
            return [known for known in offered if not self.was_given(known)] or offered
        if _POINTS_BACK.search(questions) or self.lacks(clauses):
            named = named_in(" ".join(clause.words for clause in clauses), facts)[0]
            return [known for known in named if not known.stated_in(text)]
        return []

    def lacks(self, clauses: Sequence[Clause]) -> bool:
        """Whether the turn asks for an everyday thing, such as a customer ID, that the goal does not hold."""
        return any(named_in(clause.words, self._agenda.facts)[1] for clause in clauses if is_question(clause))

    def was_given(self, known: Known) -> bool:
        return known in self._times_given

    def say(self, facts: Sequence[Known], *, spelled: bool = False) -> list[str]:
        sentences = [
            known.sentence(self._times_given[known] if self._spoken else 0, spelled=spelled)
            for known in facts
        ]
        self._times_given.update(facts)
        return list(dict.fromkeys(sentences))


def is_question(clause: Clause) -> bool:
    """A question that wants an answer of its own: not "anything else?", nor "one moment, please"."""
    words = clause.words
    waits = cues.HOLD.search(words) and not re.search(r"\b(?:you|your)\b", words.partition(" while ")[0])
    is_formula = cues.ANYTHING_ELSE.search(words) or re.fullmatch(r"(?:please )?(?:just )?let me know", words)
    is_own_task = re.search(r"\bneed to (?!know|ask|get|have|confirm|verify)", words) and " you " not in words
    return clause.asks and not (waits or is_formula or is_own_task or "please note" in words)
