"""A read-back as it reached the caller."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from voicebench.caller.scripted.facts import Known
from voicebench.caller.scripted.rules.turn import Turn
from voicebench.caller.scripted.words import characters, plain, word_set
from voicebench.speech import vocabulary
from voicebench.speech.hearing import sounds_like

# In a text call, in a voice call with the agent's transcript, or in one without.
Ear = Literal["read", "heard", "recognised"]

PROPER = r"(?!I['’])[A-ZÀ-Þ](?:['’-]?[^\W\d_])+\b(?<!['’]s)"  # a word with a capital
TIMES = word_set(
    "monday tuesday wednesday thursday friday saturday sunday "
    "day eve morning afternoon evening night christmas thanksgiving"
).union(vocabulary.MONTH_NUMBERS)
# "Destination:" with another label, a question or no real value after it.
_EMPTY_LABEL = re.compile(
    r":(?=\n(?:.*[:?]$|(?:please|not|none|same|unchanged|as|to be|tbd|all|both|every\w*|your?)\b))",
    re.IGNORECASE | re.MULTILINE,
)
# Of the agent and its firm, of the past, or of what is left alone.
_ASIDE = re.compile(
    r"\b(?:our|us|my name|you are (?:speaking|talking)|branch|questions|write to|contact|reach"
    r"|was|were|(?:old|previous|earlier|other) (?!passenger)\w+ (?:is|from)"
    r"|(?:is|are|will) not|stays?|remains?|unchanged|unaffected|untouched|leave (?:the|your)|keep(?:ing)?)\b"
)
_PART_BREAK = re.compile(r"(?<=,) (?=(?:and|but|while|though) (?!is|are|will|won))")
_PROPOSES = re.compile(r"\b(?:i will|i can|shall i|me to|going to) (?!not|leave|keep)")
_SOUNDS_THE_SAME, _SAME_BUT_FOR_VOWELS = 0.85, 0.75
_MAY_BE_OUR_MISTAKE = 0.5


@dataclass(frozen=True)
class ReadBack:
    turn: Turn
    facts: Sequence[Known]  # all that may rightly come up in it
    ear: Ear

    @property
    def text(self) -> str:
        return self.turn.text

    @cached_property
    def lines(self) -> str:
        """A clause a line, so that the last word of one is never joined to the first of the next."""
        return _EMPTY_LABEL.sub(".", "\n".join(clause.text for clause in self.turn.clauses))

    @cached_property
    def without_asides(self) -> "ReadBack":
        """Without "our branch is at 20 High Street" or "your Visa is not charged"."""
        kept = (
            replace(clause, text=part, words=plain(part))
            for clause in self.turn.clauses
            for part in _PART_BREAK.split(clause.text)
            if _PROPOSES.search(plain(part)) or not _ASIDE.search(plain(part))
        )
        return replace(self, turn=Turn(tuple(kept)))

    def takes(self, said: str, own: str) -> bool:
        """Whether a name passes for the right one. A reader can tell Jon from John; a listener cannot."""
        one, other = (characters(unicodedata.normalize("NFKD", name)) for name in (said, own))
        if one == other or self.ear == "read":
            return one == other
        if self.ear == "recognised":
            return sounds_like(said, own) >= _MAY_BE_OUR_MISTAKE
        from jellyfish import metaphone

        least = _SAME_BUT_FOR_VOWELS if metaphone(one) == metaphone(other) else _SOUNDS_THE_SAME
        return sounds_like(said, own) >= least and _last_vowel(one) == _last_vowel(other)


def _last_vowel(name: str) -> str:
    """All that tells Maria from Mario, or Erica from Eric."""
    return "".join(re.findall(r"([AO])H?$", name))
