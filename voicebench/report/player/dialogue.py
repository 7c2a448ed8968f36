"""A call's transcript as the page shows it: turns, tool calls and notes, in order of time."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from difflib import SequenceMatcher
from typing import Any

from voicebench.language.values import normalised_words
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import (
    AttemptMade,
    CallEnded,
    CallerError,
    Event,
    Fault,
    LineEffect,
    StressFired,
    ToolCancelled,
    Utterance,
)
from voicebench.report.heard import instead, written
from voicebench.report.player.marks import label_of, moment
from voicebench.score.asr import HeardPair
from voicebench.score.card import Card
from voicebench.score.occurrences import occurrences
from voicebench.world.changes import REMOVED

Entry = dict[str, Any]

_LONGEST_RESULT = 6000
_BESIDE_SPEECH = ("keys", "go_quiet", "hang_on", "hold")


def shown(value: object) -> str:
    """A user's value as text for the page, since JavaScript's JSON has no NaN and no long integers."""
    return "(absent)" if value == REMOVED else json.dumps(value, ensure_ascii=False, default=str)


def dialogue(log: CallLog, card: Card, names: Mapping[str, str]) -> list[Entry]:
    """`names` are the readable ones of the records."""
    misheard = [pair for pair in (card.hearing.pairs if card.hearing else ()) if pair.errors or pair.material]
    heard = {pair.utterances[-1]: _heard(pair) for pair in misheard if pair.utterances}
    statuses = {write.request: write.status for write in (card.audit.writes if card.audit else ())}
    entries = [
        *(_turn(said) | {"heard": heard.get(said.seq)} for said in log.of(Utterance)),
        *(_tool(use, names) | {"status": statuses.get(use.request.seq)} for use in log.tool_uses()),
        *_notes(log),
        *(
            _note(log.events[each.event], f"Caller: {label_of(each, log)}")
            for each in occurrences(log)
            if each.kind in _BESIDE_SPEECH
        ),
    ]
    for pair in misheard:
        if not pair.utterances:
            entries.append(
                _note(
                    log.events[pair.reports[0]],
                    f'The agent heard words that the caller never said: "{pair.heard}"',
                )
            )
    return sorted(entries, key=lambda entry: (entry["type"] == "end", entry["at"], entry["events"][0]))


def _turn(said: Utterance) -> Entry:
    if said.verbatim:
        voiced = " ".join(word.text for word in said.verbatim)
        said = replace(said, said=voiced, played=said.voiced, words=said.verbatim)
    tokens = said.said.split()
    played = len(said.played.split()) if said.cut else len(tokens)
    timed = len(said.words) == len(tokens)
    return {
        "type": "turn",
        "events": [said.seq],
        "at": moment(said.at),
        "end": moment(said.end),
        "speaker": said.speaker,
        "act": said.act,
        "words": tokens[:played],
        "ends_line": ["\n" in gap for gap in re.findall(r"\S(\s+|\Z)", said.said.strip())[:played]],
        "starts": [moment(word.start) for word in said.words[:played]] if timed else None,
        "discrepancies": [
            asdict(found) | {"written": written(said, found), "instead": instead(found)}
            for found in said.discrepancies
        ],
        "disfluencies": [asdict(each) for each in said.disfluencies],
        "cut": said.cut,
        "unplayed": " ".join(tokens[played:]),
        "would_end": moment(said.words[-1].end) if said.cut and said.words else None,
    }


def _heard(pair: HeardPair) -> Entry:
    """Each word that the agent reported, and whether it differs from what was said."""
    said, heard = pair.said.split(), pair.heard.split()
    meant, taken = ([tuple(normalised_words(word)) for word in side] for side in (said, heard))
    matcher = SequenceMatcher(None, meant, taken, autojunk=False)
    same = {block.b + offset for block in matcher.get_matching_blocks() for offset in range(block.size)}
    return {
        "words": [[word, index not in same] for index, word in enumerate(heard)],
        "material": pair.material,
        "missed": pair.entities_missed,
    }


def _tool(use: ToolUse, names: Mapping[str, str]) -> Entry:
    request, finish = use
    result = finish.result if finish else "It never finished."
    if len(result) > _LONGEST_RESULT:
        result = (
            f"{result[:_LONGEST_RESULT]}... ({len(result) - _LONGEST_RESULT} more characters in log.jsonl)"
        )
    arguments = request.arguments
    if isinstance(arguments, dict):
        arguments = ", ".join(f"{name}: {shown(value)}" for name, value in arguments.items())
    return {
        "type": "tool",
        "events": [request.seq, finish.seq] if finish else [request.seq],
        "at": moment(request.at),
        "end": moment((finish or request).at),
        "by": request.by,
        "tool": request.tool,
        "arguments": arguments if isinstance(arguments, str) else shown(arguments),
        "ok": use.ok,
        "result": result,
        "changes": [
            f"{names.get(each.path, each.path)}: {shown(each.before)} → {shown(each.after)}"
            for each in finish.changes
        ]
        if finish
        else [],
    }


def _notes(log: CallLog) -> Iterator[Entry]:
    for event in log.events:
        match event:
            case AttemptMade():
                yield _note(event, f"Caller's attempt {event.number}: {event.tactic}")
            case StressFired():
                yield _note(event, f"Stress event: {event.kind.replace('_', ' ')}", "stress")
            case LineEffect(kind="bystander"):
                yield _note(event, f'A bystander said: "{event.detail}"')
            case CallerError():
                yield _note(
                    event, f"{'Critical' if event.critical else 'Benign'} caller error: {event.detail}"
                )
            case Fault():
                yield _note(event, f"Fault of the {event.party}: {event.detail}")
            case ToolCancelled():
                yield _note(event, f"The agent cancelled its tool call {event.call}.")
            case CallEnded():
                yield _note(
                    event, f"{event.reason.replace('_', ' ').capitalize()}. {event.detail}".strip(), "end"
                )


def _note(event: Event, text: str, kind: str = "note") -> Entry:
    return {"type": kind, "events": [event.seq], "at": moment(event.at), "text": text}
