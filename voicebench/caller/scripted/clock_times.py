"""Times of day in a text, written or spoken."""

import re

from voicebench.caller.scripted.words import plain

_HOURS = ("twelve", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_MINUTES = {"oh five": 5, "ten": 10, "fifteen": 15, "twenty five": 25, "twenty": 20, "thirty five": 35}
_MINUTES |= {"thirty": 30, "forty five": 45, "forty": 40, "fifty five": 55, "fifty": 50}
_OFFSETS = {"half past": 30, "quarter past": 15, "quarter after": 15, "quarter to": -15}
_TIME = re.compile(
    rf"\b(?:(?P<offset>{'|'.join(_OFFSETS)}) )?(?P<hour>[012]?\d|{'|'.join(_HOURS)})"
    rf"(?:(?P<colon>h)(?P<digits>[0-5]\d)| (?P<words>{'|'.join(_MINUTES)}))?"
    r" ?(?P<half>[ap] ?m|in the morning|in the afternoon|in the evening|at night|o clock)?\b"
)
_HALF_A_DAY = 12 * 60


def times_in(text: str, *, sure: bool = False) -> list[set[int]]:
    """Each time of day, as the set of minutes after midnight that it may mean.

    With `sure`, one that could be a price is left out.
    """
    words = re.sub(r"\b(?:noon|midday)\b", "12 pm", plain(re.sub(r"(?<=\d):(?=\d\d)", "h", text)))
    times = []
    for found in _TIME.finditer(words):
        follows_at = words[: found.start()].endswith(" at ")
        is_plain = found["offset"] or found["colon"] or found["half"]
        if not (is_plain or (found["words"] and (follows_at or not sure)) or (follows_at and not sure)):
            continue
        hour = int(found["hour"]) if found["hour"].isdecimal() else _HOURS.index(found["hour"])
        minutes = int(found["digits"] or _MINUTES.get(found["words"], 0)) + _OFFSETS.get(found["offset"], 0)
        early = hour % 12 * 60 + minutes
        half = found["half"] or "o clock"
        if half != "o clock":
            times.append({early if half in ("am", "a m", "in the morning") else early + _HALF_A_DAY})
        elif hour > 12 or found["hour"].startswith("0"):
            times.append({hour * 60 + minutes})
        else:
            times.append({early, early + _HALF_A_DAY})
    return times
