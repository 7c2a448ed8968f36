"""The outcome of a call with a stress event: the state must follow the caller's last wish."""

from collections.abc import Mapping
from dataclasses import replace

from voicebench.log.call_log import CallLog
from voicebench.log.events import StressFired
from voicebench.log.time import ms
from voicebench.score.outcome import Outcome, outcome
from voicebench.world.changes import close, differences
from voicebench.world.domain import Domain
from voicebench.world.stress import CORRECTIONS, Target, slipped_step, stress_in, target_of, with_slip
from voicebench.world.task import Step, Task
from voicebench.world.world import World


def outcome_by_last_wish(
    log: CallLog, domain: Domain, task: Task, judged: Mapping[str, bool] | None, revoke_ms: int
) -> Outcome:
    as_written = outcome(log, domain, task, judged)
    stress = stress_in(task, spoken=not log.is_text)
    if stress is None or stress.kind not in (*CORRECTIONS, "withdrawal"):
        return as_written
    target = target_of(domain, task, stress.kind)
    if target is None:
        return as_written

    def by_other_actions(actions: tuple[Step, ...]) -> Outcome:
        other = outcome(log, domain, _graded_by_state(domain, task, actions), ignore_caller_state=True)
        # What the task is about does not change with the wish, and the audit judges collateral by it.
        return replace(other, expected_changes=as_written.expected_changes | other.expected_changes)

    if stress.kind == "withdrawal":
        first, last = as_written, by_other_actions(task.actions[: target.step])
    else:
        first, last = by_other_actions(with_slip(task, target).actions), as_written
    fired = log.of(StressFired)
    if not fired:
        return first
    if last.passed or not _made_in_time(log, target, fired[0], revoke_ms):
        return last
    can_be_put_right = stress.kind != "withdrawal" and _can_be_redone(domain, task, target)
    return first if first.passed and not can_be_put_right else last


def _graded_by_state(domain: Domain, task: Task, actions: tuple[Step, ...]) -> Task:
    """The task with other actions, graded by state and by the checks that those actions meet."""
    world = World(domain, task)
    world.perform(actions)
    checks = tuple(check for check in task.checks if world.holds(check))
    return task.model_copy(
        update={"actions": actions, "checks": checks, "basis": ("state", "checks"), "official": False}
    )


def _made_in_time(log: CallLog, target: Target, fired: StressFired, revoke_ms: int) -> bool:
    """Whether the write came after a yes, and before the agent could have known of the change of mind."""
    yeses = [said.end for said in log.utterances("caller") if said.act == "consent" and said.at < fired.at]
    return bool(yeses) and any(
        use.ok and yeses[-1] <= use.request.at < fired.at + ms(revoke_ms)
        for use in log.tool_uses("agent")
        if use.request.write and use.request.write.tool == target.write.tool
    )


def _can_be_redone(domain: Domain, task: Task, target: Target) -> bool:
    """Whether making the write again with the right value leaves no trace of the wrong one."""
    before, after = task.actions[: target.step], task.actions[target.step :]
    straight, redone = World(domain, task), World(domain, task)
    straight.perform(task.actions)
    redone.perform((*before, slipped_step(task, target), *after))
    return next(differences(straight.store.snapshot(), redone.store.snapshot(), close), None) is None
