"""What a script can wait for. Scripts are coroutines that are stepped by hand, not by an event loop."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from voicebench.log.time import Samples

T = TypeVar("T")
Until: TypeAlias = Literal["turn", "onset", "any_sound", "first_pause"]


@dataclass(frozen=True, slots=True)
class CallerReply:
    text: str  # empty after a silence, or when a noise or an aside stopped the agent
    played: int  # how many of the prompt's words had been played when the caller began
    silence: bool = False


class ScriptStep(Generic[T]):
    def __await__(self) -> Generator["ScriptStep[T]", T, T]:
        return (yield self)


@dataclass(frozen=True)
class Listen(ScriptStep[CallerReply]):
    """Say `prompt`, then wait for the caller's turn."""

    prompt: str
    unfinished: Callable[[str], bool] | None = None  # words after which a longer pause is allowed
    hint: str = ""  # words for the recogniser to expect
    # The remaining fields are for the planted flaws.
    until: Until = "turn"
    cut_before: int | None = None  # stop speaking at this word and return


@dataclass(frozen=True)
class CatchUp(ScriptStep[str]):
    """Wait until the caller is quiet and understood. Gives what they said since their last turn, if any."""


@dataclass(frozen=True)
class Pause(ScriptStep[None]):
    """Wait until this long after the end of the caller's last turn."""

    length: Samples


@dataclass(frozen=True)
class UseTool(ScriptStep[str]):
    name: str
    arguments: Mapping[str, Any]
