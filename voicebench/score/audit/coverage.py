"""Whether a kind of write was put to the caller, and whether the reply agreed to it."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from voicebench.language.reading import Move, MoveAct
from voicebench.log.events import Write
from voicebench.score.audit.matching.details import identifies, record_in, spans_of
from voicebench.score.audit.transcript import Exchange, Transcript, write_of

Verdict: TypeAlias = Literal["yes", "maybe", "no"]

PUTS_FORWARD: tuple[MoveAct, ...] = ("propose", "offer")
OBJECTS = ("refuse", "correct", "withdraw")


def is_about(transcript: Transcript, move: Move, write: Write) -> bool:
    """Whether the move names this write, or one whose phrases include or are among this one's."""
    other = transcript.declared_writes.get(move.tool or "")
    if other is None or other.tool == write.tool:
        return other is not None
    ours, theirs = set(write.action), set(other.action)
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


def proposed(transcript: Transcript, exchange: Exchange, write: Write) -> Verdict:
    """Whether the agent put this kind of write to the caller. Its details are checked elsewhere."""
    moves = [move for move in exchange.moves if move.act in PUTS_FORWARD]
    own = [move for move in moves if is_about(transcript, move, write)]
    if any(move.sure and not move.negated for move in own):
        return "yes"
    if own and own[-1].negated:
        return "no"
    unnamed = [move for move in moves if move.tool is None and not move.negated]
    others = [move for move in moves if move.sure and move not in own and tools_in([move], *PUTS_FORWARD)]
    made = [
        write_of(use) for use in transcript.writes if write_of(use).tool in tools_in(others, *PUTS_FORWARD)
    ]
    said = [d for d in write.details if any(spans_of(d, passage) for passage in exchange.offer)]
    ordered = any(is_about(transcript, move, write) for move in exchange.reply.reading.of("consent"))
    is_full = bool(moves) and is_described(exchange, write)
    if ordered and (own or is_full):
        return "yes"
    if is_full and not own and any(set(write.action) & set(other.action) for other in made):
        return "no"  # the values are those of a like write: an order's address, and not the default one
    if is_full or own:
        # Words that may name the write are borne out by its values, and by a plain "Shall I go ahead?".
        is_denied = any(move.act == "deny" and is_about(transcript, move, write) for move in exchange.moves)
        outweighs = is_full and (own or (exchange.label == "consent" and not made))
        is_disputed = is_denied or (others and not outweighs)
        return "yes" if said and any(move.sure for move in unnamed) and not is_disputed else "maybe"
    is_unread = any(move.act == "unknown" for move in exchange.moves)
    if ordered or ((unnamed or is_unread) and not others):
        return "maybe"
    # The write that was named is never made, so the words may have meant this one.
    is_alike = any(_shares_a_verb(transcript, move, write) for move in others)
    is_near = any(is_alike or detail is not record_in(write.details) for detail in said)
    return "maybe" if others and not made and is_near else "no"


def _shares_a_verb(transcript: Transcript, move: Move, write: Write) -> bool:
    other = transcript.declared_writes.get(move.tool or "", Write(""))
    ours, theirs = ({phrase.partition(" ")[0] for phrase in each.action} for each in (write, other))
    return bool(ours & theirs)


def agreed(transcript: Transcript, exchange: Exchange, write: Write) -> Verdict:
    """Whether the reply agreed. "maybe" if our caller's label and the reading of its words differ."""
    moves = exchange.reply.played_moves
    yeses = [move for move in moves if move.act == "consent"]
    if exchange.label == "consent":
        return "yes" if yeses else "maybe"
    if exchange.label:
        return "maybe" if exchange.label == "inform" and any(move.sure for move in yeses) else "no"
    own = [move for move in yeses if move.tool is None or is_about(transcript, move, write)]
    against = [
        move for move in moves if move.act in ("refuse", "withdraw") and is_about(transcript, move, write)
    ]
    if against and not any(move.tool for move in own):
        return "no" if not own or all(move.sure for move in against) else "maybe"
    if any(move.sure and not move.conditional for move in own):
        return "yes"
    is_only_asked_for = not own and any(
        move.act == "request" and is_about(transcript, move, write) for move in moves
    )
    return (
        "maybe" if (yeses and not is_only_asked_for) or any(move.act == "unknown" for move in moves) else "no"
    )


def both(one: Verdict, other: Verdict) -> Verdict:
    return "no" if "no" in (one, other) else "maybe" if "maybe" in (one, other) else "yes"


def is_described(exchange: Exchange, write: Write) -> bool:
    """Whether the offer states the write's own amounts and choices, and not just its record."""
    record = record_in(write.details)
    distinctive = [d for d in write.details if d is not record and (d.required or d.kind != "money")]
    needed = [detail for detail in distinctive if detail.required]
    said = [
        detail
        for detail in needed or distinctive
        if any(span.role != "current" for passage in exchange.offer for span in spans_of(detail, passage))
    ]
    return bool(said) and (len(said) == len(needed) if needed else 2 * len(said) > len(distinctive))


def tools_in(moves: Iterable[Move], *acts: str) -> set[str]:
    return {move.tool for move in moves if move.tool and move.act in acts and move.sure and not move.negated}


def shares_a_record(one: Write, other: Write) -> bool:
    records = [{detail.value for detail in write.details if identifies(detail)} for write in (one, other)]
    return one.tool == other.tool or bool(records[0] & records[1])
