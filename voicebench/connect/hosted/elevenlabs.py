"""ElevenLabs Agents: a signed URL, then JSON with base64 audio."""

import base64
import time

from voicebench.audio.frames import Audio
from voicebench.connect.hosted.elevenlabs_reply import ElevenLabsReply
from voicebench.connect.hosted.platform import HostedAgent, HostedSession, ending_as
from voicebench.connect.hosted.tool_watch import ADVICE
from voicebench.connect.hosted.wire_audio import WireAudio
from voicebench.connect.link import (
    AgentEvent,
    CallOver,
    Cleared,
    ItemDone,
    TextLink,
    ToolCalled,
    TranscriptSent,
    VoiceLink,
)
from voicebench.connect.websocket.json_socket import Busy, JsonSocket, Message
from voicebench.connect.websocket.links import SocketText, SocketVoice
from voicebench.connect.websocket.session import count_of, expect, from_base64, number_of, text_of
from voicebench.llm.failures import NO_CREDIT, TOO_BUSY
from voicebench.llm.fields import merged
from voicebench.llm.rest import ELEVENLABS_KEYS, ELEVENLABS_URL
from voicebench.log.events import Heard
from voicebench.world.world import ToolResult

_METADATA = "conversation_initiation_metadata"
_NORMAL_CLOSE, _POLICY_CLOSE = 1000, 1008
GREETING_SECONDS = 5.0  # in text, after which the agent is taken to have no first message
COMPLETION_SECONDS = 30.0


class ElevenLabsAgent(HostedAgent):
    """An agent on ElevenLabs Agents."""

    usage = "elevenlabs:AGENT_ID"
    vendor, own_url, key_names = "ElevenLabs", ELEVENLABS_URL, ELEVENLABS_KEYS
    key_header = ("xi-api-key", "")

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        session = ElevenLabsSession(self, spoken=spoken)
        return SocketVoice(session) if spoken else SocketText(session)


