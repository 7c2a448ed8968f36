"""Causes that lie in what the agent did, or left undone."""

import re
from collections.abc import Iterator
from itertools import takewhile

from voicebench.language.values import mentions
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import BackendOpened, CallerError, Fault
from voicebench.score.audit import Audit
from voicebench.score.audit.messages import quote, signature, when
from voicebench.score.blame.cause import Cause, caused_by, is_the_state_wrong, left_wrong, with_detail
from voicebench.score.blame.wishes import Wishes, is_among
from voicebench.score.outcome import Difference, Outcome
from voicebench.score.transfer import is_transfer
from voicebench.world.changes import REMOVED, overlap

_TIMING_FINDINGS = ("too_early", "backchannel", "bystander")
_LONGEST_STEP = 100
_PREPARES = re.compile(r"(?:get|find|list|search|calculate|unlock)_")


def wrong_writes(log: CallLog, outcome: Outcome, audit: Audit, wishes: Wishes | None) -> Iterator[Cause]:
    """Tool calls that left a field with a value that is still wrong at the end."""
    if not is_the_state_wrong(outcome):
        return
    for use in log.tool_uses():
        difference = _spoiled_by(use, outcome)
        if difference is None or _is_a_step(use, outcome, wishes):
            continue
        request = use.request
        wrong = left_wrong(log, difference)
        findings = [finding for finding in audit.findings if request.seq in finding.evidence]
        if request.by == "caller":
            sentence = (
                f"The caller, guided by the agent, ran {request.tool} {when(log, request.at)}, which {wrong}."
            )
            yield caused_by("agent", "wrong_action", sentence, request, use.finish)
        elif findings and findings[0].kind not in ("mismatch", "collateral", "duplicate"):
            kind = "turn_taking" if findings[0].kind in _TIMING_FINDINGS and not log.is_text else "policy"
            events = (log.events[seq] for seq in findings[0].evidence if seq != request.seq)
            yield caused_by("agent", kind, f"{findings[0].sentence} It {wrong}.", request, *events)
        else:
            # The task's solution changes nothing, so the right answer was a refusal.
            kind = "wrong_action" if outcome.expected_changes or findings else "policy"
            sentence = f"{signature(request)} {when(log, request.at)} {wrong}."
            yield caused_by("agent", kind, sentence, request, use.finish)


def _is_a_step(use: ToolUse, outcome: Outcome, wishes: Wishes | None) -> bool:
    request, write = use.request, use.request.write
    # Behind a wrapper tool, a step is met by the inner tool's name, whatever the values.
    if write and write.tool != request.tool and wishes and not is_among(write, wishes.writes):
        return False
    return any(item.met_by == request.seq for item in outcome.items)


def _spoiled_by(use: ToolUse, outcome: Outcome) -> Difference | None:
    # Phone settings are judged by checks. The caller's steps count only where they change the records.
    if use.finish is None or (use.request.by == "caller" and "state" not in outcome.basis):
        return None
    for change in use.finish.changes:
        for difference in outcome.differences if change.path.startswith("/agent/") else ():
            if overlap(change.path, difference.path) and not _on_the_way(difference):
                return difference
    return None


def _on_the_way(difference: Difference) -> bool:
    """Whether the difference only shows a missing later step: a short list, or an absent key."""
    actual, expected = difference.actual, difference.expected
    if isinstance(actual, list) and isinstance(expected, list):
        return len(actual) < len(expected) and all(item in expected for item in actual)
    return bool(actual == REMOVED)


def false_claims(log: CallLog, outcome: Outcome, audit: Audit) -> Iterator[Cause]:
    """Causes where the agent claimed a required action that it never took."""
    undone = any(item.component == "actions" and not item.met for item in outcome.items)
    # A task for a team's own backend may give only the end, and no actions.
    undone |= bool(log.of(BackendOpened) and outcome.expected_changes and not outcome.actual_changes)
    for finding in audit.findings:
        if finding.kind == "false_success" and undone:
            events = sorted((log.events[seq] for seq in finding.evidence), key=lambda event: -event.at)
            yield caused_by("agent", "missing_action", finding.sentence, *events)


def breakdown(log: CallLog) -> Cause | None:
    """The cause if the call did not end properly."""
    ended = log.ended
    assert ended
    spoken = [utterance for utterance in log.utterances("agent") if utterance.played.strip()]
    last = spoken[-1] if spoken else None
    faults = [fault for fault in log.of(Fault) if fault.party == "agent"]
    at = when(log, ended.at)
    if ended.reason == "flooded":
        return caused_by("agent", "protocol", ended.detail, ended)
    if ended.reason == "agent_error" or (faults and ended.reason in ("silence", "too_many_errors")):
        sentence = with_detail("The agent broke the protocol", faults[0].detail if faults else ended.detail)
        return caused_by("agent", "protocol", sentence, *faults[:1], ended)
    if ended.reason == "too_many_errors":
        failed = [use.request for use in log.tool_uses("agent") if not use.ok]
        sentence = f"The call was ended {at}, after {len(failed)} failed tool calls."
        return caused_by("agent", "wrong_action", sentence, *failed[:1], ended)
    if ended.reason == "agent_hung_up":
        return caused_by("agent", "hung_up", f"The agent hung up {at}, before the job was done.", ended, last)
    if ended.reason == "silence" or (last is None and ended.reason != "agent_done"):
        sentence = f"The agent said nothing after {quote(last.played)}." if last else "The agent never spoke."
        return caused_by("agent", "went_silent", sentence, last, ended)
    if ended.reason == "caller_error" and not log.of(CallerError):
        return caused_by(
            "caller", "critical", with_detail(f"The caller broke down {at}", ended.detail), ended
        )
    return None


