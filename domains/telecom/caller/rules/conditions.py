"""What the words of an "if" claim about a thing on the phone."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicebench.language.tokens import any_of

from ..steps import PERMISSIONS, SWITCHES, PhoneStep, StepCondition, fault_of
from .operations import state_in

_SOUNDS_HEALTHY = any_of(
    r"active|correct|fine|okay|good|right|excellent|works?|working|helps?|fix\w*|resolve\w*|improve\w*|set",
    r"granted|see|have|there|can|sends?|goes|internet|5g|back|listed|filled|present|allowed|enabled|any|got",
)
_SOUNDS_FAULTY = any_of(
    r"not|no|nothing|still|missing|wrong|incorrect|broken|empty|blank|slow|poor|[23]g|4g only|fails?|off",
    r"denied|other than|anything (?:but|else)|less than|persists?|continues|trouble|problems?|issues?",
)
_PART_OF = {"apn": "mmsc"} | dict.fromkeys(PERMISSIONS, "permissions")
_ABROAD = re.compile(r"\byou are (not )?(?:\w+ )?(?:(abroad|overseas|travell?ing|out of the country)|home)\b")


def condition_on(subject: str, words: str, *, negated: bool = False) -> StepCondition:
    if subject in SWITCHES:
        state = state_in(words) or ("off" if re.search(r"\bnot\b", words) else "on")
        return StepCondition(subject, "off" if state == "off" else "on", negated)
    if subject == "sim" and ("missing" in words) != ("locked" in words):
        is_denied = bool(re.search(r"\bnot (?:missing|locked)", words))
        return StepCondition(subject, "missing" if "missing" in words else "locked", negated != is_denied)
    is_healthy = _SOUNDS_HEALTHY.search(words) and not _SOUNDS_FAULTY.search(words)
    return StepCondition(subject, "good" if is_healthy else "bad", negated)


def as_needed(steps: Sequence[PhoneStep]) -> list[PhoneStep]:
    """The steps, with "if X ..., fix X" read as "if X is faulty", so a misread negation is harmless."""
    meant: dict[StepCondition | None, StepCondition] = {}
    for step in steps:
        if (stated := step.condition) and step.verb in ("on", "off", "do") and step.mends:
            is_same = stated.subject in (step.subject, _PART_OF.get(step.subject))
            if is_same and step.subject != "sim":
                meant.setdefault(stated, fault_of(stated.subject))
    return [replace(step, condition=meant.get(step.condition, step.condition)) for step in steps]


def place_in(words: str) -> StepCondition | None:
    found = _ABROAD.search(words)
    return StepCondition("caller", "abroad", negated=bool(found[1]) == bool(found[2])) if found else None
