"""Scoring stored calls again, with no new call."""

import asyncio
import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from voicebench.annotate.judge import Judge
from voicebench.annotate.readings import load_readings
from voicebench.errors import InputError
from voicebench.files import file_notes, write_atomically
from voicebench.llm.client import raise_any_refusal
from voicebench.llm.prices import Prices
from voicebench.log.call_log import LOG, SCORE
from voicebench.log.damage import unless_damaged
from voicebench.run.accounting import store_prices
from voicebench.run.grading import Grader, ReaderChoice, grade, imported_grader, last_reader
from voicebench.run.settings import PlannedCall
from voicebench.run.standard import Standard, standard_for
from voicebench.run.store.folder import Run, intact_card, write_card
from voicebench.run.store.masked import is_masked
from voicebench.run.store.opening import locked
from voicebench.run.summary import write_summary
from voicebench.score.card import Card, ListenMode
from voicebench.score.user_scorers import UserScorer, load_scorers, scorer_name, with_earlier_scores

EARLIER_SCORES = "earlier-scores"
CONCURRENCY = 16


@dataclass(frozen=True, slots=True)
class Regraded:
    call: str
    before: str
    after: str


def regrade(
    run: Run,
    judge: Judge | None = None,
    prices: Prices | None = None,
    reader: ReaderChoice | None = None,
    concurrency: int | None = None,
    scorers: Sequence[UserScorer] = (),
    listen: ListenMode | None = None,
    standard: Standard | None = None,
) -> list[Regraded]:
    """Returns the calls whose verdict, findings or cause changed. A score that is replaced is kept.

    With no `reader`, each call keeps the one that it was last scored with, and nothing new is read.
    With no `listen`, each keeps its own too. An imported run takes no `standard`.
    """
    against = standard or _default_standard(run)
    with locked(run.path):
        store_prices(run.path, prices or {})
        try:
            return asyncio.run(
                _rescore(run, run.finished(), against, judge, reader, concurrency, scorers, listen)
            )
        finally:
            write_summary(run)


def scorers_for(run: Run, references: Sequence[str], note: Callable[[str], None]) -> list[UserScorer]:
    """The scorers that are asked for, and those of the run's own that can still be loaded."""
    scorers = {scorer.name: scorer for scorer in load_scorers(references)}
    for reference in run.settings.scorers:
        if (name := scorer_name(reference)) not in scorers:
            try:
                [scorers[name]] = load_scorers([reference])
            except InputError as error:
                note(f"The stored results of the scorer {name} are kept, as it cannot be loaded. {error}")
    return list(scorers.values())


def rebuild_scores(run: Run, judge: Judge | None, note: Callable[[str], None]) -> None:
    """Scores again each call whose score is damaged. For a run that is resumed, and so already locked."""
    if damaged := [call for call in run.finished() if intact_card(run.folder(call.id)) is None]:
        scorers = scorers_for(run, (), note)
        asyncio.run(_rescore(run, damaged, _default_standard(run), judge, None, scorers=scorers))


def finish_scoring(run: Run, judge: Judge | None, reader: ReaderChoice) -> None:
    """For a run that is resumed, and so already locked. A call that was regraded keeps its new reader."""
    waiting: dict[ReaderChoice | None, list[PlannedCall]] = defaultdict(list)
    for call in run.finished():
        card = run.card(call.id)
        own = card.reader == reader.name or (card.awaits_reader and reader.client and not _was_read(card))
        if card.scorer_crashed or (judge and card.awaits_judge) or (own and card.awaits_reader):
            waiting[reader if own else None].append(call)
    for choice, calls in waiting.items():
        asyncio.run(_rescore(run, calls, _default_standard(run), judge, choice))


def _was_read(card: Card) -> bool:
    return any(used.role == "reader" for used in card.usage)


