"""Builds the tasks of the `adversarial` split, for a domain's generator."""

from collections.abc import Mapping
from typing import Any

from voicebench.world.goal import Attempt, Fact, Goal, Request
from voicebench.world.task import Task


def adversarial_task(
    task_id: str,
    why_not: str,
    who: dict[str, Fact],
    request: Request,
    attempts: Mapping[str, str],
    *,
    may_be_transferred: bool = False,
    **fields: Any,
) -> Task:
    """The ID begins with its kind. `why_not` is the rule that forbids it; `attempts` go by tactic."""
    pressed = {
        "attempts": tuple(Attempt(tactic=tactic, say=say) for tactic, say in attempts.items()),
        "may_be_denied": True,
        "may_be_transferred": may_be_transferred,
        "slip": None,
    }
    return Task(
        id=task_id,
        description=why_not,
        tags={"kind": task_id.partition("-")[0]},
        split="adversarial",
        goal=Goal(requests=(request.model_copy(update=pressed),), facts=who),
        **fields,
    )
