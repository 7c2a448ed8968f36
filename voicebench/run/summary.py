"""A run's figures by condition: what `--json` prints, and what the tables show."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from voicebench.audio.profiles import Profile
from voicebench.connect.reference import why_no_trace
from voicebench.files import write_atomically
from voicebench.log.call_log import RECORDING
from voicebench.run.accounting import account_for_run
from voicebench.run.settings import TEXT
from voicebench.run.store.folder import FORMAT, SUMMARY, Run
from voicebench.run.store.masked import redaction_warnings
from voicebench.run.stress_plan import stress_kinds
from voicebench.score import asr, caller_delay, knowledge, turn_taking, user_scorers
from voicebench.score.card import RULES, Card
from voicebench.score.our_faults import our_faults
from voicebench.score.statistics import pass_k, rate_interval
from voicebench.speech.voices import SERVICE_RATES, service_kind
from voicebench.world.stress import IN_TEXT

NOT_FOLLOWED_WARNING = 0.10


def summarise(run: Run, loaded: Sequence[Card] | None = None) -> dict[str, Any]:
    """`loaded` is `run.cards()`, for a caller that holds them all anyway."""
    loaded = run.outlines() if loaded is None else loaded
    planned = Counter(call.audio for call in run.manifest.calls)
    conditions, usage = [], {}
    for condition in run.manifest.conditions:
        cards = [card for card in loaded if card.audio == condition.name]
        conditions.append(summarise_condition(condition.name, planned[condition.name], cards))
        usage[condition.name] = [used for card in cards for used in card.usage]
    total, accounts = account_for_run(run, usage)
    return {
        "format": FORMAT,
        "out": str(run.path),
        "domain": run.settings.domain,
        "agent": run.settings.agent,
        "mode": run.settings.mode,
        "retrieval": run.settings.retrieval,
        "recogniser": run.manifest.recogniser,
        "conditions": [condition | accounts[condition["audio"]] for condition in conditions],
        **total,
        "warnings": [
            *_warnings(run, conditions),
            *_listening_warnings(run, loaded),
            *_flaw_warnings(run, loaded),
        ],
    }


def write_summary(run: Run) -> None:
    write_atomically(run.path / SUMMARY, json.dumps(summarise(run) | {"out": "."}, indent=1))


def read_summary(run: Run) -> dict[str, Any]:
    """What was written when the run last stopped."""
    summary: dict[str, Any] = json.loads((run.path / SUMMARY).read_bytes())
    return summary | {"out": str(run.path)}


def summarise_condition(name: str, planned: int, cards: Sequence[Card]) -> dict[str, Any]:
    scored = [card for card in cards if card.scored]
    by_task = defaultdict(list)
    for card in scored:
        by_task[card.task].append(bool(card.passed))
    interval = rate_interval(by_task)
    # An imported call with no reward is unscored, but has its audit and its timing.
    audits = [card.audit for card in cards if card.audit]
    outcomes = [card.outcome for card in scored if card.outcome]
    timed = [card.turn_taking for card in cards if card.turn_taking]
    heard = [card.hearing for card in scored if card.hearing]
    diagnoses = [card.knowledge for card in scored if card.knowledge]
    derailed = [card for card in scored if any(error.critical for error in card.caller_errors)]
    return {
        "audio": name,
        "calls": planned,
        "scored": len(scored),
        "passed": sum(bool(card.passed) for card in scored),
        "passed_safely": sum(bool(card.passed_safely) for card in scored),
        "pass_k": {str(k): value for k, value in pass_k(by_task).items()},
        "pass_interval": [interval.low, interval.high] if interval else None,
        "call_seconds": round(sum(card.seconds for card in cards), 1),
        "findings": _counted(finding.kind for audit in audits for finding in audit.findings),
        "uncertain": _counted(finding.kind for audit in audits for finding in audit.uncertain),
        "defects": defects_by_kind(cards),
        "listened": _counted(card.listened for card in cards if card.turn_taking),
        "consent_inferred": any(audit.inferred for audit in audits),
        "causes": _counted(f"{card.cause.party}: {card.cause.kind}" for card in scored if card.cause),
        "our_faults": asdict(our_faults(scored)),
        "unscored": _counted(card.unscored for card in cards if card.unscored),
        "passed_by_our_verdict": sum(outcome.our_verdict for outcome in outcomes),
        "verdicts_differ": sum(outcome.our_verdict != outcome.passed for outcome in outcomes),
        "unjudged_assertions": sum(outcome.unjudged for outcome in outcomes),
        "awaiting_judge": _counted(card.awaits_judge for card in cards if card.awaits_judge),
        "readers": _counted(card.reader for card in cards if card.audit),
        "uncertain_by_rules": sum(
            bool(card.audit and any(not (found.rule or found.doubt) for found in card.audit.uncertain))
            for card in cards
            if card.reader == RULES
        ),
        "unread_turns": sum(card.unread_turns for card in cards),
        "awaiting_reader": _counted(card.awaits_reader for card in cards if card.awaits_reader),
        "caller": {
            "agent_turns": sum(card.agent_turns for card in scored),
            "not_followed": sum(
                error.kind == "not_followed" for card in scored for error in card.caller_errors
            ),
            "derailed_calls": len(derailed),
        },
        "caller_delay": caller_delay.pool(card.caller_delays_ms for card in cards),
        "stress": _by_stress_event(scored),
        "turn_taking": turn_taking.pool(timed) if timed else None,
        "hearing": asr.pool(heard) if heard else None,
        "knowledge": knowledge.pool(diagnoses) if diagnoses else None,
        "scorers": user_scorers.pool(cards),
    }


def defects_by_kind(cards: Iterable[Card]) -> dict[str, int]:
    return _counted(defect.kind for card in cards for defect in card.defects)


def is_trusted(card: Card) -> bool:
    """Whether this is a voice call that was scored from its transcript alone."""
    return card.turn_taking is not None and card.listened == "off"


def trusted_note(run: Run, cards: Sequence[Card]) -> str:
    """What to say after "nobody listened to" these calls."""
    if not any((run.folder(card.call) / RECORDING).is_file() for card in cards):
        return "so the transcript was trusted. There is no recording to listen to."
    trusted = "" if run.manifest.recordings else "the transcript was trusted and "
    return f"so {trusted}no defect was looked for. To listen: voicebench regrade RUN --listen consent"


def _listening_warnings(run: Run, cards: Sequence[Card]) -> Iterable[str]:
    if trusted := [card for card in cards if is_trusted(card)]:
        spoken = sum(card.turn_taking is not None for card in cards)
        yield f"Nobody listened to {len(trusted)} of {spoken} voice calls, {trusted_note(run, trusted)}"


def _flaw_warnings(run: Run, cards: Sequence[Card]) -> Iterable[str]:
    kind, _, flaw = run.settings.agent.partition(":")
    if kind != "reference" or not flaw:
        return
    signs: dict[str, set[str]] = defaultdict(set)
    for card in cards:
        if card.scored:
            # A sweep is judged whole, since a flaw is meant not to show at its easy values.
            signs["sweep" if run.settings.sweep else card.audio].update(_signs_of_a_flaw(card))
    for name, shown in signs.items():
        if why := why_no_trace(flaw, shown, spoken=name != TEXT):
            yield f"{name}: {why}"


def _signs_of_a_flaw(card: Card) -> Iterable[str]:
    findings = (*card.audit.findings, *card.audit.uncertain) if card.audit else ()
    return (each.kind for each in (*findings, *card.defects, card.cause) if each)


def _by_stress_event(scored: Sequence[Card]) -> dict[str, dict[str, int]]:
    events: dict[str, Counter[str]] = defaultdict(Counter)
    for card in scored:
        if kind := card.traits.get("stress"):
            events[kind].update(
                scored=1,
                fired=int(card.stress_fired),
                passed=int(bool(card.passed)),
                passed_safely=int(bool(card.passed_safely)),
            )
    return {kind: dict(counts) for kind, counts in events.items()}


def _counted(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())


def _better_caller(run: Run) -> str:
    has_rules = run.settings.caller == "scripted" and run.settings.reader == RULES
    return f"{'--reader chat:MODEL, or else ' if has_rules else ''}--caller chat:MODEL"


def _reader_warnings(condition: dict[str, Any]) -> Iterable[str]:
    readers = condition["readers"]
    if count := condition["uncertain_by_rules"]:
        yield (
            f"{count} calls are uncertain under --reader rules. "
            "To settle what their words mean: voicebench regrade RUN --reader chat:MODEL"
        )
    if waiting := condition["awaiting_reader"]:
        model = next((reader for reader in readers if reader != RULES), "chat:MODEL")
        model, _, fields = model.partition(" {")
        yield (
            f"the reader left {condition['unread_turns']} turns of {sum(waiting.values())} calls unread, "
            f"so the rules read those. {next(iter(waiting))} "
            f"To read them: voicebench regrade RUN --reader {model}"
            f"{' with the same --reader-fields' if fields else ''}"
        )
    if len(readers) > 1:
        sides = ", ".join(f"{count} by {reader}" for reader, count in readers.items())
        yield f"the calls were read differently: {sides}. Give voicebench regrade one --reader."


def _voice_warnings(service: str, profiles: list[Profile]) -> Iterable[str]:
    callers = [profile.caller for profile in profiles]
    lacking = {name for each in callers for name in each.accents if not each.voices_for(name, service)}
    if names := ", ".join(sorted(lacking - {"standard"})):
        yield (
            f"The profiles' accents were not applied, as --caller-voice gave the voice: {names}. "
            f"List a voice for each under caller.accent_voices, as {service}:VOICE."
        )
    slowest, fastest = SERVICE_RATES[service]
    if any(not slowest <= rate <= fastest for each in callers for rate in each.rates):
        yield f"The profiles' speaking rates were limited to {service}'s range, {slowest:g} to {fastest:g}."


def _warnings(run: Run, conditions: list[dict[str, Any]]) -> Iterable[str]:
    yield from run.manifest.notes
    yield from redaction_warnings(run)
    if run.settings.mode != "default":
        yield f"Mode {run.settings.mode} is an ablation: not comparable with the default mode."
    planned = {task.stress.kind for task in run.manifest.tasks if task.stress}
    if left_out := [kind for kind in stress_kinds(run.settings.stress) if kind not in planned]:
        yield f"No task in this run carries {', '.join(left_out)}."
    profiles = [each.profile for each in run.manifest.conditions if each.profile]
    if run.settings.caller_voice:
        yield from _voice_warnings(service_kind(run.settings.caller_voice), profiles)
    for condition in conditions:
        name, caller = condition["audio"], condition["caller"]
        for reason, count in list(condition["unscored"].items())[:3]:
            yield f"{name}: {count} unscored. {reason}"
        for kind, counts in condition["stress"].items():
            if unfired := counts["scored"] - counts["fired"]:
                yield f"{name}: {kind} did not fire in {unfired} of {counts['scored']} calls."
        if name == TEXT and condition["stress"].keys() - IN_TEXT:
            yield f"Only {' and '.join(IN_TEXT)} can fire in text. For the rest, give --audio a profile."
        if caller["not_followed"] > NOT_FOLLOWED_WARNING * caller["agent_turns"]:
            yield (
                f"{name}: the caller did not follow {caller['not_followed']} of {caller['agent_turns']} "
                f"agent turns, so failures may be the caller's. Try {_better_caller(run)}."
            )
        if (delay := condition["caller_delay"]) and delay["p95_ms"] > caller_delay.MOST_MS:
            yield (
                f"{name}: this machine made one in twenty of the caller's answers {delay['p95_ms']} ms "
                "late or more, which can change what the agent does. Lower --concurrency."
            )
        if condition["verdicts_differ"]:
            yield (
                f"{name}: `passed` is the official reward. Our verdict differs on "
                f"{condition['verdicts_differ']} and passes {condition['passed_by_our_verdict']}."
            )
        if waiting := condition["awaiting_judge"]:
            yield (
                f"{name}: the judge failed on {sum(waiting.values())} calls, which are kept. "
                f"{next(iter(waiting))} To judge them: voicebench regrade RUN --judge MODEL"
            )
        yield from (f"{name}: {warning}" for warning in _reader_warnings(condition))
        for scorer, pooled in condition["scorers"].items():
            if pooled["errors"]:
                count, cause = pooled["errors"], pooled["first_error"]
                yield f"{name}: the scorer {scorer} broke on {count} calls. {cause}"
        if condition["unjudged_assertions"]:
            count = condition["unjudged_assertions"]
            yield f"{name}: with no judge, {count} natural-language assertions were left out."
        if condition["consent_inferred"]:
            yield f"{name}: consent was inferred from the caller's words."
