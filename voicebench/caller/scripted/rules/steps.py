"""Where a turn tells the caller to run one of the goal's own steps."""

import re
from collections.abc import Iterator, Mapping, Sequence

from voicebench.caller.scripted.clauses import LocatedClause
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.words import Phrases, content_stems, plain
from voicebench.language.reading import Mention, Move
from voicebench.language.values.typed import Name, Span
from voicebench.world.goal import OwnStep

_WORDS_WITHIN_A_CUE = 2
_COMPARISON = re.compile(
    r"(?<!\S)(?:compared (?:with|to)|than|unlike|instead of|over)\b[^,.;]*", re.IGNORECASE
)
_BUT = re.compile(r"\bbut\b")
# The agent speaks of what it will do itself.
_NOT_YET = re.compile(r"\b(?:help|assist)\w*\b|\blet me (?!know)|\b(?:before|once) (?:i|we)\b")
_AN_ORDER = re.compile(
    r"(?:^(?:please|just|now|simply)|\bgo ahead and|\byou can now|\b(?:can|could) you(?: please)?) "
    r"(?!(?:please|tell|give|provide|confirm|share|let|verify|read|note|to|so|i|checking)\b)"
)
_IN_THE_APP = re.compile(r"\b(?:open|use|run|tap|go to|head to) (?:\w+ ){0,4}(?:app|tool)\b")


class Steps:
    def __init__(self, steps: Mapping[str, OwnStep]) -> None:
        self._advised = [name for name, step in steps.items() if step.choices]
        self._handed_over = [name for name, step in steps.items() if not step.choices]
        cued = [(name, cue) for name, step in steps.items() for cue in (*step.cues, step.tool)]
        self._words = content_stems(" ".join(cue for name in self._handed_over for cue in steps[name].cues))
        self._cues = Phrases(cued, slack=_WORDS_WITHIN_A_CUE)

    def moves(self, located: LocatedClause) -> Iterator[Move]:
        names: list[str] = []
        for part in _BUT.split(located.clause.words):
            if cues.DENIED.search(part) or cues.WARNS.search(part) or _NOT_YET.search(part):
                continue
            names += [name for name, _, _ in self._cues.find(part.strip())]
            names += self._advised if cues.ADVISES.search(part) else []
            is_told = _IN_THE_APP.search(part) or (
                _AN_ORDER.search(part) and content_stems(part) & self._words
            )
            names += self._handed_over if is_told and len(self._handed_over) == 1 else []
        for name in dict.fromkeys(names):
            yield Move(located.span, "instruct", name)

    def passed_over(self, located: LocatedClause) -> Sequence[Mention]:
        """Options that are advised against, or only compared with."""
        text = located.clause.text
        if not self._advised:
            return ()
        if cues.WARNS.search(plain(text)):
            return [Mention(located.span, Name(text), "rejected")]
        return [
            Mention(
                Span(
                    located.positions[len(text[: found.start()].split())],
                    located.positions[len(text[: found.end()].split()) - 1],
                ),
                Name(found[0]),
                "rejected",
            )
            for found in _COMPARISON.finditer(text)
        ]
