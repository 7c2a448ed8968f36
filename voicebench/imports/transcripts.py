"""Conversations from elsewhere, stored as a run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import write_atomically
from voicebench.log.call_log import LOG, RECORDING, TRANSCRIPT, CallLog, to_line
from voicebench.log.transcript import transcript
from voicebench.run.grading import imported_grader, in_domain
from voicebench.run.plan import call_id
from voicebench.run.settings import Condition, PlannedCall, Settings
from voicebench.run.store.folder import Manifest, Run, write_card, write_manifest
from voicebench.run.store.opening import locked, provenance, require_empty
from voicebench.run.summary import write_summary
from voicebench.score.imported import REWARD
from voicebench.tau.conversations import ImportedCall, read_conversations
from voicebench.tau.imported import agent_tools
from voicebench.tau.imported_writes import Writes, given_domain
from voicebench.tau.messages import is_unread
from voicebench.tau.write_guess import may_write
from voicebench.world.domain import Domain
from voicebench.world.loading import is_bundled
from voicebench.world.task import Task
from voicebench.world.world import DomainCrash


@dataclass(frozen=True)
class Recordings:
    sounds: Sequence[Path]  # a FLAC file for each call
    domain: str  # its name or folder
    notes: tuple[str, ...]


def import_file(
    source: Path,
    out: Path,
    check: Callable[[str, Sequence[PlannedCall]], None] | None = None,
    domain: str | None = None,
) -> Run:
    """Stores a file's conversations as a run.

    `check` may refuse the domain and the calls before any write.
    """
    given = given_domain(domain) if domain else None
    calls = read_conversations(source)
    if given:
        _check_fit(given, [call.log for call in calls], source)
        calls = [replace(call, log=_in_domain(call.log, given)) for call in calls]
    if check:
        check(calls[0].log.started.domain, _planned(calls))
    return store_calls(calls, source, out, domain=given)


def with_domain(run: Run, domain: str) -> Run:
    """A run of imported transcripts, audited from now on by this domain's writes. Its logs do not change."""
    given = given_domain(domain)
    logs = [_in_domain(run.log(call.id), given) for call in run.finished()]
    _check_fit(given, logs, run.path)
    changes = {
        "settings": run.settings.model_copy(update={"domain": _name_or_folder(given)}),
        "domain_given": True,
        "notes": tuple(import_notes(logs, given)),
    }
    with locked(run.path):
        return write_manifest(run.path, run.manifest.model_copy(update=changes))


def store_calls(
    calls: Sequence[ImportedCall],
    source: Path,
    out: Path,
    recordings: Recordings | None = None,
    domain: Domain | None = None,
) -> Run:
    planned = _planned(calls)
    logs = [_as_planned(call, plan) for call, plan in zip(calls, planned, strict=True)]
    tasks = {call.task_id: call.task or Task(id=call.task_id, official=True) for call in calls}
    first = calls[0].log.started
    audio = tuple(dict.fromkeys(plan.audio for plan in planned))
    if recordings:
        place, notes = recordings.domain, recordings.notes
    else:
        place = _name_or_folder(domain) if domain else first.domain
        notes = tuple(import_notes(logs, domain or Writes.recognise(first.domain, set()).domain))
    settings = Settings(
        domain=place,
        audio=audio,
        agent=first.agent,
        caller=first.caller,
        trials=max(plan.trial for plan in planned) + 1,
        mode=first.conditions.get("mode", "default"),
    )
    manifest = Manifest.model_validate(
        provenance()
        | {
            "settings": settings,
            "imported_from": source.resolve().name,
            "recordings": recordings is not None,
            "domain_given": domain is not None,
            "notes": notes,
            "conditions": [Condition(name=name) for name in audio],
            "tasks": list(tasks.values()),
            "calls": planned,
        }
    )
    # Every call is scored before anything is written, so that a failure leaves no half of a run.
    score = imported_grader(manifest, domain).score
    cards = [score(log, tasks[log.started.task], None, None) for log in logs]
    with locked(out):
        require_empty(out)
        run = write_manifest(out, manifest)
        for log, card in zip(logs, cards, strict=True):
            folder = run.folder(card.call)
            folder.mkdir(parents=True)
            write_atomically(folder / LOG, "".join(map(to_line, log.events)))
            write_atomically(folder / TRANSCRIPT, transcript(log))
            write_card(folder, card)
        for card, sound in zip(cards, recordings.sounds if recordings else (), strict=False):
            write_atomically(run.folder(card.call) / RECORDING, sound.read_bytes())
        write_summary(run)
    return run


def _in_domain(log: CallLog, domain: Domain) -> CallLog:
    try:
        return in_domain(log, domain)
    except DomainCrash:  # scoring asks the domain again, and gives the call no verdict if it fails again
        return CallLog([replace(log.started, domain=domain.name), *log.events[1:]])


def _name_or_folder(domain: Domain) -> str:
    return domain.name if is_bundled(domain) else str(domain.folder)


def _check_fit(domain: Domain, logs: Sequence[CallLog], where: Path) -> None:
    """Refuses a domain that does not fit the calls, as it would hide every write from the audit."""
    used = agent_tools(event for log in logs for event in log.events)
    if used and used.isdisjoint(domain.tools):
        raise InputError(
            f"{where}: the domain {domain.name} has none of the tools that were called, "
            f"such as {min(used)!r:.80}. Check --domain."
        )


def _planned(calls: Sequence[ImportedCall]) -> list[PlannedCall]:
    """A planned call for each imported one.

    A repeated trial number, as in joined files, takes the next free one.
    """
    planned: dict[str, PlannedCall] = {}
    for call in calls:
        audio, trial = call.log.started.audio, call.trial
        while (name := call_id(call.task_id, audio, trial)) in planned:
            trial += 1
        planned[name] = PlannedCall(id=name, audio=audio, task=call.task_id, trial=trial)
    return list(planned.values())


def _as_planned(call: ImportedCall, plan: PlannedCall) -> CallLog:
    started = call.log.started
    conditions = started.conditions | {REWARD: call.reward}
    return CallLog(
        [replace(started, call=plan.id, trial=plan.trial, conditions=conditions), *call.log.events[1:]]
    )


def import_notes(logs: Sequence[CallLog], domain: Domain | None) -> Iterator[str]:
    """What the import had to assume, or could not read."""
    uses = [(log.started.call, use) for log in logs for use in log.tool_uses("agent")]
    if domain is None:
        if guessed := sorted({use.request.tool for _, use in uses if use.request.write}):
            yield (
                f"These tools were taken for writes by their names, so no finding is sure: "
                f"{', '.join(guessed)}. Declare the writes with --domain."
            )
    else:
        unknown = {use.request.tool for _, use in uses if use.ok} - domain.tools.keys()
        if strangers := sorted(filter(may_write, unknown)):
            yield f"These are not tools of {domain.name}, and were not audited: {', '.join(strangers)}."
    if unread := [call for call, use in uses if is_unread(use.request)]:
        yield (
            f"{len(unread)} tool calls could not be parsed, and are kept as text. "
            f"The first is in {unread[0]}."
        )
    if unrun := [call for call, use in uses if use.finish and not use.finish.ran]:
        yield (
            f"{len(unrun)} tool calls were written as text and got no result, so they count as not run. "
            f"The first is in {unrun[0]}."
        )
