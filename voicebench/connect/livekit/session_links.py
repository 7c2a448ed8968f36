"""The user's `AgentSession`, on a thread and a loop of its own, so that it cannot make our frames late."""

import asyncio
import contextvars
import copy
import inspect
import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from livekit import rtc
from livekit.agents import (
    Agent,
    AgentSession,
    ConversationItemAddedEvent,
    ErrorEvent,
    JobContext,
    ToolError,
    UserInputTranscribedEvent,
    function_tool,
    llm,
    tts,
)
from livekit.agents.voice.transcription import TranscriptSynchronizer

from voicebench.audio.frames import Audio, to_pcm16
from voicebench.connect.key_queue import KeyQueue
from voicebench.connect.link import AgentEvent, CallOver, Ended, Host, TextLink, VoiceLink
from voicebench.connect.livekit.call_details import CALLER_ATTRIBUTE, DTMF_CODES, call_details
from voicebench.connect.livekit.job import local_job
from voicebench.connect.livekit.session_io import CallerAudio, LineOutput, LineTranscript
from voicebench.connect.livekit.session_reports import error_outcome, usage_event
from voicebench.connect.options import AgentOptions
from voicebench.connect.tools.call_tools import CallTools
from voicebench.connect.tools.endpoint import BACKEND_PARAMETER, TOOLS_PARAMETER, ToolEndpoint
from voicebench.isolation import START_SECONDS, abandon, in_daemon_thread
from voicebench.log.events import Fault, Heard, Waited
from voicebench.log.time import RATE, Samples
from voicebench.user_code import describe_failure

_CLOSE_SECONDS = 3


@dataclass(frozen=True)
class SessionCall:
    """What the factory is given. docs/reference/transports.md describes it."""

    policy: str
    tools: list[llm.Tool]
    tools_url: str
    backend_url: str | None
    caller_number: str | None
    spoken: bool


class _HostedSession:
    """The link's own methods run on the call's loop, and the private ones on the session's."""

    _spoken: bool
    _session: AgentSession[Any]
    _agent: Agent
    _job: JobContext

    def __init__(self, factory: Callable[..., Any], tools: ToolEndpoint, options: AgentOptions) -> None:
        self._factory, self._tools, self._options = factory, tools, options
        self._ready: Future[None] = Future()
        self._finished: Future[None] = Future()
        self._over, self._closed = asyncio.Event(), asyncio.Event()
        self._ended: Ended | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    async def open(self, host: Host) -> None:
        self._host, self._call_tools, self._call_loop = host, CallTools(host), asyncio.get_running_loop()
        details = await call_details(host, self._tools, self._options)
        loop = self._loop = asyncio.new_event_loop()

        def work() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                asyncio.set_event_loop(loop)
                try:
                    runner.run(self._run(details))
                except BaseException as error:  # the user's code may call `sys.exit`
                    self._fail(error)
                self._finished.set_result(None)

        for future in (self._ready, self._finished):
            future.set_running_or_notify_cancel()  # so that giving up on it does not cancel it
        in_daemon_thread(work, "livekit")
        try:
            await asyncio.wait_for(asyncio.wrap_future(self._ready), START_SECONDS)
        except TimeoutError:
            raise CallOver(
                "never_connected", f"The session did not start within {START_SECONDS} s."
            ) from None

    async def close(self) -> None:
        if self._loop is None:
            return
        _post(self._loop, self._over.set)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(self._finished), _CLOSE_SECONDS)
        abandon(self._finished)
        if hasattr(self, "_session"):
            for event in filter(None, map(usage_event, self._session.usage.model_usage)):
                self._host.emit(event)

    async def _run(self, details: dict[str, str]) -> None:
        call = SessionCall(
            self._host.policy,
            [self._function_tool(schema) for schema in copy.deepcopy(self._host.tools)],
            details[TOOLS_PARAMETER],
            details.get(BACKEND_PARAMETER),
            details.get(CALLER_ATTRIBUTE),
            self._spoken,
        )
        async with local_job(json.dumps(details), self._hang_up) as self._job:
            made = self._factory(call)
            self._session, self._agent = _session_and_agent(await made if inspect.isawaitable(made) else made)
            self._session.on("error", self._on_error)
            self._session.on("close", self._on_close)
            await self._converse()

    async def _converse(self) -> None:
        """Resolves `_ready`, and closes the session when `_over` is set."""
        raise NotImplementedError

    def _function_tool(self, schema: dict[str, Any]) -> llm.Tool:
        async def use(raw_arguments: dict[str, object]) -> str:
            using = self._call_tools.use(schema["name"], json.dumps(raw_arguments))
            result = await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(using, self._call_loop))
            if result is None or not result.ok:
                raise ToolError(result.text if result else "The call has ended.")
            return result.text

        return function_tool(use, raw_schema=schema)

    def _emit(self, *events: AgentEvent) -> None:
        def emit() -> None:
            if not self._host.over.is_set():
                for event in events:
                    self._host.emit(event)

        _post(self._call_loop, emit)

    def _end(self, ended: Ended) -> None:
        if self._ended is None:
            self._ended = ended
            if self._spoken or ended.reason != "agent_hung_up":  # in text, its last words come first
                self._emit(ended)

    def _hang_up(self) -> None:
        self._end(Ended("agent_hung_up"))

    def _fail(self, error: BaseException) -> None:
        if not self._ready.done():
            self._ready.set_exception(CallOver("never_connected", describe_failure(error)))
        elif self._over.is_set():
            _post(
                self._call_loop, self._host.emit, Fault(at=0, party="agent", detail=describe_failure(error))
            )
        else:
            self._end(Ended("agent_error", describe_failure(error)))

    def _on_close(self, _event: object) -> None:
        self._hang_up()
        self._closed.set()

    def _on_error(self, event: ErrorEvent) -> None:
        outcome = error_outcome(event)
        if isinstance(outcome, Ended):
            self._end(outcome)
        else:
            self._emit(outcome)


