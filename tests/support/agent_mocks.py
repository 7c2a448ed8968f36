"""Calls to agents, and a loopback websocket server that plays one."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import numpy as np
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.support.calls import place
from tests.support.signals import buzz
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.log.events import ToolFinished

REFUEL = {"customer_id": "C7626", "line_id": "L9417", "gb_amount": 1}


def long_reply():
    return np.tile(buzz(1), 20)


def writes(log):
    return [finish for finish in log.of(ToolFinished) if finish.changes]


class Listener:
    """A caller who never speaks first or answers. `turns` keeps what it was told."""

    def __init__(self):
        self.turns = []

    async def reply(self, turn):
        self.turns.append(turn)

    async def break_silence(self):
        return None

    async def interrupt(self, so_far):
        return None


async def call_agent(spec, folder, brain=None, *, spoken=True, options=None, **more):
    """One call to `--agent spec`, checked and connected as a run would."""
    agent, options = parse_agent(spec), AgentOptions(**options or {})
    agent.check(options, [spoken], None)
    connector = agent.connector(options)
    try:
        link = await connector.link(spoken=spoken)
        return await place(link, folder, brain or (Listener() if spoken else None), **more)
    finally:
        await connector.close()


class Peer:
    """The server's end of one connection. `received` keeps all but the audio, and `frames` that."""

    def __init__(self, socket):
        self.socket, self.request = socket, socket.request
        self.received, self.frames = [], []
        self._unread = []

    def check_received(self, message):
        """Returns the message's kind, or None for a frame."""
        raise NotImplementedError

    async def next(self, kind):
        while True:
            for index, (found, message) in enumerate(self._unread):
                if found == kind:
                    del self._unread[index]
                    return message
            await self._read()

    async def wait(self, seconds):
        """By the wall and by the call's frames, as a busy machine makes either run ahead."""
        until = len(self.frames) + round(seconds * 50)
        await asyncio.sleep(seconds)
        while len(self.frames) < until:
            await self._read()

    async def listen_on(self):
        await self.next("never")

    def kinds(self):
        return [kind for kind, _ in self.received]

    async def _read(self):
        message = json.loads(await self.socket.recv())
        if kind := self.check_received(message):
            self.received.append((kind, message))
            self._unread.append((kind, message))
        else:
            self.frames.append(message)


@asynccontextmanager
async def mock_server(make_peer, behave, refusals=()):
    """Yields the URL and the peers so far. Each refusal (status, headers, body) meets one connection."""
    peers, failures, refusals = [], [], list(refusals)

    def refuse(connection, request):
        if not refusals:
            return None
        status, headers, body = refusals.pop(0)
        response = connection.respond(status, body)
        response.headers.update(headers)
        return response

    async def handle(socket):
        peers.append(make_peer(socket))
        try:
            with suppress(ConnectionClosed):
                await behave(peers[-1])
        except Exception as failure:
            failures.append(failure)

    async with serve(handle, "127.0.0.1", 0, process_request=refuse, max_size=None, max_queue=None) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", peers
    if failures:
        raise failures[0]


def call_mock(make_peer, behave, spec, folder, brain=None, *, refusals=(), options=None, **more):
    """Calls a hosted model whose base URL is a mock. Returns the log and the mock's peers."""

    async def scene():
        async with mock_server(make_peer, behave, refusals) as (url, peers):
            settings = {"base_url": f"{url}/v1", **(options or {})}
            return await call_agent(spec, folder, brain, options=settings, **more), peers

    return asyncio.run(scene())
