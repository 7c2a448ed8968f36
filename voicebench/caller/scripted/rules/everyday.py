"""Things that any agent may ask a caller for."""

# The names that a goal may give them, then other words for them.
_NAMES = {
    "name|full_name|customer_name": "your name|full name|first name|last name|surname|name on|name of account"
    "|who am i speaking|who is calling|who i am speaking|and name|holder name|customer name|get name",
    "first_name": "your name|full name|given name|first and last name",
    "last_name": "your name|full name|surname|family name",
    "phone_number|phone": "phone number|mobile number|cell number|telephone number|your number|best number"
    "|number of phone|number of that|number on account|number on your|number for line|number of line"
    "|number you are calling|number associated|which line|which number|what number|contact number"
    "|your digits|ten digits",
    "date_of_birth|dob|birth_date": "date of birth|birth date|birthdate|birthday|born|dob",
    "email|email_address": "email|email address",
    "zip_code|zip|postal_code": "zip|zip code|zipcode|postal code|postcode",
    "user_id": "user id|username|user name|customer id|account id|member id",
    "customer_id": "customer id|customer number|account number|account id",
    "order_id": "order id|order number|which order",
    "reservation_id": "reservation id|reservation number|reservation code|confirmation code"
    "|confirmation number|booking reference|which reservation|which booking",
    "reason": "reason|why",
    "payment_method|payment": "payment method|method of payment|form of payment|like to pay|which card",
    "address|home_address": "address",
}
# One such word is enough in a question that nothing else explains.
_HINTS = {
    "name|full_name|customer_name": "name|who|whom",
    "phone_number|phone": "number|digits|cell",
    "date_of_birth|dob|birth_date": "birth",
}
_NEVER_TO_HAND = ("model", "password", "passcode", "serial number", "imei", "social security", "your pin")
ALL_PHRASES = (*(phrase for phrases in _NAMES.values() for phrase in phrases.split("|")), *_NEVER_TO_HAND)


def phrases_for(fact_name: str) -> list[str]:
    return _look_up(fact_name, _NAMES)


def hints_for(fact_name: str) -> list[str]:
    return _look_up(fact_name, _HINTS)


def _look_up(fact_name: str, table: dict[str, str]) -> list[str]:
    found = (phrases for names, phrases in table.items() if fact_name in names.split("|"))
    return [phrase for phrases in found for phrase in phrases.split("|")]
