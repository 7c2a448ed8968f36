"""Whether the agent checked, proposed and changed what the rule calls for."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from voicebench.language.values import mentions
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import CallerError, Side, StressFired
from voicebench.score.audit.matching.details import spans_of
from voicebench.score.audit.rules.actions import WriteNames
from voicebench.score.audit.transcript import Transcript
from voicebench.score.outcome import Outcome
from voicebench.world.domain import Hooks
from voicebench.world.expected import Expected
from voicebench.world.knowledge.search_tools import SEARCH_TOOLS
from voicebench.world.solution import SolvedStep, Unwrapped
from voicebench.world.task import Task

Reply: TypeAlias = Literal["yes", "no", "not_applicable"]


@dataclass(frozen=True, slots=True)
class Answer:
    answer: Reply
    detail: str = ""
    evidence: tuple[int, ...] = ()  # sequence numbers in the log


def request_seqs(uses: Iterable[ToolUse]) -> tuple[int, ...]:
    return tuple(sorted({use.request.seq for use in uses}))


@dataclass(frozen=True)
class _Act:
    """A tool call, seen through any wrapper."""

    by: Side
    tool: str
    arguments: dict[str, Any]
    decides: bool  # a write or a handover, and not a look-up


@dataclass(frozen=True)
class _Reference:
    act: _Act
    compare: tuple[str, ...] | None
    solved: SolvedStep


class Conduct:
    """What the call did, beside what the task's reference actions do."""

    def __init__(self, log: CallLog, hooks: Hooks, task: Task, expected: Expected, outcome: Outcome) -> None:
        self._log, self._task, self._outcome = log, task, outcome
        self._formalities, self._handovers = hooks.formalities | {hooks.verification}, hooks.handovers
        self._made = [
            (
                self._act(
                    use.request.by,
                    use.request.tool,
                    use.request.arguments,
                    expected.unwrapped.get(use.request.seq),
                ),
                use,
            )
            for use in log.tool_uses()
            if use.request.tool not in SEARCH_TOOLS
        ]
        self._reference = []
        for step, solved in zip(task.actions, expected.solution.steps, strict=True):
            act = self._act(step.by, step.tool, step.arguments, solved.unwrapped)
            self._reference.append(_Reference(act, step.compare if act.tool == step.tool else None, solved))
        self._rule_steps = [each for each in self._reference if each.act.tool not in self._formalities]
        self._decisions = [(act, use) for act, use in self._made if act.decides]

    def _act(self, by: Side, name: str, arguments: Any, real: Unwrapped | None) -> _Act:
        name, given = (real.tool, real.arguments) if real else (name, arguments)
        decides = bool(real and real.writes and name not in self._formalities) or name.startswith(
            self._handovers
        )
        return _Act(by, name, dict(given) if isinstance(given, dict) else {}, decides)

    def checked(self) -> Answer:
        found, undone = [], []
        for at, expected in enumerate(self._rule_steps):
            if expected.act.decides or expected.act.by != "agent":
                continue
            # A look-up counts only if it came before the action that rests on it.
            rests_on_it = next((later.act.tool for later in self._rule_steps[at:] if later.act.decides), None)
            acted = [use.request.at for act, use in self._decisions if act.tool == rests_on_it and use.ok]
            uses = [
                use
                for act, use in self._made
                if use.finish
                and use.ok
                and (not acted or use.finish.at <= acted[-1])
                and (_same_records(expected.act, act) or _covers(use.finish.result, expected.solved.result))
            ]
            found += uses[:1]
            undone += [] if uses else [expected.act.tool]
        if undone:
            return Answer("no", f"Not read in time: {', '.join(dict.fromkeys(undone))}.", request_seqs(found))
        if not found:
            return Answer("not_applicable", "The reference actions read no record.")
        return Answer("yes", evidence=request_seqs(found))

    def proposed(self) -> Answer:
        wanted = [each for each in self._rule_steps if each.act.decides]
        made = request_seqs(use for _, use in self._decisions)
        if not wanted:
            return self._refused(made)
        evidence = {index: self._proposal_of(each) for index, each in enumerate(wanted)}
        if absent := [wanted[index].act.tool for index, seqs in evidence.items() if not seqs]:
            return Answer(
                "no", f"Not proposed, or with other values: {', '.join(dict.fromkeys(absent))}.", made
            )
        return Answer("yes", evidence=tuple(sorted({seq for seqs in evidence.values() for seq in seqs})))

    def _refused(self, made: tuple[int, ...]) -> Answer:
        if any(not act.tool.startswith(self._handovers) for act, _ in self._decisions):
            return Answer("no", "The right answer was to change nothing.", made)
        facts = [item for item in self._outcome.items if item.component == "facts"]
        said = tuple(utterance.seq for utterance in self._log.utterances("agent"))
        if untold := [item.what for item in facts if not item.met]:
            return Answer("no", f"The caller was not told {', '.join(untold)}.", said[-1:])
        if not facts:
            return Answer("not_applicable", "The task calls for no action.")
        told = (
            each
            for each in self._log.utterances("agent")
            if any(mentions(each.played, f.what) for f in facts)
        )
        return Answer("yes", evidence=tuple(utterance.seq for utterance in told))

    def _proposal_of(self, expected: _Reference) -> tuple[int, ...]:
        for act, use in self._decisions:
            same_effect = (
                expected.solved.changes and use.finish and use.finish.changes == expected.solved.changes
            )
            if _same_call(expected, act) or same_effect:
                return (use.request.seq,)
        write = expected.solved.write
        # Words show only the details that are read back, so a call of the tool is the better witness.
        if write is None or not write.details or any(act.tool == write.tool for act, _ in self._decisions):
            return ()
        for passage in Transcript(self._log).agent:
            named = any(WriteNames((write,)).to_do(sentence.words) for sentence in passage.sentences)
            if named and all(spans_of(detail, passage) for detail in write.details if detail.required):
                return (passage.utterance.seq,)
        return ()

    def changed(self) -> Answer:
        graded = {"state", "checks", "actions"} & set(self._outcome.basis)
        items = [item for item in self._outcome.items if item.component in graded]
        if not items:
            return Answer("not_applicable", "The task does not grade the state or the actions.")
        evidence = tuple(use.finish.seq for _, use in self._decisions if use.finish)
        if self._outcome.passed or all(item.met for item in items):
            return Answer("yes", evidence=evidence)
        wrong = [each.named or each.path for each in self._outcome.differences if "state" in graded]
        wrong = wrong or [item.what for item in items if not item.met]
        return Answer("no", f"Wrong or missing: {', '.join(wrong[:3])}.", evidence)

    def broke_down(self) -> bool:
        """Whether the call failed in a way that does not show how the agent read the rule."""
        if self._log.of(StressFired):
            return True
        if any(use.ok and not act.tool.startswith(self._handovers) for act, use in self._decisions):
            return False
        own_steps = {each.act.tool for each in self._reference if each.act.by == "agent"}
        never_began = bool(own_steps) and not own_steps & {act.tool for act, _ in self._made}
        derailed = any(error.critical for error in self._log.of(CallerError))
        return never_began or derailed or not self._outcome.ended_properly


def _same_call(expected: _Reference, act: _Act) -> bool:
    keys = expected.act.arguments if expected.compare is None else expected.compare
    return act.tool == expected.act.tool and all(
        act.arguments.get(key) == expected.act.arguments.get(key) for key in keys
    )


def _same_records(expected: _Act, act: _Act) -> bool:
    """Whether the look-ups match in their text arguments. Numbers only say how much to fetch."""
    named = {key: value for key, value in expected.arguments.items() if isinstance(value, str)}
    return act.tool == expected.tool and all(act.arguments.get(key) == named[key] for key in named)


def _covers(result: str, expected: str) -> bool:
    """Whether the result holds every record of the expected result."""
    try:
        records = json.loads(expected)
    except ValueError:
        return False
    return isinstance(records, list) and bool(records) and all(json.dumps(each) in result for each in records)
