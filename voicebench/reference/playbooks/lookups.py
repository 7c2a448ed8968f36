"""Finding a caller, and their records, from what was heard over a bad line."""

import re
from collections.abc import Iterable
from typing import Any

from rapidfuzz.distance import Levenshtein

from voicebench.language.values import digits_in, spelled_in
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.phrases import says

_MAX_EDIT_DISTANCE = (
    2  # wrong, lost or extra characters in an ID that is still taken for one of the caller's own
)
_OTHERS = r"neighbou?r|friend|colleague|wife|husband|sister|brother|mother|father"
_SHORTEST_ENDING = 4
_MOST_MISSES = 8  # a failed look-up is a tool error, and a call may end at ten


class Search:
    """Looks up guesses at who is calling. None is tried twice, and few are allowed to fail."""

    def __init__(self, call: Dialogue) -> None:
        self._call = call
        self._missed: list[dict[str, str]] = []

    async def first_hit(self, tool: str, guesses: Iterable[dict[str, str]], most: int = 1) -> Any:
        for guess in guesses:
            if most and guess not in self._missed and len(self._missed) < _MOST_MISSES:
                if hit := await self._call.look_up(tool, **guess):
                    return hit
                self._missed.append(guess)
                most -= 1
        return None


def lacks_it(text: str) -> bool:
    return says(text, r"(don't|do not|can't|cannot) (have|know|remember|recall|find)")


def is_for_another(request: str) -> bool:
    return says(request, rf"({_OTHERS})('s| placed| has a)|(his|her|their) own")


def own_id(text: str, ids: Iterable[str]) -> str | None:
    """The one of `ids` that the caller said exactly, nearly, or by its last characters."""
    runs = [run.text for run in spelled_in(text)] + [run.digits for run in digits_in(text)]
    runs += ["".join(run.text for run in spelled_in(text))]
    heard = [run for run in runs if len(run) >= _SHORTEST_ENDING]

    def slips(known: str) -> int:
        bare = known.lstrip("#")
        forms = (bare, re.sub(r"^\D+(?=\d{5})", "", bare))
        distances = (
            0 if bare.endswith(run) else Levenshtein.distance(run, form) for run in heard for form in forms
        )
        return min(distances, default=len(known))

    ranked = sorted((slips(known), known) for known in ids)
    is_clear = (
        ranked and ranked[0][0] <= _MAX_EDIT_DISTANCE and (len(ranked) == 1 or ranked[1][0] > ranked[0][0])
    )
    return ranked[0][1] if is_clear else None
