"""How often the scripted caller does the right thing on the labelled turns in caller_turns_*.yaml.

A turn is right when the changes to the phone, the screens read, the facts given and the act all match
its label, and the caller recorded no error. The rules were tuned on the regression sets, and failures are
shown only for those. Each set is scored as written, and in lower case with no punctuation, as a recogniser
might give it.
"""

import argparse
import asyncio
import re
from pathlib import Path
from typing import Any

from voicebench.caller.brain import AgentTurn, CallerContext
from voicebench.caller.scripted import ScriptedBrain
from voicebench.files import read_data
from voicebench.language.values import mentions, spelled_in
from voicebench.log.events import Event
from voicebench.world.domain import Domain
from voicebench.world.loading import domain_module, load_domain
from voicebench.world.task import Step, Task
from voicebench.world.world import ToolResult, World

UNASKED = "unasked change"
NAME, NUMBER, BORN, COUNTRY = "Dana Whitfield", "555-123-2002", "1985-06-15", "France"


def task_for(domain: Domain, turn: dict[str, Any]) -> Task:
    customer = domain.data["agent"]["customers"][0]
    line = next(line for line in domain.data["agent"]["lines"] if line["line_id"] == customer["line_ids"][0])
    ids = {"customer_id": customer["customer_id"], "line_id": line["line_id"]}
    setups: dict[str, tuple[str, dict[str, Any]]] = {
        "abroad": ("set_user_location", {"abroad": True}),
        "airplane": ("turn_airplane_mode_on", {}),
        "sim_missing": ("unseat_sim_card", {}),
        "sim_locked": ("lock_sim_card", {"mode": "pin"}),
        "apn": ("break_apn_settings", {}),
        "mmsc": ("break_apn_mms_setting", {}),
        "data_off": ("turn_data_off", {}),
        "roaming_off": ("turn_roaming_off", {}),
        "line_no_roaming": ("disable_roaming", ids),
        "saver": ("turn_data_saver_mode_on", {}),
        "vpn": ("break_vpn", {}),
        "2g": ("set_network_mode_preference", {"mode": "2g_only"}),
        "wifi_calling": ("set_wifi_calling", {"enabled": True, "mms_over_wifi": True}),
        "no_sms": ("remove_app_permission", {"app_name": "messaging", "permission": "sms"}),
        "no_storage": ("remove_app_permission", {"app_name": "messaging", "permission": "storage"}),
        "used_up": ("set_data_usage", ids | {"data_used_gb": 9999.0}),
        "overdue": ("suspend_line_for_overdue_bill", ids | {"new_bill_id": "B9", "contract_ended": False}),
        "payment_requested": ("send_payment_request", {"customer_id": ids["customer_id"], "bill_id": "B9"}),
    }
    faults = turn.get("phone", [])
    setup = [
        ("set_user_info", {"name": NAME, "phone_number": line["phone_number"]}),
        *(setups[fault] for fault in faults),
        ("simulate_network_search", {}),
    ]
    goals: Any = domain_module(domain.folder, "goals")
    problem = turn.get("problem", "mobile_data")
    requests = (
        goals.Request(say=goals.COMPLAINTS[problem][0]),
        *(goals.accept_refuel(2), goals.ACCEPT_ROAMING, goals.ACCEPT_BILL, goals.ACCEPT_RESUME),
    )
    goal = goals.goal(problem, requests, NAME, NUMBER, BORN, COUNTRY if "abroad" in faults else goals.HOME)
    return Task(id="turn", goal=goal, setup=tuple(Step(tool=tool, arguments=given) for tool, given in setup))


def facts_in(reply: str) -> set[str]:
    spelled = {run.text for run in spelled_in(reply)}
    given = {
        "phone_number": mentions(reply, NUMBER),
        "name": mentions(reply, NAME) or "WHITFIELD" in spelled,
        "date_of_birth": mentions(reply, BORN),
        "location": mentions(reply, COUNTRY) or mentions(reply, "at home"),
        "gb_amount": mentions(reply, "2 GB"),
    }
    return {name for name, is_given in given.items() if is_given}


async def faults_in_reply(domain: Domain, turn: dict[str, Any]) -> list[str]:
    task = task_for(domain, turn)
    world = World(domain, task)
    used: list[str] = []
    errors: list[Event] = []

    async def use_tool(name: str, arguments: dict[str, Any]) -> ToolResult:
        used.append(name)
        return world.run("caller", name, arguments)

    brain = ScriptedBrain(CallerContext(domain, task, 0, True, use_tool, errors.append))
    after = turn.get("after", [])
    for earlier in ("Hello, how can I help?", *([after] if isinstance(after, str) else after)):
        await brain.reply(AgentTurn(earlier))
    used.clear()
    errors.clear()
    remark = await brain.reply(AgentTurn(turn["agent"], cut=turn.get("cut", False)))
    act, text = (remark.act, remark.text) if remark else ("wait", "")
    changes = [name for name in used if domain.tools[name].writes]
    checks = {
        "act": act in turn.get("act", "inform").split("|"),
        "changes": changes == turn.get("changes", []),
        UNASKED: set(changes) <= set(turn.get("changes", [])),
        "reads": all(set(either.split("|")) & set(used) for either in turn.get("reads", [])),
        "facts": facts_in(text) == set(turn.get("facts", [])),
        "followed": not errors,
    }
    return [f"{name}: [{act}] {text} {used}" for name, holds in checks.items() if not holds]


def turn_sets(kind: str) -> dict[str, list[dict[str, Any]]]:
    """The `regression` or the `held_out` sets, by name."""
    files = sorted(Path(__file__).parent.glob(f"caller_turns_*_{kind}.yaml"))
    return {file.stem.removeprefix("caller_turns_"): list(read_data(file)["turns"]) for file in files}


def unpunctuated(turn: dict[str, Any]) -> dict[str, Any]:
    text = re.sub(r"^\s*(?:-|\d\.) ", "", turn["agent"], flags=re.MULTILINE)
    return turn | {"agent": " ".join(re.sub(r"[,:;?!*`\"()>]|\.(?!\d)", " ", text).lower().split())}


async def score(domain: Domain, turns: list[dict[str, Any]], *, show_failures: bool) -> str:
    right = unasked = 0
    for turn in turns:
        faults = await faults_in_reply(domain, turn)
        right += not faults
        unasked += any(fault.startswith(UNASKED) for fault in faults)
        if faults and show_failures:
            print(repr(turn["agent"]), *faults, sep="\n    ")
    return f"{right} of {len(turns)} ({right / len(turns):.0%}; {unasked} with an {UNASKED})"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="score only the regression sets, with failures")
    tuning_only = parser.parse_args().tuning
    domain = load_domain("telecom")
    sets = turn_sets("regression") | ({} if tuning_only else turn_sets("held_out"))
    for name, some in sets.items():
        written = await score(domain, some, show_failures=tuning_only)
        bare = await score(domain, list(map(unpunctuated, some)), show_failures=tuning_only)
        print(f"{name}: {written} as written, {bare} unpunctuated")


if __name__ == "__main__":
    asyncio.run(main())
