"""Tools that the goal lets the caller run itself, when the agent tells it to."""

import re
from collections.abc import Sequence
from typing import Any

from voicebench.caller.brain import Scene
from voicebench.caller.scripted.agenda import Item
from voicebench.caller.scripted.clauses import Clause
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.skill import Report
from voicebench.caller.scripted.words import find
from voicebench.speech.hearing import mentions
from voicebench.world.goal import OwnStep

_WORDS_WITHIN_A_CUE = 2
_ADVISES = re.compile(
    r"\b(?:go with|recommend\w*|suggest|best|ideal|(?:good|great) (?:fit|choice)|right for you)\b"
)
_WARNS = re.compile(
    r"\b(?:not|never) (?:recommend|suggest|apply|the best|a good)|\bdo not\b(?! (?:want|have))"
)
_COMPARISON = re.compile(r"\b(?:compared (?:with|to)|than|unlike|instead of|over)\b[^,.;]*", re.IGNORECASE)


class OwnSteps:
    def __init__(self, scene: Scene) -> None:
        self._use_tool = scene.use_tool
        self._advised: dict[tuple[int, str], list[str]] = {}

    async def follow(self, clauses: Sequence[Clause], item: Item) -> Report | None:
        allowed = [
            clause
            for clause in clauses
            if not cues.DENIED.search(clause.words) and not _WARNS.search(clause.words)
        ]
        sentences: list[str] = []
        for step in list(item.steps):
            cued = [clause for clause in allowed if _calls_for(step, clause)]
            advice = {}
            for name, options in step.choices.items():
                if named := _options_in(cued, options) or _options_in(allowed, options):
                    self._advised[item.index, name] = named
                advice[name] = self._advised.get((item.index, name), [])
            if not cued or not all(advice.values()):
                continue
            if any(len(named) > 1 for named in advice.values()):
                return Report((*sentences, "Which one of those do you recommend for me?"), "ask")
            chosen = {name: named[0] for name, named in advice.items()}
            result = await self._use_tool(step.tool, _filled(step.arguments, chosen))
            if not result.ok:
                return Report((*sentences, "I tried that, but it did not work."))
            item.steps.remove(step)
            sentences.append(_filled(step.say, chosen | {"result": result.text}))
        return Report(tuple(dict.fromkeys(sentences))) if sentences else None


def _calls_for(step: OwnStep, clause: Clause) -> bool:
    if step.choices and _ADVISES.search(clause.words):
        return True
    return any(find(cue, clause.words, slack=_WORDS_WITHIN_A_CUE) for cue in (*step.cues, step.tool))


def _options_in(clauses: Sequence[Clause], options: Sequence[str]) -> list[str]:
    """Without one that is only part of another: "Gold Card" in "Business Gold Card"."""
    text = " ".join(_COMPARISON.sub("", clause.text) for clause in clauses)
    named = [option for option in options if mentions(text, option)]
    return [one for one in named if not any(one != other and mentions(other, one) for other in named)]


def _filled(value: Any, chosen: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, chosen) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, chosen) for item in value]
    if isinstance(value, str):
        for name, option in chosen.items():
            value = value.replace(f"{{{name}}}", option)
    return value
