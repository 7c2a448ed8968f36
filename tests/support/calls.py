"""Short calls through the real loops, with a caller who reads from a list."""

import base64
import json
from contextlib import asynccontextmanager, suppress
from functools import cache

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from voicebench.audio.frames import to_pcm16
from voicebench.audio.profiles import load_profile
from voicebench.call.run_call import run_call
from voicebench.call.spec import CallSpec, Limits
from voicebench.caller.brain import CallerTurn
from voicebench.connect.link import TextLink
from voicebench.world.loading import load_domain

GOODBYE = CallerTurn("Thank you, goodbye.", "goodbye", hang_up=True)
# A busy test machine must not make a call invalid.
PATIENT = {"lateness_ms": 60_000}


@cache
def telecom():
    return load_domain("telecom")


class ListBrain:
    """Says its remarks in order, then goodbye. `turns` keeps what it was told."""

    def __init__(self, *remarks):
        self._remarks = [CallerTurn(each, "inform") if isinstance(each, str) else each for each in remarks]
        self.turns, self.cuts = [], []

    async def reply(self, turn):
        self.turns.append(turn)
        return await self.break_silence()

    async def break_silence(self):
        return self._remarks.pop(0) if self._remarks else GOODBYE

    async def interrupt(self, so_far):
        return None

    def was_cut(self, remark, played):
        self.cuts.append(played)


async def place(link, folder, brain=None, *, profile="clean", clock="real", domain=None, task=None, **more):
    """One call's log. Keywords that name a limit set it; the rest go to the `CallSpec`."""
    domain = domain or telecom()
    limits = PATIENT | {name: more.pop(name) for name in list(more) if name in Limits.__dataclass_fields__}
    text = isinstance(link, TextLink)
    profile = None if text else load_profile(profile) if isinstance(profile, str) else profile
    folder.mkdir(parents=True, exist_ok=True)
    spec = CallSpec(
        id="test",
        domain=domain,
        task=task or domain.task("data-refuel"),
        link=link,
        make_brain=more.pop("make_brain", lambda scene: brain or ListBrain()),
        folder=folder,
        profile=profile,
        condition=profile.name if profile else "text",
        clock="text" if text else clock,
        limits=Limits(**limits),
        **more,
    )
    return await run_call(spec)


class Wire:
    """The agent's end of a native-protocol call."""

    def __init__(self, socket):
        self.socket = socket
        self._replies = 0

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def next(self, kind=None):
        while True:
            message = json.loads(await self.socket.recv())
            if kind in (None, message["type"]):
                return message

    async def say(self, audio, text=None, **fields):
        self._replies += 1
        item = f"item{self._replies}"
        await self.send("response.created")
        if text:
            await self.send("response.output_audio_transcript.delta", item_id=item, delta=text, **fields)
        await self.send(
            "response.output_audio.delta", item_id=item, delta=base64.b64encode(to_pcm16(audio)).decode()
        )
        await self.send("response.done", response={"status": "completed"})

    async def listen_on(self):
        await self.next("never")


@asynccontextmanager
async def native_agent(behave):
    """Serves `behave(wire)` on loopback once the session is set up, and yields the URL."""

    async def handle(socket):
        wire = Wire(socket)
        with suppress(ConnectionClosed):
            await wire.send("session.created")
            await wire.next("session.update")
            await wire.send("session.updated")
            await behave(wire)

    async with serve(handle, "127.0.0.1", 0, max_size=None) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
