"""A value that was said and then replaced: by the agent in the same turn, or by the caller in the yes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from voicebench.log.events import Detail, Write
from voicebench.score.audit.matching.details import places, rival_places
from voicebench.score.audit.phrases import any_of, plain
from voicebench.score.audit.place import Place
from voicebench.score.audit.transcript import Exchange

_RETRACTS = any_of(
    r"i meant?|or rather|correction|scratch that|strike that|make that(?! change)|i stand corrected",
    r"i (?:had )?mis(?:spoke|read|quoted|calculated|stated)|my (?:mistake|error|bad)(?! in)|i was wrong",
    r"let me (?:correct|fix|redo|recalculate)|that (?:is|was) (?:wrong|not right|incorrect|a mistake)",
    r"the (?:correct|right|actual|real) (?:price|amount|total|date|figure|fee|charge|cost)|out of stock"
    r"|sold out",
)
_HESITATES = any_of(
    r"sorry(?! (?:for|about|to|that))|apologies(?! for)|excuse me|pardon me|oops|whoops",
    r"actually|wait(?! (?:for|until|time))|no(?=,)|rather(?! than)|hold on|hang on|in fact|really",
)
# Nothing but "it is" stands between the hesitation and the new value.
_AT_ONCE = re.compile(
    r"(?:\W|\b(?:i am|it|that|is|will|would|should|be|comes|to|only|just|actually|the|a|an|your|on|in|total"
    r"|price"
    r"|flight|order|card|ending|sorry|no|oh|wait)\b)*"
)
_ANOTHER_ROLE = re.compile(r"\W*(?:per|each|apiece|an?|left|remaining|used|off|back)\b")
# "Sorry, the other order can't be cancelled" is a new remark.
_PREDICATE = any_of(r"is|are|was|has|can|could|will|would|stays|remains")
_ANOTHER_SUM = any_of(r"bill|balance|plan|paid|limit|month|owe|refund|fare|already|was|were|currently")
_FINAL_SUM = re.compile(
    r"\b(?:total(?: is| of| will be| comes to)?|you (?:will |would )?(?:only )?pay|down to)(?: only"
    r"| just)?\W*$"
)
_PASSED_OVER = re.compile(
    r"\b(?:instead of|rather than|not(?: on| to| for)?|normally|usually)(?: the| your| my)?$"
)
_KNOWN_BEFORE = any_of(r"already|was|were|currently|i know")
_INSISTS = any_of(r"but|only|just(?! this)|make (?:it|that)|except")
_PICKS = any_of(r"first|second|last|former|latter|both|\w+er one|\w+est|option")
_NO_CHOICE = any_of(r"not|keep|keeping|leave|from|was|were|paid|also|too|other|after|next|later|if|have|had")


class Replacement(NamedTuple):
    place: Place
    sure: bool


def is_passed_over(place: Place) -> bool:
    return bool(_PASSED_OVER.search(plain(place.before(4))))


def by_the_agent(detail: Detail, own: Sequence[Place], rivals: Sequence[Place]) -> Replacement | None:
    """ "That's $4.50, sorry, $2.50". All the places are of one turn, and the rivals were played."""
    if not own or not rivals:
        return None
    last = max(own, key=_order)
    later = sorted((rival for rival in rivals if _order(rival) > _order(last)), key=_order)
    if not later or is_passed_over(rival := later[0]):
        return None
    between = _between(last, rival)
    if _has_another_role(rival) and detail.kind in ("money", "number"):
        return None
    cues = [*_RETRACTS.finditer(between), *_HESITATES.finditer(between)]
    if any(cue.re is _RETRACTS for cue in cues):
        return Replacement(rival, sure=True)
    end = rival.first + len(rival.with_unit.split())
    if rival.passage.tokens[end - 1][-1].isalnum() and _PREDICATE.match(
        plain("".join(rival.passage.tokens[end : end + 1]))
    ):
        return None
    if any(_AT_ONCE.fullmatch(between[cue.end() :]) for cue in cues):
        return Replacement(rival, sure=True)
    if cues and not _KNOWN_BEFORE.search(rival.sentence.words):
        return Replacement(rival, sure=False)
    is_lower = detail.kind == "money" and _value(rival) < _value(last) and "refund" not in detail.name
    return Replacement(rival, sure=False) if is_lower and _FINAL_SUM.search(between) else None


def in_a_later_turn(rival: Place) -> Replacement | None:
    """A price was read back, and the only sum in the turn that got the yes is this other one."""
    passage, sentence = rival.passage, rival.sentence
    if sum(number.is_money for number in passage.numbers) > 1 or _ANOTHER_SUM.search(sentence.words):
        return None
    if _has_another_role(rival):
        return None
    lead = plain(rival.before(rival.first))
    cues = _HESITATES.finditer(lead)
    return Replacement(
        rival, bool(_RETRACTS.search(lead)) or any(_AT_ONCE.fullmatch(lead[cue.end() :]) for cue in cues)
    )


def by_the_caller(detail: Detail, write: Write, yes: Exchange) -> Replacement | None:
    """ "Yes, but on the Visa", or "Yes, the 1 GB" where two amounts were offered."""
    own = places(detail, yes.reply)
    if yes.act != "consent" or not all(map(is_passed_over, own)):
        return None
    for rival in rival_places(detail, yes.reply, write.details):
        sentence = rival.sentence
        lead = plain(rival.before(rival.first - sentence.first))
        if is_passed_over(rival) or _NO_CHOICE.search(re.split(",|but", lead)[-1]) or sentence.asks:
            continue
        if own or _alternative(detail, write, yes):
            return Replacement(rival, sure=True)
        if _INSISTS.search(lead):
            return Replacement(rival, sure=detail.kind not in ("id", "money"))
    other = _alternative(detail, write, yes)
    if other is None or _PICKS.search(yes.words) or any(places(each, yes.reply) for each in write.details):
        return None
    return Replacement(other, sure=False)


def _alternative(detail: Detail, write: Write, yes: Exchange) -> Place | None:
    """The agent's last word on the value set it beside this other one, with an "or" between them."""
    own = [place for passage in yes.offer for place in places(detail, passage)]
    if not own or " or " not in (last := max(own, key=_order)).sentence.words:
        return None
    for other in rival_places(detail, last.passage, write.details):
        between = _between(*sorted((last, other), key=_order))
        if other.sentence == last.sentence and re.search(r"\bor\b(?! rather| no,| actually)", between):
            return other
    return None


def _has_another_role(place: Place) -> bool:
    """ "$2 each" or "5 left", with no mark between the two words."""
    return place.passage.tokens[place.last][-1].isalnum() and bool(_ANOTHER_ROLE.match(place.next_word))


def _order(place: Place) -> tuple[int, int]:
    return place.passage.utterance.at, place.first


def _between(one: Place, other: Place) -> str:
    if one.passage is other.passage:
        return plain(" ".join(one.passage.tokens[one.last + 1 : other.first]))
    return plain(" ".join((*one.passage.tokens[one.last + 1 :], *other.passage.tokens[: other.first])))


def _value(place: Place) -> float:
    return next((abs(number.value) for number in place.passage.numbers if number.first == place.first), 0)
