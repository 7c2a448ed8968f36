"""Everything that the overview shows. It comes from the scores alone: no log is opened."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from voicebench.report.columns import ScoredRun
from voicebench.report.comparison import compare
from voicebench.report.player.marks import occurrence_name
from voicebench.report.verdicts import VERDICT_NAMES, cause_kind, reason_for, verdict_of
from voicebench.score.audit import Audit
from voicebench.score.card import RULES, Card
from voicebench.score.our_faults import our_party

_BINS = 20
_BIN_WIDTHS = (0.05, 0.1, 0.2, 0.25, 0.5, 1)  # seconds


def overview_data(scored: ScoredRun, trends: list[dict[str, Any]]) -> dict[str, Any]:
    run, cards = scored.run, scored.cards
    return {
        "run": run.path.resolve().name,
        "domain": scored.domain,
        "recordings": scored.run.manifest.recordings and scored.run.manifest.imported_from,
        "created": run.manifest.created,
        "version": run.manifest.versions.get("voicebench"),
        "settings": run.settings.model_dump(
            mode="json", include={"agent", "caller", "mode", "trials", "seed", "retrieval"}
        ),
        "recogniser": run.manifest.recogniser,
        "tasks": len(run.manifest.tasks),
        "comparison": asdict(compare([scored]), dict_factory=_without_paths),
        "summaries": scored.summary["conditions"],
        "latency": _latency(cards),
        "sweep": _sweep(scored) if run.settings.sweep else None,
        "spent": {name: scored.summary[name] for name in ("usage", "cost")},
        "verdict_names": VERDICT_NAMES,
        "trends": trends,
        "calls": [_row(card) for card in cards],
    }


def _without_paths(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """The data without local paths, which a shared report should not reveal."""
    return {name: value for name, value in fields if name not in ("run", "runs")}


def _row(card: Card) -> dict[str, Any]:
    reason = reason_for(card)
    findings: list[str] = [finding.kind for finding in card.audit.findings] if card.audit else []
    findings += [f"{finding.kind} (uncertain)" for finding in card.audit.uncertain] if card.audit else []
    waits = card.turn_taking.answers if card.turn_taking else ()
    return {
        "id": card.call,
        "task": card.task,
        "trial": card.trial,
        "audio": card.audio,
        "verdict": verdict_of(card),
        "ours": card.outcome.our_verdict
        if card.outcome and card.outcome.our_verdict != card.passed
        else None,
        "findings": list(dict.fromkeys(findings)),
        "defects": list(dict.fromkeys(defect.kind for defect in card.defects)),
        "defect_sentences": [defect.sentence for defect in card.defects],
        "rules": _rules(card),
        "party": our_party(card),
        "persona": str(card.traits.get("persona") or ""),
        "events": list(_events(card)),
        "slowest_answer": max((wait.seconds for wait in waits), default=None),
        "cause": cause_kind(card),
        "why": reason and f"{card.knowledge.sentence if card.knowledge else ''} {reason.sentence}".strip(),
        "seconds": card.seconds,
    }


def _rules(card: Card) -> dict[str, str]:
    """The worst result of each rule that the call did not surely keep."""
    audit = card.audit or Audit()
    return (
        {found.rule: "uncertain" for found in audit.uncertain if found.rule}
        | dict.fromkeys(card.unevaluated_rules, "not evaluated")
        | {found.rule: "broken" for found in audit.findings if found.rule}
    )


def _events(card: Card) -> Iterator[str]:
    yield from sorted(map(occurrence_name, card.occurrences))
    if card.stress_fired:
        yield f"stress: {occurrence_name(str(card.traits.get('stress', 'event')))}"
    if card.turn_taking and not all(wait.answered for wait in card.turn_taking.answers):
        yield "never answered"
    if card.reader != RULES:
        yield "model reading"
    if card.unread_turns:
        yield "unread turns"


def _latency(cards: Sequence[Card]) -> dict[str, Any] | None:
    """Latency histograms on one scale. The last bin also holds all that is slower."""
    found: dict[tuple[str, bool], list[float]] = {}
    for card in cards:
        if timing := card.turn_taking:
            answered = [each.latency for each in timing.responses if each.latency is not None]
            found.setdefault((card.audio, timing.modelled), []).extend(answered)
    found = {key: values for key, values in found.items() if values}
    if not found:
        return None
    slow = max(np.quantile(values, 0.98) for values in found.values())
    width = next((width for width in _BIN_WIDTHS if width * _BINS > slow), _BIN_WIDTHS[-1])
    series = [
        {
            "audio": audio,
            "modelled": modelled,
            "turns": len(values),
            "median": float(np.median(values)),
            "p95": float(np.quantile(values, 0.95)),
            "bins": np.bincount(
                (np.divide(values, width)).astype(int).clip(0, _BINS - 1), minlength=_BINS
            ).tolist(),
        }
        for (audio, modelled), values in found.items()
    ]
    return {"longest": width * _BINS, "series": series}


def _sweep(scored: ScoredRun) -> dict[str, Any]:
    from voicebench.report.sweep import conclusion
    from voicebench.run.sweep import FACTORS, curve

    found = curve(scored.run)
    factor = FACTORS[found.factor]
    ordered = factor.higher_is_harder is not None
    return asdict(found) | {"label": factor.label, "ordered": ordered, "sentence": conclusion(found)}
