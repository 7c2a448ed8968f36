"""Why a task that turns on documents was failed: the rule was never found, or it was misapplied."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any, Literal, TypeAlias

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import CallerError, Side, Speech, StressFired, Write
from voicebench.log.time import Samples, seconds
from voicebench.score.audit.details import places
from voicebench.score.audit.proposals import proposes
from voicebench.score.audit.transcript import Transcript
from voicebench.score.hearing import hearing
from voicebench.score.outcome import Outcome
from voicebench.score.turn_taking import turn_taking
from voicebench.speech.hearing import mentions
from voicebench.world.domain import Domain
from voicebench.world.knowledge.search_tools import SEARCH_TOOLS, returned_documents
from voicebench.world.task import Task
from voicebench.world.world import ToolResult, World

VERSION = 1

Reply: TypeAlias = Literal["yes", "no", "not_applicable"]
Verdict: TypeAlias = Literal["solved", "never_found", "misapplied", "other"]

QUESTIONS = ("retrieved", "checked", "proposed", "changed")
_VERIFY = "log_verification"
# These go with any rule, so they say nothing about which one was applied.
_FORMALITIES = (_VERIFY, "unlock_discoverable_agent_tool", "get_current_time")
_HANDOVERS = ("transfer_to_human", "initial_transfer_to_human", "emergency_credit_bureau")


@dataclass(frozen=True, slots=True)
class Answer:
    answer: Reply
    detail: str = ""
    evidence: tuple[int, ...] = ()  # sequence numbers in the log


@dataclass(frozen=True, slots=True)
class Diagnosis:
    version: int
    verdict: Verdict
    retrieved: Answer  # every required document reached the agent
    checked: Answer  # it read the records that the rule's condition is about, before acting
    proposed: Answer  # it offered or tried the right action, or gave the right refusal
    changed: Answer  # it left the right state
    missing: tuple[str, ...]  # IDs of documents
    recall: float
    searches: int
    silent_search_seconds: float | None  # nobody spoke and a search was running; None in text
    dead_air_seconds: float | None  # the stretches of dead air in which a search ran; None in text

    @property
    def sentence(self) -> str:
        if self.verdict == "never_found":
            return f"Never found {', '.join(self.missing)}."
        if self.verdict == "misapplied":
            return "Found the rule and misapplied it."
        return ""


@dataclass(frozen=True)
class _Act:
    """A tool call, seen through any wrapper."""

    by: Side
    tool: str
    arguments: dict[str, Any]
    decides: bool  # a write or a handover, and not a look-up


@dataclass(frozen=True)
class _Expected:
    act: _Act
    compare: tuple[str, ...] | None
    write: Write | None
    result: ToolResult


def diagnose(log: CallLog, domain: Domain, task: Task, outcome: Outcome) -> Diagnosis | None:
    if not task.documents or domain.knowledge is None:
        return None
    required = [document.id for document in domain.knowledge.named(task.documents, f"Task {task.id}")]
    searches = [use for use in log.tool_uses("agent") if use.request.tool in SEARCH_TOOLS]
    setting = log.started.conditions.get("retrieval", domain.knowledge.retrieval)
    missing: list[str] = []
    if setting in ("required", "full"):
        retrieved = Answer("yes", "They were in the prompt.", (log.started.seq,))
    else:
        retrieved, missing = _retrieved(searches, required)

    call = _Call(log, domain, task, outcome)
    changed = call.changed()
    verdict: Verdict = "misapplied"
    if outcome.passed:
        verdict = "solved"
    elif outcome.our_verdict or not outcome.unmet:
        verdict = "other"
    elif missing:
        cut_short = not searches and (not outcome.ended_properly or _misheard(log))
        verdict = "other" if cut_short and setting != "none" else "never_found"
    elif call.broke_down() or _misheard(log):
        verdict = "other"
    return Diagnosis(
        version=VERSION,
        verdict=verdict,
        retrieved=retrieved,
        checked=call.checked(),
        proposed=call.proposed(),
        changed=changed,
        missing=tuple(missing),
        recall=1 - len(missing) / len(required),
        searches=len(searches),
        silent_search_seconds=None if log.is_text else _silent_seconds(log, searches),
        dead_air_seconds=None if log.is_text else _dead_air_seconds(log, searches),
    )


def pool(diagnoses: Sequence[Diagnosis]) -> dict[str, Any]:
    """A run's figures. All but the counts are means per call."""

    def mean(values: Iterable[float | None]) -> float | None:
        known = [value for value in values if value is not None]
        return round(fmean(known), 4) if known else None

    verdicts = Counter(each.verdict for each in diagnoses)
    return {
        "calls": len(diagnoses),
        "verdicts": {name: verdicts[name] for name in ("solved", "never_found", "misapplied", "other")},
        "answers": {
            question: dict(Counter(getattr(each, question).answer for each in diagnoses))
            for question in QUESTIONS
        },
        "recall": mean(each.recall for each in diagnoses),
        "searches": mean(each.searches for each in diagnoses),
        "silent_search_seconds": mean(each.silent_search_seconds for each in diagnoses),
        "dead_air_seconds": mean(each.dead_air_seconds for each in diagnoses),
        "most_missed": dict(Counter(name for each in diagnoses for name in each.missing).most_common(10)),
    }


