"""The clocks that schedule a call's frames and work: real, simulated, and turn by turn for text."""

import asyncio
import heapq
import itertools
import time
from abc import ABC, abstractmethod
from array import array
from bisect import bisect
from collections.abc import Awaitable, Callable
from typing import TypeAlias, TypeVar

from voicebench.log.events import Lateness
from voicebench.log.time import RATE, Samples, from_seconds, ms, seconds

T = TypeVar("T")
Work: TypeAlias = Callable[[], Awaitable[None]]

_BUSY_MS = 2
# A speech model may take this long, and half the speech's length: several times what it needs.
_SPEECH_ALLOWANCE = ms(3000)


class CallClock(ABC):
    @abstractmethod
    def now(self) -> Samples: ...

    @abstractmethod
    def at(self, when: Samples, work: Work) -> None:
        """Do `work` at that time, or as soon as can be. If it raises, the call ends."""

    @abstractmethod
    async def reach(self, when: Samples) -> None: ...

    def at_wall(self, moment: float) -> Samples:
        """The call's time at a Unix time that has passed."""
        return max(0, self.now() - from_seconds(time.time() - moment))

    async def run_model(self, work: Callable[[], T], speech: Samples) -> T:
        """Runs a TTS or ASR job on this machine, for speech of about the given length."""
        return await asyncio.to_thread(work)

    def answered(self, late: Samples) -> None:  # noqa: B027
        """Notes how late this machine's speech models made one of the caller's answers."""

    def speech_overdue(self, due: Samples) -> None:  # noqa: B027
        """Notes that a speech model's result was needed by then. It counts like a late frame."""


class RealClock(CallClock):
    """Never stops: frames leave on absolute deadlines, and work runs beside them."""

    models_running = 0  # in all this process's calls

    def __init__(self, group: asyncio.TaskGroup, bound_ms: float) -> None:
        self._group, self._bound_ms = group, bound_ms
        self._origin: float | None = None
        self._late = array("d")
        self._speech_late_ms = 0.0
        self._answers_ms: list[int] = []
        self.overran_at: Samples | None = None  # when we were first later than the bound

    def start(self) -> None:
        self._origin = time.monotonic()

    def now(self) -> Samples:
        return 0 if self._origin is None else int((time.monotonic() - self._origin) * RATE)

    def at(self, when: Samples, work: Work) -> None:
        async def later() -> None:
            await asyncio.sleep(seconds(when - self.now()))
            await work()

        self._group.create_task(later())

    async def reach(self, when: Samples) -> None:
        await asyncio.sleep(seconds(when - self.now()))

    async def run_model(self, work: Callable[[], T], speech: Samples) -> T:
        """Counts a slow speech model as our lateness, like a late frame: the agent may give up waiting."""
        due = self.now() + _SPEECH_ALLOWANCE + speech // 2
        RealClock.models_running += 1
        try:
            return await super().run_model(work, speech)
        finally:
            RealClock.models_running -= 1
            self.speech_overdue(due)

    def speech_overdue(self, due: Samples) -> None:
        self._speech_late_ms = max(self._speech_late_ms, self._ms_past(due))

    def answered(self, late: Samples) -> None:
        self._answers_ms.append(late // ms(1))

    async def frame_left(self, due: Samples) -> None:
        self._late.append(late_ms := self._ms_past(due))
        if late_ms > _BUSY_MS:
            await asyncio.sleep(0)  # let other calls send their frames before our work goes on

    def lateness(self, at: Samples) -> Lateness:
        late = sorted(self._late) or [0.0]
        p99 = late[int(0.99 * len(late))]
        return Lateness(
            at=at,
            p99_ms=p99,
            max_ms=late[-1],
            bound_ms=self._bound_ms,
            speech_ms=self._speech_late_ms,
            answers_ms=tuple(self._answers_ms),
        )

    def _ms_past(self, due: Samples) -> float:
        now = self.now()
        late_ms = max(0, (now - due) * 10_000 // RATE) / 10
        if late_ms > self._bound_ms and self.overran_at is None:
            self.overran_at = now
        return late_ms


class SimulatedClock(CallClock):
    """A clock that stands still while work runs, one piece at a time, so that a call repeats exactly."""

    def __init__(self) -> None:
        self._now: Samples = 0
        self._due: list[tuple[Samples, int, Work]] = []
        self._order = itertools.count()

    def now(self) -> Samples:
        return self._now

    def at(self, when: Samples, work: Work) -> None:
        heapq.heappush(self._due, (when, next(self._order), work))

    async def reach(self, when: Samples) -> None:
        while self._due and self._due[0][0] <= when:
            due, _, work = heapq.heappop(self._due)
            self._now = max(self._now, due)
            await work()
        self._now = max(self._now, when)


class TurnClock(CallClock):
    """The clock of a text call, where time only puts things in order."""

    def __init__(self, group: asyncio.TaskGroup) -> None:
        self._group = group
        self._now: Samples = 0
        self._steps: list[tuple[float, Samples]] = [(time.time(), 0)]

    def now(self) -> Samples:
        return self._now

    def at_wall(self, moment: float) -> Samples:
        """In order within the second half of the step that was the latest then, after its message."""
        began, step = self._steps[max(0, bisect(self._steps, (moment, 0)) - 1)]
        since = max(0, moment - began)
        return step + from_seconds(0.55 + 0.4 * since / (since + 1))

    def at(self, when: Samples, work: Work) -> None:
        async def soon() -> None:
            await self.reach(when)
            await work()

        self._group.create_task(soon())

    async def reach(self, when: Samples) -> None:
        if when > self._now and when % RATE == 0:
            self._steps.append((time.time(), when))
        self._now = max(self._now, when)
