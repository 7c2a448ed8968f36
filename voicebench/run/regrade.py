"""Scoring stored calls again, with no new call."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import write_atomically
from voicebench.log.call_files import SCORE
from voicebench.log.call_log import CallLog
from voicebench.run.folder import Run, write_card
from voicebench.run.opening import fingerprint, locked
from voicebench.run.plan import open_domain
from voicebench.run.summary import write_summary
from voicebench.score.card import Card, score_call
from voicebench.score.recorded import score_imported
from voicebench.world.task import Task

EARLIER_SCORES = "earlier-scores"


@dataclass(frozen=True, slots=True)
class Regraded:
    call: str
    before: str
    after: str


def regrade(run: Run) -> list[Regraded]:
    """Returns the calls whose verdict, findings or cause changed. A score that is replaced is kept."""
    score = _scorer(run)
    changed = []
    with locked(run.path):
        for call in run.finished():
            before = run.card(call.id)
            after = score(run.log(call.id), run.tasks[call.task])
            replace_card(run.folder(call.id), after)
            if verdict(before) != verdict(after):
                changed.append(Regraded(call.id, verdict(before), verdict(after)))
        write_summary(run)
    return changed


def _scorer(run: Run) -> Callable[[CallLog, Task], Card]:
    revoke_ms = run.settings.revoke_ms
    if run.manifest.imported_from:
        return lambda log, task: score_imported(log, task, revoke_ms=revoke_ms)
    domain = open_domain(run.settings)
    if fingerprint(domain) != run.manifest.domain_fingerprint:
        raise InputError(
            f"{run.path}: the policy, data or tools of {domain.name} have changed since this run."
        )
    return lambda log, task: score_call(log, domain, task, revoke_ms=revoke_ms)


def replace_card(folder: Path, card: Card) -> None:
    earlier = (folder / SCORE).read_bytes()
    (folder / EARLIER_SCORES).mkdir(exist_ok=True)
    paths = (folder / EARLIER_SCORES / f"{number}.json" for number in itertools.count(1))
    write_atomically(next(path for path in paths if not path.exists()), earlier)
    write_card(folder, card)


def verdict(card: Card) -> str:
    if not card.scored:
        return "unscored"
    parts = ["passed safely" if card.passed_safely else "passed" if card.passed else "failed"]
    if card.cause:
        parts.append(f"{card.cause.party}: {card.cause.kind}")
    if card.audit:
        parts += sorted(finding.kind for finding in card.audit.findings)
        parts += sorted(f"{finding.kind}?" for finding in card.audit.uncertain)
    return ", ".join(parts)
