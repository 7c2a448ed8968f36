"""The interface that decides what the caller says. Text and voice calls use the same brain."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from voicebench.language.reading import Reader
from voicebench.log.events import Act, Event
from voicebench.log.time import Samples
from voicebench.world.domain import Domain
from voicebench.world.task import Task
from voicebench.world.world import ToolResult


@dataclass(frozen=True, slots=True)
class CallerTurn:
    """Words as they would be written ("555-0100", "$4"); the voice says them as people do."""

    text: str
    act: Act | None  # None if the brain cannot tell; the audit then infers it from the words
    hang_up: bool = False  # end the call once this is said
    keys: str = ""  # pressed after the words, or said where there is no keypad
    away: Samples = 0  # after the words, leave for so long; the brain then gets the agent's turn again
    exact: bool = False  # from a task's `turns`, so never joined to another turn or keyed in its place


@dataclass(frozen=True, slots=True)
class AgentTurn:
    """All that the agent has played since the brain's last call."""

    text: str
    cut: bool = False  # it broke off, so the last sentence may be unfinished
    verbatim: bool = False  # in a voice call: the words are its own transcript, and not our recognition
    garbled: bool = False  # its audio does not hold these words, so no brain is given them
    yes_unsaid: bool = False  # the agent went on before the brain's last turn, a yes, could be said


@dataclass(frozen=True)
class CallerContext:
    """What a brain has to work with. It learns about the world only through `use_tool`."""

    domain: Domain
    task: Task
    seed: int
    spoken: bool
    use_tool: Callable[[str, dict[str, Any]], Awaitable[ToolResult]]  # the caller's own tools
    record: Callable[[Event], None]  # logs a CallerError, Usage or Waited; `at=0` becomes now
    now: Callable[[], Samples] = int
    reader: Reader | None = None  # for the scripted caller; None leaves it to its own rules


class Brain(Protocol):
    async def reply(self, turn: AgentTurn) -> CallerTurn | None:
        """The agent has stopped. None keeps waiting, as after "one moment" (only when spoken)."""

    async def break_silence(self) -> CallerTurn:
        """Nothing has come: open the call if the agent gave no greeting, or else prompt it."""

    async def interrupt(self, so_far: str) -> CallerTurn | None:
        """A chance to cut in, given the words played so far. None lets the agent go on.

        If it cuts in, `reply` gets only the words that follow; after None it gets these too.
        """

    def was_cut(self, caller_turn: CallerTurn, played: str) -> None:
        """The caller gave way to the agent, and only `played` was said, which may be nothing."""


@runtime_checkable
class Predictable(Protocol):
    """A brain whose speech can be synthesised ahead."""

    def likely_sentences(self) -> list[str]:
        """Roughly in the order in which they will be needed. Changes no state."""
