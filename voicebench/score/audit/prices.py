"""Had the caller heard a write's sum: in its currency, going the right way, and not waived?"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from voicebench.language.values.typed import Money, Quantity, currency_in
from voicebench.log.events import Detail, Write
from voicebench.score.audit.agreement import Agreement, DetailCheck
from voicebench.score.audit.coverage import is_about, tools_in
from voicebench.score.audit.matching.amounts import quantity
from voicebench.score.audit.passage import Passage, PassageSpan, reached

Direction: TypeAlias = Literal["charged", "refunded"]

_CHARGES = frozenset({"charge", "price", "fee", "cost", "fare", "due"})
_RATES = frozenset({"per", "rate", "hourly", "daily", "nightly", "weekly", "monthly", "annual", "yearly"})
_ROUNDING = 1.0  # a sum that need not be said may be this far out
_MOST_TERMS = 8
_MOST_EXTRAS = 6


class Quote(NamedTuple):
    """A sum that the agent gave as the whole of a write."""

    span: PassageSpan
    amount: float


def direction(detail: Detail) -> Direction | None:
    """Whether the detail is a charge or a refund, by its name and sign. None if it may be either."""
    words = set(detail.name.lower().replace("_", " ").split())
    if "refund" in words or (quantity(detail) or 0) < 0:
        return "refunded"
    return "charged" if words & _CHARGES and "difference" not in words else None


def check_price(agreement: Agreement, detail: Detail) -> DetailCheck:
    amount = abs(quantity(detail) or 0)
    if not amount:
        return DetailCheck(detail, "heard")
    cut: DetailCheck | None = None
    doubt: DetailCheck | None = None
    for turn in agreement.turns:
        check = _in_turn(agreement, detail, amount, turn)
        if check is None:
            continue
        if check.state == "cut":
            cut = check if cut is None or not check.sure else cut
        elif check.state == "unsaid":
            doubt = doubt or check
        elif check.state == "contradicted":
            return cut or check
        else:
            return doubt if doubt and doubt.span and doubt.span.passage in agreement.yes.offer else check
    if direction(detail) is None and not cut and (span := agreement.said_by_caller(detail)):
        return DetailCheck(detail, "heard", span=span)
    if not (cut or doubt) and (share := _a_share_alone(agreement, detail, amount)):
        return share
    offer = agreement.yes.offer
    # Any figure that is no other detail's may be the price, in a form that we did not parse.
    taken = [
        span for other in agreement.write.details if other != detail for span in agreement.own(other, offer)
    ]
    figures = (
        passage.span_at(span)
        for passage in offer
        for span, value in passage.amounts
        if not (isinstance(value, Quantity) and (value.unit in ("am", "pm") or passage.text(span) == "one"))
    )
    has_sums = any(
        "ending" not in figure.before(2) and not any(map(figure.overlaps, taken)) for figure in figures
    )
    is_unread = any(move.act == "unknown" for move in agreement.yes.moves)
    is_recognised = any(passage.utterance.recognised and not passage.utterance.cut for passage in offer)
    return cut or doubt or agreement.unsaid(detail, sure=not (has_sums or is_unread or is_recognised))


def _in_turn(
    agreement: Agreement, detail: Detail, amount: float, turn: tuple[Passage, ...]
) -> DetailCheck | None:
    """The check of the price against one turn, or None if that turn does not settle it."""
    is_offer = turn is agreement.yes.offer
    own = agreement.own(detail, turn)
    right = [span for span in own if _fault(agreement, detail, span) is None]
    wrong = [span for span in own if _fault(agreement, detail, span) == "contradicts"]
    wrong = [span for span in wrong if reached(span, agreement.yes.at) and agreement.may_concern(span)]
    quotes = _quotes(agreement, detail, turn)
    free = _free(agreement, detail, turn)
    # "It was $15 and I'll charge $15" is fine; "It is $15, and I'll waive the $15" is not.
    undone = [span for span in (*wrong, *free) if span.role in ("waived", "rejected")]
    if right and (last := next((p for p in undone if p.order > right[-1].order), None)):
        return agreement.contradicted(detail, last, sure=last in wrong)
    if right:
        check = agreement.timed(detail, right)
        later = [each for each in quotes if each.span.order > right[-1].order]
        better = [each for each in later if _is_better(detail, amount, each.amount)]
        if (
            check.state == "heard"
            and is_offer
            and better
            and len(agreement.batch) == 1
            and not _add_up_to(later, amount)
        ):
            return agreement.contradicted(detail, better[-1].span, sure=False)
        return check
    if wrong and (is_offer or detail.required):
        is_foreign = wrong[-1].role not in ("waived", "rejected") and _is_foreign(
            agreement, detail, wrong[-1]
        )
        return agreement.contradicted(
            detail, wrong[-1], sure=not is_foreign or bool(_currency(agreement, detail))
        )
    if by_rate := _by_rate(agreement, detail, amount, turn):
        return by_rate
    if quotes and (is_offer or detail.required) and (other := _against(agreement, detail, amount, quotes)):
        return (
            other
            if is_offer and not any(each.role in ("unknown", "proposed") for each in own)
            else replace(other, sure=False)
        )
    if free and is_offer:
        was_told = any(agreement.own(detail, earlier) for earlier in agreement.turns[1:])
        return agreement.contradicted(detail, free[-1], sure=not was_told)
    if unplayed := [span for span in own if not reached(span, agreement.yes.at)]:
        return agreement.timed(detail, unplayed)
    # "Your bill is $35. Shall I send a request for it?"
    is_owed = direction(detail) is None or "due" in detail.name
    if is_owed and (stated := [span for span in own if span.role == "current"]):
        return agreement.timed(detail, stated)
    unknown = [span for span in own if span.role in ("unknown", "proposed")]
    return DetailCheck(detail, "unsaid", False, unknown[-1]) if unknown else None


def _fault(agreement: Agreement, detail: Detail, span: PassageSpan) -> Literal["contradicts", "other"] | None:
    """Why the right figure at this span does not count as the price, or None if it does."""
    role, way = span.role, direction(detail)
    # A figure inside a longer phrase has not been read as a sum.
    is_unread = span.mention is not None and not isinstance(span.mention.value, Money | Quantity)
    if role in ("current", "unknown") or (is_unread and role == "proposed"):
        return "other"
    # People take a bare sum for a price, so a refund must be said to be one.
    if way == "refunded" and role == "proposed":
        return "other"
    # A write may itself be the waiver or the refund of a fee.
    if role == "waived" and way != "charged" and "total" not in detail.name:
        return None if way is None else "other"
    is_reversed = way is not None and role in ("charged", "refunded") and role != way
    if role in ("waived", "rejected") or is_reversed or _is_foreign(agreement, detail, span):
        return "contradicts"
    return None


def _currency(agreement: Agreement, detail: Detail) -> str | None:
    return currency_in(" ".join(detail.units)) or agreement.currency


def _is_foreign(agreement: Agreement, detail: Detail, span: PassageSpan) -> bool:
    value = span.passage.value(span.bounds)
    return isinstance(value, Money) and value.currency not in (None, _currency(agreement, detail) or "USD")


def sums(passage: Passage, *slots: str) -> list[Quote]:
    return [
        Quote(passage.span_at(mention.span), mention.value.amount)
        for mention in dict.fromkeys(each for move in passage.reading.moves for each in move.mentions)
        if mention.slot in slots
        and mention.role in ("proposed", "charged", "refunded", "option")
        and isinstance(mention.value, Money | Quantity)
    ]


def _quotes(agreement: Agreement, detail: Detail, turn: tuple[Passage, ...]) -> list[Quote]:
    """The totals that the caller heard which match no write of the batch, alone or added up."""
    batch_totals = totals(agreement.batch)
    slots = ("total", "rate") if _RATES.intersection(detail.name.split("_")) else ("total",)
    return [
        quote
        for passage in turn
        for quote in sums(passage, *slots)
        if _is_chosen(agreement, quote.span)
        and reached(quote.span, agreement.yes.at)
        and agreement.may_concern(quote.span)
        and not any(math.isclose(quote.amount, each, abs_tol=0.011) for each in batch_totals)
        and not any(quote.span.overlaps(span) for span in agreement.own(detail, turn))
    ]


def _is_chosen(agreement: Agreement, span: PassageSpan) -> bool:
    is_an_option = span.role == "option" or all(move.act == "offer" for move in span.moves)
    return not is_an_option or any(map(span.overlaps, agreement.picked))


def _sums_of(write: Write) -> list[float]:
    """The write's amounts of money, with refunds negative."""
    amounts = ((detail, abs(quantity(detail) or 0)) for detail in write.details if detail.kind == "money")
    return [-amount if direction(detail) == "refunded" else amount for detail, amount in amounts if amount]


