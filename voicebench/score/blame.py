"""The first cause of a call that failed or was left unscored."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import (
    UNSCORED_REASONS,
    CallerError,
    Event,
    Fault,
    Lateness,
    ToolCancelled,
    Utterance,
)
from voicebench.log.time import Samples, seconds
from voicebench.score.audit import Audit
from voicebench.score.audit.telling import quote, signature, when
from voicebench.score.entities import entities_in
from voicebench.score.hearing import HeardPair, Hearing
from voicebench.score.outcome import Difference, Outcome
from voicebench.score.turn_taking import TurnTaking
from voicebench.world.changes import REMOVED, close

VERSION = 1

Culprit: TypeAlias = Literal["agent", "caller", "task", "harness"]

_LONGEST_VALUE = 60
_TIMING_FINDINGS = ("too_early", "backchannel")


@dataclass(frozen=True, slots=True)
class Cause:
    party: Culprit
    kind: str
    sentence: str
    evidence: tuple[int, ...]  # sequence numbers in the log
    at: float  # seconds


def blame(
    log: CallLog, outcome: Outcome, audit: Audit, hearing: Hearing | None, turn_taking: TurnTaking | None
) -> Cause | None:
    """None for a call that passed."""
    if cause := _unscored(log):
        return cause
    if outcome.passed:
        return None
    if cause := _task_fault(log, outcome):
        return cause
    # Each of these happened at a known moment, so the earliest is the first cause.
    dated = [
        *_caller_errors(log, critical=True),
        *_mishearings(log, hearing),
        *_wrong_writes(log, outcome, audit),
        *_cut_numbers(log, turn_taking),
    ]
    return (
        min(dated, key=lambda cause: cause.at, default=None)
        or _breakdown(log, turn_taking)
        or _omission(log, outcome, audit)
    )


def _cause(party: Culprit, kind: str, sentence: str, *events: Event | None) -> Cause:
    """The first event dates it."""
    found = [event for event in events if event]
    return Cause(party, kind, sentence, tuple(event.seq for event in found), round(seconds(found[0].at), 2))


def _with_detail(sentence: str, detail: str) -> str:
    return f"{sentence}: {detail.rstrip('.')}." if detail else f"{sentence}."


def _unscored(log: CallLog) -> Cause | None:
    ended = log.ended
    if ended is None:
        return _cause("harness", "cut_off", "The log stops before the call ended.", log.events[-1])
    if late := next((late for late in log.of(Lateness) if late.max_ms > late.bound_ms), None):
        return _cause("harness", "late", f"This machine fell {late.max_ms:.0f} ms behind the clock.", late)
    if ended.reason not in UNSCORED_REASONS:
        return None
    if crash := next((fault for fault in log.of(Fault) if fault.party == "task"), None):
        return _cause(
            "task", "crashed", _with_detail("The domain's own code failed", crash.detail), crash, ended
        )
    sentence = {
        "never_connected": "The call never connected",
        "provider_error": "A provider's outage broke the call",
    }.get(ended.reason, "The harness broke the call")
    return _cause("harness", ended.reason, _with_detail(sentence, ended.detail), ended)


def _task_fault(log: CallLog, outcome: Outcome) -> Cause | None:
    if outcome.our_verdict:
        sentence = "The call meets the task, and fails only by a quirk of tau2-bench's grading."
        return _cause("task", "unfair_grading", sentence, log.ended)
    checks = [item for item in outcome.unmet if item.component == "checks"]
    if checks and not outcome.differences:
        sentence = f"The state is the one that the task's own solution leaves, yet {checks[0].what} fails."
        return _cause("task", "unsolvable", sentence, log.ended)
    return None


def _caller_errors(log: CallLog, *, critical: bool) -> Iterator[Cause]:
    for error in log.of(CallerError):
        heard = [utterance for utterance in log.utterances("agent") if utterance.at <= error.at]
        if error.critical == critical and (error.kind != "not_followed" or _made_sense(log, heard)):
            sentence = f"The caller went wrong {when(log, error.at)} ({error.kind.replace('_', ' ')})"
            kind = "critical" if critical else "benign"
            yield _cause("caller", kind, _with_detail(sentence, error.detail), error, *heard[-1:])


def _made_sense(log: CallLog, heard: list[Utterance]) -> bool:
    """Whether an agent that the caller could not follow was at work on the call."""
    if not heard or not any(use.ok for use in log.tool_uses("agent")):
        return False
    return sum(utterance.said == heard[-1].said for utterance in heard) < 3 or "?" in heard[-1].said


def _mishearings(log: CallLog, hearing: Hearing | None) -> Iterator[Cause]:
    pairs = hearing.pairs if hearing else ()
    for index, pair in enumerate(pairs):
        if not pair.material or not pair.utterances:
            continue
        said = log.events[pair.utterances[0]]
        use = _use_of(log, pair, said.at)
        # A wrong value that reached only a look-up does no harm once it has been heard right.
        if not (use and use.request.write and use.ok) and (
            _repaired(log, pair, pairs[index + 1 :]) or not (use or _mattered(log, pair, said))
        ):
            continue
        heard = f"heard {quote(pair.heard)}" if pair.heard else "heard nothing"
        passed = f", and passed it to {use.request.tool}" if use else ""
        sentence = f"The caller said {quote(pair.said)} {when(log, said.at)}; the agent {heard}{passed}."
        reports = (log.events[seq] for seq in pair.reports)
        yield _cause("agent", "misheard", sentence, said, *reports, use.request if use else None)


def _use_of(log: CallLog, pair: HeardPair, at: Samples) -> ToolUse | None:
    """The first tool call that holds a value which the agent heard and the caller never said."""
    spoken = " ; ".join(utterance.played for utterance in log.utterances("caller"))
    wrong = [entity for entity in entities_in(pair.heard) if not entity.is_in(spoken)]
    uses = [
        use
        for use in log.tool_uses("agent")
        if use.request.at > at and any(entity.is_in(_values(use.request.arguments)) for entity in wrong)
    ]
    return next((use for use in uses if use.request.write and use.ok), uses[0] if uses else None)


def _values(arguments: Any) -> str:
    if isinstance(arguments, dict | list):
        return " ; ".join(map(_values, arguments.values() if isinstance(arguments, dict) else arguments))
    return str(arguments)


def _repaired(log: CallLog, pair: HeardPair, later: tuple[HeardPair, ...]) -> bool:
    """It was heard right another time, or the agent found the right record all the same."""
    if not pair.entities_missed:
        return any(not other.material for other in later)
    known = [other.heard for other in later]
    for use in log.tool_uses("agent"):
        known += [_values(use.request.arguments), use.finish.result] if use.ok and use.finish else []
    missed = [entity for entity in entities_in(pair.said) if entity.text in pair.entities_missed]
    return all(any(entity.is_in(text) for text in known) for entity in missed)


def _mattered(log: CallLog, pair: HeardPair, said: Event) -> bool:
    """No tool got the wrong value, so the evidence is that the agent got no further."""
    stalled = not any(use.ok and use.request.at > said.at for use in log.tool_uses("agent"))
    answered = any(utterance.at > said.at for utterance in log.utterances("agent"))
    return stalled and answered and (bool(pair.entities_missed) or getattr(said, "act", None) != "goodbye")


def _cut_numbers(log: CallLog, turn_taking: TurnTaking | None) -> Iterator[Cause]:
    """The agent spoke into a number, and no look-up worked from then on."""
    for number in turn_taking.numbers if turn_taking else ():
        later = [use for use in log.tool_uses("agent") if use.request.at > number.at]
        if number.cut_off and not any(
            use.ok and not use.request.tool.startswith("transfer") for use in later
        ):
            sentence = (
                f"The agent cut in on {quote(number.text)} {when(log, number.at)}, and never got it whole."
            )
            yield _cause("agent", "turn_taking", sentence, *(log.events[seq] for seq in number.evidence))


def _wrong_writes(log: CallLog, outcome: Outcome, audit: Audit) -> Iterator[Cause]:
    """Tool calls that left a field with a value that is still wrong at the end."""
    if not any(item.component in ("state", "checks", "actions") for item in outcome.unmet):
        return
    right = {item.met_by for item in outcome.items}
    cancelled = {event.call for event in log.of(ToolCancelled)}
    for use in log.tool_uses():
        difference = _left_wrong(use, outcome)
        if difference is None or use.finish is None or use.request.seq in right:
            continue
        request = use.request
        wrong = f"left {difference.path} as {_shown(difference.actual)}, not {_shown(difference.expected)}"
        findings = [finding for finding in audit.findings if request.seq in finding.evidence]
        if request.by == "caller":
            sentence = (
                f"The caller, guided by the agent, ran {request.tool} {when(log, request.at)}, which {wrong}."
            )
            yield _cause("agent", "wrong_action", sentence, request, use.finish)
        elif findings and findings[0].kind not in ("mismatch", "collateral", "duplicate"):
            kind = "turn_taking" if findings[0].kind in _TIMING_FINDINGS and not log.is_text else "policy"
            events = (log.events[seq] for seq in findings[0].evidence if seq != request.seq)
            yield _cause("agent", kind, f"{findings[0].sentence} It {wrong}.", request, *events)
        else:
            # The task's solution changes nothing, so the right answer was a refusal.
            kind = "wrong_action" if outcome.expected_changes or findings else "policy"
            late = ", though the agent took the call back," if request.call in cancelled else ""
            sentence = f"{signature(request)} {when(log, request.at)}{late} {wrong}."
            yield _cause("agent", kind, sentence, request, use.finish)


def _left_wrong(use: ToolUse, outcome: Outcome) -> Difference | None:
    for change in use.finish.changes if use.finish else ():
        # What a write brings about on the caller's phone only follows from it.
        if use.request.by == "agent" and change.path.startswith("/user/"):
            continue
        for difference in outcome.differences:
            nested = f"{difference.path}/".startswith(f"{change.path}/") or change.path.startswith(
                f"{difference.path}/"
            )
            if nested and not _on_the_way(
                change.before, difference, outcome, by_caller=use.request.by == "caller"
            ):
                return difference
    return None


def _on_the_way(before: Any, difference: Difference, outcome: Outcome, *, by_caller: bool) -> bool:
    """A right step leaves a field short of its target when a later step is missing."""
    if by_caller:
        # Phone settings are judged by checks, not field by field.
        return "state" not in outcome.basis or not difference.path.startswith("/agent/")
    actual, expected = difference.actual, difference.expected
    if isinstance(actual, list) and isinstance(expected, list):
        return len(actual) < len(expected) and all(item in expected for item in actual)
    if isinstance(actual, dict) or actual == REMOVED:
        return False
    return close(before, actual)


def _shown(value: Any) -> str:
    text = "absent" if value == REMOVED else json.dumps(value, default=str)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _breakdown(log: CallLog, turn_taking: TurnTaking | None) -> Cause | None:
    """The call did not reach a proper end."""
    ended = log.ended
    assert ended
    spoken = [utterance for utterance in log.utterances("agent") if utterance.played.strip()]
    last = spoken[-1] if spoken else None
    faults = [fault for fault in log.of(Fault) if fault.party == "agent"]
    at = when(log, ended.at)
    if ended.reason == "agent_error" or (faults and ended.reason in ("silence", "too_many_errors")):
        sentence = _with_detail("The agent broke the protocol", faults[0].detail if faults else ended.detail)
        return _cause("agent", "protocol", sentence, *faults[:1], ended)
    if ended.reason == "too_many_errors":
        failed = [use.request for use in log.tool_uses("agent") if not use.ok]
        sentence = f"The call was ended {at}, after {len(failed)} failed tool calls."
        return _cause("agent", "wrong_action", sentence, *failed[:1], ended)
    if ended.reason == "agent_hung_up":
        return _cause("agent", "hung_up", f"The agent hung up {at}, before the job was done.", ended, last)
    if ended.reason == "silence" or (last is None and ended.reason != "agent_done"):
        sentence = f"The agent said nothing after {quote(last.played)}." if last else "The agent never spoke."
        return _cause("agent", "went_silent", sentence, last, ended)
    if ended.reason == "caller_error" and not log.of(CallerError):
        return _cause("caller", "critical", _with_detail(f"The caller broke down {at}", ended.detail), ended)
    return _talked_over(log, turn_taking)


def _talked_over(log: CallLog, turn_taking: TurnTaking | None) -> Cause | None:
    """An agent that cut into most of the caller's turns."""
    if turn_taking is None:
        return None
    cuts = turn_taking.agent_interruptions
    turns = len(log.utterances("caller"))
    if len(cuts) < 2 or 2 * len(cuts) < turns:
        return None
    sentence = (
        f"The agent spoke over the caller {len(cuts)} times in {turns} turns, first {when(log, cuts[0].at)}."
    )
    return _cause("agent", "turn_taking", sentence, *(log.events[seq] for seq in cuts[0].evidence))


