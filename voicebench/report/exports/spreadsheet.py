"""CSV: a row for each planned call."""

import csv
import io
import re

from voicebench.report.columns import ScoredRun
from voicebench.report.exports.calls import UNFINISHED, planned_with_cards
from voicebench.report.verdicts import VERDICT_NAMES, cause_kind, reason_for, verdict_of
from voicebench.run.accounting import account, stored_prices
from voicebench.score.card import Card
from voicebench.score.turn_taking import pool

_TRAITS = ("persona", "accent", "stress")
_TIMING = (
    "latency_modelled",
    "response_latency_median",
    "response_latency_p95",
    "response_rate",
    "yield_rate",
)
_ANSWERS = (
    *("answer_latency_median", "answer_latency_p95", "answer_latency_mean"),
    *("answer_end_of_turn_mean", "answer_tools_mean", "answer_rest_mean"),
)
_COLUMNS = (
    *("call", "domain", "task", "trial", "audio", "verdict", "passed", "passed_safely"),
    *("findings", "uncertain", "cause", "reason", "ended", "seconds"),
    *_TIMING,
    *("word_error_rate", "cost"),
    *_TRAITS,
    *("listened", "defects", "first_defect"),
    *_ANSWERS,
    "never_answered",
)
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def spreadsheet(scored: ScoredRun) -> str:
    prices, content = stored_prices(scored.run.path), io.StringIO()
    extras = list(dict.fromkeys(name for card in scored.cards for name in card.extra))
    writer = csv.writer(content)
    writer.writerow([*_COLUMNS, *(cell(f"extra.{name}") for name in extras)])
    for call, card in planned_with_cards(scored.run, scored.cards):
        row = {"call": call.id, "domain": scored.domain, "verdict": UNFINISHED} | call.model_dump()
        if card:
            row |= _scores(card) | {"cost": account(card.usage, prices)["cost"] if card.usage else None}
        theirs = [card.extra.get(name) if card else None for name in extras]
        writer.writerow(map(cell, [*map(row.get, _COLUMNS), *theirs]))
    return content.getvalue()


def _scores(card: Card) -> dict[str, object]:
    reason, timing = reason_for(card), pool([card.turn_taking]) if card.turn_taking else {}
    counts = timing.get("counts", {})
    return {
        "verdict": VERDICT_NAMES[verdict_of(card)],
        "passed": card.passed,
        "passed_safely": card.passed_safely,
        "findings": card.audit and " ".join(found.kind for found in card.audit.findings),
        "uncertain": card.audit and " ".join(found.kind for found in card.audit.uncertain),
        "cause": cause_kind(card),
        "reason": reason and reason.sentence,
        "ended": card.ended,
        "seconds": card.seconds or None,
        **{name: timing.get(name) for name in (*_TIMING, *_ANSWERS)},
        "never_answered": counts["never_answered_count"] if counts.get("answer_total") else None,
        "listened": card.listened if card.turn_taking else None,
        "defects": " ".join(defect.kind for defect in card.defects),
        "first_defect": card.defects[0].sentence if card.defects else None,
        "word_error_rate": card.hearing and card.hearing.word_error_rate,
        **{name: card.traits.get(name) for name in _TRAITS},
    }


def cell(value: object) -> str:
    """The value as a CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if value is None:
        return ""
    if isinstance(value, int | float):
        return str(round(value, 6))  # which makes a bool 1 or 0, so that a column's mean is its rate
    text = _CONTROL.sub(" ", str(value))
    return f"'{text}" if _FORMULA.match(text) else text
