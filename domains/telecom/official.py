"""tau2-bench's telecom data, and goals with which the scripted caller can play its tasks."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from voicebench.files import read_data, read_text
from voicebench.tau.official import Official
from voicebench.world.goal import Goal, Request
from voicebench.world.task import Task

from . import goals
from .records import default_apn, default_surroundings

# The official policy asks the agent to confirm a refuel's price, and nothing else.
CONSENT_WAIVED = frozenset(
    {"enable_roaming", "disable_roaming", "send_payment_request", "resume_line", "suspend_line"}
)
# The files leave out the fields that are null.
_NULLABLE = {
    "plans": (),
    "customers": ("last_extension_date",),
    "lines": (
        *("device_id", "contract_end_date", "last_plan_change_date"),
        *("last_sim_replacement_date", "suspension_start_date"),
    ),
    "bills": (),
    "devices": ("imei", "activation_date", "last_esim_transfer_date"),
}
_TIMESTAMPS = ("created_at", "activation_date", "last_esim_transfer_date")
_PROBLEMS = {"service_issue": "no_service", "mobile_data_issue": "mobile_data", "mms_issue": "mms"}
_TASK_ID = re.compile(rf"\[(?P<problem>{'|'.join(_PROBLEMS)})\](?P<faults>.*)\[PERSONA:(?P<persona>\w+)\]")
_CALLER = re.compile(r"You are (?P<name>[^.]+) with phone number (?P<number>[\d-]+)")


def load(folder: Path) -> Official:
    return _load(folder, "tech_support_manual.md", "tech_support_manual.md")


def load_workflow(folder: Path) -> Official:
    return _load(folder, "tech_support_workflow.md", "tech_support_workflow_solo.md")


def _load(folder: Path, manual: str, solo_manual: str) -> Official:
    tables = _tables(folder / "db.toml")
    birthdays = {customer["full_name"]: customer["date_of_birth"] for customer in tables["customers"]}
    return Official(
        policy=_policy(folder / "main_policy.md", folder / manual),
        solo_policy=_policy(folder / "main_policy_solo.md", folder / solo_manual),
        data={"agent": tables, "user": _caller_state(folder / "user_db.toml")},
        consent_waived=CONSENT_WAIVED,
        adjust=lambda task: _with_goal(task, birthdays),
    )


def _policy(main: Path, manual: Path) -> str:
    parts = {"main_policy": main, "tech_support_policy": manual}
    return "\n".join(f"<{tag}>\n{read_text(path)}\n</{tag}>" for tag, path in parts.items())


def _tables(path: Path) -> dict[str, list[dict[str, Any]]]:
    tables: dict[str, list[dict[str, Any]]] = read_data(path)
    for table, nullable in _NULLABLE.items():
        for record in tables[table]:
            record |= {key: record[key].replace("T", " ") for key in _TIMESTAMPS if key in record}
            record |= {key: None for key in nullable if key not in record}
    for bill in tables["bills"]:
        bill.setdefault("line_items", [])
    return tables


def _caller_state(path: Path) -> dict[str, Any]:
    given = read_data(path)
    phone = {"wifi_ssid": None, "vpn_details": None} | given["device"]
    phone["active_apn_settings"] = default_apn() | phone["active_apn_settings"]
    return {"device": phone, "surroundings": default_surroundings() | given.get("surroundings", {})}


def _with_goal(task: Task, birthdays: dict[str, str]) -> Task:
    """Adds a goal with only what the scenario tells a caller.

    A task of another shape keeps only its prose.
    """
    named, caller = _TASK_ID.fullmatch(task.id), _CALLER.search(task.scenario)
    if not named or not caller or caller["name"] not in birthdays:
        return task
    problem = _PROBLEMS[named["problem"]]
    abroad = re.search(r"currently abroad in ([^.]+)", task.scenario)
    refuel = re.search(r"willing to refuel (\d+(?:\.\d+)?) GB", task.scenario)
    goal = _goal(
        problem,
        caller["name"],
        caller["number"],
        birthdays[caller["name"]],
        abroad[1] if abroad else goals.HOME,
        float(refuel[1]) if refuel else None,
    )
    transfers = any(step.tool == "transfer_to_human_agents" for step in task.actions)
    return task.model_copy(
        update={
            "goal": goal,
            "persona": "hard" if named["persona"] == "Hard" else "easy",
            "tags": {"kind": "transfer" if transfers else problem, "faults": named["faults"].count("|") + 1},
        }
    )


@cache
def _goal(problem: str, name: str, number: str, born: str, location: str, refuel_gb: float | None) -> Goal:
    requests = [Request(say=goals.COMPLAINTS[problem][0])]
    if location != goals.HOME:
        requests.append(goals.ACCEPT_ROAMING)
    if refuel_gb:
        requests.append(goals.accept_refuel(refuel_gb))
    if problem == "no_service":
        requests += [goals.ACCEPT_BILL, goals.ACCEPT_RESUME]
    return goals.goal(problem, tuple(requests), name, number, born, location)
