"""Things that any agent may ask a caller for, and the words that ask for them."""

import re

# The names that a goal may give them, then other words for them.
_NAMES = {
    "name|full_name|customer_name": "your name|full name|first name|last name|first and last name|surname"
    "|name on|name of account|who am i|who have i|who are we|who is calling|who i am speaking"
    "|holder name|customer name|whose name|who is this|who is account holder|who do i have"
    "|pleasure of speaking|family name",
    "first_name": "your name|full name|given name|first and last name",
    "last_name": "your name|full name|surname|family name|first and last name",
    "phone_number|phone": "phone number|mobile number|cell number|telephone number|your number|best number"
    "|number of phone|number of that|number that is|number on account|number on your|number for line"
    "|number of line"
    "|number you are calling|number associated|which line|which number|what number|contact number"
    "|your digits|ten digits|ten digit number|number on file|phone on file|good number|callback number"
    "|call back number|number for phone",
    "date_of_birth|dob|birth_date": "date of birth|birth date|birthdate|birthday|born|dob|d o b",
    "email|email_address": "email|email address",
    "zip_code|zip|postal_code": "zip|zip code|zipcode|postal code|postcode",
    "user_id": "user id|username|user name|customer id|account id|member id|login|profile id",
    "customer_id": "customer id|customer number|account number|account id",
    "order_id": "order id|order number|which order",
    "reservation_id": "reservation id|reservation number|reservation code|confirmation code"
    "|confirmation number|booking reference|booking code|booking number|record locator"
    "|which reservation|which booking|same trip|same booking",
    "reason": "reason|why|prompting|how come|because|what is behind|what led|what happened",
    "payment_method|payment": "payment method|method of payment|form of payment|like to pay|which card"
    "|what card|same card|card on file|paying|where refund|where money|how refund|money back"
    "|original payment|original card",
    "address|home_address": "address|where do you live|where ship|where mail|where send card",
    "passengers|guests|party_size|people": "how many people|how many of you|how many guests|party size"
    "|how many passengers|just you|anyone else|only you|by yourself|alone|solo|who is going|who is coming"
    "|who will be|party of|how many in",
}
# One such word asks for the fact, in a sentence that is about nothing else.
_BARE = {
    "name|full_name|customer_name": "name|who|whom",
    "phone_number|phone": "number|digits|cell|phone|mobile",
    "date_of_birth|dob|birth_date": "birth",
    "user_id|customer_id": "id",
}
_RECORD = re.compile(r"(\w+?)_(?:id|number|no|code|ref|reference)")
_CALLED = ("id", "number", "code", "reference", "ref")
_ANY_RECORD = ("confirmation number", "confirmation code", "reference number", "booking reference")
_QUALIFIER = re.compile(r"^(?:new|requested|preferred|desired|wanted|target)_")
_NEVER_TO_HAND = ("model", "password", "passcode", "serial number", "imei", "social security", "your pin")
ALL_PHRASES = (
    *(
        phrase
        for names, phrases in _NAMES.items()
        if not names.startswith(("passengers", "reason", "payment"))
        for phrase in phrases.split("|")
    ),
    *_NEVER_TO_HAND,
)


def phrases_for(name: str) -> list[str]:
    """The phrases that ask for a fact of this name: the name, synonyms and "which order" forms."""
    phrases = [*([] if name in ("name", "phone") else [name]), *_look_up(name, _NAMES)]
    if (record := _RECORD.fullmatch(name)) and record[1] not in ("phone", "zip", "postal", "user", "house"):
        phrases += [f"{record[1]} {called}" for called in _CALLED]
        phrases += [f"{word} {record[1]}" for word in ("which", "same", "number of", "number for")]
        phrases += [] if _look_up(name, _NAMES) else _ANY_RECORD
    return phrases


def loose_words_for(name: str) -> list[str]:
    """Words that point to it only when nothing else is asked for: "time" for `new_time`."""
    if _look_up(name, _BARE) or _RECORD.fullmatch(name):
        return []
    words = _QUALIFIER.sub("", name).split("_")
    return [
        word for word in words if word not in ("name", "of", "old", "second", "type", "product", *_CALLED)
    ]


def bare_words_for(name: str) -> list[str]:
    return _look_up(name, _BARE)


def _look_up(name: str, table: dict[str, str]) -> list[str]:
    found = (phrases for names, phrases in table.items() if name in names.split("|"))
    return [phrase for phrases in found for phrase in phrases.split("|")]