class SessionVoice(_HostedSession, VoiceLink):
    _spoken = has_keypad = True

    def __init__(self, factory: Callable[..., Any], tools: ToolEndpoint, options: AgentOptions) -> None:
        super().__init__(factory, tools, options)
        self._keys = KeyQueue(options.keys or "")
        self._asked_at: Samples = 0  # when the model or the TTS was last set to work
        self._input = CallerAudio()
        self._output = LineOutput(self._emit, lambda: self._session.current_speech)

    async def send_audio(self, frame: Audio) -> None:
        _post(self._loop, self._input.frames.put_nowait, rtc.AudioFrame(to_pcm16(frame), RATE, 1, len(frame)))
        if key := self._keys.next_frame():
            _post(self._loop, self._job.room.emit, "sip_dtmf_received", rtc.SipDTMF(DTMF_CODES[key], key))

    def press(self, keys: str) -> None:
        self._keys.add(keys)

    async def truncated(self, item: str, played: Samples) -> None:
        _post(self._loop, self._output.truncated, item, played)

    async def mark_reached(self, name: str) -> None:
        _post(self._loop, self._output.mark_reached, name)

    async def _converse(self) -> None:
        session = self._session
        # As in a room, this cuts an interrupted reply in the chat history to the words that were played.
        synchroniser = TranscriptSynchronizer(next_in_chain_audio=self._output, next_in_chain_text=None)
        session.input.audio, session.output.audio = self._input, synchroniser.audio_output
        session.output.transcription = LineTranscript(self._output, synchroniser.text_output)
        session.on("user_input_transcribed", self._on_transcript)
        session.on("speech_created", self._on_request)
        session.on("function_tools_executed", self._on_request)
        await session.start(self._agent, record=False)
        self._ready.set_result(None)
        await self._over.wait()
        self._output.hang_up()
        await session.aclose()
        await synchroniser.aclose()

    def _on_transcript(self, event: UserInputTranscribedEvent) -> None:
        if event.is_final and event.transcript.strip():
            self._emit(Heard(at=0, listener="agent", text=event.transcript))

    def _on_request(self, _event: object) -> None:
        self._asked_at = self._host.now()

    def _on_error(self, event: ErrorEvent) -> None:
        """The time of a failed try is the provider's, if the caller spent it waiting."""
        super()._on_error(event)
        is_for_reply = isinstance(event.error, llm.LLMError | tts.TTSError) and event.error.recoverable
        if is_for_reply and self._session.agent_state != "speaking":
            since, self._asked_at = self._asked_at, self._host.now()
            self._emit(
                Waited(at=since, side="agent", end=self._asked_at, cause=describe_failure(event.error.error))
            )


class SessionText(_HostedSession, TextLink):
    _spoken = False

    async def reply(self, text: str | None) -> str:
        assert self._loop
        if self._ended:
            raise CallOver(self._ended.reason, self._ended.detail)
        replying = self._context.run(asyncio.run_coroutine_threadsafe, self._reply(text), self._loop)
        return await asyncio.wrap_future(replying)

    async def _converse(self) -> None:
        self._said: list[str] = []
        self._context = contextvars.copy_context()  # it holds the job
        self._session.on("conversation_item_added", self._on_item)
        self._ready.set_result(None)
        await self._over.wait()
        await self._session.aclose()

    async def _reply(self, text: str | None) -> str:
        try:
            if text is None:
                await self._session.start(self._agent, capture_run=True, record=False)
            else:
                await self._session.run(user_input=text)
        except Exception as error:
            if not self._session._is_closing():
                self._end(Ended("agent_error", describe_failure(error)))
        if self._session._is_closing():
            await self._closed.wait()
        said, self._said = " ".join(self._said), []
        if ended := self._ended:
            raise CallOver(ended.reason, ended.detail, said)
        return said

    def _on_item(self, event: ConversationItemAddedEvent) -> None:
        if isinstance(event.item, llm.ChatMessage) and event.item.role == "assistant":
            self._said.append(event.item.text_content or "")


def _session_and_agent(made: object) -> tuple[AgentSession[Any], Agent]:
    match made:
        case Agent():
            return AgentSession(), made
        case (AgentSession() as session, Agent() as agent):
            return session, agent
    raise TypeError(f"the factory must return `session, agent`, or an Agent, not {type(made).__name__}.")


def _post(loop: asyncio.AbstractEventLoop | None, work: Callable[..., object], *arguments: object) -> None:
    assert loop
    with suppress(RuntimeError):  # that side is over, and its loop is closed
        loop.call_soon_threadsafe(work, *arguments)
