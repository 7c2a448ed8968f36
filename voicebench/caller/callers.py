"""Parses `--caller`, and checks that it can play the chosen tasks."""

from collections.abc import Iterable

from voicebench.errors import InputError, unknown
from voicebench.llm.endpoint import chat_model
from voicebench.world.task import Task


def caller_model(caller: str) -> str | None:
    """The chat model that plays the caller, or None for the scripted one."""
    if caller == "scripted":
        return None
    if (model := chat_model(caller)) is None:
        raise unknown("caller", caller, ["scripted", "chat:MODEL", "responses:MODEL"])
    return model


def check_caller(caller: str, tasks: Iterable[Task]) -> None:
    scripted = caller_model(caller) is None
    for task in tasks:
        if task.turns:
            continue
        if task.goal is None and not task.scenario:
            raise InputError(
                f"Task {task.id} has neither a `goal` nor a `scenario` nor `turns` for the caller to follow."
            )
        if task.goal is None and scripted:
            raise InputError(
                f"Task {task.id} is written in prose, which the scripted caller cannot follow. "
                "Add --caller chat:MODEL, or give the task a `goal`."
            )
