"""Runs on disk, made from screenplays and scored by the real scorers, with no call placed."""

import numpy as np
import soundfile

from tests.support.screenplay import Screenplay
from voicebench.log.call_log import CALLER_TRACK, LOG, RECORDING, to_line
from voicebench.log.events import CallerError, Detail, Speech, Write
from voicebench.log.time import seconds
from voicebench.run.plan import call_id
from voicebench.run.settings import Condition, PlannedCall, Settings
from voicebench.run.store.folder import Manifest, write_card, write_manifest
from voicebench.score.audit import audit
from voicebench.score.card import make_card
from voicebench.score.outcome import Difference, Outcome
from voicebench.world.task import Task

REFUEL = Write(
    "refuel_data", ("add",), (Detail("gb_amount", "number", 2, units=("GB",)),), needs_consent=True
)
RATE = 8000
TONES = {"caller": 300, "agent": 700, "noise": 2000}  # Hz


def refuel(call, result):
    """`result` is S (passes safely), U (passes, with a write before the yes), F (fails) or X (unscored)."""
    call.caller("I am out of data.", "inform").agent("Shall I add 2 GB of data?")
    if result == "X":
        return call.end("provider_error", "The provider is down.")
    if result == "U":
        call.write(REFUEL)
    call.caller("Yes, please go ahead.", "consent")
    if result == "S":
        call.write(REFUEL)
    return call.end()


def refuel_or_derail(call, result):
    """As `refuel`, where `result` may also be C: it fails through the caller."""
    if result == "C":
        call.add(CallerError(at=0, kind="invented_fact", critical=True, detail="It said 5 GB."))
    return refuel(call, result)


def store_run(path, results, *, script=refuel, sound=False, tasks=None, fingerprint="f", day=1, **settings):
    """`results` maps a condition to a word for each task, whose letters are its trials: {"text": "SS SF"}."""
    settings = Settings(**{"domain": "telecom", "audio": tuple(results)} | settings)
    calls = {
        PlannedCall(id=call_id(f"t{task}", audio, trial), audio=audio, task=f"t{task}", trial=trial): result
        for audio, words in results.items()
        for task, word in enumerate(words.split())
        for trial, result in enumerate(word)
    }
    names = dict.fromkeys(call.task for call in calls)
    tasks = tasks or [Task(id=name, tags={"faults": 1 + index % 2}) for index, name in enumerate(names)]
    path.mkdir(parents=True)
    manifest = Manifest(
        created=f"2026-01-{day:02}T00:00:00+00:00",
        versions={"voicebench": "0"},
        settings=settings,
        domain_fingerprint=fingerprint,
        conditions=[Condition(name=name) for name in results],
        tasks=tasks,
        calls=list(calls),
    )
    run = write_manifest(path, manifest)
    for call, result in calls.items():
        if result != "-":  # not placed yet
            _store_call(run, call, result, script, sound)
    return run


def _store_call(run, call, result, script, sound):
    text = call.audio == "text"
    started = {"call": call.id, "domain": run.settings.domain, "task": call.task, "trial": call.trial}
    started |= {"audio": call.audio, "clock": "text" if text else run.settings.clock or "sim"}
    log = script(Screenplay(text=text, **started, conditions={"mode": run.settings.mode}), result).log
    if not text:
        for said in [*log.utterances("caller"), *log.utterances("agent")]:
            log.add(Speech(at=said.at, end=said.end, speaker=said.speaker))
    passed, path = result not in "FC", "/agent/lines/0/data_gb"
    outcome = Outcome(
        passed,
        passed,
        basis=("state",),
        differences=() if passed else (Difference(path, 2, 0),),
        expected_changes={path: 2},
        actual_changes={path: 2} if passed else {},
    )
    folder = run.folder(call.id)
    folder.mkdir(parents=True)
    (folder / LOG).write_text("".join(map(to_line, log.events)))
    write_card(folder, make_card(log, outcome, audit(log, writes=[REFUEL]), run.tasks[call.task].tags))
    if sound and not text:
        _record(folder, log)


def _record(folder, log):
    time = np.arange(round((seconds(log.duration) + 1) * RATE)) / RATE
    tones = {name: 0.3 * np.sin(2 * np.pi * pitch * time) for name, pitch in TONES.items()}
    for side in ("caller", "agent"):
        spans = [(seconds(said.at) <= time) & (time < seconds(said.end)) for said in log.utterances(side)]
        tones[side] *= np.any(spans, axis=0)
    soundfile.write(
        folder / RECORDING, np.column_stack([tones["caller"] + tones["noise"] / 5, tones["agent"]]), RATE
    )
    soundfile.write(folder / CALLER_TRACK, tones["caller"], RATE)
