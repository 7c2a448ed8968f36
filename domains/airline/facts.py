"""What a traveller knows and wants, in the words that they use for it."""

from collections.abc import Sequence
from datetime import date as Date

from voicebench.world.goal import Fact

from .airline import Cabin, Segment

_COUNTS = ("no", "one", "two", "three", "four")
_INSURED = ("with insurance", "with travel insurance", "plus insurance", "insurance: yes")
_UNINSURED = ("no insurance", "no travel insurance", "without insurance", "without travel insurance")


def day_in_words(iso: str) -> str:
    day = Date.fromisoformat(iso)
    ending = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 20, "th")
    return f"{day:%B} {day.day}{ending}"


def cabin_in_words(cabin: str) -> str:
    return cabin.replace("_", " ")


def bags_in_words(count: int) -> str:
    return f"{_COUNTS[count]} checked bag{'s' * (count != 1)}"


def text_fact(value: str, say: str, *asked_as: str, rivals: tuple[str, ...] = ()) -> Fact:
    return Fact(value=value, kind="text", say=say or None, asked_as=asked_as, rivals=rivals)


def date_fact(iso: str) -> Fact:
    return Fact(
        value=iso, kind="date", say=f"On {day_in_words(iso)}.", asked_as=("which day", "what day", "when")
    )


def birth_fact(iso: str) -> Fact:
    return Fact(value=iso, kind="date", say=f"They were born on {day_in_words(iso)}, {iso[:4]}.")


def flight_fact(segments: Sequence[Segment], choice: str) -> Fact:
    asked_as = ("which flight", "which one", "which option", "time of day", "what time", "prefer")
    return Fact(value=segments[0]["flight_number"], kind="id", say=f"I'll take {choice}.", asked_as=asked_as)


def cabin_fact(cabin: Cabin) -> Fact:
    rivals = tuple(
        cabin_in_words(other) for other in ("basic_economy", "economy", "business") if other != cabin
    )
    return text_fact(cabin_in_words(cabin), f"In {cabin_in_words(cabin)}, please.", "class", rivals=rivals)


def kept_cabin(cabin: Cabin) -> dict[str, Fact]:
    say = f"I want to stay in {cabin_in_words(cabin)}."
    return {"cabin": cabin_fact(cabin).model_copy(update={"say": say})}


def kept_dates(segments: Sequence[Segment]) -> dict[str, Fact]:
    first, *rest = dict.fromkeys(each["date"] for each in segments)
    say = "I want to keep the same flights, on the same days."
    return {"date": Fact(value=first, kind="date", say=say, aliases=tuple(map(day_in_words, rest)))}


def insurance_fact(*, insured: bool) -> Fact:
    (value, *aliases), rivals = (_INSURED, _UNINSURED) if insured else (_UNINSURED, _INSURED)
    say = "Yes, I'd like the insurance." if insured else "No insurance, thank you."
    return Fact(value=value, kind="text", say=say, aliases=tuple(aliases), rivals=rivals)


def bags_fact(say: str, *counts: int) -> Fact:
    """The fact for checked bags. A read-back may give any of `counts`: the bags added, or the new total."""

    def ways(number: int) -> tuple[str, ...]:
        return (
            bags_in_words(number),
            bags_in_words(number).replace("checked ", ""),
            bags_in_words(number).replace("checked", "more"),
        )

    rivals = tuple(way for other in range(len(_COUNTS)) if other not in counts for way in ways(other))
    value, *aliases = dict.fromkeys(way for count in counts for way in ways(count))
    return Fact(
        value=value,
        kind="text",
        say=say,
        asked_as=("baggage", "luggage"),
        aliases=tuple(aliases),
        rivals=rivals,
    )
