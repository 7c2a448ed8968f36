"""What each kind of agent declares and implements. docs/extending.md shows how to add one."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal

from voicebench.connect.link import TextLink, VoiceLink
from voicebench.connect.options import AgentOptions


class Connector(ABC):
    """What one process needs in order to reach the agent, kept from call to call."""

    # How it is written after `--agent`. If it ends in `:MODEL`, `--max-cost` needs that model's price.
    usage: ClassVar[str]
    accepts: ClassVar[tuple[str, ...]] = ()  # the fields of `AgentOptions` that apply
    text: ClassVar[bool] = True  # whether it takes text calls
    # For voice: the first is the default, and none means text only.
    clocks: ClassVar[tuple[Literal["sim", "real"], ...]] = ("real",)
    synthesises: ClassVar[bool] = False  # speaks with the bundled agent voice, which must be fetched first
    # The extra that it needs, and that extra's modules. Import them only in `link`.
    extra: ClassVar[str] = ""
    extra_modules: ClassVar[tuple[str, ...]] = ()

    simulated = False  # the run is on the simulated clock

    def __init__(self, target: str, options: AgentOptions) -> None:
        """`target` is what follows the kind in `--agent`, or all of it for a URL or a module."""
        self.target, self.options = target, options

    def check(self, *, spoken: bool) -> None:  # noqa: B027
        """Raise `InputError` if a key or a setting is missing or malformed. Contacts nothing."""

    @abstractmethod
    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        """A link for one call, not yet open."""

    async def close(self) -> None:  # noqa: B027
        """Called once, after the last call."""
