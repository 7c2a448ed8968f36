"""Phone numbers, dates and times in what a caller typed or said, and the same in the agent's words."""

import calendar
import datetime
import re
from contextlib import suppress

TODAY = datetime.date(2026, 3, 2)
MONTHS, WEEKDAYS = list(calendar.month_name), list(calendar.day_name)
ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: n for n, word in enumerate(f"{ONES} seventeen eighteen nineteen".split())}
NUMBERS |= {f"{word}th": n for word, n in NUMBERS.items()}
NUMBERS |= {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
TENS = {"twen": 20, "thir": 30, "for": 40, "fif": 50, "six": 60, "seven": 70, "eigh": 80, "nine": 90}
DATE = re.compile(
    rf"\b({'|'.join(MONTHS[1:])}),? (?:the )?(\d\d?)(?:st|nd|rd|th)?\b[,.]?(?: (\d{{4}}))?", re.I
)
TIME = re.compile(r"\b(\d\d?)(?:[:. -]?([0-5]\d))? ?(?:([ap])\.? ?m\b|o'clock)|\b(\d\d?)[:.]([0-5]\d)", re.I)


def in_figures(text):
    """Turns "June twelfth, nineteen eighty-four" into "june 12, 1984"."""
    text = re.sub(r"[a-z]+", lambda word: str(NUMBERS.get(word[0], word[0])), text.lower())
    tens = rf"\b({'|'.join(TENS)})t(?:y|ieth)\b(?:[ -]([1-9])\b)?"
    text = re.sub(tens, lambda match: str(TENS[match[1]] + int(match[2] or 0)), text)
    text = re.sub(r"\b(\d\d?)(?:st|nd|rd|th)? of ([a-z]+)", r"\2 \1", text)
    return re.sub(r"\b(19|20) (\d\d)\b(?!:)", r"\1\2", text)


def phone_in(text):
    digits = re.sub(r"\D", "", in_figures(text))
    return digits[-10:] if len(digits) >= 10 else None


def dates_in(text):
    """Calendar dates, or else the days that "today", "tomorrow" or a weekday mean."""
    found = re.findall(r"\d{4}-\d\d-\d\d", text)
    for month, day, year in DATE.findall(in_figures(text)):
        with suppress(ValueError):
            found.append(str(datetime.date(int(year or TODAY.year), MONTHS.index(month.title()), int(day))))
    ahead = {name: (number - TODAY.weekday() - 1) % 7 + 1 for number, name in enumerate(WEEKDAYS)}
    ahead |= {"Today": 0, "Tomorrow": 1}
    names = [word.title() for word in re.findall(r"[a-z]+", text, re.I)]
    return found or [str(TODAY + datetime.timedelta(ahead[name])) for name in names if name in ahead]


def times_in(text):
    found = []
    text = re.sub(r"(?<=\d)-(?=\d)", "", DATE.sub("", in_figures(text)))  # ASR writes 2:45 as "24-5"
    for match in TIME.finditer(text):
        hour, minute = int(match[1] or match[4]), match[2] or match[5] or "00"
        afternoon = match[3].lower() == "p" if match[3] else hour < 8 or hour >= 12
        found.append(f"{hour % 12 + 12 * afternoon:02}:{minute}")
    return found


def say_date(date):
    day = datetime.date.fromisoformat(date)
    return f"{day:%A, %B} {day.day}"


def say_time(time):
    return f"{datetime.time.fromisoformat(time):%I:%M %p}".lstrip("0").replace(":00", "")


def say_when(slot):
    return f"{say_date(slot['date'])} at {say_time(slot['time'])}"
