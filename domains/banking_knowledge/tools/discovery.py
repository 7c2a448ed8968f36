"""Tools that exist for the agent, or for the caller, only once a document has named them."""

import json
from collections.abc import Mapping
from typing import Any

from voicebench.world import Confirm, Refusal, ToolError, tool
from voicebench.world.tools import AnyTool, Tool

from ..arguments import check_values
from ..bank import TODAY, Bank, Row, digest
from . import (
    accounts,
    credit_cards,
    credit_limits,
    debit_cards,
    debit_orders,
    disputes,
    handovers,
    self_service,
)

_AREAS = (accounts, credit_cards, credit_limits, debit_cards, debit_orders, disputes, handovers, self_service)
_DISCOVERABLE: dict[str, AnyTool] = {
    found.name: found
    for area in _AREAS
    for found in vars(area).values()
    if isinstance(found, Tool) and not found.listed
}


@tool()
def unlock_discoverable_agent_tool(bank: Bank, agent_tool_name: str) -> Row:
    """Unlock a tool that a document names, and get its parameters. Do this before calling it.

    Args:
        agent_tool_name: The name, exactly as the document gives it.
    """
    inner = _discoverable("agent", agent_tool_name)
    bank.unlocked.add(inner.name)
    return {"unlocked": True, **inner.schema}


def _unwrap(bank: Bank, arguments: Mapping[str, Any]) -> tuple[AnyTool, Row] | None:
    # Ignore the lock: an unlock may be pending, and a write that was tried too soon is still audited.
    try:
        inner = _discoverable("agent", arguments["agent_tool_name"])
        return inner, _checked(inner, _parsed(arguments.get("arguments", "{}")))
    except Refusal:
        return None


@tool(writes=True, unwrap=_unwrap)
def call_discoverable_agent_tool(bank: Bank, agent_tool_name: str, arguments: str = "{}") -> Any:
    """Call a tool that you have unlocked.

    Args:
        agent_tool_name: The unlocked tool.
        arguments: Its arguments, as the text of a JSON object.
    """
    inner = _discoverable("agent", agent_tool_name)
    if inner.name not in bank.unlocked:
        raise Refusal(f"{inner.name} is locked. Use unlock_discoverable_agent_tool first.")
    checked = _checked(inner, _parsed(arguments))
    # Upstream quirk: the call itself is part of the graded state, even if it is then refused.
    if bank.official and (inner.writes or _in_reference_actions(bank, inner.name)):
        entry = {"tool_name": inner.name, "status": "CALLED"}
        bank.add_if_new("agent_discoverable_tools", digest(16, "agent_discoverable_tool", inner.name), entry)
    return _run(bank, inner, checked)


@tool()
def list_discoverable_agent_tools(bank: Bank) -> list[Row]:
    """List the discoverable tools that you have used in this call."""
    if bank.official:
        return bank.rows("agent_discoverable_tools")
    return [{"tool_name": name, "status": "UNLOCKED"} for name in sorted(bank.unlocked)]


@tool(confirm=Confirm(action=(), consent=False))
def give_discoverable_user_tool(bank: Bank, discoverable_tool_name: str, arguments: str = "{}") -> Row:
    """Hand the customer a tool that a document says they must run themselves. Then tell them how to use it.

    Args:
        discoverable_tool_name: The name, exactly as the document gives it.
        arguments: Arguments to suggest, as the text of a JSON object.
    """
    inner = _discoverable("caller", discoverable_tool_name)
    if stray := _parsed(arguments).keys() - inner.schema["parameters"]["properties"].keys():
        raise Refusal(f"{inner.name} has no argument {min(stray)!r}.")
    entry = {"tool_name": inner.name, "status": "GIVEN"}
    bank.add_if_new("user_discoverable_tools", digest(16, "user_discoverable_tool", inner.name), entry)
    return {"given": True, "customer_runs_it_with": "call_discoverable_user_tool", **inner.schema}


@tool(by="caller", writes=True)
def call_discoverable_user_tool(bank: Bank, discoverable_tool_name: str, arguments: str = "{}") -> Any:
    """Run a tool that the agent has handed to you.

    Args:
        discoverable_tool_name: The tool's name.
        arguments: Its arguments, as the text of a JSON object.
    """
    inner = _discoverable("caller", discoverable_tool_name)
    if not bank.rows("user_discoverable_tools", tool_name=inner.name):
        raise Refusal(f"the agent has not handed you {inner.name}.")
    given = _parsed(arguments)
    checked = _checked(inner, given)
    # Upstream quirk: every try is part of the graded state, a refused one and a read too.
    if bank.official:
        key = digest(16, "user_discoverable_tool_call", inner.name, json.dumps(given, sort_keys=True))
        entry = {"tool_name": inner.name, "arguments": given, "called_at": TODAY, "status": "CALLED"}
        bank.add_if_new("user_discoverable_tool_calls", key, entry)
    return _run(bank, inner, checked)


@tool(by="caller")
def list_discoverable_user_tools(bank: Bank) -> list[Row]:
    """List the tools that the agent has handed to you, with their parameters."""
    return [_DISCOVERABLE[row["tool_name"]].schema for row in bank.rows("user_discoverable_tools")]


def _discoverable(side: str, name: str) -> AnyTool:
    if name not in _DISCOVERABLE or _DISCOVERABLE[name].by != side:
        raise Refusal(f"the {side} has no discoverable tool named {name!r}.")
    return _DISCOVERABLE[name]


def _parsed(arguments: str) -> Row:
    try:
        # tau2-bench reads integers as floats, and that is how they are stored and hashed into IDs.
        parsed = json.loads(arguments, parse_int=float)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"the arguments are not JSON ({error}).") from error
    if not isinstance(parsed, dict):
        raise Refusal("the arguments must be a JSON object.")
    return parsed


def _checked(inner: AnyTool, arguments: Row) -> Row:
    try:
        return inner.checked(arguments)
    except ToolError as error:
        raise Refusal(str(error)) from error


def _run(bank: Bank, inner: AnyTool, arguments: Row) -> Any:
    check_values(inner.schema["parameters"]["properties"], arguments)
    return inner(bank, **arguments)


def _in_reference_actions(bank: Bank, name: str) -> bool:
    return any(
        step.tool == call_discoverable_agent_tool.name and step.arguments.get("agent_tool_name") == name
        for step in bank.task.actions
    )
