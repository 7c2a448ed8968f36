"""A call as a task in YAML, under comments on what a person must check."""

import json
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import yaml

from voicebench.errors import InputError
from voicebench.imports.drafts.goals import drafted_goal
from voicebench.imports.drafts.sources import SourceCall
from voicebench.log.call_log import ToolUse
from voicebench.redaction import HIDDEN
from voicebench.score.outcome import step_signature
from voicebench.tau.write_guess import may_write, name_words
from voicebench.world.task import Step, Task

_WIDTH = 100
_FIRST_KEYS = ("id", "description", "tags", "persona", "goal")


def drafted_task(call: SourceCall, task_id: str, declared: Collection[str] | None = None) -> str:
    """One item of the list under `tasks`. `declared` names a domain's writes."""
    if not any(turn.played for turn in call.log.utterances("caller")) and not (call.task and call.task.goal):
        raise InputError(f"In {call.name} the caller says nothing, so there is no request to draft.")
    tried = [use for use in call.log.tool_uses() if _writes(use, call, declared)]
    writes = [
        use._replace(request=replace(use.request, tool=_own_name(use, declared)))
        for use in tried
        if use.ok and isinstance(use.request.arguments, dict)
    ]
    own = call.task or Task(id=task_id)
    actions = [
        Step(tool=use.request.tool, arguments=use.request.arguments, by=use.request.by) for use in writes
    ]
    # Look-ups that the task insists on stay; any other route to the same state passes anyway.
    kept = [step for step in own.actions if step.shows is not None]
    fields = own.model_copy(
        update={"id": task_id, "actions": (*kept, *actions), "official": False}
    ).model_dump(mode="json", exclude_defaults=True)
    doubts = list(_doubts(call, own, actions, tried, guessed=declared is None and not call.declared))
    if own.goal is None:
        fields["goal"], more = drafted_goal(call.log, [use for use in writes if use.request.by == "agent"])
        doubts += [
            *more,
            "The requests and facts were picked from the caller's words by rule. Read them against the call, "
            "and use a test customer's details in place of a real person's.",
        ]
    fields = {key: fields[key] for key in _FIRST_KEYS if key in fields} | fields
    comments = (_comment(f"CHECK: {doubt}") for doubt in doubts)
    return textwrap.indent(
        "".join((_comment(f"Drafted from {call.name}."), *comments, _as_yaml(fields))), "  "
    )


def _own_name(use: ToolUse, declared: Collection[str] | None) -> str:
    """The domain's name for the tool, as an agent's code may say cancel_booking for cancelBooking."""
    alike = (name for name in declared or () if name_words(name) == name_words(use.request.tool))
    return next(alike, use.request.tool)


def _writes(use: ToolUse, call: SourceCall, declared: Collection[str] | None) -> bool:
    if (use.request.write and call.declared) or (use.finish and use.finish.changes):
        return True
    if declared is not None:
        return _own_name(use, declared) in declared
    is_guessed = use.request.by == "caller" and not call.declared and may_write(use.request.tool)
    return use.request.write is not None or is_guessed


def _doubts(
    call: SourceCall, own: Task, actions: list[Step], tried: list[ToolUse], *, guessed: bool
) -> Iterator[str]:
    if call.passed is False:
        answer = "; ".join(step_signature(step.tool, step.arguments) for step in own.actions)
        yield "This call FAILED its task." + (f" That task's actions are: {answer}." if answer else "")
    if own.expect:
        yield "`expect` comes from the call's own task, and decides the verdict in place of `actions`."
    if actions:
        yield "`actions` are the writes that this call made. They may have been the wrong ones."
    elif call.log.tool_uses() or call.declared:
        yield "The call changed nothing, so this task passes only if nothing changes. Is that the right end?"
    else:
        yield "There is no tool log. If the request needs a write, give it a `tool`, and the task `actions`."
    if guessed and call.log.tool_uses():
        yield "Writes were told from look-ups without your domain. Give --domain to be sure."
    for use in tried:
        if not use.ok:
            yield f"{use.request.tool} was tried and did not succeed, so it is not among the `actions`."
    if HIDDEN in json.dumps([step.arguments for step in actions]):
        yield f"Replace {HIDDEN} in the arguments, where the log hides a value."
    if not actions and not own.facts:
        yield "List under the task's `facts` what the agent must tell, or any answer passes."


def _comment(text: str) -> str:
    """Comment lines that no words from a call can break out of."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.fill(plain, _WIDTH, initial_indent="# ", subsequent_indent="#   ") + "\n"


def _as_yaml(fields: dict[str, Any]) -> str:
    def shortened(value: Any, key: str = "") -> Any:
        if isinstance(value, list):
            return [shortened(each) for each in value]
        if not isinstance(value, dict) or key in ("arguments", "options"):
            return value
        return value["value"] if value.keys() == {"value"} else {k: shortened(v, k) for k, v in value.items()}

    plain = fields | {"goal": shortened(fields["goal"])}
    return yaml.safe_dump([plain], sort_keys=False, allow_unicode=True, width=_WIDTH, default_flow_style=None)
