"""Which of the caller's requests a proposal is for, if any."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from voicebench.caller.scripted.agenda import Agenda, AgendaItem
from voicebench.caller.scripted.heard import HeardTurn, tools_of
from voicebench.caller.scripted.objections import Objection, Objections
from voicebench.caller.scripted.words import content_stems
from voicebench.language.reading import Move
from voicebench.language.values import numbers_in
from voicebench.log.events import Write

_WORDS_IN_A_FRAGMENT = 8


@dataclass(frozen=True)
class Proposal:
    kind: Literal[
        "wanted",
        "unwanted",
        "unclear",  # it asks for a go-ahead, and the caller cannot tell for what
        "held_off",  # it proposes not to make a write
    ]
    item: AgendaItem | None = None
    objection: Objection = field(default_factory=Objection)
    also: tuple[AgendaItem, ...] = ()  # other requests that the same yes would cover
    is_asked: bool = True  # False if the agent only says what it will do
    is_pick: bool = False  # it is one of several options, so a bare yes would not do
    is_named: bool = True  # False if the write was worked out from the context
    is_agents: bool = True  # False if the words could as well tell the caller to do something


class Matcher:
    def __init__(self, agenda: Agenda, objections: Objections, writes: Sequence[Write]) -> None:
        self._agenda, self._objections = agenda, objections
        self._phrases = {write.tool: set(write.action) for write in writes}

    def are_named_alike(self, tool: str, others: set[str]) -> bool:
        own = self._phrases.get(tool, set())
        return any(own & self._phrases.get(other, set()) for other in others)

    def match(
        self, heard: HeardTurn, asking: Sequence[Move], stated: Sequence[Move], earlier: str
    ) -> Proposal:
        """The proposal that these moves amount to. `stated` is ordered nearest to the question first."""
        acceptable = [item for item in self._agenda.acceptable if item.request.tool]
        tools = {item.request.tool for item in acceptable}
        named = [move for move in (*asking, *stated) if move.tool and not move.negated]
        if any(move.negated for move in asking) and not any(move in asking for move in named):
            held = {tool for move in asking for tool in tools_of(move)}
            items = (
                item
                for item in acceptable
                if item.outcome is None and (not held or item.request.tool in held)
            )
            return Proposal("held_off", next(items, None))
        unwanted = [move for move in named if move.sure and not tools_of(move) & tools]
        wanted = [move for move in named if tools_of(move) & tools]
        if any(not move.conditional for move in unwanted):
            return Proposal("unwanted")
        # The question is about another write, and the wanted one only comes up in passing.
        is_elsewhere = any(move in named and move not in wanted for move in asking)
        if is_elsewhere and wanted and all(move.conditional for move in wanted):
            return Proposal("unclear")
        if unwanted and not wanted:
            return Proposal("unwanted", is_agents=any(move.sure for move in asking))
        is_agents = any(move.sure for move in asking) or any(
            not (move.conditional and heard.of("instruct")) for move in wanted
        )
        is_agents = is_agents or is_priced(heard.text)
        if wanted:
            return replace(self._best(heard, wanted, acceptable), is_agents=is_agents)
        item = self.likeliest(heard, earlier)
        if item and (named or stated) and self.affinity(item, heard.text) < 1 + bool(named):
            # "I'll move you to the Premium plan" has nothing in common with the request for more data.
            has_choices = any(not slot.identifies for slot in item.facts)
            is_other = named or (
                any(move.sure for move in stated) and (has_choices or not is_priced(heard.text))
            )
            if is_other and not self._objections.to_proposal(heard, item).wrong:
                return Proposal("unclear")
        if item is None:
            return Proposal("unwanted" if named else "unclear")
        rivals = [
            each for each in acceptable if each.request.tool == item.request.tool and each.outcome is None
        ]
        objections = {each: self._objections.to_proposal(heard, each) for each in (item, *rivals)}
        best = min(objections, key=lambda each: bool(objections[each].wrong))
        return Proposal("wanted", best, objections[best], is_named=False, is_agents=is_agents)

    def _best(self, heard: HeardTurn, moves: Sequence[Move], acceptable: Sequence[AgendaItem]) -> Proposal:
        distances = {
            item: next((at for at, move in enumerate(moves) if item.request.tool in tools_of(move)), None)
            for item in acceptable
        }
        objections = {
            item: self._objections.to_proposal(heard, item)
            for item, at in distances.items()
            if at is not None
        }
        in_hand = self._agenda.current.request.tool if self._agenda.current else None

        def rank(item: AgendaItem) -> tuple[bool, bool, bool, int, bool]:
            is_over = item.outcome is not None and not item.request.only_if_offered
            is_meant = any(item.request.tool in tools_of(move) and not move.conditional for move in moves)
            return (
                not is_meant,
                item.request.tool != in_hand,
                is_over,
                distances[item] or 0,
                bool(objections[item].wrong),
            )

        best, *rest = sorted(objections, key=rank)

        def is_covered(item: AgendaItem) -> bool:
            codes = [slot for slot in item.facts if slot.shape == "code" and slot not in best.facts]
            is_undertaken = any(
                item.request.tool in tools_of(move)
                and best.request.tool not in tools_of(move)
                and not move.conditional
                for move in moves
            )
            is_named = item.raised or is_undertaken or any(slot.is_in(heard.text) for slot in codes)
            return item.outcome is None and not objections[item] and is_named and item in self._agenda.wanted

        return Proposal("wanted", best, objections[best], tuple(filter(is_covered, rest)))

    def likeliest(self, heard: HeardTurn, earlier: str) -> AgendaItem | None:
        """The request most likely meant when no write is named: "That comes to $4. Is that okay?"."""
        agenda = self._agenda
        is_bare = len(heard.text.split()) <= _WORDS_IN_A_FRAGMENT
        text = f"{earlier} {heard.text}" if is_bare else heard.text
        in_play = [
            item
            for item in agenda.acceptable
            if item.request.tool
            and (item.raised or item.request.only_if_offered or item.request.only_if_denied)
        ]
        scores = {item: self.affinity(item, text) for item in in_play}
        likely = [
            item
            for item, score in scores.items()
            if item in (agenda.topic, agenda.current) or score > (0 if item.outcome is None else 2)
        ]
        return max(
            likely,
            key=lambda item: (
                item.outcome is None,
                scores[item] + (item is agenda.topic),
                item is agenda.topic,
            ),
            default=None,
        )

    def affinity(self, item: AgendaItem, text: str) -> int:
        """A score for how much of the request the text mentions. A choice counts more than a record."""
        tool = item.request.tool or ""
        own = " ".join((item.request.say, tool, *self._phrases.get(tool, ())))
        said = [slot for slot in item.facts if slot.is_in(text)]
        is_chosen = any(not slot.identifies for slot in said)
        return 2 * is_chosen + bool(said) + len(content_stems(text) & content_stems(own))


def is_priced(text: str) -> bool:
    return any(number.is_money for number in numbers_in(text))
