"""Everything that defines one call."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import pydantic

from voicebench.audio.profiles import Profile
from voicebench.caller.brain import Brain, CallerContext
from voicebench.caller.floor import HABIT_WINDOW_MS
from voicebench.connect.link import Host, TextLink, VoiceLink
from voicebench.flags import Flag
from voicebench.llm.client import Client
from voicebench.log.events import Clock
from voicebench.speech.services import SpeechService
from voicebench.world.domain import Domain
from voicebench.world.task import Task

Mode: TypeAlias = Literal["default", "no-user", "oracle-plan"]


@pydantic.dataclasses.dataclass(frozen=True, slots=True)
class Limits:
    call_seconds: Annotated[
        pydantic.PositiveFloat, Flag("time", "S", "end a call that lasts so long", "max_call_seconds")
    ] = 1200
    silence_seconds: Annotated[
        pydantic.PositiveFloat,
        Flag("time", "S", "end a call when the agent is silent so long", "silence_limit"),
    ] = 30
    monologue_seconds: float = 180
    queued_seconds: float = 600
    reply_characters: int = 20_000
    characters: int = 500_000  # of the agent's words, reports and tool arguments in one call
    reports: int = 5000  # such as what it heard, its usage and its errors
    text_steps: int = 200  # messages and tool calls
    reply_seconds: float = 300  # for one text reply, by the wall
    tool_errors: int = 10
    tool_calls: int = 500
    tool_seconds: float = 60
    lateness_ms: Annotated[
        pydantic.NonNegativeFloat,
        Flag("time", "MS", "how far we may fall behind the real clock", "max_lateness_ms"),
    ] = 250

    @property
    def stall_seconds(self) -> float:
        """How long a provider may stall. The rest of the silence limit is for the agent's own answer."""
        return self.silence_seconds / 2


@dataclass(frozen=True)
class CallSpec:
    id: str
    domain: Domain
    task: Task
    link: VoiceLink | TextLink
    make_brain: Callable[[CallerContext], Brain]
    folder: Path  # takes the log and the recordings
    profile: Profile | None = None  # None is text
    condition: str = "text"
    clock: Clock = "text"
    trial: int = 0
    seed: int = 0  # the run's; each component derives its own from it, the task and the trial
    agent: str = ""
    caller: str = ""
    speech: SpeechService | None = None  # for the caller's voice, in place of the bundled ones
    reader: Client | None = None  # the model that reads the agent's turns for the scripted caller
    listens: bool = False  # test a transcript that does not seem to fit its audio, before the caller gets it
    mode: Mode = "default"
    personas: tuple[str, ...] = ()  # to draw from, in place of the profile's or the task's
    tool_delay_ms: float = 0
    habit_window_ms: tuple[int, int] = HABIT_WINDOW_MS
    limits: Limits = field(default_factory=Limits)
    announce: Callable[[Host], None] | None = None  # told of the call before the agent is
