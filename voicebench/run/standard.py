"""What stored calls are scored against: what the run stores, or its domain if that has changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

from voicebench.errors import InputError
from voicebench.log.call_log import CallLog
from voicebench.log.events import BackendOpened
from voicebench.run.grading import Grader, task_grader
from voicebench.run.plan import check_answers, open_hosted
from voicebench.run.settings import PlannedCall
from voicebench.run.store.expected import (
    EXPECTED,
    fitting_expected,
    read_expected,
    read_record,
    write_expected,
)
from voicebench.run.store.folder import Run, intact_card
from voicebench.run.store.masked import is_masked
from voicebench.tau.official import code_folder
from voicebench.world.backend.states import why_ungradable
from voicebench.world.changes import REMOVED, close, differences, same_but_for_order
from voicebench.world.domain import Domain
from voicebench.world.expected import DomainRecord, Expected, expected_of, other_wish, record_of
from voicebench.world.fingerprint import FILES, RULES, changed_parts, files_digest, fingerprints
from voicebench.world.hosting import with_code, with_data
from voicebench.world.loading import domain_names, is_bundled
from voicebench.world.solution import Solution, patched
from voicebench.world.solving import solve
from voicebench.world.task import Task
from voicebench.world.world import DomainCrash

# Whether to look at the domain: never, at the place that the run names, or where a flag names it.
Look: TypeAlias = Literal["stored", "in_place", "named"]

# A call was placed with these, so it says nothing of a task in which they differ.
_SHAPES_THE_CALL = {
    "persona",
    "goal",
    "scenario",
    "turns",
    "ticket",
    "caller_number",
    "caller_tools",
    "data",
    "setup",
}
_OF_THE_DATA = {"actions", "checks", "facts", "secrets", "assertions"}
_ALL_BUT_RULES = set(Task.model_fields) - {"rules"}


@dataclass(frozen=True)
class Standard:
    run: Run
    record: DomainRecord
    tasks: Mapping[str, Task]
    domain: Domain | None = None  # to work out what is not stored, or with `afresh` everything
    afresh: bool = False
    changes: tuple[str, ...] = ()  # the parts of the domain that differ from the run's, and are used
    notes: tuple[str, ...] = ()

    def covers(self, call: PlannedCall) -> bool:
        return self.domain is not None or fitting_expected(self.run, call, self.record.data) is not None

    def grader(self, call: PlannedCall, log: CallLog) -> Grader:
        folder, task = self.run.folder(call.id), self.tasks[call.task]
        stored = None if self.afresh else fitting_expected(self.run, call, self.record.data)

        def expect() -> Expected:
            if stored:
                return stored
            assert self.domain is not None
            expected = with_code(expected_of, self.domain, log, task)
            if not _differ(task, self.run.tasks[call.task], {"actions"}):
                expected = _in_the_calls_order(
                    expected, _placed_with(self.run, call, self.domain), self.domain
                )
            if not self.afresh:
                write_expected(folder, expected)
            return expected

        return task_grader(self.record, expect, self.run.settings.revoke_ms)


def standard_for(run: Run, look: Look = "in_place") -> Standard:
    """Raises, with nothing yet changed, if the domain is needed and cannot stand in for the run's."""
    record = read_record(run)
    if record is None:
        if look == "stored":
            raise InputError(f"{run.path}: an earlier release began this run, and it needs its domain.")
        domain = _fit_for(run, open_hosted(run.settings), run.tasks, None)
        _check_logged_tools(run, domain)
        if not is_bundled(domain):
            _check_against_stored(run, domain, run.tasks)
        return Standard(run, record_of(domain, run.manifest.tasks), run.tasks, domain, afresh=True)
    if (masked := run.manifest.masked) and (masked.domain or masked.tasks):
        note = "The run's tasks or data are masked, so any change to its domain is left out."
        return Standard(run, record, run.tasks, notes=(note,))
    stored, place = Standard(run, record, run.tasks), _place(run, must_exist=look == "named")
    if look == "stored":
        return _completed(stored, may_load=False)
    if place is None:
        note = f"The domain is no longer at {run.settings.domain}, so what the run stores is used."
        return _completed(replace(stored, notes=(note,)), may_load=False)
    same_files = files_digest(place) == run.manifest.domain_parts.get(FILES)
    if same_files and not (look == "named" and run.settings.tau_data):
        return _completed(stored, may_load=True)
    if look == "in_place" and run.settings.domain.partition("-")[0] in domain_names():
        # The logs hold what the old tools did. Nobody asked to hold that against an upgrade's.
        note = (
            f"The bundled domain {record.name} has changed since this run, so what the run stores is used. "
            f"To score by today's, add --domain {record.name}."
        )
        return _completed(replace(stored, notes=(note,)), may_load=True)
    try:
        return _by_changed_domain(stored, open_hosted(run.settings, record.mcp_tools))
    except InputError as error:
        raise InputError(
            f"{error} No score was changed. To score by what the run stores, give --stored."
        ) from error


