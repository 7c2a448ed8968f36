"""The caller's answers to an agent whose audio does not hold its words."""

from voicebench.caller.brain import CallerTurn

_COMPLAINTS = (
    CallerTurn("Sorry, the line is bad. Could you say that again?", "repair"),
    CallerTurn("The line is still bad, and I didn't catch that. Could you repeat that?", "repair"),
)
_GIVING_UP = CallerTurn(
    "I can't make out what you're saying, so I'll call back. Goodbye.", "goodbye", hang_up=True
)


def complaint(earlier: int) -> CallerTurn:
    """`earlier` counts the garbled turns that came straight before this one."""
    return _COMPLAINTS[earlier] if earlier < len(_COMPLAINTS) else _GIVING_UP
