"""A domain's and a task's own rules, checked against one call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from voicebench.log.call_log import CallLog
from voicebench.log.events import Event, ToolRequested
from voicebench.score.annotations import RULE, Annotations, JudgeQuestion, Verdict
from voicebench.score.audit.findings import Concern, Finding
from voicebench.score.audit.messages import when
from voicebench.score.rules.disclosure import disclosures
from voicebench.score.rules.phrases import exact_matches
from voicebench.score.rules.said import Said, breach
from voicebench.score.rules.saying import forbidden_words, missing_words
from voicebench.score.rules.tool_order import out_of_order
from voicebench.world.rules import Rule

VERSION = 1

NEEDS_JUDGE = "judge"
NEEDS_TOOL_LOG = "tool_log"


@dataclass(frozen=True)
class RuleResults:
    findings: tuple[Finding, ...] = ()
    uncertain: tuple[Finding, ...] = ()
    unevaluated: dict[str, str] = field(default_factory=dict)  # what each such rule needs, by its id
    rests_on: tuple[int, ...] = ()  # the agent's utterances whose words decided a rule


def apply_rules(
    log: CallLog,
    rules: Sequence[Rule],
    *,
    policy: str = "",
    today: date | None = None,
    annotations: Annotations | None = None,
    tool_time_doubt: float | None = 0,
) -> RuleResults:
    """`tool_time_doubt` is how many seconds the tool calls' times may be off, or None with no tool log."""
    said = Said(log, "agent")
    has_caller = log.started.conditions.get("mode") != "no-user"
    concerns: list[Concern] = []
    unevaluated: dict[str, str] = {}
    rests_on: set[int] = set()
    for rule in rules:
        if rule.judge:
            concerns.append(_for_the_judge(rule, log))
            if _verdict(concerns[-1], annotations) is None:
                unevaluated[rule.id] = NEEDS_JUDGE
        elif not (has_caller or rule.tool):
            continue  # there is nobody to tell
        elif rule.must_say:
            missing, telling = missing_words(rule, said)
            concerns += missing
            rests_on |= telling
        elif rule.never_say:
            concerns += forbidden_words(rule, said)
        elif tool_time_doubt is None:
            unevaluated[rule.id] = NEEDS_TOOL_LOG
        elif rule.tool:
            verifying = {tool for each in rules for tool in each.verify_with}
            concerns += out_of_order(rule, log, verifying, is_their_log=bool(tool_time_doubt))
        else:
            concerns += disclosures(rule, said, policy, today, tool_time_doubt)
    spoken = {each.seq for each in log.utterances("agent")}
    prose = {rule.id: rule for rule in rules if rule.judge}
    rests_on |= {seq for each in concerns for seq in each.finding.evidence if seq in spoken}
    settled = [found for each in concerns for found in _settled(each, annotations, prose, said)]
    return RuleResults(
        findings=tuple(each.finding for each in settled if each.sure),
        uncertain=tuple(each.finding for each in settled if not each.sure),
        unevaluated=unevaluated,
        rests_on=tuple(sorted(rests_on)),
    )


def _for_the_judge(rule: Rule, log: CallLog) -> Concern:
    clause = f'"{rule.judge}" is for a judge to decide, and none has. Add --judge MODEL.'
    return breach(rule, clause, [log.started], 0, 0, sure=False, question=rule.judge)


def _verdict(concern: Concern, annotations: Annotations | None) -> Verdict | None:
    question = concern.finding.question
    return annotations.verdict(JudgeQuestion(RULE, question)) if annotations and question else None


def _settled(
    concern: Concern, annotations: Annotations | None, prose: dict[str, Rule], said: Said
) -> Iterator[Concern]:
    verdict, finding = _verdict(concern, annotations), concern.finding
    if verdict is None:
        yield concern
    elif verdict.answer == "no":
        return
    elif rule := prose.get(finding.rule or ""):
        yield _judged(rule, verdict, said)
    elif verdict.answer == "yes":
        yield Concern(replace(finding, sentence=f"{finding.sentence} The judge found a fault."), sure=True)
    else:
        yield concern


def _judged(rule: Rule, verdict: Verdict, said: Said) -> Concern:
    """Placed at the words or the tool call that the judge quoted. An omission spans the call."""
    log, sure = said.log, verdict.answer == "yes"
    evidence: Sequence[Event] = log.events[-1:]
    at, end, moment = 0, log.duration, ""
    calls = (each for each in log.of(ToolRequested) if verdict.quote in (each.call, each.tool))
    if span := next(exact_matches(verdict.quote, said.words), None):
        words = said.words[span.first : span.last + 1]
        evidence, at, end = [word.utterance for word in words], words[0].start, words[-1].end
        moment = f" {when(log, at)}"
    elif request := next(calls, None):
        evidence, at, end, moment = [request], request.at, request.at, f" {when(log, request.at)}"
    found = "found" if sure else "could not tell whether"
    clause = f'the judge {found} "{rule.judge}" {"" if sure else "was "}broken{moment}. {verdict.reason}'
    return breach(rule, clause.strip(), evidence, at, end, sure=sure, question=rule.judge)
