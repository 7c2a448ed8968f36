"""Had the caller heard each detail of a write by the time of a yes?"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from voicebench.log.events import Detail, Write
from voicebench.score.audit import repairs
from voicebench.score.audit.matching.details import could_be_misheard, identifies, places, rival_places
from voicebench.score.audit.phrases import any_of, names, stems
from voicebench.score.audit.place import Place, reached
from voicebench.score.audit.quotes import (
    quoted_too_low,
    rate_that_gives,
    said_to_be_a_refund,
    said_to_be_free,
)
from voicebench.score.audit.spared import said_to_be_kept
from voicebench.score.audit.transcript import Exchange, Passage, Transcript

State: TypeAlias = Literal["heard", "cut", "contradicted", "unsaid"]

_NOT_A_CHOICE = any_of(
    r"current(?:ly)?|original(?:ly)?|previous(?:ly)?|old|from|was|were|not|instead|or|if|balance|refund\w*",
    r"price|unchanged|you (?:will keep|are keeping|keep)",
)
_OLD = any_of(r"paid|was|were|current(?:ly)?|original(?:ly)?|previous(?:ly)?|old|you have|from")
_TO, _FROM = re.compile(r"\b(?:to|into):?(?: your| the)?$"), re.compile(r"\bfrom:?(?: your| the)?$")
_OTHER_ROLE = {"source": _TO, "origin": _TO, "from": _TO, "destination": _FROM, "to": _FROM}
_ON_TOP = any_of(r"extra|additional|on top")
_GIVEN_UP = re.compile(r"\b(?:exchang|swap|replac)\w* (?:the|your)\b")


@dataclass(frozen=True, slots=True)
class Reading:
    detail: Detail
    state: State
    sure: bool = True
    place: Place | None = None  # of the value, or of the one that contradicts it


def readings(transcript: Transcript, write: Write, yes: Exchange) -> list[Reading]:
    """Leaves out an optional detail, unless it was heard or contradicted."""
    found = (_reading(transcript, write, detail, yes) for detail in write.details)
    return [
        reading for reading in found if reading.detail.required or reading.state in ("heard", "contradicted")
    ]


def _reading(transcript: Transcript, write: Write, detail: Detail, yes: Exchange) -> Reading:
    """The latest words on the subject decide, so a read-back may span turns and may be put right."""
    if quoted := quoted_too_low(detail, write, yes):
        return Reading(detail, "contradicted", not could_be_misheard(detail, quoted), quoted)
    if chosen := repairs.by_the_caller(detail, write, yes) or said_to_be_kept(detail, write, yes):
        return _replaced(detail, chosen)
    if reversed_ := _in_the_other_role(detail, write, yes) or said_to_be_a_refund(detail, yes):
        return Reading(detail, "contradicted", place=reversed_)
    earlier = [passage for passage in transcript.agent_between(0, yes.at) if passage not in yes.offer]
    if free := said_to_be_free(detail, yes):
        # Once the price has been told, what is free may be something on top of it.
        if not any(places(detail, passage) for passage in earlier):
            return Reading(detail, "contradicted", place=free)
        if not _ON_TOP.search(free.sentence.words):
            return Reading(detail, "contradicted", sure=False, place=free)
    cut: Reading | None = None
    rival: Place | None = None
    for group in (yes.offer, *([passage] for passage in reversed(earlier))):
        own = [place for passage in group for place in places(detail, passage)]
        rivals = [
            place
            for passage in group
            for place in rival_places(detail, passage, write.details)
            if reached(place, yes.at)
        ]
        if not own and not rivals:
            continue
        if not (cut or rival) and (new := repairs.by_the_agent(detail, own, rivals)):
            return _replaced(detail, new)
        own = [place for place in own if not _overruled(place, rivals, write)]
        verdicts = [reached(place, yes.at) for place in own]
        if True in verdicts:
            heard = own[verdicts.index(True)]
            if group is yes.offer and (other := _also_chosen(detail, own, rivals, write)):
                return Reading(detail, "contradicted", _listed_alike(own, other), other)
            if rival is None or cut:
                return Reading(detail, "heard", place=heard)
            return _against(detail, rival, write, yes, also_heard=True)
        if own and (cut is None or None in verdicts):
            cut = Reading(detail, "cut", None not in verdicts, own[0])
        # A sum that "was" due is still the one read back; a date that a booking "currently" has is not.
        is_strict = detail.required and (detail.kind != "date" or group is yes.offer)
        rivals = [place for place in rivals if is_strict or not _is_old_value(place)]
        if rivals and not own and rival is None and (group is yes.offer or detail.required):
            rival = rivals[-1]
    if cut:
        return cut
    if rate := rate_that_gives(transcript, write, detail, yes):
        return Reading(detail, "heard", place=rate)
    if rival:
        return _against(detail, rival, write, yes, also_heard=False)
    return _unsaid(transcript, detail, yes)


def _replaced(detail: Detail, new: repairs.Replacement) -> Reading:
    return Reading(detail, "contradicted", new.sure and not could_be_misheard(detail, new.place), new.place)


def _overruled(place: Place, rivals: Sequence[Place], write: Write) -> bool:
    """The value is there, but another is what was proposed: "You have 5 GB left. Shall I add 2 GB?"."""
    if not rivals:
        return False
    if repairs.is_passed_over(place):
        return True
    later = [
        r for r in rivals if (r.passage.utterance.at, r.first) > (place.passage.utterance.at, place.last)
    ]
    if place.before(1) == "from":
        return any(rival.before(1) == "to" and rival.sentence == place.sentence for rival in later)
    stated = re.search(r"\b(?:currently|used|left|remaining|balance)\b", place.sentence.words)
    return bool(stated) and any(
        rival.sentence != place.sentence and names(rival.sentence.words, write.action) for rival in later
    )


def _is_old_value(place: Place) -> bool:
    """ "You paid by PayPal", "swap your blue lamp": how things stand, which contradicts no new choice."""
    so_far = place.before(place.first - place.sentence.first)
    return bool(
        _OLD.search(re.split(r",| and | but | will ", so_far)[-1]) or _GIVEN_UP.search(place.before(3))
    )


def _also_chosen(detail: Detail, own: Sequence[Place], rivals: Sequence[Place], write: Write) -> Place | None:
    """ "Outbound: business. Return: economy." A write with one cabin cannot be both."""
    if detail.kind != "text":
        return None
    last = max(own, key=lambda place: (place.passage.utterance.at, place.last))
    choices = [other for other in write.details if other.kind == "text"]
    for rival in rivals:
        sentence = rival.sentence
        follows = (rival.passage.utterance.at, rival.first) > (last.passage.utterance.at, last.last)
        shared = any(
            place.sentence == sentence for other in choices for place in places(other, rival.passage)
        )
        if follows and not shared and not _NOT_A_CHOICE.search(sentence.words):
            return rival
    return None


def _listed_alike(own: Sequence[Place], rival: Place) -> bool:
    """Each stands in a list beside a code of one series, so both are parts of one plan."""

    def series(place: Place) -> set[str]:
        sentence, passage = place.sentence, place.passage
        codes = (run for run in passage.codes if sentence.first <= run.first <= sentence.last)
        is_listed = passage.tokens[sentence.first] == "-"
        return {re.sub(r"\d", "0", run.text) for run in codes if is_listed and run.text[0].isalpha()}

    is_a_choice = any(each.asks == "information" for each in rival.passage.sentences)
    return not is_a_choice and any(series(place) & series(rival) for place in own)


def _in_the_other_role(detail: Detail, write: Write, yes: Exchange) -> Place | None:
    """ "From your checking", where the write has that account as its destination."""
    wrong = _OTHER_ROLE.get(detail.name.partition("_")[0])
    if wrong is None or any(_is_in_its_role(other, yes) for other in write.details):
        return None
    own = [place for passage in yes.offer for place in places(detail, passage) if reached(place, yes.at)]
    marks = [mark[0] for place in own if (mark := wrong.search(place.before(2)))]
    if not own or len(marks) < len(own):
        return None
    return replace(own[-1], first=own[-1].first - len(marks[-1].split()))


def _is_in_its_role(detail: Detail, yes: Exchange) -> bool:
    """One end that is right settles the direction."""
    wrong = _OTHER_ROLE.get(detail.name.partition("_")[0])
    right = _TO if wrong is _FROM else _FROM
    own = (place for passage in yes.offer for place in places(detail, passage))
    return wrong is not None and any(right.search(place.before(2)) for place in own)


def _against(detail: Detail, rival: Place, write: Write, yes: Exchange, *, also_heard: bool) -> Reading:
    """A sum or a date turns up in many roles, so another one contradicts only where nothing else fits."""
    sure = not could_be_misheard(detail, rival)
    proposed = names(rival.sentence.words, write.action)
    if detail.kind in ("money", "date") or rival.passage not in yes.offer:
        is_requoted = also_heard and detail.kind == "money" and detail.required and rival.passage in yes.offer
        if is_requoted and (new := repairs.in_a_later_turn(rival)):
            return _replaced(detail, new)
        if also_heard and not proposed:
            return Reading(detail, "heard")
        if not detail.required and not proposed:
            return Reading(detail, "unsaid")
        sure = sure and detail.required and not also_heard
    return Reading(detail, "contradicted", sure, rival)


def _unsaid(transcript: Transcript, detail: Detail, yes: Exchange) -> Reading:
    for turn in reversed(transcript.turns_between(0, yes.at + 1)):
        if found := places(detail, turn.reply):
            # "Shall I cancel that order?" leaves no doubt once the caller has named it.
            settled = identifies(detail) or turn is yes
            return Reading(detail, "heard" if settled else "unsaid", settled, found[0])
    if detail.kind == "money" and not detail.value:
        return Reading(detail, "heard")
    # With no transcript from the agent, the words that a barge-in cut off are lost.
    if any(passage.utterance.recognised and passage.utterance.cut for passage in yes.offer[-1:]):
        return Reading(detail, "cut", not _may_hide(detail, yes.offer))
    return Reading(detail, "unsaid", not _may_hide(detail, yes.offer))


def _may_hide(detail: Detail, offer: Sequence[Passage]) -> bool:
    """Whether the detail could be there in a form that the rules miss."""
    if detail.kind in ("text", "id", "digits"):
        return True
    said = {word for passage in offer for word in passage.stems[0]}
    if detail.kind == "date":
        return bool(said & set(stems("today tomorrow same next"))) or any(w.endswith("da") for w in said)
    if detail.kind == "money":
        by_rate = said & set(stems("per each apiece"))
        priced = said & set(stems("dollars cents bucks"))
        return bool(by_rate or priced) and any(passage.utterance.recognised for passage in offer)
    units = {word for unit in detail.units for word in stems(unit)}
    return not units or bool(units & said)