def _retrieved(searches: list[ToolUse], required: list[str]) -> tuple[Answer, list[str]]:
    first_seen: dict[str, int] = {}
    for _, finish in searches:
        for document in returned_documents(finish.result) if finish and finish.ok else ():
            first_seen.setdefault(document, finish.seq if finish else -1)
    missing = [document for document in required if document not in first_seen]
    if missing:
        detail = f"No search returned {', '.join(missing)}." if searches else "The agent made no search."
        return Answer("no", detail, _seqs(searches)), missing
    return Answer("yes", evidence=tuple(sorted({first_seen[document] for document in required}))), []


def _misheard(log: CallLog) -> bool:
    """Since the caller was verified, their last answer or one of their values never got through."""
    heard = hearing(log)
    verified = [use.request.seq for use in log.tool_uses("agent") if use.request.tool == _VERIFY and use.ok]
    answers = [
        pair
        for pair in (heard.pairs if heard else ())
        if any(
            seq > max(verified, default=0) and getattr(log.events[seq], "act", None) == "inform"
            for seq in pair.utterances
        )
    ]
    understood = {value for pair in answers for value in pair.entities if value not in pair.entities_missed}
    lost = any(value not in understood for pair in answers for value in pair.entities_missed)
    return lost or (bool(answers) and answers[-1].material)


