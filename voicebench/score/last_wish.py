"""The outcome of a call with a stress event: the state must follow the caller's last wish."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress

from voicebench.log.call_log import CallLog
from voicebench.log.events import StressFired
from voicebench.log.time import ms
from voicebench.score.outcome import Outcome, outcome_against
from voicebench.world.expected import DomainRecord, Expected, OtherWish
from voicebench.world.stress import stress_in
from voicebench.world.task import Task


def outcome_by_last_wish(
    log: CallLog,
    domain: DomainRecord,
    task: Task,
    expected: Expected,
    judged: Mapping[str, bool] | None,
    revoke_ms: int,
) -> Outcome:
    as_written = outcome_against(log, domain, task, expected, judged)
    stress, wish = stress_in(task, spoken=not log.is_text), expected.other_wish
    if stress is None or wish is None:
        return as_written
    other = _by_other_wish(log, domain, task, expected, wish)
    # What the task is about does not change with the wish, and the audit judges collateral by it.
    other = replace(other, expected_changes=as_written.expected_changes | other.expected_changes)
    first, last = (as_written, other) if stress.kind == "withdrawal" else (other, as_written)
    fired = log.of(StressFired)
    if not fired:
        return first
    if last.passed or not _made_in_time(log, wish.tool, fired[0], revoke_ms):
        return last
    return first if first.passed and not wish.can_be_redone else last


def _by_other_wish(
    log: CallLog, domain: DomainRecord, task: Task, expected: Expected, wish: OtherWish
) -> Outcome:
    """Grades by the state that the other actions leave, and by the checks that they meet."""
    met = wish.solution.checks_at_end
    checks = tuple(compress(task.checks, met))
    task = task.model_copy(
        update={
            "actions": wish.actions,
            "expect": {},
            "checks": checks,
            "basis": ("state", "checks"),
            "official": False,
        }
    )
    at_start = tuple(compress(wish.solution.checks_at_start, met))
    solution = replace(wish.solution, official_end=None, checks_at_start=at_start)
    expected = Expected(solution, checks=tuple(compress(expected.checks, met)))
    return outcome_against(log, domain, task, expected, ignore_caller_state=True)


def _made_in_time(log: CallLog, tool: str, fired: StressFired, revoke_ms: int) -> bool:
    """Whether the write came after a yes, and before the agent could have known of the change of mind."""
    yeses = [said.end for said in log.utterances("caller") if said.act == "consent" and said.at < fired.at]
    to_agent, _ = log.path_delay(fired.at)
    return bool(yeses) and any(
        use.ok and yeses[-1] <= use.request.at - to_agent < fired.at + ms(revoke_ms)
        for use in log.tool_uses("agent")
        if use.request.write and use.request.write.tool == tool
    )
