"""The bundled retail and airline domains, and tool calls on them."""

from functools import cache

from voicebench.imports.replay import replay
from voicebench.tau.replay import ReplayCase
from voicebench.world.loading import load_domain
from voicebench.world.world import World

SHOPS = ("retail", "airline")
shop = cache(load_domain)


def graded(domain, task, steps, said=None):
    said = task.facts if said is None else said
    return replay(
        ReplayCase(id="case", task_id=task.id, steps=[step.model_dump() for step in steps], said=said), domain
    )


def started(name, task_id, *, official=False):
    """A fresh world, and the arguments of the task's first reference action."""
    task = shop(name).task(task_id).model_copy(update={"official": official})
    return World(shop(name), task), task.actions[0].arguments


def details(world, tool, arguments, *, required=True):
    found = world.describe("agent", tool, arguments).details
    return [(detail.name, detail.value) for detail in found if detail.required == required]
