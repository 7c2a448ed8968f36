from collections import Counter
from random import Random

from tests.support.library import library
from voicebench.world.authoring.composer import PlantedFault, balanced, combinations, compose
from voicebench.world.authoring.generated import tasks_yaml
from voicebench.world.goal import Goal, Request
from voicebench.world.task import Check, Step, Task


def test_faults_of_one_group_never_occur_together():
    faults = [
        PlantedFault("2g", (), group="mode"),
        PlantedFault("3g", (), group="mode"),
        PlantedFault("sim", ()),
    ]
    assert combinations(faults, 2) == [("2g", "sim"), ("3g", "sim")]
    assert combinations(faults, 3) == []


def test_a_balanced_choice_uses_the_faults_alike_and_repeats_only_when_it_must():
    pairs = combinations([PlantedFault(name, ()) for name in "abcdef"], 2)
    assert set(Counter(name for pair in balanced(pairs, 3, Random(0)) for name in pair).values()) == {1}
    assert sorted(Counter(balanced(pairs, 16, Random(0))).values()) == [1] * 14 + [2]


def test_a_composed_task_holds_every_faults_parts_in_order_and_survives_its_file(tmp_path):
    tap, lend = Step(tool="tap_card", by="caller"), Step(tool="borrow", arguments={"title": "no"}, compare=())
    check, ask, agree = Check(helper="has_loans"), Request(say="Help."), Request(say="Yes", tool="borrow")
    base = Task(id="007", tags={"kind": "loan"}, goal=Goal(requests=(ask,)), setup=(tap,))
    task = compose(
        base,
        [
            PlantedFault("a", (lend,), (tap,), facts=("1e3",)),
            PlantedFault("b", (), (lend,), (check,), (), (agree,)),
        ],
    )
    assert (task.setup, task.actions, task.checks, task.facts) == (
        (tap, lend),
        (tap, lend),
        (check,),
        ("1e3",),
    )
    assert (task.tags, task.goal.requests) == ({"kind": "loan", "faults": 2}, (ask, agree))
    assert library(tmp_path, {"tasks.yaml": tasks_yaml([task])}).tasks == {"007": task}
