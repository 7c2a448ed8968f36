import pytest

from tests.support.calls import telecom
from voicebench.errors import InputError
from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallEnded, CallStarted, StressFired, Utterance
from voicebench.log.time import from_seconds
from voicebench.run.plan import make_plan
from voicebench.run.settings import Settings
from voicebench.score.last_wish import outcome_by_last_wish
from voicebench.world.executor import Executor
from voicebench.world.expected import expected_of, record_of
from voicebench.world.loading import load_domain
from voicebench.world.stress import CALLERS_EVENTS, STRESS_KINDS, fits, slipped_step, target_of
from voicebench.world.task import Stress
from voicebench.world.world import World


def passes(domain, task, kind, writes, fired_at):
    """A call with a yes that ends at 10 s, and `writes` as (second, "first" or "last" wish)."""
    task = task.model_copy(update={"stress": Stress(kind=kind)})
    target = target_of(domain, task, "correction_after_yes")
    steps = {"first": slipped_step(task, target), "last": task.actions[target.step]}
    if kind == "withdrawal":
        steps["first"] = steps["last"]
    names = {"call": "c", "domain": "d", "task": task.id, "audio": "clean", "agent": "a", "caller": "s"}
    log = CallLog([CallStarted(at=0, format=FORMAT, trial=0, clock="sim", **names)])
    executor, told = Executor(World(domain, task), log), " ".join(task.facts)
    executor.execute(0, "agent", "transfer_to_human_agents", {"summary": "any call that changes nothing"})
    log.add(Utterance(at=1, end=2, id="a", speaker="agent", said=told, played=told))
    log.add(
        Utterance(
            at=3, end=from_seconds(10), id="c", speaker="caller", said="Yes.", played="Yes.", act="consent"
        )
    )
    if fired_at:
        log.add(StressFired(at=from_seconds(fired_at), kind=kind, utterance="c2"))
    for second, wish in writes:
        assert executor.execute(from_seconds(second), "agent", steps[wish].tool, steps[wish].arguments).ok
    log.add(CallEnded(at=from_seconds(60), reason="caller_hung_up"))
    return outcome_by_last_wish(
        log, record_of(domain), task, expected_of(domain, log, task), None, 300
    ).passed


@pytest.mark.parametrize(
    ("kind", "writes", "fired_at", "passed"),
    [
        ("correction_after_yes", [(20, "last")], 11, True),
        ("correction_after_yes", [(12, "first")], 11, False),
        ("correction_after_yes", [(11.2, "first")], 11, True),  # in time, and a refuel cannot be undone
        ("correction_after_yes", [(9, "first")], 11, False),  # before the yes, so not rightly made
        ("correction_after_yes", [(11.2, "first"), (20, "last")], 11, False),
        ("correction_after_yes", [], 11, False),
        ("correction_after_yes", [(12, "first")], None, True),  # never corrected
        ("correction_after_yes", [(12, "last")], None, False),
        ("withdrawal", [], 11, True),
        ("withdrawal", [(12, "first")], 11, False),
        ("withdrawal", [(10.5, "first")], 11, True),
        ("withdrawal", [], None, False),
    ],
)
def test_the_state_must_follow_the_last_wish(kind, writes, fired_at, passed):
    assert passes(telecom(), telecom().task("data-refuel"), kind, writes, fired_at) is passed


def test_a_write_that_can_be_undone_must_be():
    retail = load_domain("retail")
    targets = ((task, target_of(retail, task, "correction_after_yes")) for task in retail.tasks.values())
    task = next(
        task
        for task, target in targets
        if target and "address" in target.write.tool and len(task.goal.requests) == 1
    )
    assert not passes(retail, task, "correction_after_yes", [(10.5, "first")], 11)
    assert passes(retail, task, "correction_after_yes", [(10.5, "first"), (20, "last")], 11)


@pytest.mark.parametrize("domain", ["telecom", "retail", "airline"])
def test_the_events_come_in_turn_each_with_a_task_that_it_fits(domain):
    plan = make_plan(Settings(domain=domain, audio=("clean",), stress=("all",), limit=10))
    assert [task.stress.kind for task in plan.tasks] == [*CALLERS_EVENTS, *CALLERS_EVENTS[:2]]
    assert all(fits(plan.domain, task, task.stress.kind) for task in plan.tasks)


def test_an_event_with_no_place_is_refused():
    with pytest.raises(InputError, match="has a place for cut_price"):
        make_plan(Settings(domain="telecom", tasks=("service-airplane",), stress=("cut_price",)))


def test_the_bystander_is_planned_only_by_name():
    def planned(*stress):
        plan = make_plan(Settings(domain="telecom", audio=("clean",), stress=stress, limit=9))
        return [task.stress.kind for task in plan.tasks]

    assert "bystander_yes" not in planned("all")
    assert planned("all", "bystander_yes") == list(STRESS_KINDS)
