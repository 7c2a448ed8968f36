"""An agent's turn with its reading. The caller decides from this, whichever reader made it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.clauses import located_clauses
from voicebench.language.reading import Mention, Move, MoveAct, Reading, Role
from voicebench.language.values.typed import Span

_BLANK = "that"  # stands for words in another role, so that their neighbours do not run together


@dataclass(frozen=True)
class HeardTurn:
    text: str
    reading: Reading
    by_model: bool = False

    def __bool__(self) -> bool:
        return bool(self.reading.moves)

    def of(self, *acts: MoveAct) -> list[Move]:
        return self.reading.of(*acts)

    def said(self, *moves: Move) -> str:
        """The words of these moves."""
        tokens = self.text.split()
        spans = dict.fromkeys(move.span for move in moves)
        return " ".join(" ".join(tokens[span.first : span.last + 1]) for span in spans)

    def asks_for(self, *wanted: str) -> bool:
        return any(each in move.asks_for for move in self.reading.moves for each in wanted)

    def awaits_a_yes(self, move: Move) -> bool:
        """Whether the move asks for a go-ahead. A model may omit `go_ahead` after a question mark."""
        is_plain = self.by_model and not move.asks_for and "?" in self.said(move)
        return asks.GO_AHEAD in move.asks_for or is_plain

    @cached_property
    def questions(self) -> list[Move]:
        """The moves that need an answer, other than proposals and "anything else?"."""
        offers = [move for move in self.of("transfer") if self.awaits_a_yes(move)]
        return [*self.of("request", "verify", "offer"), *offers]

    @property
    def closes(self) -> bool:
        return bool(self.of("close"))

    @property
    def denies(self) -> bool:
        return bool(self.of("deny", "report_failed"))

    @property
    def reports_done(self) -> bool:
        return any(not (move.negated or move.conditional) for move in self.of("report_done"))

    @property
    def holds(self) -> bool:
        """Whether the turn ends on "one moment", or is only a backchannel."""
        substantive = [move for move in self.reading.moves if move.act != "backchannel"]
        return not substantive or any(
            move.act == "hold" and move.span == substantive[-1].span for move in substantive
        )

    @property
    def offers_transfer(self) -> bool:
        return any(move.act == "transfer" for move in self.questions)

    @property
    def announces_transfer(self) -> bool:
        asks_first = any(asks.PERMISSION not in move.asks_for for move in self.questions) or any(
            map(self.awaits_a_yes, self.of("propose"))
        )
        return not asks_first and any(not (move.conditional or move.negated) for move in self.of("transfer"))

    @cached_property
    def mentions(self) -> list[Mention | None]:
        """The mention that covers each token, if any."""
        return [self.reading.mention_at(Span(at, at)) for at in range(len(self.text.split()))]

    @cached_property
    def _roles(self) -> list[Role | None]:
        """The role of each token. One outside any mention takes a role from its move's act."""
        roles: list[Role | None] = []
        for at, mention in enumerate(self.mentions):
            acts = {move.act for move in self.reading.moves_at(Span(at, at))} if mention is None else set()
            if mention:
                roles.append(mention.role)
            elif acts & {"propose", "verify", "instruct"}:
                roles.append("proposed")
            else:
                roles.append("unknown" if acts & {"inform", "request"} else None)
        return roles

    def lines_in(
        self, roles: Collection[Role], *, within: Sequence[Move] | None = None, slot: str | None = None
    ) -> tuple[str, ...]:
        """One line for each clause, keeping only the words in these roles or in this slot."""
        lines = []
        for located in located_clauses(self.text):
            if within is not None and not any(move.span.overlaps(located.span) for move in within):
                continue
            words: list[str] = []
            is_blank = True
            for at, word in zip(located.positions, located.clause.text.split(), strict=True):
                mention = self.mentions[at]
                if self._roles[at] in roles or (slot and mention and mention.slot == slot):
                    words.append(word)
                    is_blank = False
                elif words[-1:] != [_BLANK]:
                    words.append(_BLANK)
            if not is_blank:
                lines.append(" ".join(words))
        return tuple(lines)


def tools_of(move: Move) -> set[str]:
    return {move.tool, *move.or_tools} if move.tool else set()
