"""Which persona plays a call."""

from collections.abc import Mapping, Sequence
from random import Random

from voicebench.errors import unknown
from voicebench.world.personas import Persona, bundled_personas
from voicebench.world.task import Task

__all__ = ["Persona", "persona_named", "with_persona"]


def persona_named(name: str, personas: Mapping[str, Persona] | None = None) -> Persona:
    """One of a domain's `personas`, or else of the bundled ones."""
    personas = personas or bundled_personas()
    if name not in personas:
        raise unknown("persona", name, personas)
    return personas[name]


def with_persona(task: Task, names: Sequence[str], seed: int) -> Task:
    """The task with one of these personas in place of its own. Exact turns leave no room for one."""
    if task.turns or not names:
        return task
    return task.model_copy(update={"persona": Random(seed).choice(names)})
