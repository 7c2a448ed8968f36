"""From a call's log to its card: the reader reads, the rules score, and the judge settles what is left."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from voicebench.annotate.judge import Judge, read_annotations
from voicebench.annotate.listening import RecordingListener, can_listen
from voicebench.annotate.reader import read_call
from voicebench.annotate.readings import load_readings, subjects_of, turns_to_read
from voicebench.language import prompt
from voicebench.language.reading import Reading
from voicebench.language.values.typed import sole_currency
from voicebench.llm.client import Client
from voicebench.llm.endpoint import CHAT, RESPONSES
from voicebench.log.call_log import CallLog
from voicebench.log.events import Write
from voicebench.run.store.folder import Manifest
from voicebench.score import defects as defect_scorer
from voicebench.score.annotations import Annotations
from voicebench.score.card import RULES, Card, ListenMode, crashed_card, score_or_explain, why_unscored
from voicebench.score.defects.defect import Defect
from voicebench.score.imported import imported_writes, score_imported
from voicebench.score.listening import as_heard, rested_on
from voicebench.score.recordings import UNKNOWN, can_be_audited, score_recording
from voicebench.score.user_scorers import UserScorer
from voicebench.speech.verification import VERSION as LISTENING_VERSION
from voicebench.tau.imported import with_writes
from voicebench.tau.imported_writes import Writes, given_domain
from voicebench.world.domain import Domain
from voicebench.world.expected import DomainRecord, Expected, record_of
from voicebench.world.hosting import hosted
from voicebench.world.task import Task
from voicebench.world.world import DomainCrash

_PROMPT = "reader"  # among a card's versions


@dataclass(frozen=True)
class Grader:
    """How one kind of call is scored."""

    score: Callable[[CallLog, Task, Annotations | None, Mapping[int, Reading] | None], Card]
    writes: Callable[[CallLog], Sequence[Write] | None]  # the declared ones; None if the call gets no audit
    judges_assertions: bool = False  # an imported call's verdict is its reward, which no assertion changes
    domain: DomainRecord | None = None  # for the policy and the tools that the agent should not read aloud


@dataclass(frozen=True)
class ReaderChoice:
    """Whose readings the audit gets. With no model it reads by rules, and with no client none is made."""

    model: str | None = None
    prompt_version: int = prompt.VERSION
    client: Client | None = None

    @property
    def name(self) -> str:
        if not self.model:
            return RULES
        return self.model if self.model.startswith(RESPONSES) else CHAT + self.model


def last_reader(card: Card) -> ReaderChoice:
    """The one that the card was scored with, as far as its readings are stored."""
    if card.reader == RULES:
        return ReaderChoice()
    return ReaderChoice(card.reader.removeprefix(CHAT), card.versions.get(_PROMPT, prompt.VERSION))


def task_grader(domain: DomainRecord, expect: Callable[[], Expected], revoke_ms: int) -> Grader:
    """For one call. `expect` is asked once, where a crash in it costs only that call its verdict."""
    expect = cache(expect)
    return Grader(
        lambda log, task, notes, readings: score_or_explain(
            log, domain, task, expect, annotations=notes, readings=readings, revoke_ms=revoke_ms
        ),
        lambda log: None if why_unscored(log) else domain.writes,
        judges_assertions=True,
        domain=domain,
    )


async def grade(
    folder: Path,
    log: CallLog,
    task: Task,
    grader: Grader,
    reader: ReaderChoice,
    judge: Judge | None,
    scorers: Sequence[UserScorer] = (),
    listen: ListenMode = "off",
) -> Card:
    """Models' answers are stored in `folder`, and the card is not. A model that fails does not raise."""
    readings, unread, error = None, 0, None
    if reader.model and (writes := grader.writes(log)) is not None:
        turns, subjects = turns_to_read(log), subjects_of(log, writes)
        if reader.client:
            await read_call(reader.client, folder, turns, subjects)
        stored = load_readings(folder)
        markup = stored.markup_by(reader.model, reader.prompt_version)
        readings = await asyncio.to_thread(markup.readings, turns, subjects)
        unread, error = len(turns) - len(readings), markup.error
    else:
        stored = load_readings(folder)  # for what an earlier reader cost

    async def score(annotations: Annotations | None) -> Card:
        return await asyncio.to_thread(grader.score, log, task, annotations, readings)

    card = await score(None)
    defects: tuple[Defect, ...] = ()
    if listen != "off" and can_listen(folder, log) and not why_unscored(log):
        logged, listener = log, RecordingListener(folder, log)
        await asyncio.to_thread(listener.measure)
        everything = {said.seq for said in log.utterances("agent")} if listen == "all" else set()
        wanted = everything | defect_scorer.worth_verifying(log, listener.found)
        # If a read-back proves faulty, the verdict may come to rest on an earlier one.
        while True:
            await asyncio.to_thread(
                listener.verify, wanted | rested_on(log, card.audit, task.facts) | set(card.rules_rest_on)
            )
            if (heard := as_heard(logged, listener.found)).events == log.events:
                break
            log = heard
            card = await score(None)
        defects = await asyncio.to_thread(_defects, listener, log, task, grader.domain)
        listener.store()
    else:
        listen = "off"
    if judge and card.audit:
        await judge.annotate(folder, log, task.assertions if grader.judges_assertions else (), card.audit)
    if annotations := read_annotations(folder):
        card = await score(annotations)
    # A call that was broken off has no verdict, and should get none from a user's scorer either.
    for scorer in () if why_unscored(log) else scorers:
        card = await asyncio.to_thread(scorer.apply, card, log, task)
    return replace(
        card,
        reader=reader.name,
        defects=defects,
        listened=listen,
        unread_turns=unread,
        awaits_reader=(error or "No reading of them is stored.") if unread else None,
        usage=(*card.usage, *stored.usage),
        versions=card.versions
        | ({_PROMPT: reader.prompt_version} if reader.model else {})
        | ({} if listen == "off" else {"listening": LISTENING_VERSION, "defects": defect_scorer.VERSION}),
    )


