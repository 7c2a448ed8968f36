"""The warning that a verdict rests on calls which an earlier command placed."""

from voicebench.run.store.folder import Run
from voicebench.run.store.resumed import read_resumption


def kept_calls_warning(run: Run) -> str | None:
    resumed = read_resumption(run)
    if resumed is None:
        return None
    planned = len(run.manifest.calls)
    placed = f"ONLY {resumed.placed} OF {planned} CALLS WERE" if resumed.placed else "NO CALL WAS"
    return (
        f"{placed} PLACED by the last run command. Its folder already held {resumed.kept}, from a run "
        f"begun at {run.manifest.created}. They say nothing about any change to the agent since they were "
        "placed. To test the agent as it is now, give a new --out."
    )
