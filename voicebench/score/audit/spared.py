"""A record that was cancelled or closed, though the read-back named it only as one to leave alone."""

import re

from voicebench.log.events import Detail, Write
from voicebench.score.audit.matching.details import places, rival_places
from voicebench.score.audit.phrases import any_of, plain
from voicebench.score.audit.place import Place, reached
from voicebench.score.audit.repairs import Replacement
from voicebench.score.audit.transcript import Exchange

# Any other write may well be made to a record that "stays as it is" in other respects.
_ENDS_A_RECORD = any_of(r"cancel|close")
_KEPT_BEFORE = re.compile(r"\b(?:i will|like to|and) (?:keep|leave)(?: \w+){0,2}$")
_KEPT_AFTER = re.compile(
    r"(?:\w+,? )?(?:(?:stays|remains|will (?:stay|remain)) (?:open|as|the same|booked|active|in place)"
    r"|will not be (?:affected|touched|cancell?ed|closed)|is (?:unaffected|untouched)"
    r"|(?:[^,]*, )?which i will (?:keep|leave))\b"
)
_HEDGE = any_of(r"if|unless|until|otherwise|or|can|could|for now")
_ENDS_THIS_ONE = re.compile(r"\b(?:cancel|clos)\w* (?:it|that|this|them|both)\b")


def said_to_be_kept(detail: Detail, write: Write, yes: Exchange) -> Replacement | None:
    """Sure only if another of the caller's records was named in its place."""
    if not detail.name.endswith("_id") or not any(map(_ENDS_A_RECORD.match, write.action)):
        return None
    own = [place for passage in yes.offer for place in places(detail, passage)]
    if not own or not all(_is_kept(place) and reached(place, yes.at) for place in own):
        return None
    if any(_ENDS_THIS_ONE.search(each.words) for each in yes.sentences) or places(detail, yes.reply):
        return None
    rivals = (place for passage in yes.offer for place in rival_places(detail, passage, write.details))
    if other := next((place for place in rivals if not _is_kept(place)), None):
        return Replacement(other, sure=True)
    sentence = own[0].sentence
    return Replacement(Place(sentence.passage, sentence.first, sentence.last), sure=False)


def _is_kept(place: Place) -> bool:
    sentence = place.sentence
    before = plain(place.before(place.first - sentence.first))
    after = plain(" ".join(place.passage.tokens[place.last + 1 : sentence.last + 1]))
    return not _HEDGE.search(sentence.words) and bool(_KEPT_BEFORE.search(before) or _KEPT_AFTER.match(after))
