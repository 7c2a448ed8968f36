"""What the checks for defects return."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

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
]


@dataclass(frozen=True, slots=True)
class Defect:
    kind: DefectKind
    sentence: str
    evidence: tuple[int, ...]  # sequence numbers in the log
    at: float  # `at` to `end` are the seconds worth playing
    end: float
