"""Who is calling: by user ID, and failing that by a reservation code and its holder's name."""

from typing import Any

from voicebench.language.values import sounds_like
from voicebench.reference import values
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.playbooks.lookups import Search
from voicebench.reference.playbooks.names import SPELLING_HINT, HeardName, full_name

_ID_DIGITS = 4
_SAME_NAME = 0.8
_QUESTIONS = ("What is your user ID?", *["Please spell your user ID."] * 2, "Please spell your full name.")


async def identify(call: Dialogue) -> dict[str, Any]:
    """The user's profile."""
    search = Search(call)
    user: dict[str, Any] | None = await _by_user_id(call, search) or await _by_reservation(call, search)
    return user or await call.transfer("The caller's profile could not be found.")


async def _by_user_id(call: Dialogue, search: Search) -> Any:
    """Finds the user by ID. An ID is a name and four digits, so a name heard alone also helps."""
    name, digits = HeardName(), None
    for attempt, question in enumerate(_QUESTIONS):
        hint = SPELLING_HINT if attempt else "My user ID is Ada underscore Reyes underscore 4821."
        text = await call.try_asking(question, str, attempts=1, hint=hint) or ""
        name.hear(text)
        digits = values.digits(text.replace("_", " "), _ID_DIGITS) or digits
        guesses = ({"user_id": f"{first}_{last}_{digits}".lower()} for first, last in name.guesses())
        if digits and (user := await search.first_hit("get_user_details", guesses, most=2 - attempt % 2)):
            return user
    return None


async def _by_reservation(call: Dialogue, search: Search) -> Any:
    code = await call.try_asking(
        "Please spell your reservation code.",
        lambda text: values.code(text, r"[A-Z\d]{6}"),
        attempts=2,
        hint=SPELLING_HINT,
    )
    reservation = code and await search.first_hit("get_reservation_details", [{"reservation_id": code}])
    if not reservation:
        return None
    user = await call.tool("get_user_details", user_id=reservation["user_id"])
    name = await call.ask("What is your full name?", full_name)
    return user if sounds_like(" ".join(name), " ".join(user["name"].values())) >= _SAME_NAME else None
