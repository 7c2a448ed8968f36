"""Whether a turn asks the caller to agree to a write, and to which. Nothing here changes any state."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.agenda import Agenda, Item
from voicebench.caller.scripted.facts import Known
from voicebench.caller.scripted.heard import Heard, tools_of
from voicebench.caller.scripted.mistakes import contradicted
from voicebench.caller.scripted.objections import Objection, Objections
from voicebench.caller.scripted.words import telling_stems
from voicebench.language.reading import Move
from voicebench.log.events import Write
from voicebench.speech.hearing import numbers_in

_WORDS_IN_A_SCRAP = 8


@dataclass(frozen=True)
class Proposal:
    kind: Literal[
        "wanted",
        "unwanted",
        "unclear",  # it asks for a go-ahead, and the caller cannot tell for what
        "held_off",  # it proposes not to make a write
    ]
    item: Item | None = None
    objection: Objection = field(default_factory=Objection)
    also: tuple[Item, ...] = ()  # other requests that the same yes would cover
    is_asked: bool = True  # False if the agent only says what it will do
    is_pick: bool = False  # it is one of several options, so a bare yes would not do
    is_named: bool = True  # False if the write was worked out from the context
    is_agents: bool = True  # False if the words could as well tell the caller to do something


class Proposals:
    def __init__(self, agenda: Agenda, objections: Objections, writes: Sequence[Write]) -> None:
        self._agenda, self._objections = agenda, objections
        self._phrases = {write.tool: set(write.action) for write in writes}

    def find(self, heard: Heard, just_given: Sequence[Known], earlier: str = "") -> Proposal | None:
        """`earlier` is the agent's turn before, which a bare "Shall I?" points back to."""
        moves = heard.of("propose")
        checks = [
            *heard.of("verify"),
            *(move for move in heard.of("request") if self._is_a_quote(heard, move)),
        ]
        if not (moves or checks or heard.of("offer")):
            return None
        asking = [move for move in moves if heard.awaits_a_yes(move) and not self._is_a_detail(heard, move)]
        stated = [move for move in reversed(moves) if not heard.awaits_a_yes(move)]
        if heard.offers_transfer and not any(move.tool for move in asking):
            return None
        if asking and any(self._comes_first(heard, move, asking[-1]) for move in heard.of("offer")):
            return None
        if asking:
            return self._resolve(heard, asking, stated, earlier)
        if any(
            check.act != "verify" or self._ends_a_read_back(heard, check, stated, just_given)
            for check in checks
        ):
            return self._resolve(heard, [], stated, earlier)
        if pick := self._pick(heard):
            return pick
        firm = [move for move in stated if move.tool and not move.conditional]
        if not firm or heard.questions or heard.closes or heard.reports_done or heard.of("repair"):
            return None
        proposal = self._resolve(heard, [], firm, earlier)
        item = proposal.item
        is_plain = item and not (item.agreed or heard.holds) and self._is_specific(heard, item)
        is_amiss = proposal.objection.wrong or (proposal.kind == "unwanted" and not heard.of("instruct"))
        return (
            replace(proposal, is_asked=False) if is_amiss or (is_plain and not heard.of("instruct")) else None
        )

    def lacks_details(self, item: Item, heard: Heard) -> bool:
        """An offer such as "Would you like more data?", made before anyone has said how much."""
        choices = [known for known in item.facts if not known.identifies and not self._agenda.has_said(known)]
        if item.raised or not choices:
            return False
        text = " ".join(heard.lines_in(("proposed", "refunded", "unknown")))
        return not any(known.stated_in(text) or contradicted(known, text) for known in choices)

    def offered(self, heard: Heard) -> Item | None:
        """A wanted write that the turn speaks of as possible; the last, if there are several."""
        for move in reversed(heard.of("propose", "offer")):
            items = (item for item in self._agenda.acceptable if item.outcome is None and not item.agreed)
            named = [item for item in items if item.request.tool in tools_of(move) and not move.negated]
            if named:
                return min(named, key=lambda item: item.refused)
        return None

    def _is_a_quote(self, heard: Heard, move: Move) -> bool:
        """A yes to any last question after "Two bags, $100." would be taken as the go-ahead."""
        if heard.by_model or heard.questions != [move] or asks.YES_OR_NO not in move.asks_for or heard.denies:
            return False
        item, said = self._agenda.topic, heard.said(move)
        if item is None or item.agreed or len(said.split()) > _WORDS_IN_A_SCRAP or len(move.asks_for) > 1:
            return False
        before = " ".join(heard.text.split()[: move.span.first])
        is_chosen = any(known.is_in(heard.text) and known.shape != "money" for known in item.facts)
        is_quoted = _is_priced(before) or (numbers_in(before) and self._affinity(item, before) > 0)
        return bool(is_quoted or (is_chosen and _is_priced(said)))

    def _comes_first(self, heard: Heard, offer: Move, asking: Move) -> bool:
        """A choice after the question holds the yes back, unless the answer can go with it."""
        if offer.conditional or offer.span.first <= asking.span.last:
            return False
        said = heard.said(offer)
        return not any(
            known.name in offer.asks_for or (known.rival_in(said) and known.stated_in(said))
            for known in self._agenda.facts
        )

    def _pick(self, heard: Heard) -> Proposal | None:
        """To choose the write in "Shall I keep it or close it?" is to agree to it."""
        item = self._agenda.current
        offers = [move for move in heard.of("offer") if item and item.request.tool in tools_of(move)]
        if item is None or item.refused or not offers or heard.denies:
            return None
        said, asked = (
            heard.said(*heard.of("offer")),
            {slot for move in heard.questions for slot in move.asks_for},
        )
        is_open = any(
            known.name in asked
            or known.rival_in(said)
            or not (known.identifies or self._agenda.has_said(known))
            for known in item.facts
        )
        if is_open or not asked <= {asks.CHOICE, asks.GO_AHEAD}:
            return None
        return Proposal("wanted", item, self._objections.to_proposal(heard, item), is_pick=True)

    def _is_a_detail(self, heard: Heard, move: Move) -> bool:
        """While booking, "Would you like to add bags?" asks for a detail, though it names another write."""
        current = self._agenda.current
        if current is None or current.request.tool in tools_of(move):
            return False
        own = self._phrases.get(current.request.tool or "", set())
        # A write that is named like the one in hand is its rival, and no part of it.
        is_a_write = any(own & self._phrases.get(tool, set()) for tool in tools_of(move)) or any(
            item.request.tool in tools_of(move) for item in self._agenda.acceptable
        )
        is_read_back = any(
            current.request.tool in tools_of(each) and not each.conditional for each in heard.of("propose")
        )
        return not (is_a_write or is_read_back) and any(
            known.name in move.asks_for and not known.identifies and not self._agenda.has_said(known)
            for known in current.facts
        )

    def _ends_a_read_back(
        self, heard: Heard, check: Move, stated: Sequence[Move], just_given: Sequence[Known]
    ) -> bool:
        """ "Is that right?" may end a read-back, or only check who the caller is."""
        if check.sure:
            return False
        subject, topic = heard.said(check), self._agenda.topic
        if any(move.tool and move.span.overlaps(check.span) for move in stated):
            return True
        is_priced = _is_priced(subject)
        if asks.CHOICE in check.asks_for:  # "Would Tuesday work?"
            return topic is not None and (is_priced or self._recaps(heard, topic, subject))
        if topic and not topic.agreed and self._recaps(heard, topic, subject):
            return True
        checked = (
            *(known for known in just_given if known.shape in ("code", "name")),
            *self._agenda.identity,
        )
        is_assent = asks.UNDERSTANDING in check.asks_for
        is_identity = any(known.stated_in(subject) or contradicted(known, subject) for known in checked)
        if is_identity and not (is_priced or (is_assent and stated)):
            return False
        if any(not move.conditional or (is_assent and move.tool) or "\n" in heard.text for move in stated):
            return True
        if topic is None:
            return (is_priced or (is_assent and bool(stated))) and self._likeliest(heard, "") is not None
        is_about_it = stated or numbers_in(heard.text) or self._affinity(topic, heard.text)
        return _is_priced(heard.text) or (is_assent and bool(is_about_it))

    def _recaps(self, heard: Heard, item: Item, subject: str) -> bool:
        """The whole request with no verb: "Booking 48213, on March 12. Correct?"."""
        said = [known for known in (*item.facts, *self._agenda.identity) if known.is_in(heard.text)]
        needed = {known for known in item.facts if not known.is_old}
        return any(known.is_in(subject) for known in item.facts) and needed <= set(said) and len(said) > 1

    def _is_specific(self, heard: Heard, item: Item) -> bool:
        facts = (*item.facts, *(known for known in self._agenda.identity if known.is_record))
        return _is_priced(heard.text) or any(known.is_in(heard.text) for known in facts)

    def _resolve(
        self, heard: Heard, asking: Sequence[Move], stated: Sequence[Move], earlier: str
    ) -> Proposal:
        """`stated` has the nearest to the question first."""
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
        if unwanted and not wanted:
            return Proposal("unwanted", is_agents=any(move.sure for move in asking))
        is_agents = any(move.sure for move in asking) or any(
            not (move.conditional and heard.of("instruct")) for move in wanted
        )
        is_agents = is_agents or _is_priced(heard.text)
        if wanted:
            return replace(self._best(heard, wanted, acceptable), is_agents=is_agents)
        item = self._likeliest(heard, earlier)
        if item and (named or stated) and self._affinity(item, heard.text) < 1 + bool(named):
            # "I'll move you to the Premium plan" has nothing in common with the request for more data.
            has_choices = any(not known.identifies for known in item.facts)
            is_other = named or (
                any(move.sure for move in stated) and (has_choices or not _is_priced(heard.text))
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

    def _best(self, heard: Heard, moves: Sequence[Move], acceptable: Sequence[Item]) -> Proposal:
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

        def rank(item: Item) -> tuple[bool, bool, bool, int, bool]:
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

        def is_covered(item: Item) -> bool:
            codes = [known for known in item.facts if known.shape == "code" and known not in best.facts]
            is_undertaken = any(
                item.request.tool in tools_of(move)
                and best.request.tool not in tools_of(move)
                and not move.conditional
                for move in moves
            )
            is_named = item.raised or is_undertaken or any(known.is_in(heard.text) for known in codes)
            return item.outcome is None and not objections[item] and is_named and item in self._agenda.wanted

        return Proposal("wanted", best, objections[best], tuple(filter(is_covered, rest)))

    def _likeliest(self, heard: Heard, earlier: str) -> Item | None:
        """With no write named, "That comes to $4. Is that okay?" is about the one last spoken of."""
        agenda = self._agenda
        is_bare = len(heard.text.split()) <= _WORDS_IN_A_SCRAP
        text = f"{earlier} {heard.text}" if is_bare else heard.text
        in_play = [
            item
            for item in agenda.acceptable
            if item.request.tool
            and (item.raised or item.request.only_if_offered or item.request.only_if_denied)
        ]
        scores = {item: self._affinity(item, text) for item in in_play}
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

    def _affinity(self, item: Item, text: str) -> int:
        """How much of a request a text speaks of. A choice counts for more than a record."""
        tool = item.request.tool or ""
        own = " ".join((item.request.say, tool, *self._phrases.get(tool, ())))
        said = [known for known in item.facts if known.is_in(text)]
        is_chosen = any(not known.identifies for known in said)
        return 2 * is_chosen + bool(said) + len(telling_stems(text) & telling_stems(own))


def _is_priced(text: str) -> bool:
    return any(number.is_money for number in numbers_in(text))
