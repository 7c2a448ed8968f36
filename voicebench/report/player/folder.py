"""The player, written as a folder that needs no server."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench.errors import InputError
from voicebench.report.columns import ScoredRun
from voicebench.report.player.site import INDEX, OVERVIEW, Site
from voicebench.run.store.folder import Run

REPORT = "report"


def write_report(run: Run, *, with_audio: bool = True, others: Sequence[ScoredRun] = ()) -> Path:
    """Writes the report and returns its first page. An earlier report stays until the new one is complete."""
    target = run.path / REPORT
    if target.is_symlink() or (target.exists() and not (target / OVERVIEW).is_file()):
        raise InputError(f"{target}: not a report that voicebench wrote. Move it away first.")
    site = Site(run, with_audio=with_audio, others=others)
    with TemporaryDirectory(prefix=f".{REPORT}-", dir=run.path) as scratch:
        draft = Path(scratch) / REPORT
        for name in site.names():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(site.get(name) or b"")
        if target.exists():
            shutil.move(target, Path(scratch) / "earlier")
        draft.rename(target)
    return target / INDEX