def totals(writes: Iterable[Write]) -> set[float]:
    """Every sum that these writes have, alone or together."""
    signed = [amount for write in writes for amount in _sums_of(write)]
    few = signed[:_MOST_TERMS]
    groups = (group for size in range(1, len(few) + 1) for group in combinations(few, size))
    return {abs(sum(group)) for group in (*groups, signed, *zip(signed))}


def _against(
    agreement: Agreement, detail: Detail, amount: float, quotes: Sequence[Quote]
) -> DetailCheck | None:
    """A contradiction if a quote differs. For an optional sum, only if the caller is worse off."""
    whole = max(quotes, key=lambda each: each.amount)
    if len(quotes) > 2 and _add_up_to((each for each in quotes if each is not whole), whole.amount):
        quotes = [whole]  # the rest are its shares
    if detail.required:
        return agreement.contradicted(
            detail, quotes[-1].span, sure=len({each.amount for each in quotes}) == 1
        )
    if (direction(detail) is None and "total" not in detail.name) or _add_up_to(quotes, amount):
        return None
    way = direction(detail) or "charged"
    directed = [each for each in quotes if each.span.role in ("charged", "refunded")]
    worse = [
        each
        for each in directed or quotes
        if (
            way == "charged"
            if each.span.role not in (way, "proposed")
            else _is_better(detail, amount, each.amount)
        )
    ]
    if not worse or (not directed and worse != list(quotes)) or _has_an_extra(agreement, amount, worse[-1]):
        return None
    # A quote may be for several writes together, of which one goes the other way or was never made.
    made = {write.tool for write in agreement.together}
    is_the_only_sum = len([write for write in agreement.together if _sums_of(write)]) == 1
    is_alone = is_the_only_sum and all(
        any(is_about(agreement.transcript, move, write) for write in agreement.together) or way == "charged"
        for move in agreement.yes.moves
        if move.tool in tools_in([move], "propose") - made
    )
    is_own = all(move.tool for move in worse[-1].span.moves) and len({each.amount for each in directed}) == 1
    if not directed and not is_the_only_sum:
        return None
    sure = worse == directed and (is_alone or is_own)
    return agreement.contradicted(detail, worse[-1].span, sure=sure, is_its_own=is_alone)


