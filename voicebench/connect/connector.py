"""What each kind of agent implements. The table of kinds is in `agents.py`."""

from abc import ABC, abstractmethod

from voicebench.connect.link import TextLink, VoiceLink
from voicebench.connect.options import AgentOptions


class Connector(ABC):
    """What one process needs in order to reach the agent, kept from call to call."""

    simulated = False  # the run is on the simulated clock

    def __init__(self, target: str, options: AgentOptions) -> None:
        """`target` is what follows the kind in `--agent`, or all of it for a URL or a module."""
        self.target, self.options = target, options

    @abstractmethod
    def check(self, *, spoken: bool) -> None:
        """Raise `InputError` if a key or a setting is missing or malformed. Contacts nothing."""

    @abstractmethod
    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        """A link for one call, not yet open."""

    async def close(self) -> None:  # noqa: B027
        """Called once, after the last call."""
