"""Synthesised phrases on disk, shared between processes, with the least recently used dropped first."""

import hashlib
import os
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voicebench.files import cache_folder, file_notes, write_atomically

MAX_BYTES = 2**30

_FORMAT = 1
# Each shard keeps to its own share of the limit, so no write has to list the whole cache.
_SHARDS = 64
# In the environment, so that it also holds for an agent's process that is started meanwhile.
_STORE_NOTHING = "VOICEBENCH_STORE_NO_SPEECH"
_holders: list[None] = []
_holders_lock = threading.Lock()


@contextmanager
def storing_nothing() -> Iterator[None]:
    """For speech that may hold private values. Phrases that are already stored are still used."""
    with _holders_lock:
        _holders.append(None)
        os.environ[_STORE_NOTHING] = "1"
    try:
        yield
    finally:
        with _holders_lock:
            _holders.pop()
            if not _holders:
                os.environ.pop(_STORE_NOTHING, None)


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    digest = hashlib.sha256(key.encode()).digest()
    path = cache_folder() / f"speech.v{_FORMAT}" / f"{digest[0] % _SHARDS:02}" / digest[:16].hex()
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[4:] and stored[:4] == _checksum(stored[4:]):
            os.utime(path)
            return stored[4:]
        file_notes.once(f"{path} is damaged, so its phrase is synthesised again.")
    private = _STORE_NOTHING in os.environ  # asked first, as a thread may outlive the call that began it
    content = make()
    if private:
        return content
    with suppress(OSError):  # a full or read-only disk only costs speed
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _checksum(content) + content)
        _evict(path.parent)
    return content


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def _evict(shard: Path) -> None:
    files = [(path.stat(), path) for path in shard.iterdir()]
    room = MAX_BYTES // _SHARDS
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        room -= status.st_size
        if room < 0:
            path.unlink(missing_ok=True)
