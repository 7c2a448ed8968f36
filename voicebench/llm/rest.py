"""Requests to a vendor's own JSON API, which OpenAI's SDK cannot make."""

import asyncio
import json
import os
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from voicebench.addresses import is_loopback
from voicebench.errors import RequestRefused
from voicebench.llm.backoff import delay_in_text, retry_after
from voicebench.llm.client import ModelError
from voicebench.llm.failures import FailedVendorRequest, in_one_line
from voicebench.llm.retries import OnWait, Retryable, with_retries
from voicebench.redaction import remember

if TYPE_CHECKING:
    import httpx2

ELEVENLABS_URL = "https://api.elevenlabs.io"
ELEVENLABS_KEYS = ("ELEVENLABS_API_KEY", "ELEVEN_API_KEY")
GEMINI_URL = "https://generativelanguage.googleapis.com"
GEMINI_KEYS = ("GOOGLE_API_KEY", "GEMINI_API_KEY")

_LONGEST_WAIT_SECONDS = 180


@dataclass(frozen=True)
class RestApi:
    vendor: str
    base_url: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)  # besides those in the URL and the headers

    def __post_init__(self) -> None:
        remember([self.base_url], self.headers, self.secrets)

    async def request(
        self,
        path: str,
        body: Mapping[str, Any] | None = None,
        *,
        query: Mapping[str, str] | None = None,
        on_wait: OnWait | None = None,
        repeatable: bool = True,
        seconds: float = 60,
    ) -> dict[str, Any]:
        """A POST, or with no `body` a GET. Raises `RequestRefused`, or `ModelError` once no retry can help.

        Without `on_wait` there is no retry. What is not `repeatable` is retried only after a rate limit.
        """
        http, base = await asyncio.to_thread(self._connection)
        import httpx2

        try:
            url = base.copy_with(path=base.path.rstrip("/") + path).copy_merge_params(query or {})
        except (httpx2.InvalidURL, ValueError) as error:  # the path may hold an ID from the vendor
            raise self.failure(f"cannot be asked at that path: {error}") from None
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        headers = {**self.headers, "Content-Type": "application/json"}

        async def attempt() -> dict[str, Any]:
            try:
                response = await http.request(method, url, content=content, headers=headers)
            except httpx2.HTTPError as error:
                cause = str(error) or type(error).__name__
                raise Retryable(f"could not be reached at {base.host}: {cause}") from None
            return self._object_in(response)

        async with http:
            return await with_retries(
                attempt,
                self.failure,
                on_wait,
                seconds=seconds,
                longest_wait=_LONGEST_WAIT_SECONDS,
                repeatable=repeatable,
            )

    def failure(self, problem: str) -> ModelError:
        return ModelError(self.worded(problem))

    def worded(self, problem: str) -> str:
        """One line that names the vendor."""
        return in_one_line(self.vendor, problem)

    def _connection(self) -> tuple["httpx2.AsyncClient", "httpx2.URL"]:
        """Call this in a thread: the first one takes many frames' time."""
        import httpx2

        try:
            base = httpx2.URL(self.base_url)
            trusted = _certificates(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
            return httpx2.AsyncClient(
                verify=trusted, trust_env=not is_loopback(base.host), timeout=None
            ), base
        except (OSError, ValueError, httpx2.InvalidURL) as error:
            raise self.failure(f"has an unusable URL, proxy or SSL_CERT_FILE: {error}") from None

    def _object_in(self, response: "httpx2.Response") -> dict[str, Any]:
        answer = _parsed(response.text)
        if response.is_success:
            if isinstance(answer, dict):
                return answer
            raise self.failure(f"answered with something that is no JSON object: {response.text}")
        failed = FailedVendorRequest(response.status_code, answer)
        if failed.kind == "malformed":
            raise RequestRefused(self.worded(str(failed)))
        if failed.kind == "final":
            raise self.failure(str(failed))
        asked = retry_after(response.headers) or delay_in_text(str(failed))
        raise Retryable(str(failed), limited=failed.kind == "rate_limit", asked=asked)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


@lru_cache(maxsize=1)
def _certificates(*_read_by_httpx: str | None) -> ssl.SSLContext:
    import anyio
    import httpx2

    anyio.run(anyio.sleep, 0)  # loads its backend, which the first request would do on the call's own thread
    return httpx2.create_ssl_context()
