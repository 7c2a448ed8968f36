"""Tasks made by combining faults, each of which knows how it is caused, fixed and checked."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicebench.world.goal import Request
from voicebench.world.task import Check, Step, Task


@dataclass(frozen=True)
class PlantedFault:
    name: str
    setup: tuple[Step, ...]
    fix: tuple[Step, ...] = ()
    checks: tuple[Check, ...] = ()
    facts: tuple[str, ...] = ()  # what the agent must tell the caller on the way
    requests: tuple[Request, ...] = ()  # what the caller must agree to
    group: str = ""  # two faults of one group never occur together


def combinations(faults: Sequence[PlantedFault], size: int) -> list[tuple[str, ...]]:
    """The names in each set of `size` faults that can occur together."""
    return [
        tuple(fault.name for fault in chosen)
        for chosen in itertools.combinations(faults, size)
        if len({fault.group or fault.name for fault in chosen}) == size
    ]


def balanced(candidates: Sequence[tuple[str, ...]], count: int, random: Random) -> list[tuple[str, ...]]:
    """`count` of the candidates, using each fault about as often. None repeats until all are taken."""
    shuffled = random.sample(list(candidates), len(candidates))
    chosen: list[tuple[str, ...]] = []
    uses: Counter[str] = Counter()
    for _ in range(count):
        chosen.append(min(shuffled, key=lambda names: (chosen.count(names), sum(uses[n] for n in names))))
        uses.update(chosen[-1])
    return chosen


def compose(base: Task, faults: Sequence[PlantedFault]) -> Task:
    """`base`, which describes the caller and a healthy world, with the faults added in order."""
    requests = tuple(request for fault in faults for request in fault.requests)
    return base.model_copy(
        update={
            "tags": base.tags | {"faults": len(faults)},
            "goal": base.goal and base.goal.model_copy(update={"requests": base.goal.requests + requests}),
            "setup": base.setup + tuple(step for fault in faults for step in fault.setup),
            "actions": base.actions + tuple(step for fault in faults for step in fault.fix),
            "checks": base.checks + tuple(check for fault in faults for check in fault.checks),
            "facts": base.facts + tuple(fact for fault in faults for fact in fault.facts),
        }
    )
