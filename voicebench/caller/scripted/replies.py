"""A reply before it is put into words, and the seeded choice among stock sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicebench.caller.scripted.facts import Known
from voicebench.log.events import Act


@dataclass(frozen=True)
class Reply:
    sentences: Sequence[str]
    act: Act = "inform"
    facts: Sequence[Known] = ()  # said after the sentences, and another way each time
    is_unsure: bool = False  # it asks because it could not tell, which goes on record


WAIT = Reply(())


class Stock:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def pick(self, sentences: Sequence[str]) -> str:
        return self._random.choice(sentences)

    def reply(self, sentences: Sequence[str], act: Act = "inform", facts: Sequence[Known] = ()) -> Reply:
        return Reply([self.pick(sentences)], act, facts)

    def happens(self, chance: float) -> bool:
        return self._random.random() < chance
