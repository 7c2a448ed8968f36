"""What a domain may teach the scripted caller, as `SKILL` in its `caller` module."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voicebench.caller.brain import CallerContext
from voicebench.caller.personas import Persona
from voicebench.caller.scripted.clauses import Clause, clauses_of
from voicebench.errors import InputError
from voicebench.language.reading import Reading
from voicebench.log.events import Act
from voicebench.world.goal import Fact, Request
from voicebench.world.loading import domain_module


@dataclass(frozen=True, slots=True)
class Report:
    """What the caller did or saw, in whole sentences."""

    sentences: tuple[str, ...]
    act: Act = "inform"


class Skill:
    """Made afresh for each call. Every method has a default that suits a domain with no skill."""

    guidance: str = ""  # what a model reader must know to read this skill's steps
    # Each group holds the words for one unit, so that a count is recognised by any of them.
    units: tuple[tuple[str, ...], ...] = ()
    # Words in the name of a fact that answers "What time?", though its value is not a time.
    timed: frozenset[str] = frozenset()

    def __init__(self, context: CallerContext, persona: Persona) -> None:
        self.context, self.persona = context, persona
        self.scene = context  # the name that earlier skills use

    def describe(self, name: str, fact: Fact) -> Fact:
        """A fact with the wording that all of the domain's tasks share filled in."""
        return fact

    async def follow(self, clauses: Sequence[Clause]) -> Report | None:
        """Do what the agent's turn tells the caller to. None if it holds nothing for this skill."""
        return None

    def steps(self) -> Mapping[str, str]:
        """What the caller can be told to do, by name, each with its meaning for a model reader."""
        return {}

    async def act_on(self, reading: Reading, text: str) -> Report | None:
        """Called in place of `follow` when a model read the turn."""
        return await self.follow(clauses_of(text))

    async def guess(self, clauses: Sequence[Clause]) -> Report | None:
        """For a turn that nothing else made sense of: a report that may help, and that changes nothing."""
        return None

    async def solved(self, request: Request) -> bool | None:
        """Test whether a request has been met. None takes the agent's word for it."""
        return None


def load_skill(context: CallerContext, persona: Persona) -> Skill:
    module = domain_module(context.domain.folder, "caller")
    kind = getattr(module, "SKILL", None) if module else Skill
    if not (isinstance(kind, type) and issubclass(kind, Skill)):
        raise InputError(
            f"{context.domain.folder}: the caller module must set SKILL to a subclass of "
            "voicebench.caller.scripted.Skill."
        )
    return kind(context, persona)
