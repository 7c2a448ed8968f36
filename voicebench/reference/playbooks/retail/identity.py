"""Who is calling: by name and zip code, and failing that by email address."""

import re
from collections import Counter
from collections.abc import Iterator

from voicebench.language.values import digits_in
from voicebench.reference import values
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.playbooks.lookups import Search, lacks_it
from voicebench.reference.playbooks.names import SPELLING_HINT, HeardName

_ZIP_DIGITS = 5
_ZIP_HINT = "My zip code is 40215."
# Tried besides the host in the tool's own example.
_MAIL_HOSTS = ("gmail.com", "yahoo.com", "outlook.com", "hotmail.com", "icloud.com")


async def identify(call: Dialogue) -> str:
    """The user ID."""
    search, name = Search(call), HeardName()
    user_id = await _by_name(call, search, name) or await _by_email(call, search, name)
    return user_id or await call.transfer("The caller's account could not be found.")


async def _by_name(call: Dialogue, search: Search, name: HeardName) -> str | None:
    question, hint = "What is your full name and zip code?", f"My name is Ada Reyes. {_ZIP_HINT}"
    code = None
    for attempt in range(3):
        text = await call.try_asking(question, str, attempts=1, hint=hint) or ""
        heard = name.hear(text)
        code = values.digits(text, _ZIP_DIGITS) or code or await _zip(call, "What is your zip code?")
        if not code:
            return None
        if user_id := await _find(search, name, code, most=1 if attempt else 2):
            return user_id
        if attempt == 0 and heard:
            call.say(f"I heard {' '.join(heard)}, and found no match.")
        elif (
            attempt == 1 and (again := await _zip(call, "Please say your zip code again.")) and again != code
        ):
            code = again
            if user_id := await _find(search, name, code, most=1):
                return user_id
        question, hint = "Please spell your full name.", SPELLING_HINT
    return None


async def _find(search: Search, name: HeardName, code: str, most: int) -> str | None:
    guesses = ({"first_name": first, "last_name": last, "zip": code} for first, last in name.guesses())
    user_id: str | None = await search.first_hit("find_user_id_by_name_zip", guesses, most)
    return user_id


async def _zip(call: Dialogue, question: str) -> str | None:
    return await call.try_asking(
        question,
        lambda text: "" if lacks_it(text) else values.digits(text, _ZIP_DIGITS),
        unfinished=values.fewer_digits_than(_ZIP_DIGITS),
        hint=_ZIP_HINT,
        attempts=2,
    )


async def _by_email(call: Dialogue, search: Search, name: HeardName) -> str | None:
    """Finds the user by email, as heard and in the common form: first name, dot, last name, number."""
    tool = "find_user_id_by_email"
    hosts = [*re.findall(r"@(\w+\.\w+)", str(call.tools.get(tool))), *_MAIL_HOSTS]
    question, hint = "What is your email address?", f"An email address at {hosts[0]}."
    host, numbers = None, Counter({"": 0})

    def guesses(heard: str | None) -> Iterator[dict[str, str]]:
        number = max(numbers, key=lambda digits: (len(digits), numbers[digits]))
        shaped: list[str] = (
            [f"{first}.{last}{number}@{host}".lower() for first, last in name.guesses()] if host else []
        )
        is_plausible = heard and heard[0].isalpha() and (not host or heard.endswith(f"@{host}"))
        for email in (*shaped[:1], *([heard] if heard and is_plausible else []), *shaped[1:]):
            yield {"email": email}

    for _ in range(4):
        text = await call.try_asking(question, str, attempts=1, hint=hint) or ""
        if lacks_it(text):
            call.say("I'm sorry, I can't go into an account without the zip code or the email address.")
            return None
        mailbox, heard = re.split(r"@|\bat\b", text)[0], values.email(text)
        name.hear(mailbox)
        numbers["".join(re.findall(r"\d", mailbox) or [run.digits for run in digits_in(mailbox)])] += 1
        names = {each: (each.split(".")[0],) for each in hosts}
        host = values.pick(re.sub(r"[@.]", " ", heard or text), names) or host
        user_id: str | None = await search.first_hit(tool, guesses(heard), most=2)
        if user_id:
            return user_id
        question, hint = "Please spell your email address.", SPELLING_HINT
    return None
