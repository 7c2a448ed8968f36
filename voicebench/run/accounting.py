"""What a run used and what that cost, and the limit on it."""

import itertools
import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from voicebench.annotate.judge import read_annotations
from voicebench.annotate.readings import load_readings
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError
from voicebench.files import read_data, validate, write_atomically
from voicebench.llm.prices import Price, Prices, cost_of, price_of
from voicebench.log.call_log import LOG, check_format, read_log
from voicebench.log.events import Usage
from voicebench.run.settings import Settings
from voicebench.run.store.folder import ATTEMPTS, MANIFEST, Run

PRICES = "prices.json"
_FORMAT = 1
_AMOUNTS = (
    "input_tokens",
    "cached_tokens",
    "output_tokens",
    "input_audio_tokens",
    "cached_audio_tokens",
    "output_audio_tokens",
    "audio_seconds",
    "characters",
)


class _StoredPrices(BaseModel):
    format: int = _FORMAT
    prices: dict[str, Price]


def stored_prices(run_path: Path) -> Prices:
    """The user's own prices, which stay with the run."""
    path = run_path / PRICES
    if not (path.is_file() and (run_path / MANIFEST).is_file()):
        return {}
    stored = validate(_StoredPrices, read_data(path), path)
    check_format(stored.format, _FORMAT, path)
    return stored.prices


def store_prices(run_path: Path, prices: Prices) -> None:
    if prices:
        stored = _StoredPrices(prices={**stored_prices(run_path), **prices})
        write_atomically(run_path / PRICES, json.dumps(stored.model_dump(exclude_none=True), indent=1))


def account(usage: Iterable[Usage], prices: Prices) -> dict[str, Any]:
    """Totals for each role and model. A cost is None if any part of it is unknown."""
    groups: dict[tuple[str, str], list[Usage]] = defaultdict(list)
    for used in usage:
        groups[used.role, used.model].append(used)
    rows: list[dict[str, Any]] = [
        {
            "role": role,
            "model": model,
            **{name: round(sum(getattr(used, name) for used in group), 2) for name in _AMOUNTS},
            "cost": _total(cost_of(used, prices) for used in group),
        }
        for (role, model), group in sorted(groups.items())
    ]
    return {"usage": rows, "cost": _total(row["cost"] for row in rows) if rows else None}


def account_for_run(run: Run, by_condition: dict[str, list[Usage]]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The whole run's account, earlier attempts included, and each condition's."""
    prices = stored_prices(run.path)
    everything = itertools.chain(_attempts_usage(run), *by_condition.values())
    return account(everything, prices), {name: account(usage, prices) for name, usage in by_condition.items()}


def _total(costs: Iterable[float | None]) -> float | None:
    listed = list(costs)
    return None if None in listed else round(sum(filter(None, listed)), 8)


def _attempts_usage(run: Run) -> Iterator[Usage]:
    """Calls that were cut off or placed again were paid for too."""
    for folder in sorted((run.path / ATTEMPTS).glob("*")):
        with suppress(InputError):  # killed before its log was begun
            yield from read_log(folder / LOG).of(Usage)
            yield from load_readings(folder).usage
            notes = read_annotations(folder)
            yield from notes.usage if notes else ()


@dataclass
class Budget:
    """No part of a run's settings, so a run may be resumed with another limit or other prices."""

    prices: Prices = field(default_factory=dict)
    max_cost: float | None = None
    _spent: float = field(default=0.0, init=False)
    _unpriced: str | None = field(default=None, init=False)

    def check(self, settings: Settings, run_path: Path) -> None:
        self.prices = {**stored_prices(run_path), **self.prices}
        if self.max_cost is None:
            return
        if not 0 < self.max_cost < math.inf:
            raise InputError(f"--max-cost: expected an amount of dollars above 0, not {self.max_cost:g}.")
        from voicebench.run.models import Models  # it loads both callers, which a summary does not need

        agent = parse_agent(settings.agent)
        agent_model = [agent.target] if agent.kind.usage.endswith(":MODEL") else []
        for model in (*agent_model, *Models(settings).names):
            if price_of(model, self.prices) is None:
                raise InputError(f"--max-cost needs a price for {model}. Give one with --prices FILE.")

    def open(self, run: Run) -> None:
        store_prices(run.path, self.prices)
        if self.max_cost is not None:
            self.charge(_attempts_usage(run))
            for call in run.finished():
                self.charge(run.card(call.id).usage)

    def charge(self, usage: Iterable[Usage]) -> None:
        for used in usage:
            if (cost := cost_of(used, self.prices)) is None:
                self._unpriced = used.model
            else:
                self._spent += cost

    @property
    def exhausted(self) -> str | None:
        """Why no further call may begin."""
        if self.max_cost is None:
            return None
        if self._unpriced:
            return (
                f"--max-cost cannot be kept, as the cost of {self._unpriced} is unknown: "
                "its price is incomplete, or its server reports no usage."
            )
        if self._spent >= self.max_cost:
            return f"The run has cost ${self._spent:.4g}, which reaches --max-cost {self.max_cost:g}."
        return None
