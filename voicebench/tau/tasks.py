"""tau2-bench's task format, to and from ours."""

from pathlib import Path
from typing import Any, Literal, TypeAlias

from pydantic import ConfigDict, with_config
from typing_extensions import Required, TypedDict  # noqa: UP035 - pydantic needs these before 3.12

from voicebench.files import validate
from voicebench.log.events import Side
from voicebench.world.task import Check, Component, Step, Task

_Role: TypeAlias = Literal["assistant", "user"]
_Basis: TypeAlias = Literal["DB", "ENV_ASSERTION", "ACTION", "COMMUNICATE", "NL_ASSERTION"]

COMPONENTS: dict[_Basis, Component] = {
    "DB": "state",
    "ENV_ASSERTION": "checks",
    "ACTION": "actions",
    "COMMUNICATE": "facts",
    "NL_ASSERTION": "judge",
}
SIDES: dict[_Role, Side] = {"assistant": "agent", "user": "caller"}
ROLES = {side: role for role, side in SIDES.items()}

_HEADINGS = {
    "reason_for_call": "Why you are calling",
    "known_info": "What you know",
    "unknown_info": "What you do not know",
    "task_instructions": "How to go about it",
}


class _TaskFunction(TypedDict, total=False):
    env_type: _Role
    func_name: Required[str]
    arguments: dict[str, Any] | None
    assert_value: bool


class _TaskAction(TypedDict, total=False):
    id: str | None
    requestor: _Role | None
    name: Required[str]
    arguments: dict[str, Any] | None
    compare_args: tuple[str, ...] | None


class _TaskMessage(TypedDict, total=False):
    id: str | None
    tool_calls: list[_TaskAction] | None
    error: bool | None


class _Data(TypedDict, total=False):
    agent_data: dict[str, Any] | None
    user_data: dict[str, Any] | None


class _InitialState(TypedDict, total=False):
    initialization_data: _Data | None
    initialization_actions: list[_TaskFunction] | None
    message_history: list[_TaskMessage] | None


class _Criteria(TypedDict, total=False):
    actions: list[_TaskAction] | None
    env_assertions: list[_TaskFunction] | None
    communicate_info: tuple[str, ...] | None
    nl_assertions: tuple[str, ...] | None
    reward_basis: list[_Basis] | None


class _Scenario(TypedDict, total=False):
    persona: str | None
    instructions: Required[str | dict[str, Any]]


@with_config(ConfigDict(coerce_numbers_to_str=True))
class _OfficialTask(TypedDict, total=False):
    id: Required[str]
    description: dict[str, Any] | str | None
    user_scenario: Required[_Scenario]
    ticket: str | None
    required_documents: tuple[str, ...] | None
    user_tools: tuple[str, ...] | None
    initial_state: _InitialState | None
    evaluation_criteria: _Criteria | None


def from_official(fields: object, where: str | Path) -> Task:
    """Our task for one in tau2-bench's format. Unknown keys are ignored, as they are upstream."""
    task = validate(_OfficialTask, fields, where)
    start, criteria = task.get("initial_state") or {}, task.get("evaluation_criteria") or {}
    data = start.get("initialization_data") or {}
    description = task.get("description")
    converted = {
        "id": task["id"],
        "description": (description.get("purpose") if isinstance(description, dict) else description) or "",
        "official": True,
        "scenario": _prose(task["user_scenario"]),
        "ticket": task.get("ticket") or "",
        "caller_tools": task.get("user_tools"),
        "data": {owner: part for owner in ("agent", "user") if (part := data.get(f"{owner}_data"))},
        "setup": _setup(start),
        "actions": [_step(action) for action in criteria.get("actions") or ()],
        "checks": [_check(assertion) for assertion in criteria.get("env_assertions") or ()],
        "facts": criteria.get("communicate_info") or (),
        "assertions": criteria.get("nl_assertions") or (),
        "documents": task.get("required_documents") or (),
        "basis": _basis(criteria),
    }
    return validate(Task, converted, where)


def _prose(scenario: _Scenario) -> str:
    instructions = scenario["instructions"]
    parts = [("Who you are", scenario.get("persona"))]
    if isinstance(instructions, str):
        parts.append(("", instructions))
    else:
        parts += [(heading, instructions.get(key)) for key, heading in _HEADINGS.items()]
    return "\n\n".join(f"{title}{title and ': '}{str(text).strip()}" for title, text in parts if text)


def _setup(start: _InitialState) -> list[Step]:
    steps = [
        Step(
            tool=call["func_name"],
            arguments=call.get("arguments") or {},
            by=SIDES[call.get("env_type", "assistant")],
        )
        for call in start.get("initialization_actions") or ()
    ]
    history = start.get("message_history") or ()
    failed = {message.get("id") for message in history if message.get("error")}
    calls = (call for message in history for call in message.get("tool_calls") or ())
    return steps + [_step(call) for call in calls if call.get("id") not in failed]


def _step(action: _TaskAction) -> Step:
    return Step(
        tool=action["name"],
        arguments=action.get("arguments") or {},
        by=SIDES[action.get("requestor") or "assistant"],
        compare=action.get("compare_args"),
    )


def _check(call: _TaskFunction) -> Check:
    arguments = call.get("arguments") or {}
    return Check(helper=call["func_name"], arguments=arguments, expect=call.get("assert_value", True))


def _basis(criteria: _Criteria) -> list[Component]:
    named = criteria.get("reward_basis")
    basis: list[Component] = ["state", "facts"] if named is None else [COMPONENTS[name] for name in named]
    # Upstream quirk: no list of actions at all passes any state, while an empty list allows no change.
    if criteria.get("actions") is None and criteria.get("env_assertions") is None:
        return [component for component in basis if component != "state"]
    return basis


def to_official(task: Task) -> dict[str, Any]:
    """The task in tau2-bench's format. With no scenario, the goal's requests become the instructions."""
    requests = task.goal.requests if task.goal else ()
    instructions = task.scenario or " ".join(
        request.say for request in requests if not request.only_if_offered
    )
    basis_names = {component: name for name, component in COMPONENTS.items()}
    return {
        "id": task.id,
        "description": {"purpose": task.description or None},
        "user_scenario": {"persona": None, "instructions": instructions},
        "ticket": task.ticket or None,
        "required_documents": list(task.documents) or None,
        "user_tools": None if task.caller_tools is None else list(task.caller_tools),
        "initial_state": {
            "initialization_data": {f"{owner}_data": data for owner, data in task.data.items()} or None,
            "initialization_actions": [
                {"env_type": ROLES[step.by], "func_name": step.tool, "arguments": step.arguments}
                for step in task.setup
            ],
            "message_history": None,
        },
        "evaluation_criteria": {
            "actions": [
                {
                    "action_id": f"{task.id}_{number}",
                    "requestor": ROLES[step.by],
                    "name": step.tool,
                    "arguments": step.arguments,
                    "compare_args": None if step.compare is None else list(step.compare),
                }
                for number, step in enumerate(task.actions)
            ],
            # Our checks see both sides' state, so which side one belongs to is not kept.
            "env_assertions": [
                {
                    "env_type": "assistant",
                    "func_name": check.helper,
                    "arguments": check.arguments,
                    "assert_value": check.expect,
                }
                for check in task.checks
            ],
            "communicate_info": list(task.facts),
            "nl_assertions": list(task.assertions),
            "reward_basis": [basis_names[component] for component in task.basis],
        },
    }
