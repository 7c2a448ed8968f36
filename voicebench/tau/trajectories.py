"""The results of the first tau-bench: a list of conversations as OpenAI chat messages."""

from pathlib import Path
from typing import Any

from pydantic import Field

from voicebench.files import validate
from voicebench.log.events import EndReason
from voicebench.tau.imported import ImportedCall, TextConversation, text_calls
from voicebench.tau.messages import STOP_MARK, Foreign, Message, message_events
from voicebench.tau.react import with_written_calls
from voicebench.world.task import Step, Task


class _Action(Foreign):
    name: str
    kwargs: dict[str, Any] = {}


class _Task(Foreign):
    instruction: str = ""
    actions: list[_Action] = []
    outputs: tuple[str, ...] = ()


class _TrajectoryInfo(Foreign):
    task: _Task | None = None
    error: str | None = None  # tau-bench records a crashed run with this, and a reward of 0


class _Trajectory(Foreign):
    task_id: str = Field(min_length=1)
    traj: list[Message]
    trial: int | None = Field(default=None, ge=0)
    reward: float | None = None
    info: _TrajectoryInfo | None = None


def read_trajectories(entries: list[Any], path: Path) -> list[ImportedCall]:
    conversations = []
    for number, entry in enumerate(entries, 1):
        given = validate(_Trajectory, entry, f"{path}, conversation {number}")
        messages = with_written_calls(given.traj)
        reason = "agent_error" if given.info and given.info.error else _end_reason(messages)
        events = list(message_events(messages))
        conversations.append(
            TextConversation(given.task_id, given.trial or 0, events, reason, given.reward, _task(given))
        )
    return text_calls(conversations, "tau-bench")


def _end_reason(messages: list[Message]) -> EndReason:
    if not messages:
        return "agent_error"
    # A transfer ends the conversation at once, so its result is the last message.
    names = ((call.function or call).name or "" for message in messages[-2:] for call in message.calls)
    transferred = any(name.startswith("transfer") for name in names)
    # tau-bench stops at the mark even if the simulated user only thought it.
    stopped = STOP_MARK.search(str(messages[-1].content))
    return "caller_hung_up" if transferred or stopped else "too_long"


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
