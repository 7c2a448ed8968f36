"""What the sessions of hosted models share: telling the provider's faults from the model's."""

import time
from abc import abstractmethod

from voicebench.connect.link import AgentEvent, CallOver
from voicebench.connect.websocket.json_socket import JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.session import ProtocolSession

GREETING_CUE = "(The call has connected.)"  # for a model that answers only a turn
_PING_SECONDS = 3


class ModelSession(ProtocolSession):
    """A model only speaks and calls tools. The socket, and all else that is sent on it, is its provider's.

    Nothing here applies to a user's own server on the same protocol.
    """

    def __init__(self, endpoint: SocketEndpoint) -> None:
        super().__init__(endpoint)
        self._progress_at = time.monotonic()  # a text call's own clock does not follow the wall

    @property
    @abstractmethod
    def owes_reply(self) -> bool:
        """The server has yet to end a reply, which it must do even if the model says nothing."""

    def receive(self, message: Message) -> list[AgentEvent]:
        owed = self.owes_reply
        try:
            events = super().receive(message)
        except CallOver as over:
            raise self._blamed(over) from over
        if events or not owed:
            self._progress_at = time.monotonic()
        return events

    def socket_lost(self, over: CallOver) -> None:
        raise self._blamed(over)

    async def outage(self, socket: JsonSocket) -> str | None:
        if not self.endpoint.is_provider:
            return None
        idle = time.monotonic() - self._progress_at
        if self.owes_reply and idle >= self.host.stall_seconds:
            return f"The server left a reply unfinished for {idle:.0f} s."
        if not await socket.answers_ping(_PING_SECONDS):
            return "The server stopped answering, even to a ping."
        return None

    def _blamed(self, over: CallOver) -> CallOver:
        if self.endpoint.is_provider and over.reason == "agent_hung_up":
            return CallOver("provider_error", f"The server closed the connection. {over.detail}".strip())
        if self.endpoint.is_provider and over.reason == "agent_error":
            return CallOver("provider_error", over.detail.replace("The agent", "The server", 1))
        return over


def refused(message: str) -> CallOver:
    """Stops the run, as every other call would be refused too."""
    advice = "To set the session's fields, use --agent-fields."
    return CallOver(
        "request_refused", f"The agent's model refused a request: {message.rstrip('.')}. {advice}"
    )
