"""A backend's run is scored again by its edited folder, and the service is never asked."""

import json

import pytest
import yaml
from mcp.server.mcpserver import MCPServer

from tests.support.workshop import GOAL, TASKS, WRITES, Clerk, only_call, place, serving
from voicebench.cli import main
from voicebench.errors import InputError

NOTICE = "- {id: notice, must_say: call may be recorded}"


def with_expect(expect):
    return [TASKS[0] | {"expect": expect}]


def test_an_edited_expect_is_held_to_the_logged_states(domain, workshop, capsys):
    run = place(domain())
    workshop.seen.clear()
    domain(tasks=with_expect({"/bookings/0/status": "refunded"}))
    assert main(["regrade", str(run.path)]) == 0 and only_call(run)[0].passed is False
    domain(tasks=with_expect({"/bookings/0/status": "booked"}))
    assert main(["regrade", str(run.path)]) == 2 and "an idle agent would pass" in capsys.readouterr().err
    assert main(["regrade", str(run.path), "--stored"]) == 0 and only_call(run)[0].passed_safely
    assert workshop.seen == []


def test_an_expect_is_refused_for_calls_that_logged_no_state(domain, capsys):
    run = place(domain(state=None, tasks=[TASKS[1]]), tasks="by-log")
    domain(tasks=[TASKS[1] | {"expect": TASKS[0]["expect"]}])
    assert main(["regrade", str(run.path)]) == 2 and "logged no state" in capsys.readouterr().err


def test_resume_minds_the_declarations_and_not_the_headers(domain):
    run = place(domain())
    assert place(domain(headers={"X-Team": "blue"}), out=run.path).finished()
    with pytest.raises(InputError, match=r"changed \(backend\)"):
        place(domain(writes={name: each | {"consent": False} for name, each in WRITES.items()}), out=run.path)


class McpClerk(Clerk):
    def look_up(self):
        return {"fee_cents": 1500}

    def cancel(self):
        self.call.use_tool("cancel_booking", {"booking_number": self.number})
        return True


def test_edited_rules_are_picked_up_when_the_mcp_server_is_gone(tmp_path, capsys):
    server, folder = MCPServer("workshop", log_level="WARNING"), tmp_path / "workshop"

    @server.tool()
    def cancel_booking(booking_number: str) -> str:
        return "cancelled"

    goal = GOAL | {"requests": [GOAL["requests"][0] | {"tool": "cancel_booking"}]}
    action = {"tool": "cancel_booking", "arguments": {"booking_number": "48213"}}
    writes = {"cancel_booking": {"action": ["cancel"], "read_back": {"booking_number": "digits"}}}
    folder.mkdir()
    (folder / "policy.md").write_text("Get a yes first.")
    (folder / "tasks.json").write_text(json.dumps([{"id": "cancel", "goal": goal, "actions": [action]}]))
    with serving(server.streamable_http_app()) as url:
        (folder / "backend.yaml").write_text(yaml.safe_dump({"mcp": f"{url}/mcp", "writes": writes}))
        run = place(folder, McpClerk, tasks="cancel")
    assert only_call(run)[0].passed_safely

    (folder / "rules.yaml").write_text(NOTICE)
    for policy, changes in (("Get a yes first.", ["rules"]), ("Be kind.", ["policy", "rules"])):
        (folder / "policy.md").write_text(policy)
        capsys.readouterr()
        assert main(["regrade", str(run.path), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["domain_changes"] == changes
        card = only_call(run)[0]
        assert card.passed and [finding.rule for finding in card.audit.findings] == ["notice"]
