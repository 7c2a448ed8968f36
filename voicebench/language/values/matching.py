"""Whether two pieces of text say the same thing."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from voicebench.language import vocabulary
from voicebench.language.spoken_forms import spoken_forms
from voicebench.language.tokens import alphanumerics, tokenise, without_contractions
from voicebench.language.values.dates import DateSpan, dates_in
from voicebench.language.values.numbers import NumberSpan, numbers_in
from voicebench.language.values.scan import Values
from voicebench.language.values.spelling import SpelledSpan, digits_in, spelled_in
from voicebench.language.values.terms import COUNTING_WORDS, NUMBER_WORDS, Terms, read_ordinal
from voicebench.language.values.times import TimeSpan, time_of, times_in
from voicebench.log.events import Detail

# "It is 7 in total" may state a price; "7 GB" and "7 days" do not.
_AFTER_A_BARE_PRICE = ("", "in", "for", "to", "on", "and", "which", "total", "altogether", "plus", "per")
_SHORTEST_GROUPED_CODE = 7
_SHORTEST_CODE = 3
_A_YEAR = 366
_NUMBERS_IN_WORDS = COUNTING_WORDS.union(
    vocabulary.SCALES, ("hundred", "half", "double", "triple", "dollar", "buck")
)
_NOT_A_DIGIT, _LETTERS = re.compile(r"\D"), re.compile("[a-z]+")
_MAY_RUN_ON = re.compile(r"(?:[2-9]0|[1-9][0-9]{2,}|[1-9][0-9]{0,2}(?:,[0-9]{3})+)[,.;:?!]?")
_VARIANTS = [
    (re.compile(rf"\b(?:{pattern})\b"), standard)
    for pattern, standard in (
        (r"wi fi", "wifi"),
        (r"e mail", "email"),
        (r"all right", "alright"),
        (r"(it|that|there|what|here|he|she)'s", r"\1 is"),
        (r"gigs?|gigabyte", "gigabytes"),
        (r"mm hmm|mhm|mmhmm|mm hm", "mhm"),
        (r"cancelled", "canceled"),
    )
]


def normalised_words(text: str) -> list[str]:
    """Lower-case words for a word error rate. Each digit and each spelled letter is a word."""
    return list(_normalised_words(text))


@lru_cache(maxsize=4096)
def _normalised_words(text: str) -> tuple[str, ...]:
    said = _spoken_apart(text)
    tokens = said.split()
    taken = [False] * len(tokens)

    def replace(first: int, last: int, words: str) -> None:
        if not any(taken[first : last + 1]):
            tokens[first : last + 1] = [words] + [""] * (last - first)
            taken[first : last + 1] = [True] * (last - first + 1)

    for day in dates_in(said):
        replace(day.first, day.last, f"{vocabulary.MONTHS[day.month - 1]} {day.day} {day.year or ''}")
    for time in times_in(said):
        if time.sure:
            replace(time.first, time.last, _plain_time(time))
    for number in numbers_in(said):
        if number.is_money or number.value < 0 or (number.value % 1 and number.other_value is None):
            words = f"{number.value:f}".rstrip("0").rstrip(".").replace(".", " point ").replace("-", "minus ")
            replace(number.first, number.last, words + " dollars" * number.is_money)
    for run in digits_in(" ".join("x" if done else token for token, done in zip(tokens, taken, strict=True))):
        rest = Terms(tokens[run.last])[-1].text
        # The token may go on past its digits: "twenty-first", "thirty-day".
        if read_ordinal(Terms(rest), 0) is None:
            is_unit = "-" in tokens[run.last] and not digits_in(f"1 {rest}")[0].last
            replace(run.first, run.last, f"{run.digits} {rest if is_unit else ''}")
    plain = " ".join(re.findall(r"\d|[^\W\d_]+(?:'[^\W\d_]+)?", _folded(" ".join(tokens))))
    plain = without_contractions(plain)
    for pattern, standard in _VARIANTS:
        plain = pattern.sub(standard, plain)
    return tuple(plain.replace("'", "").split())


def _spoken_apart(text: str) -> str:
    """`spoken`, but a numeral stays one where its words would run into the next number's: "20 1"."""
    tokens, forms = text.split(), spoken_forms(text)
    for at, following in enumerate(forms[1:]):
        if _MAY_RUN_ON.fullmatch(tokens[at]) and re.split(r"\W", following)[0] in NUMBER_WORDS:
            forms[at] = tokens[at]
    return " ".join(filter(None, forms))


def _plain_time(time: TimeSpan) -> str:
    """One form for "3:30 PM", "3.30pm" and "half past three in the afternoon"."""
    hour, minute = divmod(time.minutes[0], 60)
    half = "" if len(time.minutes) > 1 else " a m" if hour < 12 else " p m"
    return f"{hour % 12 or 12}{f':{minute:02}' if minute else ''}{half}"


