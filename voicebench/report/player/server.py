"""The player, served to this machine's browser."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Lock
from urllib.parse import unquote

from voicebench.errors import InputError
from voicebench.report.columns import ScoredRun
from voicebench.report.player.site import INDEX, Site
from voicebench.run.store.folder import CALLS, SUMMARY, Run

HOST = "127.0.0.1"

# Against DNS rebinding: another site can point its name at this address, but cannot change its Host header.
# Any port will do, as an SSH tunnel may use another.
_LOCAL = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")
_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css"}
_TYPES |= {".flac": "audio/flac", ".svg": "image/svg+xml"}
_HEADERS = {
    "Accept-Ranges": "bytes",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",  # the data are scripts, which any page could else include
}


class PlayerServer(ThreadingHTTPServer):
    def __init__(self, run: Run, port: int = 0, others: Sequence[ScoredRun] = ()) -> None:
        self._run, self._others, self._lock = run, others, Lock()
        self._load()
        try:
            super().__init__((HOST, port), _Handler)
        except (OSError, OverflowError) as error:
            raise InputError(f"--port {port}: {getattr(error, 'strerror', None) or 'not a port'}.") from error

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"

    def content(self, name: str) -> bytes | None:
        with self._lock:
            # A run may still be going, or be scored again; a reload of the page then shows it as it is now.
            if name.endswith(".html") and self._stamp != self._last_change():
                self._load()
            return self._get(name)

    def _load(self) -> None:
        stamp = self._last_change()
        self._get: Callable[[str], bytes | None] = lru_cache(maxsize=32)(
            Site(self._run, others=self._others).get
        )
        self._stamp = stamp

    def _last_change(self) -> list[int]:
        paths = (self._run.path / name for name in (CALLS, SUMMARY))
        return [path.stat().st_mtime_ns for path in paths if path.exists()]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: PlayerServer

    def handle(self) -> None:
        # A browser drops the connection whenever it has enough audio.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        if not _LOCAL.fullmatch(self.headers.get("Host", "")):
            return self._refuse(HTTPStatus.FORBIDDEN, "The player answers only to localhost.")
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or INDEX
        try:
            content = self.server.content(name)
        except (InputError, OSError) as error:
            return self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
        if content is None:
            return self._refuse(HTTPStatus.NOT_FOUND, "This run has no such page.")
        return self._send_part(content, _TYPES.get(PurePosixPath(name).suffix, "text/plain"))

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send_part(self, content: bytes, kind: str) -> None:
        size, asked = len(content), _RANGE.fullmatch(self.headers.get("Range", ""))
        if not asked or not any(asked.groups()):
            return self._send(HTTPStatus.OK, content, {"Content-Type": kind})
        first, last = asked.groups()
        start = int(first) if first else max(size - int(last), 0)
        stop = min(int(last) + 1, size) if first and last else size
        if start >= stop:
            return self._send(
                HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, b"", {"Content-Range": f"bytes */{size}"}
            )
        headers = {"Content-Type": kind, "Content-Range": f"bytes {start}-{stop - 1}/{size}"}
        return self._send(HTTPStatus.PARTIAL_CONTENT, content[start:stop], headers)

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(status, why.encode(errors="replace"), {"Content-Type": "text/plain; charset=utf-8"})

    def _send(self, status: HTTPStatus, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, **headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
