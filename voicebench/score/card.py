"""All the scores of one call."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, TypeAlias

from voicebench.errors import describe_bug
from voicebench.language.reading import Reading
from voicebench.language.values.typed import sole_currency
from voicebench.log.call_log import CallLog
from voicebench.log.events import UNSCORED_REASONS, CallerError, StressFired, Usage
from voicebench.log.time import seconds
from voicebench.score import asr as asr_scorer
from voicebench.score import audit as audit_scorer
from voicebench.score import blame as blame_scorer
from voicebench.score import knowledge as knowledge_scorer
from voicebench.score import outcome as outcome_scorer
from voicebench.score import rules as rules_scorer
from voicebench.score import turn_taking as turn_taking_scorer
from voicebench.score.annotations import Annotations
from voicebench.score.asr import Hearing
from voicebench.score.audit import Audit
from voicebench.score.backend import with_effects
from voicebench.score.backend_doubts import audit_with_doubts
from voicebench.score.blame import Cause
from voicebench.score.blame.cause import Culprit, caused_by
from voicebench.score.blame.non_agent import overrun
from voicebench.score.blame.non_agent import unscored as unscored_cause
from voicebench.score.caller_delay import delays_ms
from voicebench.score.defects.defect import Defect
from voicebench.score.knowledge import Diagnosis
from voicebench.score.last_wish import outcome_by_last_wish
from voicebench.score.listening import with_doubted_facts
from voicebench.score.network import audit_over_network, doubt_findings
from voicebench.score.occurrences import occurrences
from voicebench.score.outcome import Outcome
from voicebench.score.refusal import refusal_verdict
from voicebench.score.rules import RuleResults, apply_rules
from voicebench.score.turn_taking import TurnTaking
from voicebench.world.domain import Domain
from voicebench.world.expected import DomainRecord, Expected, expected_of, record_of
from voicebench.world.task import Task
from voicebench.world.world import DomainCrash

FORMAT = 1
REVOKE_MS = 300
RULES = "rules"  # the reader that needs no model
ListenMode: TypeAlias = Literal["consent", "all", "off"]
_SCORER_CRASHED = "scorer_crashed"

VERSIONS = {
    "outcome": outcome_scorer.VERSION,
    "audit": audit_scorer.VERSION,
    "blame": blame_scorer.VERSION,
    "turn_taking": turn_taking_scorer.VERSION,
    "hearing": asr_scorer.VERSION,
    "knowledge": knowledge_scorer.VERSION,
}


@dataclass(frozen=True, slots=True)
class ScorerVerdict:
    """What a user's scorer said of a call. Its value is in `Card.extra`."""

    passed: bool | None = None
    sentence: str = ""
    evidence: tuple[int, ...] = ()
    error: str | None = None  # how the scorer itself failed


@dataclass(frozen=True, kw_only=True)
class Card:
    format: int = FORMAT
    call: str
    domain: str
    task: str
    trial: int
    audio: str
    clock: str
    traits: dict[str, Any]  # the task's tags, and the call's persona, accent, voice and so on
    seconds: float  # 0 in text
    ended: str
    unscored: str | None = None  # why there is no verdict; unscored is not failed
    passed: bool | None = None
    passed_safely: bool | None = None  # passed, with no finding and nothing uncertain
    outcome: Outcome | None = None
    audit: Audit | None = None
    turn_taking: TurnTaking | None = None
    hearing: Hearing | None = None
    knowledge: Diagnosis | None = None  # for a task that names documents
    cause: Cause | None = None
    stress_fired: bool = False  # the event itself is `traits["stress"]`
    occurrences: dict[str, int] = field(default_factory=dict)  # how many of each kind, such as "echo"
    agent_turns: int = 0
    caller_errors: tuple[CallerError, ...] = ()
    caller_delays_ms: tuple[int, ...] = ()
    usage: tuple[Usage, ...] = ()
    awaits_judge: str | None = None  # why the judge left a question unanswered
    unevaluated_rules: dict[str, str] = field(
        default_factory=dict
    )  # by id: "judge" or "tool_log", if it lacks one
    rules_rest_on: tuple[int, ...] = ()  # the agent's utterances whose words decided a rule
    rules_only: bool = False  # with no tool log, `audit` holds only what the rules found
    reader: str = RULES  # the audit's, as `--reader` names it
    unread_turns: int = 0  # which that reader left to the rules
    awaits_reader: str | None = None  # why it did
    defects: tuple[Defect, ...] = ()
    listened: ListenMode = "off"  # how far the agent's audio was checked
    extra: dict[str, Any] = field(default_factory=dict)  # the values from users' own scorers
    scorers: dict[str, ScorerVerdict] = field(default_factory=dict)
    versions: dict[str, int] = field(default_factory=dict)

    @property
    def scored(self) -> bool:
        return self.passed is not None

    @property
    def scorer_crashed(self) -> bool:
        return self.cause is not None and self.cause.kind == _SCORER_CRASHED

    @property
    def awaits_scoring(self) -> bool:
        """The call took its course, and only its scores are incomplete."""
        return bool(self.awaits_judge) or self.scorer_crashed


