"""A run in other programs' formats. docs/reference/runs.md describes each."""

import os
import sys
from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import write_atomically
from voicebench.log.call_log import (
    ANNOTATIONS,
    CALLER_TRACK,
    LISTENING,
    LOG,
    READINGS,
    RECORDING,
    SCORE,
    TRANSCRIPT,
)
from voicebench.redaction import redact_data
from voicebench.run.store.folder import CALLS, DATA, MANIFEST, SUMMARY
from voicebench.run.store.resumed import RESUMED
from voicebench.streams import styled

_STANDARD_OUTPUT = ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")
_OF_A_RUN = {RESUMED, MANIFEST, DATA, SUMMARY, CALLS}
_OF_A_CALL = {ANNOTATIONS, CALLER_TRACK, LISTENING, LOG, READINGS, RECORDING, SCORE, TRANSCRIPT}


def check_destination(path: Path, run: Path | None) -> None:
    """Checks that an export can be written, but creates nothing: `run` may yet be checked for being empty."""
    target, own = path.resolve(), run.resolve() if run else None
    if target.is_dir() or target == own:
        raise InputError(f"{path}: this is a folder. Name a file.")
    in_a_run = target.parent == own or (target.parent / MANIFEST).exists()
    if (in_a_run and target.name in _OF_A_RUN) or (
        (target.parent / LOG).exists() and target.name in _OF_A_CALL
    ):
        raise InputError(f"{path}: this is one of a run's own files. Choose another name.")
    folder = next(parent for parent in target.parents if parent.exists())
    if not _is_stream(path) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"{path}: cannot be written, as {folder} is not a folder that you may write in.")


def save(path: Path, content: str | bytes) -> None:
    if isinstance(content, str):
        content = redact_data(content).encode(errors="backslashreplace")
    if str(path) in _STANDARD_OUTPUT:  # the command line has moved it, out of users' reach
        output = styled(sys.stdout)
        output.flush()
        output.buffer.write(content)
    elif _is_stream(path) or path.is_symlink():
        with path.open("ab" if path.is_relative_to("/dev") else "wb") as stream:
            stream.write(content)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)


def _is_stream(path: Path) -> bool:
    """Whether the path is a pipe or a device, such as /dev/stdout, which is written to and never replaced."""
    return path.exists() and not path.is_file()
