"""Tasks that ended worse in every trial than in every trial of a baseline: `--fail-on-flip`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voicebench.report.columns import ScoredRun
from voicebench.report.verdicts import VERDICT_NAMES, rank_of, reason_for, verdict_of
from voicebench.score.card import Card

_MOST_SENTENCES = 5


@dataclass(frozen=True, slots=True)
class _FlippedTask:
    before: Card  # its worst trial in the baseline
    trials: Sequence[Card]

    @property
    def ours(self) -> bool:
        return all(card.cause and card.cause.party != "agent" for card in self.trials)

    def describe(self, *, in_full: bool) -> str:
        # The agent's own fault is the one to show, if any trial has one.
        card = min(self.trials, key=lambda c: (bool(c.cause and c.cause.party != "agent"), rank_of(c)))
        before, now = (VERDICT_NAMES[verdict_of(each)] for each in (self.before, card))
        said = f"{card.task} went from '{before}' to '{now}'"
        if (reason := reason_for(card)) is None:
            return f"{said}."
        # A cause has one moment. A finding has a span, and its sentence gives the moments within it.
        if card.clock == "text":
            moment = f"{'in' if card.cause else 'from'} turn {int(reason.at)}"
        else:
            moment = f"{'at' if card.cause else 'from'} {reason.at:.2f} s"
        return f"{said} ({reason.kind}, {moment} of {card.call}). {reason.sentence * in_full}".rstrip()


@dataclass(frozen=True, slots=True)
class TaskFlips:
    """One condition's tasks against the baseline's."""

    watched: int  # tasks of both runs that passed in every scored trial of the baseline
    flipped: Sequence[_FlippedTask]
    undecided: Sequence[str]  # tasks that have flipped unless an unscored trial says otherwise

    @property
    def met(self) -> bool:
        return not (self.flipped or self.undecided)

    @property
    def reason(self) -> str:
        if not self.watched:
            return "No task of this run passed in every trial of the baseline, so none could flip."
        said = [f"{len(self.flipped)} of the {self.watched} tasks that passed in the baseline flipped."]
        said += (each.describe(in_full=n < _MOST_SENTENCES) for n, each in enumerate(self.flipped))
        if ours := [each.before.task for each in self.flipped if each.ours]:
            said.append(f"Through our caller, task or recognition, not through the agent: {', '.join(ours)}.")
        if self.undecided:
            said.append(f"Unscored calls leave it open whether these flipped: {', '.join(self.undecided)}.")
        return " ".join(said)

    @property
    def hint(self) -> str:
        """For the line of a `--baseline` gate that is used without `--fail-on-flip`."""
        if not self.flipped:
            return ""
        names = ", ".join(each.before.task for each in self.flipped)
        return f" Some tasks got worse in every trial: {names}. To miss the gate on that, add --fail-on-flip."


def flips_by_condition(baseline: ScoredRun, scored: ScoredRun) -> dict[str, TaskFlips]:
    """For each of the run's conditions that the baseline has scored calls in."""
    before, now = _scored_trials(baseline.cards), _scored_trials(scored.cards)
    planned: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for call in scored.run.manifest.calls:
        planned[call.audio][call.task] += 1
    return {
        audio: _flips(tasks, before[audio], now[audio]) for audio, tasks in planned.items() if before[audio]
    }


def _flips(planned: dict[str, int], before: dict[str, list[Card]], now: dict[str, list[Card]]) -> TaskFlips:
    watched, flipped, undecided = 0, [], []
    for task, count in planned.items():
        worst = min(before[task], key=rank_of, default=None)
        if worst is None or not worst.passed:
            continue
        watched += 1
        if any(rank_of(card) >= rank_of(worst) for card in now[task]):
            continue
        if len(now[task]) < count:
            undecided.append(task)
        else:
            flipped.append(_FlippedTask(worst, now[task]))
    return TaskFlips(watched, flipped, undecided)


def _scored_trials(cards: Iterable[Card]) -> dict[str, dict[str, list[Card]]]:
    """By condition, then by task."""
    trials: dict[str, dict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))
    for card in cards:
        if card.scored:
            trials[card.audio][card.task].append(card)
    return trials
