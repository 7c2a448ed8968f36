"""Places calls on a Ray cluster. Ray itself is imported only when `--ray` is given."""

import asyncio
import logging
import math
import os
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from voicebench.errors import InputError, VoicebenchError
from voicebench.extras import require_extra
from voicebench.files import write_atomically
from voicebench.log.call_log import SCORE
from voicebench.run.call_runner import CallLost
from voicebench.run.plan import RunPlan
from voicebench.run.pools.bundle import pack
from voicebench.run.pools.ray_node import RayWorker
from voicebench.run.pools.worker import failure_from_json
from voicebench.run.settings import PlannedCall

_CONNECT_SECONDS = 10
_QUIET_WAIT_SECONDS = 60
_MOST_FAILED_STARTS = 3  # in a row, for one worker


@dataclass(eq=False)
class _WorkerSlot:
    """A worker's slot in the pool. It is empty until the cluster has room, and again if its node dies."""

    actor: Any = None
    ready: bool = False
    load: int = 0


class RayPool:
    def __init__(
        self,
        plan: RunPlan,
        address: str,
        concurrency: int | None,
        workers: int | None,
        noted: Callable[[str], None],
    ) -> None:
        if plan.settings.agent_options.needs_one_process:
            raise InputError(
                "--ray starts many workers, which cannot share the port of --tools-bind or --backend-bind."
            )
        self._plan, self._address, self._noted = plan, address, noted
        self._concurrency, self._workers = concurrency, workers
        self._slots: list[_WorkerSlot] = []
        self._calls_each = 1
        self._starting: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._failure: Exception | None = None
        self._told_of_waiting = False

    @contextmanager
    def prepared(self) -> Iterator[None]:
        bundle = pack(self._plan)
        with _joined(self._address) as self._ray:
            self._bundle = self._ray.put(bundle)
            yield

    async def open(self, calls: int) -> int:
        workers = self._workers or int(self._ray.cluster_resources().get("CPU", 0)) or self._concurrency or 1
        at_once = min(calls, self._concurrency or workers)
        self._slots = [_WorkerSlot() for _ in range(min(workers, at_once))]
        self._calls_each = math.ceil(at_once / len(self._slots))
        for slot in self._slots:
            self._restart(slot)
        return at_once

    async def place(self, call: PlannedCall, folder: Path) -> None:
        slot = await self._acquire_slot()
        actor = slot.actor
        try:
            answer = await actor.place.remote(call.model_dump())
        except self._ray.exceptions.RayError as error:
            if slot.actor is actor and slot.ready:
                self._restart(slot)
            raise CallLost(f"Its Ray worker or node was lost ({type(error).__name__}).") from error
        finally:
            slot.load -= 1
            self._changed.set()
        for name, content in sorted(answer["files"].items(), key=lambda file: file[0] == SCORE):
            write_atomically(folder / Path(name).name, content)
        if answer["failure"]:
            raise failure_from_json(answer["failure"])

    async def close(self) -> None:
        for task in self._starting:
            task.cancel()
        await asyncio.gather(*self._starting, return_exceptions=True)
        closing = [asyncio.ensure_future(slot.actor.close.remote()) for slot in self._slots if slot.ready]
        if closing:
            await asyncio.wait([asyncio.gather(*closing, return_exceptions=True)], timeout=_CONNECT_SECONDS)
        for slot in self._slots:
            if slot.actor:
                self._ray.kill(slot.actor)

    async def _acquire_slot(self) -> _WorkerSlot:
        while not (free := [slot for slot in self._slots if slot.ready and slot.load < self._calls_each]):
            if self._failure:
                raise self._failure
            self._changed.clear()
            try:
                await asyncio.wait_for(self._changed.wait(), _QUIET_WAIT_SECONDS)
            except TimeoutError:
                if not (self._told_of_waiting or any(slot.ready for slot in self._slots)):
                    self._told_of_waiting = True
                    self._noted(
                        "Waiting for the Ray cluster: no CPU is free, or its nodes are fetching models."
                    )
        slot = min(free, key=lambda slot: slot.load)
        slot.load += 1
        return slot

    def _restart(self, slot: _WorkerSlot) -> None:
        slot.ready = False
        task = asyncio.create_task(self._start(slot))
        self._starting.add(task)
        task.add_done_callback(self._starting.discard)

    async def _start(self, slot: _WorkerSlot) -> None:
        # One more than its calls, so that `close` is never kept waiting.
        options = {"num_cpus": 1, "max_concurrency": self._calls_each + 1, "scheduling_strategy": "SPREAD"}
        for _ in range(_MOST_FAILED_STARTS):
            if slot.actor:
                self._ray.kill(slot.actor)
            slot.actor = self._ray.remote(**options)(RayWorker).remote()
            try:
                refusal = await slot.actor.open.remote(self._bundle, version("voicebench"))
            except self._ray.exceptions.RayError as error:
                last_line = str(error).strip().rpartition("\n")[2]
                refusal = f"{last_line} Every node needs voicebench installed."
            else:
                slot.ready = refusal is None
                break
        if refusal:
            self._failure = VoicebenchError(f"--ray: a worker could not start. {refusal}")
        self._changed.set()


@contextmanager
def _joined(address: str) -> Iterator[Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    require_extra("--ray", "ray", ["ray"])
    try:
        import ray
    except (ImportError, OSError) as error:
        raise InputError(f"--ray: Ray is installed but does not load ({error}).") from error

    if ray.is_initialized():  # a script has joined its cluster already
        yield ray
        return
    _check_reachable(address)
    try:
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        raise InputError(f"--ray {address}: {' '.join(str(error).split())}") from error
    try:
        yield ray
    finally:
        ray.shutdown()


def _check_reachable(address: str) -> None:
    """Fails fast on a wrong address, which Ray itself would retry for minutes."""
    if address == "auto":
        return
    match = re.fullmatch(r"(?:ray://)?\[?([\w.:-]+?)\]?:([0-9]{1,5})", address)
    if not match or int(match[2]) > 65535:
        raise InputError(f"--ray {address}: expected the head node's HOST:PORT, ray://HOST:PORT or auto.")
    try:
        socket.create_connection((match[1], int(match[2])), _CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise InputError(f"--ray {address}: no cluster answers there ({error}).") from error
