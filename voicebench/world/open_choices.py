"""Finds arguments of a task's solution that its goal leaves open, so that a correct agent could fail."""

from collections.abc import Callable, Iterator
from typing import Any

from voicebench.language.tokens import tokenise
from voicebench.log.events import Write
from voicebench.world.changes import differences
from voicebench.world.domain import Domain
from voicebench.world.goal import Fact, Goal, Request
from voicebench.world.solving import world_at_start
from voicebench.world.task import Step, Task
from voicebench.world.tools import leaves
from voicebench.world.world import World

Mentions = Callable[[str, str], bool]


def open_choices(domain: Domain, task: Task, mentions: Mentions) -> Iterator[str]:
    if task.goal is None:
        return
    known = [*_caller_knowledge(task.goal), *_no_argument_results(world_at_start(domain, task))]

    words = _words(" ".join(known))

    def settled(*names: object) -> bool:
        texts = [str(name) for name in names]
        return any(_words(text) in words for text in texts) or any(
            mentions(". ".join(known), text) for text in texts
        )

    world = world_at_start(domain, task)
    for number, step in enumerate(task.actions):
        write = world.describe(step.by, step.tool, step.arguments)
        if write and write.tool == step.tool:
            for name, value in _changed_arguments(world, step).items():
                if isinstance(value, str | int | float) and not settled(value, *_aliases(write, name, value)):
                    others = _other_values(world, step, name, words, mentions)
                    rival = next((other for other in others if _also_works(world, number, name, other)), None)
                    if rival is not None:
                        answer = f"{step.tool}({name}={value!r})"
                        yield f"The answer has {answer}, but nothing in the goal rules out {rival!r}."
        world.run(step.by, step.tool, step.arguments)


def _no_argument_results(world: World) -> Iterator[str]:
    """The results of read tools with no arguments, such as the time.

    Lists are skipped: they pick no value.
    """
    for tool in world.domain.tools_of("agent"):
        if not tool.writes and not tool.schema["parameters"]["properties"]:
            text = world.run("agent", tool.name, {}).text
            if not text.startswith(("[", "{")):
                yield text


def _changed_arguments(world: World, step: Step) -> dict[str, Any]:
    """The step's arguments, except those that only repeat a field of a record that the step names."""
    tables = [table for table in world.store.peek().values() if isinstance(table, dict)]
    named = {
        key: table[key]
        for key in step.arguments.values()
        if isinstance(key, str)
        for table in tables
        if key in table
    }
    return {
        name: value
        for name, value in step.arguments.items()
        if not any(
            isinstance(record, dict) and key != value and record.get(name) == value
            for key, record in named.items()
        )
    }


def _caller_knowledge(goal: Goal) -> Iterator[str]:
    def of_facts(facts: dict[str, Fact]) -> Iterator[str]:
        for fact in facts.values():
            yield from (fact.value, fact.say or "", *fact.aliases)

    yield from of_facts(goal.facts)
    for first in goal.requests:
        request: Request | None = first
        while request:
            yield request.say
            yield from of_facts(request.facts)
            request = request.instead


def _aliases(write: Write, name: str, value: object) -> list[str]:
    return [
        alias
        for detail in write.details
        if detail.name == name or detail.value == value
        for alias in detail.aliases
    ]


def _other_values(world: World, step: Step, name: str, words: str, mentions: Mentions) -> Iterator[Any]:
    """Values that an agent might as well have used."""
    tool, value = world.domain.tools[step.tool], step.arguments[name]
    schema = tool.schema["parameters"]["properties"][name]
    tables = [
        table for table in world.initial["agent"].values() if isinstance(table, dict) and value in table
    ]
    if tables:
        # Another record is a valid choice if it matches the caller's facts equally well.
        def fit(record: Any) -> int:
            return len(
                {said for leaf in leaves(record) if isinstance(leaf, str) and (said := _words(leaf)) in words}
            )

        best = fit(tables[0][value])
        yield from (key for key, record in tables[0].items() if key != value and fit(record) >= best)
    elif "enum" in schema or isinstance(value, bool):
        yield from (other for other in schema.get("enum", (True, False)) if other != value)
    elif not mentions(world.domain.policy_for(world.task), str(value)) and value not in leaves(world.initial):
        if isinstance(value, str):
            yield value[:-1] + ("2" if value.endswith("1") else "1")
        elif tool.confirm and name in tool.confirm.read_back:
            yield value + 1


def _also_works(world: World, number: int, name: str, other: Any) -> bool:
    """Whether the tool takes the other value, and the state then differs from the answer's."""
    actions = world.task.actions
    changed = actions[number].model_copy(update={"arguments": actions[number].arguments | {name: other}})
    right, wrong = world_at_start(world.domain, world.task), world_at_start(world.domain, world.task)
    right.perform(actions[: number + 1])
    accepted = wrong.perform((*actions[:number], changed))[-1].ok
    return accepted and next(differences(right.store.snapshot(), wrong.store.snapshot()), None) is not None


def _words(text: str) -> str:
    """The text's words, padded with spaces so that `in` matches whole words."""
    return f" {' '.join(tokenise(text, keep='.'))} "
