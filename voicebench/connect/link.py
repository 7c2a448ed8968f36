"""The one bus that every adapter translates to and from.

Audio is at the bus's rate in both directions. An adapter keeps no clock and no playout buffer: it
reports what the agent sent, and is told what was played.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal, TypeAlias

from voicebench.audio.frames import Audio
from voicebench.log.events import EndReason, Event, Word
from voicebench.log.time import Samples
from voicebench.world.backend_executor import BackendExecutor
from voicebench.world.world import ToolResult

STREAM = "stream"  # the item of an agent with one endless stream, which is never done

# `request_refused` is for a provider that calls our request malformed, whatever the call holds. It stops the
# whole run, with the detail as the message.
WhyOver: TypeAlias = EndReason | Literal["request_refused"]


@dataclass(frozen=True, slots=True)
class AudioSent:
    """Queue this for playing. `item` names the reply; an agent with one endless stream has only `STREAM`."""

    item: str
    audio: Audio


@dataclass(frozen=True, slots=True)
class TranscriptSent:
    """More of an item's text. Without any, the caller works from our recognition of the audio."""

    item: str
    text: str
    words: tuple[Word, ...] = ()  # if known: one for each token of `text`, timed from the item's start
    # It is for audio that may have played already. If we have recognised that audio, the text is dropped.
    may_be_late: bool = False


@dataclass(frozen=True, slots=True)
class ItemDone:
    item: str
    complete: bool = True  # False if generation was cancelled, so the audio may fall short of the text


@dataclass(frozen=True, slots=True)
class Cleared:
    """Barge-in: drop all that is queued. The link is then told where each item was cut."""


@dataclass(frozen=True, slots=True)
class Resumed:
    """The barge-in was false: play on from where the last `Cleared` cut this item."""

    item: str


@dataclass(frozen=True, slots=True)
class MarkSent:
    """Tell the link when all that was queued before this has been played or dropped."""

    name: str


class OwnCallId(str):
    """The id of a tool call that voicebench chose. It never stands for a call that the agent numbered."""


@dataclass(frozen=True, slots=True)
class ToolCalled:
    """The result comes back through `send_tool_result`. An exact repeat is ignored."""

    call: str
    tool: str
    arguments: object  # an object or JSON text


@dataclass(frozen=True, slots=True)
class ToolWithdrawn:
    call: str


@dataclass(frozen=True, slots=True)
class Transferred:
    """The agent passed the call on. It counts as using the domain's transfer tool, and then hanging up."""

    target: str


@dataclass(frozen=True, slots=True)
class Ended:
    reason: WhyOver  # after `agent_hung_up`, what is queued still plays
    detail: str = ""


# A log event (Heard, Usage, Waited, PathDelay, Fault) is recorded as it is, with `at=0` changed to now.
AgentEvent: TypeAlias = (
    AudioSent
    | TranscriptSent
    | ItemDone
    | Cleared
    | Resumed
    | MarkSent
    | ToolCalled
    | ToolWithdrawn
    | Transferred
    | Ended
    | Event
)


class CallOver(Exception):
    """Ends the call from anywhere, and names why. In text, `last_words` are the reply so far."""

    def __init__(self, reason: WhyOver, detail: str = "", last_words: str = "") -> None:
        super().__init__(detail)
        self.reason, self.detail, self.last_words = reason, detail, last_words


@dataclass(frozen=True)
class Host:
    """All that an adapter gets. The agent learns only the policy and the tool schemas."""

    policy: str
    tools: list[dict[str, Any]]  # each has name, description and parameters
    seed: int  # for the delays of an agent on the simulated clock
    simulated: bool
    now: Callable[[], Samples]
    emit: Callable[[AgentEvent], None]  # in text, only log events and `Ended`
    # Runs a tool and waits for it, given call id, tool and arguments. An exact repeat gets the first
    # result. It is for text, and for tool calls that arrive outside the audio connection.
    call_tool: Callable[[str, str, object], Awaitable[ToolResult]]
    # A provider that keeps a caller waiting longer than this has broken the call.
    stall_seconds: float = 15
    over: asyncio.Event = field(default_factory=asyncio.Event)  # set when the call ends
    backend: BackendExecutor | None = None  # on a team's own backend, for the proxy
    caller_number: str | None = None  # the task's, for a link that carries a caller ID
    tool_numbers: Iterator[int] = field(default_factory=lambda: count(1))  # for tool calls that have no id


class VoiceLink(ABC):
    """On the real clock no method may wait on the agent, or frames leave late. Any may raise `CallOver`."""

    has_keypad = False  # whether `press` reaches the agent

    @abstractmethod
    async def open(self, host: Host) -> None:
        """Connect and ask for a greeting. The clock starts when this returns."""

    @abstractmethod
    async def send_audio(self, frame: Audio) -> None: ...

    @abstractmethod
    async def close(self) -> None:
        """Called once, even if `open` failed."""

    async def send_tool_result(self, call: str, result: ToolResult) -> None:  # noqa: B027
        """Needed by a link that emits `ToolCalled`."""

    async def truncated(self, item: str, played: Samples) -> None:  # noqa: B027
        """Only so much of the item's audio was played."""

    async def mark_reached(self, name: str) -> None:  # noqa: B027
        """Needed by a link that emits `MarkSent`."""

    def press(self, keys: str) -> None:  # noqa: B027
        """The caller's keypad, for a link that carries one."""

    async def outage(self) -> str | None:
        """Asked when the call has ended in silence: the evidence, if any, that a provider is the cause."""
        return None

    def why_no_audio(self) -> str | None:
        """Asked after the call. A reason means that the agent could not be heard, so the call is unscored."""
        return None

    async def synchronise(self, now: Samples, until: Samples) -> list[tuple[Samples, AgentEvent]]:
        """Simulated clock: wait until the agent has taken in all up to `now`; get its acts before `until`."""
        raise CallOver("never_connected", "This agent does not acknowledge frames. Use --clock real.")


class TextLink(ABC):
    timed = True  # a reply that takes too long in wall time fails the call

    @abstractmethod
    async def open(self, host: Host) -> None: ...

    @abstractmethod
    async def reply(self, text: str | None) -> str:
        """The agent's next message, after any tool calls. None asks it to begin."""

    async def outage(self) -> str | None:
        """As for `VoiceLink`."""
        return None

    @abstractmethod
    async def close(self) -> None:
        """Called once, even if `open` failed."""
