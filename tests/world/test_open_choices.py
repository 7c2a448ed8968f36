import json

import pytest

from tests.support.workshop import open_workshop, write_domain
from voicebench.check.domain import check_domain, unchecked_answers
from voicebench.cli import main
from voicebench.world.loading import load_domain

TOOLS = '''
from voicebench.world import Confirm, Store, tool

@tool(confirm=Confirm(action=("move",), read_back={"slot_id": "id"}))
def move(db: Store, visit_id: str, slot_id: str) -> str:
    """Move a visit."""
    db.table("visits")[visit_id]["slot"] = slot_id
    return "moved"
'''
DATA = {
    "patients": {"P1": {"name": "Ana Silva"}, "P2": {"name": "Tom Becker"}},
    "visits": {
        "V1": {"patient": "P1", "slot": "S1"},
        "V2": {"patient": "P2", "slot": "S2"},
        "V3": {"patient": "P2", "slot": "S3"},
    },
    "slots": {
        "S1": {"start": "2026-03-09T09:00"},
        "S2": {"start": "2026-03-10T10:00"},
        "S3": {"start": "2026-03-11T11:00"},
        "S4": {"start": "2026-03-12T15:30"},
        "S5": {"start": "2026-03-12T16:45"},
    },
}
WHEN = "date: 2026-03-12; time: 15:30"


def clinic(folder, *cells):
    (folder / "tools.py").write_text(TOOLS)
    (folder / "data.json").write_text(json.dumps(DATA))
    (folder / "policy.md").write_text("Move visits.")
    (folder / "tasks.csv").write_text(
        "ID,Says,Knows,Chooses,Tool,Arguments,Refused\na,Move it.," + ",".join(cells)
    )
    return load_domain(folder)


@pytest.mark.parametrize(
    ("knows", "chooses", "visit", "rival"),
    [
        ("name: Ana Silva", WHEN, "V1", None),
        ("name: Tom Becker; old date: 2026-03-10", WHEN, "V2", None),
        ("name: Tom Becker", WHEN, "V2", "'V3'"),
        ("", WHEN, "V1", "'V2'"),
        (
            "name: Ana Silva",
            "date: 2026-03-12",
            "V1",
            "'S5'. Give the caller that ID, or what tells the two apart: start",
        ),
    ],
)
def test_an_id_may_be_looked_up_if_the_callers_facts_pick_out_its_record(
    tmp_path, knows, chooses, visit, rival
):
    domain = clinic(tmp_path, knows, chooses, "move", f"visit id: {visit}; slot id: S4")
    found = [problem.detail for problem in check_domain(domain)]
    assert [f"rules out {rival}" in detail for detail in found] == ([True] if rival else [])


@pytest.mark.parametrize("cells", [("name: Ana Silva", WHEN, "move", "", "yes"), ("name: Ana Silva",)])
def test_a_refusal_or_a_question_may_change_nothing(tmp_path, cells):
    domain = clinic(tmp_path, *cells)
    assert check_domain(domain) == []
    assert unchecked_answers(domain) == ["a"]


def test_check_on_a_backend_sends_nothing_and_finds_what_the_caller_lacks(tmp_path, capsys):
    end = "/bookings/booking_number=48213/date: 2026-03-12"
    rows = [
        "ID,Says,Knows,Chooses,Tool,Arguments,Expect,Refused",
        f"by-state,Move it.,name: Ana,date: 12 March 2026,moveBooking,,{end}",
        "by-log,Move it.,name: Ana,date: 2026-03-12,moveBooking,booking number: 48213; date: 2026-03-12",
        f"weekday,Move it to tomorrow.,name: Ana,,moveBooking,,{end}",
        "refused,Move it.,name: Ana,,moveBooking,,,yes",
        f"other-day,Move it.,name: Ana,date: 2026-03-13,moveBooking,,{end}",
        "no-day,Move it.,name: Ana,,moveBooking,booking number: 48213; date: 2026-03-12",
        "nobody,Cancel it.,,,cancelBooking,booking number: 48213",
    ]
    with open_workshop() as workshop:
        folder = write_domain(tmp_path / "own", workshop, today="2026-03-11")
        (folder / "tasks.yaml").unlink()
        (folder / "tasks.csv").write_text("\n".join(rows))
        assert main(["check", "--domain", str(folder), "--json"]) == 1
        assert workshop.seen == []
    problems = json.loads(capsys.readouterr().out)["problems"]
    assert [(each["kind"], each["where"]) for each in problems if each["where"].startswith("task")] == [
        ("open_choice", f"task {name}") for name in ("other-day", "no-day", "nobody")
    ]
