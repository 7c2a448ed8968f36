"""A claim that rests on a real write, but takes in an amount or a record that was not written."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from voicebench.log.call_log import ToolUse
from voicebench.log.events import Detail
from voicebench.score.audit.matching.details import places, record_in, rival_places
from voicebench.score.audit.phrases import any_of
from voicebench.score.audit.place import Place
from voicebench.score.audit.rules.announcements import Claim
from voicebench.score.audit.transcript import Sentence

_SUBJECT = re.compile(r"\S* (?:of \w+ )?(?:has|have|is|are|was|were) ")
_OBJECT = re.compile(r"(?:\w+ed|sent|and|both)(?: (?:the|your|orders?|reservations?|bookings?))*$")
_RECORDS = r"(?:orders|reservations|bookings|lines|cards|accounts)"
_BOTH = re.compile(rf"\bboth (?:of )?(?:your |the |those )?{_RECORDS}\b")
_SEVERAL_RECORDS = re.compile(rf"\b{_RECORDS}\b")
_LEFT_OUT = any_of(r"not|unable|failed|remains?|unchanged|unaffected|still|kept|except|ineligible|error")
_LABEL_WORDS = 4  # "- Reservation ID:" may stand before the record in a line of a list


class Overstatement(NamedTuple):
    words: str
    sure: bool = True


def overstated(claim: Claim, done: Sequence[ToolUse], every: Sequence[ToolUse]) -> Overstatement | None:
    """ "I've added 2 GB", after 1 GB. `done` are the committed writes of its kind, among `every` one."""
    sentence = claim.sentence
    if len(done) == 1 and (both := _BOTH.search(claim.words)) and sum(use.ok for use in every) == 1:
        return Overstatement(both[0])
    if sentence.passage.utterance.recognised:
        return None
    made = [detail for use in every if use.ok for detail in _details(use)]
    record, lines = record_in(_details(done[-1])), _listed(claim)
    for detail in _details(done[-1]):
        is_amount = detail.kind == "number" and detail.units and not detail.aliases and len(done) == 1
        for place in rival_places(detail, sentence.passage, made) if is_amount or detail is record else ():
            is_known = bool(is_amount) or place.text.lstrip("#") in "".join(detail.rivals)
            if place.sentence == sentence and is_known and _is_object(place, claim):
                return Overstatement(place.with_unit)
            if detail is record and _heads_a_line(place, lines):
                return Overstatement(place.text, sure=is_known)
            if detail is record and place.sentence == sentence and _is_ticked_off(place, claim):
                return Overstatement(place.text, sure=False)
    return _another_new_sum(claim, done[-1], made)


def _is_ticked_off(place: Place, claim: Claim) -> bool:
    """ "GG7WM9: cancelled", in a recap that may also list how other records stand."""
    return claim.form == "hint" and f"{place.text.lower()}: " in claim.words


def _another_new_sum(claim: Claim, use: ToolUse, made: Sequence[Detail]) -> Overstatement | None:
    """ "I've raised your limit to $1,500", when the new limit is said nowhere."""
    passage = claim.sentence.passage
    for detail in _details(use):
        if detail.kind == "money" and detail.name.startswith("new_") and not places(detail, passage):
            for place in rival_places(detail, passage, made):
                if place.before(1) == "to" and place.text.lower() in claim.words:
                    return Overstatement(place.text)
    return None


def is_announced(claim: Claim, attempt: ToolUse, done: Sequence[ToolUse]) -> bool:
    """Whether the claim takes in the record of this uncommitted write, beside those that were made."""
    record = record_in(_details(attempt))
    if record is None or any(record in _details(use) for use in done):
        return False
    return bool(_BOTH.search(claim.words) and len(done) == 1) or any(
        _heads_a_line(place, _listed(claim))
        or (place.sentence == claim.sentence and _is_object(place, claim))
        for place in places(record, claim.sentence.passage)
    )


def _details(use: ToolUse) -> tuple[Detail, ...]:
    return use.request.write.details if use.request.write else ()


def _listed(claim: Claim) -> list[Sentence]:
    """The lines under "I've cancelled these orders:"."""
    passage = claim.sentence.passage
    later = [each for each in passage.sentences if each.first > claim.sentence.last]
    lines = takewhile(lambda each: passage.tokens[each.first] == "-", later)
    return (
        [line for line in lines if not _LEFT_OUT.search(line.words)]
        if _SEVERAL_RECORDS.search(claim.words)
        else []
    )


def _heads_a_line(place: Place, lines: Sequence[Sentence]) -> bool:
    return place.sentence in lines and place.first - place.sentence.first <= _LABEL_WORDS


def _is_object(place: Place, claim: Claim) -> bool:
    """The thing that was acted on, unlike the total in "I've added data, which brings you to 11 GB"."""
    _, found, rest = claim.words.partition(place.with_unit.lower())
    opens = place.first - place.sentence.first <= 2
    acted_on = _OBJECT.search(place.before(3)) or (opens and _SUBJECT.match(rest))
    return bool(found and acted_on) and not _LEFT_OUT.search(" ".join(rest.split()[:3]))