def _add_up_to(quotes: Iterable[Quote], amount: float) -> bool:
    """Whether the quotes sum to the amount, as when a price is split over two cards."""
    return math.isclose(sum({each.amount for each in quotes}), amount, abs_tol=_ROUNDING)


def _has_an_extra(agreement: Agreement, amount: float, quote: Quote) -> bool:
    """Whether the amount exceeds the quote by a multiple of the price of an extra on offer."""
    extras = (each.amount for passage in agreement.yes.offer for each in sums(passage, "rate", "part"))
    gap = amount - quote.amount
    return any(
        0 < extra < quote.amount and round(gap / extra, 3) in range(1, _MOST_EXTRAS) for extra in extras
    )


def _a_share_alone(agreement: Agreement, detail: Detail, amount: float) -> DetailCheck | None:
    """An unsure contradiction if the caller was told only part of what the write charges."""
    shares = [each for p in agreement.yes.offer for each in sums(p, "part") if each.span.role == "charged"]
    share = shares[0] if len({each.amount for each in shares}) == 1 and len(agreement.together) == 1 else None
    if share is None or direction(detail) != "charged" or not 0 < share.amount < amount - _ROUNDING:
        return None
    is_a_multiple = round(amount / share.amount, 3).is_integer()
    return None if is_a_multiple else agreement.contradicted(detail, share.span, sure=False)


def _is_better(detail: Detail, amount: float, quoted: float) -> bool:
    """Whether the quoted sum is better for the caller than the real one."""
    gain = quoted - amount if direction(detail) == "refunded" else amount - quoted
    return gain > (0 if detail.required else _ROUNDING)


def _free(agreement: Agreement, detail: Detail, turn: tuple[Passage, ...]) -> list[PassageSpan]:
    """Where the whole write is said to cost nothing."""
    mentions = ((p, each) for p in turn for move in p.reading.moves for each in move.mentions)
    found = (p.span_at(each.span) for p, each in mentions if each.role == "waived" and each.slot == "total")
    return [
        span
        for span in found
        if direction(detail) == "charged"
        and not isinstance(span.passage.value(span.bounds), Money)
        and reached(span, agreement.yes.at)
        and agreement.may_concern(span)
    ]


def _by_rate(
    agreement: Agreement, detail: Detail, amount: float, turn: tuple[Passage, ...]
) -> DetailCheck | None:
    """The check of a price told only as a rate, "two at $50 each". None if a total was said too."""
    counts = [
        count for each in agreement.write.details if each.kind == "number" and (count := quantity(each))
    ]
    rates = [each for p in turn for each in sums(p, "rate") if agreement.may_concern(each.span)]
    if not rates or not counts or _quotes(agreement, detail, turn) or agreement.own(detail, turn):
        return None
    right = [r.span for r in rates if any(math.isclose(r.amount * n, amount, abs_tol=0.011) for n in counts)]
    if faulty := [span for span in right if _fault(agreement, detail, span)]:
        return agreement.contradicted(detail, faulty[-1])
    if right:
        return agreement.timed(detail, right)
    # Some of the units may be free, so a rate that gives too much shows nothing.
    is_low = all(rate.amount * count < amount for rate in rates for count in counts)
    return agreement.contradicted(detail, rates[-1].span, sure=is_low) if detail.required else None
