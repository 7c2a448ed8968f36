"""What the checks for defects return."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.log.events import Event
from voicebench.log.time import Samples, seconds

DefectKind: TypeAlias = Literal[
    "unintelligible",
    "wrong_pitch",
    "choppy",
    "clipping",
    "too_quiet",
    "markup",
    "tool_call",
    "prompt_recited",
    "repetition",
    "self_cut_off",
    "cut_number",
    "left_caller",
    "interrupted_itself",
    "answered_itself",
    "reply_cancelled",
]


@dataclass(frozen=True, slots=True)
class Defect:
    kind: DefectKind
    sentence: str
    evidence: tuple[int, ...]  # sequence numbers in the log
    at: float  # `at` to `end` are the seconds worth playing
    end: float


def defect_in(
    kind: DefectKind, sentence: str, *events: Event | None, span: tuple[Samples, Samples] | None = None
) -> Defect:
    """A defect with these events as evidence. By default it spans them."""
    found = [event for event in events if event]
    ends = (getattr(each, "end", None) or each.at for each in found)
    at, end = span or (min(each.at for each in found), max(ends))
    evidence = tuple(sorted(event.seq for event in found))
    return Defect(kind, sentence, evidence, round(seconds(at), 3), round(seconds(end), 3))
