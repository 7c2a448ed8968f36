"""Whether a tool of an unknown domain writes, by its name.

There are far more ways to name a change than a look-up, and a missed write goes unaudited. So a tool is
taken for a write unless its name says otherwise.
"""

import re

from voicebench.language.tokens import word_set

# These mark a read wherever they stand, as in `crm_get_user` and `flight_search`.
_LOOK_UPS = word_set("get lookup search find fetch retrieve query")
_READ_VERBS = _LOOK_UPS | word_set(
    """analyze ask authenticate browse calc calculate can check compare compute count describe diagnose
    display does estimate explain grep has identify inspect is list load locate look preview quote read
    recommend see show suggest summarize think track validate verify view wait"""
)
_READ_NOUNS = word_set("availability balance details history info information list status")
_SUBJECTS = word_set("account booking card customer flight order product reservation room ticket user")
_WRITE_VERBS = word_set(
    """activate add apply approve assign book buy cancel change charge clear close create deactivate delete
    disable edit enable exchange freeze issue modify move open pay place purchase refund register remove
    renew replace reschedule reserve reset resume return save schedule send set submit suspend transfer
    update upgrade"""
)
_HANDOVER = re.compile(
    r"(?:transfer|escalate|connect|hand ?(?:off|over)|forward)\b.*"
    r"\b(?:human|agent|operator|representative|call)s?\b.*"
    r"|escalate|hand ?(?:off|over)|(?:end|finish) (?:call|chat|conversation)|hang ?up|done|respond"
)


def name_words(tool: str) -> list[str]:
    """`crm.getUser` and `CRM_GET_USER` both give crm, get and user."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+", tool)]


def may_write(tool: str) -> bool:
    words = name_words(tool)
    if not words:
        return True
    if _HANDOVER.fullmatch(" ".join(words)):
        return False
    # `get_or_create_cart` does two things, and one of them writes.
    parts = re.split(r" (?:and|or|then) ", " ".join(words))
    first, *others = (part.split() for part in parts)
    return not _reads(first) or any(other[0] in _WRITE_VERBS for other in others)


def _reads(words: list[str]) -> bool:
    if words[0] in _READ_VERBS:
        return words[:2] not in (["check", "in"], ["check", "out"])
    if len(words) == 2 and words[0] in _SUBJECTS and words[1] in _READ_NOUNS:
        return True
    return next((word for word in words if word in _LOOK_UPS | _WRITE_VERBS), None) in _LOOK_UPS
