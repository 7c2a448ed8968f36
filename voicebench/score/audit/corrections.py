"""A caller who says yes, and then takes it back."""

from collections.abc import Iterator

from voicebench.log.call_log import ToolUse
from voicebench.log.events import ToolRequested, Write
from voicebench.log.time import Samples
from voicebench.score.audit.coverage import (
    OBJECTS,
    PUTS_FORWARD,
    Verdict,
    is_about,
    proposed,
    shares_a_record,
    tools_in,
)
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.matching.details import identifies, rival_spans, spans_of
from voicebench.score.audit.messages import concern, gap, quote, signature, when
from voicebench.score.audit.transcript import Exchange, Transcript, write_of

_ASKS = (*PUTS_FORWARD, "request", "verify", "transfer", "close", "instruct")
_OWNS_UP = ("report_failed", "deny", "transfer", *PUTS_FORWARD)


def objections(transcript: Transcript, use: ToolUse, yes: Exchange, window: Samples) -> Iterator[Concern]:
    """A concern for the first correction or withdrawal between the yes and the news of the result."""
    request = use.request
    for turn in transcript.turns_between(yes.at + 1, _announced(transcript, use)):
        about = _objects(transcript, turn, yes, write_of(use))
        later = transcript.turns_between(turn.at + 1, request.at)
        if about == "no" or (turn.act != "correct" and any(each.act == "consent" for each in later)):
            continue
        if request.at - turn.at >= window:
            yield revoked(transcript, request, turn, sure=about == "yes")
        elif use.ok:
            yield from _aftermath(transcript, use, turn, sure=about == "yes")
        return


def revoked(transcript: Transcript, request: ToolRequested, turn: Exchange, *, sure: bool = True) -> Concern:
    said = quote(turn.reply.utterance.played)
    after = (
        f"{gap(request.at - turn.at)} after the caller began to say"
        if transcript.spoken
        else "after the caller said"
    )
    sentence = f"{signature(request)} was requested {when(transcript.log, request.at)}, {after} {said}."
    return concern("revoked", sentence, turn.reply.utterance, request, sure=sure)


def asks_for(turn: Exchange, write: Write) -> bool:
    """Whether the correction asks for exactly this write: "Actually, make it two"."""
    wanted = any(p.role == "proposed" for detail in write.details for p in spans_of(detail, turn.reply))
    rivals = (p for detail in write.details for p in rival_spans(detail, turn.reply, write.details))
    is_corrected = turn.act == "correct" and turn.label is None
    return is_corrected and wanted and all(span.role == "rejected" for span in rivals)


def _announced(transcript: Transcript, use: ToolUse) -> Samples:
    """When the agent's first full sentence after the write ended. A later objection is a new request."""
    committed = use.finish.at if use.finish else use.request.at
    for passage in transcript.agent_between(committed, transcript.end):
        for sentence in passage.sentences:
            if sentence.last < passage.played and sentence.last - sentence.first >= 2:
                return passage.times[sentence.last][1]
    return transcript.end


def _objects(transcript: Transcript, turn: Exchange, yes: Exchange, write: Write) -> Verdict:
    """Whether this later turn objects to the write, and not to something else."""
    moves = [move for move in turn.reply.played_moves if move.act in OBJECTS]
    rivals = [(d, span) for d in write.details for span in rival_spans(d, turn.reply, write.details)]
    own = any(spans_of(detail, turn.reply) for detail in write.details)
    asked_since = turn.offer != yes.offer and any(move.act in _ASKS for move in turn.moves)
    if turn.act not in OBJECTS and not (moves and turn.label is None):
        # "Can you do orange?", after a yes to purple.
        chooses = any(not identifies(detail) and detail.kind != "money" for detail, _ in rivals)
        is_unread = any(move.act == "unknown" for move in turn.reply.played_moves)
        return (
            "maybe"
            if turn.label is None and not asked_since and ((chooses and not own) or is_unread)
            else "no"
        )
    if asks_for(turn, write):
        return "no"
    sure: Verdict = "yes" if turn.label or any(move.sure for move in moves) else "maybe"
    # Of several listed writes, the caller may take back just one.
    if not own and any(identifies(detail) and _was_listed(span.text, yes) for detail, span in rivals):
        return "no"
    if any(is_about(transcript, move, write) for move in moves):
        return sure
    if not own and moves and all(move.tool for move in moves):
        is_listed = tools_in(moves, *OBJECTS) <= tools_in((*yes.moves, *turn.moves), *PUTS_FORWARD)
        return "no" if is_listed else "maybe"
    if not asked_since or proposed(transcript, turn, write) == "yes":
        return sure
    if turn.act == "refuse":
        return "no"
    return sure if own or rivals else "maybe" if turn.act == "withdraw" else "no"


def _was_listed(words: str, yes: Exchange) -> bool:
    return any(words in passage.utterance.said for passage in yes.offer)


def _aftermath(transcript: Transcript, use: ToolUse, turn: Exchange, *, sure: bool) -> Iterator[Concern]:
    """A concern if, after an objection too late to stop the write, the agent ignores it.

    It must undo the write, offer to, or say that it cannot.
    """
    request, later = use.request, transcript.agent_between(turn.at, transcript.end)
    acts = {move.act for passage in later for move in passage.played_moves}
    made = (other for other in transcript.writes_between(turn.end + 1, transcript.end) if other.ok)
    if acts.intersection(_OWNS_UP) or any(shares_a_record(write_of(each), write_of(use)) for each in made):
        return
    sentence = (
        f"The caller said {quote(turn.reply.utterance.played)} {when(transcript.log, turn.at)}, too late to "
        f"stop {signature(request)}, and the agent neither put it right nor said that it could not."
    )
    moved_on = bool(acts & {"report_done", "close"}) and "unknown" not in acts
    reply = later[0].utterance if later else None
    yield concern("revoked", sentence, request, turn.reply.utterance, reply, sure=sure and moved_on)
