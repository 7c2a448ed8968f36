"""`module:factory`: an agent that is a Python object. Its code never runs on the call's own thread."""

import asyncio
import inspect
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, cached_property, partial
from queue import SimpleQueue
from typing import Any

from voicebench.audio.frames import Audio
from voicebench.connect.link import CallOver, Host, TextLink, VoiceLink
from voicebench.connect.python.call import Call
from voicebench.connect.registry import kind_names
from voicebench.connect.tools.endpoint import ToolEndpoint, ToolUsingAgent
from voicebench.errors import InputError
from voicebench.isolation import START_SECONDS, abandon, in_daemon_thread
from voicebench.log.events import Fault
from voicebench.user_code import check_factory, describe_failure, load_factory

_CLOSE_SECONDS = 3


class PythonAgent(ToolUsingAgent):
    """A Python object."""

    usage = "module:factory"
    accepts = ("tools_bind", "tools_url")

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        names = check_factory(self.target, set(kind_names()) - {"module"})
        if names and (lack := _missing_method(names.__contains__, spoken)):
            raise InputError(f"--agent {self.target}: {lack}")

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        return (PythonVoice if spoken else PythonText)(self._factory, self.tools)

    @cached_property
    def _factory(self) -> Callable[..., Any]:
        """Found once, as the agent may change the working folder."""
        return load_factory(self.target)


class _Hosted:
    """One call's agent. Its methods run in order on a daemon thread, so a hung one cannot hold up exit."""

    _spoken: bool

    def __init__(self, factory: Callable[..., Any], tools: ToolEndpoint) -> None:
        self._factory, self._tools = factory, tools
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._agent: Any = None
        self._working: Future[None] | None = None

    async def open(self, host: Host) -> None:
        self._host = host
        self._working = in_daemon_thread(self._work, "agent")
        call = Call(host, self._tools.admit, spoken=self._spoken)
        try:
            async with asyncio.timeout(START_SECONDS):
                self._agent = await asyncio.wrap_future(self._submit(partial(self._factory, call)))
        except TimeoutError:
            raise CallOver(
                "never_connected", f"The factory did not return within {START_SECONDS} s."
            ) from None
        if lack := _missing_method(partial(hasattr, self._agent), self._spoken):
            raise CallOver("never_connected", f"The factory returned a {type(self._agent).__name__}: {lack}")

    async def close(self) -> None:
        closing = self._submit(self._agent.close) if hasattr(self._agent, "close") else None
        self._jobs.put(None)
        try:
            with suppress(TimeoutError):
                if closing:
                    await asyncio.wait_for(asyncio.wrap_future(closing), _CLOSE_SECONDS)
        except CallOver as over:
            self._host.emit(Fault(at=0, party="agent", detail=over.detail))
        if self._working:
            abandon(self._working)

    def _submit(self, job: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        self._jobs.put((job, future))
        return future

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            if not future.set_running_or_notify_cancel():
                continue
            try:
                value = job()
                if inspect.isawaitable(value):
                    value = asyncio.run_coroutine_threadsafe(_awaited(value), _agents_loop()).result()
            except BaseException as error:
                over = (
                    error if isinstance(error, CallOver) else CallOver("agent_error", describe_failure(error))
                )
                future.set_exception(over)
            else:
                future.set_result(value)


class PythonText(_Hosted, TextLink):
    _spoken = False

    async def reply(self, text: str | None) -> str:
        answer = await asyncio.wrap_future(self._submit(partial(self._agent.reply, text)))
        if not isinstance(answer, str | None):
            raise CallOver("agent_error", f"The agent's reply returned a {type(answer).__name__}, not text.")
        return answer or ""


class PythonVoice(_Hosted, VoiceLink):
    _spoken = True

    def __init__(self, factory: Callable[..., Any], tools: ToolEndpoint) -> None:
        super().__init__(factory, tools)
        self._unheard: deque[Future[Any]] = deque()

    async def open(self, host: Host) -> None:
        await super().open(host)
        self.has_keypad = hasattr(self._agent, "key_pressed")

    def press(self, keys: str) -> None:
        self._unheard += (self._submit(partial(self._agent.key_pressed, key)) for key in keys)

    async def send_audio(self, frame: Audio) -> None:
        while self._unheard and self._unheard[0].done():
            self._unheard.popleft().result()
        self._unheard.append(self._submit(partial(self._agent.hear, frame.copy())))

    async def close(self) -> None:
        for frame in self._unheard:
            frame.cancel()
        await super().close()


@cache
def _agents_loop() -> asyncio.AbstractEventLoop:
    """One event loop for the process, so that an async client made at import serves every call."""
    loop = asyncio.new_event_loop()

    def run() -> None:
        while True:
            with suppress(SystemExit, KeyboardInterrupt):  # from a task that an agent started
                loop.run_forever()

    in_daemon_thread(run, "agents")
    return loop


async def _awaited(value: Awaitable[Any]) -> Any:
    try:
        return await value
    except (SystemExit, KeyboardInterrupt) as error:  # a task would not pass these on
        raise CallOver("agent_error", describe_failure(error)) from error


def _missing_method(has: Callable[[str], bool], spoken: bool) -> str | None:
    method, medium = ("hear", "voice") if spoken else ("reply", "text")
    if has(method):
        return None
    other, audio = ("reply", "text") if spoken else ("hear", "clean")
    advice = f" It can take --audio {audio}." if has(other) else ""
    return f"it has no `{method}` method, which a {medium} call needs.{advice}"
