"""From `--caller` to a brain for each call."""

from collections.abc import Callable, Iterable

from voicebench.caller.brain import Brain, Scene
from voicebench.caller.scripted import ScriptedBrain
from voicebench.errors import InputError, unknown
from voicebench.world.task import Task


def brain_maker(caller: str) -> Callable[[Scene], Brain]:
    if caller != "scripted":
        raise unknown("caller", caller, ["scripted", "chat:MODEL"])
    return ScriptedBrain


def check_caller(caller: str, tasks: Iterable[Task]) -> None:
    brain_maker(caller)
    prose = next((task for task in tasks if task.goal is None), None)
    if caller == "scripted" and prose:
        raise InputError(
            f"Task {prose.id} is written in prose, which the scripted caller cannot follow. "
            "Add --caller chat:MODEL, or give the task a `goal`."
        )
