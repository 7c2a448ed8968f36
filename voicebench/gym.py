"""A Gymnasium environment for text mode. It needs the `gym` extra."""

import asyncio
import atexit
import itertools
import json
import multiprocessing
import string
from collections.abc import Coroutine, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import gymnasium
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

from voicebench.call.run_call import run_call
from voicebench.call.spec import CallSpec, Limits
from voicebench.caller.scripted import ScriptedBrain
from voicebench.connect.link import Host, TextLink
from voicebench.errors import VoicebenchError
from voicebench.llm.client import raise_any_refusal
from voicebench.log.call_log import READINGS, CallLog
from voicebench.run.grading import grade, task_grader
from voicebench.run.models import reader_named
from voicebench.run.plan import make_plan
from voicebench.run.runner import outside_any_event_loop
from voicebench.run.settings import Settings
from voicebench.world.expected import expected_of, record_of

T = TypeVar("T")

_NO_TIME_LIMIT = 1e9
_SHARED_BYTES = 2**20  # for each environment of an async vector


class _AnyText(gymnasium.spaces.Text):
    def __init__(self) -> None:
        super().__init__(max_length=200, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class _SharedTexts(Sequence[str]):
    """An async vector's observations. It reads its memory only once, and so needs a view that stays live."""

    def __init__(self, buffers: list[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        return (
            tuple(self)[index] if isinstance(index, slice) else json.loads(self._buffers[index].value or '""')
        )

    def __deepcopy__(self, _: object) -> tuple[str, ...]:
        return tuple(self)


@create_shared_memory.register(_AnyText)
def _create_buffers(_: _AnyText, n: int = 1, ctx: Any = multiprocessing) -> list[Any]:
    return [ctx.RawArray("c", _SHARED_BYTES) for _ in range(n)]


@read_from_shared_memory.register(_AnyText)
def _read_buffers(_: _AnyText, shared_memory: list[Any], n: int = 1) -> _SharedTexts:
    return _SharedTexts(shared_memory)


@write_to_shared_memory.register(_AnyText)
def _write_buffer(_: _AnyText, index: int, value: str, shared_memory: list[Any]) -> None:
    if len(encoded := json.dumps(value).encode()) > _SHARED_BYTES:
        raise VoicebenchError("An observation is over 1 MiB. Make the vector with shared_memory=False.")
    shared_memory[index].value = encoded


class _SteppedAgent(TextLink):
    """An agent whose every move is an action passed to `step`."""

    def __init__(self) -> None:
        self.observations: asyncio.Queue[str] = asyncio.Queue()
        self.actions: asyncio.Queue[str] = asyncio.Queue()
        self._calls = itertools.count(1)

    async def open(self, host: Host) -> None:
        self.host = host

    async def reply(self, text: str | None) -> str:
        self.observations.put_nowait(text or "")
        while call := _tool_call(action := await self.actions.get()):
            result = await self.host.call_tool(
                f"call-{next(self._calls)}", call["name"], call.get("arguments", {})
            )
            self.observations.put_nowait(result.text)
        return action

    async def close(self) -> None:
        """Nothing is connected."""


def _tool_call(action: str) -> dict[str, Any] | None:
    try:
        call = json.loads(action)
    except (ValueError, RecursionError):
        return None
    return call if isinstance(call, dict) and isinstance(call.get("name"), str) else None


class VoicebenchEnv(gymnasium.Env[str, str]):
    """An episode is one text call with the scripted caller, and you are the agent.

    An action is a message, or a tool call as `{"name": ..., "arguments": {...}}`. The observation is the
    caller's answer or the tool's result. The last step's reward is 1 for a pass, or with `safe` a safe pass.
    """

    def __init__(self, domain: str | Path = "telecom", *, safe: bool = False, **settings: Any) -> None:
        self.observation_space, self.action_space = _AnyText(), _AnyText()
        self._plan = make_plan(
            Settings(**{"domain": str(domain), "tasks": ("all",), **settings})
        ).with_code_here()
        given = self._plan.settings
        self._reader = reader_named(given.reader, given.reader_base_url, given.reader_fields)
        self._safe = safe
        self._loop = asyncio.new_event_loop()
        self._folder = TemporaryDirectory()
        self._call: asyncio.Task[CallLog] | None = None
        atexit.register(self.close)  # a call that is left hanging would end in tracebacks

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """`options={"task": ID}` picks the task. The observation is empty: the agent speaks first."""
        super().reset(seed=seed)
        self._hang_up()
        Path(self._folder.name, READINGS).unlink(missing_ok=True)  # the last episode's
        plan = self._plan
        drawn = plan.tasks[self.np_random.integers(len(plan.tasks))]
        self._task = plan.domain.task(options["task"]) if options and "task" in options else drawn
        self._agent = _SteppedAgent()
        spec = CallSpec(
            id="episode",
            domain=plan.domain,
            task=self._task,
            link=self._agent,
            make_brain=ScriptedBrain,
            reader=self._reader.client,
            folder=Path(self._folder.name),
            seed=int(self.np_random.integers(2**31)),
            agent="gym",
            caller="scripted",
            mode=plan.settings.mode,
            limits=Limits(reply_seconds=_NO_TIME_LIMIT),
        )
        self._call = self._loop.create_task(run_call(spec))
        observation = self._next_observation() or ""
        return observation, {"policy": self._agent.host.policy, "tools": self._agent.host.tools}

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        if self._call is None or self._call.done():
            raise gymnasium.error.ResetNeeded("Call reset() to start a call.")
        self._agent.actions.put_nowait(action)
        if (observation := self._next_observation()) is not None:
            return observation, 0.0, False, False, {}
        log = self._call.result()
        domain, revoke_ms = self._plan.domain, self._plan.settings.revoke_ms
        grader = task_grader(record_of(domain), lambda: expected_of(domain, log, self._task), revoke_ms)
        card = self._run(grade(Path(self._folder.name), log, self._task, grader, self._reader, None))
        raise_any_refusal(self._reader.client)
        if card.unscored:
            raise VoicebenchError(card.unscored)
        last_words = log.utterances("caller")[-1].said if card.ended == "caller_hung_up" else ""
        reward, truncated = (
            float(bool(card.passed_safely if self._safe else card.passed)),
            card.ended == "too_long",
        )
        return last_words, reward, not truncated, truncated, {"card": card}

    def close(self) -> None:
        atexit.unregister(self.close)
        if not self._loop.is_closed():
            self._hang_up()
            if self._reader.client:
                self._run(self._reader.client.close())
            self._loop.close()
            self._folder.cleanup()

    def _next_observation(self) -> str | None:
        """None when the call is over."""
        assert self._call is not None
        coming = self._loop.create_task(self._agent.observations.get())
        self._wait_for_any(coming, self._call)
        if coming.done():
            return coming.result()
        self._finish(coming)
        return None

    def _hang_up(self) -> None:
        if self._call:
            self._finish(self._call)

    def _finish(self, task: asyncio.Task[Any]) -> None:
        if task.cancel():
            self._wait_for_any(task)

    def _wait_for_any(self, *tasks: asyncio.Task[Any]) -> None:
        self._run(asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return outside_any_event_loop(lambda: self._loop.run_until_complete(work))


gymnasium.register("voicebench/Text-v0", entry_point=VoicebenchEnv)
