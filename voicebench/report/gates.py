"""What a run must achieve for CI to go green. docs/how-to/gate-ci.md gives the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from voicebench.errors import InputError, suggestion
from voicebench.report.columns import Measure, ScoredRun
from voicebench.report.contrasts import points
from voicebench.report.flips import flips_by_condition
from voicebench.report.mismatches import mismatches
from voicebench.report.unevaluated import needs_a_judge, unevaluated_in
from voicebench.report.verdicts import Reason, kinds_counted, reason_for, through_us
from voicebench.run.settings import TEXT, PlannedCall
from voicebench.run.summary import is_trusted
from voicebench.score.annotations import RULE
from voicebench.score.card import Card
from voicebench.score.our_faults import our_faults
from voicebench.score.statistics import Verdicts, is_regression, paired_difference
from voicebench.score.turn_taking import pool
from voicebench.world.rules import Rule
from voicebench.world.task import Task

ANY, UNCERTAIN = "any", "uncertain"

_BEYOND_P95 = Fraction(5, 100)
_MODELLED = " It is modelled, not measured, as the clock was simulated."
_VERBS: dict[Measure, str] = {"passed": "passed", "passed_safely": "passed safely"}


@dataclass(frozen=True, slots=True)
class GateResult:
    gate: str  # its flag, without the dashes
    audio: str
    met: bool
    reason: str


@dataclass(frozen=True, slots=True)
class _Calls:
    audio: str
    planned: int
    cards: Sequence[Card]


@dataclass(frozen=True)
class Gates:
    fail_under: Fraction | None = None
    fail_under_safe: Fraction | None = None
    findings: frozenset[str] = frozenset()
    latency: float | None = None  # seconds, at the 95th percentile
    baseline: ScoredRun | None = None
    scorers: tuple[str, ...] = ()
    defects: frozenset[str] = frozenset()
    answer_latency: float | None = None  # as `latency`
    flips: bool = False  # against the baseline

    @property
    def need_verdicts(self) -> bool:
        return (self.fail_under, self.fail_under_safe, self.baseline) != (None, None, None)

    def __bool__(self) -> bool:
        return self.need_verdicts or bool(self.findings or self.scorers or self._for_voice)

    @property
    def only_rules(self) -> bool:
        """Whether `--fail-on-findings` is for broken rules alone."""
        return self.findings - {UNCERTAIN} == {RULE}

    @property
    def _on_conduct(self) -> dict[str, bool]:
        """The given gates that rest on the rules, and for each whether it rests on assertions too."""
        kinds = self.findings - {UNCERTAIN}
        on_all = bool(self.findings) and (not kinds or ANY in kinds)
        given = {
            "fail-under": self.fail_under is not None,
            "fail-under-safe": self.fail_under_safe is not None,
            "fail-on-findings": on_all or RULE in kinds,
            "baseline": self.baseline is not None,
            "fail-on-flip": self.flips,
        }
        return {gate: on_all or gate != "fail-on-findings" for gate, is_given in given.items() if is_given}

    @property
    def _for_voice(self) -> list[str]:
        given = {
            "--fail-over-latency": self.latency is not None,
            "--fail-over-answer-latency": self.answer_latency is not None,
            "--fail-on-defects": bool(self.defects),
        }
        return [flag for flag, is_given in given.items() if is_given]

    def check_plan(self, domain: str, calls: Sequence[PlannedCall]) -> None:
        """Refuses a gate that these calls could never be measured by."""
        if self._for_voice and all(call.audio == TEXT for call in calls):
            raise InputError(f"{self._for_voice[0]} needs voice calls, and these are all text.")
        if self.baseline is None:
            return
        where = self.baseline.run.path
        if self.baseline.cards and self.baseline.domain != domain:
            raise InputError(f"{where}: the baseline is a run of {self.baseline.domain}, not of {domain}.")
        planned = {(call.audio, call.task) for call in calls}
        if left := unevaluated_in(
            [card for card in self.baseline.cards if (card.audio, card.task) in planned]
        ):
            raise InputError(f"{where}: the baseline is not fully scored. {left}")
        scored = {(card.audio, card.task, card.trial) for card in self.baseline.cards if card.scored}
        if not any((call.audio, call.task, call.trial) in scored for call in calls):
            raise InputError(
                f"{where}: the baseline has no scored call with the audio, task and trial of one in this run."
            )

    def check_rules(self, rules: Sequence[Rule], tasks: Sequence[Task], *, has_judge: bool) -> None:
        """Refuses a gate on rules or assertions that nothing in this run would evaluate."""
        if self.only_rules and not (rules or any(task.rules for task in tasks)):
            raise InputError(
                "--fail-on-findings rule: the domain has no rules.yaml, and no task has `rules`."
            )
        for gate, assertions in () if has_judge else self._on_conduct.items():
            if what := needs_a_judge(rules, tasks, assertions=assertions):
                raise InputError(
                    f"--{gate} could not be met, as {what} and there is no judge. Add --judge MODEL."
                )

    def check_scorers(self, known: Iterable[str]) -> None:
        names = set(known)
        for name in self.scorers:
            if name not in names:
                hint = suggestion(name, names) if names else "Add it with --scorer."
                raise InputError(f"--fail-on-scorer: this run has no scorer {name!r}. {hint}")

    def results(self, scored: ScoredRun) -> list[GateResult]:
        return [self._if_evaluated(result, scored.cards) for result in self._measured(scored)]

    def _if_evaluated(self, result: GateResult, cards: Sequence[Card]) -> GateResult:
        if (assertions := self._on_conduct.get(result.gate)) is None:
            return result
        left = unevaluated_in([card for card in cards if card.audio == result.audio], assertions=assertions)
        return replace(result, met=False, reason=f"{result.reason} {left}") if left else result

    def _measured(self, scored: ScoredRun) -> list[GateResult]:
        manifest = scored.run.manifest
        conditions = [
            _Calls(audio, planned, [card for card in scored.cards if card.audio == audio])
            for audio, planned in Counter(call.audio for call in manifest.calls).items()
        ]
        # An imported call may have no verdict, and still all that the gates on findings and latency need.
        audits_count = bool(manifest.imported_from) and not self.need_verdicts
        found = [result for calls in conditions for result in self._of(calls, audits_count=audits_count)]
        if self.baseline is None:
            return found
        drops, flips = (
            list(_regressions(self.baseline, conditions)),
            flips_by_condition(self.baseline, scored),
        )
        if self.flips:
            drops += (
                GateResult("fail-on-flip", audio, each.met, each.reason) for audio, each in flips.items()
            )
        else:
            for audio, last in {drop.audio: index for index, drop in enumerate(drops)}.items():
                drops[last] = replace(drops[last], reason=drops[last].reason + flips[audio].hint)
        return [*found, *drops]

    def warnings(self, scored: ScoredRun) -> list[str]:
        if self.baseline is None:
            return []
        known = {card.audio for card in self.baseline.cards if card.scored}
        alone = [each.name for each in scored.run.manifest.conditions if each.name not in known]
        return [
            *mismatches([self.baseline, scored]),
            *(f"{audio}: the baseline has no such calls to compare with." for audio in alone),
        ]

    def _of(self, calls: _Calls, *, audits_count: bool) -> Iterator[GateResult]:
        known = sum(
            card.scored or bool(audits_count and (card.audit or card.turn_taking)) for card in calls.cards
        )
        if missing := calls.planned - known:
            reason = f"{missing} of {calls.planned} calls are unscored or were not placed."
            yield GateResult("unscored", calls.audio, False, reason)
        if self.fail_under is not None:
            yield _rate("fail-under", calls, "passed", self.fail_under)
        if self.fail_under_safe is not None:
            yield _rate("fail-under-safe", calls, "passed_safely", self.fail_under_safe)
        if self.findings:
            yield _findings(calls, self.findings)
        if self.latency is not None and calls.audio != TEXT:
            yield _latency(calls, self.latency)
        if self.answer_latency is not None and calls.audio != TEXT:
            yield _answer_latency(calls, self.answer_latency)
        if self.defects and calls.audio != TEXT:
            yield _defects(calls, self.defects)
        for name in self.scorers:
            yield _scorer(calls, name)


def _rate(gate: str, calls: _Calls, measure: Measure, least: Fraction) -> GateResult:
    count = sum(bool(getattr(card, measure)) for card in calls.cards)
    rate = Fraction(count, calls.planned)
    reason = (
        f"{count} of {calls.planned} calls {_VERBS[measure]} ({float(rate * 100):.4g}%); "
        f"the least allowed is {float(least * 100):g}%."
    )
    if rate < least:
        reason += _without_our_faults(calls, measure) + _first_fault(calls.cards, measure)
    return GateResult(gate, calls.audio, rate >= least, reason)


def _first_fault(cards: Iterable[Card], measure: Measure) -> str:
    """Of the calls that fell short, the first for which the agent is surely at fault, or else the first."""

    def is_in_doubt(card: Card) -> bool:
        return card.cause.party != "agent" if card.cause else not (card.audit and card.audit.findings)

    card = min((each for each in cards if getattr(each, measure) is False), key=is_in_doubt, default=None)
    reason = card and reason_for(card)
    return _the_first(card, reason) if card and reason else ""


def _the_first(card: Card, reason: Reason) -> str:
    moment = f"turn {int(reason.at)}" if card.clock == "text" else f"{reason.at:.2f} s"
    return f" First: {card.call}, {moment} ({reason.kind}). {reason.sentence}"


def _without_our_faults(calls: _Calls, measure: Measure) -> str:
    """Unscored calls still count against the rate, as they do in the gate."""
    ours = our_faults(calls.cards)
    if not ours.calls:
        return ""
    count, others = sum(bool(getattr(card, measure)) for card in calls.cards), calls.planned - ours.calls
    rest = (
        f"; without them, {count} of {others} {_VERBS[measure]} ({count / others * 100:.4g}%)"
        if others
        else ""
    )
    return f" {through_us(ours.parties)}, not through the agent{rest}."


def _findings(calls: _Calls, wanted: frozenset[str]) -> GateResult:
    kinds = wanted - {UNCERTAIN}
    counted: Counter[str] = Counter()
    # A recording with no tool log is checked against the rules alone.
    audited = [
        (card, card.audit) for card in calls.cards if card.audit and (kinds == {RULE} or not card.rules_only)
    ]
    spared, flagged, firsts = 0, 0, []
    for card, audit in audited:
        sure, unsure = (
            [found for found in group if not kinds or ANY in kinds or found.kind in kinds]
            for group in (audit.findings, audit.uncertain)
        )
        before = counted.total()
        counted.update(found.kind for found in sure)
        firsts += [(False, _the_first(card, Reason(each.kind, each.sentence, each.at))) for each in sure[:1]]
        # Where the writes were guessed nothing is ever sure, and the gate could not fail.
        if UNCERTAIN in wanted or card.traits.get("writes") == "guessed":
            doubts = [Reason(f"{found.kind} (uncertain)", found.sentence, found.at) for found in unsure]
            counted.update(doubt.kind for doubt in doubts)
            firsts += [(True, _the_first(card, doubt)) for doubt in doubts[:1]]
        else:
            spared += len(unsure)
        flagged += counted.total() > before
    reason = _tally(flagged, f"{len(audited)} audited", "finding", kinds, counted)
    if unaudited := calls.planned - len(audited):
        reason += f" {unaudited} of {calls.planned} calls have no audit."
    if spared:
        reason += f" {spared} uncertain results do not count."
    if ruleless := kinds == {RULE} and not any("rules" in card.versions for card in calls.cards):
        reason += " No rule applied to them. Give the domain a rules.yaml, and an import its --domain."
    reason += min(firsts, key=lambda first: first[0], default=(False, ""))[1]
    return GateResult("fail-on-findings", calls.audio, not (counted or unaudited or ruleless), reason)


def _defects(calls: _Calls, kinds: frozenset[str]) -> GateResult:
    """It is met only if every call was listened to."""
    checked = [card for card in calls.cards if card.listened != "off"]
    found = [[each.kind for each in card.defects if ANY in kinds or each.kind in kinds] for card in checked]
    counted = Counter[str](kind for own in found for kind in own)
    said = (
        [_tally(sum(map(bool, found)), f"{len(checked)} checked", "defect", kinds, counted)]
        if checked
        else []
    )
    if unheard := calls.planned - len(checked):
        said.append(f"Nobody listened to {unheard} of {calls.planned} calls.")
    if any(map(is_trusted, calls.cards)):
        said.append("To listen: voicebench regrade RUN --listen consent")
    return GateResult("fail-on-defects", calls.audio, not (counted or unheard), " ".join(said))


def _tally(flagged: int, among: str, noun: str, kinds: frozenset[str], counted: Counter[str]) -> str:
    if counted:
        listed = kinds_counted(dict(counted.most_common()))
        return f"{flagged} of {among} calls {'has' if flagged == 1 else 'have'} a {noun}: {listed}."
    return f"No {noun if not kinds or ANY in kinds else ' or '.join(sorted(kinds))} in {among} calls."


def _scorer(calls: _Calls, name: str) -> GateResult:
    """It is met only if the scorer ran on every call, passed some and failed none."""
    verdicts = {card.call: card.scorers[name] for card in calls.cards if name in card.scorers}
    failed = {call: verdict for call, verdict in verdicts.items() if verdict.passed is False}
    passed = sum(verdict.passed is True for verdict in verdicts.values())
    unknown = calls.planned - sum(verdict.error is None for verdict in verdicts.values())
    reason = f"{name} passed {passed} and failed {len(failed)} of {calls.planned} calls."
    if failed:
        call, first = next(iter(failed.items()))
        reason += f" The first is {call}. {first.sentence}".rstrip()
    if unknown:
        reason += f" It broke or did not run on {unknown}."
    elif not (passed or failed):
        reason += " It gave no verdict on any, so it shows nothing."
    return GateResult("fail-on-scorer", calls.audio, bool(passed) and not (failed or unknown), reason)


def _latency(calls: _Calls, most: float) -> GateResult:
    timed = [card.turn_taking for card in calls.cards if card.turn_taking]
    pooled = pool(timed)
    p95 = pooled["response_latency_p95"]
    if p95 is None:
        return GateResult("fail-over-latency", calls.audio, False, "No answer of the agent's could be timed.")
    reason = f"The p95 response latency is {p95:.3f} s; the most allowed is {most:g} s."
    if unanswered := sum(response.latency is None for call in timed for response in call.responses):
        reason += f" {unanswered} turns that got no answer are no part of it."
    if pooled["latency_modelled"]:
        reason += _MODELLED
    return GateResult("fail-over-latency", calls.audio, p95 <= most, reason)


def _answer_latency(calls: _Calls, most: float) -> GateResult:
    """A turn that never got its answer is slower than any limit, however soon the caller gave up."""
    gate = "fail-over-answer-latency"
    timed = [card.turn_taking for card in calls.cards if card.turn_taking]
    if older := sum(not timing.times_answers for timing in timed):
        reason = f"{older} calls were scored before answers were timed. Run voicebench regrade."
        return GateResult(gate, calls.audio, False, reason)
    pooled = pool(timed)
    p95, total = pooled["answer_latency_p95"], pooled["counts"]["answer_total"]
    never = pooled["counts"]["never_answered_count"]
    if never == total:
        return GateResult(gate, calls.audio, False, "No answer of the agent's could be timed.")
    reason = f"The p95 time to the answer is {p95:.3f} s; the most allowed is {most:g} s."
    too_many = never > _BEYOND_P95 * total
    if never:
        reason += f" {never} of {total} turns never got an answer{', which is over 5%' if too_many else ''}."
    if pooled["latency_modelled"]:
        reason += _MODELLED
    return GateResult(gate, calls.audio, p95 <= most and not too_many, reason)


def _regressions(baseline: ScoredRun, conditions: Sequence[_Calls]) -> Iterator[GateResult]:
    tests: dict[tuple[str, Measure], tuple[Verdicts, Verdicts]] = {}
    for calls in conditions:
        earlier = [card for card in baseline.cards if card.audio == calls.audio]
        for measure in _VERBS:
            before, after = _verdicts(earlier, measure), _verdicts(calls.cards, measure)
            # With no findings on either side, safe passes are the same test over again.
            if before.keys() & after.keys() and (before, after) != tests.get((calls.audio, "passed")):
                tests[calls.audio, measure] = before, after
    for (audio, measure), (before, after) in tests.items():
        change, shared = paired_difference(before, after), before.keys() & after.keys()
        assert change is not None
        worse = is_regression(before, after, tests=len(tests))
        reason = (
            f"Of {change.pairs} paired calls, {sum(before[key] for key in shared)} {_VERBS[measure]} in the "
            f"baseline and {sum(after[key] for key in shared)} now ({points(change.difference)} points)."
        )
        if worse:
            cards = next(calls.cards for calls in conditions if calls.audio == audio)
            now = [card for card in cards if (card.task, card.trial) in shared]
            reason += " That drop is more than noise explains."
            reason += _without_our_faults(_Calls(audio, len(now), now), measure)
            reason += _first_fault((card for card in now if before[card.task, card.trial]), measure)
        elif not is_regression(before, dict.fromkeys(after, False), tests=len(tests)):
            reason += " With so few passes in the baseline, no drop could be told from noise."
        elif change.difference < 0:
            reason += " That drop may be noise."
        yield GateResult("baseline", audio, not worse, reason)


def _verdicts(cards: Iterable[Card], measure: Measure) -> Verdicts:
    return {(card.task, card.trial): bool(getattr(card, measure)) for card in cards if card.scored}