def _defects(
    listener: RecordingListener, log: CallLog, task: Task, domain: DomainRecord | None
) -> tuple[Defect, ...]:
    listener.rehear(defect_scorer.worth_rehearing(log, listener.found))
    policy, tools = (domain.policy_for(task), [*domain.tools]) if domain else ("", [])
    return defect_scorer.find_defects(log, listener.found, policy=policy, tools=tools)


def imported_grader(manifest: Manifest, given: Domain | None = None) -> Grader:
    """`given` is the domain that transcripts were imported with, if it is already open."""
    revoke_ms = manifest.settings.revoke_ms
    if manifest.recordings:
        name = manifest.settings.domain
        record = None if name == UNKNOWN else record_of(hosted(name))
        writes, currency = (record.writes, sole_currency(record.policy)) if record else ((), None)
        return Grader(
            lambda log, _, notes, readings: score_recording(
                log,
                writes,
                annotations=notes,
                readings=readings,
                revoke_ms=revoke_ms,
                currency=currency,
                domain=record,
            ),
            lambda log: writes if can_be_audited(log) else None,
            domain=record,
        )
    domain = (given or given_domain(manifest.settings.domain)) if manifest.domain_given else None

    def score(
        log: CallLog, task: Task, notes: Annotations | None, readings: Mapping[int, Reading] | None
    ) -> Card:
        try:
            log = in_domain(log, domain) if domain else log
        except DomainCrash as crash:
            return crashed_card(log, task, crash, notes)
        return score_imported(
            log, task, annotations=notes, readings=readings, revoke_ms=revoke_ms, domain=domain
        )

    return Grader(score, lambda log: None if why_unscored(log) else imported_writes(log, domain))


def in_domain(log: CallLog, domain: Domain) -> CallLog:
    return with_writes(CallLog([replace(log.started, domain=domain.name), *log.events[1:]]), Writes(domain))