def _by_changed_domain(stored: Standard, domain: Domain) -> Standard:
    run = stored.run
    changes = changed_parts(run.manifest.domain_parts, fingerprints(domain))
    current = {task.id: _as_it_is_now(task, domain) for task in run.manifest.tasks}
    if "data" in changes and _alters_a_value(stored.record.data, domain.data):
        # An edit to such a task may follow the new data, which its calls never saw.
        edited = [
            name for name, now in current.items() if now and _differ(now, run.tasks[name], _OF_THE_DATA)
        ]
        current |= dict.fromkeys(edited)
    tasks = run.tasks | {name: task for name, task in current.items() if task}
    pairs = [(task, run.tasks[name]) for name, task in current.items()]
    if RULES not in changes and any(now and _differ(now, then, {"rules"}) for now, then in pairs):
        changes.append(RULES)
    if any(now is None or _differ(now, then, _ALL_BUT_RULES) for now, then in pairs):
        changes.append("tasks")
    if not changes:
        return _completed(stored, may_load=True)
    notes = [f"The domain has changed since this run: {', '.join(changes)}."]
    if changes == [RULES]:  # which bear on nothing that is stored
        record = replace(stored.record, rules=domain.rules)
        return _completed(Standard(run, record, tasks, changes=(RULES,), notes=(notes[0],)), may_load=True)
    try:
        domain = _fit_for(run, domain, tasks, stored.record)
        _check_logged_tools(run, domain)
        _check_against_stored(run, domain, tasks)
        _check_edited_expects(run, tasks)
    except InputError as error:
        raise InputError(f"{notes[0]} {error}") from error
    notes[0] += " What is expected is worked out again, in memory, from the data that the calls began with."
    if kept := [name for name, task in current.items() if task is None]:
        notes.append(
            "These tasks are scored as the run stores them, as they are gone or would now make another "
            f"call: {_some(kept)}."
        )
    now = record_of(domain, tasks.values())
    # The agent was offered these, so it may have claimed to have made one.
    gone = tuple(write for write in stored.record.writes if write.tool not in domain.tools)
    now = replace(now, writes=now.writes + gone)
    return Standard(run, now, tasks, domain, True, tuple(changes), tuple(notes))


