"""Writes the masked copy of a scored call."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from voicebench.annotate.judge import read_annotations
from voicebench.annotate.listening import load_listening
from voicebench.annotate.readings import StoredReadings, load_readings, store_readings
from voicebench.files import adapter, write_atomically
from voicebench.log import call_log as names
from voicebench.log.call_log import CallLog, read_log, to_line
from voicebench.log.events import BackendClosed, BackendOpened, Event
from voicebench.log.time import seconds
from voicebench.log.transcript import transcript
from voicebench.run.redact.silencing import silenced, spans_to_silence
from voicebench.run.redact.speech import MaskedSpeech
from voicebench.run.redact.values import Redaction, may_hold_values
from voicebench.run.store.expected import read_expected, write_expected
from voicebench.run.store.folder import read_card, write_card
from voicebench.run.store.masked import MaskedCall, write_masked
from voicebench.score.listening import as_heard
from voicebench.world.task import Task


def write_masked_call(unmasked: Path, folder: Path, task: Task, redaction: Redaction) -> None:
    """Only the files named here reach `folder`, the score last. One of another kind is left behind."""
    log, card = read_log(unmasked / names.LOG), read_card(unmasked / names.SCORE)
    expected, listening, notes = read_expected(unmasked), load_listening(unmasked), read_annotations(unmasked)
    events = [_without_state(event, redaction) for event in log.events]
    redaction.learn(task, expected, events, card.outcome, card.extra, listening)
    speech = MaskedSpeech(log, listening, redaction)

    masked = CallLog()
    masked.events = [speech.event(event) for event in events]
    write_atomically(folder / names.LOG, "".join(map(to_line, masked.events)))
    write_atomically(folder / names.TRANSCRIPT, transcript(masked))

    spans = [] if log.is_text else list(spans_to_silence(as_heard(log, listening), speech))
    for name in (names.RECORDING, names.CALLER_TRACK):
        if (unmasked / name).is_file():
            write_atomically(folder / name, silenced(unmasked / name, spans))

    if expected:
        write_expected(folder, redaction.mask(expected))
    if listening:
        _write(folder / names.LISTENING, speech.listening())
    if notes:
        _write(folder / names.ANNOTATIONS, redaction.mask(notes))
    card, masked_task = redaction.mask(card), redaction.mask(task)
    changed = redaction.masked or bool(spans)
    if (unmasked / names.READINGS).is_file():
        # Markup quotes scraps of turns, and is of use only for scoring again.
        readings = load_readings(unmasked)
        store_readings(folder, StoredReadings(usage=readings.usage) if changed else readings)
    record = MaskedCall(
        masked=changed,
        found=tuple(sorted(redaction.found | redaction.found_in_state)),
        silenced=tuple((round(seconds(start), 2), round(seconds(end), 2)) for start, end in spans),
        task=masked_task if masked_task != task else None,
    )
    write_masked(folder, record)
    write_card(folder, card)


def _without_state(event: Event, redaction: Redaction) -> Event:
    if isinstance(event, BackendOpened | BackendClosed) and may_hold_values(redaction.fields, event.state):
        redaction.look_up_in(event.state)
        redaction.masked = True
        return replace(event, state={})
    return event


def _write(path: Path, content: Any) -> None:
    write_atomically(path, json.dumps(adapter(type(content)).dump_python(content)))
