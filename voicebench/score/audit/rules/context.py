"""What the rule reader remembers of earlier turns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voicebench.language.reading import Move
from voicebench.language.values.typed import Money
from voicebench.log.events import Side
from voicebench.score.audit.rules.actions import WriteNames
from voicebench.score.audit.text import Text


@dataclass
class Context:
    actions: WriteNames
    offer: list[Move] = field(default_factory=list)  # the agent's last turn
    offer_words: str = ""
    reply: Sequence[Move] = ()  # the caller's last turn
    agreed: tuple[str, ...] = ()  # the writes that it said yes to
    topic: tuple[str, ...] = ()  # the writes that were last asked for or put forward
    was_final: bool = False  # that yes was to particulars, such as a sum or an ID, and not just to the idea
    requested: set[str | None] = field(default_factory=set)  # all that the caller has asked for
    has_priced: bool = False  # the agent has named a sum
    _answered: bool = False
    _has_figures: bool = False

    @property
    def follows_a_yes(self) -> bool:
        return any(move.act == "consent" for move in self.reply)

    def note(self, speaker: Side, text: Text, moves: Sequence[Move]) -> None:
        named = (move.tool for move in moves if move.act in ("propose", "offer", "request", "consent"))
        self.topic = tuple(dict.fromkeys(filter(None, named))) or self.topic
        if speaker == "agent":
            if self._answered:
                self.offer, self.offer_words, self._answered, self._has_figures = [], "", False, False
            self.offer += moves
            self.offer_words = " ".join((self.offer_words, *(each.words for each in text.sentences)))
            self._has_figures |= bool(text.amounts or text.codes or text.dates)
            self.has_priced |= any(isinstance(value, Money) for _, value in text.amounts)
        elif any(move.act not in ("backchannel", "repair") for move in moves):
            self.reply, self._answered = moves, True
            self.requested |= {move.tool for move in moves if move.act == "request"}
            self.agreed = self.proposed if self.follows_a_yes else ()
            is_proposed = any(move.act == "propose" for move in self.offer)
            self.was_final = self.follows_a_yes and is_proposed and self._has_figures

    @property
    def proposed(self) -> tuple[str, ...]:
        moves = (move for move in self.offer if move.act in ("propose", "offer") and not move.negated)
        return tuple(dict.fromkeys(move.tool for move in moves if move.tool))
