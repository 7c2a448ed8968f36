"""Making a run's folder, and holding it against other writers."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from voicebench.errors import InputError
from voicebench.run.store.folder import DATA, DOMAIN

_LOCK = ".lock"
_PACKAGES = ("voicebench", "numpy", "onnxruntime", "piper-tts")


def new_folder(label: str) -> Path:
    stem = f"{datetime.now():%Y%m%d-%H%M%S}-{label}"
    for number in itertools.count(1):
        path = Path("transcripts") / (stem if number == 1 else f"{stem}-{number}")
        path.parent.mkdir(exist_ok=True)
        with suppress(FileExistsError):  # taken, perhaps by a run that began in the same second
            path.mkdir()
            break
    return path


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Locks the run against other writers. It is an OS lock, so a killed run leaves none behind."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{path}: a file is in the way of this folder. Choose another --out.") from None
    lock = FileLock(path / _LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            f"{path}: another voicebench is writing here. Wait for it, or choose another --out."
        ) from None
    try:
        yield
    finally:
        lock.release()


def provenance() -> dict[str, object]:
    return {
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "versions": {package: version(package) for package in _PACKAGES},
    }


def require_empty(path: Path) -> None:
    """Refuses a folder that holds anything but the leftovers of a run that was killed as it began."""
    if any(not entry.name.startswith(".") and entry.name not in (DATA, DOMAIN) for entry in path.iterdir()):
        raise InputError(f"{path}: this folder holds other files. Choose a new or empty one for --out.")
