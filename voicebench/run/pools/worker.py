"""A worker process. It reads its plan and then its requests as JSON lines, and answers each with one line.

A request of null ends it.
"""

import asyncio
import json
import os
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TextIO

from voicebench.connect.options import WITH_SECRETS
from voicebench.errors import RequestRefused, VoicebenchError
from voicebench.files import adapter, file_notes
from voicebench.isolation import START_SECONDS, end_unless_told_again, has_hung_thread, serving
from voicebench.run.call_runner import CallLost, CallRunner
from voicebench.run.plan import RunPlan, open_domain
from voicebench.run.settings import Condition, PlannedCall, Settings
from voicebench.world.knowledge import prepare_search
from voicebench.world.solution import Solution
from voicebench.world.solving import solved_so_far
from voicebench.world.task import Task

_LONGEST_MESSAGE = 2000
_PULSE_SECONDS = 5
_FAILURES = {"lost": CallLost, "refused": RequestRefused, "fatal": VoicebenchError}
_SOLUTIONS = dict[str, dict[str, Solution]]


def plan_to_json(plan: RunPlan) -> dict[str, Any]:
    return {
        "settings": plan.settings.model_dump(mode="json", context=WITH_SECRETS),
        "tasks": [task.model_dump(mode="json", exclude_defaults=True) for task in plan.tasks],
        "conditions": [condition.model_dump(mode="json") for condition in plan.conditions],
        "solutions": adapter(_SOLUTIONS).dump_python(
            solved_so_far(plan.domain, plan.tasks), mode="json", exclude_defaults=True
        ),
    }


def plan_from_json(content: dict[str, Any]) -> RunPlan:
    settings = Settings.model_validate(content["settings"])
    tasks = tuple(map(Task.model_validate, content["tasks"]))
    conditions = tuple(map(Condition.model_validate, content["conditions"]))
    domain = open_domain(settings)
    domain.solutions.update(adapter(_SOLUTIONS).validate_python(content["solutions"]))
    return RunPlan(settings, domain, tasks, conditions, len(tasks))


def failure_to_json(error: OSError | VoicebenchError | CallLost) -> dict[str, Any]:
    if isinstance(error, OSError):
        file = error.filename and str(error.filename)
        return {"kind": "system", "text": error.strerror or str(error), "errno": error.errno, "file": file}
    kind = next(name for name, each in _FAILURES.items() if isinstance(error, each))
    return {"kind": kind, "text": str(error)[:_LONGEST_MESSAGE]}


def failure_from_json(content: dict[str, Any]) -> Exception:
    if content["kind"] == "system":
        return OSError(content["errno"], content["text"], content["file"])
    return _FAILURES[content["kind"]](content["text"])


async def _serve(requests: TextIO, answers: TextIO) -> None:
    loop = asyncio.get_running_loop()
    queue: asyncio.Queue[Any] = asyncio.Queue()

    def read() -> None:
        for line in requests:
            if line.endswith("\n"):
                loop.call_soon_threadsafe(queue.put_nowait, request := json.loads(line))
                if request is None:
                    return
        # The run was stopped or killed, so nothing more may be written to its folder.
        os._exit(0)

    def pulse() -> None:
        """Stops if users' code keeps the interpreter or this loop to itself."""
        end_unless_told_again(START_SECONDS)
        loop.call_later(_PULSE_SECONDS, pulse)

    @cache
    def call_runner() -> CallRunner:
        plan = plan_from_json(planned)
        prepare_search(plan.domain)
        return CallRunner(plan)

    async def handle(request: dict[str, Any]) -> None:
        call, failure = PlannedCall.model_validate(request["call"]), None
        try:
            await call_runner().place(call, Path(request["folder"]), request["crash"])
        except (OSError, VoicebenchError, CallLost) as error:
            failure = failure_to_json(error)
        with suppress(BrokenPipeError):
            print(
                json.dumps({"id": call.id, "failure": failure, "spent": has_hung_thread()}),
                file=answers,
                flush=True,
            )

    threading.Thread(target=read, daemon=True).start()
    pulse()
    planned = await queue.get()
    async with asyncio.TaskGroup() as group:
        while request := await queue.get():
            group.create_task(handle(request))
    if call_runner.cache_info().currsize:
        await call_runner().close()


if __name__ == "__main__":
    file_notes.enabled = False
    with serving() as pipes:
        asyncio.run(_serve(*pipes))
