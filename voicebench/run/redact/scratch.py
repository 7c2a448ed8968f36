"""Where a redacted run's calls lie until they are masked."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import write_atomically
from voicebench.log.call_log import LOG, read_log, to_line
from voicebench.log.events import Usage
from voicebench.run.store.folder import ATTEMPTS


@contextmanager
def scratch_for(run: Path) -> Iterator[Path]:
    """A folder that only this user can open. It is outside the run's, which CI may upload at any moment."""
    with tempfile.TemporaryDirectory(prefix=_prefix(run), ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def keep_only_cost(unmasked: Path, folder: Path) -> None:
    """For a call that was broken off. It may end in half of a value, which nothing would recognise."""
    with suppress(InputError, OSError):
        log = read_log(unmasked / LOG)
        events = [replace(log.started, conditions={}), *log.of(Usage)]
        write_atomically(folder / LOG, "".join(map(to_line, events)))


def sweep(run: Path) -> None:
    """Removes what killed processes left. The run must be locked."""
    for scratch in Path(tempfile.gettempdir()).glob(f"{_prefix(run)}*"):
        if scratch.is_symlink() or (hasattr(os, "getuid") and scratch.stat().st_uid != os.getuid()):
            continue
        for unmasked in scratch.iterdir():
            if (attempt := run / ATTEMPTS / unmasked.name).is_dir() and not (attempt / LOG).exists():
                keep_only_cost(unmasked, attempt)
        shutil.rmtree(scratch, ignore_errors=True)


def _prefix(run: Path) -> str:
    return f"voicebench-unredacted-{hashlib.sha256(os.fsencode(run.resolve())).hexdigest()[:12]}-"
