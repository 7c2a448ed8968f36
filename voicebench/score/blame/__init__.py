"""The first cause of a call that failed or was left unscored."""

from voicebench.log.call_log import CallLog
from voicebench.score.audit import Audit
from voicebench.score.blame import deeds, listening, others, stuck
from voicebench.score.blame.cause import Cause
from voicebench.score.hearing import Hearing
from voicebench.score.outcome import Outcome
from voicebench.score.turn_taking import TurnTaking

__all__ = ["VERSION", "Cause", "blame"]

VERSION = 2


def blame(
    log: CallLog, outcome: Outcome, audit: Audit, hearing: Hearing | None, turn_taking: TurnTaking | None
) -> Cause | None:
    """None for a call that passed."""
    if cause := others.unscored(log):
        return cause
    if outcome.passed:
        return None
    # Each of these happened at a known moment, so the earliest is the first cause.
    dated = [
        *others.caller_errors(log, critical=True),
        *listening.mishearings(log, hearing),
        *listening.cut_numbers(log, turn_taking),
        *deeds.wrong_writes(log, outcome, audit),
        *deeds.false_claims(log, outcome, audit),
    ]
    talked_over = listening.talked_over(log, turn_taking)
    # An agent that crashed, or that talks over the caller, has a better reason for getting nowhere.
    is_explained = talked_over or (log.ended and log.ended.reason in ("agent_error", "flooded"))
    return (
        others.task_fault(log, outcome)
        or min(dated, key=lambda cause: cause.at, default=None)
        or (None if is_explained else stuck.wrong_look_up(log) or stuck.never_understood(log))
        or deeds.breakdown(log)
        or stuck.never_answered(log)
        or talked_over
        or others.lost_thread(log)
        or deeds.cut_fact(log, outcome)
        or deeds.ignored_yes(log, outcome)
        or listening.lost_request(log, hearing)
        or deeds.omission(log, outcome)
    )
