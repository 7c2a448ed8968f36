"""What a Python agent's factory is given. docs/reference/python-api.md describes it."""

import asyncio
import copy
import json
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio, from_pcm16
from voicebench.connect.link import (
    STREAM,
    AgentEvent,
    AudioSent,
    Cleared,
    Ended,
    Host,
    ItemDone,
    TranscriptSent,
)
from voicebench.connect.tools.call_tools import CallTools
from voicebench.connect.tools.endpoint import backend_url
from voicebench.log.events import Heard
from voicebench.log.time import RATE


class CallHasEnded(Exception):
    """A tool was used after the end of the call."""


class Call:
    """Every method may be called from any thread, and only those that use a tool wait."""

    rate = RATE

    def __init__(self, host: Host, tools_url: Callable[[Host], Awaitable[str]], *, spoken: bool) -> None:
        self.policy = host.policy
        self.tools = copy.deepcopy(host.tools)
        self.spoken = spoken
        self.caller_number = host.caller_number
        self._host, self._admit, self._call_tools = host, tools_url, CallTools(host)
        self._loop = asyncio.get_running_loop()
        self._replies = count(1)

    @cached_property
    def tools_url(self) -> str:
        async def admit() -> str:
            return await self._admit(self._host)

        return asyncio.run_coroutine_threadsafe(admit(), self._loop).result()

    @property
    def backend_url(self) -> str | None:
        return backend_url(self.tools_url) if self._host.backend else None

    def use_tool(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> str:
        return self._use(name, arguments).result()

    async def use_tool_async(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> str:
        return await asyncio.wrap_future(self._use(name, arguments))

    def play(self, audio: ArrayLike | bytes, text: str | None = None, *, rate: int = RATE) -> None:
        samples = resample(_samples(audio), rate, RATE) if rate != RATE else _samples(audio)
        if text is None:
            self._emit(AudioSent(STREAM, samples))
        else:
            item = f"reply{next(self._replies)}"
            self._emit(TranscriptSent(item, str(text)), AudioSent(item, samples), ItemDone(item))

    def clear(self) -> None:
        self._emit(Cleared())

    def report_heard(self, text: str) -> None:
        self._emit(Heard(at=0, listener="agent", text=str(text)))

    def hang_up(self) -> None:
        self._emit(Ended("agent_hung_up"))

    def _use(self, name: str, arguments: Mapping[str, Any] | str | None) -> Future[str]:
        # As JSON, the arguments are what a log can hold, and the agent cannot change them afterwards.
        text = arguments if isinstance(arguments, str) else json.dumps(dict(arguments or {}), default=str)

        async def use() -> str:
            if result := await self._call_tools.use(str(name), text):
                return result.text
            raise CallHasEnded

        return asyncio.run_coroutine_threadsafe(use(), self._loop)

    def _emit(self, *events: AgentEvent) -> None:
        def emit() -> None:
            if not self._host.over.is_set():
                for event in events:
                    self._host.emit(event)

        with suppress(RuntimeError):  # the run is over, and its loop is closed
            self._loop.call_soon_threadsafe(emit)


def _samples(audio: ArrayLike | bytes) -> Audio:
    if isinstance(audio, bytes | bytearray | memoryview):
        return from_pcm16(bytes(audio))
    array = np.asarray(audio)
    if array.ndim != 1 or not (array.dtype == np.int16 or array.dtype.kind == "f"):
        raise TypeError(
            f"expected mono audio as floats, int16 or bytes, not {array.dtype} of shape {array.shape}"
        )
    scaled = array / 32768 if array.dtype == np.int16 else np.nan_to_num(array).clip(-1, 1)
    return np.asarray(scaled, np.float32)
