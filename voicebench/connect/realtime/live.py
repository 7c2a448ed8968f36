"""OpenAI Live: one endless stream of audio each way, and a second model behind it that uses the tools."""

from voicebench.audio.frames import Audio
from voicebench.connect.link import STREAM, AgentEvent, AudioSent, CallOver, ToolCalled, TranscriptSent
from voicebench.connect.realtime.errors import ServerError, Stall
from voicebench.connect.websocket.hosted import ModelSession
from voicebench.connect.websocket.json_socket import JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.session import (
    PcmStream,
    count_of,
    expect,
    number_of,
    pcm_base64,
    text_of,
)
from voicebench.llm.fields import ExtraFields, merged
from voicebench.log.events import Heard, Usage
from voicebench.log.time import RATE, Samples, ms, seconds
from voicebench.world.world import ToolResult

DEFAULT_BACKEND = "gpt-5.5"

_ROLE = (
    "You answer a customer-service phone line. Delegate whatever needs the policy, a look-up or a change, "
    "and say only what the result supports."
)
_LONGEST_SPOKEN_POLICY = 48_000  # characters; the speaking model takes 16,384 tokens
_GAP_BETWEEN_TURNS = ms(1000)


class LiveSession(ModelSession):
    def __init__(
        self,
        endpoint: SocketEndpoint,
        model: str,
        backend: str,
        voice: str | None,
        fields: ExtraFields | None = None,
    ) -> None:
        super().__init__(endpoint)
        self._model, self._backend, self._voice, self._fields = model, backend, voice, fields
        self._audio = PcmStream()
        self._stall = Stall(self, spoken=True)
        self._calls_seen: set[str] = set()
        self._calls_open: set[str] = set()
        self._responding_since: Samples | None = None
        self._outputs_unread = self._response_asked = False
        self._heard: Heard | None = None
        self._billed_seconds = 0.0

    @property
    def owes_reply(self) -> bool:
        return self._response_asked or self._responding_since is not None

    async def handshake(self, socket: JsonSocket) -> None:
        policy = self.host.policy
        tools = [{"type": "function", **tool, "strict": False} for tool in self.host.tools]
        session = {
            "model": self._model,
            "instructions": f"{_ROLE}\n\n{policy}" if len(policy) <= _LONGEST_SPOKEN_POLICY else _ROLE,
            "audio": {"format": {"type": "audio/pcm", "rate": RATE}}
            | ({"output": {"voice": self._voice}} if self._voice else {}),
            "delegation": {
                "type": "responses",
                "responses": {"model": self._backend, "instructions": policy, "tools": tools},
            },
        }
        socket.send({"type": "session.start", "session": merged(session, self._fields)})
        reply = await expect(
            socket, "session.started", lambda got: got.get("type") in ("session.started", "error")
        )
        if reply["type"] == "error":
            raise ServerError.read(reply.get("error"), self.endpoint).as_refusal()

    def ask_for_response(self) -> None:
        cue = "The call has connected. Greet the caller."
        self.outbox.append({"type": "session.commentary.append", "content": cue, "delegation_id": None})

    def hear(self, frame: Audio) -> None:
        self.outbox.append({"type": "session.input_audio.append", "audio": pcm_base64(frame)})

    def answer_call(self, call: str, result: ToolResult) -> None:
        item = {"type": "function_call_output", "call_id": call, "output": result.text}
        self.outbox.append({"type": "response.item.create", "item": item})
        self._calls_open.discard(call)
        self._outputs_unread = True
        self._go_on_if_due()

    def retry(self) -> list[AgentEvent]:
        if waits := self._stall.end():
            self._ask_backend()
        return [*waits]

    def hang_up(self) -> list[AgentEvent]:
        self.outbox.append({"type": "session.close"})
        return [*self._take_heard(), *self._bill(seconds(self.host.now()))]

    def _translate(self, message: Message) -> list[AgentEvent]:
        match message["type"]:
            case "session.output_audio.delta":
                return [AudioSent(STREAM, self._audio.push(message["delta"]))]
            case "session.output_transcript.delta":
                return [TranscriptSent(STREAM, text_of(message["delta"]))]
            case "session.input_transcript.delta":
                return self._caller_fragment(
                    text_of(message["delta"]),
                    ms(number_of(message["start_ms"])),
                    ms(number_of(message["end_ms"])),
                )
            case "response.event":
                return self._from_backend(message["event"])
            case "session.usage.updated":
                return self._bill(number_of(message["usage"]["seconds"]))
            case "session.closed":
                reason = text_of(message["reason"])
                raise CallOver("provider_error", f"The session closed: {reason[:60]}.")
            case "error":
                return self._error(ServerError.read(message.get("error"), self.endpoint), reply_lost=False)
        return []

    def _from_backend(self, event: Message) -> list[AgentEvent]:
        match event["type"]:
            case "response.created":
                self._responding_since, self._response_asked = self.host.now(), False
                return [*self._stall.end()]
            case "response.output_item.done" if event["item"]["type"] == "function_call":
                item = event["item"]
                call = text_of(item["call_id"])
                if item.get("status", "completed") == "completed" and call not in self._calls_seen:
                    self._calls_seen.add(call)
                    self._calls_open.add(call)
                    return [ToolCalled(call, text_of(item["name"]), item.get("arguments") or "{}")]
            case "response.completed" | "response.incomplete" | "response.failed":
                return self._response_over(event["type"], event["response"])
        return []

    def _response_over(self, kind: str, response: Message) -> list[AgentEvent]:
        events: list[AgentEvent] = []
        if usage := response.get("usage"):
            events.append(
                Usage(
                    at=0,
                    role="agent",
                    model=self._backend,
                    input_tokens=count_of(usage.get("input_tokens")),
                    cached_tokens=count_of((usage.get("input_tokens_details") or {}).get("cached_tokens")),
                    output_tokens=count_of(usage.get("output_tokens")),
                )
            )
        if kind == "response.failed" or response.get("error"):
            events += self._error(ServerError.read(response.get("error"), self.endpoint), reply_lost=True)
        elif kind == "response.incomplete":
            error = ServerError.of_incomplete(response.get("incomplete_details"), self.endpoint)
            events += self._error(error, reply_lost=True)
        else:
            self._stall.succeeded()
        self._responding_since = None
        self._go_on_if_due()
        return events

    def _error(self, error: ServerError, *, reply_lost: bool) -> list[AgentEvent]:
        return [*self._stall.handle(error, self._responding_since, reply_lost=reply_lost)]

    def _go_on_if_due(self) -> None:
        if self._outputs_unread and self._responding_since is None and not self._calls_open:
            self._outputs_unread = False
            self._ask_backend()

    def _ask_backend(self) -> None:
        self._response_asked = True
        self.outbox.append({"type": "response.create"})

    def _caller_fragment(self, text: str, start: Samples, end: Samples) -> list[AgentEvent]:
        """Joins fragments of the caller's transcript into turns, which end at a long gap."""
        apart = self._heard is not None and start - (self._heard.end or 0) > _GAP_BETWEEN_TURNS
        events = self._take_heard() if apart else []
        if self._heard:
            text, start = self._heard.text + text, self._heard.start or 0
        self._heard = Heard(at=self.host.now(), listener="agent", text=text, start=start, end=end)
        return events

    def _take_heard(self) -> list[AgentEvent]:
        heard, self._heard = self._heard, None
        return [heard] if heard else []

    def _bill(self, total_seconds: float) -> list[AgentEvent]:
        more = total_seconds - self._billed_seconds
        if more <= 0:
            return []
        self._billed_seconds = total_seconds
        return [Usage(at=0, role="agent", model=self._model, audio_seconds=round(more, 2))]
