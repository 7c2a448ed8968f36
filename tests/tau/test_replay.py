import gzip
import json

import pytest

from tests.support.library import library
from voicebench.cli import main

TASKS = """
tasks:
- id: 1
  actions: [{tool: borrow, arguments: {member_id: M1, title: Dune}}]
  facts: [$1.50]
"""
BORROW = {"by": "agent", "tool": "borrow", "arguments": {"member_id": "M1", "title": "Dune"}}
GOOD = {"id": "good", "task_id": "1", "steps": [BORROW | {"by": "user"}, BORROW], "said": ["It is $1.50."]}


@pytest.fixture
def replay(tmp_path, capsys):
    library(tmp_path, {"tasks.yaml": TASKS})

    def run(cases, *flags):
        lines = (case if isinstance(case, str) else json.dumps(case) for case in cases)
        (tmp_path / "cases.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
        status = main(["replay", "--domain", str(tmp_path), str(tmp_path / "cases.jsonl.gz"), *flags])
        return status, *capsys.readouterr()

    return run


def test_each_case_gets_a_line_of_json(replay):
    status, out, _ = replay([GOOD, GOOD | {"id": "silent", "said": []}], "--json")
    good, silent = map(json.loads, out.splitlines())
    assert (status, good["id"], good["reward"], good["ok"]) == (0, "good", 1.0, [False, True])
    assert good["changes"] == {"/agent/members/M1/loans": ["Dune"], "/user/loans_shown": 1}
    assert (silent["reward"], silent["db"], silent["communicate"]) == (0.0, True, [False])


def test_without_json_the_verdicts_are_listed_and_an_id_cannot_drive_the_terminal(replay):
    _, out, _ = replay([GOOD, GOOD | {"id": "\x1b[2J", "steps": []}])
    assert out.splitlines() == [
        "pass  good  1 of 2 steps ok",
        r"fail  '\x1b[2J'  0 of 0 steps ok",
        "1 of 2 cases passed.",
    ]


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ([], "has no cases"),
        ([GOOD, "{broken"], "line 2: not JSON"),
        ([GOOD, GOOD | {"task_id": "2"}], "line 2: Unknown"),
        ([GOOD | {"steps": [{"by": "nobody", "tool": "borrow"}]}], "line 1: steps.0.by"),
    ],
)
def test_a_bad_file_is_refused_before_any_case_is_graded(replay, cases, message):
    status, out, err = replay(cases, "--json")
    assert (status, out) == (2, "")
    assert message in err
