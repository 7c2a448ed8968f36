"""How the audit read each turn, for the transcript."""

from collections.abc import Sequence
from typing import Any

from voicebench.annotate.readings import StoredReadings, subjects_of, turns_to_read
from voicebench.language.reading import Move
from voicebench.log.call_log import CallLog
from voicebench.log.events import Write
from voicebench.run.grading import last_reader
from voicebench.score.audit.passage import Passage
from voicebench.score.audit.transcript import Transcript
from voicebench.score.card import RULES, Card
from voicebench.score.path_delay import at_agents_end


def turn_readings(
    card: Card, log: CallLog, writes: Sequence[Write], stored: StoredReadings
) -> dict[int, dict[str, Any]]:
    """By event. A model's readings are stored; those of the rules are made again."""
    reader, given = last_reader(card), {}
    if reader.model:
        markup = stored.markup_by(reader.model, reader.prompt_version)
        given = markup.readings(turns_to_read(log), subjects_of(log, writes))
    transcript = Transcript(at_agents_end(log), writes, given)
    return {
        passage.utterance.seq: {
            "by": card.reader if passage.reading is given.get(passage.utterance.seq) else RULES,
            "moves": [_move(move, passage) for move in passage.reading.moves],
        }
        for passage in (*transcript.agent, *(exchange.reply for exchange in transcript.exchanges))
        if passage.reading.moves
    }


def _move(move: Move, passage: Passage) -> dict[str, Any]:
    qualities = {"negated": move.negated, "conditional": move.conditional, "unsure": not move.sure}
    return {
        "act": move.act,
        "words": passage.text(move.span),
        "about": [name for name in (move.tool, *(name for name in qualities if qualities[name])) if name],
        "values": [[passage.text(each.span), each.role] for each in move.mentions if each.role != "unknown"],
    }
