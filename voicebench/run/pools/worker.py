"""A worker process. It answers each request when its call has ended. A request of None ends it."""

import asyncio
import os
import threading
from functools import cache
from pathlib import Path
from typing import Any

from voicebench.connect.options import WITH_SECRETS
from voicebench.errors import RequestRefused, VoicebenchError
from voicebench.files import adapter, file_notes
from voicebench.isolation import START_SECONDS, end_unless_told_again
from voicebench.processes import ParentProcess
from voicebench.run.call_runner import Blame, CallLost, CallRunner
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


def serve_plan(driver: ParentProcess, planned: dict[str, Any]) -> None:
    file_notes.enabled = False
    asyncio.run(_serve(driver, planned))


async def _serve(driver: ParentProcess, planned: dict[str, Any]) -> None:
    loop = asyncio.get_running_loop()
    queue: asyncio.Queue[Any] = asyncio.Queue()

    def read() -> None:
        for request in driver.requests():
            loop.call_soon_threadsafe(queue.put_nowait, request)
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

    async def handle(call: PlannedCall, folder: Path, crash: Blame | None) -> None:
        failure = None
        try:
            await call_runner().place(call, folder, crash)
        except (OSError, VoicebenchError, CallLost) as error:
            failure = failure_to_json(error)
        driver.answer((call.id, failure))

    threading.Thread(target=read, daemon=True).start()
    pulse()
    async with asyncio.TaskGroup() as group:
        while request := await queue.get():
            group.create_task(handle(*request))
    if call_runner.cache_info().currsize:
        await call_runner().close()
