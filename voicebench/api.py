"""The Python API. These names are kept from release to release; docs/api.md shows them in use."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import JsonValue

from voicebench.errors import InputError, VoicebenchError
from voicebench.files import validate
from voicebench.llm.prices import read_prices
from voicebench.log import events
from voicebench.log.call_log import CallLog
from voicebench.run.accounting import Budget
from voicebench.run.plan import make_plan
from voicebench.run.runner import execute, outside_any_event_loop
from voicebench.run.settings import LIMIT_FLAGS, Settings
from voicebench.run.store.folder import Run, load_run, write_card
from voicebench.run.store.opening import locked, new_folder
from voicebench.run.summary import summarise
from voicebench.score.card import Card

__all__ = [
    "CallLog",
    "Card",
    "InputError",
    "Run",
    "Scorer",
    "VoicebenchError",
    "add_scorer",
    "events",
    "load_run",
    "run",
    "summarise",
]

Scorer: TypeAlias = Callable[[CallLog], JsonValue]


def run(
    domain: str | Path,
    *,
    audio: str | Path | Sequence[str | Path] = "text",
    agent: str = "reference",
    tasks: str | Sequence[str] = (),
    limit: int | None = None,
    trials: int = 1,
    seed: int = 0,
    out: str | Path | None = None,
    concurrency: int | None = None,
    workers: int | None = None,
    ray: str | None = None,
    prices: str | Path | None = None,
    max_cost: float | None = None,
    **settings: Any,
) -> Run:
    """Place calls as `voicebench run` does. Other flags are keywords: `tau_data=`, `agent_base_url=`."""
    given = {"domain": domain, "agent": agent, "limit": limit, "trials": trials, "seed": seed, **settings}
    fields = {name: str(value) if isinstance(value, Path) else value for name, value in given.items()}
    fields |= {"audio": _listed(audio), "tasks": _listed(tasks)}
    plan = make_plan(validate(Settings, _grouped(fields), "voicebench.api.run"))
    folder = Path(out).expanduser() if out else new_folder(plan.domain.name)
    budget = Budget(read_prices(str(prices) if prices else None), max_cost)
    result = outside_any_event_loop(
        lambda: execute(plan, folder, concurrency=concurrency, workers=workers, ray=ray, budget=budget)
    )
    if result.interrupted:
        raise KeyboardInterrupt
    return result.run


def add_scorer(run: Run, name: str, scorer: Scorer, *, version: int = 1) -> dict[str, JsonValue]:
    """Apply a function to each finished call's log, and keep its result in that call's `Card.extra[name]`.

    Returns the results by call. Nothing is stored unless the function succeeds on every call.
    """
    with locked(run.path):
        results = {call.id: scorer(run.log(call.id)) for call in run.finished()}
        results = validate(dict[str, JsonValue], results, f"The scorer {name!r} must return JSON values")
        for call, value in results.items():
            card = run.card(call)
            versions = card.versions | {f"extra.{name}": version}
            write_card(run.folder(call), replace(card, extra=card.extra | {name: value}, versions=versions))
    return results


def _grouped(flags: dict[str, Any]) -> dict[str, Any]:
    """`Settings` keeps the agent's flags and the limits in groups of their own."""
    fields = dict(flags)
    for flag, value in flags.items():
        if flag in LIMIT_FLAGS:
            group, name = "limits", LIMIT_FLAGS[flag]
        elif flag.startswith(("agent_", "tools_")) and flag != "agent_options":
            group, name = "agent_options", flag.removeprefix("agent_")
        else:
            continue
        fields[group] = {**fields.get(group, {}), name: value}
        del fields[flag]
    return fields


def _listed(value: str | Path | Sequence[str | Path]) -> list[str]:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    return [str(value)] if isinstance(value, Path) else [str(each) for each in value]
