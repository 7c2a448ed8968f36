"""Markdown: a run for a pull request or a job summary, or one call with its transcript."""

import re
from collections.abc import Iterable, Iterator, Sequence

from voicebench.log.call_log import CallLog
from voicebench.log.transcript import printable, timestamp, transcript
from voicebench.report.columns import ScoredRun
from voicebench.report.comparison import compare
from voicebench.report.exports.calls import defects_in, findings_in
from voicebench.report.gates import GateResult
from voicebench.report.heard import instead, written
from voicebench.report.kept_calls import kept_calls_warning
from voicebench.report.terminal import VERDICT_HEADINGS, defects_cell, our_fault_lines, percent, verdict_cells
from voicebench.report.verdicts import VERDICT_NAMES, cause_kind, verdict_of
from voicebench.run.summary import is_trusted
from voicebench.score.card import Card

_MOST_ROWS = 50
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)
# An invisible joiner after the @ keeps a forge from notifying whoever has that name.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@\u2060"})


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def run_as_markdown(scored: ScoredRun, gates: Sequence[GateResult] = (), warnings: Sequence[str] = ()) -> str:
    comparison, conditions = compare([scored]), scored.summary["conditions"]
    verdicts = (
        [
            *verdict_cells(each),
            str(sum(each["findings"].values())),
            _p95(each["turn_taking"], "response_latency_p95"),
            _p95(each["turn_taking"], "answer_latency_p95"),
            defects_cell(each["defects"], each["listened"]),
        ]
        for each in conditions
    )
    failures = [
        [card.call, cause_kind(card) or "", card.cause.sentence]
        for card in scored.cards
        if card.scored and card.cause
    ]
    headings = [*VERDICT_HEADINGS, "Findings", "p95 latency", "p95 to the answer", "Defects"]
    kept = kept_calls_warning(scored.run)
    outcomes = [[each.gate, each.audio, "met" if each.met else "MISSED", each.reason] for each in gates]
    return _document(
        f"# {escaped(f'voicebench: {scored.domain}, agent {scored.run.settings.agent}')}",
        *([f"> [!WARNING]\n> **{escaped(kept)}**"] if kept else []),
        *([_table(["Gate", "Audio", "Result", "Why"], outcomes)] if gates else []),
        _table(headings, verdicts),
        *map(escaped, our_fault_lines(conditions)),
        *(escaped(contrast.sentence) for contrast in comparison.contrasts),
        *_section("Failures", ["Call", "First cause", "Why"], failures),
        *_findings(scored.cards),
        *_defects(scored.cards),
        *(f"Note: {escaped(note)}" for note in (*warnings, *comparison.warnings, *comparison.notes)),
    )


def call_as_markdown(card: Card, log: CallLog) -> str:
    why = card.unscored or (card.cause.sentence if card.cause else "")
    spoken = transcript(log)
    differences = [
        [timestamp(said.at), written(said, found), instead(found)]
        for said in log.utterances("agent")
        for found in said.discrepancies
    ]
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", spoken)))
    return _document(
        f"# {escaped(card.call)}",
        f"Verdict: **{VERDICT_NAMES[verdict_of(card)]}**. {escaped(why)}".strip(),
        *(["Consent was inferred from the caller's words."] if card.audit and card.audit.inferred else []),
        *(["Nobody listened to this call, so its transcript was trusted."] if is_trusted(card) else []),
        *_findings([card]),
        *_defects([card]),
        *_section("Where the audio differs", ["Turn at", "Transcript", "Audio"], differences),
        "## Transcript",
        f"{fence}text\n{spoken}{fence}",
    )


def _p95(timing: dict[str, float | None] | None, name: str) -> str:
    if not timing or timing[name] is None:
        return percent(None)
    return f"{timing[name]:.2f} s{', modelled' if timing['latency_modelled'] else ''}"


def _findings(cards: Sequence[Card]) -> Iterator[str]:
    rows = [
        [str(number), found.call, found.kind, found.finding.sentence]
        for number, found in enumerate(findings_in(*cards), 1)
    ]
    return _section("Findings", ["No.", "Call", "Kind", "What happened"], rows)


def _defects(cards: Sequence[Card]) -> Iterator[str]:
    rows = [
        [str(number), call, defect.kind, defect.sentence]
        for number, (call, defect) in enumerate(defects_in(*cards), 1)
    ]
    return _section("Defects", ["No.", "Call", "Kind", "What happened"], rows)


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
