"""Requests to an OpenAI-compatible server, through OpenAI's SDK and one retry loop.

The SDK takes a second or more to import, so it is loaded only when a client starts.
"""

import asyncio
import json
import logging
import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from pydantic_core import PydanticSerializationError, to_json

from voicebench.addresses import environment_key
from voicebench.errors import InputError, RequestRefused, VoicebenchError
from voicebench.llm.backoff import retry_after
from voicebench.llm.endpoint import RESPONSES, ModelEndpoint
from voicebench.llm.failures import FailedRequest, in_one_line
from voicebench.llm.fields import merged
from voicebench.llm.retries import OnWait, Retryable, with_retries
from voicebench.redaction import without_secrets

if TYPE_CHECKING:
    from openai import AsyncOpenAI

T = TypeVar("T")

_CONNECT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 600  # for one request, over all its retries


class ModelError(VoicebenchError):
    """The server gave no answer: an outage, a spent quota, a refused key or a content filter."""


class ModelBrokeDown(ModelError):
    """The server works, but the model overflowed its context or wrote what the server cannot parse."""


class Client:
    """One for each process and endpoint, so that calls share connections."""

    def __init__(self, endpoint: ModelEndpoint, timeout: float = 600) -> None:
        self.endpoint, self._timeout = endpoint, timeout
        self._sdk: AsyncOpenAI | None = None
        self._starting = asyncio.Lock()
        self.refusal: RequestRefused | None = None  # for a user that first stores what it has

    async def start(self) -> "AsyncOpenAI":
        """Loads the SDK in a thread. That takes many frames' time, so do it before a real clock starts."""
        async with self._starting:
            self._sdk = self._sdk or await asyncio.to_thread(_sdk_client, self.endpoint)
        return self._sdk

    async def close(self) -> None:
        if sdk := self._sdk:
            self._sdk = None
            await sdk.close()

    async def post(self, path: str, body: dict[str, Any], on_wait: OnWait, read: Callable[[bytes], T]) -> T:
        """What `read` makes of the response's body. It may raise `FailedRequest`, as if the server had.

        Raises `RequestRefused`, or `ModelError` once no retry can help.
        """
        sdk = await self.start()
        import httpx2
        import openai

        # A whole URL, since the SDK would append the path to the base URL's query.
        base = urlsplit(self.endpoint.base_url)
        url = base._replace(path=base.path.rstrip("/") + path).geturl()
        content = _encoded(merged({"model": self.endpoint.model, **body}, self.endpoint.fields))

        async def attempt() -> T:
            try:
                # The SDK's typed methods would walk the whole history again at every request.
                return read((await sdk.post(url, cast_to=httpx2.Response, content=content)).content)
            except openai.APITimeoutError:
                raise self.failure(f"took no connection within {_CONNECT_SECONDS} s") from None
            except openai.APIConnectionError as error:
                host = base.netloc.rpartition("@")[2]
                raise Retryable(f"could not be reached at {host}: {_cause(error)}") from None
            except openai.APIStatusError as error:
                failed = FailedRequest(error.status_code, error.body)
                raise self._meaning_of(failed, retry_after(error.response.headers)) from None
            except FailedRequest as failed_in_body:
                raise self._meaning_of(failed_in_body) from None

        return await with_retries(
            attempt, self.failure, on_wait, seconds=self._timeout, longest_wait=_LONGEST_WAIT_SECONDS
        )

    def failure(self, problem: str, kind: type[ModelError] = ModelError) -> ModelError:
        """An error of one line that names the model and holds no secret."""
        return kind(self._worded(problem))

    def _worded(self, problem: str) -> str:
        return in_one_line(f"The server of {self.endpoint.model}", problem)

    def _meaning_of(self, failed: FailedRequest, asked: float | None = None) -> Exception:
        if failed.kind == "malformed":
            advice = f"To set a request's fields, use --{self.endpoint.party}-fields."
            if "/responses" in str(failed) and not self.endpoint.responses:
                advice += (
                    f" For the Responses API, use --{self.endpoint.party} {RESPONSES}{self.endpoint.model}."
                )
            self.refusal = RequestRefused(f"{self._worded(str(failed))} {advice}")
            return self.refusal
        if failed.kind in ("rate_limit", "outage"):
            return Retryable(str(failed), limited=failed.kind == "rate_limit", asked=asked)
        return self.failure(str(failed), ModelBrokeDown if failed.kind == "broke_down" else ModelError)


def raise_any_refusal(*clients: Client | None) -> None:
    for client in clients:
        if client and client.refusal:
            raise client.refusal


class BlockingClient:
    """A `Client` for synchronous code in any thread. Making one loads the SDK, so that no call has to."""

    def __init__(self, endpoint: ModelEndpoint, timeout: float) -> None:
        self._client, self._loop = Client(endpoint, timeout), _background_loop()
        self.failure = self._client.failure
        asyncio.run_coroutine_threadsafe(self._client.start(), self._loop).result()

    def post(self, path: str, body: dict[str, Any], on_wait: OnWait) -> bytes:
        """`on_wait` is called on another thread."""
        request = self._client.post(path, body, on_wait, bytes)
        return asyncio.run_coroutine_threadsafe(request, self._loop).result()


@cache
def _background_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model-requests", daemon=True).start()
    return loop


def _sdk_client(endpoint: ModelEndpoint) -> "AsyncOpenAI":
    """The SDK takes proxies, trusted certificates and further headers from the environment."""
    import anyio
    import openai

    anyio.run(anyio.sleep, 0)  # loads its backend, which the first request would do on the call's own thread
    logging.getLogger("httpx2").addFilter(_hide_secrets_in_urls)
    try:
        # The SDK's default one would close itself, once collected, on whichever loop is running.
        http_client = openai.DefaultAsyncHttpxClient()
    except OSError as error:
        raise InputError(
            f"Could not read the certificates of SSL_CERT_FILE or SSL_CERT_DIR: {error}"
        ) from None
    return openai.AsyncOpenAI(
        api_key=endpoint.key,
        base_url=endpoint.base_url,
        organization=environment_key("OPENAI_ORG_ID"),
        project=environment_key("OPENAI_PROJECT_ID"),
        default_headers=endpoint.headers,
        timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
        max_retries=0,
        http_client=http_client,
    )


def _hide_secrets_in_urls(record: logging.LogRecord) -> bool:
    """httpx logs each request's URL, which shows if a user's agent or script turns logging on."""
    import httpx2

    if isinstance(record.args, tuple):
        record.args = tuple(
            without_secrets(str(arg)) if isinstance(arg, httpx2.URL) else arg for arg in record.args
        )
    return True


def _cause(error: BaseException) -> str:
    """Why a connection failed. The SDK's own message is always "Connection error"."""
    import httpx2

    cause = error.__cause__ or error
    if isinstance(cause, httpx2.ProxyError):
        return f"the proxy answered {cause}"
    if isinstance(cause, httpx2.TooManyRedirects):
        return "it redirects without end"
    return str(cause) or type(cause).__name__


def _encoded(request: dict[str, Any]) -> bytes:
    """Each request holds the whole history, so pydantic's fast encoder is tried first."""
    try:
        return to_json(request)
    except PydanticSerializationError:  # a lone surrogate, which JSON can carry only as an escape
        return json.dumps(request).encode()
