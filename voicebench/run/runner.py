"""Carries out a plan: shares its calls among workers, and files each one as it finishes."""

import asyncio
import itertools
import os
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voicebench.connect.agents import parse_agent
from voicebench.errors import VoicebenchError
from voicebench.run.accounting import Budget
from voicebench.run.folder import ATTEMPTS, CALLS, Run
from voicebench.run.models import Models
from voicebench.run.opening import locked, start_or_resume
from voicebench.run.placer import Placer
from voicebench.run.plan import Plan
from voicebench.run.regrade import finish_judging
from voicebench.run.settings import PlannedCall
from voicebench.run.summary import write_summary
from voicebench.run.workers import ProcessWorker, Worker, WorkerLost
from voicebench.score.card import Card
from voicebench.speech.models import prepare
from voicebench.speech.voices import AGENT_VOICE, CALLER_VOICES
from voicebench.world.knowledge import prepare_search

_MOST_LOST_WORKERS = 3  # for one call
_MOST_DEFAULT_WORKERS = 8  # each holds its own speech models


class Watcher:
    """Hears how a run is going."""

    def started(self, planned: int, kept: int) -> None: ...
    def finished(self, card: Card) -> None: ...
    def noted(self, message: str) -> None: ...


@dataclass(frozen=True)
class Result:
    run: Run
    interrupted: bool = False
    over_budget: str | None = None  # why calls were left unplaced


def execute(
    plan: Plan,
    out: Path,
    *,
    concurrency: int | None = None,
    watcher: Watcher | None = None,
    budget: Budget | None = None,
) -> Result:
    """Calls that `out` already holds are kept, unless they were left unscored."""
    watcher, budget = watcher or Watcher(), budget or Budget()
    budget.check(plan.settings, out)
    prepare_models(plan)
    with locked(out):
        run = start_or_resume(plan, out)
        finish_judging(run, Models(plan.settings).judge)
        budget.open(run)
        cards = (run.card(call.id) for call in run.finished())
        kept = {card.call for card in cards if card.scored or card.awaits_judge}
        queue = deque(call for call in run.manifest.calls if call.id not in kept)
        watcher.started(len(run.manifest.calls), len(kept))
        interrupted = False
        try:
            asyncio.run(
                _Dispatcher(run, queue, budget, watcher.finished, watcher.noted).work(plan, concurrency)
            )
        except KeyboardInterrupt:
            interrupted = True
        write_summary(run)
    return Result(run, interrupted, budget.exhausted if queue else None)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prepare_models(plan: Plan) -> None:
    prepare_search(plan.domain)
    profiles = [condition.profile for condition in plan.conditions if condition.profile]
    if profiles:
        voices = {voice for profile in profiles for voice in profile.caller.voices or CALLER_VOICES}
        if parse_agent(plan.settings.agent).kind.synthesises:
            voices.add(AGENT_VOICE.model)
        prepare(voices, recogniser=True)


class _Dispatcher:
    def __init__(
        self,
        run: Run,
        queue: deque[PlannedCall],
        budget: Budget,
        finished: Callable[[Card], None],
        noted: Callable[[str], None],
    ) -> None:
        self._run, self._queue, self._finished, self._noted = run, queue, finished, noted
        self._budget = budget
        self._losses: Counter[str] = Counter()

    async def work(self, plan: Plan, concurrency: int | None) -> None:
        slots = min(concurrency or min(cores(), _MOST_DEFAULT_WORKERS), len(self._queue))
        processes = min(slots, cores()) if any(condition.profile for condition in plan.conditions) else 1
        if plan.settings.agent_options.needs_one_process:
            processes = 1
        workers: list[Worker] = (
            [ProcessWorker(plan) for _ in range(processes)] if processes > 1 else [Placer(plan)]
        )
        try:
            async with asyncio.TaskGroup() as group:
                for worker in itertools.islice(itertools.cycle(workers), slots):
                    group.create_task(self._keep_busy(worker))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        finally:
            await asyncio.gather(*(worker.close() for worker in workers))

    async def _keep_busy(self, worker: Worker) -> None:
        while self._queue and not self._budget.exhausted:
            call = self._queue.popleft()
            attempt = self._free_attempt(call)
            attempt.mkdir(parents=True)
            try:
                await worker.place(call, attempt.resolve())
            except WorkerLost as lost:
                self._losses[call.id] += 1
                if self._losses[call.id] >= _MOST_LOST_WORKERS:
                    raise VoicebenchError(
                        f"Call {call.id} was lost {_MOST_LOST_WORKERS} times: {lost}."
                    ) from lost
                self._noted(f"Call {call.id} is placed again: {lost}.")
                self._queue.appendleft(call)
            else:
                self._file(call, attempt)

    def _file(self, call: PlannedCall, attempt: Path) -> None:
        """A rename, so that a call is in the run whole or not at all."""
        (self._run.path / CALLS).mkdir(exist_ok=True)
        folder = self._run.folder(call.id)
        if folder.exists():
            folder.rename(self._free_attempt(call))
        attempt.rename(folder)
        card = self._run.card(call.id)
        self._budget.charge(card.usage)
        self._finished(card)

    def _free_attempt(self, call: PlannedCall) -> Path:
        paths = (self._run.path / ATTEMPTS / f"{call.id}.try{number}" for number in itertools.count(1))
        return next(path for path in paths if not path.exists())
