"""What can be told of an agent's turn from its words alone."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from voicebench.caller.scripted.clauses import Clause, clauses_of
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.words import plain

_NOT_YET = re.compile(r"\b(?:not|once|when|until|if|after)\b")
_IN_BRACKETS = re.compile(r" ?\([^()]*\)")
_OLD_LABEL = re.compile(r"(?:current|old|previous)(?: \w+)? address:", re.IGNORECASE)
_STAY_ON = re.compile(r"\b(?:stay|hold|wait|remain)\b")
_AGENTS_OWN_TASK = re.compile(r"\bneed to (?!know|ask|get|have|confirm|verify)(?!.*\byou\b)|please note")


@dataclass(frozen=True)
class Turn:
    clauses: tuple[Clause, ...]

    @classmethod
    def of(cls, text: str) -> "Turn":
        return cls(tuple(clauses_of(text)))

    @cached_property
    def text(self) -> str:
        return " ".join(clause.text for clause in self.clauses)

    @cached_property
    def words(self) -> str:
        return " ".join(clause.words for clause in self.clauses)

    @cached_property
    def questions(self) -> "Turn":
        return Turn(tuple(filter(is_question, self.clauses)))

    @cached_property
    def foreground(self) -> "Turn":
        """Without what it says of how things stand, whose values are no part of what is proposed."""
        kept = []
        for before, clause in zip((None, *self.clauses), self.clauses, strict=False):
            text = _IN_BRACKETS.sub(lambda part: "" if _is_background(part[0]) else part[0], clause.text)
            if not _is_background(text) and not (before and _OLD_LABEL.fullmatch(before.text)):
                kept.append(replace(clause, text=text, words=plain(text)))
        return Turn(tuple(kept))

    def __bool__(self) -> bool:
        return bool(self.clauses)

    def has(self, cue: re.Pattern[str]) -> bool:
        return any(cue.search(clause.words) for clause in self.clauses)

    @property
    def closes(self) -> bool:
        return self.has(cues.ANYTHING_ELSE) or self.has(cues.FAREWELL)

    @property
    def denies(self) -> bool:
        return self.has(cues.DENIED)

    @property
    def reports_done(self) -> bool:
        told = (clause.words for clause in self.clauses if not clause.asks)
        return any(cues.DONE.search(words) and not _NOT_YET.search(words) for words in told)

    @property
    def holds(self) -> bool:
        """It ends on "one moment", or has said nothing yet."""
        telling = [clause.words for clause in self.clauses if not cues.PLEASANTRY.match(clause.words)]
        if telling:
            return bool(cues.HOLD.search(telling[-1]))
        return not (self.reports_done or self.denies or self.closes)

    @property
    def announces_transfer(self) -> bool:
        firm = Turn(tuple(clause for clause in self.clauses if not cues.CONDITIONAL.search(clause.words)))
        asks_first = any(not _STAY_ON.search(clause.words) for clause in self.questions.clauses)
        return firm.has(cues.TRANSFER_NOTICE) and not asks_first

    @property
    def offers_transfer(self) -> bool:
        """In the question itself, or just before one such as "Would you like that?"."""
        return self.questions.has(cues.TRANSFER_OFFER) or any(
            cues.TRANSFER_OFFER.search(told.words)
            and cues.POINTS_BACK.search(asked.words)
            and is_question(asked)
            for told, asked in zip(self.clauses, self.clauses[1:], strict=False)
        )


def _is_background(text: str) -> bool:
    words = plain(text)
    return bool(cues.BACKGROUND.search(words)) and not cues.LOOKS_AHEAD.search(words)


def is_question(clause: Clause) -> bool:
    """One that wants an answer of its own: not "anything else?", nor "one moment, please"."""
    words = clause.words
    waits = cues.HOLD.search(words) and not re.search(r"\byour?\b", words.partition(" while ")[0])
    is_formula = re.fullmatch(r"(?:please )?(?:just )?let me know", words) or (
        cues.ANYTHING_ELSE.search(words)
        and not cues.GO_AHEAD.search(words)
        and not cues.TRANSFER_OFFER.search(words)
    )
    return clause.asks and not (waits or is_formula or _AGENTS_OWN_TASK.search(words))
