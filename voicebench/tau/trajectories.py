"""The results of the first tau-bench: a list of conversations as OpenAI chat messages."""

from pathlib import Path
from typing import Any

from pydantic import Field

from voicebench.files import validate
from voicebench.log.call_log import FORMAT
from voicebench.log.events import CallStarted, EndReason
from voicebench.tau.imported import (
    STOP_MARK,
    Foreign,
    ImportedCall,
    Message,
    agent_tools,
    call_log,
    message_events,
)
from voicebench.tau.imported_writes import Writes
from voicebench.world.task import Step, Task


class _Action(Foreign):
    name: str
    kwargs: dict[str, Any] = {}


class _Task(Foreign):
    instruction: str = ""
    actions: list[_Action] = []
    outputs: tuple[str, ...] = ()


class _Info(Foreign):
    task: _Task | None = None
    error: str | None = None  # tau-bench records a crashed run with this, and a reward of 0


class _Trajectory(Foreign):
    task_id: str = Field(min_length=1)
    traj: list[Message]
    trial: int | None = Field(default=None, ge=0)
    reward: float | None = None
    info: _Info | None = None


def read_trajectories(entries: list[Any], path: Path) -> list[ImportedCall]:
    trajectories = [
        validate(_Trajectory, entry, f"{path}, conversation {number}")
        for number, entry in enumerate(entries, 1)
    ]
    events = [list(message_events(trajectory.traj)) for trajectory in trajectories]
    writes = Writes.recognise(None, set().union(*map(agent_tools, events)))
    calls = []
    for trajectory, happened in zip(trajectories, events, strict=True):
        trial = trajectory.trial or 0
        started = CallStarted(
            at=0,
            format=FORMAT,
            call=f"{trajectory.task_id}-{trial}",
            domain=writes.domain_name or "unknown",
            task=trajectory.task_id,
            trial=trial,
            audio="text",
            agent="imported",
            caller="imported",
            clock="text",
            conditions={"imported": "tau-bench"},
        )
        log = call_log(started, happened, _end_reason(trajectory), writes)
        calls.append(
            ImportedCall(
                log, trajectory.task_id, trial, trajectory.reward, writes.domain_name, _task(trajectory)
            )
        )
    return calls


def _end_reason(trajectory: _Trajectory) -> EndReason:
    if not trajectory.traj or (trajectory.info and trajectory.info.error):
        return "agent_error"
    last = trajectory.traj[-1]
    # A transfer ends the conversation at once, so its result is the last message.
    transferred = any(
        call.function and call.function.name.startswith("transfer")
        for message in trajectory.traj[-2:]
        for call in message.tool_calls or ()
    )
    return "caller_hung_up" if transferred or STOP_MARK.search(last.text) else "too_long"


def _task(trajectory: _Trajectory) -> Task | None:
    task = trajectory.info and trajectory.info.task
    if not task:
        return None
    return Task(
        id=trajectory.task_id,
        official=True,
        scenario=task.instruction,
        actions=tuple(Step(tool=action.name, arguments=action.kwargs) for action in task.actions),
        facts=task.outputs,
        basis=("state", "facts"),
    )
