"""We play Twilio Media Streams to a deployed bot."""

import base64
import hmac
import os
import secrets
from collections.abc import Awaitable, Callable

from voicebench.addresses import check_url, environment_key
from voicebench.audio.codecs import G711_RATE, Resampler, decode_ulaw, encode_ulaw
from voicebench.audio.frames import Audio
from voicebench.connect.key_queue import KeyQueue
from voicebench.connect.link import STREAM, AgentEvent, AudioSent, Cleared, Host, MarkSent, VoiceLink
from voicebench.connect.tools.endpoint import ToolUsingAgent, call_parameters
from voicebench.connect.websocket.json_socket import JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.links import SocketVoice
from voicebench.connect.websocket.session import ProtocolSession, from_base64, text_of
from voicebench.log.events import Fault
from voicebench.log.time import FRAME, RATE


class TwilioBot(ToolUsingAgent):
    """A deployed bot on Twilio Media Streams."""

    usage = "twilio:URL"
    accepts = ("headers", "keys", "caller_id", "tools_bind", "tools_url")
    text = False

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        check_url(self.target, "--agent twilio:", ("ws", "wss"))
        self._endpoint()

    async def link(self, *, spoken: bool) -> VoiceLink:
        keys, caller_id = self.options.keys or "", self.options.caller_id
        return SocketVoice(TwilioSession(self._endpoint(), self.tools.admit, keys, caller_id))

    def _endpoint(self) -> SocketEndpoint:
        headers = self.options.header_values()
        if token := environment_key("TWILIO_AUTH_TOKEN"):
            digest = hmac.digest(token.encode(), self.target.encode(), "sha1")
            headers.setdefault("X-Twilio-Signature", base64.b64encode(digest).decode())
        return SocketEndpoint(self.target, headers, kind="twilio")


class TwilioSession(ProtocolSession):
    has_keypad = True

    def __init__(
        self,
        endpoint: SocketEndpoint,
        tools_url: Callable[[Host], Awaitable[str]],
        keys: str,
        caller_id: str | None = None,
    ) -> None:
        super().__init__(endpoint)
        self._tools_url = tools_url
        self._stream = f"MZ{secrets.token_hex(16)}"
        account = os.environ.get("TWILIO_ACCOUNT_SID") or f"AC{'0' * 32}"
        self._call = {"accountSid": account, "callSid": f"CA{secrets.token_hex(16)}"}
        self._to_bot, self._from_bot = Resampler(RATE, G711_RATE), Resampler(G711_RATE, RATE)
        self._sent = self._frames = 0
        self._keys, self._caller_id = KeyQueue(keys), caller_id
        self._warned = False

    async def handshake(self, socket: JsonSocket) -> None:
        parameters = call_parameters(await self._tools_url(self.host), self.host, self._caller_id)
        if self.host.backend:
            self.host.backend.names |= {self._call["callSid"], self._stream}
        start = {
            "streamSid": self._stream,
            **self._call,
            "tracks": ["inbound"],
            "customParameters": parameters,
            "mediaFormat": {"encoding": "audio/x-mulaw", "sampleRate": G711_RATE, "channels": 1},
        }
        socket.send({"event": "connected", "protocol": "Call", "version": "1.0.0"})
        socket.send(self._event("start", start))

    def hear(self, frame: Audio) -> None:
        media = {
            "track": "inbound",
            "chunk": str(self._frames + 1),
            "timestamp": str(self._frames * FRAME * 1000 // RATE),
            "payload": base64.b64encode(encode_ulaw(self._to_bot.push(frame))).decode(),
        }
        self.outbox.append(self._event("media", media))
        self._frames += 1
        if key := self._keys.next_frame():
            self.outbox.append(self._event("dtmf", {"track": "inbound_track", "digit": key}))

    def press(self, keys: str) -> None:
        self._keys.add(keys)

    def mark_reached(self, name: str) -> None:
        self.outbox.append(self._event("mark", {"name": name}))

    def hang_up(self) -> list[AgentEvent]:
        self.outbox.append(self._event("stop", self._call))
        return []

    def _event(self, kind: str, body: Message) -> Message:
        self._sent += 1
        return {"event": kind, "sequenceNumber": str(self._sent), "streamSid": self._stream, kind: body}

    def _translate(self, message: Message) -> list[AgentEvent]:
        events: list[AgentEvent]
        match message.get("event"):
            case "media":
                audio = decode_ulaw(from_base64(message["media"]["payload"]))
                events = [AudioSent(STREAM, self._from_bot.push(audio))]
            case "mark":
                events = [MarkSent(text_of(message["mark"]["name"]))]
            case "clear":
                self._from_bot = Resampler(G711_RATE, RATE)
                events = [Cleared()]
            case _:
                return []
        if message.get("streamSid") != self._stream and not self._warned:
            self._warned = True
            detail = "The bot sent a message without this call's streamSid, which Twilio requires."
            events.append(Fault(at=0, party="agent", detail=detail))
        return events
