"""The first cause of a call that failed or was left unscored."""

from collections.abc import Mapping

from voicebench.language.reading import Reading
from voicebench.log.call_log import CallLog
from voicebench.score.asr import Hearing
from voicebench.score.audit import Audit
from voicebench.score.blame import (
    agent_actions,
    caller_choices,
    caller_leaving,
    caller_steps,
    line,
    lost_packets,
    non_agent,
    our_recognition,
    recognition,
    stuck,
    time_limit,
)
from voicebench.score.blame.cause import Cause
from voicebench.score.blame.wishes import Wishes, wishes_of
from voicebench.score.outcome import Outcome
from voicebench.score.turn_taking import TurnTaking

__all__ = ["VERSION", "Cause", "Wishes", "blame", "wishes_of"]

VERSION = 6


def blame(
    log: CallLog,
    outcome: Outcome,
    audit: Audit,
    hearing: Hearing | None,
    turn_taking: TurnTaking | None,
    wishes: Wishes | None = None,
    readings: Mapping[int, Reading] | None = None,
) -> Cause | None:
    """The first cause, or None for a pass. Without `wishes`, only the caller's logged errors count."""
    if cause := non_agent.unscored(log):
        return cause
    if outcome.passed:
        return None
    # Each of these happened at a known moment, so the earliest is the first cause. A tie goes to the first.
    dated = [
        *non_agent.caller_errors(log, wishes, critical=True),
        *(caller_choices.unwanted_writes(log, outcome, audit, wishes) if wishes else ()),
        *(caller_steps.untold_steps(log, outcome, wishes) if wishes else ()),
        *line.derailments(log),
        *recognition.mishearings(log, hearing),
        *recognition.cut_numbers(log, turn_taking),
        *agent_actions.wrong_writes(log, outcome, audit, wishes),
        *agent_actions.false_claims(log, outcome, audit),
    ]
    talked_over = recognition.talked_over(log, turn_taking)
    # An agent that crashed, or that talks over the caller, has a better reason for getting nowhere.
    is_explained = talked_over or (log.ended and log.ended.reason in ("agent_error", "flooded"))
    cause = (
        non_agent.task_fault(log, outcome)
        or (non_agent.rejected_path(log, outcome, wishes) if wishes else None)
        or min(dated, key=lambda cause: cause.at, default=None)
        or agent_actions.inaudible(log, outcome)
        or agent_actions.wrong_transfer(log, outcome)
        or (None if is_explained else _got_nowhere(log, outcome, wishes, readings))
        or time_limit.broken_off(log)
        or agent_actions.breakdown(log)
        or stuck.never_answered(log)
        or talked_over
        or (_left_too_soon(log, outcome, wishes) if wishes else None)
        or non_agent.lost_thread(log, wishes)
        or agent_actions.cut_fact(log, outcome)
        or our_recognition.misheard_fact(log, outcome)
        or agent_actions.ignored_yes(log, outcome)
        or recognition.lost_request(log, hearing)
        or agent_actions.omission(log, outcome)
    )
    return lost_packets.instead_of(cause, log, outcome) or cause


def _got_nowhere(
    log: CallLog, outcome: Outcome, wishes: Wishes | None, readings: Mapping[int, Reading] | None
) -> Cause | None:
    ours = wishes and (
        our_recognition.misheard_read_back(log, wishes)
        or caller_choices.refused_read_back(log, wishes, readings)
        or caller_steps.skipped_step(log, outcome, wishes)
    )
    return stuck.wrong_look_up(log) or ours or stuck.never_understood(log)


def _left_too_soon(log: CallLog, outcome: Outcome, wishes: Wishes) -> Cause | None:
    return caller_leaving.unanswered_question(log, wishes) or caller_leaving.early_hang_up(
        log, outcome, wishes
    )
