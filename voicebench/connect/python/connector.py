"""`module:factory`: an agent that is a Python object. Its code never runs on the call's own thread."""

import asyncio
import hashlib
import importlib
import inspect
import sys
import threading
import traceback
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial, reduce
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from queue import SimpleQueue
from types import ModuleType
from typing import Any

from voicebench.audio.frames import Audio
from voicebench.connect.link import CallOver, Host, TextLink, VoiceLink
from voicebench.connect.python.call import Call
from voicebench.connect.registry import KINDS
from voicebench.connect.tools.endpoint import ToolEndpoint, ToolUsingAgent
from voicebench.errors import InputError, suggestion
from voicebench.log.events import Fault

_START_SECONDS = 300  # a factory may load a model
_CLOSE_SECONDS = 3


class PythonAgent(ToolUsingAgent):
    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        factory = _factory(self.target)
        if inspect.isclass(factory) and (lack := _lack(factory, spoken)):
            raise InputError(f"--agent {self.target}: {lack}")

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        return (PythonVoice if spoken else PythonText)(_factory(self.target), self.tools)


class _Hosted:
    """One call's agent. Its methods run in order on a daemon thread, so a hung one cannot hold up exit."""

    _spoken: bool

    def __init__(self, factory: Callable[..., Any], tools: ToolEndpoint) -> None:
        self._factory, self._tools = factory, tools
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._agent: Any = None

    async def open(self, host: Host) -> None:
        self._host = host
        threading.Thread(target=self._work, name="agent", daemon=True).start()
        call = Call(host, self._tools.admit, spoken=self._spoken)
        try:
            async with asyncio.timeout(_START_SECONDS):
                self._agent = await asyncio.wrap_future(self._submit(partial(self._factory, call)))
        except TimeoutError:
            raise CallOver(
                "never_connected", f"The factory did not return within {_START_SECONDS} s."
            ) from None
        if lack := _lack(self._agent, self._spoken):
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
                over = error if isinstance(error, CallOver) else CallOver("agent_error", _describe(error))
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
    """One for the whole process, so that an async client made at import serves every call."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="agents", daemon=True).start()
    return loop


async def _awaited(value: Awaitable[Any]) -> Any:
    try:
        return await value
    except SystemExit as error:  # it would stop the loop that every call shares
        raise CallOver("agent_error", _describe(error)) from error


def _lack(agent: object, spoken: bool) -> str | None:
    method, medium = ("hear", "voice") if spoken else ("reply", "text")
    if hasattr(agent, method):
        return None
    other, audio = ("reply", "text") if spoken else ("hear", "clean")
    advice = f" It can take --audio {audio}." if hasattr(agent, other) else ""
    return f"it has no `{method}` method, which a {medium} call needs.{advice}"


def _describe(error: BaseException) -> str:
    """The exception, and the innermost place in the user's own code."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}: {error.msg}."
    foreign = (str(Path(__file__).parents[2]), sys.prefix, sys.base_prefix, "<")
    frames = [at for at in traceback.extract_tb(error.__traceback__) if not at.filename.startswith(foreign)]
    place = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}: {str(error)[:300]}"


def _factory(target: str) -> Callable[..., Any]:
    source, _, name = target.rpartition(":")
    try:
        module = (
            _module_at(Path(source).expanduser().resolve())
            if source.endswith(".py")
            else _module_named(source)
        )
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"--agent {target}: {_describe(error)}") from error
    try:
        factory: Callable[..., Any] = reduce(getattr, name.split("."), module)  # type: ignore[assignment]
    except AttributeError:
        known = [name for name, value in vars(module).items() if callable(value) and not name.startswith("_")]
        raise InputError(f"--agent {target}: {source} has no {name!r}. {suggestion(name, known)}") from None
    try:
        inspect.signature(factory).bind("call")
    except (TypeError, ValueError):
        raise InputError(
            f"--agent {target}: {name} must be a function or class with one argument, the call."
        ) from None
    return factory


def _module_named(name: str) -> ModuleType:
    _look_in(Path.cwd())
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        hint = suggestion(name, KINDS.keys() - {"module"})
        raise InputError(f"--agent: {name!r} is neither a module nor a kind of agent. {hint}") from None


@cache
def _module_at(path: Path) -> ModuleType:
    if not path.is_file():
        raise InputError(f"--agent: {path}: no such file.")
    _look_in(path.parent)
    spec = spec_from_file_location(f"voicebench_agent_{hashlib.sha256(bytes(path)).hexdigest()[:12]}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _look_in(folder: Path) -> None:
    """Last, so that a file of the user's cannot stand in for a library that we import later."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
