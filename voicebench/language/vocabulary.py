"""The English words for numbers, months, letters and units, which saying and hearing share."""

SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
TENS = dict(
    zip(range(20, 100, 10), "twenty thirty forty fifty sixty seventy eighty ninety".split(), strict=True)  # noqa: SIM905
)
SCALES = {"billion": 10**9, "million": 10**6, "thousand": 1000}
MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()
MONTH_NUMBERS = {
    name.lower()[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, None)
} | {"sept": 9}
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAY_NUMBERS = {
    name.lower()[:length]: number for number, name in enumerate(WEEKDAYS) for length in (3, None)
} | {"tues": 1, "thur": 3, "thurs": 3}
SPELLING_ALPHABET = {
    word[0]: word
    for word in (  # noqa: SIM905
        "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike November Oscar Papa "
        "Quebec Romeo Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu"
    ).split()
}
SYMBOLS = {"@": "at", ".": "dot", "_": "underscore", "-": "dash", "+": "plus", "/": "slash"}
UNITS = {
    "gb": "gigabytes",
    "mb": "megabytes",
    "kb": "kilobytes",
    "tb": "terabytes",
    "mbps": "megabits per second",
    "gbps": "gigabits per second",
    "kg": "kilograms",
    "lbs": "pounds",
    "oz": "ounces",
    "ml": "millilitres",
    "cm": "centimetres",
    "mm": "millimetres",
    "%": "percent",
}
# Said letter by letter however they are capitalised, and never part of an ID beside them.
ACRONYMS = frozenset(
    {"apn", "apr", "apy", "atm", "id", "imei", "lte", "mms", "mmsc", "sms", "tv", "url", "usb", "usd", "vpn"}
)
CAPITALISED_WORDS = frozenset({"sim", "pin", "zip", "ok", "ram", "visa"})

_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def ordinal_word(word: str) -> str:
    return _IRREGULAR_ORDINALS.get(word) or (word[:-1] + "ieth" if word.endswith("y") else word + "th")
