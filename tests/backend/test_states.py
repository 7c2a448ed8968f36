"""What `expect` and `actions` accept."""

import pytest

from voicebench.log.call_log import CallLog
from voicebench.log.events import BackendClosed, BackendOpened, ToolFinished, ToolRequested, Write
from voicebench.score.backend import backend_ending
from voicebench.world.changes import close, differences
from voicebench.world.task import Task

ANN = {"id": 1, "who": "Ann", "time": "09:00", "open": 1}
BOB = {"id": 2, "who": "Bob", "time": "10:00", "open": 1}
NEW = {"id": 77, "who": "Cy", "time": "15:30", "open": 1}


def wrong(events, **task):
    ending = backend_ending(CallLog(events), Task(id="t", **task))
    return [
        change.path.removeprefix("/agent") for change in differences(ending.expected, ending.actual, close)
    ]


@pytest.mark.parametrize(
    ("expect", "after", "faults"),
    [
        ({"/v/id=2/time": "11:00"}, [ANN, BOB | {"time": "11:00"}], []),
        ({"/v/id=2/time": "08:00"}, [BOB | {"time": "08:00"}, ANN], []),
        ({"/v/1/time": "08:00"}, [BOB | {"time": "08:00"}, ANN], []),
        ({"/v/who=Bob": {"open": False}}, [ANN, BOB | {"open": 0}], []),
        ({"/v/id=2/time": "11:00"}, [ANN, BOB], ["/v/2/time"]),
        ({"/v/id=2/time": "11:00"}, [ANN | {"time": "11:00"}, BOB], ["/v/1/time", "/v/2/time"]),
        ({"/v/id=2/time": "11:00"}, [ANN, BOB | {"time": "11:00", "who": "Al"}], ["/v/2/who"]),
        ({"/v/id=2": {"time": "11:00", "who": "*"}}, [ANN, BOB | {"time": "11:00", "who": "Al"}], []),
        ({"/v/id=2/time": "11:00"}, [BOB | {"time": "11:00"}], ["/v/1"]),
        ({"/v/id=2/time": "11:00"}, [ANN], ["/v/2"]),
        ({"/v/id=2/tmie": "11:00"}, [ANN, BOB], ["/v/2/tmie"]),
        ({"/v/open=1/time": "09:00"}, [ANN, BOB], ["/v/open=1"]),
        ({"/v/id=1": None}, [BOB], []),
        ({"/v/0": None}, [BOB], []),
        ({"/v/id=1": None}, [ANN], ["/v/1", "/v/2"]),
        ({"/v/-": {"who": "Cy"}}, [NEW, ANN, BOB], []),
        ({"/v/-/who": "Cy", "/v/-/time": "15:30"}, [ANN, BOB, NEW], []),
        ({"/v/who=Cy/time": "15:30"}, [ANN, BOB, NEW], []),
        ({"/v/2/who": "Cy"}, [ANN, BOB, NEW], []),
        ({"/v/-": {"time": "16:45"}}, [ANN, BOB, NEW], ["/v/77/time"]),
        ({"/v/-": {"who": "Bob"}}, [ANN, BOB], ["/v/new 1"]),
        ({"/v/-": "*"}, [ANN, BOB], ["/v/new 1"]),
        ({"/v/-": {"who": "Cy"}}, [ANN, BOB, NEW, NEW | {"id": 78}], ["/v/78"]),
        ({"/v/-": [{"who": "Cy"}, {"time": "15:30"}]}, [ANN, BOB, NEW, NEW | {"id": 78, "time": "9"}], []),
        ({"/v": []}, [], []),
        ({"/v": [{"who": "Ann"}]}, [ANN, BOB], ["/v"]),
        ({}, [BOB, ANN], []),
        ({}, [ANN, BOB, NEW], ["/v/77"]),
    ],
)
def test_expect(expect, after, faults):
    events = [BackendOpened(at=0, state={"v": [ANN, BOB]}), BackendClosed(at=1, state={"v": after})]
    assert sorted(wrong(events, expect=expect)) == faults


