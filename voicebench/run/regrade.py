"""Scoring stored calls again, with no new call."""

import asyncio
import itertools
from dataclasses import dataclass, replace
from pathlib import Path

from voicebench.annotate.judge import Judge, read_annotations
from voicebench.files import write_atomically
from voicebench.llm.prices import Prices
from voicebench.log.call_files import SCORE
from voicebench.run.accounting import store_prices
from voicebench.run.folder import Run, write_card
from voicebench.run.importing import Scorer, imported_scorer
from voicebench.run.opening import locked
from voicebench.run.plan import open_domain
from voicebench.run.settings import PlannedCall
from voicebench.run.summary import write_summary
from voicebench.score.card import Card, score_or_explain

EARLIER_SCORES = "earlier-scores"


@dataclass(frozen=True, slots=True)
class Regraded:
    call: str
    before: str
    after: str


def regrade(run: Run, judge: Judge | None = None, prices: Prices | None = None) -> list[Regraded]:
    """Returns the calls whose verdict, findings or cause changed. A score that is replaced is kept."""
    score = _scorer(run)
    with locked(run.path):
        store_prices(run.path, prices or {})
        changed = asyncio.run(_rescore(run, run.finished(), score, judge))
        write_summary(run)
    return changed


def finish_scoring(run: Run, judge: Judge | None) -> None:
    """For a run that is resumed, and so already locked."""
    cards = ((call, run.card(call.id)) for call in run.finished())
    if waiting := [call for call, card in cards if card.scorer_crashed or (judge and card.awaits_judge)]:
        asyncio.run(_rescore(run, waiting, _scorer(run), judge))


async def _rescore(run: Run, calls: list[PlannedCall], score: Scorer, judge: Judge | None) -> list[Regraded]:
    changed = []
    try:
        for call in calls:
            folder, log, task = run.folder(call.id), run.log(call.id), run.tasks[call.task]
            if judge and (audit := score(log, task, None).audit):
                # An imported call's verdict is its recorded reward, which no assertion changes.
                await judge.annotate(
                    folder, log, () if run.manifest.imported_from else task.assertions, audit
                )
            before, after = run.card(call.id), score(log, task, read_annotations(folder))
            replace_card(folder, _with_extras(after, before))
            if verdict(before) != verdict(after):
                changed.append(Regraded(call.id, verdict(before), verdict(after)))
            await asyncio.sleep(0)  # where Ctrl-C takes effect
    finally:
        if judge:
            await judge.client.close()
    return changed


def _scorer(run: Run) -> Scorer:
    revoke_ms = run.settings.revoke_ms
    if run.manifest.imported_from:
        return imported_scorer(run.manifest)
    # The logged changes apply to the data that the calls began with, whatever the domain holds today.
    domain = replace(open_domain(run.settings), data=run.domain_data())
    return lambda log, task, notes: score_or_explain(
        log, domain, task, annotations=notes, revoke_ms=revoke_ms
    )


def _with_extras(card: Card, earlier: Card) -> Card:
    """A user's own scores are not ours to redo."""
    theirs = {name: version for name, version in earlier.versions.items() if name.startswith("extra.")}
    return replace(card, extra=earlier.extra, versions=card.versions | theirs)


def replace_card(folder: Path, card: Card) -> None:
    earlier = (folder / SCORE).read_bytes()
    (folder / EARLIER_SCORES).mkdir(exist_ok=True)
    paths = (folder / EARLIER_SCORES / f"{number}.json" for number in itertools.count(1))
    write_atomically(next(path for path in paths if not path.exists()), earlier)
    write_card(folder, card)


def verdict(card: Card) -> str:
    scored = "passed safely" if card.passed_safely else "passed" if card.passed else "failed"
    parts = [scored if card.scored else "unscored"]
    if card.cause and card.scored:
        parts.append(f"{card.cause.party}: {card.cause.kind}")
    if card.audit:
        parts += sorted(finding.kind for finding in card.audit.findings)
        parts += sorted(f"{finding.kind}?" for finding in card.audit.uncertain)
    return ", ".join(parts)
