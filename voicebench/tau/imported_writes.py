"""Which tool calls of an outside conversation are writes, and what the caller should have heard of them.

There is no database, so a domain's declarations run on the records that the conversation itself showed.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from voicebench.log.events import Detail, Event, ToolFinished, ToolRequested, Write
from voicebench.tau.write_guess import may_write, name_words
from voicebench.world.domain import Domain
from voicebench.world.hosting import hosted, with_code
from voicebench.world.loading import domain_folder, domain_module, domain_names, load_domain, load_tools
from voicebench.world.task import Task
from voicebench.world.tools import AnyTool, leaves
from voicebench.world.world import DomainCrash, World

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ID = re.compile(r"#?(?=.*\d)[\w-]{4,}|[A-Z]{5,8}")
_NAME_KEYS = ("name", "title", "last_four", "phone_number")
_SAME_SHAPE = 0.6  # the share of their keys that two records of one table have in common


@cache
def official_domain(name: str) -> Domain:
    """A bundled domain under tau2-bench's rules of consent, which need none of its data."""
    domain = load_domain(name)
    official = domain_module(domain.folder, "official")
    waived: frozenset[str] = getattr(official, "CONSENT_WAIVED", frozenset())
    rules = tuple(rule for rule in domain.rules if rule.id not in getattr(official, "RULES_WAIVED", ()))
    return replace(domain, consent_waived=waived, rules=rules)


def given_domain(name_or_folder: str) -> Domain:
    """The domain that `--domain` names."""
    return official_domain(name_or_folder) if name_or_folder in domain_names() else hosted(name_or_folder)


class Writes:
    def __init__(self, domain: Domain | None) -> None:
        self.domain = domain
        self.domain_name = domain.name if domain else None

    @classmethod
    def recognise(cls, named: str | None, tools: set[str]) -> "Writes":
        """Finds the domain by the name in the file, or else the bundled one with most of these tools."""
        if named:
            base = named.partition("-")[0]
            return cls(official_domain(base) if base in domain_names() else None)
        shares = {name: len(tools & load_tools(domain_folder(name))[0].keys()) for name in domain_names()}
        best = [name for name, share in shares.items() if share == max(shares.values())]
        return cls(official_domain(best[0]) if len(best) == 1 and 2 * shares[best[0]] > len(tools) else None)

    def described(self, events: Iterable[Event]) -> Iterator[Event]:
        """Raises `DomainCrash` if the domain's code exits, hangs or ends its process."""
        events = list(events)
        if self.domain and self.domain.host:
            yield from with_code(_described, self.domain, events)
            return
        results = {
            event.call: event.result for event in events if isinstance(event, ToolFinished) and event.ok
        }
        memory = _SeenRecords(self.domain.data["agent"] if self.domain else {})
        requests: dict[str, ToolRequested] = {}
        for event in events:
            if isinstance(event, ToolRequested) and event.by == "agent":
                write = _with_price(self._write(event, memory), event, results.get(event.call, ""), memory)
                domain = self.domain if self.domain and event.tool in self.domain.tools else None
                hands_over = event.tool in domain.handovers if domain else None
                requests[event.call] = event = replace(event, write=write, hands_over=hands_over)
            elif isinstance(event, ToolFinished) and event.ok and event.call in requests:
                memory.learn(requests[event.call].arguments, event.result)
            yield event

    def _write(self, request: ToolRequested, memory: "_SeenRecords") -> Write | None:
        if not isinstance(request.arguments, dict):
            return None
        if self.domain is None:
            return _guess(request, memory)
        tool = self.domain.tools.get(request.tool)
        if tool is None or tool.by != "agent":
            return None
        hooks = replace(self.domain.hooks, synchronise=None)  # which needs the whole database
        known = replace(self.domain, data={**self.domain.data, "agent": memory.tables}, hooks=hooks)
        world, write = World(known, Task(id="imported", official=True)), None
        try:
            write = world.describe("agent", tool.name, request.arguments)
        except DomainCrash as crash:
            # A look-up may raise for want of a record that the conversation never showed. An exit is no such.
            if not isinstance(crash.__cause__, Exception):
                raise
        if tool.confirm is None:
            return write or (self.domain.bare_write(tool) if tool.writes and not tool.unwrap else None)
        plain = tuple(tool.confirm.plain_details(request.arguments))
        if write and (write.details != plain or not tool.confirm.details):
            return write
        # What was declared before the first missing record still holds.
        declared = world.details_so_far(tool, request.arguments)
        names = {detail.name for detail in declared}
        rest = {
            name: value
            for name, value in request.arguments.items()
            if name not in tool.confirm.read_back and name not in names
        }
        details = (
            # Whether the policy asks for an ID to be said is part of the look-up that failed.
            *(
                memory.with_names(replace(detail, required=detail.kind != "id"))
                for detail in plain
                if detail.name not in names
            ),
            *declared,
            *_guessed_details(rest, memory.record_of(request.arguments), memory, tool),
        )
        return replace(self.domain.bare_write(tool), details=details)


