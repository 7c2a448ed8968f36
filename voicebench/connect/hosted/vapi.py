"""Vapi: a call made by POST, then raw audio and JSON on the websocket that it names."""

from contextlib import suppress

from voicebench.audio.frames import Audio
from voicebench.connect.hosted.platform import HostedAgent, HostedSession
from voicebench.connect.hosted.vapi_chat import VapiChat
from voicebench.connect.hosted.vapi_speech import VapiSpeech
from voicebench.connect.hosted.wire_audio import WireAudio
from voicebench.connect.link import AgentEvent, CallOver, Ended, TextLink, ToolCalled, VoiceLink
from voicebench.connect.websocket.json_socket import BINARY, JsonSocket, Message
from voicebench.connect.websocket.links import SocketVoice
from voicebench.connect.websocket.session import count_of, number_of, text_of
from voicebench.errors import InputError, VoicebenchError
from voicebench.llm.fields import merged
from voicebench.llm.rest import RestApi
from voicebench.log.events import Heard
from voicebench.redaction import remember

_FORMAT = {"format": "pcm_s16le", "container": "raw", "sampleRate": 16_000}
_MESSAGES = (
    "speech-update",
    "status-update",
    "tool-calls",
    "transcript",
    "transfer-update",
    "user-interrupted",
    "voice-input",
)
_END_CALL = {"type": "end-call"}
_CONTROL_SECONDS = 1.5
TOOL_REQUEST_SECONDS = 10.0
# The reasons that come from the assistant's own acts and limits, by their first words.
_OWN_ENDINGS = ("assistant-ended-", "assistant-said-", "call.ending.hook-", "exceeded-max-", "silence-timed-")


class VapiAssistant(HostedAgent):
    """An assistant on Vapi."""

    usage = "vapi:ASSISTANT_ID"
    vendor, own_url, key_names = "Vapi", "https://api.vapi.ai", ("VAPI_API_KEY", "VAPI_PRIVATE_KEY")
    key_header = ("Authorization", "Bearer ")

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        if not self.reaches_tools:
            raise InputError(
                f"--agent {self.usage} calls its tools from Vapi's servers, which cannot reach loopback. "
                "Add --tools-bind PORT and --tools-url URL, or --backend-bind for your own backend."
            )

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        return SocketVoice(VapiSession(self)) if spoken else VapiChat(self)


