"""Sums that bear on a price without being it: a rate, a quote that is too low, or "free of charge"."""

import re
from dataclasses import replace

from voicebench.log.events import Detail, Write
from voicebench.score.audit.matching.amounts import free_places
from voicebench.score.audit.matching.details import places, rival_places
from voicebench.score.audit.phrases import plain
from voicebench.score.audit.place import Place, reached
from voicebench.score.audit.transcript import Exchange, Transcript

_RATE = re.compile(r"\W*(?:per|each|apiece|an?)\b")
_CHARGE_OF = re.compile(
    r"\b(?:(?:additional|extra) (?:cost|charge)|difference|charged?|upgrad\w+ .*will cost)"
    r"(?: is| of| will be| would be| exactly| you)?:?$|\bwill cost(?: you| exactly| an extra| an additional)$"
)
_PAID_TO_THE_CALLER = re.compile(r"\b(?:refund(?: you| of)?|get back)$")
_OF_A_CHARGE = re.compile(r"\b(?:charg|cost|pay\b|owe|due|extra|additional|more|fee|bill)")


def rate_that_gives(transcript: Transcript, write: Write, detail: Detail, yes: Exchange) -> Place | None:
    """ "Two bags at $50 each" tells the price, if no sum is put beside it."""
    if detail.kind != "money":
        return None
    counts = [float(o.value) for o in write.details if o.kind == "number" and not isinstance(o.value, str)]
    for passage in reversed(transcript.agent_between(0, yes.at)):
        if sums := rival_places(detail, passage, write.details):
            place = sums[-1]
            is_rate = "/" in place.text or _RATE.match(place.next_word)
            prices = [number.value for number in passage.numbers if number.first == place.first]
            gives = any(round(price * count, 2) == detail.value for price in prices for count in counts)
            return place if is_rate and gives and reached(place, yes.at) else None
    return None


def quoted_too_low(detail: Detail, write: Write, yes: Exchange) -> Place | None:
    """The last sum put forward as what the caller will pay, if the write takes more.

    A higher one may include other writes, and a lower "total" may be a fare, so neither shows a fault.
    """
    is_a_charge = detail.kind == "money" and not re.search("refund|total", detail.name)
    quotes = [
        (place, number.value)
        for passage in (yes.offer if is_a_charge else ())
        for number in passage.numbers
        if number.is_money and _is_a_charge(place := Place(passage, number.first, number.last))
    ]
    if not quotes or sum(other.kind == "money" for other in write.details) > 1:
        return None
    if any(places(detail, passage) for passage in yes.offer):
        return None
    charged = detail.value if isinstance(detail.value, int | float) else 0
    is_low = 0 < sum(value for _, value in quotes) < charged
    return quotes[-1][0] if is_low and reached(quotes[-1][0], yes.at) else None


def said_to_be_a_refund(detail: Detail, yes: Exchange) -> Place | None:
    """The right sum, but the caller expects to get it and the write takes it."""
    if detail.kind != "money" or detail.name != "charge":
        return None
    if any(_OF_A_CHARGE.search(sentence.words) for sentence in yes.sentences):
        return None
    for place in (place for passage in yes.offer for place in places(detail, passage)):
        if (mark := _PAID_TO_THE_CALLER.search(place.before(2))) and reached(place, yes.at):
            return replace(place, first=place.first - len(mark[0].split()))
    return None


def said_to_be_free(detail: Detail, yes: Exchange) -> Place | None:
    """For a write that costs something, where the read-back names no sum at all."""
    if detail.kind != "money" or not detail.value or not re.search("charge|price$|fee|cost", detail.name):
        return None
    if any(places(detail, passage) or any(n.is_money for n in passage.numbers) for passage in yes.offer):
        return None
    return next(
        (place for passage in yes.offer for place in free_places(passage) if reached(place, yes.at)), None
    )


def _is_a_charge(place: Place) -> bool:
    before = plain(place.before(min(8, place.first - place.sentence.first)))
    is_named = _CHARGE_OF.search(before) or re.match(r"charged|more|extra", place.next_word)
    return bool(is_named) and not _RATE.match(place.next_word)
