"""Synthesised phrases on disk, shared between processes, with the least recently used dropped first."""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from voicebench.files import cache_folder, write_atomically

MAX_BYTES = 2**30

_FORMAT = 1
# Each shard keeps to its own share of the limit, so no write has to list the whole cache.
_SHARDS = 64


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    digest = hashlib.sha256(key.encode()).digest()
    path = cache_folder() / f"speech.v{_FORMAT}" / f"{digest[0] % _SHARDS:02}" / digest[:16].hex()
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[4:] and stored[:4] == _checksum(stored[4:]):
            os.utime(path)
            return stored[4:]
    content = make()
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
