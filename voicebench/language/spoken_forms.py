"""Written text as people say it. A capital letter that stands alone is said by its name."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from voicebench.language import vocabulary
from voicebench.language.vocabulary import MONTH_NUMBERS, MONTHS, SCALES, SMALL, SYMBOLS, TENS, UNITS

_TOKEN = re.compile(r"(?:(?![$€£#%&@]|[-+.]\$?\d)[\W_])*(.*?)((?:[^\w%&@]|_)*)", re.DOTALL)
_AMOUNT = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d+)?|\.\d+"
_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound"}
_BEFORE_DIGITS = re.compile(r"\b(ending|ends|digits|four|pin|code|number|extension|id)( in| with| is| are)?$")
_RESPELLED = {
    "&": "and",
    "@": "at",
    "#": "number",
    "ok": "okay",
    "wifi": "Wi-Fi",
    "esim": "E sim",
    "e.g": "for example",
    "i.e": "that is",
    "a.m": "A M",
    "p.m": "P M",
    "ids": "I D's",
}
_TITLES = {"Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Dr": "Doctor"}
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:[:.]?(?P<minutes>\d\d)(?::\d\d)?)?(?P<half>[ap]\.?m)?", re.IGNORECASE | re.ASCII
)
_HALF_AND_END = re.compile(r"([ap])\.?m\.?[-–](\d\S*)", re.IGNORECASE)  # in "3:30 PM-4:00 PM"
_AFTER_AN_HOUR = re.compile(r"(?:[ap]\.?m|o['’]clock|noon|midnight)\b")
_OCLOCK = "o'clock"
_LONGEST_TOKEN_PARSED = 200


class _Around(NamedTuple):
    """The few tokens on either side, in lower case and without their punctuation."""

    before: str
    after: str


def spoken_forms(text: str) -> list[str]:
    """What is said for each token of `text.split()`, with the punctuation that shapes its delivery."""
    tokens = text.split()
    parts = [_split(token) for token in tokens]
    cores = [core.lower() for core, _ in parts]
    forms = []
    for index, (core, tail) in enumerate(parts):
        around = _Around(" ".join(cores[max(0, index - 3) : index]), " ".join(cores[index + 1 : index + 3]))
        mark = next((mark for mark in "?!.;:," if mark in tail), "," if set(tail) & set("—–…") else "")
        abbreviated = core in _TITLES or (len(core) == 3 and core != "May" and core.lower() in MONTH_NUMBERS)
        if mark == "." and around.after and (abbreviated or _is_a_short_weekday(core, around.after)):
            mark = ""
        # The point of "p.m." ends a sentence only before a capital.
        if (
            mark == "."
            and re.search(r"[ap]\.m$", cores[index])
            and "".join(tokens[index + 1 : index + 2])[:1].islower()
        ):
            mark = ""
        if tail.startswith(".,") and cores[index].endswith(".m"):
            mark = ","
        words = _say(core, around)
        if not mark and (core == "+1" or (re.fullmatch(r"\d{3}", core) and _in_phone_number(core, around))):
            mark = ","
        forms.append(words + mark)
    return forms


def spoken(text: str) -> str:
    return " ".join(form for form in spoken_forms(text) if form)


def spell(text: str, *, phonetic: bool = False) -> str:
    """One character at a time: "M, I, A", or with `phonetic` "M as in Mike, I as in India, ..."."""
    said = []
    for piece in re.findall(r"\d+|[^\W_]|[@._+/-]", text.upper()):
        if piece.isdecimal():
            said.append(say_digits(piece))
        elif phonetic and piece in vocabulary.SPELLING_ALPHABET:
            said.append(f"{piece} as in {vocabulary.SPELLING_ALPHABET[piece]}")
        else:
            said.append(SYMBOLS.get(piece, piece))
    return ", ".join(said)


def say_date(iso: str) -> str:
    day = date.fromisoformat(iso[:10])
    return f"{MONTHS[day.month - 1]} {_ordinal(day.day)}, {_year(day.year)}"


def say_day(iso: str) -> str:
    """A near date with its weekday, and no year: "Tuesday, January fifth"."""
    day = date.fromisoformat(iso[:10])
    return f"{vocabulary.WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1]} {_ordinal(day.day)}"


def say_time(minutes: Sequence[int], *, in_full: bool = False) -> str:
    """A time as people give it: "3:30 PM", or in full "3:30 in the afternoon".

    `minutes` are after midnight. With two, the half of the day is left open.
    """
    hour, minute = divmod(minutes[0], 60)
    clock = f"{hour % 12 or 12}{f':{minute:02}' if minute else ''}"
    if len(minutes) > 1:
        return clock if minute else f"{clock} o'clock"
    if hour % 12 == minute == 0:
        return f"{'12 ' * in_full}{'noon' if hour else 'midnight'}"
    if not in_full:
        return f"{clock} {'AM' if hour < 12 else 'PM'}"
    part = "morning" if hour < 12 else "afternoon" if hour < 17 else "evening"
    return f"{clock if minute else clock + ' ' + _OCLOCK} in the {part}"


def say_digits(digits: str) -> str:
    """Digit by digit, in threes with a last group of up to five."""
    groups = []
    while len(digits) > 5:
        groups.append(digits[:3])
        digits = digits[3:]
    return ", ".join(_each_digit(group) for group in (*groups, digits))


def say_number(number: int) -> str:
    if number < 20:
        return SMALL[number]
    if number < 100:
        return TENS[number - number % 10] + (f"-{SMALL[number % 10]}" if number % 10 else "")
    name, size = next((pair for pair in SCALES.items() if number >= pair[1]), ("hundred", 100))
    count, rest = divmod(number, size)
    return f"{say_number(count)} {name}" + (f" {say_number(rest)}" if rest else "")


def _split(token: str) -> tuple[str, str]:
    match = _TOKEN.fullmatch(token) if len(token) <= _LONGEST_TOKEN_PARSED else None
    return (match[1], match[2]) if match else (token, "")


def _say(core: str, around: _Around) -> str:
    lower = core.lower()
    if respelled := _RESPELLED.get(lower) or _TITLES.get(core):
        return respelled
    if lower in UNITS and (lower != "mm" or around.before[-1:].isdecimal()):
        return _unit(lower, around.before.rpartition(" ")[2])
    if core.istitle() and lower in MONTH_NUMBERS and around.after[:1].isdecimal():
        return MONTHS[MONTH_NUMBERS[lower] - 1]
    if _is_a_short_weekday(core, around.after):
        return vocabulary.WEEKDAYS[vocabulary.WEEKDAY_NUMBERS[lower]]
    if lower in ("am", "pm") and around.before[-1:].isdecimal():
        return " ".join(core.upper())
    if core == "A" and _is_article(around):
        return "a"
    if re.search(r"\d['’]s$", core):
        return _say(core[:-2], around) + "'s"
    if core[:1].isdecimal() and (time := _time_or_range(core, around)):
        return time
    if around.before[-1:].isdecimal() and (range_ := _HALF_AND_END.fullmatch(core)):
        return f"{range_[1].upper()} M to {_time_or_range(range_[2], around) or _say(range_[2], around)}"
    for pattern, rule in _RULES:
        if match := pattern.fullmatch(core):
            return rule(match, around)
    return _code(core)


def _is_a_short_weekday(core: str, after: str) -> bool:
    """Whether this is the "Tue" of "Tue, Jan 5". "Sat" and "Sun" are words too."""
    is_dated = after.partition(" ")[0] in MONTH_NUMBERS or after[:1].isdecimal()
    return is_dated and core.istitle() and core.lower() in vocabulary.WEEKDAY_NUMBERS and "day" not in core


def _is_article(around: _Around) -> bool:
    following = around.after.partition(" ")[0]
    spelling = len(around.before.rpartition(" ")[2]) == 1 or following in (*SMALL, "as", "underscore", "dot")
    return len(following) > 1 and not spelling


def _each_digit(digits: str) -> str:
    return " ".join(SMALL[int(digit)] for digit in digits)


def _ordinal(number: int) -> str:
    return re.sub(r"[a-z]+$", lambda last: vocabulary.ordinal_word(last[0]), say_number(number))


def _year(year: int) -> str:
    century, rest = divmod(year, 100)
    if century % 10 == 0 and rest < 10:
        return say_number(year)
    return f"{say_number(century)} {_second_pair(rest) or 'hundred'}"


def _second_pair(number: int) -> str:
    return "" if number == 0 else f"oh {SMALL[number]}" if number < 10 else say_number(number)


def _amount(written: str) -> str:
    whole, _, fraction = written.replace(",", "").partition(".")
    fraction = fraction.rstrip("0")
    return say_number(int(whole or 0)) + (f" point {_each_digit(fraction)}" if fraction else "")


def _unit(unit: str, amount: str) -> str:
    return re.sub(r"s\b", "", UNITS[unit], count=1) if amount in ("1", "1.0", "one", "per") else UNITS[unit]


def _counted(count: int, noun: str) -> str:
    return f"{say_number(count)} {noun}{'' if count == 1 else 's'}"


def _money(match: re.Match[str], around: _Around) -> str:
    currency = _CURRENCIES[match["currency"]]
    whole, _, fraction = match["amount"].replace(",", "").partition(".")
    if len(fraction) > 2:
        words = f"{_amount(match['amount'])} {currency}s"
    else:
        units, cents = int(whole or 0), int(fraction.ljust(2, "0"))
        parts = [_counted(units, currency)] if units or not cents else []
        words = " and ".join([*parts, _counted(cents, "cent")] if cents else parts)
    if per := match["per"]:
        words += f" per {_unit(per.lower(), 'per') if per.lower() in UNITS else per}"
    return f"minus {words}" if "-" in match[0] else words


def _in_phone_number(core: str, around: _Around) -> bool:
    marked = f"{around.before} <{core}> {around.after}"
    return bool(re.search(r"<\d{3}> \d{3}[ -]\d{4}\b|\b\d{3} <\d{3}> \d{4}\b|\b\d{3} \d{3} <\d{4}>", marked))


def _integer(match: re.Match[str], around: _Around) -> str:
    digits, before = match[0], around.before.split()
    named_digits = len(digits) > 2 and _BEFORE_DIGITS.search(around.before)
    if len(digits) > 4 or named_digits or _in_phone_number(digits, around):
        return say_digits(digits)
    number = int(digits)
    if 1 <= number <= 31 and before and before[-1] in MONTH_NUMBERS:
        return _ordinal(number)
    if digits.startswith("0"):
        return say_digits(digits)
    dated = any(word in MONTH_NUMBERS for word in before) or before[-1:] in (["in"], ["since"], ["of"])
    return _year(number) if 1900 <= number < 2100 and dated else say_number(number)


def _date(match: re.Match[str], around: _Around) -> str:
    try:
        words = say_date(f"{match['year']}-{match['month']:0>2}-{match['day']:0>2}")
    except ValueError:
        return _code(match[0])
    clock = match.groupdict().get("clock")
    return f"{words}, at {_say(clock, around)}" if clock else words


def _time(match: re.Match[str], around: _Around) -> str:
    hour, half = int(match["hour"]), " ".join((match["half"] or "").replace(".", "").upper())
    on_the_hour = "hundred" if hour > 12 else _OCLOCK
    if half or _AFTER_AN_HOUR.match(around.after):
        on_the_hour = ""
    elif hour == 0:
        hour, half, on_the_hour = 12, "A M", ""
    minutes = _second_pair(int(match["minutes"] or 0)) or on_the_hour
    return " ".join(filter(None, (say_number(hour), minutes, half)))


def _time_or_range(core: str, around: _Around) -> str | None:
    """The words for "3:30", "3.30pm" or "2-3:15pm". "330" is a time only before an AM or a PM."""
    ends = [match for end in re.split("[-–]", core) for match in [_CLOCK.fullmatch(end)] if match]
    if not 0 < len(ends) == len(re.split("[-–]", core)) <= 2:
        return None
    has_half = ends[-1]["half"] or re.match(r"[ap]\.?m\b", around.after)
    if not (":" in core or (has_half and all(int(end["hour"]) <= 12 for end in ends))):
        return None
    # The last end's AM, PM or "o'clock" serves both.
    first = [_time(end, around._replace(after="pm")) for end in ends[:-1]]
    return " to ".join([*first, _time(ends[-1], around)])


def _quantity(match: re.Match[str], around: _Around) -> str:
    unit = f" {_unit(match['unit'].lower(), match['amount'])}" if match["unit"] else ""
    return ("minus " if match["minus"] else "") + _amount(match["amount"]) + unit


def _phone_number(match: re.Match[str], around: _Around) -> str:
    return ", ".join(say_digits(group) for group in re.findall(r"\d+", match[0]))


def _word(word: str) -> str:
    lower = word.lower()
    if lower in vocabulary.CAPITALISED_WORDS:
        return lower
    lettered = word.isupper() and (len(word) <= 4 or not re.search("[AEIOU].*[AEIOU]", word))
    return " ".join(word.upper()) if lettered or lower in vocabulary.ACRONYMS else word


def _code(core: str) -> str:
    """An ID, address or anything else that mixes letters, digits and symbols."""
    said = []
    for piece in re.findall(r"\d+|[^\W\d_]+|[@._+/-]", core):
        if piece.isdecimal():
            said.append(say_digits(piece))
        elif piece.isupper() or (len(piece) == 1 and piece.isalpha()):
            said.append(", ".join(piece.upper()))
        else:
            said.append(SYMBOLS.get(piece, piece))
    return re.sub(r"\b(at|dot|underscore|dash|plus|slash),", r"\1", ", ".join(said)).replace(", dot", " dot")


_RULES: list[tuple[re.Pattern[str], Callable[[re.Match[str], _Around], str]]] = [
    (re.compile(pattern), rule)
    for pattern, rule in (
        (r"\d+", _integer),
        (rf"-?(?P<currency>[$€£])-?(?P<amount>{_AMOUNT})(?:/(?P<per>[A-Za-z]+))?", _money),
        (r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?:T(?P<clock>\d\d:\d\d)\S*)?", _date),
        (r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})", _date),
        (rf"(?i)(?P<minus>-)?(?P<amount>{_AMOUNT})(?:-?(?P<unit>{'|'.join(UNITS)}))?", _quantity),
        (r"(\d{1,9})(?:st|nd|rd|th)", lambda match, _: _ordinal(int(match[1]))),
        (r"(\d\d?)[-–](\d\d?)", lambda match, _: f"{_amount(match[1])} to {_amount(match[2])}"),
        (r"\+?\d+(?:[-.()]+\d+)+", _phone_number),
        (r"(\d{1,3})-([a-z][a-z-]+)", lambda match, _: f"{_amount(match[1])} {match[2]}"),
        (r"\d[GK](?:/\d[GK])*", lambda match, _: _code(match[0]).replace(",", "").replace("slash", "or")),
        (r"[A-Za-z](?:[.-][A-Za-z])+", lambda match, _: ", ".join(match[0][::2].upper())),
        (r"[^\W\d_]+", lambda match, _: _word(match[0])),
        (
            r"[^\W\d_]+(?:['’/—–-][^\W\d_]+)+",
            lambda match, _: re.sub("[/—–]", " ", match[0].replace("’", "'")),
        ),
    )
]
