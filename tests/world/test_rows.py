import pytest

from voicebench.world.rows import by_id

LINES = [{"line_id": "L1", "plan_id": "P1"}, {"line_id": "L2", "plan_id": "P2"}]


@pytest.mark.parametrize(
    ("state", "pointer", "named"),
    [
        ({"lines": LINES}, "/lines/1/plan_id", "/lines/L2/plan_id"),
        ({"lines": LINES}, "/lines", "/lines"),
        ({"lines": LINES}, "/lines/1/new_field", "/lines/L2/new_field"),
        ({"policies": [{"policy_id": 7, "x": 1}]}, "/policies/0/x", "/policies/7/x"),
        ({"a/b": [{"id": "A", "lines": LINES}]}, "/a~1b/0/lines/0", "/a~1b/A/lines/L1"),
        ({"devices": LINES}, "/devices/1/plan_id", "/devices/1/plan_id"),  # those IDs are of other things
        ({"lines": LINES * 2}, "/lines/1/plan_id", "/lines/1/plan_id"),
        ({"lines": ["L1", "L2"]}, "/lines/1", "/lines/1"),
        ({"lines": {"0": LINES[0]}}, "/lines/0/plan_id", "/lines/0/plan_id"),
    ],
)
def test_a_row_is_named_by_an_id_of_its_own(state, pointer, named):
    assert by_id(pointer, state, state) == named


def test_a_place_that_holds_another_row_keeps_its_index():
    assert by_id("/lines/0/line_id", {"lines": LINES}, {"lines": LINES[::-1]}) == "/lines/0/line_id"


def test_a_row_that_the_call_added_is_named():
    before, after = {"lines": []}, {"lines": [{"line_id": "L7", "status": "on"}]}
    assert by_id("/lines/0/status", before, after) == "/lines/L7/status"
