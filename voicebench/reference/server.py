"""The agent's websocket server."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from voicebench.errors import InputError, VoicebenchError
from voicebench.reference.flaws import check_flaw
from voicebench.reference.session import ServerSession

_LARGEST_MESSAGE = 16 * 2**20


@asynccontextmanager
async def serving(host: str = "127.0.0.1", port: int = 0, flaw: str | None = None) -> AsyncIterator[str]:
    """Gives the URL. A connection to `/?flaw=NAME` has that flaw in place of `flaw`."""
    check_flaw(flaw)

    async def answer(connection: ServerConnection) -> None:
        assert connection.request
        await _converse(connection, _flaw_in(connection.request) or flaw)

    async with serve(
        answer,
        host,
        port,
        process_request=_refuse_unknown_flaw,
        compression=None,
        max_size=_LARGEST_MESSAGE,
        ping_timeout=None,  # a busy client on the simulated clock is not a dead one
    ) as server:
        name = f"[{host}]" if ":" in host else host
        yield f"ws://{name}:{next(iter(server.sockets)).getsockname()[1]}"


async def _converse(connection: ServerConnection, flaw: str | None) -> None:
    tasks = asyncio.TaskGroup()
    session = ServerSession(connection.send, tasks, flaw)
    try:
        async with tasks:
            await session.open()
            async for message in connection:
                await session.receive(message)
    except* ConnectionClosed:
        pass
    except* Exception as errors:
        error = errors.exceptions[0]
        if not isinstance(error, VoicebenchError):
            logging.getLogger(__name__).error("The reference agent failed.", exc_info=error)
        with suppress(ConnectionClosed):
            await session.fail(f"{type(error).__name__}: {error}")
        await connection.close(CloseCode.INTERNAL_ERROR)


def _flaw_in(request: Request) -> str | None:
    names = parse_qs(urlsplit(request.path).query).get("flaw")
    return names[-1] if names else None


def _refuse_unknown_flaw(connection: ServerConnection, request: Request) -> Response | None:
    try:
        check_flaw(_flaw_in(request))
    except InputError as error:
        return connection.respond(HTTPStatus.BAD_REQUEST, f"{error}\n")
    return None
