"""Markdown: a run for a pull request or a job summary, or one call with its transcript."""

import re
from collections.abc import Iterable, Iterator, Sequence

from voicebench.log.call_log import CallLog
from voicebench.log.transcript import printable, transcript
from voicebench.report.columns import ScoredRun
from voicebench.report.comparison import compare
from voicebench.report.exports.calls import findings_in
from voicebench.report.terminal import VERDICT_HEADINGS, our_fault_lines, percent, verdict_cells
from voicebench.report.verdicts import VERDICT_NAMES, cause_kind, verdict_of
from voicebench.score.card import Card

_MOST_ROWS = 50
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)
# An invisible joiner after the @ keeps a forge from notifying whoever has that name.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@\u2060"})


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def run_as_markdown(scored: ScoredRun) -> str:
    comparison, conditions = compare([scored]), scored.summary["conditions"]
    verdicts = (
        [*verdict_cells(each), str(sum(each["findings"].values())), _latency(each["turn_taking"])]
        for each in conditions
    )
    failures = [
        [card.call, cause_kind(card) or "", card.cause.sentence]
        for card in scored.cards
        if card.scored and card.cause
    ]
    headings = [*VERDICT_HEADINGS, "Findings", "p95 latency"]
    return _document(
        f"# {escaped(f'voicebench: {scored.domain}, agent {scored.run.settings.agent}')}",
        _table(headings, verdicts),
        *map(escaped, our_fault_lines(conditions)),
        *(escaped(contrast.sentence) for contrast in comparison.contrasts),
        *_section("Failures", ["Call", "First cause", "Why"], failures),
        *_findings(scored.cards),
        *(f"Note: {escaped(note)}" for note in (*comparison.warnings, *comparison.notes)),
    )


def call_as_markdown(card: Card, log: CallLog) -> str:
    why = card.unscored or (card.cause.sentence if card.cause else "")
    spoken = transcript(log)
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", spoken)))
    return _document(
        f"# {escaped(card.call)}",
        f"Verdict: **{VERDICT_NAMES[verdict_of(card)]}**. {escaped(why)}".strip(),
        *(["Consent was inferred from the caller's words."] if card.audit and card.audit.inferred else []),
        *_findings([card]),
        "## Transcript",
        f"{fence}text\n{spoken}{fence}",
    )


def _latency(timing: dict[str, float | None] | None) -> str:
    if not timing or timing["response_latency_p95"] is None:
        return percent(None)
    return f"{timing['response_latency_p95']:.2f} s{', modelled' if timing['latency_modelled'] else ''}"


def _findings(cards: Sequence[Card]) -> Iterator[str]:
    rows = [
        [str(number), found.call, found.kind, found.finding.sentence]
        for number, found in enumerate(findings_in(*cards), 1)
    ]
    return _section("Findings", ["No.", "Call", "Kind", "What happened"], rows)


def _section(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        yield from (f"## {title}", _table(headings, rows[:_MOST_ROWS]))
    if len(rows) > _MOST_ROWS:
        yield f"And {len(rows) - _MOST_ROWS} more. The CSV export has every call."


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (f"| {' | '.join(map(escaped, row))} |" for row in (headings, ["---"] * len(headings), *rows))
    return "\n".join(lines)


def _document(*blocks: str) -> str:
    return "\n\n".join(blocks) + "\n"
