"""Converted models in the cache folder. One that is damaged is named and built again."""

import json
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from voicebench.errors import VoicebenchError
from voicebench.files import cache_folder, file_notes, write_atomically
from voicebench.hub import onnx_session

_FORMAT = 1
_CHECKSUMS = "checksums"  # each file's size, time of change and CRC


def built(name: str, key: str, files: tuple[str, ...], build: Callable[[Path], None]) -> Path:
    """The cached folder, built on first use. It appears atomically, and only one process builds it."""
    folder = cache_folder("models") / f"{key}.v{_FORMAT}"
    if folder.is_dir() and not _damaged_file(folder, files):
        return folder
    from filelock import FileLock

    with FileLock(f"{folder}.lock"):
        if folder.is_dir():
            if not (damaged := _damaged_file(folder, files)):
                return folder
            file_notes.once(f"{damaged} is damaged, so {name} is prepared again.")
            shutil.rmtree(folder)
        draft = Path(f"{folder}.draft")
        draft.mkdir(exist_ok=True)
        try:
            build(draft)
            _write_checksums(draft)
            draft.rename(folder)
        except VoicebenchError:
            raise
        except Exception as error:  # each model library has its own errors for a damaged file
            raise VoicebenchError(f"Could not prepare {name} in {folder.parent}: {error}") from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def _damaged_file(folder: Path, files: tuple[str, ...]) -> Path | None:
    """Only a file that has been touched or copied is read. With no checksum, it must load."""
    try:
        known = {
            name: [*map(int, each)] for name, each in json.loads((folder / _CHECKSUMS).read_bytes()).items()
        }
    except (OSError, ValueError, TypeError, AttributeError):
        known = {}
    files += tuple(name for name in known if name.endswith(".weights"))  # an earlier release wrote none
    if missing := next((folder / name for name in files if not (folder / name).is_file()), None):
        return missing
    touched = [name for name in files if known.get(name, [])[:2] != _stamp(folder / name)]
    for name in touched:
        if not _is_whole(folder / name, *known.get(name, [])[2:3], stamp=tuple(_stamp(folder / name))):
            return folder / name
    if touched:
        with suppress(OSError):  # a read-only cache only costs speed
            _write_checksums(folder)
    return None


@cache
def _is_whole(path: Path, checksum: int | None = None, *, stamp: tuple[int, ...]) -> bool:
    """`stamp` keeps the remembered answer from outliving the file's content."""
    if checksum is not None:
        return zlib.crc32(path.read_bytes()) == checksum
    try:
        if path.suffix == ".json":
            json.loads(path.read_bytes())
        elif path.suffix == ".onnx":
            onnx_session(path)
    except ImportError:
        raise
    except Exception:  # as above
        return False
    return True


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _write_checksums(folder: Path) -> None:
    files = (path for path in folder.iterdir() if path.suffix in (".json", ".onnx", ".weights"))
    sums = {path.name: [*_stamp(path), zlib.crc32(path.read_bytes())] for path in files}
    write_atomically(folder / _CHECKSUMS, json.dumps(sums))
