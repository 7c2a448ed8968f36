"""Gives each tool call an id of its own in the log, whichever road it came by."""

import json
import re
from itertools import count

from voicebench.connect.link import OwnCallId
from voicebench.world.executor import parsed_arguments

_RESERVED = re.compile(r"(?:direct|proxied|reported|voicebench-caller)-\d+")


class ToolCallIds:
    """Each road numbers its calls for itself, so an id alone does not show that a request is a repeat."""

    def __init__(self) -> None:
        self._by_request: dict[tuple[bool, str, str, str], str] = {}
        self._latest: dict[str, str] = {}

    def logged(self, call: str, tool: str, arguments: object) -> str:
        """The same as before for a repeat: a request with the same id, tool and arguments."""
        is_own = isinstance(call, OwnCallId)
        request = is_own, call, tool, json.dumps(parsed_arguments(arguments), sort_keys=True, default=str)
        if request not in self._by_request:
            taken = set(self._by_request.values())
            name, others = str(call), (f"{call}#{number}" for number in count(2))
            while name in taken or (not is_own and _RESERVED.fullmatch(name)):
                name = next(others)
            self._by_request[request] = name
        if not is_own:
            self._latest[call] = self._by_request[request]
        return self._by_request[request]

    def latest(self, call: str) -> str:
        """The logged id of the agent's last request with this id."""
        return self._latest.get(call, call)
