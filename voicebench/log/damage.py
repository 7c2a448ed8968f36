"""Telling a stored file that is damaged, and can be made again, from one that we may not or cannot read."""

from collections.abc import Callable
from gzip import BadGzipFile
from pathlib import Path
from typing import TypeVar

from voicebench.errors import InputError
from voicebench.files import file_notes
from voicebench.log.call_log import NewerFormat

T = TypeVar("T")


def is_damage(error: InputError) -> bool:
    is_locked = isinstance(error.__cause__, OSError) and not isinstance(error.__cause__, BadGzipFile)
    return not (is_locked or isinstance(error, NewerFormat))


def unless_damaged(path: Path, read: Callable[[], T], then: str) -> T | None:
    """None for a file that is missing or damaged. `then` tells the user what follows from the damage."""
    try:
        return read() if path.is_file() else None
    except InputError as error:
        if not is_damage(error):
            raise
        file_notes.once(f"{path} is damaged, so {then}.")
        return None
