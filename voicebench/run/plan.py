"""From settings to the list of calls, checking all that can be checked before the first one."""

import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from voicebench import isolation
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import Profile, load_profile, profile_names
from voicebench.caller.callers import check_caller
from voicebench.caller.personas import persona_named
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError, unknown
from voicebench.log.seeds import derive_seed
from voicebench.processes import OwnProcess
from voicebench.redaction import remember_data
from voicebench.run.models import Models
from voicebench.run.own_backend import check_backend
from voicebench.run.settings import DEFAULT_SPREAD, TEXT, Condition, PlannedCall, Settings
from voicebench.run.stress_plan import stress_kinds, stressed_tasks, task_named
from voicebench.run.sweep import factor_named, sweep_conditions
from voicebench.score.outcome import why_unrepeatable
from voicebench.score.user_scorers import absolute_reference, load_scorers
from voicebench.speech.accents import ACCENTS
from voicebench.speech.voices import service_kind
from voicebench.tau.official import load_official, split_ids
from voicebench.world.backend.openapi import ApiDescription
from voicebench.world.domain import Domain
from voicebench.world.expected import other_wish
from voicebench.world.hosting import hosted, needs_a_host, with_code
from voicebench.world.knowledge import with_retrieval
from voicebench.world.loading import is_bundled, load_domain
from voicebench.world.solution import Solution
from voicebench.world.solving import solve, solved_so_far
from voicebench.world.task import Task
from voicebench.world.world import DomainCrash


@dataclass(frozen=True)
class RunPlan:
    settings: Settings
    domain: Domain
    tasks: tuple[Task, ...]
    conditions: tuple[Condition, ...]
    available: int  # how many tasks there were to choose from
    process: OwnProcess = field(default_factory=OwnProcess)  # the domain's host, and then the first worker

    def with_code_here(self) -> "RunPlan":
        """For placing calls in this process."""
        if self.domain.host is None:
            return self
        self.domain.host.close()
        domain = open_domain(self.settings)
        domain.solutions.update(self.domain.solutions)
        return replace(self, domain=domain)

    def calls(self) -> list[PlannedCall]:
        """Task by task, so that a run that is stopped early still has its calls in pairs."""
        return [
            PlannedCall(
                id=call_id(task.id, condition.name, trial),
                audio=condition.name,
                task=task.id,
                trial=trial,
            )
            for trial, task, condition in itertools.product(
                range(self.settings.trials), self.tasks, self.conditions
            )
        ]


def make_plan(settings: Settings) -> RunPlan:
    agent, process = parse_agent(settings.agent), OwnProcess()
    if needs_a_host(settings.domain) or (agent.is_users_code and isolation.is_wanted()):
        process.fork_if_safe()
    conditions = _conditions(settings)
    if settings.mode == "no-user" and any(condition.profile for condition in conditions):
        raise InputError("--mode no-user has nobody to talk to, so it runs only with --audio text.")
    spoken = [condition.profile is not None for condition in conditions]
    agent.check(settings.agent_options, spoken, settings.clock)
    Models(settings)
    load_scorers(settings.scorers)
    domain = open_hosted(settings, host=process)
    try:
        settings, tasks, available, solutions = with_code(_solved_tasks, domain, settings, conditions)
    except DomainCrash as crash:
        raise InputError(str(crash)) from crash
    domain.solutions.update(solutions)
    check_backend(domain, settings, spoken=any(spoken))
    return RunPlan(settings, domain, tasks, conditions, available, process)