class ElevenLabsSession(HostedSession):
    """The events of one turn share an `event_id`, which only grows."""

    def __init__(self, agent: HostedAgent, *, spoken: bool) -> None:
        super().__init__(agent, spoken=spoken)
        self._opening: Message = {}
        self._replies: dict[int, ElevenLabsReply] = {}
        self._over_through = -1  # the last turn that was cut off or, in text, finished
        self._awaited: set[str] = set()
        self._messages = 0
        self._begun = self._greeting_due = self._completes = False

    async def _place(self) -> str:
        opening: Message = {
            "type": "conversation_initiation_client_data",
            "dynamic_variables": await self._agent.variables(self._tools.host),
        }
        if not self._spoken:
            opening["conversation_config_override"] = {"conversation": {"text_only": True}}
        self._opening = merged(opening, self._agent.options.fields)
        path, query = "/v1/convai/conversation/get-signed-url", {"agent_id": self._agent.target}
        return text_of((await self._api.request(path, query=query, on_wait=self._waiting))["signed_url"])

    async def handshake(self, socket: JsonSocket) -> None:
        def is_metadata(message: Message) -> bool:
            self.receive(message)
            return message.get("type") == _METADATA

        socket.send(self._opening)
        try:
            message = await expect(socket, _METADATA, is_metadata)
        except CallOver as over:
            if TOO_BUSY.search(over.detail):
                raise Busy(over.detail) from None
            raise self._as_refusal(over, socket.closed_with[0]) from None
        with ending_as("never_connected", self._api):
            metadata = message[f"{_METADATA}_event"]
            conversation = text_of(metadata["conversation_id"])
            self._record_path = f"/v1/convai/conversations/{conversation}"
            if self.host.backend:
                self.host.backend.names.add(conversation)
            if self._spoken:
                self._to_agent = _audio_in(metadata["user_input_audio_format"])
                self._from_agent = _audio_in(metadata["agent_output_audio_format"])

    def ask_for_response(self) -> None:
        if not self._spoken:
            self.agents_move = self._greeting_due = True
            self.quiet_at = time.monotonic() + GREETING_SECONDS

    def say(self, text: str) -> None:
        self.agents_move = True
        self.outbox.append({"type": "user_message", "text": text})

    def hear(self, frame: Audio) -> None:
        self.outbox.append({"user_audio_chunk": base64.b64encode(self._to_agent.encode(frame)).decode()})

    def answer_call(self, call: str, result: ToolResult) -> None:
        self.agents_move = True
        if call in self._awaited:
            self._awaited.remove(call)
            answer = {"tool_call_id": call, "result": result.text, "is_error": not result.ok}
            self.outbox.append({"type": "client_tool_result", **answer})

    def fell_quiet(self) -> None:
        if not self._greeting_due:
            raise CallOver(
                "request_refused",
                "ElevenLabs did not say that the agent's reply was over. "
                "For text calls, add agent_response_complete to the agent's client events.",
            )
        self.agents_move = self._greeting_due = False

    async def why_closed(self, over: CallOver, socket: JsonSocket) -> CallOver:
        code, _ = socket.closed_with
        if code == _NORMAL_CLOSE and not NO_CREDIT.search(over.detail):
            recorded = self._ending_in(await self._record())
            return recorded if recorded and recorded.reason == "provider_error" else over
        return self._as_refusal(self._broken_off("broke the call off", over), code)

    def _as_refusal(self, over: CallOver, code: int | None) -> CallOver:
        """A call that breaks the agent's settings, as with a missing variable, is closed as it begins."""
        passing = TOO_BUSY.search(over.detail) or NO_CREDIT.search(over.detail)
        refused = code == _POLICY_CLOSE and not self._begun and not passing
        return CallOver("request_refused", over.detail) if refused else over

    def _ending_in(self, record: Message) -> CallOver | None:
        metadata = record.get("metadata") or {}
        reason = (metadata.get("error") or {}).get("reason") or metadata.get("termination_reason") or ""
        if record.get("status") == "failed" or metadata.get("error"):
            return self._failed(f"recorded the call as failed. {reason}")
        return CallOver("agent_hung_up") if record.get("status") in ("processing", "done") else None

    def _cost_in(self, record: Message) -> float | None:
        return number_of(record["metadata"]["cost_fiat"]) if record["status"] in ("done", "failed") else None

    def _translate(self, message: Message) -> list[AgentEvent]:
        match message["type"]:
            case "ping":
                self.outbox.append({"type": "pong", "event_id": message["ping_event"]["event_id"]})
            case "audio" if self._spoken and self._record_path:
                return self._audio(message["audio_event"])
            case "agent_response":
                event = message["agent_response_event"]
                return self._response(count_of(event["event_id"]), text_of(event["agent_response"]))
            case "agent_response_complete":
                return self._complete(count_of(message["agent_response_complete_event"]["event_id"]))
            case "interruption" if self._spoken:
                # The vendor's SDKs disagree on whether its own id is cut, so a new turn may have it.
                turn = count_of(message["interruption_event"]["event_id"])
                return self._cut(turn if turn in self._replies else turn - 1)
            case "agent_response_correction" if self._spoken:
                # We know better what was played. It matters for an agent that sends no `interruption`.
                turn = count_of(message["agent_response_correction_event"].get("event_id"))
                return self._cut(turn) if turn == max(self._replies, default=None) else []
            case "user_transcript" if self._spoken:
                text = text_of(message["user_transcription_event"]["user_transcript"]).strip()
                return [Heard(at=0, listener="agent", text=text)] if text.strip(".") else []
            case "client_tool_call":
                return self._tool_call(message["client_tool_call"])
            case "agent_tool_response":
                self._own_tool(message["agent_tool_response"])
            case "queue_status" if message["queue_status_event"]["status"] != "admitted":
                raise self._failed("put the call in its queue, as the concurrency limit is reached")
            case "error" | "client_error":
                raise self._error(message["error_event"])
        return []

    def _audio(self, event: Message) -> list[AgentEvent]:
        turn, data = count_of(event["event_id"]), from_base64(event.get("audio_base_64") or "")
        if turn <= self._over_through or not data:
            return []
        self._begun = True
        earlier = [self._replies.pop(each) for each in sorted(self._replies) if each < turn]
        audio = self._reply(turn).add_audio(self._from_agent.decode(data), event.get("alignment"))
        return [*(ItemDone(reply.item) for reply in earlier), *audio]

    def _response(self, turn: int, text: str) -> list[AgentEvent]:
        self._begun = True
        if self._spoken:
            return self._reply(turn).add_text(text) if turn > self._over_through else []
        if self._greeting_due:
            self.agents_move = self._greeting_due = False
            self._over_through, self.quiet_at = turn, None
        else:
            self._over_through = min(self._over_through, turn - 1)
            self.quiet_at = None if self._completes else time.monotonic() + COMPLETION_SECONDS
        self._messages += 1
        return [TranscriptSent(f"message{self._messages}", text)]

    def _reply(self, turn: int) -> ElevenLabsReply:
        return self._replies.setdefault(turn, ElevenLabsReply(turn))

    def _complete(self, turn: int) -> list[AgentEvent]:
        self._completes, self.quiet_at = True, None
        if self._spoken:
            return [ItemDone(reply.item)] if (reply := self._replies.pop(turn, None)) else []
        if turn > self._over_through:
            self.agents_move = self._greeting_due = False
            self._over_through = turn
        return []

    def _cut(self, through: int) -> list[AgentEvent]:
        self._over_through = max(self._over_through, through)
        self._replies.clear()
        self._from_agent.restart()
        return [Cleared()]

    def _tool_call(self, call: Message) -> list[AgentEvent]:
        name = text_of(call["tool_call_id"])
        if call.get("expects_response", True):
            self._awaited.add(name)
        self._begun, self.agents_move, self.quiet_at = True, False, None
        self._greeting_due = False
        return [ToolCalled(name, text_of(call["tool_name"]), call.get("parameters") or {})]

    def _own_tool(self, used: Message) -> None:
        """A tool that the platform ran."""
        if used["tool_name"] == "transfer_to_number" and not used.get("is_blocked"):
            raise self._transfer("a phone number")
        if used["tool_type"] not in ("webhook", "mcp") or not used["is_called"]:
            return
        if problem := self._tools.problem_with(used["tool_name"]):
            raise self._failed(problem)
        if self.host.backend and used["is_error"] and not self._agent.reaches_tools:
            raise self._failed(f"could not use the tool {used['tool_name']}. {ADVICE}")

    def _error(self, error: Message) -> CallOver:
        kind = error.get("error_type") or error.get("error_name") or error.get("code")
        if kind == "max_duration_exceeded":
            return CallOver("agent_hung_up", "The call reached the agent's own limit on its length.")
        failed = self._failed(f"reported {kind}: {error.get('message') or error.get('reason') or 'no cause'}")
        return self._as_refusal(failed, error.get("code"))


def _audio_in(named: str) -> WireAudio:
    """A format is named as in `pcm_16000`."""
    encoding, _, rate = named.partition("_")
    return WireAudio(encoding, int(rate))