def _alters_a_value(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """As against only adding records."""
    for change in differences(before, after, close):
        old, new = change.before, change.after
        is_extended = isinstance(old, list) and isinstance(new, list) and old == new[: len(old)]
        if old != REMOVED and not is_extended:
            return True
    return False


def _completed(stored: Standard, *, may_load: bool) -> Standard:
    """With the domain, if a call needs it: one whose scoring crashed in the domain's code stored nothing."""
    run, why = stored.run, ""
    lacking = [call for call in run.finished() if not fitting_expected(run, call, stored.record.data)]
    if not lacking:
        return stored
    if may_load:
        try:
            tasks = {call.task: run.tasks[call.task] for call in lacking}
            domain = open_hosted(run.settings, stored.record.mcp_tools)
            return replace(stored, domain=_fit_for(run, domain, tasks, stored.record))
        except InputError as error:
            why = f" {error}"
    names = _some([call.id for call in lacking])
    note = f"These calls keep their scores, as they have no {EXPECTED} and need the domain: {names}.{why}"
    return replace(stored, notes=(*stored.notes, note))


def _place(run: Run, *, must_exist: bool) -> Path | None:
    try:
        folder, _ = code_folder(run.settings.domain)
    except InputError:
        if must_exist:
            raise
        return None
    return (
        folder if must_exist or any(path.name.lower() == "policy.md" for path in folder.iterdir()) else None
    )


def _as_it_is_now(task: Task, domain: Domain) -> Task | None:
    """The domain's version of a stored task, if the stored calls are calls of that one too."""
    name = task.id if task.id in domain.all_tasks or not task.stress else task.id.rpartition("--")[0]
    now = domain.all_tasks.get(name)
    if now is None or _differ(now, task, _SHAPES_THE_CALL):
        return None
    return now.model_copy(update={"id": task.id, "stress": task.stress})


def _differ(one: Task, other: Task, fields: set[str] | None = None) -> bool:
    """Compared as JSON, which is all that a stored task has kept."""
    return one.model_dump(mode="json", include=fields) != other.model_dump(mode="json", include=fields)


def _fit_for(run: Run, domain: Domain, tasks: Mapping[str, Task], record: DomainRecord | None) -> Domain:
    """The domain with the data that the calls began with, to which their logged changes apply."""
    data = record.data if record else run.domain_data()
    for what, had, has in (
        ("tools", record.tools if record else (), domain.tools),
        ("tables", data.get("agent", ()), domain.data.get("agent", ())),
    ):
        if 2 * len(missing := [name for name in had if name not in has]) > len(had):
            raise InputError(
                f"{domain.folder} is not this run's domain: it lacks the {what} {_some(missing)}."
            )
    domain = with_data(domain, data)
    placed = [tasks[name] for name in dict.fromkeys(call.task for call in run.finished()) if name in tasks]
    for task in placed:
        named = [*(step.tool for step in task.setup), *(check.helper for check in task.checks)]
        # The logs name a tool as it was called then, so one that has been renamed cannot be followed.
        named += [step.tool for step in run.tasks[task.id].actions if record and step.tool in record.tools]
        if missing := [name for name in named if name not in domain.tools]:
            raise InputError(f"{domain.folder}, task {task.id}: there is no tool named {missing[0]!r}.")
    try:
        with_code(check_answers, domain, placed, run.settings.limits.tool_seconds)
    except DomainCrash as crash:
        raise InputError(f"{str(crash).rstrip('.')}.") from crash
    return domain


def _check_against_stored(run: Run, domain: Domain, tasks: Mapping[str, Task]) -> None:
    """Refuses tools that do something else now. The logs hold what the old ones did."""
    checked = set()
    for call in run.finished():
        if (
            call.task in checked
            or is_masked(run, call)
            or (before := _placed_with(run, call, domain)) is None
        ):
            continue
        checked.add(call.task)
        task, placed = tasks[call.task], run.tasks[call.task]
        same_actions, where = not _differ(task, placed, {"actions"}), f"{domain.folder}, task {task.id}"
        now = with_code(solve, domain, task if same_actions else placed)
        if same_actions and before.solution.target and not now.target:
            raise InputError(f"{where}: its actions no longer change anything.")
        if not _ends_alike(before.solution, now, domain):
            raise InputError(f"{where}: the tools now leave another state than they did in these calls.")
        if before.other_wish and not with_code(other_wish, domain, task):
            raise InputError(f"{where}: its stress event no longer fits a write.")


def _placed_with(run: Run, call: PlannedCall, domain: Domain) -> Expected | None:
    """What was expected when the call was placed. An earlier release kept only the changes, in the score."""
    folder, task = run.folder(call.id), run.tasks[call.task]
    if expected := read_expected(folder):
        return expected
    card = intact_card(folder)
    if is_bundled(domain) or task.stress or not (card and card.outcome) or domain.backend:
        return None
    return Expected(Solution(start=with_code(solve, domain, task).start, end=card.outcome.expected_changes))


def _ends_alike(one: Solution, other: Solution, domain: Domain) -> bool:
    try:
        ends = [patched(patched(domain.data, each.start), each.target) for each in (one, other)]
    except (LookupError, TypeError, ValueError):  # a change to a record that the set-up no longer makes
        return False
    return same_but_for_order(ends[0], ends[1], domain.hooks.derived)


def _in_the_calls_order(now: Expected, before: Expected | None, domain: Domain) -> Expected:
    """A list that a tool makes from a set has another order in each process, and the log has the call's."""
    if before is None or not _ends_alike(before.solution, now.solution, domain):
        return now

    def reordered(new: Solution, old: Solution) -> Solution:
        return replace(new, start=old.start, end=old.end, official_end=old.official_end)

    wish, earlier = now.other_wish, before.other_wish
    if wish and earlier and _ends_alike(earlier.solution, wish.solution, domain):
        wish = replace(wish, solution=reordered(wish.solution, earlier.solution))
    return replace(now, solution=reordered(now.solution, before.solution), other_wish=wish)


def _check_logged_tools(run: Run, domain: Domain) -> None:
    """Rules and actions would miss a tool that the logs know by another name."""
    for call in run.finished():
        for request, finish in run.log(call.id).tool_uses() if not domain.backend else ():
            if finish and finish.ran and request.tool not in domain.tools:
                raise InputError(
                    f"{domain.folder}: there is no tool named {request.tool!r}, as {call.id} used."
                )


def _check_edited_expects(run: Run, tasks: Mapping[str, Task]) -> None:
    """Holds a new `expect` to the state that each call logged, as a call does when it begins."""
    for call in run.finished():
        task = tasks[call.task]
        if task.expect and _differ(task, run.tasks[call.task], {"expect"}):
            for opened in run.log(call.id).of(BackendOpened):
                if opened.state is None:
                    raise InputError(f"Task {task.id} has an `expect`, but its calls logged no state.")
                if fault := why_ungradable(opened.state, task, opened.writes):
                    raise InputError(f"Task {task.id}: {fault}")


def _some(names: Iterable[str], most: int = 5) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
