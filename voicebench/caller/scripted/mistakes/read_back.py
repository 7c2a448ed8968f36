"""A read-back as it reached the caller."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.words import characters
from voicebench.language import vocabulary
from voicebench.language.tokens import word_set
from voicebench.language.values import sounds_like

# How the words arrived: as text, as speech with the agent's transcript, or through our recogniser.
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
_SOUNDS_THE_SAME, _SAME_BUT_FOR_VOWELS = 0.85, 0.75
_MAY_BE_OUR_MISTAKE = 0.5


@dataclass(frozen=True)
class ReadBack:
    clauses: tuple[str, ...]  # only the words in the roles that count
    facts: Sequence[Slot]  # all that may rightly come up in it
    ear: Ear

    @cached_property
    def text(self) -> str:
        return " ".join(self.clauses)

    @cached_property
    def lines(self) -> str:
        """A clause a line, so that the last word of one is never joined to the first of the next."""
        return _EMPTY_LABEL.sub(".", "\n".join(self.clauses))

    def takes(self, said: str, own: str) -> bool:
        """Whether a name passes for the right one. A reader can tell Jon from John; a listener cannot."""
        one, other = (characters(unicodedata.normalize("NFKD", name)) for name in (said, own))
        if one == other or self.ear == "read":
            return one == other
        if self.ear == "recognised":
            return sounds_like(said, own) >= _MAY_BE_OUR_MISTAKE
        from jellyfish import metaphone

        least = _SAME_BUT_FOR_VOWELS if metaphone(one) == metaphone(other) else _SOUNDS_THE_SAME
        openings = {re.sub("[AEIOU]", "A", metaphone(name)[:1]) for name in (one, other)}
        is_alike = len(openings) == 1 and _last_vowel(one) == _last_vowel(other)
        return is_alike and sounds_like(said, own) >= least


def _last_vowel(name: str) -> str:
    """A final A or O, which alone separates Maria from Mario, or Erica from Eric."""
    return "".join(re.findall(r"([AO])H?$", name))
