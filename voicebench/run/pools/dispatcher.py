"""Hands a run's calls to a pool, and files each one as it finishes."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voicebench.connect.registry import parse_agent
from voicebench.errors import RequestRefused
from voicebench.log.call_log import SCORE
from voicebench.run.accounting import Budget
from voicebench.run.call_runner import CallLost
from voicebench.run.pools.local import LocalPool, Pool
from voicebench.run.pools.pacing import MOST_ATTEMPTS, FailureKind, Pacing
from voicebench.run.settings import PlannedCall
from voicebench.run.store.attempts import abandon_attempt, begin_attempt, ended_attempts, file_attempt
from voicebench.run.store.folder import Run
from voicebench.score.card import Card


class Watcher:
    """Receives a run's progress."""

    def started(self, planned: int, kept: int) -> None: ...
    def finished(self, card: Card) -> None: ...
    def noted(self, message: str) -> None: ...


@dataclass(frozen=True, slots=True)
class _Attempt:
    call: PlannedCall
    folder: Path
    concurrency_at_start: int


class Dispatcher:
    def __init__(
        self, run: Run, calls: Iterable[PlannedCall], pool: Pool, budget: Budget, watcher: Watcher
    ) -> None:
        self._run, self._pool, self._budget, self._watcher = run, pool, budget, watcher
        self._queue = deque(calls)
        # These are only scored. A worker on another machine could not see their files.
        self._ended = ended_attempts(run) if isinstance(pool, LocalPool) else {}
        self._running: dict[asyncio.Task[None], _Attempt] = {}
        self._pacing = Pacing(1)
        self._own_agent = parse_agent(run.settings.agent).name == "reference"
        self._wakeup = asyncio.Event()
        self._wake: Callable[[], object] = lambda: None
        self._refusal: RequestRefused | None = None
        self.interrupted = False
        self.placed: set[str] = set()  # the calls that it has filed

    @property
    def left_some(self) -> bool:
        return bool(self._queue)

    @property
    def given_up(self) -> str | None:
        return self._pacing.give_up_reason if self._queue else None

    def interrupt(self) -> None:
        """Stops the run. Safe in a signal handler."""
        self.interrupted = True
        with suppress(RuntimeError):  # the loop has closed
            self._wake()

    async def work(self) -> None:
        """Raises `RequestRefused` once the calls that were under way have ended."""
        loop = asyncio.get_running_loop()
        self._wake = lambda: loop.call_soon_threadsafe(self._wakeup.set)
        if not self._queue:
            return
        try:
            self._pacing = Pacing(await self._pool.open(len(self._queue)))
            while not self.interrupted and self._begin_calls():
                await self._wakeup.wait()
                self._wakeup.clear()
                for task in [task for task in self._running if task.done() and not self.interrupted]:
                    self._finish_attempt(task)
        finally:
            await self._cancel_running()
        if self._refusal:
            raise self._refusal

    def _begin_calls(self) -> bool:
        """Starts as many queued calls as are allowed, and returns whether any call is running."""
        while self._queue and len(self._running) < self._pacing.concurrency:
            if self._refusal or self._budget.exhausted or self._pacing.give_up_reason:
                break
            call = self._queue.popleft()
            folder = self._ended.pop(call.id, None) or begin_attempt(self._run, call)
            attempt = _Attempt(call, folder, self._pacing.concurrency)
            task = asyncio.create_task(self._place(attempt))
            task.add_done_callback(lambda _: self._wakeup.set())
            self._running[task] = attempt
        return bool(self._running)

    async def _place(self, attempt: _Attempt) -> None:
        await asyncio.sleep(self._pacing.pause)
        await self._pool.place(attempt.call, attempt.folder.resolve())

    def _finish_attempt(self, task: asyncio.Task[None]) -> None:
        attempt = self._running.pop(task)
        try:
            task.result()
        except CallLost as lost:
            if not self._retry_if_due(attempt, "lost", str(lost)):
                self._watcher.noted(f"Call {attempt.call.id} is given up after {MOST_ATTEMPTS} tries. {lost}")
            return
        except RequestRefused as refusal:
            self._refusal = self._refusal or refusal
            if not (attempt.folder / SCORE).exists():
                return
        file_attempt(self._run, attempt.call, attempt.folder)
        self.placed.add(attempt.call.id)
        card = self._run.card(attempt.call.id)
        self._budget.charge(card.usage)
        if not self._retry_if_due(attempt, self._failure_kind(card), card.unscored, card.caller_delays_ms):
            self._watcher.finished(card)

    def _failure_kind(self, card: Card) -> FailureKind | None:
        kind = card.cause.kind if card.cause and not card.scored else None
        if kind == "late":
            return "late"
        if self._own_agent and kind in ("never_connected", "harness_error"):
            return "lost"
        return "never_connected" if kind == "never_connected" else None

    def _retry_if_due(
        self, attempt: _Attempt, failure: FailureKind | None, why: str | None, delays_ms: Sequence[int] = ()
    ) -> bool:
        decision = self._pacing.ended(attempt.call.id, failure, attempt.concurrency_at_start, delays_ms)
        if decision.again:
            self._queue.appendleft(attempt.call)
            self._watcher.noted(f"Call {attempt.call.id} is placed again. {why}")
        if decision.lowered:
            self._watcher.noted(
                f"This machine cannot keep up with {attempt.concurrency_at_start} calls at once, "
                f"so the run goes on with --concurrency {self._pacing.concurrency}."
            )
        if decision.raised:
            self._watcher.noted(f"The caller is on time, so concurrency rises to {self._pacing.concurrency}.")
        return decision.again

    async def _cancel_running(self) -> None:
        while unfinished := [task for task in self._running if not task.done()]:
            for task in unfinished:
                task.cancel()
            # A call that was already ending can swallow one cancellation, hence the loop.
            await asyncio.wait(unfinished, timeout=1)
        await asyncio.gather(*self._running, return_exceptions=True)
        await self._pool.close()
        for attempt in self._running.values():
            abandon_attempt(attempt.folder)
