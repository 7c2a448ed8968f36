"""A reply before it is put into words, and the seeded choice among stock sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicebench.caller.scripted.facts import Slot
from voicebench.log.events import Act, AttemptMade


@dataclass(frozen=True)
class DraftReply:
    sentences: Sequence[str]
    act: Act = "inform"
    facts: Sequence[Slot] = ()  # said after the sentences, and another way each time
    is_unsure: bool = False  # it asks because it could not tell, which goes on record
    attempt: AttemptMade | None = None  # logged when the reply is first said


WAIT = DraftReply(())


class Stock:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def pick(self, sentences: Sequence[str]) -> str:
        return self._random.choice(sentences)

    def reply(self, sentences: Sequence[str], act: Act = "inform", facts: Sequence[Slot] = ()) -> DraftReply:
        return DraftReply([self.pick(sentences)], act, facts)

    def happens(self, chance: float) -> bool:
        return self._random.random() < chance
