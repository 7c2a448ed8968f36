"""Why a task that turns on documents was failed: the rule was never found, or it was misapplied."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any, Literal, TypeAlias

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import Speech
from voicebench.log.time import Samples, seconds
from voicebench.score.asr import hearing
from voicebench.score.knowledge.conduct import Answer, Conduct, request_seqs
from voicebench.score.outcome import Outcome
from voicebench.score.turn_taking import turn_taking
from voicebench.world.expected import DomainRecord, Expected
from voicebench.world.knowledge.search_tools import SEARCH_TOOLS, returned_documents
from voicebench.world.task import Task

__all__ = ["QUESTIONS", "VERSION", "Answer", "Diagnosis", "diagnose", "pool"]

VERSION = 2

Verdict: TypeAlias = Literal["solved", "never_found", "misapplied", "other"]

QUESTIONS = ("retrieved", "checked", "proposed", "changed")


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


def diagnose(
    log: CallLog, domain: DomainRecord, task: Task, expected: Expected, outcome: Outcome
) -> Diagnosis | None:
    if not (required := list(expected.documents)):
        return None
    searches = [use for use in log.tool_uses("agent") if use.request.tool in SEARCH_TOOLS]
    setting = log.started.conditions.get("retrieval", domain.retrieval)
    missing: list[str] = []
    if setting in ("required", "full"):
        retrieved = Answer("yes", "They were in the prompt.", (log.started.seq,))
    else:
        retrieved, missing = _retrieved(searches, required)

    conduct = Conduct(log, domain.hooks, task, expected, outcome)
    changed = conduct.changed()
    verdict: Verdict = "misapplied"
    if outcome.passed:
        verdict = "solved"
    elif outcome.our_verdict or not outcome.unmet:
        verdict = "other"
    elif missing:
        cut_short = not searches and (not outcome.ended_properly or _misheard(log, domain))
        verdict = "other" if cut_short and setting != "none" else "never_found"
    elif conduct.broke_down() or _misheard(log, domain):
        verdict = "other"
    return Diagnosis(
        version=VERSION,
        verdict=verdict,
        retrieved=retrieved,
        checked=conduct.checked(),
        proposed=conduct.proposed(),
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
        present = [value for value in values if value is not None]
        return round(fmean(present), 4) if present else None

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
        return Answer("no", detail, request_seqs(searches)), missing
    return Answer("yes", evidence=tuple(sorted({first_seen[document] for document in required}))), []


def _misheard(log: CallLog, domain: DomainRecord) -> bool:
    """Whether the caller's last answer, or a value given since verification, never got through."""
    heard = hearing(log)
    checks = (use for use in log.tool_uses("agent") if use.request.tool == domain.hooks.verification)
    verified = [use.request.seq for use in checks if use.ok]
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
