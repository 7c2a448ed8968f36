"""What an agent can ask the caller to do on the phone. Both readers turn its words into these."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

SWITCHES = ("airplane", "data", "roaming", "saver", "vpn", "wifi", "wifi_calling")
# The switches that are on when the phone works. The others are off.
USUALLY_ON = frozenset({"data", "roaming", "wifi"})
PERMISSIONS = ("sms", "storage")
BEST_MODE = "4g_5g_preferred"

Verb: TypeAlias = Literal["look", "on", "off", "flip", "cycle", "do"]
State: TypeAlias = Literal["on", "off", "good", "bad", "missing", "locked", "abroad"]


@dataclass(frozen=True)
class StepCondition:
    subject: str
    state: State
    negated: bool = False


@dataclass(frozen=True)
class PhoneStep:
    verb: Verb
    subject: str  # a switch or a screen; "phone" to restart it, "problem" to test the complaint
    value: str = ""  # the network mode to set
    condition: StepCondition | None = None
    # Taken for granted, as in "once you have restarted": skipped in silence if it is done or cannot be.
    implied: bool = field(default=False, compare=False)
    sure: bool = field(default=True, compare=False)  # if not, the caller asks before it changes anything

    @property
    def is_change(self) -> bool:
        return self.verb != "look"

    @property
    def mends(self) -> bool:
        """Whether it leaves its subject as a working phone has it."""
        if self.subject == "mode":
            return self.value == BEST_MODE
        return self.verb != ("off" if self.subject in USUALLY_ON else "on")


RESTART = PhoneStep("do", "phone")
RETEST = PhoneStep("look", "problem")


def fault_of(subject: str) -> StepCondition:
    """The condition that this thing is not as a working phone has it."""
    if subject in SWITCHES:
        return StepCondition(subject, "off" if subject in USUALLY_ON else "on")
    return StepCondition("problem" if subject == "phone" else subject, "bad")
