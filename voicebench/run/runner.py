"""Carries out a plan in its folder: takes up what is there, has the rest placed, and sums up."""

import asyncio
import errno
import os
import shlex
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from voicebench.errors import RequestRefused, VoicebenchError
from voicebench.llm.prices import read_prices
from voicebench.run.accounting import Budget
from voicebench.run.models import Models
from voicebench.run.own_backend import why_one_at_a_time
from voicebench.run.plan import RunPlan
from voicebench.run.pools.dispatcher import Dispatcher, Watcher
from voicebench.run.pools.local import LocalPool, Pool
from voicebench.run.pools.ray_pool import RayPool
from voicebench.run.redact.runs import tidied
from voicebench.run.regrade import finish_scoring, rebuild_scores
from voicebench.run.resume import note_refusal, start_or_resume
from voicebench.run.settings import RunOptions
from voicebench.run.store.attempts import still_to_place
from voicebench.run.store.folder import Run
from voicebench.run.store.opening import locked, new_folder
from voicebench.run.store.resumed import Resumption, write_resumption
from voicebench.run.summary import write_summary

T = TypeVar("T")

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
# `timeout` and some launchers pass one signal on twice, which must not count as a second Ctrl-C.
_ECHO_SECONDS = 1.0


@dataclass(frozen=True)
class Result:
    run: Run
    interrupted: bool = False
    over_budget: str | None = None  # this and `given_up` say why calls were left unplaced
    given_up: str | None = None


def execute(plan: RunPlan, options: RunOptions, watcher: Watcher | None = None) -> Result:
    """Calls that the run's folder already holds are kept, unless they were broken off with no verdict."""
    watcher, budget = watcher or Watcher(), Budget(read_prices(options.prices), options.max_cost)
    out = Path(options.out).expanduser() if options.out else new_folder(plan.domain.name)
    budget.check(plan.settings, out)
    if reason := why_one_at_a_time(plan.domain, plan.settings):
        if max(options.concurrency or 1, options.workers or 1) > 1:
            watcher.noted(f"Calls run one at a time, as {reason}.")
        options = options.model_copy(update={"concurrency": 1, "workers": 1})
    pool: Pool = (
        RayPool(plan, options.ray, options.concurrency, options.workers, watcher.noted)
        if options.ray is not None
        else LocalPool(plan, options.concurrency, options.workers)
    )
    try:
        with pool.prepared(), locked(out):
            run = start_or_resume(plan, out)
            models = Models(plan.settings)
            rebuild_scores(run, models.judge, watcher.noted)
            calls = still_to_place(run)
            finish_scoring(run, models.judge, models.reader)
            budget.open(run)
            kept = len(run.manifest.calls) - len(calls)
            watcher.started(len(run.manifest.calls), kept)
            dispatcher = Dispatcher(run, calls, pool, budget, watcher)
            with stopping_on_signals(dispatcher.interrupt), tidied(run):
                _place_and_sum_up(run, dispatcher)
            write_resumption(run, Resumption(kept, placed=len(dispatcher.placed)))
    except OSError as error:
        raise VoicebenchError(_stopped_by(error, out)) from error
    except RequestRefused as refusal:
        note_refusal(out)
        raise RequestRefused(f"{refusal}\nThe run stopped. {_how_to_resume(out)}") from None
    over_budget = budget.exhausted if dispatcher.left_some else None
    return Result(run, dispatcher.interrupted, over_budget, dispatcher.given_up)


def _place_and_sum_up(run: Run, dispatcher: Dispatcher) -> None:
    try:
        asyncio.run(dispatcher.work())
    except BaseException:
        with suppress(OSError):
            write_summary(run)
        raise
    write_summary(run)


def _stopped_by(error: OSError, out: Path) -> str:
    cause = "The disk is full" if error.errno in _NO_ROOM else str(error.strerror or error).rstrip(".")
    place = f" ({error.filename})" if error.filename else ""
    return f"{cause}{place}, so the run stopped. {_how_to_resume(out)}"


def _how_to_resume(out: Path) -> str:
    return (
        "Every finished call is kept. "
        f"Put that right, and run the same command with --out {shlex.quote(str(out))}"
    )


def outside_any_event_loop(work: Callable[[], T]) -> T:
    """A notebook or an async test already has an event loop running, and calls need their own."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(work).result()
    return work()


@contextmanager
def stopping_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """The first Ctrl-C or SIGTERM calls `stop`. A later one ends the process, which a run survives."""
    first: float | None = None

    def handle(*_: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            stop()
        elif time.monotonic() - first > _ECHO_SECONDS:
            os._exit(128 + signal.SIGINT)

    # Only the main thread may set a handler.
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    earlier = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler or signal.SIG_DFL)
