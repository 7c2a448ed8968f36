"""Which of a domain's writes a clause speaks of."""

import re
from collections.abc import Sequence

from voicebench.caller.scripted.clauses import Clause
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.words import Match, find, is_past, plain, stem
from voicebench.log.events import Write

_WORDS_WITHIN_AN_ACTION = 4
# Alone, these may stand for any write at all: "proceed with this change?"
_VAGUE_ACTIONS = frozenset({"change", "update", "modify", "modification", "add", "request", "refund"})
_REPLACES_A_CARD = re.compile(r"\breplace (?:your|the) \w+(?: card)? as (?:the|your) payment")
_SAYS_MORE = re.compile(r",|—|\b(?:I|and|but|so|while)\b")


class Actions:
    def __init__(self, writes: Sequence[Write]) -> None:
        # A write that declares no phrases still has its name.
        self.phrases = {write.tool: write.action or (write.tool,) for write in writes}

    def named_in(self, clause: Clause, *, vague: bool = True) -> set[str]:
        """The writes that a clause names, unless as done, as impossible or as left alone."""
        words = _REPLACES_A_CARD.sub("change payment", clause.words)
        if denial := cues.DENIED.search(words):
            words = words[: denial.start()] if clause.asks else words[denial.end() :].partition(" but ")[2]
        if not clause.asks and cues.LEFT_ALONE.search(words) and not _SAYS_MORE.search(clause.text):
            return set()
        found = [
            (tool, phrase, match)
            for tool, phrases in self.phrases.items()
            for phrase in phrases
            if vague or plain(phrase) not in _VAGUE_ACTIONS
            for match in find(phrase, words, slack=_WORDS_WITHIN_AN_ACTION)
        ]
        return {
            tool
            for tool, phrase, match in found
            if not any(other.beats(match) for *_, other in found) and not _is_history(words, phrase, match)
        }


def _is_history(words: str, phrase: str, match: Match) -> bool:
    """Nothing is proposed by "your line is suspended", unlike "it will be suspended"."""
    every, own = words.split(), set(map(stem, plain(phrase).split()))
    return any(
        is_past(every[at]) and not {"be", "like", "want", "get"} & set(every[max(0, at - 4) : at])
        for at in range(match.start, match.end)
        if stem(every[at]) in own
    )
