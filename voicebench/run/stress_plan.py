"""`--stress`: the events in turn, each with a task in which it can fire."""

import itertools
from collections import Counter
from collections.abc import Sequence

from voicebench.errors import InputError, unknown
from voicebench.world.domain import Domain
from voicebench.world.stress import CALLERS_EVENTS, STRESS_KINDS, fits
from voicebench.world.task import Stress, StressKind, Task


def stress_kinds(names: Sequence[str]) -> list[StressKind]:
    for name in names:
        if name not in ("all", *STRESS_KINDS):
            raise unknown("stress event", name, STRESS_KINDS)
    return [kind for kind in STRESS_KINDS if kind in names or ("all" in names and kind in CALLERS_EVENTS)]


def stressed_tasks(
    domain: Domain, pool: Sequence[Task], kinds: Sequence[StressKind], count: int
) -> list[Task]:
    """Up to `count` pairs. Each event takes the least used task that fits it, earliest in `pool` first."""
    fitting = {kind: [task for task in pool if fits(domain, task, kind)] for kind in kinds}
    if not any(fitting.values()):
        raise InputError(
            f"None of these {domain.name} tasks has a place for {' or '.join(kinds)}. "
            "docs/how-to/stress-and-sweep.md says what each event needs."
        )
    uses: Counter[str] = Counter()
    stressed: list[Task] = []
    for kind in itertools.cycle(kinds):
        if len(stressed) == count or not any(fitting.values()):
            break
        if fitting[kind]:
            task = min(fitting[kind], key=lambda task: uses[task.id])
            fitting[kind].remove(task)
            uses[task.id] += 1
            stressed.append(_with_event(task, kind))
    return stressed


def task_named(domain: Domain, name: str) -> Task:
    """A task of the domain's, or one with a stress event, by the name that it has in a run: TASK--EVENT."""
    for kind in STRESS_KINDS:
        plain = name.removesuffix(f"--{kind}")
        if name not in domain.all_tasks and plain in domain.all_tasks:
            if not fits(domain, domain.task(plain), kind):
                raise InputError(f"Task {plain} has no place for the stress event {kind}.")
            return _with_event(domain.task(plain), kind)
    return domain.task(name)


def _with_event(task: Task, kind: StressKind) -> Task:
    return task.model_copy(update={"id": f"{task.id}--{kind}", "stress": Stress(kind=kind)})
