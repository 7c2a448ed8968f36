"""Where calls are placed on this machine: in worker processes, or in the driver itself."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from voicebench.errors import InputError
from voicebench.run.call_runner import CallLost, CallRunner, prepare_models
from voicebench.run.plan import RunPlan
from voicebench.run.pools.worker import failure_from_json, plan_to_json
from voicebench.run.settings import PlannedCall

_MOST_DEFAULT_CALLS = 8  # each worker holds its own speech models
_TEXT_CALLS_WORTH_A_WORKER = 200  # fewer are done sooner than a process starts
_EXIT_SECONDS = 2


class Pool(Protocol):
    def prepared(self) -> AbstractContextManager[None]:
        """Does all the set-up that can fail, before the run's folder is touched."""

    async def open(self, calls: int) -> int:
        """Make ready for so many calls. Returns how many to place at once."""

    async def place(self, call: PlannedCall, folder: Path) -> None:
        """Leaves the call's files in `folder`, the score last, or raises `CallLost`."""

    async def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    def __init__(self, plan: RunPlan, concurrency: int | None, workers: int | None) -> None:
        if plan.settings.agent_options.needs_one_process:
            if (workers or 1) > 1:
                raise InputError(
                    "Only one process can listen on --tools-bind or --backend-bind. Use --workers 1."
                )
            workers = 1
        self._plan, self._concurrency, self._workers = plan, concurrency, workers
        self._load: dict[CallRunner | ProcessWorker, int] = {}

    @contextmanager
    def prepared(self) -> Iterator[None]:
        prepare_models(self._plan)
        yield

    async def open(self, calls: int) -> int:
        at_once = min(calls, self._concurrency or max(self._workers or 1, min(cores(), _MOST_DEFAULT_CALLS)))
        spoken = any(condition.profile for condition in self._plan.conditions)
        wanted = cores() if spoken else min(cores(), calls // _TEXT_CALLS_WORTH_A_WORKER)
        count = min(at_once, self._workers or wanted)
        self._load = (
            {ProcessWorker(self._plan): 0 for _ in range(count)} if count > 1 else {CallRunner(self._plan): 0}
        )
        return at_once

    async def place(self, call: PlannedCall, folder: Path) -> None:
        worker = min(self._load, key=self._load.__getitem__)
        self._load[worker] += 1
        try:
            await worker.place(call, folder)
        finally:
            self._load[worker] -= 1

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._load))


class ProcessWorker:
    """A worker process, which starts on first use and again after it has died."""

    def __init__(self, plan: RunPlan) -> None:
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
            await asyncio.wait([self._listener], timeout=_EXIT_SECONDS)
            if self._process.returncode is None:
                self._process.kill()
            await self._listener

    async def _start(self) -> None:
        # The worker must find the user's own modules where this process does. Calls run side by side
        # in processes, so maths libraries get one thread each.
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "voicebench.run.pools.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the driver to handle
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
        )
        self._listener = asyncio.create_task(self._listen(self._process))
        self._send(plan_to_json(self._plan))

    def _send(self, message: object) -> None:
        assert self._process is not None and self._process.stdin is not None
        if not self._process.stdin.is_closing():  # it has just died, as the listener is about to find
            self._process.stdin.write(json.dumps(message).encode() + b"\n")

    async def _listen(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout is not None
        while (line := await process.stdout.readline()).endswith(b"\n"):
            message = json.loads(line)
            self._answer(message["id"], message["failure"] and failure_from_json(message["failure"]))
        status = await process.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        for call in list(self._waiting):
            self._answer(call, CallLost(f"Its worker {how}."))

    def _answer(self, call: str, failure: Exception | None) -> None:
        answer = self._waiting.pop(call)
        if answer.cancelled():
            return
        if failure:
            answer.set_exception(failure)
        else:
            answer.set_result(None)