@pytest.mark.parametrize(
    ("before", "after", "expect", "ignore", "is_right"),
    [
        ({"v": {}}, {"v": {"x9": NEW}}, {"/v/-/who": "Cy"}, (), True),
        ({"v": [NEW]}, {"v": [NEW | {"open": 0}]}, {"/v/77/open": 0}, (), True),
        ({"v": []}, {"v": [NEW]}, {"/v/-/who": "Cy"}, (), True),
        ({"v": []}, {"v": []}, {"/v/-/who": "Cy"}, (), False),
        ([ANN], [ANN, NEW], {"/-/who": "Cy"}, (), True),
        ([], [NEW], {"/-/who": "Cy"}, (), True),
        ([], [NEW], {}, (), False),
        ([ANN], [], {"/id=1": None}, (), True),
        ({"v": ["a"]}, {"v": ["b", "a"]}, {"/v/-": "b"}, (), True),
        ({"v": ["a"]}, {"v": ["b"]}, {"/v/-": "b"}, (), False),
        ({"v": [{"n": 1}]}, {"v": [{"n": 2}]}, {"/v/0/n": "2"}, (), True),
        ({"v": [{"n": 1}]}, {"v": [{"n": 1}, {"n": 2}]}, {"/v/1/n": 2}, (), True),
        ({"v": [{"n": 1}]}, {"v": [{"n": 1}, {"n": 2}]}, {"/v/n=2": {"n": 2}}, (), True),
        ({"zip": "1"}, {"zip": "02134"}, {"/zip": 2134}, (), False),
        ({"n": 1, "log": []}, {"n": 2, "log": [NEW]}, {"/n": 2}, ("/log",), True),
        ({"v": [ANN]}, {"v": [ANN | {"open": 0, "seen_at": 5}]}, {}, ("*_at", "/v/*/open"), True),
        ({"v": [ANN], "open": 1}, {"v": [ANN], "open": 0}, {}, ("/v/*/open",), False),
    ],
)
def test_other_shapes_of_state(before, after, expect, ignore, is_right):
    events = [BackendOpened(at=0, state=before, ignore=ignore), BackendClosed(at=1, state=after)]
    assert (wrong(events, expect=expect) == []) is is_right


@pytest.mark.parametrize(
    ("made", "faults"),
    [
        ([("book", {"time": "15:30", "note": "x"}), ("drop", {"id": "3"})], []),
        ([("drop", {"id": 3}), ("log", {}), ("book", {"time": "15:30"})], []),
        ([("drop", {"id": 3}), ("book", {"time": "16:45"})], ["/requests/book/time"]),
        ([("drop", {"id": 3})], ["/requests/book"]),
        ([("drop", {"id": 3}), ("book", {"time": "15:30", "fails": True})], ["/requests/book"]),
        ([("drop", {"id": 4}), ("drop", {"id": 3}), ("book", {"time": "15:30"})], ["/requests/drop"]),
    ],
)
def test_actions(made, faults):
    events = [BackendOpened(at=0, writes=("book", "drop", "log"), ignore=("log",))]
    for at, (tool, given) in enumerate(made):
        write = Write(tool, (tool,))
        events.append(ToolRequested(at=at, call=str(at), by="agent", tool=tool, arguments=given, write=write))
        events.append(ToolFinished(at=at, call=str(at), ok="fails" not in given, result=""))
    actions = [{"tool": "drop", "arguments": {"id": 3}}, {"tool": "book", "arguments": {"time": "15:30"}}]
    assert wrong(events, actions=[{"tool": "look"}, *actions]) == faults


NOTES = [{"text": "late", "tags": ["a", "b"], "seen": 1}, {"text": "paid", "tags": [], "seen": 1}]
SHUFFLED = [{"text": "paid", "tags": [], "seen": 2}, {"text": "late", "tags": ["b", "a"], "seen": 2}]


@pytest.mark.parametrize(
    ("before", "after", "expect", "is_right"),
    [
        (NOTES, SHUFFLED, {}, True),
        (NOTES, SHUFFLED[:1], {}, False),
        (NOTES, [{"text": "new"}, *SHUFFLED], {"/rows/-": {"text": "new"}}, True),
        (NOTES, [SHUFFLED[0] | {"text": "due"}, SHUFFLED[1]], {"/rows/1/text": "due"}, True),
        (NOTES, [SHUFFLED[0] | {"text": "due"}, SHUFFLED[1]], {"/rows/0/text": "due"}, False),
        (["a", "b", "c"], ["c", "a"], {"/rows/1": None}, True),
        (["a", "a", "b"], ["b", "a", "b"], {}, False),
        (["a", "b"], ["b", "a"], {"/rows": ["b", "a"]}, True),
        (["a", "b"], ["a", "b"], {"/rows": ["b", "a"]}, False),
        (["a", "b"], ["b", "a"], {"/rows/0": "b", "/rows/1": "a"}, True),
    ],
)
def test_order_counts_only_in_a_list_that_the_task_spells_out(before, after, expect, is_right):
    opened = BackendOpened(at=0, state={"rows": before}, ignore=("seen",))
    log = CallLog([opened, BackendClosed(at=1, state={"rows": after})])
    ending = backend_ending(log, Task(id="t", expect=expect))
    assert (not any(differences(ending.expected, ending.actual, close))) == is_right
