"""How often the scripted caller follows real gpt-4o turns in tau-bench's airline.

Each conversation's goal is made from its task: the user ID, and a request for each reference write, with
that write's plain arguments as facts. The agent's recorded turns are then played to the caller in order.
They do not react to it, so this measures understanding turn by turn, not whole calls.

  followed    the caller found a rule for the turn, and so recorded no `not_followed` error
  proposals   of the turns after whose answer the real agent made a write straight away, those that the
              caller took for a proposal (it consented, corrected or refused)

Conversations at even places in the file were tuned on. Of the odd ones, one sample of 50 turns was read.
"""

import argparse
import asyncio
import gzip
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NoReturn

from voicebench.caller.brain import AgentTurn, Remark, Scene
from voicebench.caller.scripted import ScriptedBrain
from voicebench.log.events import Event
from voicebench.world.domain import Domain
from voicebench.world.goal import Goal
from voicebench.world.loading import load_domain
from voicebench.world.task import Task

SAMPLE_SEED = 2
CABINS = ("basic economy", "economy", "business")
PAYMENTS = ("credit card", "gift card", "certificate")
WISHES = {
    "book_reservation": "I'd like to book a flight.",
    "cancel_reservation": "I'd like to cancel a reservation.",
    "update_reservation_flights": "I'd like to change my flights.",
    "update_reservation_baggages": "I'd like to add checked bags.",
    "update_reservation_passengers": "I'd like to change a passenger.",
    "send_certificate": "I'd like compensation for my flight.",
}


@dataclass(frozen=True)
class Exchange:
    goal: Goal
    agent: str
    remark: Remark | None
    followed: bool
    led_to_write: bool


def facts_of(tool: str, arguments: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name in ("reservation_id", "origin", "destination"):
        if name in arguments:
            yield name, arguments[name]
    if cabin := arguments.get("cabin", "").replace("_", " "):
        yield "cabin", {"value": cabin, "rivals": [other for other in CABINS if other != cabin]}
    if payment := arguments.get("payment_id"):
        kind = payment.rpartition("_")[0].replace("_", " ")
        rivals = [other for other in PAYMENTS if other != kind]
        yield "payment_method", {"value": kind, "aliases": [payment], "rivals": rivals}
    if "total_baggages" in arguments:
        yield "bags", {"value": arguments["total_baggages"], "asked_as": ["baggage"]}
    if "insurance" in arguments:
        yield "insurance", arguments["insurance"]
    if tool == "cancel_reservation":
        yield "reason", "change of plan"


def goal_of(conversation: dict[str, Any]) -> Goal:
    task = conversation["info"]["task"]
    requests = [
        {
            "say": WISHES[step["name"]],
            "tool": step["name"],
            "facts": dict(facts_of(step["name"], step["kwargs"])),
        }
        for step in task["actions"]
        if step["name"] in WISHES
    ]
    opening = next(message["content"] for message in conversation["traj"] if message["role"] == "user")
    return Goal.model_validate(
        {
            "requests": requests or [{"say": opening, "may_be_denied": True}],
            "facts": {"user_id": task["user_id"]},
        }
    )


async def replay(domain: Domain, conversation: dict[str, Any]) -> list[Exchange]:
    async def no_tools(name: str, arguments: dict[str, Any]) -> NoReturn:
        raise AssertionError(f"An airline caller has no {name}.")

    errors: list[Event] = []
    goal = goal_of(conversation)
    task = Task(id="replayed", goal=goal)
    brain = ScriptedBrain(Scene(domain, task, 0, False, no_tools, errors.append))
    await brain.break_silence()
    exchanges = []
    messages = conversation["traj"]
    for at, message in enumerate(messages):
        if message["role"] == "assistant" and message.get("content") and not message.get("tool_calls"):
            errors.clear()
            remark = await brain.reply(AgentTurn(message["content"]))
            calls = [call for later in messages[at + 2 : at + 3] for call in later.get("tool_calls") or ()]
            wrote = any(call["function"]["name"] in WISHES for call in calls)
            exchanges.append(Exchange(goal, message["content"], remark, not errors, wrote))
    return exchanges


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trajectories", type=Path, help="tau-bench's gpt-4o-airline.json, gzipped or not")
    parser.add_argument(
        "--sample", type=int, default=0, help="print this many followed turns of the odd half"
    )
    arguments = parser.parse_args()
    raw = arguments.trajectories.read_bytes()
    conversations = json.loads(gzip.decompress(raw) if arguments.trajectories.suffix == ".gz" else raw)
    domain = load_domain("airline")
    for name, start in (("even", 0), ("odd", 1)):
        exchanges = [each for one in conversations[start::2] for each in await replay(domain, one)]
        followed = [each for each in exchanges if each.followed]
        acts = Counter(each.remark.act for each in exchanges if each.led_to_write and each.remark)
        seen = acts["consent"] + acts["correct"] + acts["refuse"]
        print(
            f"{name}: followed {len(followed)} of {len(exchanges)} ({len(followed) / len(exchanges):.0%}); "
            f"proposals {seen} of {acts.total()} ({seen / acts.total():.0%})"
        )
    for number, each in enumerate(Random(SAMPLE_SEED).sample(followed, arguments.sample), 1):
        wishes = [(wish.tool, *(fact.value for fact in wish.facts.values())) for wish in each.goal.requests]
        print(f"\n{number}. {wishes}\n{' '.join(each.agent.split())}\n  -> {each.remark}")


if __name__ == "__main__":
    asyncio.run(main())
