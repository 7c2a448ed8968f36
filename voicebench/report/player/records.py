"""The readable names of the records that a call changed, or should have."""

from collections.abc import Callable, Mapping
from typing import Any

from voicebench.log.call_log import CallLog
from voicebench.score.card import Card
from voicebench.world.expected import logged_changes
from voicebench.world.rows import readable_names

_FIRST_WITH_NAMES = 3  # version of the outcome


def record_names(card: Card, log: CallLog, stored_data: Callable[[], Mapping[str, Any]]) -> dict[str, str]:
    """By JSON pointer. An older or unscored call has none stored, so they come from the run's data."""
    outcome = card.outcome
    known = {each.path: each.named for each in outcome.differences if each.named} if outcome else {}
    if outcome and card.versions.get("outcome", 0) >= _FIRST_WITH_NAMES:
        return outcome.names | known
    paths = [change.path for change in logged_changes(log)]
    # A task's set-up may have moved the rows since, so an ID counts only if the call's tools bear it out.
    seen = " ".join(f"{use.request.arguments} {use.finish and use.finish.result}" for use in log.tool_uses())
    return {
        path: name
        for path, name in (readable_names(paths, stored_data()) if paths else {}).items()
        if all(part in seen for part in set(name.split("/")) - set(path.split("/")))
    } | known