def _omission(log: CallLog, outcome: Outcome, audit: Audit) -> Cause:
    """Nothing wrong was done; something was left undone."""
    ended = log.ended
    undone = next((item for item in outcome.items if item.component == "actions" and not item.met), None)
    unmet = outcome.unmet
    if claim := next((finding for finding in audit.findings if finding.kind == "false_success"), None):
        events = sorted((log.events[seq] for seq in claim.evidence), key=lambda event: -event.at)
        return _cause("agent", "missing_action", claim.sentence, *events)
    # Slips that did no harm in themselves can still use up the time.
    slips = list(_caller_errors(log, critical=False))
    if slips and ended and ended.reason in ("too_long", "caller_error"):
        return slips[0]
    if any(item.component in ("state", "checks", "actions") for item in unmet):
        if undone:
            return _cause("agent", "missing_action", f"The call ended without {undone.what}.", ended)
        if outcome.differences:
            first = outcome.differences[0]
            sentence = f"The call left {first.path} as {_shown(first.actual)}, not {_shown(first.expected)}."
            return _cause("agent", "wrong_action", sentence, ended)
    if unmet and unmet[0].component == "judge":
        return _cause("agent", "policy", f"The judge found this untrue: {quote(unmet[0].what)}.", ended)
    if unmet:
        what = (
            f"never told the caller {quote(unmet[0].what)}"
            if unmet[0].component == "facts"
            else f"left {unmet[0].what} unmet"
        )
        return _cause("agent", "missing_action", f"The agent {what}.", ended)
    if not outcome.ended_properly:
        return _cause("agent", "missing_action", "The agent never brought the call to an end.", ended)
    return _cause("agent", "missing_action", "The agent never looked into the request.", ended)
