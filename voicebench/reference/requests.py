"""The parts of the client's events that the agent reads. Other keys are ignored."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

AudioFormat: TypeAlias = Literal["audio/pcm", "audio/pcmu", "audio/pcma"]


@dataclass(frozen=True)
class Format:
    type: AudioFormat = "audio/pcm"
    rate: Literal[24000] = 24000


@dataclass(frozen=True)
class Direction:
    format: Format | None = None


@dataclass(frozen=True)
class Directions:
    input: Direction = Direction()
    output: Direction = Direction()


@dataclass(frozen=True)
class Property:
    description: str = ""
    enum: list[Any] = field(default_factory=list)
    anyOf: list["Property"] = field(default_factory=list)
    items: "Property | None" = None


@dataclass(frozen=True)
class Parameters:
    properties: dict[str, Property] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ToolSchema:
    name: str
    description: str = ""
    parameters: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class SessionSettings:
    """None leaves a setting as it is."""

    instructions: str | None = None
    tools: list[ToolSchema] | None = None
    output_modalities: tuple[Literal["text", "audio"]] | None = None
    audio: Directions = Directions()


@dataclass(frozen=True)
class Content:
    text: str = ""


@dataclass(frozen=True)
class ConversationItem:
    type: str
    role: str = ""
    content: list[Content] = field(default_factory=list)
    call_id: str = ""
    output: str = ""


@dataclass(frozen=True)
class Truncate:
    item_id: str
    audio_end_ms: int


@dataclass(frozen=True)
class Clock:
    seed: int = 0