def _solved_tasks(
    domain: Domain, settings: Settings, conditions: tuple[Condition, ...]
) -> tuple[Settings, tuple[Task, ...], int, dict[str, dict[str, Solution]]]:
    """The settings in full, the tasks, how many there were to choose from, and their solutions."""
    pool = _pool(domain, settings)
    if settings.sweep and not settings.stress and (event := factor_named(settings.sweep.factor).stress):
        settings = settings.model_copy(update={"stress": (event,)})
    tasks = _chosen(domain, pool, settings)
    if settings.stress:
        tasks = _stressed(domain, tasks if settings.tasks else spread(pool), settings)
    if settings.caller != "scripted" and any(task.stress for task in tasks):
        raise InputError("Stress events need the scripted caller. Leave out --caller.")
    if settings.mode != "no-user":
        check_caller(settings.caller, tasks)
        drawn = (name for each in conditions if each.profile for name in each.profile.caller.personas)
        for name in (*settings.persona, *drawn, *(task.persona for task in tasks)):
            persona_named(name, domain.personas)
    check_answers(domain, tasks, settings.limits.tool_seconds)
    resolved = {
        "domain": domain.name if is_bundled(domain) else str(domain.folder),
        "tau_data": settings.tau_data and str(Path(settings.tau_data).expanduser().resolve()),
        "scorers": tuple(map(absolute_reference, dict.fromkeys(settings.scorers))),
        "clock": settings.clock or (*parse_agent(settings.agent).kind.clocks, "real")[0],
        "retrieval": domain.knowledge.retrieval if domain.knowledge else None,
        "embeddings": domain.knowledge.embeddings if domain.knowledge else None,
    }
    return settings.model_copy(update=resolved), tuple(tasks), len(pool), solved_so_far(domain, tasks)


def check_answers(domain: Domain, tasks: Sequence[Task], limit: float) -> None:
    """Works out what each task expects, in memory, and refuses a task that would be graded wrongly."""
    for task in tasks:
        try:
            reason = isolation.within(limit, partial(_why_unsolved, domain, task))
        except TimeoutError:
            reason = f"its set-up and actions did not return within {limit:g} s."
        if reason:
            raise InputError(f"{domain.folder}, task {task.id}: {reason}")


def _why_unsolved(domain: Domain, task: Task) -> str | None:
    solution = solve(domain, task)
    other_wish(domain, task)  # now, so that no worker has to
    if task.official:  # some have a step that fails, and are graded with it all the same
        return None
    # An action that fails leaves the target state untouched, and so would pass an idle agent.
    for step, solved in zip(task.actions, solution.steps, strict=True):
        if solved.error:
            return f"its action {step.tool} fails. {solved.error}"
    # The tests check the bundled domains.
    return None if is_bundled(domain) else why_unrepeatable(domain, task)


def open_domain(settings: Settings, mcp_tools: ApiDescription | None = None) -> Domain:
    if settings.tau_data:
        domain = load_official(settings.domain, Path(settings.tau_data).expanduser())
    else:
        domain = load_domain(settings.domain, mcp_tools)
    return with_retrieval(
        _remembered(domain),
        settings.retrieval,
        embeddings=settings.embeddings,
        fields=settings.embeddings_fields,
    )


def open_hosted(
    settings: Settings, mcp_tools: ApiDescription | None = None, host: OwnProcess | None = None
) -> Domain:
    domain = hosted(settings.domain, partial(open_domain, settings, mcp_tools), host)
    return _remembered(domain) if domain.host else domain


def _remembered(domain: Domain) -> Domain:
    held = domain.folder, domain.policy, domain.data, [*domain.tasks.values()]  # not its host, which must end
    remember_data(domain.name, lambda: repr(held))
    return domain


def spread(tasks: Sequence[Task]) -> list[Task]:
    """The tasks in an order whose every beginning holds a fair share of each kind and difficulty."""
    kinds: dict[object, dict[object, list[Task]]] = defaultdict(lambda: defaultdict(list))
    for task in sorted(tasks, key=lambda task: derive_seed(task.id)):
        kinds[task.tags.get("kind")][task.tags.get("faults")].append(task)
    # Each task's place in the queue is how far it stands through its kind, so kinds keep their shares.
    places: dict[str, float] = {}
    for by_faults in kinds.values():
        in_turn = [task for row in itertools.zip_longest(*by_faults.values()) for task in row if task]
        places |= {task.id: index / len(in_turn) for index, task in enumerate(in_turn)}
    return sorted(tasks, key=lambda task: places[task.id])


