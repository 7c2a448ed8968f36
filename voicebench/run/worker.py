"""A worker process. It reads its plan and then its orders as JSON lines, and answers each order with one."""

import asyncio
import json
import os
import threading
from pathlib import Path
from typing import Any, TextIO

from voicebench.connect.options import WITH_SECRETS
from voicebench.errors import VoicebenchError
from voicebench.run.placer import Placer
from voicebench.run.plan import Plan, open_domain
from voicebench.run.settings import Condition, PlannedCall, Settings
from voicebench.world.knowledge import prepare_search
from voicebench.world.task import Task


def plan_to_json(plan: Plan) -> dict[str, Any]:
    return {
        "settings": plan.settings.model_dump(mode="json", context=WITH_SECRETS),
        "tasks": [task.model_dump(mode="json", exclude_defaults=True) for task in plan.tasks],
        "conditions": [condition.model_dump(mode="json") for condition in plan.conditions],
    }


def plan_from_json(content: dict[str, Any]) -> Plan:
    settings = Settings.model_validate(content["settings"])
    tasks = tuple(map(Task.model_validate, content["tasks"]))
    conditions = tuple(map(Condition.model_validate, content["conditions"]))
    return Plan(settings, open_domain(settings), tasks, conditions, len(tasks))


async def _serve(orders: TextIO, answers: TextIO) -> None:
    plan = plan_from_json(json.loads(orders.readline()))
    prepare_search(plan.domain)
    placer = Placer(plan)
    loop = asyncio.get_running_loop()
    queue: asyncio.Queue[str] = asyncio.Queue()

    def read() -> None:
        for line in orders:
            loop.call_soon_threadsafe(queue.put_nowait, line)
        # The run is over or was killed. Either way nothing more may be written to its folder.
        os._exit(0)

    async def carry_out(order: dict[str, Any]) -> None:
        call, error = PlannedCall.model_validate(order["call"]), None
        try:
            await placer.place(call, Path(order["folder"]))
        except (VoicebenchError, OSError) as failure:
            error = str(failure)
        print(json.dumps({"id": call.id, "error": error}), file=answers, flush=True)

    threading.Thread(target=read, daemon=True).start()
    async with asyncio.TaskGroup() as group:
        while True:
            group.create_task(carry_out(json.loads(await queue.get())))


if __name__ == "__main__":
    # Users' code may print, and that must not be taken for an answer.
    private_output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    asyncio.run(_serve(os.fdopen(os.dup(0), encoding="utf-8"), private_output))
