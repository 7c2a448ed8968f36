"""HTTP to one endpoint. OpenAI's SDK takes several times the CPU of aiohttp for each request."""

import re
import ssl
from base64 import b64encode
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import aiohttp
from yarl import URL

from voicebench.llm.endpoint import ModelEndpoint

_CONNECT_SECONDS = 10
_IDLE_SECONDS = 5  # as long as uvicorn, and so vLLM, keeps a connection
_LONGEST_HEADER = 65_536


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class Unreachable(Exception):
    """No whole response came. The message may hold a key."""


class Transport:
    def __init__(self, endpoint: ModelEndpoint, timeout: float) -> None:
        """Needs no event loop, so that a thread can take the time to load the certificates."""
        self._proxy, self._timeout = endpoint.proxy, timeout
        # Not the session's own, as aiohttp would send those in the clear when it asks a proxy for a tunnel.
        self._headers = _headers(endpoint)
        self._url = URL(endpoint.base_url).with_user(None)
        self._tls = _trusted() if "https" in (self._url.scheme, URL(endpoint.proxy or "").scheme) else True

    async def post(self, path: str, content: bytes) -> Response:
        """Raises `Unreachable` or `TimeoutError`."""
        url = self._url.with_path(self._url.raw_path.rstrip("/") + path, encoded=True, keep_query=True)
        try:
            async with self._session.post(url, data=content, headers=self._headers) as response:
                return Response(response.status, response.headers, await response.read())
        except aiohttp.ConnectionTimeoutError:
            raise TimeoutError(f"took no connection within {_CONNECT_SECONDS} s") from None
        except TimeoutError:
            raise TimeoutError(f"gave no answer within {self._timeout:g} s") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise Unreachable(_cause(error)) from None

    async def close(self) -> None:
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        # `trust_env` would look for the proxy and for .netrc in two threads at every request.
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self._tls, limit=0, keepalive_timeout=_IDLE_SECONDS),
            proxy=self._proxy,
            timeout=aiohttp.ClientTimeout(total=self._timeout, connect=_CONNECT_SECONDS),
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # a load balancer's, even at a bare IP address
            max_field_size=_LONGEST_HEADER,
        )


def _cause(error: Exception) -> str:
    match error:
        case aiohttp.ClientHttpProxyError():
            return f"the proxy answered {error.status} {error.message}"
        case aiohttp.ClientProxyConnectionError():
            return f"no connection to the proxy: {error.os_error}"
        case aiohttp.ClientConnectorError():
            return str(error.os_error)
        case aiohttp.TooManyRedirects():
            return "it redirects without end"
        case aiohttp.ClientResponseError():
            return f"its answer is not HTTP: {error.message}"
    # A URL's query may hold a key, escaped so that it would not be known for one.
    return re.sub(r"\?\S+", "", str(error)) or type(error).__name__


def _headers(endpoint: ModelEndpoint) -> dict[str, str]:
    """Later ones replace earlier ones of the same name, in any case."""
    pairs = [
        ("Accept", "application/json"),
        ("Content-Type", "application/json"),
        ("User-Agent", "voicebench"),
        ("Authorization", f"Bearer {endpoint.key}"),
        *endpoint.ambient_headers.items(),
        *endpoint.headers.items(),
    ]
    url = urlsplit(endpoint.base_url)
    if url.username or url.password:
        login = unquote(f"{url.username}:{url.password or ''}")
        pairs.append(("Authorization", f"Basic {b64encode(login.encode()).decode()}"))
    return dict({name.lower(): (name, value) for name, value in pairs}.values())


def _trusted() -> ssl.SSLContext:
    """The SDK's: SSL_CERT_FILE, SSL_CERT_DIR, or else the system's own store."""
    import httpx2

    return httpx2.create_ssl_context()
