import numpy as np
import pytest

from voicebench.score.statistics import is_regression, paired_difference, pass_k, rate_interval


def tasks(passing, failing, trials=1):
    return {f"task {n}": [n < passing] * trials for n in range(passing + failing)}


def verdicts(by_task):
    return {(task, trial): passed for task, trials in by_task.items() for trial, passed in enumerate(trials)}


def test_pass_k_goes_as_far_as_every_task_has_trials():
    found = pass_k({"a": [True, True, True, False], "b": [True, False, False], "unscored": []})
    assert found == pytest.approx({1: (3 / 4 + 1 / 3) / 2, 2: 1 / 4, 3: 1 / 8})


def test_nothing_to_measure():
    assert (pass_k({}), rate_interval({"a": []})) == ({}, None)
    assert paired_difference({("a", 0): True}, {("b", 0): False}) is None
    assert not is_regression({}, {})


@pytest.mark.parametrize(("passing", "low", "high"), [(0, 0, 0.217), (5, 0.224, 0.776), (10, 0.783, 1)])
def test_one_trial_gives_the_jeffreys_interval(passing, low, high):
    found = rate_interval(tasks(passing, 10 - passing))
    assert found.low <= found.rate == passing / 10 <= found.high
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.015)


def test_trials_that_only_repeat_a_task_add_no_certainty():
    once, often = rate_interval(tasks(6, 4)), rate_interval(tasks(6, 4, trials=8))
    assert (often.low, often.high, often.calls) == pytest.approx((once.low, once.high, 80))


def test_the_order_of_tasks_changes_nothing():
    by_task = tasks(6, 4, 2) | {"odd": [True, False]}
    assert rate_interval(by_task) == rate_interval(dict(reversed(by_task.items())))


def test_pairing_finds_a_loss_that_two_intervals_would_hide():
    before, after = tasks(30, 30), tasks(23, 37)
    assert rate_interval(after).high > rate_interval(before).low
    change = paired_difference(verdicts(before) | {("extra", 0): True}, verdicts(after))
    assert (change.difference, change.may_be_noise, change.pairs, change.unpaired) == (-7 / 60, False, 60, 1)
    assert is_regression(verdicts(before), verdicts(after))
    assert not is_regression(verdicts(after), verdicts(before))


def test_few_tasks_prove_little():
    assert paired_difference(verdicts(tasks(2, 0, 8)), verdicts(tasks(0, 2, 8))).may_be_noise
    same = paired_difference(verdicts(tasks(10, 0)), verdicts(tasks(10, 0)))
    assert same.low < -0.1 < 0.1 < same.high


def test_a_coin_is_seldom_a_regression_from_itself():
    flips = np.random.default_rng(0).random((400, 2, 20)) < 0.5
    runs = [
        [{(str(task), 0): bool(passed) for task, passed in enumerate(run)} for run in pair] for pair in flips
    ]
    assert sum(is_regression(*pair) for pair in runs) <= 20