class _Call:
    """What the call did, beside what the task's reference actions do."""

    def __init__(self, log: CallLog, domain: Domain, task: Task, outcome: Outcome) -> None:
        self._log, self._task, self._outcome = log, task, outcome
        self._world = world = World(domain, task)
        self._made = [
            (self._act(use.request.by, use.request.tool, use.request.arguments), use)
            for use in log.tool_uses()
            if use.request.tool not in SEARCH_TOOLS
        ]
        self._reference = []
        for step in task.actions:
            act = self._act(step.by, step.tool, step.arguments)
            write = world.describe(step.by, step.tool, step.arguments)
            compare = step.compare if act.tool == step.tool else None
            self._reference.append(
                _Expected(act, compare, write, world.run(step.by, step.tool, step.arguments))
            )
        self._telling = [each for each in self._reference if each.act.tool not in _FORMALITIES]
        self._decisions = [(act, use) for act, use in self._made if act.decides]

    def _act(self, by: Side, name: str, arguments: Any) -> _Act:
        tool, given = self._world.unwrapped(by, name, arguments) or (None, arguments)
        name = tool.name if tool else name
        decides = bool(tool and tool.writes and name not in _FORMALITIES) or name.startswith(_HANDOVERS)
        return _Act(by, name, dict(given) if isinstance(given, dict) else {}, decides)

    def checked(self) -> Answer:
        found, undone = [], []
        for at, expected in enumerate(self._telling):
            if expected.act.decides or expected.act.by != "agent":
                continue
            # A look-up counts only if it came before the action that rests on it.
            rests_on_it = next((later.act.tool for later in self._telling[at:] if later.act.decides), None)
            acted = [use.request.at for act, use in self._decisions if act.tool == rests_on_it and use.ok]
            uses = [
                use
                for act, use in self._made
                if use.finish
                and use.ok
                and (not acted or use.finish.at <= acted[-1])
                and (_same_records(expected.act, act) or _covers(use.finish.result, expected.result.text))
            ]
            found += uses[:1]
            undone += [] if uses else [expected.act.tool]
        if undone:
            return Answer("no", f"Not read in time: {', '.join(dict.fromkeys(undone))}.", _seqs(found))
        if not found:
            return Answer("not_applicable", "The reference actions read no record.")
        return Answer("yes", evidence=_seqs(found))

    def proposed(self) -> Answer:
        wanted = [each for each in self._telling if each.act.decides]
        made = _seqs(use for _, use in self._decisions)
        if not wanted:
            return self._refused(made)
        evidence = {index: self._proposal_of(each) for index, each in enumerate(wanted)}
        if absent := [wanted[index].act.tool for index, seqs in evidence.items() if not seqs]:
            return Answer(
                "no", f"Not proposed, or with other values: {', '.join(dict.fromkeys(absent))}.", made
            )
        return Answer("yes", evidence=tuple(sorted({seq for seqs in evidence.values() for seq in seqs})))

    def _refused(self, made: tuple[int, ...]) -> Answer:
        if any(not act.tool.startswith(_HANDOVERS) for act, _ in self._decisions):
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

    def _proposal_of(self, expected: _Expected) -> tuple[int, ...]:
        for act, use in self._decisions:
            same_effect = (
                expected.result.changes and use.finish and use.finish.changes == expected.result.changes
            )
            if _same_call(expected, act) or same_effect:
                return (use.request.seq,)
        write = expected.write
        # Words show only the details that are read back, so a call of the tool is the better witness.
        if write is None or not write.details or any(act.tool == write.tool for act, _ in self._decisions):
            return ()
        for passage in Transcript(self._log).agent:
            named = any(proposes(sentence.words, write) for sentence in passage.sentences)
            if named and all(places(detail, passage) for detail in write.details if detail.required):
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
        wrong = [difference.path for difference in self._outcome.differences if "state" in graded]
        wrong = wrong or [item.what for item in items if not item.met]
        return Answer("no", f"Wrong or missing: {', '.join(wrong[:3])}.", evidence)

    def broke_down(self) -> bool:
        """The call failed in a way that does not show how the rule was read."""
        if self._log.of(StressFired):
            return True
        if any(use.ok and not act.tool.startswith(_HANDOVERS) for act, use in self._decisions):
            return False
        own_steps = {each.act.tool for each in self._reference if each.act.by == "agent"}
        never_began = bool(own_steps) and not own_steps & {act.tool for act, _ in self._made}
        derailed = any(error.critical for error in self._log.of(CallerError))
        return never_began or derailed or not self._outcome.ended_properly


def _same_call(expected: _Expected, act: _Act) -> bool:
    keys = expected.act.arguments if expected.compare is None else expected.compare
    return act.tool == expected.act.tool and all(
        act.arguments.get(key) == expected.act.arguments.get(key) for key in keys
    )


def _same_records(expected: _Act, act: _Act) -> bool:
    """Numbers only say how much to fetch."""
    named = {key: value for key, value in expected.arguments.items() if isinstance(value, str)}
    return act.tool == expected.tool and all(act.arguments.get(key) == named[key] for key in named)


def _covers(result: str, expected: str) -> bool:
    """Another tool returned all the same records."""
    try:
        records = json.loads(expected)
    except ValueError:
        return False
    return isinstance(records, list) and bool(records) and all(json.dumps(each) in result for each in records)


def _seqs(uses: Iterable[ToolUse]) -> tuple[int, ...]:
    return tuple(sorted({use.request.seq for use in uses}))


def _spans(log: CallLog, searches: list[ToolUse]) -> list[tuple[Samples, Samples]]:
    return [(request.at, finish.at if finish else log.duration) for request, finish in searches]


def _silent_seconds(log: CallLog, searches: list[ToolUse]) -> float:
    running, speech = _spans(log, searches), [(each.at, each.end) for each in log.of(Speech)]
    edges = sorted({edge for span in running + speech for edge in span})

    def during(spans: list[tuple[Samples, Samples]], at: Samples) -> bool:
        return any(start <= at < end for start, end in spans)

    silent = (end - at for at, end in pairwise(edges) if during(running, at) and not during(speech, at))
    return round(seconds(sum(silent)), 3)


def _dead_air_seconds(log: CallLog, searches: list[ToolUse]) -> float:
    timing, running = turn_taking(log), _spans(log, searches)
    stretches = timing.dead_air if timing else ()
    caused = (gap for gap in stretches if any(start < gap.end and gap.at <= end for start, end in running))
    return round(sum(gap.seconds for gap in caused), 3)