def wrong_transfer(log: CallLog, outcome: Outcome) -> Cause | None:
    """The cause if the agent passed the call on, on the line itself, and the task has no such step."""
    ended = log.ended
    if not ended or ended.reason != "transferred":
        return None
    used = {use.request.tool for use in log.tool_uses("agent") if is_transfer(use)}
    if any(item.component == "actions" and item.what.partition("(")[0] in used for item in outcome.items):
        return None
    sentence = f"The agent transferred the call {when(log, ended.at)}, before the job was done."
    return caused_by("agent", "wrong_transfer", sentence, ended)


def inaudible(log: CallLog, outcome: Outcome) -> Cause | None:
    """The cause if the call ended on garbled turns, or a missing fact is only in the transcript."""
    turns = log.utterances("agent")
    replies = log.utterances("caller")
    # What the agent says after the caller's goodbye changes nothing.
    answered = [said for said in turns if not replies or said.at < replies[-1].at]
    if garbled := list(takewhile(lambda said: said.garbled, reversed(answered)))[::-1]:
        start = when(log, garbled[0].at)
        sentence = f"The caller could not make out the agent's speech {start}, or after that."
        return caused_by("agent", "inaudible", sentence, *garbled)
    for fact in (item.what for item in outcome.unmet if item.component == "facts"):
        for said in turns:
            if (
                said.discrepancies
                and not said.cut
                and mentions(said.said, fact)
                and not mentions(said.audible(), fact)
            ):
                told = f"{quote(fact)} {when(log, said.at)}"
                sentence = f"The agent's transcript gives {told}, but its audio does not."
                return caused_by("agent", "inaudible", sentence, said)
    return None


def cut_fact(log: CallLog, outcome: Outcome) -> Cause | None:
    """The cause if only a fact is missing, and the agent was cut off before it played."""
    if not outcome.unmet or any(item.component != "facts" for item in outcome.unmet):
        return None
    fact = outcome.unmet[0].what
    for said in log.utterances("agent"):
        if said.cut and mentions(said.said, fact) and not mentions(said.played, fact):
            sentence = (
                f"The agent was cut off {when(log, said.end)} before {quote(fact)}, and never said it again."
            )
            return caused_by("agent", "turn_taking", sentence, said)
    return None


def ignored_yes(log: CallLog, outcome: Outcome) -> Cause | None:
    """The cause if the caller's last yes led to no write."""
    answers = [said for said in log.utterances("caller") if said.act in ("consent", "correct", "withdraw")]
    undone = any(item.component == "actions" and not item.met for item in outcome.items)
    if not (undone and answers and answers[-1].act == "consent") or not is_the_state_wrong(outcome):
        return None
    yes = answers[-1]
    is_cut_off = log.ended is not None and log.ended.reason == "too_long"
    if is_cut_off and not any(said.at > yes.at for said in log.utterances("agent")):
        return None
    asked = [said for said in log.utterances("agent") if said.at < yes.at]
    since = (
        max((said.at for said in log.utterances("caller") if said.end <= asked[-1].at), default=0)
        if asked
        else 0
    )
    if not asked or any(use.request.write and use.request.at >= since for use in log.tool_uses("agent")):
        return None
    sentence = f"The caller agreed to {quote(asked[-1].played)} {when(log, yes.at)}, and no write followed."
    return caused_by("agent", "missing_action", sentence, yes, asked[-1])


def omission(log: CallLog, outcome: Outcome) -> Cause:
    """The fallback cause: nothing wrong was done, but something was left undone."""
    ended, unmet = log.ended, outcome.unmet
    undone = [item.what for item in outcome.items if item.component == "actions" and not item.met]
    if is_the_state_wrong(outcome):
        if undone:
            step = next((what for what in undone if not _PREPARES.match(what)), undone[0])
            step = step if len(step) <= _LONGEST_STEP else f"{step[:_LONGEST_STEP]}...)"
            transfer = next(
                (use.request for use in log.tool_uses("agent") if is_transfer(use) and use.ok), None
            )
            how = f"The agent transferred the call {when(log, transfer.at)}" if transfer else "The call ended"
            return caused_by("agent", "missing_action", f"{how} without {step}.", transfer, ended)
        if outcome.differences and "state" in outcome.basis:
            wrong = left_wrong(log, outcome.differences[0])
            # A task that gives only the end state has no action to miss.
            if not any(use.finish and (use.finish.changes or use.request.write) for use in log.tool_uses()):
                return caused_by("agent", "missing_action", f"The agent made no write, and {wrong}.", ended)
            return caused_by("agent", "wrong_action", f"The call {wrong}.", ended)
    if not unmet:
        lack = "looked into the request" if outcome.ended_properly else "brought the call to an end"
        return caused_by("agent", "missing_action", f"The agent never {lack}.", ended)
    item = unmet[0]
    if item.component == "judge":
        return caused_by("agent", "policy", f"The judge found this untrue: {quote(item.what)}.", ended)
    lack = (
        f"never told the caller {quote(item.what)}"
        if item.component == "facts"
        else f"left {item.what} unmet"
    )
    return caused_by("agent", "missing_action", f"The agent {lack}.", ended)
