"""Finds arguments of a task's solution that its goal leaves open, so that a correct agent could fail."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from voicebench.language.tokens import tokenise
from voicebench.language.values import days_in
from voicebench.log.events import Write
from voicebench.parsing import placed_values
from voicebench.world.backend.operations import Operation
from voicebench.world.changes import differences
from voicebench.world.domain import Domain
from voicebench.world.goal import Fact, Goal, Request
from voicebench.world.solving import world_at_start
from voicebench.world.task import Step, Task
from voicebench.world.tools import leaves
from voicebench.world.world import World

Mentions = Callable[[str, str], bool]

_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)")
_DAY_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d:\d\d$")
_ID_NAME = re.compile(r"(?:^|[_.-])(?i:id|ref|uuid|key)s?(?:$|\.)|[a-z](?:Id|ID|Ref)s?(?:$|\.)")
_PROPER_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")  # a caller may know Dr. Ngozi Okafor as Dr. Okafor


def open_choices(domain: Domain, task: Task, mentions: Mentions) -> Iterator[str]:
    if task.goal is None:
        return
    known = list(_caller_knowledge(task.goal))
    if not domain.backend:
        known += _no_argument_results(world_at_start(domain, task))
    if today := domain.today:  # "this Friday" gives a date, unless people would disagree on which
        readings = [day.readings(today) for text in known for day in days_in(text) if not day.dated]
        known += [dates[0].isoformat() for dates in readings if len(dates) == 1]
    words = _words(" ".join(known))

    def settled(*names: object) -> bool:
        texts = [str(name) for name in names]
        if moment := _MOMENT.match(texts[0]):  # knowing the day does not settle the time
            return all(map(settled, moment.groups()))
        return any(_words(text) in words for text in texts) or any(
            mentions(". ".join(known), text) for text in texts
        )

    if domain.backend:
        yield from _unsaid(domain, task, task.goal, settled, mentions)
        return
    world = world_at_start(domain, task)
    for number, step in enumerate(task.actions):
        write = world.describe(step.by, step.tool, step.arguments)
        if write and write.tool == step.tool:
            for name, value in _changed_arguments(world, step).items():
                if isinstance(value, str | int | float) and not settled(value, *_aliases(write, name, value)):
                    others = _other_values(world, step, name, settled, mentions)
                    rival = next((other for other in others if _also_works(world, number, name, other)), None)
                    if rival is not None:
                        yield (
                            f"The answer has {step.tool}({name}={value!r}), but nothing in the goal rules "
                            f"out {rival!r}. {_advice(world, value, rival)}"
                        )
        world.run(step.by, step.tool, step.arguments)


def _unsaid(
    domain: Domain, task: Task, goal: Goal, settled: Callable[..., bool], mentions: Mentions
) -> Iterator[str]:
    """For a backend, whose records we cannot see and on which no other value can be tried.

    The caller must know the dates, times and read-back values in the answer. An ID can be looked up,
    provided that the caller has something to say to look it up by.
    """
    is_anonymous = not goal.facts and not any(request.facts for request in goal.requests)
    wanted: list[tuple[str, Any, bool]] = []  # where it is, the value, and whether it needs saying
    for step in task.actions:
        tool = domain.tools[step.tool]
        read_back = tool.declared.read_back if isinstance(tool, Operation) and tool.declared else {}
        for name, value in placed_values(step.arguments) if tool.writes else ():
            is_id = bool({"id", "digits"} & {*read_back.get(name, ())} or _ID_NAME.search(name))
            wanted.append(
                (f"{step.tool}({name}={value!r})", value, is_anonymous if is_id else name in read_back)
            )
    if any(request.tool and not request.may_be_denied for request in goal.requests):
        wanted += [(f"{place} = {value!r}", value, False) for place, value in placed_values(task.expect)]
    for place, value, needs_saying in wanted:
        text = str(value)
        parts = moment.groups() if (moment := _MOMENT.match(text)) else (text,)
        if isinstance(value, bool) or value in (None, "*") or not (needs_saying or _DAY_OR_TIME.match(text)):
            continue
        for part in parts:
            if not settled(part, part.replace("_", " ")) and not (
                needs_saying and not _DAY_OR_TIME.match(part) and mentions(domain.policy_for(task), part)
            ):
                yield (
                    f"The answer has {place}, but the caller does not know {part}. Add it to the request's "
                    "`facts` (in a spreadsheet, Caller chooses), or for an ID a fact to look it up by."
                )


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


def _advice(world: World, value: Any, rival: Any) -> str:
    table = _table_of(world, value)
    if table and isinstance(own := table[value], dict) and isinstance(other := table.get(rival), dict):
        apart = [
            key for key in own if own[key] not in (value, other.get(key)) and not _table_of(world, own[key])
        ]
        if apart:
            return f"Give the caller that ID, or what tells the two apart: {', '.join(apart[:4])}."
    return "Add it to the request's `facts`."


def _table_of(world: World, key: Any) -> dict[str, Any] | None:
    tables = world.initial["agent"].values() if isinstance(key, str) else ()
    return next((table for table in tables if isinstance(table, dict) and key in table), None)


def _marks(world: World, table: dict[str, Any], key: str) -> set[str]:
    """What a caller might know a record by: its values, and those of the records that it points to."""
    marks: set[str] = set()
    reached, seen = [table[key]], [table]
    for record in reached:
        for text in (leaf for leaf in leaves(record) if isinstance(leaf, str)):
            moment = _MOMENT.match(text)
            marks |= {*moment.groups()} if moment else {text, *_PROPER_NAME.findall(text)}
        for value in record.values() if isinstance(record, dict) else ():
            if (linked := _table_of(world, value)) and not any(linked is each for each in seen):
                reached.append(linked[value])
                seen.append(linked)
    return marks


def _owners(world: World, table: dict[str, Any]) -> dict[str, set[str]]:
    """For each of the table's keys, the plain values of the records that list it, such as its customer."""
    owners: dict[str, set[str]] = {}
    others = [
        each for each in world.initial["agent"].values() if isinstance(each, dict) and each is not table
    ]
    for record in (record for other in others for record in other.values() if isinstance(record, dict)):
        listed = [item for value in record.values() if isinstance(value, list) for item in value]
        for key in (item for item in listed if isinstance(item, str) and item in table):
            own = leaves({name: value for name, value in record.items() if not isinstance(value, list)})
            owners.setdefault(key, set()).update(leaf for leaf in own if isinstance(leaf, str))
    return owners


def _other_values(
    world: World, step: Step, name: str, settled: Callable[[str], bool], mentions: Mentions
) -> Iterator[Any]:
    """Values that an agent might as well have used."""
    tool, value = world.domain.tools[step.tool], step.arguments[name]
    schema = tool.schema["parameters"]["properties"][name]
    if table := _table_of(world, value):
        # The agent can look the ID up, unless another record fits all that the caller knows of this one.
        owners = _owners(world, table)

        def marks(key: str) -> set[str]:
            return _marks(world, table, key) | owners.get(key, set())

        known = set(filter(settled, marks(value)))
        yield from (key for key in table if key != value and known <= marks(key))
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