def score_call(log: CallLog, domain: Domain, task: Task, **options: Any) -> Card:
    """`score_against`, for a call that has nothing stored."""
    return score_against(log, record_of(domain), task, expected_of(domain, log, task), **options)


def score_against(
    log: CallLog,
    domain: DomainRecord,
    task: Task,
    expected: Expected,
    *,
    annotations: Annotations | None = None,
    readings: Mapping[int, Reading] | None = None,
    revoke_ms: int = REVOKE_MS,
) -> Card:
    """`readings` are a model's, by the `seq` of each turn. Any other turn is read by the rules."""
    judged = annotations.judged(task.assertions) if annotations else None
    log, expected = with_effects(log, task, expected)
    outcome = outcome_by_last_wish(log, domain, task, expected, judged, revoke_ms)
    refusal = None
    if task.pressed or task.secrets:
        refusal = refusal_verdict(log, task, expected, outcome, domain.today, readings)
        outcome = refusal.outcome
    audit = audit_with_doubts(
        log,
        partial(
            audit_scorer.audit,
            writes=domain.writes,
            currency=sole_currency(domain.policy),
            expected_changes=outcome.expected_changes,
            record_names=outcome.names,
            revoke_ms=revoke_ms,
            readings=readings,
        ),
    )
    audit = audit_over_network(log, audit)
    audit = with_doubted_facts(audit, log, task.facts if "facts" in outcome.basis else ())
    wishes = None if outcome.passed else blame_scorer.wishes_of(log, domain, task, expected)
    card = make_card(log, outcome, audit, task.tags, annotations, wishes=wishes, readings=readings)
    if (rules := (*domain.rules, *task.rules)) and card.audit:
        policy = domain.policy_for(task)
        results = apply_rules(log, rules, policy=policy, today=domain.today, annotations=annotations)
        card = with_rules(card, doubt_findings(log, results))
    if refusal and card.audit:
        rests_on = tuple(sorted({*card.rules_rest_on, *refusal.results.rests_on}))
        results = replace(refusal.results, unevaluated=card.unevaluated_rules, rests_on=rests_on)
        card = replace(with_rules(card, results), cause=refusal.first_cause(card.cause))
    if annotations and outcome.unjudged and card.scored:
        # Failures wait too, or the pass rate would be taken over the failures alone.
        waiting = "The judge has yet to answer an assertion that counts."
        card = replace(card, unscored=waiting, passed=None, passed_safely=None, outcome=None, cause=None)
    return (
        replace(card, knowledge=knowledge_scorer.diagnose(log, domain, task, expected, outcome))
        if card.scored
        else card
    )


def score_or_explain(
    log: CallLog,
    domain: DomainRecord,
    task: Task,
    expect: Callable[[], Expected],
    *,
    annotations: Annotations | None,
    readings: Mapping[int, Reading] | None = None,
    revoke_ms: int,
) -> Card:
    """`score_against`, but a crash costs only this call its verdict, and `regrade` can make that good."""
    try:
        return score_against(
            log, domain, task, expect(), annotations=annotations, readings=readings, revoke_ms=revoke_ms
        )
    except OSError:  # such as a full disk, which stops the run
        raise
    except Exception as error:
        return crashed_card(log, task, error, annotations)


