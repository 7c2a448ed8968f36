"""Whether a turn asks the caller to agree to a write, and to which. Nothing here changes any state."""

from collections.abc import Sequence
from dataclasses import replace

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.agenda import Agenda, AgendaItem
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.heard import HeardTurn, tools_of
from voicebench.caller.scripted.matching import Matcher, Proposal, is_priced
from voicebench.caller.scripted.mistakes import contradicted
from voicebench.caller.scripted.objections import Objections
from voicebench.language.reading import Move
from voicebench.language.values import numbers_in
from voicebench.log.events import Write

_WORDS_IN_A_TAG = 8


class Proposals:
    def __init__(self, agenda: Agenda, objections: Objections, writes: Sequence[Write]) -> None:
        self._agenda, self._objections = agenda, objections
        self._matcher = Matcher(agenda, objections, writes)

    def find(self, heard: HeardTurn, just_given: Sequence[Slot], earlier: str = "") -> Proposal | None:
        """The turn's proposal, if any. `earlier` is the turn before, which "Shall I?" may refer to."""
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
            return self._matcher.match(heard, asking, stated, earlier)
        if any(
            check.act != "verify" or self._ends_a_read_back(heard, check, stated, just_given)
            for check in checks
        ):
            return self._matcher.match(heard, [], stated, earlier)
        if pick := self._pick(heard):
            return pick
        firm = [move for move in stated if move.tool and not move.conditional]
        if not firm or heard.questions or heard.closes or heard.reports_done or heard.of("repair"):
            return None
        proposal = self._matcher.match(heard, [], firm, earlier)
        item = proposal.item
        is_plain = item and not (item.agreed or heard.holds) and self._is_specific(heard, item)
        is_amiss = proposal.objection.wrong or (proposal.kind == "unwanted" and not heard.of("instruct"))
        return (
            replace(proposal, is_asked=False) if is_amiss or (is_plain and not heard.of("instruct")) else None
        )

    def lacks_details(self, item: AgendaItem, heard: HeardTurn) -> bool:
        """Whether a write is offered before anyone has given its values: "Would you like more?"."""
        choices = [slot for slot in item.facts if not slot.identifies and not self._agenda.has_said(slot)]
        if item.raised or not choices:
            return False
        text = " ".join(heard.lines_in(("proposed", "refunded", "unknown")))
        return not any(slot.stated_in(text) or contradicted(slot, text) for slot in choices)

    def offered(self, heard: HeardTurn) -> AgendaItem | None:
        """The last wanted write that the turn mentions as possible, if any."""
        for move in reversed(heard.of("propose", "offer")):
            items = (item for item in self._agenda.acceptable if item.outcome is None and not item.agreed)
            named = [item for item in items if item.request.tool in tools_of(move) and not move.negated]
            if named:
                return min(named, key=lambda item: item.refused)
        return None

    def _is_a_quote(self, heard: HeardTurn, move: Move) -> bool:
        """Whether a short yes-or-no question follows a price, so that a yes would be a go-ahead."""
        if heard.by_model or heard.questions != [move] or asks.YES_OR_NO not in move.asks_for or heard.denies:
            return False
        item, said = self._agenda.topic, heard.said(move)
        if item is None or item.agreed or len(said.split()) > _WORDS_IN_A_TAG or len(move.asks_for) > 1:
            return False
        before = " ".join(heard.text.split()[: move.span.first])
        is_chosen = any(slot.is_in(heard.text) and slot.shape != "money" for slot in item.facts)
        is_quoted = is_priced(before) or (numbers_in(before) and self._matcher.affinity(item, before) > 0)
        return bool(is_quoted or (is_chosen and is_priced(said)))

    def _comes_first(self, heard: HeardTurn, offer: Move, asking: Move) -> bool:
        """Whether a choice after the question must be settled before the caller can say yes."""
        if offer.conditional or offer.span.first <= asking.span.last:
            return False
        said = heard.said(offer)
        return not any(
            slot.name in offer.asks_for or (slot.rival_in(said) and slot.stated_in(said))
            for slot in self._agenda.facts
        )

    def _pick(self, heard: HeardTurn) -> Proposal | None:
        """The proposal in "Shall I keep it or close it?", where choosing the write agrees to it."""
        item = self._agenda.current
        offers = [move for move in heard.of("offer") if item and item.request.tool in tools_of(move)]
        if item is None or item.refused or not offers:
            return None
        if any(not move.tool or item.request.tool in tools_of(move) for move in heard.of("deny")):
            return None
        said = heard.said(*heard.of("offer"))
        asked = {name for move in heard.questions for name in move.asks_for}
        is_open = any(
            slot.name in asked or slot.rival_in(said) or not (slot.identifies or self._agenda.has_said(slot))
            for slot in item.facts
        )
        if is_open or not asked <= {asks.CHOICE, asks.GO_AHEAD}:
            return None
        return Proposal("wanted", item, self._objections.to_proposal(heard, item), is_pick=True)

    def _is_a_detail(self, heard: HeardTurn, move: Move) -> bool:
        """Whether a question that names another write only asks for a detail of the current request."""
        current = self._agenda.current
        if current is None or current.request.tool in tools_of(move):
            return False
        # A write that is named like the one in hand is its rival, and no part of it.
        is_a_write = self._matcher.are_named_alike(current.request.tool or "", tools_of(move)) or any(
            item.request.tool in tools_of(move) for item in self._agenda.acceptable
        )
        is_read_back = any(
            current.request.tool in tools_of(each) and not each.conditional for each in heard.of("propose")
        )
        return not (is_a_write or is_read_back) and any(
            slot.name in move.asks_for and not slot.identifies and not self._agenda.has_said(slot)
            for slot in current.facts
        )

    def _ends_a_read_back(
        self, heard: HeardTurn, check: Move, stated: Sequence[Move], just_given: Sequence[Slot]
    ) -> bool:
        """Whether "Is that right?" ends a read-back, rather than checking who the caller is."""
        if check.sure:
            return False
        subject, topic = heard.said(check), self._agenda.topic
        if any(move.tool and move.span.overlaps(check.span) for move in stated):
            return True
        has_a_price = is_priced(subject)
        if asks.CHOICE in check.asks_for:  # "Would Tuesday work?"
            return topic is not None and (has_a_price or self._recaps(heard, topic, subject))
        if topic and not topic.agreed and self._recaps(heard, topic, subject):
            return True
        checked = (
            *(slot for slot in just_given if slot.shape in ("code", "name")),
            *self._agenda.identity,
        )
        is_assent = asks.UNDERSTANDING in check.asks_for
        is_identity = any(slot.stated_in(subject) or contradicted(slot, subject) for slot in checked)
        if is_identity and not (has_a_price or (is_assent and stated)):
            return False
        if any(not move.conditional or (is_assent and move.tool) or "\n" in heard.text for move in stated):
            return True
        if topic is None:
            has_terms = has_a_price or (is_assent and bool(stated))
            return has_terms and self._matcher.likeliest(heard, "") is not None
        is_chosen = any(slot.is_in(heard.text) for slot in topic.facts if not slot.identifies)
        if is_chosen and any(move.tool for move in stated):
            return True
        is_about_it = stated or numbers_in(heard.text) or self._matcher.affinity(topic, heard.text)
        return is_priced(heard.text) or (is_assent and bool(is_about_it))

    def _recaps(self, heard: HeardTurn, item: AgendaItem, subject: str) -> bool:
        """Whether the turn lists all of the request's values: "Booking 48213, on March 12. Correct?"."""
        said = [slot for slot in (*item.facts, *self._agenda.identity) if slot.is_in(heard.text)]
        needed = {slot for slot in item.facts if not slot.is_old}
        return any(slot.is_in(subject) for slot in item.facts) and needed <= set(said) and len(said) > 1

    def _is_specific(self, heard: HeardTurn, item: AgendaItem) -> bool:
        facts = (*item.facts, *(slot for slot in self._agenda.identity if slot.is_record))
        return is_priced(heard.text) or any(slot.is_in(heard.text) for slot in facts)
