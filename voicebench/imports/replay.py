"""Grades recorded tool calls with the scorer that grades live calls."""

from dataclasses import dataclass
from typing import Any

from voicebench.score.outcome import outcome
from voicebench.tau.replay import ReplayCase, perform
from voicebench.world.domain import Domain
from voicebench.world.task import Component


@dataclass(frozen=True, slots=True)
class Replayed:
    id: str
    task_id: str
    reward: float
    our_verdict: bool
    ok: list[bool]  # for each step
    changes: dict[str, Any]
    # Every component, whether or not it counts, under the names that tau2-bench's results give them.
    db: bool
    env_assertions: list[bool]
    actions: list[bool]
    communicate: list[bool]
    unjudged: int


def replay(case: ReplayCase, domain: Domain) -> Replayed:
    log, task = perform(case, domain), domain.task(case.task_id)
    graded = outcome(log, domain, task)

    def met(component: Component) -> list[bool]:
        items = (item for item in graded.items if item.component == component)
        return [item.met_officially if task.official else item.met for item in items]

    return Replayed(
        id=case.id,
        task_id=task.id,
        reward=float(graded.passed),
        our_verdict=graded.our_verdict,
        ok=[use.ok for use in log.tool_uses()],
        changes=graded.actual_changes,
        db=all(met("state")),
        env_assertions=met("checks"),
        actions=met("actions"),
        communicate=met("facts"),
        unjudged=graded.unjudged,
    )
