"""Errors that the command line prints as one message, without a traceback."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from voicebench.redaction import redact_message, redact_quote

_MOST_NAMES_LISTED = 12


class VoicebenchError(Exception):
    """Something that the user can put right; the message says what."""

    def __str__(self) -> str:
        return redact_quote(super().__str__())


class InputError(VoicebenchError):
    """A bad flag, name or file. The message names the file, the place and the cause."""

    def __str__(self) -> str:
        return redact_message(Exception.__str__(self))


class RequestRefused(VoicebenchError):
    """A provider refused a request as malformed. It would refuse every call's, so the run stops."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them. It never offers `name` itself."""
    names = {str(option).lower(): str(option) for option in known if option != name}
    if nearest := get_close_matches(name.lower(), names, n=1, cutoff=0.6):
        return f"Did you mean {names[nearest[0]]!r}?"
    if not names:
        return "There are none."
    listed = sorted(names.values())
    more = ", ..." if len(listed) > _MOST_NAMES_LISTED else "."
    return f"Choose from: {', '.join(listed[:_MOST_NAMES_LISTED])}{more}"


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    return InputError(f"Unknown {kind} {name!r}. {suggestion(name, known)}")


def describe_bug(error: BaseException) -> str:
    """An exception that nothing expected, with the place that raised it."""
    if isinstance(error, VoicebenchError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = redact_quote(str(error))[:500]
    return f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}: {cause}"
