"""The line and the scores agree on which of a domain's tools hands the call to a person."""

import pytest

from voicebench.call.transfer import transfer_call
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import ToolRequested
from voicebench.score.transfer import is_transfer
from voicebench.world.executor import Executor
from voicebench.world.loading import load_domain
from voicebench.world.task import Task
from voicebench.world.world import World

TOOL = """
@tool(writes={writes})
def {name}(store) -> str:
    "Does it."
    return "OK"
"""
OTHERS = {"get_transfer": False, "transfer_status": False, "transfer_to_savings": True}


@pytest.mark.parametrize(
    ("name", "writes", "hooks"),
    [
        ("transfer_to_human_agents", True, ""),
        ("transfer_to_agent", False, ""),
        ("transferCall", False, ""),
        ("warm_transfer", False, ""),
        ("escalate_to_desk", True, "handovers='escalate'"),
    ],
)
def test_one_tool_is_the_transfer_for_both(tmp_path, name, writes, hooks):
    tools = OTHERS | {name: writes}
    source = f"from voicebench.world import Hooks, tool\nHOOKS = Hooks({hooks})\n"
    source += "".join(TOOL.format(name=each, writes=tools[each]) for each in tools)
    files = {
        "tools.py": source,
        "policy.md": "Help.",
        "data.json": "{}",
        "tasks.yaml": "- {id: a, goal: {requests: [{say: Hi.}]}}",
    }
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    domain, log = load_domain(tmp_path), CallLog()
    executor = Executor(World(domain, Task(id="a")), log)

    for each in tools:
        assert transfer_call(domain, log, "desk").tool == name
        executor.execute(0, "agent", each, {})

    assert transfer_call(domain, log, "desk") is None
    assert [use.request.tool for use in log.tool_uses() if is_transfer(use)] == [name]


def test_a_log_that_does_not_say_goes_by_the_name():
    requests = (
        ToolRequested(at=0, call="1", by="agent", tool=name, arguments={}) for name in ("transfer_me", "find")
    )
    assert [is_transfer(ToolUse(request, None)) for request in requests] == [True, False]
