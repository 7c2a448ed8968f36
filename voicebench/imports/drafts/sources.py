"""The calls in a transcript, a recording or a run, as logs."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench.errors import InputError, unknown
from voicebench.imports.drafts.plain_text import read_plain_transcript
from voicebench.imports.recordings.reading import Options, import_recordings, recordings_in
from voicebench.log.call_log import LOG, SCORE, TRANSCRIPT, CallLog, read_log
from voicebench.run.store.folder import MANIFEST, Run, load_run
from voicebench.tau.conversations import read_conversations
from voicebench.world.task import Task

_PLAIN_ENDINGS = (".txt", ".md", ".text", ".log", "")


@dataclass(frozen=True)
class SourceCall:
    name: str
    log: CallLog
    task: Task | None = None  # the one that it was placed for
    declared: bool = False  # a domain said which of its tool calls are writes
    passed: bool | None = None


def read_calls(source: Path, only: str | None, options: Options) -> list[SourceCall]:
    """Every call in `source`, or the one named `only`."""
    if not source.exists():
        raise InputError(f"{source}: there is no such file or folder.")
    if source.name in (LOG, TRANSCRIPT, SCORE) and (source.parent / LOG).is_file():
        source = source.parent
    is_call, is_run = (source / LOG).is_file(), (source / MANIFEST).is_file()
    recordings = [] if is_call or is_run else recordings_in(source)
    if not recordings and options != Options():
        raise InputError(f"{source}: not a recording. Only recordings take these flags.")
    if is_run:
        run = load_run(source)
        return [_stored(run, name) for name in ([only] if only else [call.id for call in run.finished()])]
    if is_call and ((folder := source.resolve()).parent.parent / MANIFEST).is_file():
        calls = [_stored(load_run(folder.parent.parent), folder.name)]
    elif is_call:
        calls = [SourceCall(source.resolve().name, read_log(source / LOG))]
    elif recordings:
        with TemporaryDirectory() as scratch:
            run = import_recordings(recordings, Path(scratch), options)
            calls = [SourceCall(call.task, run.log(call.id)) for call in run.finished()]
    elif source.is_file() and source.suffix.lower() in _PLAIN_ENDINGS:
        calls = [SourceCall(source.stem, read_plain_transcript(source))]
    else:
        calls = [
            SourceCall(
                f"{call.task_id}-{call.trial}" if call.trial else call.task_id,
                call.log,
                call.task,
                passed=None if call.reward is None else call.reward == 1,
            )
            for call in read_conversations(source)
        ]
    if only and only not in (names := [call.name for call in calls]):
        raise unknown("call", only, names)
    return [call for call in calls if only in (None, call.name)]


def _stored(run: Run, name: str) -> SourceCall:
    log = run.log(name)
    outcome = run.card(name).outcome if (run.folder(name) / SCORE).is_file() else None
    declared = not run.manifest.imported_from or run.manifest.domain_given
    return SourceCall(
        name, log, run.tasks.get(log.started.task), declared, outcome.passed if outcome else None
    )
