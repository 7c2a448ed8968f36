"""The audit's rule reader. It reads English, and marks what it does not recognise as unknown or unsure."""

from collections.abc import Sequence

from voicebench.language.reading import Move, Reading
from voicebench.language.values.typed import Span
from voicebench.log.events import Side, Write
from voicebench.score.audit.rules.actions import WriteNames
from voicebench.score.audit.rules.agent import agent_moves
from voicebench.score.audit.rules.caller import caller_moves
from voicebench.score.audit.rules.context import Context
from voicebench.score.audit.rules.english import is_foreign
from voicebench.score.audit.text import Text


class AuditRuleReader:
    """Reads one call. It keeps context, so it must get the turns in order."""

    def __init__(self, writes: Sequence[Write]) -> None:
        self._context = Context(WriteNames(tuple(writes)))

    def read(self, text: Text, speaker: Side, *, in_passing: bool = False) -> Reading:
        """`in_passing` is for a caller's words while the agent was speaking, and went on speaking."""
        if not text.tokens:
            return Reading()
        if is_foreign(text.tokens):
            moves = [Move(Span(0, len(text.tokens) - 1), "unknown")]
        elif speaker == "agent":
            moves = agent_moves(text, self._context)
        else:
            moves = caller_moves(text, self._context, in_passing=in_passing)
        self._context.note(speaker, text, moves)
        return Reading(tuple(moves))
