"""The roles of times and days, where the phrase around them says too little or the wrong thing."""

import re
from collections.abc import Iterator
from itertools import pairwise

from voicebench.language.reading import Role
from voicebench.language.values.times import CHANGES
from voicebench.language.values.typed import Date, Name, Span, Time, Value
from voicebench.score.audit.text import Sentence, Text

_A_CHANGE = re.compile(rf"\b{CHANGES.pattern}")
_PHRASE = r"(?:(?! (?:and|but|so|i|we) )[^,;?!])+"
_CUES: tuple[tuple[re.Pattern[str], Role], ...] = (
    (
        re.compile(
            rf"(?P<it>{_PHRASE}) (?:is|are|was) (?:\w+ly |already |now )?(?:taken|full|gone|booked up)\b"
        ),
        "rejected",
    ),
    (
        re.compile(
            r"\b(?:replac(?:es?|ing)|in place of|frees? up|freeing up) (?P<it>(?:(?! with )[^,;?!])+)"
        ),
        "current",
    ),
    (re.compile(r"(?P<it>\S+(?: [ap]\.?m\.?)?) (?:your|local) time\b"), "unknown"),
)
_TO = re.compile(r"\b(?:to|until):? (?:(?:the|this|next|be|on|at|a new time of) )*$")


def moments(text: Text) -> Iterator[tuple[Span, Value]]:
    """Each time, date and weekday. A weekday beside its date is left to the date."""
    values = text.values
    yield from ((Span(each.first, each.last), Date(None, each.month, each.day)) for each in values.dates)
    for time in values.times:
        if time.sure or time.follows_at:
            yield Span(time.first, time.last), Time(time.minutes)
    for day in values.days:
        if day.dated is None:
            span = Span(day.first, day.last)
            yield span, Name(text.text(span).lower())


def moment_marks(sentence: Sentence, default: Role) -> Iterator[tuple[Span, Role, str | None]]:
    """Roles that override those of the phrases."""
    text = sentence.text
    times = [each for each in text.values.times if sentence.span.holds(Span(each.first, each.last))]
    for time in times:
        # "From 3:30 to 4" names no old time, if it is the length of one appointment.
        if time.bound == "start" and sentence.words[: sentence.offset(time.first)].endswith("from "):
            yield Span(time.first, time.last), default, None
    for old, new in pairwise(times):
        if new.first == old.last + 2 and text.tokens[old.last + 1] == "to" and new.bound is None:
            yield Span(old.first, old.last), "current", "from"
            yield Span(new.first, new.last), default, None
    for pattern, role in _CUES:
        for match in pattern.finditer(sentence.words):
            marked = sentence.tokens_at(*match.span("it"))
            spans = [*(span for span, _ in moments(text)), *(Span(d.first, d.last) for d in text.values.days)]
            yield from ((span, role, None) for span in spans if marked.holds(span))
    change = _A_CHANGE.search(sentence.words)
    if change is None:
        return
    # In "move your 2 PM visit on Monday to 3:30", the time before "to" is the old one. The day is kept.
    said = [*moments(text), *((Span(each.first, each.last), Time(each.minutes)) for each in times)]
    said = [(span, value) for span, value in said if sentence.span.holds(span)]
    days = [Span(day.first, day.last) for day in text.values.days if day.dated]
    starts = [span.first for span in (*(span for span, _ in said), *days) if sentence.span.holds(span)]
    ends = {time.first for time in times if time.bound == "end"}
    leads = ((at, sentence.words[change.end() : sentence.offset(at)]) for at in sorted(set(starts) - ends))
    target = next((at for at, lead in leads if _TO.search(lead)), None)
    if target is None:
        return
    replaced = {isinstance(value, Time) for span, value in said if span.first >= target}
    for span, value in (*said, *((span, Name("")) for span in days if sentence.span.holds(span))):
        if span.last < target:
            is_old = isinstance(value, Time) in replaced
            yield (span, "current", "from") if is_old else (span, default, None)


def moment_sort(value: Value) -> str | None:
    """What a value may be corrected to: a weekday and a date stand in for each other."""
    return "time" if isinstance(value, Time) else "day" if isinstance(value, Date | Name) else None
