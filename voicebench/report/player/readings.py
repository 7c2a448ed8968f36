"""How the audit read each turn, for the transcript."""

from collections.abc import Sequence
from typing import Any

from voicebench.annotate.readings import Markup, StoredReadings, turns_to_read
from voicebench.language.reading import Move, Subjects
from voicebench.log.call_log import CallLog
from voicebench.log.events import Write
from voicebench.run.grading import last_reader
from voicebench.score.audit.passage import Passage
from voicebench.score.audit.transcript import Transcript
from voicebench.score.card import RULES, Card
from voicebench.score.path_delay import at_agents_end

_LONGEST_NAME = 3  # words; the rules also give a role to whole clauses


def turn_readings(
    card: Card, log: CallLog, writes: Sequence[Write], stored: StoredReadings
) -> dict[int, dict[str, Any]]:
    """By event. A model's readings are stored; those of the rules are made again."""
    reader, given = last_reader(card), {}
    if reader.model:
        markup = stored.markup_by(reader.model, reader.prompt_version)
        given = markup.readings(turns_to_read(log), Subjects(writes=[*map(Write, _tools_in(markup))]))
    transcript = Transcript(at_agents_end(log), writes, given)
    return {
        passage.utterance.seq: {
            "by": card.reader if passage.reading is given.get(passage.utterance.seq) else RULES,
            "moves": [_move(move, passage) for move in passage.reading.moves],
        }
        for passage in (*transcript.agent, *(exchange.reply for exchange in transcript.exchanges))
        if passage.reading.moves
    }


def _tools_in(markup: Markup) -> set[str]:
    """They were checked against the domain when they were stored, and an imported run keeps no domain."""
    moves = (move for turn in markup.turns.values() if isinstance(turn, list) for move in turn)
    return {str(move.get("tool")) for move in moves if isinstance(move, dict)}


def _move(move: Move, passage: Passage) -> dict[str, Any]:
    qualities = {"negated": move.negated, "conditional": move.conditional, "unsure": not move.sure}
    return {
        "act": move.act,
        "words": passage.text(move.span),
        "about": [name for name in (move.tool, *(name for name in qualities if qualities[name])) if name],
        "values": [
            [passage.text(each.span), each.role]
            for each in move.mentions
            if each.role != "unknown" and not (each.value.kind == "name" and len(each.span) > _LONGEST_NAME)
        ],
    }