class VapiSession(HostedSession):
    def __init__(self, agent: HostedAgent) -> None:
        super().__init__(agent, spoken=True)
        self._speech = VapiSpeech()
        self._control: RestApi | None = None  # while the call may still be running
        self._first_server_tool: str | None = None

    async def _place(self) -> str:
        variables = await self._agent.variables(self._tools.host)
        overrides = {"variableValues": variables, "clientMessages": _MESSAGES}
        request: Message = {
            "assistantId": self._agent.target,
            "assistantOverrides": overrides,
            "transport": {"provider": "vapi.websocket", "audioFormat": _FORMAT},
        }
        if number := self._agent.caller_number(self.host):
            request["customer"] = {"number": number, "numberE164CheckEnabled": False}
        request = merged(request, self._agent.options.fields)
        call = await self._api.request("/call", request, on_wait=self._waiting)
        name = text_of(call["id"])
        remember(keys=[name])  # the URLs that join and control the call hold no other secret
        self._record_path = f"/call/{name}"
        if ending := self._ending_in(call):
            raise CallOver("never_connected", ending.detail)
        if url := (call.get("monitor") or {}).get("controlUrl"):
            self._control = RestApi(self._api.vendor, text_of(url), {})
        if self.host.backend:
            self.host.backend.names.add(name)
        form = request["transport"]["audioFormat"] | (call["transport"].get("audioFormat") or {})
        self._audio = WireAudio(form["format"], count_of(form["sampleRate"]))
        return text_of(call["transport"]["websocketCallUrl"])

    async def handshake(self, socket: JsonSocket) -> None:
        """The call begins as its socket opens."""

    def hear(self, frame: Audio) -> None:
        self.outbox.append(self._audio.encode(frame))

    def retry(self) -> list[AgentEvent]:
        """The request of the first server tool is due by now."""
        problem = self._tools.problem_with(self._first_server_tool)
        return [Ended("provider_error", self._api.worded(problem))] if problem else []

    def hang_up(self) -> list[AgentEvent]:
        self.outbox.append(_END_CALL)
        return []

    async def why_closed(self, over: CallOver, socket: JsonSocket) -> CallOver:
        """The socket closes in the same way after a goodbye and after a failure."""
        unexplained = self._broken_off("closed the call, and did not say why", over)
        return self._announced(self._ending_in(await self._record()) or unexplained)

    async def finish(self) -> None:
        """The socket may have dropped, or never opened, so the call is also ended without it."""
        if self._control:
            with suppress(VoicebenchError):
                await self._control.request("", _END_CALL, seconds=_CONTROL_SECONDS)
        await super().finish()

    def _ending_in(self, record: Message) -> CallOver | None:
        if not (reason := record.get("endedReason")):
            return None
        self._control = None
        if reason == "assistant-forwarded-call":
            return CallOver("transferred", _target_of(record))
        if text_of(reason).startswith(_OWN_ENDINGS):
            return CallOver("agent_hung_up", self._api.worded(f"gave the reason {reason}"))
        return self._failed(f"ended the call: {reason}")

    def _announced(self, ending: CallOver) -> CallOver:
        return self._transfer(ending.detail) if ending.reason == "transferred" else ending

    def _cost_in(self, record: Message) -> float | None:
        """It is zero until Vapi has worked it out."""
        return (number_of(record["cost"]) or None) if record["status"] == "ended" else None

    def _translate(self, message: Message) -> list[AgentEvent]:
        is_assistant = message.get("role") == "assistant"
        match text_of(message.get("type", "")).partition("[")[0]:
            case kind if kind == BINARY:
                return self._speech.add_audio(self._audio.decode(message["data"]))
            case "voice-input":
                self._speech.add_written(text_of(message["input"]))
            case "speech-update" if is_assistant and message["status"] == "started":
                self._speech.started()
            case "speech-update" if is_assistant:
                return self._speech.stopped()
            case "transcript" if message["transcriptType"] == "final":
                text = text_of(message["transcript"]).strip()
                if is_assistant:
                    return self._speech.add_recognised(text)
                return [*self._speech.close(), Heard(at=0, listener="agent", text=text)] if text else []
            case "user-interrupted":
                self._audio.restart()
                return self._speech.cut()
            case "tool-calls":
                return self._tool_calls(message.get("toolWithToolCallList") or [])
            case "transfer-update" if (message.get("destination") or {}).get("type") in ("number", "sip"):
                raise self._transfer(_target_of(message))
            case "status-update" if message["status"] == "forwarding":
                raise self._transfer(_target_of(message))
            case "status-update" if ending := self._ending_in(message):
                raise self._announced(ending)
        return []

    def _tool_calls(self, tools: list[Message]) -> list[AgentEvent]:
        """We are told of every tool call, but only one with no server and no answer is ours to run."""
        events: list[AgentEvent] = []
        for tool in tools:
            call, function = tool["toolCall"], tool["toolCall"]["function"]
            if not self._tools.offers(name := function["name"]):
                continue
            if tool.get("async") and not tool.get("server"):
                events.append(ToolCalled(text_of(call["id"]), name, function.get("arguments") or {}))
            elif self._first_server_tool is None:
                self._first_server_tool, self.retry_delay = name, TOOL_REQUEST_SECONDS
        return events


def _target_of(message: Message) -> str:
    destination = message.get("destination") or {}
    return str(destination.get("number") or destination.get("sipUri") or "another line")
