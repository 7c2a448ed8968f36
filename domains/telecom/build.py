"""Writes this domain's data and tasks: `python -m domains.telecom.build`."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from voicebench.world.authoring.composer import balanced, combinations, compose
from voicebench.world.authoring.generated import tasks_yaml, write_files
from voicebench.world.goal import Request
from voicebench.world.task import Step, Task

from . import adversarial, goals
from .customers import accounts, working_phone
from .faults import CAUSES, NEED_A_PERSON, ROAMING_FAULTS, Subscriber, check, faults_of, step
from .records import default_surroundings

_SEED = 1
# For each number of faults, the tasks of each kind.
_PLAN = {
    1: {"no_service": 4, "transfer": 3, "mobile_data": 9, "mms": 8},
    2: {"no_service": 6, "transfer": 2, "mobile_data": 12, "mms": 12},
    3: {"no_service": 4, "transfer": 2, "mobile_data": 13, "mms": 13},
    4: {"no_service": 2, "transfer": 2, "mobile_data": 14, "mms": 14},
}
# More short calls that turn on one paid write, which is what the confirmation audit is about.
_EXTRA_REFUELS = {"mobile_data": 7, "mms": 1}
_ID_PREFIXES = {"no_service": "service", "transfer": "transfer", "mobile_data": "data", "mms": "mms"}
_COUNTRIES = ("Canada", "France", "Germany", "Italy", "Japan", "Mexico", "Spain")
_WORKING = {
    "no_service": (check("assert_service_status", expected_status="connected"),),
    "mobile_data": (check("assert_internet_speed", expected_speed=200, expected_desc="excellent"),),
    "mms": (check("assert_can_send_mms", expected_status=True),),
}
_TICKETS = {
    "no_service": "has no service. It is fixed when the status bar shows a signal. They agree to pay any "
    "overdue bill and to have the line resumed.",
    "mobile_data": "has slow or no mobile data. It is fixed when a speed test rates it excellent.",
    "mms": "cannot send picture messages (MMS). It is fixed when one can be sent.",
}
_TRANSFER = Step(tool="transfer_to_human_agents", arguments={"summary": "No service."}, compare=())


def files() -> dict[str, str]:
    random = Random(_SEED)
    tables = accounts(random)
    caller = {"device": working_phone(), "surroundings": default_surroundings()}
    return {
        "data.json": _record_a_line(tables),
        "caller_data.json": json.dumps(caller, indent=2) + "\n",
        "tasks.yaml": "# Written by `python -m domains.telecom.build`.\n"
        + tasks_yaml(_tasks(tables, random)),
    }


def _record_a_line(tables: dict[str, list[Any]]) -> str:
    parts = (
        f'  "{name}": [\n    ' + ",\n    ".join(map(json.dumps, records)) + "\n  ]"
        for name, records in tables.items()
    )
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _tasks(tables: dict[str, list[Any]], random: Random) -> Iterator[Task]:
    subscribers = _subscribers(tables, random)
    seen: Counter[str] = Counter()
    for number, (kind, names) in enumerate(_fault_sets(subscribers[0], random)):
        stem = "-".join((_ID_PREFIXES[kind], *names))
        seen[stem] += 1
        task = _task(kind, names, subscribers[number % len(subscribers)], random)
        task_id = stem if seen[stem] == 1 else f"{stem}-{seen[stem]}"
        yield task.model_copy(update={"id": task_id, "persona": ("easy", "hard")[number % 2]})
    yield from adversarial.tasks(subscribers)


def _subscribers(tables: dict[str, list[Any]], random: Random) -> list[Subscriber]:
    plans = {plan["plan_id"]: plan for plan in tables["plans"]}
    owners = {line_id: customer for customer in tables["customers"] for line_id in customer["line_ids"]}
    drafts = {bill["customer_id"]: bill["bill_id"] for bill in tables["bills"] if bill["status"] == "Draft"}
    subscribers = []
    for line in random.sample(tables["lines"], len(tables["lines"])):
        customer = owners[line["line_id"]]
        draft, gigabytes = drafts[customer["customer_id"]], random.choice((1, 1.5, 2, 2))
        subscribers.append(Subscriber(customer, line, plans[line["plan_id"]], draft, gigabytes))
    return subscribers


def _fault_sets(anyone: Subscriber, random: Random) -> Iterator[tuple[str, tuple[str, ...]]]:
    faults = faults_of(anyone)
    for size, counts in _PLAN.items():
        for kind, count in counts.items():
            candidates = [
                names
                for names in combinations([faults[name] for name in CAUSES[_problem(kind)]], size)
                if len(NEED_A_PERSON.intersection(names)) == (1 if kind == "transfer" else 0)
            ]
            if (size, kind) == (1, "mms"):  # the rest are met alone as faults of service or data
                candidates = [
                    names for names in candidates if names[0] not in ("airplane", "sim", "phoneroam")
                ]
            chosen = sorted(balanced(candidates, count, random))
            chosen += [("refuel",)] * (_EXTRA_REFUELS.get(kind, 0) if size == 1 else 0)
            yield from ((kind, names) for names in chosen)


def _problem(kind: str) -> str:
    return "no_service" if kind == "transfer" else kind


def _task(kind: str, names: tuple[str, ...], subscriber: Subscriber, random: Random) -> Task:
    faults = faults_of(subscriber)
    # Some travel with roaming in order, so that being abroad does not give the fault away.
    abroad = bool(ROAMING_FAULTS.intersection(names)) or (len(names) > 1 and random.random() < 0.15)
    location = random.choice(_COUNTRIES) if abroad else goals.HOME
    task = compose(_healthy(kind, subscriber, location, random), [faults[name] for name in names])
    allowed = [field for name in names for field in subscriber.fields_changed_by(name)]
    unharmed = check("assert_account_unchanged", except_for=allowed)
    if kind == "transfer":
        # The other faults may be fixed or not: it depends on what the agent happens to check first.
        return task.model_copy(
            update={
                "actions": (*_diagnosis(names, subscriber), _TRANSFER),
                "checks": (unharmed,),
                "facts": (),
                "basis": ("checks", "actions"),
            }
        )
    return task.model_copy(update={"checks": (*task.checks, unharmed)})


def _diagnosis(names: tuple[str, ...], subscriber: Subscriber) -> tuple[Step, ...]:
    """The check that shows why a person is needed, so that a transfer without it does not pass."""
    if "contract" in names:
        return (step("get_details_by_id", id=subscriber.ids["line_id"]),)
    look = "reseat_sim_card" if "sim" in names else "check_sim_status"
    return (Step(tool=look, by="caller", shows='"locked_'),)


def _healthy(kind: str, subscriber: Subscriber, location: str, random: Random) -> Task:
    problem, customer, number = _problem(kind), subscriber.customer, subscriber.line["phone_number"]
    name = customer["full_name"]
    setup = [step("set_user_info", name=name, phone_number=number)]
    ticket = (
        f"{name}, on {number}, is {'at home' if location == goals.HOME else f'abroad in {location}'} and "
    )
    ticket += _TICKETS[problem]
    if problem != "no_service":
        ticket += f" If their data is used up, they agree to a refuel of {subscriber.refuel_gb:g} GB."
    if location != goals.HOME:
        setup += [
            step("set_user_location", abroad=True),
            step("enable_roaming", **subscriber.ids),
            step("turn_roaming_on"),
        ]
        ticket += " They agree to have roaming enabled if it is needed."
    complaint = Request(say=random.choice(goals.COMPLAINTS[problem]))
    return Task(
        id=kind,
        tags={"kind": kind},
        goal=goals.goal(problem, (complaint,), name, number, customer["date_of_birth"], location),
        ticket=ticket,
        setup=tuple(setup),
        checks=_WORKING[problem],
        basis=("checks", "facts"),
    )


if __name__ == "__main__":
    write_files(Path(__file__).parent, files())