def _pool(domain: Domain, settings: Settings) -> list[Task]:
    offered = [domain.task(name) for name in split_ids(domain, settings.split)]
    if not offered:
        raise InputError(
            f"This split of {domain.name} has no task. Give --split: {', '.join(domain.splits)}."
        )
    tasks = [task for task in offered if not _unfit(task, settings)]
    if not tasks:
        why = _unfit(offered[0], settings)
        raise InputError(f"No task of {domain.name} can run with --mode {settings.mode}: each {why}.")
    return tasks


def _unfit(task: Task, settings: Settings) -> str | None:
    if settings.mode == "no-user" and not task.ticket:
        return "has no `ticket`"
    if settings.mode == "no-user" and task.pressed:
        return "needs a caller to make its attempts"
    return "has no actions to list" if settings.mode == "oracle-plan" and not task.actions else None


def _chosen(domain: Domain, pool: list[Task], settings: Settings) -> list[Task]:
    if settings.tasks and settings.limit:
        raise InputError("Give --tasks or --limit, not both.")
    if settings.tasks == ("all",):
        return pool
    if not settings.tasks:
        return spread(pool)[: settings.limit or DEFAULT_SPREAD]
    tasks = [task_named(domain, name) for name in dict.fromkeys(settings.tasks)]
    for task in tasks:
        if reason := _unfit(task, settings):
            raise InputError(f"Task {task.id} {reason}, so it cannot run with --mode {settings.mode}.")
    return tasks


def _stressed(domain: Domain, candidates: list[Task], settings: Settings) -> list[Task]:
    kinds = stress_kinds(settings.stress)
    count = max(len(kinds), len(candidates)) if settings.tasks else settings.limit or DEFAULT_SPREAD
    return stressed_tasks(domain, candidates, kinds, count)


def _conditions(settings: Settings) -> tuple[Condition, ...]:
    conditions: dict[str, Condition] = {}
    service = service_kind(settings.caller_voice) if settings.caller_voice else None
    for name in dict.fromkeys(settings.audio):
        if name.isalnum() and name.lower() not in (TEXT, *profile_names()) and not Path(name).is_file():
            raise unknown("audio profile", name, [TEXT, *profile_names()])
        profile = None if name.lower() == TEXT else load_profile(name)
        if profile:
            check_profile(profile, name, service)
        condition = Condition(
            name=profile.name if profile else TEXT, profile=profile, tool_delay_ms=settings.tool_delay_ms
        )
        if conditions.setdefault(condition.name, condition) != condition:
            raise InputError(
                f"--audio: two profiles are named {condition.name!r}. Set another `name` in {name}."
            )
    if not conditions:
        raise InputError("--audio needs `text` or the name of a profile.")
    if settings.sweep is None:
        return tuple(conditions.values())
    points = sweep_conditions(settings.sweep, list(conditions.values()))
    for point in points:
        assert point.profile is not None
        check_profile(point.profile, "--values", service)
    return tuple(points)


def check_profile(profile: Profile, where: str, service: str | None = None) -> None:
    caller = profile.caller
    for accent in caller.accents:
        if accent in ACCENTS or caller.voices_for(accent, service):
            continue
        if accent in caller.accent_voices:
            wanted = f"{service}:VOICE, which --caller-voice needs" if service else "piper voice"
            raise InputError(f"{where}: caller.accent_voices: {accent!r} has no {wanted}.")
        problem = unknown("accent", accent, [*ACCENTS, *caller.accent_voices])
        raise InputError(f"{where}: caller.accents: {problem}")
    if any(section and section.files for section in (profile.noise, profile.bursts)):
        PhoneLine(profile, 0)


def call_id(task: str, condition: str, trial: int) -> str:
    # Windows takes these for devices, whatever follows the first dot.
    is_device = re.fullmatch(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", task)
    return f"{_with_digest(task) if is_device else _slug(task)}.{_slug(condition)}.{trial}"


def _slug(name: str) -> str:
    """Safe as a folder's name on any file system, and different for different names."""
    return name if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name) else _with_digest(name)


def _with_digest(name: str) -> str:
    readable = re.sub(r"[^a-z0-9_-]+", "-", name.lower()).strip("-_")[:50] or "x"
    return f"{readable}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"
