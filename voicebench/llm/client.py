"""Requests to an OpenAI-compatible server: patient with rate limits, and silent about keys."""

import asyncio
import itertools
import json
import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from voicebench.errors import VoicebenchError

if TYPE_CHECKING:
    from openai import APIStatusError, AsyncOpenAI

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


@dataclass(frozen=True)
class Endpoint:
    model: str
    key: str = field(repr=False)
    base_url: str = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    temperature: float | None = None

    def redact(self, text: str, *, words_too: bool = False) -> str:
        url = urlsplit(self.base_url)
        secrets = [
            self.key,
            unquote(url.password or ""),
            *(value for _, value in parse_qsl(url.query)),
            *(value.rpartition(" ")[2] for value in self.headers.values()),
        ]
        for secret in sorted(secrets, key=len, reverse=True):
            # A local server's stand-in key may be an everyday word, which must stay in the model's speech.
            if len(secret) >= (4 if words_too else 16 if secret.isalpha() else 6):
                text = text.replace(secret, "***")
        return text


class Client:
    """One for each process and endpoint, so that calls share connections."""

    def __init__(self, endpoint: Endpoint, timeout: float = 600) -> None:
        self.endpoint, self._timeout = endpoint, timeout
        self._sdk: AsyncOpenAI | None = None
        self._starting = asyncio.Lock()

    async def start(self) -> "AsyncOpenAI":
        """Loading the SDK takes about a second, so do this before a real clock starts."""
        async with self._starting:
            self._sdk = self._sdk or await asyncio.to_thread(self._new_sdk)
        return self._sdk

    async def close(self) -> None:
        if sdk := self._sdk:
            self._sdk = None
            await sdk.close()

    async def post(self, path: str, body: dict[str, Any], on_wait: OnWait) -> bytes:
        sdk = await self.start()
        import openai

        # As bytes, since the SDK would walk the whole history at each request.
        content = json.dumps({"model": self.endpoint.model, **body}).encode()
        waited, outages = 0.0, 0
        for attempt in itertools.count():
            began, limited = time.monotonic(), False
            delay = min(FIRST_BACKOFF_SECONDS * 2**attempt, _LONGEST_BACKOFF_SECONDS)
            try:
                return await sdk.post(path, content=content, cast_to=bytes)
            except openai.APIStatusError as error:
                problem, limited = self._passing_problem(error), error.status_code == 429
                asked = retry_after(error.response.headers)
                delay = delay if asked is None else asked
            except openai.APITimeoutError:
                raise self.failure(f"gave no answer within {self._timeout:g} s") from None
            except openai.APIConnectionError as error:
                host = urlsplit(self.endpoint.base_url).netloc.rpartition("@")[2]
                problem = f"could not be reached at {host}: {error.__cause__ or error}"
            waited, outages = waited + delay, outages + (not limited)
            if outages > _OUTAGE_RETRIES or attempt >= _RATE_LIMIT_RETRIES or waited > _LONGEST_WAIT_SECONDS:
                break
            on_wait(time.monotonic() - began, delay, "rate_limit" if limited else "provider_retry")
            await asyncio.sleep(delay)
        raise self.failure(problem)

    def failure(self, problem: str, kind: type[ModelError] = ModelError) -> ModelError:
        told = " ".join(_KEY_LIKE.sub("***", self.endpoint.redact(problem, words_too=True)).split())
        return kind(f"The server of {self.endpoint.model} {told[:_LONGEST_MESSAGE].rstrip('.')}.")

    def _passing_problem(self, error: "APIStatusError") -> str:
        """Raises, unless another try may help."""
        status, body = error.status_code, error.body
        message = body.get("message") or json.dumps(body) if isinstance(body, dict) else body
        problem = f"answered {status}: {message or 'no reason given'}"
        if status != 429 and (_OVERFLOW.search(str(body)) or _BAD_OUTPUT.search(str(body))):
            raise self.failure(problem, ModelBrokeDown) from None
        if _NO_QUOTA.search(str(body)) or not (status in (408, 409, 429) or status >= 500):
            raise self.failure(problem) from None
        return problem

    def _new_sdk(self) -> "AsyncOpenAI":
        import openai

        url = urlsplit(self.endpoint.base_url)
        return openai.AsyncOpenAI(
            api_key=self.endpoint.key,
            base_url=url._replace(query="").geturl(),
            default_query=dict(parse_qsl(url.query)),
            default_headers=self.endpoint.headers,
            timeout=openai.Timeout(self._timeout, connect=10),
            max_retries=0,  # the SDK's own waits would pass for the agent's latency
        )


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
