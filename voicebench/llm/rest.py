"""Requests to a vendor's own JSON API, which OpenAI's SDK cannot make."""

import asyncio
import json
import os
import re
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from voicebench.addresses import is_loopback
from voicebench.errors import RequestRefused
from voicebench.llm.backoff import Backoff, delay_in_text, retry_after
from voicebench.llm.client import ModelError, OnWait
from voicebench.llm.failures import MALFORMED_STATUSES
from voicebench.redaction import remember

if TYPE_CHECKING:
    import httpx2

ELEVENLABS_URL = "https://api.elevenlabs.io"
ELEVENLABS_KEYS = ("ELEVENLABS_API_KEY", "ELEVEN_API_KEY")
GEMINI_URL = "https://generativelanguage.googleapis.com"
GEMINI_KEYS = ("GOOGLE_API_KEY", "GEMINI_API_KEY")

# Vapi answers 400 for both of these, and ElevenLabs 401 for a spent quota.
TOO_BUSY = re.compile(r"concurren|rate.?limit|too.many|system.busy", re.I)
NO_CREDIT = re.compile(r"quota|credit|wallet|payment|billing", re.I)

_LONGEST_WAIT_SECONDS, _MOST_RETRIES, _OUTAGE_RETRIES = 180, 10, 3
_LONGEST_MESSAGE = 500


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
        backoff, outages = Backoff(_LONGEST_WAIT_SECONDS, _MOST_RETRIES), 0
        async with http:
            while True:
                began, limited, asked = time.monotonic(), False, None
                try:
                    async with asyncio.timeout(seconds):
                        response = await http.request(method, url, content=content, headers=headers)
                except TimeoutError:
                    raise self.failure(f"gave no answer within {seconds:g} s") from None
                except httpx2.HTTPError as error:
                    problem = f"could not be reached at {base.host}: {str(error) or type(error).__name__}"
                else:
                    if response.is_success:
                        return self._object_in(response)
                    problem, limited = self._retryable_problem(response)
                    asked = retry_after(response.headers) or delay_in_text(problem)
                outages += not limited
                spent = outages > (_OUTAGE_RETRIES if repeatable else 0)
                if on_wait is None or spent or (delay := backoff.next_delay(asked)) is None:
                    raise self.failure(problem)
                on_wait(time.monotonic() - began, delay, "rate_limit" if limited else "provider_retry")
                await asyncio.sleep(delay)

    def failure(self, problem: str) -> ModelError:
        return ModelError(self.worded(problem))

    def worded(self, problem: str) -> str:
        """One line that names the vendor."""
        return f"{self.vendor} {' '.join(problem.split())[:_LONGEST_MESSAGE].rstrip('.')}."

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
        if isinstance(answer := _parsed(response.text), dict):
            return answer
        raise self.failure(f"answered with something that is no JSON object: {response.text}")

    def _retryable_problem(self, response: "httpx2.Response") -> tuple[str, bool]:
        """An error response in words, and whether it is a rate limit. Raises if a retry cannot help."""
        status, text = response.status_code, response.text
        said = _message_in(_parsed(text)) or "no reason given"
        problem = f"answered {status}: {said}"
        if status == 429 or (status < 500 and TOO_BUSY.search(said)):
            return problem, True
        if status in MALFORMED_STATUSES and not NO_CREDIT.search(said):
            raise RequestRefused(self.worded(problem))
        if status != 408 and status < 500:
            raise self.failure(problem)
        return problem, False


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _message_in(body: Any) -> str:
    """Each vendor nests its message in its own way."""
    if isinstance(body, list):
        return "; ".join(map(_message_in, body))
    if isinstance(body, dict):
        inner = body.get("message") or body.get("detail") or body.get("error")
        return _message_in(inner) if inner else json.dumps(body)
    return str(body)


@lru_cache(maxsize=1)
def _certificates(*_read_by_httpx: str | None) -> ssl.SSLContext:
    import anyio
    import httpx2

    anyio.run(anyio.sleep, 0)  # loads its backend, which the first request would do on the call's own thread
    return httpx2.create_ssl_context()
