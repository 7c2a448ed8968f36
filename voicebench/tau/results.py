"""tau2-bench's results, of text and of voice simulations."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import Field

from voicebench.files import read_data, validate
from voicebench.log.call_log import FORMAT
from voicebench.log.events import CallStarted, EndReason, Event, Side, Utterance, Word
from voicebench.log.time import Samples, from_seconds
from voicebench.tau.imported import ImportedCall, agent_tools, call_log
from voicebench.tau.imported_writes import Writes
from voicebench.tau.messages import (
    STOP_MARK,
    Foreign,
    ForeignToolCall,
    ForeignToolResult,
    Message,
    ToolCalls,
    message_events,
)
from voicebench.tau.react import with_written_calls
from voicebench.tau.tasks import from_official
from voicebench.tau.voice_ticks import tick_events

END_REASONS: dict[str, EndReason] = {
    "user_stop": "caller_hung_up",
    "agent_stop": "agent_done",
    "max_steps": "too_long",
    "timeout": "too_long",
    "too_many_errors": "too_many_errors",
    "agent_error": "agent_error",
    "user_error": "caller_error",
    "infrastructure_error": "harness_error",
    "unexpected_error": "harness_error",
    "context_window_exceeded": "agent_error",
}
TICK_SECONDS = 0.2
_SHORTEST_TICK = 0.001
MODES = {"llm_agent_solo": "no-user", "llm_agent_gt": "oracle-plan"}


class _Party(Foreign):
    implementation: str | None = None
    llm: str | None = None


class _Environment(Foreign):
    domain_name: str | None = None


class _AudioConfig(Foreign):
    tick_duration_seconds: float | None = Field(default=None, ge=_SHORTEST_TICK, le=10)


class _Info(Foreign):
    agent_info: _Party | None = None
    user_info: _Party | None = None
    environment_info: _Environment | None = None
    speech_complexity: str | None = None
    audio_native_config: _AudioConfig | None = None


class _Insert(Foreign):
    type: str | None = None
    text: str | None = None


class _Effects(Foreign):
    speech_insert: _Insert | None = None


class _Chunk(Foreign):
    content: str | None = None
    contains_speech: bool | None = None
    turn_taking_action: dict[str, Any] | None = None
    source_effects: _Effects | None = None
    speech_effects: _Effects | None = None


class _Tick(Foreign):
    tick_duration_seconds: float | None = Field(default=None, le=10)
    agent_chunk: _Chunk | None = None
    user_chunk: _Chunk | None = None
    agent_tool_calls: list[ForeignToolCall] | None = None
    user_tool_calls: list[ForeignToolCall] | None = None
    agent_tool_results: list[ForeignToolResult] | None = None
    user_tool_results: list[ForeignToolResult] | None = None


class _Reward(Foreign):
    reward: float | None = None


class _SpeechEnvironment(Foreign):
    complexity: str | None = None


class _Simulation(Foreign):
    task_id: str = Field(min_length=1)
    trial: int | None = Field(default=None, ge=0)
    seed: int | None = None
    termination_reason: str | None = None
    reward_info: _Reward | None = None
    info: dict[str, Any] | None = None  # our own export names each call's audio profile here
    messages: list[Message] | None = None
    ticks: list[_Tick] | None = None
    speech_environment: _SpeechEnvironment | None = None


class _Results(Foreign):
    info: _Info | None = None
    tasks: list[Any] | None = None
    simulations: list[Any] | None = None


def read_results(content: dict[str, Any], path: Path) -> list[ImportedCall]:
    results = validate(_Results, content, path)
    info = results.info or _Info()
    listed = [
        from_official(task, f"{path}, task {number}") for number, task in enumerate(results.tasks or (), 1)
    ]
    tasks = {task.id: task for task in listed}
    # Ticks are bulky, so each simulation is freed as soon as its events are made.
    read = [
        (_started(simulation, info, tick), _events(simulation, tick), *_ending(simulation, tick))
        for simulation in _simulations(results, path)
        for tick in [_tick_seconds(simulation, info)]
    ]
    named = (info.environment_info or _Environment()).domain_name
    writes = Writes.recognise(named, set().union(*(agent_tools(events) for _, events, *_ in read)))
    domain = named or writes.domain_name or "unknown"
    return [
        ImportedCall(
            call_log(replace(started, domain=domain), events, reason, writes, end),
            started.task,
            started.trial,
            reward,
            writes.domain_name,
            tasks.get(started.task),
        )
        for started, events, reason, end, reward in read
    ]


def _simulations(results: _Results, path: Path) -> Iterator[_Simulation]:
    for number, fields in enumerate(results.simulations or (), 1):
        yield validate(_Simulation, fields, f"{path}, simulation {number}")
    if not results.simulations:
        for file in sorted((path.parent / "simulations").glob("*.json*")):
            yield validate(_Simulation, read_data(file), file)


def _tick_seconds(simulation: _Simulation, info: _Info) -> float:
    """A tick's length: from the run's settings, or from the first tick if the simulation is stored alone."""
    stated: list[_AudioConfig | _Tick] = [
        info.audio_native_config or _AudioConfig(),
        *(simulation.ticks or ())[:1],
    ]
    lengths = (each.tick_duration_seconds or 0 for each in stated)
    return next((length for length in lengths if length >= _SHORTEST_TICK), TICK_SECONDS)


def _started(simulation: _Simulation, info: _Info, tick: float) -> CallStarted:
    agent, caller = info.agent_info or _Party(), info.user_info or _Party()
    conditions: dict[str, Any] = {
        "imported": "tau2-bench",
        "mode": MODES.get(agent.implementation or "", "default"),
    }
    trial, ours = simulation.trial or 0, simulation.info or {}
    speech = simulation.speech_environment or _SpeechEnvironment()
    profile = ours.get("audio") or info.speech_complexity or speech.complexity or "voice"
    return CallStarted(
        at=0,
        format=FORMAT,
        call=f"{simulation.task_id}-{trial}",
        domain="",
        task=simulation.task_id,
        trial=trial,
        audio=str(profile) if simulation.ticks else "text",
        agent=agent.llm or agent.implementation or "imported",
        caller=caller.llm or caller.implementation or "imported",
        clock=("sim" if ours.get("clock") == "sim" else "real") if simulation.ticks else "text",
        seed=simulation.seed or 0,
        conditions=conditions | ({"tick_seconds": tick} if simulation.ticks else {}),
    )


def _ending(simulation: _Simulation, tick: float) -> tuple[EndReason, Samples, float | None]:
    reason = END_REASONS.get(simulation.termination_reason or "", "caller_hung_up")
    end = len(simulation.ticks or ()) * from_seconds(tick)
    return reason, end, simulation.reward_info.reward if simulation.reward_info else None


def _events(simulation: _Simulation, tick_seconds: float) -> list[Event]:
    if not simulation.ticks:
        return list(message_events(with_written_calls(simulation.messages or ())))
    tick = from_seconds(tick_seconds)
    sounds = tick_events(simulation.model_dump(include={"ticks"}), tick_seconds)
    events = [
        *map(_without_stop_mark, sounds),
        *_agent_words(simulation.ticks, tick),
        *_tools(simulation.ticks, tick),
    ]
    return sorted(events, key=lambda event: event.at)


def _without_stop_mark(event: Event) -> Event:
    if not isinstance(event, Utterance):
        return event
    text = STOP_MARK.sub("", event.said).strip()
    return replace(event, said=text, played=text)


def _agent_words(ticks: list[_Tick], tick: Samples) -> Iterator[Utterance]:
    """The agent's utterances, with each word timed by the ticks that hold its first and last letters."""
    chunks = list(enumerate(each.agent_chunk or _Chunk() for each in ticks))
    for speaks, group in groupby(chunks, key=lambda pair: bool(pair[1].contains_speech or pair[1].content)):
        run = list(group)
        text = "".join(chunk.content or "" for _, chunk in run)
        if not speaks or not text.strip():
            continue
        tick_of = [index for index, chunk in run for _ in chunk.content or ""]
        words = tuple(
            Word(word[0], tick_of[word.start()] * tick, (tick_of[word.end() - 1] + 1) * tick)
            for word in re.finditer(r"\S+", text)
        )
        first, last = run[0][0], run[-1][0]
        yield Utterance(
            id=f"agent-{first}",
            speaker="agent",
            at=first * tick,
            end=(last + 1) * tick,
            said=text.strip(),
            played=text.strip(),
            words=words,
            timing="estimate",
        )


def _tools(ticks: list[_Tick], tick: Samples) -> Iterator[Event]:
    calls = ToolCalls()
    for index, each in enumerate(ticks):
        sides: list[tuple[Side, list[ForeignToolCall] | None, list[ForeignToolResult] | None]] = [
            ("caller", each.user_tool_calls, each.user_tool_results),
            ("agent", each.agent_tool_calls, each.agent_tool_results),
        ]
        # A call is made in answer to its tick's audio, so it comes at the tick's end.
        at = (index + 1) * tick
        for side, requests, results in sides:
            yield from (calls.requested(call, at, side) for call in requests or ())
            for result in results or ():
                yield from calls.finished(result, at)
