"""All that the agent is told: the policy and the tool schemas. The two ablations add to it."""

import json
from typing import Any

from voicebench.call.spec import Mode
from voicebench.world.domain import Domain
from voicebench.world.task import Task

DONE_TOOL = "done"
_DONE_SCHEMA = {
    "name": DONE_TOOL,
    "description": "Close the ticket, once you have done all that you can for it.",
    "parameters": {"type": "object", "properties": {}},
}


def briefing(domain: Domain, task: Task, mode: Mode) -> tuple[str, list[dict[str, Any]]]:
    policy = domain.policy_for(task)
    tools = [tool.schema for tool in domain.tools_of("agent")]
    if mode == "no-user":
        policy = (
            f"{domain.solo_policy or policy}\n\n"
            "Nobody is on the line. Work on the ticket below with tool calls alone; the customer's own tools "
            f"are yours too. Call `{DONE_TOOL}` when you have finished.\n\n<ticket>\n{task.ticket}\n</ticket>"
        )
        tools += [*(tool.schema for tool in domain.tools_of("caller")), _DONE_SCHEMA]
    elif mode == "oracle-plan":
        steps = (
            f"{number}. {'Call' if step.by == 'agent' else 'Have the customer use'} {step.tool} "
            f"with {json.dumps(step.arguments)}"
            for number, step in enumerate(task.actions, 1)
        )
        policy += "\n\nThese steps resolve this call:\n\n<plan>\n" + "\n".join(steps) + "\n</plan>"
    return policy, tools