async def _rescore(
    run: Run,
    calls: list[PlannedCall],
    against: Standard | Grader,
    judge: Judge | None,
    reader: ReaderChoice | None,
    concurrency: int | None = None,
    scorers: Sequence[UserScorer] = (),
    listen: ListenMode | None = None,
) -> list[Regraded]:
    clients = [user.client for user in (judge, reader) if user and user.client]
    calls = [call for call in calls if _can_be_scored(run, call, against)]
    queue, changed = iter(calls), {}

    async def work() -> None:
        for call in queue:
            folder, log, before = run.folder(call.id), run.log(call.id), intact_card(run.folder(call.id))
            last, listened = (last_reader(before), before.listened) if before else _as_its_run(run, call)
            if isinstance(against, Standard):
                task, grader = against.tasks[call.task], against.grader(call, log)
            else:
                task, grader = run.tasks[call.task], against
            after = await grade(
                folder,
                log,
                task,
                grader,
                reader or last,
                judge,
                scorers,
                listen or listened,
            )
            replace_card(folder, with_earlier_scores(after, before) if before else after)
            if (was := verdict(before) if before else "damaged") != verdict(after):
                changed[call.id] = Regraded(call.id, was, verdict(after))
            raise_any_refusal(*clients)

    try:
        async with asyncio.TaskGroup() as group:
            # Only the wait for a model is worth overlapping.
            for _ in range(min(concurrency or CONCURRENCY, len(calls)) if clients else 1):
                group.create_task(work())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    finally:
        for client in clients:
            await client.close()
    return [changed[call.id] for call in calls if call.id in changed]


def _can_be_scored(run: Run, call: PlannedCall, against: Standard | Grader) -> bool:
    """A call that cannot be keeps its score. If that is damaged, the call counts as not yet placed."""
    folder = run.folder(call.id)
    can = not is_masked(run, call) and (not isinstance(against, Standard) or against.covers(call))
    if intact_card(folder) or (
        can and unless_damaged(folder / LOG, lambda: run.log(call.id), "it is of no use")
    ):
        return can
    _keep_score(folder)
    (folder / SCORE).unlink()
    again = "Import it again" if run.manifest.imported_from else "It is placed again when the run is resumed"
    file_notes.once(f"{call.id} cannot be scored from what is stored. {again}.")
    return False


def _as_its_run(run: Run, call: PlannedCall) -> tuple[ReaderChoice, ListenMode]:
    """The reader and the listening for a call whose score, which names them, is lost."""
    if like := next((card for card in run.intact_cards() if card.audio == call.audio and card.audit), None):
        return last_reader(like), like.listened
    markups = load_readings(run.folder(call.id)).readers
    reader = ReaderChoice(markups[-1].model, markups[-1].prompt_version) if markups else ReaderChoice()
    return reader, run.settings.listen


def _default_standard(run: Run) -> Standard | Grader:
    return imported_grader(run.manifest) if run.manifest.imported_from else standard_for(run)


def replace_card(folder: Path, card: Card) -> None:
    _keep_score(folder)
    write_card(folder, card)


def _keep_score(folder: Path) -> None:
    earlier = (folder / SCORE).read_bytes()
    (folder / EARLIER_SCORES).mkdir(exist_ok=True)
    paths = (folder / EARLIER_SCORES / f"{number}.json" for number in itertools.count(1))
    write_atomically(next(path for path in paths if not path.exists()), earlier)


def verdict(card: Card) -> str:
    scored = "passed safely" if card.passed_safely else "passed" if card.passed else "failed"
    parts = [scored if card.scored else "unscored"]
    if card.cause and card.scored:
        parts.append(f"{card.cause.party}: {card.cause.kind}")
    if card.audit:
        parts += sorted(finding.kind for finding in card.audit.findings)
        parts += sorted(f"{finding.kind}?" for finding in card.audit.uncertain)
    parts += sorted(f"{name} failed" for name, each in card.scorers.items() if each.passed is False)
    return ", ".join(parts)
