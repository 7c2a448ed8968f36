"""A caller who is asked to use the keypad presses a number as well as saying it."""

import re

from voicebench.language.values import digits_in

_ASKS_FOR_KEYS = re.compile(r"\bkey in\b|\b(?:key|dial) ?pad\b", re.I)
_ASKS_FOR_HASH = re.compile(r"\b(?:pound|hash)\b", re.I)


def keys_to_press(question: str, answer: str) -> str:
    if not _ASKS_FOR_KEYS.search(question):
        return ""
    digits = max((span.digits for span in digits_in(answer)), key=len, default="")
    return f"{digits}#" if digits and _ASKS_FOR_HASH.search(question) else digits
