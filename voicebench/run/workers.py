"""The driver's handle on a worker process."""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Protocol

from voicebench.errors import VoicebenchError
from voicebench.run.plan import Plan
from voicebench.run.settings import PlannedCall
from voicebench.run.worker import plan_to_json


class WorkerLost(Exception):
    """The worker died, so the call must be placed again."""


class Worker(Protocol):
    async def place(self, call: PlannedCall, folder: Path) -> None: ...
    async def close(self) -> None: ...


class ProcessWorker:
    """Starts on first use, and again after it has died."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._process: asyncio.subprocess.Process | None = None
        self._listener: asyncio.Task[None] | None = None
        self._waiting: dict[str, asyncio.Future[None]] = {}
        self._starting = asyncio.Lock()

    async def place(self, call: PlannedCall, folder: Path) -> None:
        async with self._starting:
            if self._listener is None or self._listener.done():
                await self._start()
            answer = self._waiting[call.id] = asyncio.get_running_loop().create_future()
            self._send({"call": call.model_dump(), "folder": str(folder)})
        await answer

    async def close(self) -> None:
        if self._process and self._process.stdin and self._listener:
            self._process.stdin.close()
            if not (await asyncio.wait([self._listener], timeout=2))[0]:
                self._process.kill()
                await self._listener

    async def _start(self) -> None:
        # The worker must find the user's own modules where this process does. Calls run side by side
        # in processes, so maths libraries get one thread each.
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "voicebench.run.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the driver to handle
        )
        self._listener = asyncio.create_task(self._listen(self._process))
        self._send(plan_to_json(self._plan))

    def _send(self, message: object) -> None:
        assert self._process is not None and self._process.stdin is not None
        self._process.stdin.write(json.dumps(message).encode() + b"\n")

    async def _listen(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout is not None
        async for line in process.stdout:
            message = json.loads(line)
            answer = self._waiting.pop(message["id"])
            if answer.cancelled():
                continue
            if message["error"]:
                answer.set_exception(VoicebenchError(message["error"]))
            else:
                answer.set_result(None)
        status = await process.wait()
        while self._waiting:
            if not (answer := self._waiting.popitem()[1]).cancelled():
                answer.set_exception(WorkerLost(f"its worker ended with status {status}"))
