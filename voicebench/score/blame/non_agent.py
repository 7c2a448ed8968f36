"""Causes that lie with the harness, the task or the caller."""

import re
from collections.abc import Iterator

from voicebench.log.call_log import CallLog
from voicebench.log.events import UNSCORED_REASONS, CallerError, Fault, Lateness, Utterance
from voicebench.score.audit.messages import quote, when
from voicebench.score.blame.cause import Cause, caused_by, stalled_after, with_detail
from voicebench.score.blame.exchanges import has_words
from voicebench.score.blame.wishes import Wishes
from voicebench.score.outcome import Outcome
from voicebench.score.transfer import is_transfer

_ASKS = re.compile(
    r"(?:^|[.!?,] )(?:please|what|which|where|when|why|how|is|are|do|did|have|can|could|would|shall|may)\b",
    re.IGNORECASE,
)


def overrun(log: CallLog) -> Lateness | None:
    """The harness's lateness, if it invalidates the call. Not if the agent flooded the line."""
    if log.ended and log.ended.reason == "flooded":
        return None
    return next((late for late in log.of(Lateness) if late.worst_ms > late.bound_ms), None)


def unscored(log: CallLog) -> Cause | None:
    ended = log.ended
    if ended is None:
        return caused_by("harness", "cut_off", "The log stops before the call ended.", log.events[-1])
    if late := overrun(log):
        return caused_by(
            "harness", "late", f"This machine fell {late.worst_ms:.0f} ms behind the clock.", late
        )
    if ended.reason not in UNSCORED_REASONS:
        return None
    if crash := next((fault for fault in log.of(Fault) if fault.party == "task"), None):
        return caused_by(
            "task", "crashed", with_detail("The domain's own code failed", crash.detail), crash, ended
        )
    sentence = {
        "never_connected": "The call never connected",
        "provider_error": "A provider's outage broke the call",
    }.get(ended.reason, "The harness broke the call")
    return caused_by("harness", ended.reason, with_detail(sentence, ended.detail), ended)


def task_fault(log: CallLog, outcome: Outcome) -> Cause | None:
    if outcome.our_verdict:
        sentence = "The call meets the task, and fails only by a quirk of tau2-bench's grading."
        return caused_by("task", "unfair_grading", sentence, log.ended)
    checks = [item for item in outcome.unmet if item.component == "checks"]
    if checks and not outcome.differences:
        sentence = f"The state is the one that the task's own solution leaves, yet {checks[0].what} fails."
        return caused_by("task", "unsolvable", sentence, log.ended)
    return None


def rejected_path(log: CallLog, outcome: Outcome, wishes: Wishes) -> Cause | None:
    """The cause if the agent made exactly the solution's writes, in an order that the task rejects."""
    made = [use.request for use in log.tool_uses() if use.finish and use.finish.changes]
    wanted = [step for step, write in wishes.solution if write]
    if not wishes.is_steady or [item.component for item in outcome.unmet] != ["state"]:
        return None
    done, solution = ([(each.tool, each.arguments) for each in group] for group in (made, wanted))
    if done == solution or len(done) != len(solution) or any(step not in done for step in solution):
        return None
    sentence = "The agent made the task's own writes in another order, and the task rejects that state."
    return caused_by("task", "rejected_path", sentence, *made)


def caller_errors(log: CallLog, wishes: Wishes | None, *, critical: bool) -> Iterator[Cause]:
    for error in log.of(CallerError):
        heard = [utterance for utterance in log.utterances("agent") if utterance.at <= error.at]
        if error.critical != critical:
            continue
        if error.kind == "not_followed" and heard and heard[-1].recognised and _is_at_work(log):
            sentence = (
                f"The caller could not follow {quote(heard[-1].played)} {when(log, error.at)}, "
                "which is our recognition of the agent's speech."
            )
            yield caused_by("recognition", "not_followed", sentence, error, heard[-1])
        elif error.kind != "not_followed" or _made_sense(log, heard, wishes):
            sentence = f"The caller went wrong {when(log, error.at)} ({error.kind.replace('_', ' ')})"
            kind = "critical" if critical else "benign"
            yield caused_by("caller", kind, with_detail(sentence, error.detail), error, *heard[-1:])


def lost_thread(log: CallLog, wishes: Wishes | None) -> Cause | None:
    """The cause if the caller made two or more minor errors after the call stopped progressing."""
    slips = [
        slip
        for slip in caller_errors(log, wishes, critical=False)
        if stalled_after(log, log.events[slip.evidence[0]].at)
    ]
    return slips[0] if len(slips) >= 2 else None


def _made_sense(log: CallLog, heard: list[Utterance], wishes: Wishes | None) -> bool:
    """Whether the caller should have understood the agent's turn.

    That takes two of three signs: a tool call had worked, the turn asked something, and it mentioned the
    goal.
    """
    text = heard[-1].played if heard else ""
    cues = (
        [cue for name, fact in wishes.facts for cue in (name, fact.value, *fact.asked_as)] if wishes else []
    )
    return sum((_is_at_work(log), bool(_ASKS.search(text)), any(has_words(text, cue) for cue in cues))) >= 2


def _is_at_work(log: CallLog) -> bool:
    return any(use.ok and not is_transfer(use) for use in log.tool_uses("agent"))
