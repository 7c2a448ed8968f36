"""Tools that the goal lets the caller run itself, when the agent tells it to."""

from collections.abc import Sequence
from typing import Any

from voicebench.caller.brain import CallerContext
from voicebench.caller.scripted.agenda import AgendaItem
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.skill import Report
from voicebench.language.reading import Role
from voicebench.language.values import mentions
from voicebench.world.goal import OwnStep

_ADVISED: tuple[Role, ...] = ("proposed",)
_NOT_PASSED_OVER: tuple[Role, ...] = ("proposed", "option", "current", "unknown")


def step_name(step: OwnStep) -> str:
    """The tool's name with the step's first cue, which separates steps that share a tool."""
    return "_".join((step.tool, *(step.cues[0].split() if step.cues else ())))


class OwnSteps:
    def __init__(self, context: CallerContext) -> None:
        self._use_tool = context.use_tool
        self._advised: dict[tuple[int, str], list[str]] = {}
        self._reports: dict[str, str] = {}  # of the steps that have been run

    async def follow(self, heard: HeardTurn, item: AgendaItem) -> Report | None:
        sentences: list[str] = []
        for step in list(item.steps):
            told = [
                move for move in heard.of("instruct") if move.tool == step_name(step) and not move.negated
            ]
            advice = {}
            for name, options in step.choices.items():
                if named := (
                    _options_in(heard.lines_in(_ADVISED, within=told), options)
                    or _options_in(heard.lines_in(_NOT_PASSED_OVER, within=told), options)
                    or _options_in(heard.lines_in(_NOT_PASSED_OVER), options)
                ):
                    self._advised[item.index, name] = named
                advice[name] = self._advised.get((item.index, name), [])
            if not told or not all(advice.values()):
                continue
            if any(len(named) > 1 for named in advice.values()):
                return Report((*sentences, "Which one of those do you recommend for me?"), "ask")
            chosen = {name: named[0] for name, named in advice.items()}
            result = await self._use_tool(step.tool, _filled(step.arguments, chosen))
            if not result.ok:
                return Report((*sentences, "I tried that, but it did not work."))
            item.steps.remove(step)
            self._reports[step_name(step)] = _filled(step.say, chosen | {"result": result.text})
            sentences.append(self._reports[step_name(step)])
        return Report(tuple(dict.fromkeys(sentences))) if sentences else None

    def asked_again(self, heard: HeardTurn) -> Report | None:
        """The reply when told to repeat a step that has been run, since each is run only once."""
        if any(move.tool in self._reports for move in heard.of("instruct")) and not heard.closes:
            is_asked = heard.questions and not heard.reports_done
            return Report(("I have already done that, and it went through.",)) if is_asked else None
        return None


def _options_in(lines: Sequence[str], options: Sequence[str]) -> list[str]:
    """The options named, less any that is part of another: "Gold Card" in "Business Gold Card"."""
    text = " ".join(lines)
    named = [option for option in options if mentions(text, option)]
    named = named or [option for option in options if _own_part(option, options) in text.split()]
    return [one for one in named if not any(one != other and mentions(other, one) for other in named)]


def _own_part(option: str, options: Sequence[str]) -> str:
    """The option without the words that all options share: "Gold" for "Gold Card"."""
    shared = set.intersection(*(set(each.split()) for each in options))
    return " ".join(word for word in option.split() if word not in shared)


def _filled(value: Any, chosen: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, chosen) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, chosen) for item in value]
    if isinstance(value, str):
        for name, option in chosen.items():
            value = value.replace(f"{{{name}}}", option)
    return value
