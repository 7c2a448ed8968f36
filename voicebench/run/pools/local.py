"""Where calls are placed on this machine: in worker processes, or in the driver itself."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from voicebench.errors import InputError
from voicebench.isolation import Crash, in_daemon_thread
from voicebench.processes import ChildProcess
from voicebench.run.call_runner import Blame, CallLost, CallRunner, prepare_models
from voicebench.run.plan import RunPlan
from voicebench.run.pools.crashes import blame_for, needs_a_worker
from voicebench.run.pools.worker import failure_from_json, plan_to_json, serve_plan
from voicebench.run.settings import PlannedCall

T = TypeVar("T")

_MOST_DEFAULT_CALLS = 8  # each worker holds its own speech models
_TEXT_CALLS_WORTH_A_WORKER = 200  # fewer are done sooner than a process starts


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
        self._leaving: set[CallRunner | ProcessWorker] = set()  # workers that take no further call
        self._suspects: set[str] = set()  # calls that shared a worker when users' code ended it
        self._room_for_suspects = asyncio.Semaphore(cores())

    @contextmanager
    def prepared(self) -> Iterator[None]:
        prepare_models(self._plan)
        yield

    async def open(self, calls: int) -> int:
        at_once = min(calls, self._concurrency or max(self._workers or 1, min(cores(), _MOST_DEFAULT_CALLS)))
        spoken = any(condition.profile for condition in self._plan.conditions)
        wanted = cores() if spoken else min(cores(), calls // _TEXT_CALLS_WORTH_A_WORKER)
        count = min(at_once, self._workers or wanted)
        if count > 1 or needs_a_worker(self._plan):
            self._load = {ProcessWorker(self._plan): 0 for _ in range(max(count, 1))}
        else:
            self._load = {CallRunner(self._plan.with_code_here()): 0}
        return at_once

    async def place(self, call: PlannedCall, folder: Path) -> None:
        if call.id in self._suspects and self._may_add_workers:
            async with self._room_for_suspects:
                self._load[alone := ProcessWorker(self._plan)] = 0
                self._leaving.add(alone)
                await self._place_with(alone, call, folder)
        else:
            staying = (worker for worker in self._load if worker not in self._leaving)
            await self._place_with(min(staying, key=self._load.__getitem__), call, folder)

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._load))

    @property
    def _may_add_workers(self) -> bool:
        return not self._plan.settings.agent_options.needs_one_process

    async def _place_with(
        self, worker: "CallRunner | ProcessWorker", call: PlannedCall, folder: Path
    ) -> None:
        self._load[worker] += 1
        try:
            await worker.place(call, folder)
        except WorkerDied as death:
            if (blame := blame_for(death.crash, self._plan)) is None:
                raise
            if not death.alone:
                self._suspects.add(call.id)
                raise
            await worker.place(call, folder, blame)
        finally:
            self._load[worker] -= 1
            await self._replace_if_spent(worker)

    async def _replace_if_spent(self, worker: "CallRunner | ProcessWorker") -> None:
        spent, idle = isinstance(worker, ProcessWorker) and worker.spent, not self._load[worker]
        if spent and self._may_add_workers and worker not in self._leaving:
            self._leaving.add(worker)
            self._load[ProcessWorker(self._plan)] = 0
        if idle and (spent or worker in self._leaving):
            await worker.close()


class WorkerDied(CallLost):
    def __init__(self, crash: Crash, *, alone: bool) -> None:
        super().__init__(f"Its worker {crash}.")
        self.crash, self.alone = crash, alone  # alone: it had no other call


class ProcessWorker:
    """A worker process, which starts on first use and again after it has died."""

    def __init__(self, plan: RunPlan) -> None:
        self._plan = plan
        self._child: ChildProcess | None = None
        self._listener: asyncio.Task[None] | None = None
        self._waiting: dict[str, asyncio.Future[None]] = {}
        self._starting = asyncio.Lock()

    @property
    def spent(self) -> bool:
        return self._child is not None and self._child.spent

    async def place(self, call: PlannedCall, folder: Path, crash: Blame | None = None) -> None:
        answer = asyncio.get_running_loop().create_future()
        try:
            async with self._starting:
                self._waiting[call.id] = answer
                if self._child is None or self._listener is None or self._listener.done():
                    self._child = self._plan.process.hand_over()
                    self._listener = asyncio.create_task(self._listen(self._child))
                    await _in_thread(partial(self._child.serve, serve_plan, plan_to_json(self._plan)))
                self._child.send((call, folder, crash))
            await answer
        finally:
            answer.cancel()  # if the run was stopped, nothing is left to read it

    async def close(self) -> None:
        async with self._starting:
            if self._child and self._listener and not self._listener.done():
                if not self._waiting:
                    self._child.send(None)
                await _in_thread(self._child.close)
                await self._listener

    async def _listen(self, child: ChildProcess) -> None:
        try:
            while True:
                call, failure = await _in_thread(child.receive)
                self._answer(call, failure and failure_from_json(failure))
        except EOFError:
            for call in (calls := list(self._waiting)):
                self._answer(call, WorkerDied(child.crash, alone=len(calls) == 1))

    def _answer(self, call: str, failure: Exception | None) -> None:
        answer = self._waiting.pop(call)
        if answer.cancelled():
            return
        if failure:
            answer.set_exception(failure)
        else:
            answer.set_result(None)


async def _in_thread(work: Callable[[], T]) -> T:
    """Not the loop's own threads, which are fewer than the workers may be."""
    return await asyncio.wrap_future(in_daemon_thread(work))
