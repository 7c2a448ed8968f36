"""Runs a task's set-up and actions on a copy of the state in memory, once."""

import hashlib
from collections.abc import Iterable

from pydantic_core import to_jsonable_python

from voicebench.log.events import Side
from voicebench.world.changes import differences
from voicebench.world.domain import Domain
from voicebench.world.solution import Solution, SolvedStep, Unwrapped, patch_between, patched
from voicebench.world.task import Step, Task
from voicebench.world.world import World


def solve(domain: Domain, task: Task, actions: tuple[Step, ...] | None = None) -> Solution:
    """What the task's actions do, or `actions` in their place. The domain remembers the answer."""
    known = domain.solutions.setdefault(_key(task), {})
    variant = "" if actions is None else _digest("".join(step.model_dump_json() for step in actions))
    if variant not in known:
        other = task if actions is None else task.model_copy(update={"actions": actions})
        known[variant] = solve_afresh(domain, other)
    return known[variant]


def forget(domain: Domain, task: Task) -> None:
    """Has the task solved again, in this process, when it is next asked for."""
    domain.solutions.pop(_key(task), None)


def solved_so_far(domain: Domain, tasks: Iterable[Task]) -> dict[str, dict[str, Solution]]:
    """The part of `domain.solutions` that another process needs for these tasks."""
    return {key: domain.solutions[key] for key in map(_key, tasks) if key in domain.solutions}


def solve_afresh(domain: Domain, task: Task) -> Solution:
    world = World(domain, task)
    start = patch_between(domain.data, world.initial)
    plain_start = world.stored(start)
    start_is_whole = not world.store.memory and plain_start == start
    checks_at_start = _checks(world.afresh()) if task.checks else ()
    steps = tuple(_take(world, step) for step in task.actions)
    end = patch_between(world.initial, world.store.snapshot())
    official_end = end
    if task.official and domain.hooks.synchronise:
        # Upstream quirk: the target state is never synchronised.
        apart = world.afresh()
        apart.perform(task.actions, synchronise=False)
        official_end = patch_between(apart.initial, apart.store.snapshot())
    return Solution(
        start=plain_start,
        end=end,
        official_end=official_end if next(differences(end, official_end), None) else None,
        steps=steps,
        checks_at_start=checks_at_start,
        checks_at_end=_checks(world),
        start_is_whole=start_is_whole,
        end_is_whole=start_is_whole and not world.store.memory,
    )


def world_at_start(domain: Domain, task: Task) -> World:
    solution = solve(domain, task)
    return World(
        domain, task, initial=patched(domain.data, solution.start) if solution.start_is_whole else None
    )


def world_at_end(domain: Domain, task: Task) -> World:
    """A world in which the task's actions have been taken."""
    solution, world = solve(domain, task), world_at_start(domain, task)
    if solution.end_is_whole:
        world.move_to(patched(world.initial, solution.end))
    else:
        world.perform(task.actions)
    return world


def unwrap(world: World, by: Side, name: str, arguments: object) -> Unwrapped | None:
    if (found := world.unwrapped(by, name, arguments)) is None:
        return None
    tool, given = found
    return Unwrapped(tool.name, to_jsonable_python(dict(given), fallback=str), tool.writes)


def _take(world: World, step: Step) -> SolvedStep:
    call = step.by, step.tool, step.arguments
    unwrapped = unwrap(world, *call) if world.task.documents else None
    write, result = world.describe(*call), world.run(*call)
    error, changed = None if result.ok else result.text, bool(result.changes)
    if world.task.documents:
        return SolvedStep(write, error, changed, unwrapped, result.text, result.changes)
    return SolvedStep(write, error, changed)


def _checks(world: World) -> tuple[bool, ...]:
    return tuple(map(world.holds, world.task.checks))


def _key(task: Task) -> str:
    """The same for a task and for its copies with stress events."""
    return _digest(task.model_dump_json(exclude={"id", "stress"}))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
