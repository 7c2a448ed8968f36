"""By simulation: how often the 95% intervals hold the truth, and how often noise is called a regression."""

import json
from itertools import product

import numpy as np

from voicebench.score.statistics import is_regression, paired_difference, rate_interval

TASKS = (10, 30, 100)
TRIALS = (1, 4)
RUNS = 1000
# Each task's chance of passing is drawn from a beta distribution with these parameters.
AGENTS = {"mixed": (1.2, 0.8), "strong": (2.7, 0.3)}
VOICE_KEEPS = 0.8


def verdicts(rng, chances, trials):
    passed = rng.random((len(chances), trials)) < chances[:, None]
    return {(str(task), trial): bool(value) for (task, trial), value in np.ndenumerate(passed)}


def coverage(rng, shape, tasks, trials):
    truth = shape[0] / sum(shape)
    rates = differences = 0
    for _ in range(RUNS):
        chances = rng.beta(*shape, tasks)
        text = verdicts(rng, chances, trials)
        rate = rate_interval(
            {str(task): [text[str(task), t] for t in range(trials)] for task in range(tasks)}
        )
        rates += rate.low <= truth <= rate.high
        # Voice costs some tasks much and others nothing.
        kept = rng.beta(VOICE_KEEPS, 1 - VOICE_KEEPS, tasks)
        change = paired_difference(text, verdicts(rng, chances * kept, trials))
        differences += change.low <= truth * (VOICE_KEEPS - 1) <= change.high
    return {"rate": rates / RUNS, "difference": differences / RUNS}


def flagged(rng, tasks, trials, candidate_chance):
    baseline, candidate = np.full(tasks, 0.5), np.full(tasks, candidate_chance)
    runs = (
        is_regression(verdicts(rng, baseline, trials), verdicts(rng, candidate, trials)) for _ in range(RUNS)
    )
    return sum(runs) / RUNS


def measure() -> dict:
    rng = np.random.default_rng(1)
    return {
        f"{tasks} tasks x {trials}": {
            **{name: coverage(rng, shape, tasks, trials) for name, shape in AGENTS.items()},
            "coin_flip_flagged": flagged(rng, tasks, trials, 0.5),
            "drop_of_20_points_flagged": flagged(rng, tasks, trials, 0.3),
        }
        for tasks, trials in product(TASKS, TRIALS)
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
