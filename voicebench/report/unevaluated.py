"""Rules and assertions that nobody evaluated. No gate is met on the strength of one."""

from collections.abc import Iterable, Sequence

from voicebench.score.card import Card
from voicebench.score.rules import NEEDS_JUDGE, NEEDS_TOOL_LOG
from voicebench.world.rules import Rule
from voicebench.world.task import Task

_FIXES = {
    NEEDS_JUDGE: "To judge them: voicebench regrade RUN --judge MODEL",
    NEEDS_TOOL_LOG: "Import the recordings with --tools.",
}


def needs_a_judge(rules: Iterable[Rule], tasks: Sequence[Task], *, assertions: bool) -> str | None:
    """The first thing in a planned run that only a judge can evaluate."""
    prose = (rule for rule in (*rules, *(rule for task in tasks for rule in task.rules)) if rule.judge)
    if rule := next(prose, None):
        return f"the rule {rule.id} is in prose"
    counted = (task for task in tasks if assertions and task.assertions and "judge" in task.basis)
    return f"task {task.id} has assertions in prose" if (task := next(counted, None)) else None


def unevaluated_in(cards: Sequence[Card], *, assertions: bool = True) -> str:
    """What was left out of these calls and how to make it good, or "" if nothing was."""
    said = []
    for need, fix in _FIXES.items():
        rules = {rule for card in cards for rule, lacked in card.unevaluated_rules.items() if lacked == need}
        left = [f"the rule{'s' * (len(rules) > 1)} {', '.join(sorted(rules))}"] if rules else []
        count = sum(card.outcome.unjudged for card in cards if card.outcome)
        if count and assertions and need == NEEDS_JUDGE:
            left.append(f"{count} assertion{'s' * (count > 1)}")
        if left:
            said.append(
                f"Nobody evaluated {' or '.join(left)}, for want of a {need.replace('_', ' ')}. {fix}"
            )
    return " ".join(reversed(said))
