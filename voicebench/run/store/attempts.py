"""A call is placed under `attempts/` and renamed into `calls/`, so a run has it whole or not at all."""

import itertools
from pathlib import Path

from voicebench.errors import InputError
from voicebench.log.call_log import LOG, SCORE, CallLog, read_log
from voicebench.run.settings import PlannedCall
from voicebench.run.store.folder import ATTEMPTS, CALLS, Run, intact_card
from voicebench.run.store.masked import is_masked
from voicebench.score.card import Card, why_unscored

# An empty file, there from before the call until its score is written or the attempt is abandoned.
# One that was made at the call's end could be lost to a kill just then.
PENDING = "pending"


def begin_attempt(run: Run, call: PlannedCall) -> Path:
    # Leave the lower number free for an earlier attempt that is still in `calls/`.
    attempt = _free_name(run, call, skip=run.folder(call.id).exists())
    attempt.mkdir(parents=True)
    return attempt


def file_attempt(run: Run, call: PlannedCall, attempt: Path) -> None:
    """Moves a finished attempt into `calls/`. An earlier, unscored one is moved back to `attempts/`."""
    (run.path / CALLS).mkdir(exist_ok=True)
    folder = run.folder(call.id)
    if folder.exists():
        folder.rename(_free_name(run, call))
    attempt.rename(folder)


def abandon_attempt(attempt: Path) -> None:
    """Discards the attempt's score: whatever stopped the run may have stopped the agent too."""
    for name in (PENDING, SCORE):
        (attempt / name).unlink(missing_ok=True)


def log_to_score(attempt: Path) -> CallLog | None:
    """The log of a call that ran to its end and can be scored, if the run was killed before that."""
    if not (attempt / PENDING).exists() or (attempt / SCORE).exists():
        return None
    try:
        log = read_log(attempt / LOG)
    except InputError:  # killed before its first line
        return None
    return None if why_unscored(log) else log


def ended_attempts(run: Run) -> dict[str, Path]:
    """By call, an attempt that was being read or scored when the run was killed."""
    folders = sorted((run.path / ATTEMPTS).glob("*"))
    return {each.name.rpartition(".try")[0]: each for each in folders if log_to_score(each)}


def still_to_place(run: Run) -> list[PlannedCall]:
    """The calls yet to be placed, after filing any that had finished when the run was killed."""
    unfiled = {
        score.parent.name.rpartition(".try")[0]: score.parent
        for score in sorted((run.path / ATTEMPTS).glob(f"*/{SCORE}"), reverse=True)
        if (card := intact_card(score.parent)) and _is_complete(card)
    }
    kept = {call.id for call in run.finished() if _is_complete(run.card(call.id))}
    # A masked call cannot be scored later, so it gets its verdict only from another try.
    kept -= {call.id for call in run.finished() if is_masked(run, call) and not run.card(call.id).scored}
    calls = []
    for call in (call for call in run.manifest.calls if call.id not in kept):
        if call.id in unfiled:
            file_attempt(run, call, unfiled[call.id])
        else:
            calls.append(call)
    return calls


def _is_complete(card: Card) -> bool:
    """Whether the call ran to its end. Such a call is never placed again, even if it awaits scoring."""
    return card.scored or card.awaits_scoring


def _free_name(run: Run, call: PlannedCall, skip: int = 0) -> Path:
    paths = (run.path / ATTEMPTS / f"{call.id}.try{number}" for number in itertools.count(1))
    return next(itertools.islice((path for path in paths if not path.exists()), skip, None))
