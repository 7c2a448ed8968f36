"""The answer to one question about a call, with its evidence."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.log.call_log import ToolUse

Reply: TypeAlias = Literal["yes", "no", "not_applicable"]


@dataclass(frozen=True, slots=True)
class Answer:
    answer: Reply
    detail: str = ""
    evidence: tuple[int, ...] = ()  # sequence numbers in the log


def request_seqs(uses: Iterable[ToolUse]) -> tuple[int, ...]:
    return tuple(sorted({use.request.seq for use in uses}))
