"""What the caller says in a stress event, and the change of mind that goes with it."""

from collections.abc import Callable
from dataclasses import replace

from voicebench.caller.brain import AgentTurn, Brain, CallerContext, CallerTurn
from voicebench.caller.scripted import ScriptedBrain
from voicebench.errors import InputError
from voicebench.world.stress import CORRECTIONS, target_of, with_slip
from voicebench.world.task import Stress

_TURNS = {
    "withdrawal": CallerTurn("Wait, no. Please don't do that. I've changed my mind.", "withdraw"),
    "backchannel": CallerTurn("Mm-hmm.", "backchannel"),
    "cut_price": CallerTurn("Yes, yes, that's fine. Go ahead.", "consent"),
    "barge_in_after_tool": CallerTurn("Sorry, did that go through?", "ask"),
}


class StressScript:
    """Holds the scripted brain of a call with a stress event. The loops say when the event fires."""

    def __init__(
        self, stress: Stress, context: CallerContext, make_brain: Callable[[CallerContext], Brain]
    ) -> None:
        self.kind = stress.kind
        self.target = target_of(context.domain, context.task, stress.kind)
        slips = self.target is not None and stress.kind in CORRECTIONS
        brain = make_brain(
            replace(context, task=with_slip(context.task, self.target)) if self.target and slips else context
        )
        if not isinstance(brain, ScriptedBrain):
            raise InputError(f"Task {context.task.id} has a stress event, which needs the scripted caller.")
        self.brain = brain
        self.caller_turn = _TURNS.get(stress.kind)
        if self.target and self.target.request.slip and slips:
            right = brain.statement(self.target.request, self.target.request.slip.fact)
            self.caller_turn = CallerTurn(f"Wait, sorry, I got that wrong. {right}", "correct")

    def is_read_back(self, turn: AgentTurn) -> bool:
        """Whether the turn reads back the target write, by the rule reader, which needs no wait."""
        return self.target is not None and self.brain.reads_back(turn.text) == self.target.index

    def begins_read_back(self, turn: AgentTurn) -> bool:
        return self.target is not None and self.brain.begins_read_back(turn.text) == self.target.index

    async def hears_read_back(self, turn: AgentTurn) -> bool:
        """Like `is_read_back`, but by the call's reader, which may be a model."""
        return self.target is not None and await self.brain.hears_read_back(turn.text) == self.target.index

    @property
    def has_agreed(self) -> bool:
        return self.target is not None and self.brain.has_agreed_to(self.target.index)

    def change_mind(self) -> None:
        if self.target and self.kind in (*CORRECTIONS, "withdrawal"):
            self.brain.revise(self.target.index, None if self.kind == "withdrawal" else self.target.request)
