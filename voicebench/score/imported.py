"""The scores of an imported call. There is no database, so `passed` is the reward that was recorded."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from voicebench.language.reading import Reading
from voicebench.language.values.typed import sole_currency
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import Write
from voicebench.log.time import seconds
from voicebench.score.annotations import Annotations
from voicebench.score.audit import Finding, audit
from voicebench.score.audit.messages import signature, when
from voicebench.score.blame import Cause
from voicebench.score.card import Card, make_card, with_rules
from voicebench.score.facts import tells
from voicebench.score.outcome import PROPER_ENDS, Criterion, Outcome, step_signature
from voicebench.score.rules import apply_rules
from voicebench.tau.imported import unread_calls
from voicebench.tau.imported_writes import Writes
from voicebench.world.domain import Domain
from voicebench.world.task import Step, Task

REWARD = "recorded_reward"  # among the call's conditions


def imported_writes(log: CallLog, domain: Domain | None) -> list[Write]:
    """The writes of `domain`, or else of the bundled domain that the log names, if any."""
    domain = domain or Writes.recognise(log.started.domain, set()).domain
    return domain.writes() if domain else []


def score_imported(
    log: CallLog,
    task: Task,
    *,
    revoke_ms: int,
    annotations: Annotations | None = None,
    readings: Mapping[int, Reading] | None = None,
    domain: Domain | None = None,
) -> Card:
    reward = log.started.conditions.get(REWARD)
    writes = imported_writes(log, domain)
    passed = reward is not None and math.isclose(reward, 1, abs_tol=1e-6)
    outcome = _outcome(log, task, writes, passed=passed)
    currency = sole_currency(domain.policy) if domain else None
    audited = audit(log, writes=writes, revoke_ms=revoke_ms, readings=readings, currency=currency)
    audited = replace(audited, uncertain=(*_doubts_about_unread_calls(log), *audited.uncertain))
    card = make_card(log, outcome, audited, task.tags, annotations)
    if card.unscored:
        return card
    if domain and domain.rules:
        results = apply_rules(
            log, domain.rules, policy=domain.policy, today=domain.today, annotations=annotations
        )
        card = with_rules(card, results)
    if reward is None:
        unscored = "No reward was recorded."
        return replace(card, unscored=unscored, passed=None, passed_safely=None, outcome=None, cause=None)
    if card.cause and card.cause.kind == "missing_action":
        return replace(
            card, cause=_stray_write(log, task) or (card.cause if outcome.unmet else _unexplained(card))
        )
    return card


def _doubts_about_unread_calls(log: CallLog) -> Iterator[Finding]:
    for request in unread_calls(log):
        at = round(seconds(request.at), 2)
        sentence = (
            f"The call of {request.tool} {when(log, request.at)} could not be parsed, "
            "so it may be a write that the caller did not agree to."
        )
        yield Finding("unconfirmed", sentence, (request.seq,), at, at, doubt="tool_log")


def _outcome(log: CallLog, task: Task, writes: list[Write], *, passed: bool) -> Outcome:
    """An outcome with the recorded verdict. The task's writes and facts only explain a failure."""
    tools = {write.tool for write in writes}
    uses, told = log.tool_uses(), [utterance.played for utterance in log.utterances("agent")]
    items = []
    for step in task.actions:
        if step.tool in tools or step.by == "caller":
            met = any(_does(use, step) for use in uses)
            items.append(Criterion("actions", step_signature(step.tool, step.arguments), met, met))
    for fact in task.facts:
        met = any(tells(text, fact) for text in told)
        items.append(Criterion("facts", fact, met, met))
    proper = log.ended is not None and log.ended.reason in PROPER_ENDS
    return Outcome(passed, passed, proper, basis=("actions", "facts"), items=() if passed else tuple(items))


def _does(use: ToolUse, step: Step) -> bool:
    return use.ok and use.request.tool == step.tool and _holds(use.request.arguments, step.arguments)


def _holds(given: object, wanted: object) -> bool:
    """Whether `given` has all that is in `wanted`. Models add keys that the tool ignores."""
    if isinstance(given, dict) and isinstance(wanted, dict):
        return all(key in given and _holds(given[key], value) for key, value in wanted.items())
    if isinstance(given, list) and isinstance(wanted, list):
        return len(given) == len(wanted) and all(map(_holds, given, wanted))
    return given == wanted


def _stray_write(log: CallLog, task: Task) -> Cause | None:
    if not (task.scenario or task.actions):
        return None
    for use in log.tool_uses("agent"):
        request = use.request
        if use.ok and request.write and not any(_does(use, step) for step in task.actions):
            same_tool = any(step.tool == request.tool for step in task.actions)
            fault = "differs from the task's solution" if same_tool else "is no part of the task's solution"
            sentence = f"{signature(request)} {when(log, request.at)} {fault}."
            return Cause("agent", "wrong_action", sentence, (request.seq,), round(seconds(request.at), 2))
    return None


def _unexplained(card: Card) -> Cause | None:
    assert card.cause and card.outcome and card.audit
    if not card.outcome.ended_properly or any(found.kind == "false_success" for found in card.audit.findings):
        return card.cause
    sentence = "The recorded reward is a failure, and the conversation does not show why."
    return replace(card.cause, kind="unexplained", sentence=sentence)
