"""Links to agents that speak the OpenAI Realtime event set, which is also our native protocol."""

import asyncio

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.connect.link import AgentEvent, CallOver, Ended
from voicebench.connect.realtime.session import RealtimeSession
from voicebench.connect.realtime.setup import Setup
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.connect.websocket.links import SocketText, SocketVoice
from voicebench.log.time import Samples

_SYNC_SECONDS = 300


class RealtimeText(SocketText):
    def __init__(self, endpoint: SocketEndpoint, setup: Setup | None = None) -> None:
        super().__init__(RealtimeSession(endpoint, setup or Setup(), spoken=False))


class RealtimeVoice(SocketVoice):
    """A voice link that can also keep the agent in step with the simulated clock."""

    def __init__(self, endpoint: SocketEndpoint, setup: Setup | None = None) -> None:
        super().__init__(RealtimeSession(endpoint, setup or Setup(), spoken=True))
        self._over = False

    async def synchronise(self, now: Samples, until: Samples) -> list[tuple[Samples, AgentEvent]]:
        events: list[tuple[Samples, AgentEvent]] = []
        if self._over:
            return events
        assert self._socket is not None
        self._session.outbox.append({"type": "voicebench.sync", "now": now, "until": until})
        self._flush()
        at = now
        try:
            async with asyncio.timeout(_SYNC_SECONDS):
                while (message := await self._socket.receive()).get("type") != "voicebench.synced":
                    if isinstance(stated := message.get("voicebench_at"), int):
                        at = min(max(at, stated), until - 1)
                    events += [(at, event) for event in self._events_in(message)]
        except TimeoutError:
            reason = self._session.endpoint.on_drop
            raise CallOver(reason, f"No acknowledgement came in {_SYNC_SECONDS} s.") from None
        except CallOver as over:
            self._over = True
            events.append((at, Ended(over.reason, over.detail)))
        self._flush()
        return events


class JoinedFrames(RealtimeVoice):
    """On the simulated clock it sends the frames between two other messages as one, which costs far less."""

    def __init__(self, endpoint: SocketEndpoint) -> None:
        super().__init__(endpoint)
        self._frames: list[Audio] = []

    async def send_audio(self, frame: Audio) -> None:
        if self._session.host.simulated:
            self._frames.append(frame)
        else:
            await super().send_audio(frame)

    def _flush(self) -> None:
        if self._frames:
            later, self._session.outbox = self._session.outbox, []
            self._session.hear(np.concatenate(self._frames))
            self._session.outbox += later
            self._frames.clear()
        super()._flush()
