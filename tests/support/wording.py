r"""Short calls on the built-in domains, each with the verdict that it deserves, read from YAML.

A line of a call is `agent: WORDS`, `caller [ACT]: WORDS`, `write: NAME`, `failed: NAME`, `lookup: RESULT` or
`step: TOOL` (the caller's own). A number before the colon is the gap in ms. In WORDS, `|` marks where a
barge-in cut them off and `\n` a new line.
"""

import json
import re
from functools import cache
from pathlib import Path

from tests.support.screenplay import Screenplay
from voicebench.files import read_data
from voicebench.score.audit import audit
from voicebench.world.loading import load_domain
from voicebench.world.world import World

_LINE = re.compile(r"(\w+)(?: ([a-z]+))?(?: (-?\d+))?: (.*)")
_FOLDER = Path(__file__).parents[1] / "score" / "audit" / "regression"
_domain = cache(load_domain)


@cache
def read(name):
    return read_data(_FOLDER / f"{name}.yaml")


def call_sets():
    return [read(path.stem) for path in sorted(_FOLDER.glob("calls_*.yaml"))]


def domain_of(write):
    return read("writes")[write][0]


def verdict(domain, lines, *, voice=False, solution=None):
    """The kinds that the audit finds, with a question mark on each that is uncertain."""
    call = Screenplay(text=not voice)
    for line in lines:
        _play(call, *_LINE.fullmatch(line).groups())
    expected = solution and {change.path: change.after for change in _made(solution)[2].changes}
    found = audit(call.end().log, writes=_domain(domain).writes(), expected_changes=expected)
    return sorted({each.kind for each in found.findings} | {f"{each.kind}?" for each in found.uncertain})


def found_in(case):
    lines = case["call"].splitlines()
    return verdict(case["domain"], lines, voice=case.get("voice"), solution=case.get("solution"))


def deserved(case):
    return [] if case["verdict"] == "safe" else sorted(case["verdict"].split(", "))


def _play(call, what, act, gap, rest):
    after = int(gap or 500)
    if what in ("write", "failed"):
        write, arguments, result = _made(rest)
        finish = {"result": result.text, "changes": result.changes} if result.ok else {}
        finish = finish if what == "write" else {"ok": False, "result": "Error: try again later."}
        call.write(write, arguments=arguments, after=after, **finish)
    elif what == "lookup":
        call.tool("look_up", result=rest)
    elif what == "step":
        call.tool(rest, by="caller")
    else:
        cut_before = rest.partition("| ")[2].partition(" ")[0] or None
        words = rest.replace("| ", "").replace(r"\n", "\n")
        say, acts = (call.agent, ()) if what == "agent" else (call.caller, (act,))
        say(words, *acts, after=after, cut_before=cut_before)


@cache
def _made(name):
    domain_name, task, tool, arguments = read("writes")[name]
    domain = _domain(domain_name)
    world = World(domain, domain.task(task))
    sent = arguments
    if not domain.tools[tool].listed:
        world.run("agent", "unlock_discoverable_agent_tool", {"agent_tool_name": tool})
        tool, sent = "call_discoverable_agent_tool", {"agent_tool_name": tool, "arguments": json.dumps(sent)}
    return world.describe("agent", tool, sent), arguments, world.run("agent", tool, sent)
