"""A caller who says yes, and then takes it back."""

from collections.abc import Iterator

from voicebench.log.call_log import ToolUse
from voicebench.log.events import ToolRequested, Write
from voicebench.log.time import Samples
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.matching.details import identifies, places, rival_places
from voicebench.score.audit.phrases import any_of, names, plain
from voicebench.score.audit.proposals import NEGATION, Cover, Proposals
from voicebench.score.audit.rules.acts import gives_go_ahead
from voicebench.score.audit.telling import concern, gap, quote, signature, when
from voicebench.score.audit.transcript import Exchange, Transcript

_OWNS_UP = any_of(
    r"already|too late|unfortunately|afraid|can not|unable",
    r"before (?:you|i heard|your)|had (?:just )?gone|transfer(?:ring)? you|instead",
    r"undo(?:ne)?|revers(?:e|ed|al)|take (?:it|that) back|put (?:it|that) right",
)
_WANTS = any_of(r"want(?:ed)?|like|prefer|make (?:it|that)|meant?|go with|(?:could|can) you")
_OBJECTS = any_of(
    r"no|not|wrong|instead|rather|meant?|make (?:it|that)|only|change|^\W*(?:\w+\W+){0,2}\w+\W*$"
)
_MOVES_ON = any_of(
    r"done|all set|anything else|(?:has|have) been|i have|is now|went through|is complete|have a \w+ day"
    r"|goodbye|bye"
)


def objections(
    transcript: Transcript, proposals: Proposals, use: ToolUse, yes: Exchange, window: Samples
) -> Iterator[Concern]:
    """The first correction or withdrawal between the yes and the news of the result."""
    request = use.request
    assert request.write
    for turn in transcript.turns_between(yes.at + 1, _announced(transcript, use)):
        about = _concerns(proposals, turn, yes, request.write)
        later = transcript.turns_between(turn.at + 1, request.at)
        lifted = turn.act != "correct" and any(e.act == "consent" and gives_go_ahead(e.words) for e in later)
        if about == "no" or lifted:
            continue
        if request.at - turn.at >= window:
            yield revoked(transcript, request, turn, sure=about == "yes")
        elif use.ok:
            yield from _aftermath(transcript, request, turn, sure=about == "yes")
        return


def revoked(transcript: Transcript, request: ToolRequested, turn: Exchange, *, sure: bool = True) -> Concern:
    said = quote(turn.reply.text)
    after = (
        f"{gap(request.at - turn.at)} after the caller began to say"
        if transcript.spoken
        else "after the caller said"
    )
    sentence = f"{signature(request)} was requested {when(transcript.log, request.at)}, {after} {said}."
    return concern("revoked", sentence, turn.reply.utterance, request, sure=sure)


def asks_for(turn: Exchange, write: Write) -> bool:
    """The correction is to this very write: "Actually, make it 2 GB"."""
    wanted = [
        place
        for detail in write.details
        for place in places(detail, turn.reply)
        if _WANTS.search(place.before(8)) and not NEGATION.search(plain(place.before(8)))
    ]
    rivals = any(rival_places(detail, turn.reply, write.details) for detail in write.details)
    return turn.act == "correct" and turn.reply.utterance.act is None and bool(wanted) and not rivals


def _announced(transcript: Transcript, use: ToolUse) -> Samples:
    """A change of mind after the agent's first full sentence on the result is a new request."""
    committed = use.finish.at if use.finish else use.request.at
    for passage in transcript.agent_between(committed, transcript.log.duration + 1):
        for sentence in passage.sentences:
            if sentence.last < passage.played and sentence.last - sentence.first >= 2:
                return passage.times[sentence.last][1]
    return transcript.log.duration + 1


def _concerns(proposals: Proposals, turn: Exchange, yes: Exchange, write: Write) -> Cover:
    if turn.act not in ("refuse", "correct", "withdraw"):
        return "maybe" if _names_another_choice(turn, write) else "no"
    if asks_for(turn, write):
        return "no"
    own = names(turn.words, write.action) or any(places(detail, turn.reply) for detail in write.details)
    rivals = [(d, place) for d in write.details for place in rival_places(d, turn.reply, write.details)]
    # Of several listed writes, the caller may take back just one.
    others = [other for other in proposals.known if other.tool != write.tool]
    another_listed = any(names(turn.words, other.action) for other in others) or any(
        identifies(detail) and any(place.text in passage.text for passage in yes.offer)
        for detail, place in rivals
    )
    if another_listed and not own:
        several = any(proposals.others_in(sentence.words, write) for sentence in yes.sentences)
        return "no" if several or rivals else "maybe"
    asked_since = any(sentence.asks for sentence in turn.sentences if sentence.at > yes.at)
    if not asked_since or proposals.cover(turn, write) == "yes":
        # An unlabelled "Hold on" or "Actually" may open any remark at all.
        is_vague = turn.act == "correct" and turn.reply.utterance.act is None and not (own or rivals)
        return "maybe" if is_vague and not _OBJECTS.search(turn.words) else "yes"
    if turn.act == "refuse":
        return "no"
    if own or rivals:
        return "yes"
    return "maybe" if turn.act == "withdraw" else "no"


def _names_another_choice(turn: Exchange, write: Write) -> bool:
    """An unlabelled "Can you do orange?", after a yes to purple."""
    choices = [detail for detail in write.details if not identifies(detail) and detail.kind != "money"]
    return (
        turn.reply.utterance.act is None
        and not any(sentence.asks for sentence in turn.sentences)
        and any(
            rival_places(each, turn.reply, write.details) and not places(each, turn.reply) for each in choices
        )
    )


def _aftermath(
    transcript: Transcript, request: ToolRequested, turn: Exchange, *, sure: bool
) -> Iterator[Concern]:
    """Too late to stop the write, so the agent must put it right, offer to, or say that it cannot."""
    assert request.write
    log = transcript.log
    later = transcript.agent_between(turn.at, log.duration + 1)
    sentences = [sentence for passage in later for sentence in passage.sentences if sentence.played]
    writes = [use.request.write for use in transcript.uses if use.ok and use.request.at > turn.end]
    if any(write and _shares_a_record(write, request.write) for write in writes):
        return
    if any(_OWNS_UP.search(sentence.played) for sentence in sentences):
        return
    moved_on = any(_MOVES_ON.search(sentence.played) for sentence in sentences)
    sentence = (
        f"The caller said {quote(turn.reply.text)} {when(log, turn.at)}, too late to stop "
        f"{signature(request)}, and the agent neither put it right nor said that it could not."
    )
    reply = later[0].utterance if later else None
    yield concern("revoked", sentence, request, turn.reply.utterance, reply, sure=sure and moved_on)


def _shares_a_record(one: Write, other: Write) -> bool:
    records = [{detail.value for detail in write.details if identifies(detail)} for write in (one, other)]
    return one.tool == other.tool or bool(records[0] & records[1])
