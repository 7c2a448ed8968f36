"""RTVI, the JSON messages between a Pipecat bot and its client."""

import json
from typing import Any, NamedTuple

from voicebench.connect.link import CallOver
from voicebench.connect.websocket.json_socket import Message
from voicebench.log.events import Event, Fault, Heard

LABEL = "rtvi-ai"
_VERSION = "2.3.0"


class BotMessage(NamedTuple):
    kind: str
    data: dict[str, Any]
    answers: str = ""  # the id of our request, which is its kind

    @property
    def text(self) -> str:
        text = self.data.get("text")
        return text if isinstance(text, str) else ""


def request(kind: str, **data: object) -> Message:
    return {"label": LABEL, "type": kind, "id": kind, "data": data}


def client_ready() -> Message:
    return request("client-ready", version=_VERSION, about={"library": "voicebench"})


def read_message(text: str | bytes) -> BotMessage | None:
    """None unless it is RTVI: a bot may send its own client anything else on the same channel."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(message, dict) or message.get("label") != LABEL:
        return None
    data = message.get("data")
    return BotMessage(
        str(message.get("type")), data if isinstance(data, dict) else {}, str(message.get("id"))
    )


def joined(pieces: list[str]) -> str:
    """A speech service reports bare words or sentences, and a speech model tokens with their own spaces."""
    spaced = sum(piece != piece.strip() for piece in pieces)
    return " ".join(("" if 2 * spaced >= len(pieces) else " ").join(pieces).split())


class BotReports:
    """What a bot says that it heard, and its errors."""

    def __init__(self) -> None:
        self._transcripts = ""  # a bot may send each under both its old name and its new one

    def read(self, message: BotMessage) -> list[Event]:
        kind, data = message.kind, message.data
        if kind == "user-transcription" or (
            kind == "user-input" and data.get("input_type") == "transcription"
        ):
            self._transcripts = self._transcripts or kind
            if kind == self._transcripts and data.get("final") and message.text.strip():
                return [Heard(at=0, listener="agent", text=message.text)]
        elif kind in ("error", "error-response"):
            return self._error(message)
        return []

    def _error(self, message: BotMessage) -> list[Event]:
        cause = str(message.data.get("error"))[:300]
        match message.answers:
            case "client-ready":  # another version of RTVI, which the bot only warns of
                return []
            case "send-text":
                raise CallOver("never_connected", f"The bot takes no text. Add --audio telephone. {cause}")
            case "dtmf":
                return [Fault(at=0, party="harness", detail=f"The bot's Pipecat took no key: {cause}")]
        detail = f"The bot reported an error: {cause}"
        if message.data.get("fatal"):
            raise CallOver("agent_error", detail)
        return [Fault(at=0, party="agent", detail=detail)]
