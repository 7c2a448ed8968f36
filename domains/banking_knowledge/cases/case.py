from dataclasses import dataclass

from voicebench.world.goal import Fact, Request
from voicebench.world.task import Step

CHECKING = ("Everyday", "Campus", "Harbor", "Summit")
SAVINGS = ("Acorn", "Orchard", "Redwood")
CARDS = ("Starter", "Market", "Voyager", "Crown")
LOOKUPS = "procedures/account-lookups"
CARD_LOOKUPS = "procedures/card-lookups"


@dataclass(frozen=True)
class Case:
    requests: tuple[Request, ...]
    documents: tuple[str, ...]
    actions: tuple[Step, ...]
    facts: tuple[str, ...] = ()
    verified: bool = True


def product(name: str, noun: str) -> dict[str, Fact]:
    """The fact that answers "Which account?" or "Which card?"."""
    family = next(names for names in (CHECKING, SAVINGS, CARDS) if name in names)
    fact = Fact(
        value=name,
        kind="text",
        say=f"It is my {name} {noun.title()}.",
        asked_as=(f"which {noun}", "which one"),
        rivals=tuple(f"{other} {noun.title()}" for other in family if other != name),
    )
    return {f"{noun}_product": fact}


def money(amount: int, say: str, *asked_as: str) -> Fact:
    written = f"${amount:,}"
    return Fact(value=written, kind="money", say=say.format(written), asked_as=asked_as)