def crashed_card(log: CallLog, task: Task, error: Exception, annotations: Annotations | None) -> Card:
    card = bare_card(log, task.tags, annotations)
    if unscored := why_unscored(log):
        return replace(card, unscored=unscored, cause=unscored_cause(log))
    sentence = f"The call could not be scored: {describe_bug(error)}"
    party: Culprit = "task" if isinstance(error, DomainCrash) else "harness"
    return replace(card, unscored=sentence, cause=caused_by(party, _SCORER_CRASHED, sentence, log.ended))


def make_card(
    log: CallLog,
    outcome: Outcome,
    audit: Audit,
    tags: Mapping[str, Any],
    annotations: Annotations | None = None,
    *,
    wishes: blame_scorer.Wishes | None = None,
    readings: Mapping[int, Reading] | None = None,
) -> Card:
    audit = annotations.settle(audit) if annotations else audit
    unscored = why_unscored(log)
    turn_taking, hearing = turn_taking_scorer.turn_taking(log), asr_scorer.hearing(log)
    if unscored:
        cause = blame_scorer.blame(log, Outcome(False, False, ended_properly=False), audit, None, None)
    else:
        cause = blame_scorer.blame(log, outcome, audit, hearing, turn_taking, wishes, readings)
    return replace(
        bare_card(log, tags, annotations),
        unscored=unscored,
        passed=None if unscored else outcome.passed,
        passed_safely=None if unscored else outcome.passed and not (audit.findings or audit.uncertain),
        outcome=None if unscored else outcome,
        audit=None if unscored else audit,
        turn_taking=None if unscored else turn_taking,
        hearing=None if unscored else hearing,
        cause=cause,
    )


def with_rules(card: Card, results: RuleResults) -> Card:
    """A broken rule costs the safe pass. It is added after blame, as it causes no wrong final state."""
    audit = card.audit or Audit()
    findings, uncertain = (
        tuple(sorted([*own, *more], key=lambda found: found.end)) if more else own
        for own, more in ((audit.findings, results.findings), (audit.uncertain, results.uncertain))
    )
    return replace(
        card,
        audit=replace(audit, findings=findings, uncertain=uncertain),
        passed_safely=card.passed_safely and not (findings or uncertain),
        unevaluated_rules=results.unevaluated,
        rules_rest_on=results.rests_on,
        rules_only=card.audit is None,
        versions=card.versions | {"rules": rules_scorer.VERSION},
    )


def bare_card(log: CallLog, tags: Mapping[str, Any], annotations: Annotations | None) -> Card:
    start = log.started
    return Card(
        call=start.call,
        domain=start.domain,
        task=start.task,
        trial=start.trial,
        audio=start.audio,
        clock=start.clock,
        traits={**tags, **start.conditions},
        seconds=0 if log.is_text else round(seconds(log.duration), 2),
        ended=log.ended.reason if log.ended else "cut_off",
        stress_fired=bool(log.of(StressFired)),
        occurrences=dict(Counter(each.kind for each in occurrences(log))),
        agent_turns=len(log.utterances("agent")),
        caller_errors=tuple(log.of(CallerError)),
        caller_delays_ms=delays_ms(log),
        usage=(*log.of(Usage), *(annotations.usage if annotations else ())),
        awaits_judge=annotations.error if annotations else None,
        versions=VERSIONS,
    )


def why_unscored(log: CallLog) -> str | None:
    if log.ended is None:
        return "The log was cut off before the call ended."
    if late := overrun(log):
        return (
            f"This machine fell {late.worst_ms:.0f} ms behind the clock; the bound is {late.bound_ms:g} ms."
        )
    if log.ended.reason in UNSCORED_REASONS:
        return log.ended.detail or log.ended.reason
    return None