def sounds_like(a: str, b: str) -> float:
    """From 0 to 1. Spellings of one name ("Jon Smyth", "John Smith") score 0.8 or more."""
    from jellyfish import metaphone
    from rapidfuzz.distance import Indel

    one, other = (tokenise(_folded(name).replace("'", "")) for name in (a, b))
    if not one or not other:
        return 0.0
    letters = Indel.normalized_similarity("".join(one), "".join(other))
    keys = ["".join(metaphone(word) for word in words) for words in (one, other)]
    # Metaphone drops vowels and digits, so the spelling keeps a share.
    return max(letters, 0.65 * Indel.normalized_similarity(*keys) + 0.35 * letters) if all(keys) else letters


def mentions(text: str, fact: str) -> bool:
    """Whether `text` states `fact`: a number, date or time by its meaning, and else by its whole words."""
    whole = (0, len(fact.split()) - 1)
    time = time_of(fact)
    if time and time.sure and (time.first, time.last) == whole:
        is_said = any(said.means(time) for said in times_in(text))
        if not (is_said and dates_in(fact)):
            return is_said
    if any((day.first, day.last) == whole for day in dates_in(fact)):
        wanted = dates_in(fact)[0]
        return any(
            (day.month, day.day) == (wanted.month, wanted.day) and wanted.year in (None, day.year)
            for day in dates_in(text)
        )
    characters = alphanumerics(fact).upper()
    is_code = len(characters) >= _SHORTEST_CODE and not re.search(r"[$€£%]|\d\.\d", fact)
    if is_code and characters.isdecimal() and _says_digits(text, characters):
        return True
    for number in numbers_in(fact):
        if (number.first, number.last) == whole and (len(Terms(fact)) == 1 or not number.unit):
            return any(said.means(number.value) and _same_unit(said, number) for said in numbers_in(text))
    if is_code and any(alphanumerics(run.text) == characters for run in spelled_in(text)):
        return not characters.isdecimal() or _says_digits(text, characters)
    if re.search(rf"(?<![\w.,$-]){re.escape(_folded(fact.strip()))}(?!\w|[.,-]\d)", _folded(text)):
        return True
    if [run.text for run in spelled_in(fact)] == [characters] and re.search(r"\d", fact) and whole == (0, 0):
        return False  # an ID's letters may be the end of a longer ID
    # Digits are glued to their neighbours so that "2 GB" is not found in "12 GB" or "0.2 GB".
    wanted_words, words = (
        re.sub(
            r"(?<=\d) (point )?(?=\d)", lambda gap: "." if gap[1] else "", " ".join(normalised_words(part))
        )
        for part in (fact, text)
    )
    return f" {wanted_words} " in f" {words} "


def mentions_day(text: str, iso: str, today: date | None) -> bool:
    """Whether the text gives that date, or else a weekday that may be it. A wrong weekday spoils a date."""
    said, wanted = Values(text), date.fromisoformat(iso[:10])
    fits = [(day, day.fits(wanted, today)) for day in said.days]
    misnamed = [day.dated for day, fit in fits if fit == "no"]
    if any(each.means(iso) and each not in misnamed for each in said.dates):
        return True
    is_near = today is not None and abs((wanted - today).days) <= _A_YEAR  # unlike a date of birth
    return not said.dates and any(fit == "yes" or (fit == "maybe" and is_near) for _, fit in fits)


def mentions_moment(text: str, detail: Detail) -> bool:
    """Whether some part of the text gives a write's time, or its date counted from today."""
    if detail.kind == "time":
        own = time_of(str(detail.value))
        return any(own and said.means(own) for said in times_in(text))
    day = next(iter(dates_in(str(detail.value))), None) if detail.kind == "date" else None
    if not (day and day.year and detail.today):
        return False
    iso, today = f"{day.year}-{day.month:02}-{day.day:02}", date.fromisoformat(detail.today)
    return any(mentions_day(part, iso, today) for part in re.split(r"[;?!]|(?<=\w{4})\. ", text))


def may_say_digits(text: str, runs: Iterable[str]) -> bool:
    """A quick test before `mentions`: each run of digits is written, or some number is in words."""
    written = _NOT_A_DIGIT.sub("", text)
    return all(run in written for run in runs) or not _NUMBERS_IN_WORDS.isdisjoint(
        _LETTERS.findall(text.lower())
    )


def _says_digits(text: str, digits: str) -> bool:
    """Whether the digits are said as a code, rather than as a quantity or inside a date or an ID."""
    said = Values(text)
    spans: list[NumberSpan | DateSpan | SpelledSpan] = [
        *said.numbers,
        *said.dates,
        *(run for run in said.spelled if not run.text.isdecimal()),
    ]
    other = {token for span in spans for token in range(span.first, span.last + 1)}
    is_long = len(digits) >= _SHORTEST_GROUPED_CODE  # "5523 1240" is not two quantities
    return any(
        run.digits == digits
        and (not {run.first, run.last} <= other or (is_long and run.first < run.last and not said.dates))
        for run in said.digits
    )


def _same_unit(said: NumberSpan, wanted: NumberSpan) -> bool:
    if wanted.is_money:
        return said.is_money or said.unit in _AFTER_A_BARE_PRICE
    return not wanted.unit or normalised_words(f"2 {said.unit}") == normalised_words(f"2 {wanted.unit}")


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