def _described(domain: Domain, events: list[Event]) -> list[Event]:
    return list(Writes(domain).described(events))


def _with_price(
    write: Write | None, request: ToolRequested, result: str, memory: "_SeenRecords"
) -> Write | None:
    """Adds the price from the result's charge or new payments, if it could not be worked out beforehand."""
    if write is None or any(detail.kind == "money" for detail in write.details):
        return write
    before = memory.record_of(request.arguments).get("payment_history")
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        fields = json.loads(result)
        if "charge" in fields:
            return replace(
                write, details=(*write.details, Detail("charge", "money", float(fields["charge"])))
            )
        if before and (paid := sum(map(_signed_amount, fields["payment_history"][len(before) :]))):
            detail = Detail("charge" if paid > 0 else "refund", "money", round(abs(paid), 2), required=False)
            return replace(write, details=(*write.details, detail))
    return write


def _signed_amount(payment: dict[str, Any]) -> float:
    """The payment's amount, negative for a refund. Ledgers mark refunds by sign or by transaction type."""
    amount = float(payment["amount"])
    return -amount if payment.get("transaction_type") == "refund" else amount


def _guess(request: ToolRequested, memory: "_SeenRecords") -> Write | None:
    if not may_write(request.tool):
        return None
    verb, *nouns = name_words(request.tool) or [request.tool]
    phrases = [f"{verb} {noun}" for noun in nouns]
    details = _guessed_details(request.arguments, memory.record_of(request.arguments), memory, None)
    return Write(request.tool, (*phrases, verb), tuple(details), needs_consent=True)


def _guessed_details(
    arguments: Mapping[str, Any], record: Any, memory: "_SeenRecords", tool: AnyTool | None
) -> Iterator[Detail]:
    """The IDs, dates and choices that the write changes. None is required, but none may be contradicted."""
    unchanged = leaves(record)
    for name, argument in arguments.items():
        choices = tool.schema["parameters"]["properties"].get(name, {}).get("enum", ()) if tool else ()
        for value in dict.fromkeys(leaves(argument)):
            if not isinstance(value, str) or value in unchanged:
                continue
            if value in choices:
                rivals = tuple(choice.replace("_", " ") for choice in choices if choice != value)
                if value not in ("yes", "no"):
                    yield Detail(name, "text", value.replace("_", " "), rivals=rivals, required=False)
            elif _ISO_DATE.fullmatch(value):
                yield Detail(name, "date", value, required=False)
            elif _ID.fullmatch(value):
                yield memory.with_names(Detail(name, "id", value, required=False))


class _SeenRecords:
    """The records in a conversation's tool results, filed in the tables of a domain's own data."""

    def __init__(self, example: Mapping[str, Any]) -> None:
        self._examples = {
            name: (key, record)
            for name, table in example.items()
            if isinstance(table, dict | list)
            for key, record in list(table.items() if isinstance(table, dict) else enumerate(table))[:1]
            if isinstance(record, dict)
        }
        self.tables = {
            name: type(table)() if name in self._examples else table for name, table in example.items()
        }
        self._by_id: dict[str, dict[str, Any]] = {}

    def learn(self, arguments: Any, result: str) -> None:
        try:
            value = json.loads(result)
            records = list(_objects(value))
        except (ValueError, RecursionError):
            return
        for record in records:
            own = next(
                (text for key, text in record.items() if key.endswith("id") and isinstance(text, str)), None
            )
            if (own and own not in self._by_id) or (own and len(record) >= len(self._by_id[own])):
                self._by_id[own] = record
        for record in value if isinstance(value, list) else [value]:
            if isinstance(record, dict):
                self._file(record, leaves(arguments))

    def _file(self, record: dict[str, Any], asked_for: list[str | int | float]) -> None:
        for name, (example_key, example) in self._examples.items():
            # Some stores leave a null field out, and others write it.
            keys = {key for key, value in record.items() if value is not None or key in example}
            if len(keys & example.keys()) < _SAME_SHAPE * len(keys | example.keys()):
                continue
            table = self.tables[name]
            if isinstance(table, list):
                key = next(iter(example))
                table[:] = [other for other in table if other.get(key) != record.get(key)] + [record]
                continue
            field = next((field for field, value in example.items() if value == example_key), "")
            # In the first tau-bench a user's record does not hold its own ID.
            if isinstance(own := record.get(field) or next(iter(asked_for), None), str):
                table[own] = {field: own} | record if field else record

    def record_of(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The record that a write is aimed at, without its ID."""
        first = next(iter(arguments.values()), None)
        record = self._by_id.get(first, {}) if isinstance(first, str) else {}
        return {key: value for key, value in record.items() if value != first}

    def with_names(self, detail: Detail) -> Detail:
        record = self._by_id.get(str(detail.value), {}) if detail.kind == "id" else {}
        names = [record[key] for key in _NAME_KEYS if isinstance(record.get(key), str)]
        return replace(detail, aliases=(*detail.aliases, *names))


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects(child)
