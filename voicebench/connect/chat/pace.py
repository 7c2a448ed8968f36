"""Runs the cascade's stages beside the real clock, or in step with the simulated one."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import TypeAlias

from voicebench.log.time import Samples

Condition: TypeAlias = Callable[[], bool]
# A stage awaits its work. To let call time pass, it yields the condition on which it will go on.
Stage: TypeAlias = AsyncGenerator[Condition, None]


def _at_once() -> bool:
    return True


class Pace(ABC):
    @abstractmethod
    async def step(self) -> None:
        """Resumes each stage whose condition now holds. Raises what a stage raised."""

    @abstractmethod
    def after(self, delay: Samples) -> Condition:
        """A condition that holds after `delay` of simulated time, or at once on the real clock."""

    @abstractmethod
    async def close(self) -> None: ...


class RealPace(Pace):
    """The stages run beside the frames, and work takes the time that it takes."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self._changed = asyncio.Event()
        self._tasks = [asyncio.create_task(self._run(stage)) for stage in stages]

    async def step(self) -> None:
        for task in self._tasks:
            if task.done():
                task.result()
        self._changed.set()

    def after(self, delay: Samples) -> Condition:
        return _at_once

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _run(self, stage: Stage) -> None:
        async for holds in stage:
            while not holds():
                self._changed.clear()
                await self._changed.wait()


class SimulatedPace(Pace):
    """The frames wait for the stages, which run one at a time, so wall time cannot affect a call."""

    def __init__(self, stages: Sequence[Stage], now: Callable[[], Samples]) -> None:
        self._waiting: dict[Stage, Condition] = dict.fromkeys(stages, _at_once)
        self._now = now

    async def step(self) -> None:
        for stage in self._waiting:
            while self._waiting[stage]():
                self._waiting[stage] = await anext(stage)

    def after(self, delay: Samples) -> Condition:
        due = self._now() + delay
        return lambda: self._now() >= due

    async def close(self) -> None:
        for stage in self._waiting:
            await stage.aclose()
