"""Requests to an OpenAI-compatible server: patient with rate limits, and silent about keys."""

import asyncio
import itertools
import json
import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pydantic_core import PydanticSerializationError, to_json

from voicebench.errors import VoicebenchError
from voicebench.llm.endpoint import ModelEndpoint

if TYPE_CHECKING:
    from voicebench.llm.transport import Response, Transport

FIRST_BACKOFF_SECONDS = 0.5
_OUTAGE_RETRIES = 3
_RATE_LIMIT_RETRIES = 10
_LONGEST_WAIT_SECONDS = 600  # for one request, over all its retries
_LONGEST_BACKOFF_SECONDS = 30
_LONGEST_MESSAGE = 300

_NO_QUOTA = re.compile(r"insufficient_quota|billing_hard_limit|credit balance|request too large", re.I)
_OVERFLOW = re.compile(r"context[ _](?:length|size|window)|prompt is too long|input token count", re.I)
_BAD_OUTPUT = re.compile(r"tool_use_failed|pars(?:e|ing) (?:the )?(?:tool call|input at pos)", re.I)
# OpenAI quotes a wrong key with its middle starred out.
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]{6,}|(?<=Basic )[\w+/=]{8,}")

# Told before each retry: the seconds that the failed request took, those to wait, and why.
OnWait = Callable[[float, float, str], None]


class ModelError(VoicebenchError):
    """The server gave no answer: an outage, a spent quota, or a key or setting that it refuses."""


class ModelBrokeDown(ModelError):
    """The server works, but the model overflowed its context or wrote what the server cannot parse."""


class Client:
    """One for each process and endpoint, so that calls share connections."""

    def __init__(self, endpoint: ModelEndpoint, timeout: float = 600) -> None:
        self.endpoint, self._timeout = endpoint, timeout
        self._transport: Transport | None = None
        self._starting = asyncio.Lock()

    async def start(self) -> "Transport":
        """Loading the HTTP library takes many frames' time, so do this before a real clock starts."""
        async with self._starting:
            self._transport = self._transport or await asyncio.to_thread(self._new_transport)
        return self._transport

    async def close(self) -> None:
        if transport := self._transport:
            self._transport = None
            await transport.close()

    async def post(self, path: str, body: dict[str, Any], on_wait: OnWait) -> bytes:
        transport = await self.start()
        from voicebench.llm.transport import Unreachable

        content = _encoded({"model": self.endpoint.model, **body})
        waited, outages = 0.0, 0
        for attempt in itertools.count():
            began, limited = time.monotonic(), False
            delay = min(FIRST_BACKOFF_SECONDS * 2**attempt, _LONGEST_BACKOFF_SECONDS)
            try:
                response = await transport.post(path, content)
            except TimeoutError as error:
                raise self.failure(str(error)) from None
            except Unreachable as error:
                host = urlsplit(self.endpoint.base_url).netloc.rpartition("@")[2]
                problem = f"could not be reached at {host}: {error}"
            else:
                if 200 <= response.status < 300:
                    return response.body
                problem, limited = self._passing_problem(response), response.status == 429
                asked = retry_after(response.headers)
                delay = delay if asked is None else asked
            waited, outages = waited + delay, outages + (not limited)
            if outages > _OUTAGE_RETRIES or attempt >= _RATE_LIMIT_RETRIES or waited > _LONGEST_WAIT_SECONDS:
                break
            on_wait(time.monotonic() - began, delay, "rate_limit" if limited else "provider_retry")
            await asyncio.sleep(delay)
        raise self.failure(problem)

    def failure(self, problem: str, kind: type[ModelError] = ModelError) -> ModelError:
        told = " ".join(_KEY_LIKE.sub("***", self.endpoint.redact(problem, words_too=True)).split())
        return kind(f"The server of {self.endpoint.model} {told[:_LONGEST_MESSAGE].rstrip('.')}.")

    def _passing_problem(self, response: "Response") -> str:
        """Raises, unless another try may help."""
        status, body = response.status, _error_in(response.body)
        message = body.get("message") or json.dumps(body) if isinstance(body, dict) else body
        problem = f"answered {status}: {message or 'no reason given'}"
        if status != 429 and (_OVERFLOW.search(str(body)) or _BAD_OUTPUT.search(str(body))):
            raise self.failure(problem, ModelBrokeDown)
        if _NO_QUOTA.search(str(body)) or not (status in (408, 409, 429) or status >= 500):
            raise self.failure(problem)
        return problem

    def _new_transport(self) -> "Transport":
        from voicebench.llm.transport import Transport

        return Transport(self.endpoint, self._timeout)


def _encoded(request: dict[str, Any]) -> bytes:
    """Each request holds the whole history, so the quicker encoder goes first."""
    try:
        return to_json(request)
    except PydanticSerializationError:  # half of a character, which only an escape can carry
        return json.dumps(request).encode()


def _error_in(body: bytes) -> object:
    text = body.decode(errors="replace").strip()
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return value.get("error", value) if isinstance(value, dict) else value


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks us to wait."""
    readers: list[Callable[[], float]] = [
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    ]
    for read in readers:
        with suppress(KeyError, ValueError, OverflowError):
            if math.isfinite(delay := read()):
                return max(0.0, delay)
    return None
