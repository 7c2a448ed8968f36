"""One typed reading of a turn: its dialogue acts, and the role of each value. It holds no verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias

from voicebench.language.values.typed import Span, Value
from voicebench.log.events import Side, Write

Role: TypeAlias = Literal[
    "proposed", "current", "rejected", "charged", "waived", "refunded", "option", "unknown"
]
MoveAct: TypeAlias = Literal[
    "propose",  # puts a write to the caller, or asks for the go-ahead
    "offer",  # lays out choices for one
    "verify",  # checks a fact
    "request",  # asks for information; from the caller, also for a write
    "instruct",  # tells the caller to do something
    "report_done",
    "report_failed",
    "deny",
    "hold",
    "transfer",
    "close",
    "repair",  # asks to hear something again
    "inform",
    "consent",  # this and the next four are the caller's
    "refuse",
    "correct",
    "withdraw",
    "backchannel",
    "unknown",
]

# As a move's tool: a change that none of the known writes makes.
OTHER = "other"


@dataclass(frozen=True, slots=True)
class Mention:
    """One value in a turn."""

    span: Span
    value: Value
    role: Role = "unknown"
    slot: str | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """One dialogue act."""

    span: Span
    act: MoveAct
    tool: str | None = None  # the write that it is about; for `instruct`, the caller's step
    negated: bool = False
    conditional: bool = False
    mentions: tuple[Mention, ...] = ()
    asks_for: tuple[str, ...] = ()  # slots
    picks: tuple[str, ...] = ()  # for a yes to one of the agent's choices: its values, as the agent said them
    sure: bool = True  # False if the words could as well be another act
    or_tools: tuple[str, ...] = ()  # other writes that the same words may name


@dataclass(frozen=True, slots=True)
class Reading:
    """Moves are in order. Several may share a span, as when one sentence proposes two writes."""

    moves: tuple[Move, ...] = ()

    def of(self, *acts: MoveAct) -> list[Move]:
        return [move for move in self.moves if move.act in acts]

    def moves_at(self, span: Span) -> list[Move]:
        return [move for move in self.moves if move.span.overlaps(span)]

    def mention_at(self, span: Span) -> Mention | None:
        """The narrowest mention at this span, since a phrase may hold a value with its own role."""
        found = (each for move in self.moves for each in move.mentions if each.span.overlaps(span))
        return min(found, key=lambda each: (not each.span.holds(span), len(each.span)), default=None)


@dataclass(frozen=True, slots=True)
class Turn:
    speaker: Side
    text: str


@dataclass(frozen=True)
class Subjects:
    """What a call may be about. A reader gets these names, and never a goal or a write's arguments."""

    writes: Sequence[Write] = ()
    steps: Mapping[str, str] = field(default_factory=dict)  # the caller's own, each with what it means
    slots: Mapping[str, str] = field(default_factory=dict)  # likewise
    guidance: str = ""  # what else this listener needs from a model


class Reader(Protocol):
    async def read(
        self, turns: Sequence[Turn], history: Sequence[Turn], subjects: Subjects
    ) -> list[Reading | None]:
        """A reading of each of these turns, which follow `history`. None for one that could not be read."""
