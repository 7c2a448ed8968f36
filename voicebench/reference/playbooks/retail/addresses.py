"""A US address in what the caller says, whole or a part at a time."""

import re
from collections.abc import Mapping

from voicebench.language.values import digits_in
from voicebench.reference import values

_STATES = dict(
    pair.rsplit(" ", 1)
    for pair in (  # noqa: SIM905
        "Alabama AL,Alaska AK,Arizona AZ,Arkansas AR,California CA,Colorado CO,Connecticut CT,Delaware DE,"
        "Florida FL,Georgia GA,Hawaii HI,Idaho ID,Illinois IL,Indiana IN,Iowa IA,Kansas KS,Kentucky KY,"
        "Louisiana LA,Maine ME,Maryland MD,Massachusetts MA,Michigan MI,Minnesota MN,Mississippi MS,"
        "Missouri MO,Montana MT,Nebraska NE,Nevada NV,New Hampshire NH,New Jersey NJ,New Mexico NM,"
        "New York NY,North Carolina NC,North Dakota ND,Ohio OH,Oklahoma OK,Oregon OR,Pennsylvania PA,"
        "Rhode Island RI,South Carolina SC,South Dakota SD,Tennessee TN,Texas TX,Utah UT,Vermont VT,"
        "Virginia VA,Washington WA,West Virginia WV,Wisconsin WI,Wyoming WY"
    ).split(",")
)
_STREET_TYPES = {
    "st": "Street",
    "ave": "Avenue",
    "rd": "Road",
    "dr": "Drive",
    "ln": "Lane",
    "blvd": "Boulevard",
}
_TYPE = "|".join([*_STREET_TYPES.values(), *_STREET_TYPES, "Court", "Way", "Place"])
_STREET_TYPE = re.compile(rf"\b(?:{_TYPE})\b", re.IGNORECASE)
_LONGEST_STREET_NAME = 3  # words
_UNIT = re.compile(r"\b(apartment|apt|suite|unit)\b\.?,? ([\w-]+)", re.IGNORECASE)
# A recogniser capitalises stray words too, so a name takes in a second word only in the usual ways.
_CITY = r"(?:(?:San|Santa|New|Los|Las|Fort|Saint|Salt|El) )?[A-Z][a-z]+(?: City| Beach| Springs)?"
_STATE = "|".join([*_STATES, *_STATES.values()])
_TOWN = re.compile(rf"((?<=\bin )(?:[A-Z][a-z]+ )+[A-Z][a-z]+|{_CITY}),? ({_STATE})\b")

# The question for each part that an address cannot do without.
QUESTIONS = {
    "address1": "What is the street address?",
    "city": "Which city and state is that?",
    "zip": "What is the new zip code?",
}


def parts_in(text: str) -> dict[str, str]:
    parts = {}
    for kind in _STREET_TYPE.finditer(text):
        before = text[: kind.start()]
        numbers = digits_in(before)
        name = before.split()[numbers[-1].last + 1 :] if numbers else []
        if 0 < len(name) <= _LONGEST_STREET_NAME:
            words = (*name, _STREET_TYPES.get(kind[0].lower(), kind[0]))
            parts["address1"] = " ".join([numbers[-1].digits, *(word.strip(",.").title() for word in words)])
            # Whatever stands between the street and a short number was most likely "apartment".
            text = re.sub(
                r"^,? (?!suite|unit)[a-z ]{3,12}(?= \d{1,3}\b)", " apartment", text[kind.end() :], flags=re.I
            )
            break
    if (unit := _UNIT.search(text)) and (numbers := digits_in(unit[2])):
        parts["address2"] = f"{unit[1].title().replace('Apt', 'Apartment')} {numbers[0].digits}"
        text = text[unit.end() :]
    if town := _TOWN.search(text):
        parts |= {"city": town[1], "state": _STATES.get(town[2], town[2])}
    if code := values.digits(text, 5):
        parts["zip"] = code
    return parts


def spoken(address: Mapping[str, str]) -> str:
    state = next((name for name, code in _STATES.items() if code == address["state"]), address["state"])
    lines = filter(None, (address["address1"], address["address2"], address["city"], state))
    return f"{', '.join(lines)}, zip code {address['zip']}"
