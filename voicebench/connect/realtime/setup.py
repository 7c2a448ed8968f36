"""The opening of a Realtime session, in each dialect."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from voicebench.connect.link import CallOver, Host
from voicebench.connect.options import Dialect
from voicebench.connect.realtime.errors import ServerError
from voicebench.connect.tools.endpoint import backend_url
from voicebench.connect.websocket.json_socket import JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.session import expect
from voicebench.llm.fields import ExtraFields, merged
from voicebench.log.time import RATE


@dataclass(frozen=True)
class Setup:
    """The settings of a session. The defaults are those of the native protocol."""

    model: str = ""  # names the usage, if the server reports any
    dialect: Dialect = "current"
    voice: str | None = None
    temperature: float | None = None
    transcriber: str | None = None
    input_rate: int = RATE
    fields: ExtraFields | None = None
    tools_url: Callable[[Host], Awaitable[str]] | None = None  # offered to an agent that asks

    def update(self, host: Host, *, spoken: bool) -> Message:
        nested = self.dialect == "qwen"
        session: Message = {
            "instructions": host.policy,
            "tools": [
                {"type": "function", **({"function": tool} if nested else tool)} for tool in host.tools
            ],
        }
        settings = {"current": self._current, "beta": self._beta, "xai": self._xai, "qwen": self._qwen}
        return {
            "type": "session.update",
            "session": merged(session | settings[self.dialect](spoken), self.fields),
        }

    def response_request(self, *, spoken: bool) -> Message:
        if self.dialect == "xai" and not spoken:  # its sessions have no modalities
            return {"type": "response.create", "response": {"modalities": ["text"]}}
        return {"type": "response.create"}

    def _current(self, spoken: bool) -> Message:
        if not spoken:
            return {"type": "realtime", "output_modalities": ["text"]}
        heard = _given(
            format={"type": "audio/pcm", "rate": self.input_rate},
            turn_detection={"type": "server_vad"},
            transcription=self.transcriber and {"model": self.transcriber},
        )
        said = _given(format={"type": "audio/pcm", "rate": RATE}, voice=self.voice)
        return {"type": "realtime", "output_modalities": ["audio"], "audio": {"input": heard, "output": said}}

    def _beta(self, spoken: bool) -> Message:
        if not spoken:
            return _given(modalities=["text"], temperature=self.temperature)
        return _given(
            modalities=["text", "audio"],
            temperature=self.temperature,
            voice=self.voice,
            input_audio_format="pcm16",
            output_audio_format="pcm16",
            turn_detection={"type": "server_vad"},
            input_audio_transcription=self.transcriber and {"model": self.transcriber},
        )

    def _xai(self, spoken: bool) -> Message:
        if not spoken:
            return {}
        heard = _given(
            format={"type": "audio/pcm", "rate": self.input_rate},
            transcription=self.transcriber and {"model": self.transcriber},
        )
        audio = {"input": heard, "output": {"format": {"type": "audio/pcm", "rate": RATE}}}
        return _given(voice=self.voice, turn_detection={"type": "server_vad"}, audio=audio)

    def _qwen(self, spoken: bool) -> Message:
        """The formats' names vary by model, and their defaults are what we send and read."""
        if not spoken:
            return self._beta(spoken)
        return _given(
            modalities=["text", "audio"],
            temperature=self.temperature,
            voice=self.voice,
            turn_detection={"type": "server_vad"},
        )


async def open_session(
    socket: JsonSocket, endpoint: SocketEndpoint, setup: Setup, host: Host, *, spoken: bool
) -> bool:
    """Returns whether the agent takes the caller's number and keys."""

    async def reply(*kinds: str) -> Message | ServerError:
        message = await expect(socket, kinds[0], lambda message: message.get("type") in (*kinds, "error"))
        return ServerError.read(message.get("error"), endpoint) if message["type"] == "error" else message

    created = await reply("session.created", "conversation.created")
    if isinstance(created, ServerError):
        raise created.as_refusal()
    if host.simulated:
        if not created.get("voicebench_clock"):
            raise CallOver("never_connected", "This agent does not acknowledge frames. Use --clock real.")
        socket.send({"type": "voicebench.clock", "seed": host.seed})
    elif setup.tools_url and created.get("voicebench_tools"):
        url = await setup.tools_url(host)
        backend = {"backend_url": backend_url(url)} if host.backend else {}
        socket.send({"type": "voicebench.tools", "url": url, **backend})
    is_a_phone = bool(created.get("voicebench_phone"))
    if is_a_phone:
        socket.send({"type": "voicebench.caller", "number": host.caller_number})

    socket.send(setup.update(host, spoken=spoken))
    updated = await reply("session.updated")
    # Other vendors have other transcription models, and a call needs none.
    if isinstance(updated, ServerError) and setup.transcriber and "transcri" in updated.param + updated.text:
        socket.send(replace(setup, transcriber=None).update(host, spoken=spoken))
        updated = await reply("session.updated")
    if isinstance(updated, ServerError):
        raise updated.as_refusal()
    return is_a_phone


def _given(**fields: object) -> Message:
    return {name: value for name, value in fields.items() if value is not None}
