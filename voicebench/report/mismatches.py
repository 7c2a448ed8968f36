"""Why runs may not be comparable: each difference between them, other than the agent, by name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from voicebench.audio.profiles import Profile
from voicebench.report.columns import ScoredRun, run_names

# Left out: what is under study, and settings that are compared below by their effect.
_NOT_COMPARED = {"domain", "audio", "agent", "agent_options", "tasks", "limit", "split", "stress", "sweep"}
_NOT_COMPARED |= {"tau_data", "clock", "retrieval", "embeddings", "reader", "reader_base_url", "listen"}
_NOT_COMPARED |= {"redact", "reader_fields"}
_MOST_NAMED = 3


def mismatches(runs: Sequence[ScoredRun]) -> list[str]:
    names = run_names(runs)
    named = {names[each.run.path]: each for each in runs}
    found = list(_settings(named))
    # Each run is set against the last one like it, so that a change is named once however many runs follow.
    last_of_domain: dict[str, str] = {}
    last_of_profile: dict[str, tuple[str, Profile]] = {}
    for name, each in named.items():
        if (earlier := last_of_domain.get(each.domain)) is not None:
            found += _tasks(earlier, named[earlier], name, each)
        last_of_domain[each.domain] = name
        for condition in each.run.manifest.conditions:
            if condition.profile:
                earlier, profile = last_of_profile.get(condition.name, (name, condition.profile))
                if profile != condition.profile:
                    found.append(
                        f"The runs differ in audio: {earlier} and {name} define {condition.name} differently."
                    )
                last_of_profile[condition.name] = name, condition.profile
    return [*found, *_scorer_versions(named)]


def _settings(runs: Mapping[str, ScoredRun]) -> Iterator[str]:
    values: dict[str, dict[str, object]] = defaultdict(dict)
    for name, each in runs.items():
        for setting, value in _relevant_settings(each).items():
            values[setting][name] = value
    for setting, by_run in values.items():
        if len(set(map(repr, by_run.values()))) > 1:
            sides = _sides((name, "unset" if value is None else value) for name, value in by_run.items())
            yield f"The runs differ in {setting}: {sides}."


def _relevant_settings(each: ScoredRun) -> dict[str, object]:
    """A run's settings to compare, without those that had no effect on it, such as the clock in text."""
    settings = each.run.settings
    found = dict(_flattened(settings.model_dump(mode="json", exclude=_NOT_COMPARED)))
    found["agent temperature"] = settings.agent_options.temperature
    found["agent fields"] = settings.agent_options.fields
    if readers := {card.reader for card in each.cards if card.audit}:
        found["the audit's reader"] = " and ".join(sorted(readers))
    if settings.caller == "scripted" and not each.run.manifest.imported_from:
        found["the caller's reader"] = settings.reader
    if clocks := {card.clock for card in each.cards} - {"text"}:
        found["clock"] = " and ".join(sorted(clocks))
    if modes := {card.listened for card in each.cards if card.turn_taking}:
        found["listen"] = " and ".join(sorted(modes))
    if each.run.manifest.recogniser:
        found["the recogniser"] = each.run.manifest.recogniser
    if settings.retrieval:
        found |= {"retrieval": settings.retrieval, "embeddings": settings.embeddings}
    return found


def _flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        name = prefix + key.replace("_", " ")
        # Request fields are compared whole, as one run may lack a field that another has.
        nested = isinstance(value, dict) and not key.endswith("_fields")
        yield from _flattened(value, f"{name} ") if nested else [(name, value)]


def _tasks(one: str, first: ScoredRun, other: str, second: ScoredRun) -> Iterator[str]:
    ours, theirs = first.run.tasks, second.run.tasks
    alone = {one: ours.keys() - theirs.keys(), other: theirs.keys() - ours.keys()}
    if sides := [f"{len(ids)} only in {name} ({some_of(ids)})" for name, ids in alone.items() if ids]:
        yield f"The runs differ in tasks: {'; '.join(sides)}. Differences use only the calls that both have."
    one_masked, other_masked = (each.run.manifest.masked for each in (first, second))
    masked = {task for each in (one_masked, other_masked) if each for task in each.tasks}
    same = one_masked and other_masked and one_masked.tasks_digest == other_masked.tasks_digest
    if not same and (unknown := masked & ours.keys() & theirs.keys()):
        yield f"The runs may differ in task data: --redact masked {some_of(unknown)} in {one} or {other}."
    if changed := [task for task in (ours.keys() & theirs.keys()) - masked if ours[task] != theirs[task]]:
        yield f"The runs differ in task data: {one} and {other} define {some_of(changed)} differently."
    prints = {each.run.manifest.domain_fingerprint for each in (first, second)}
    if "" in prints and len(prints) > 1:
        yield f"The runs may differ in task data: one of {one} and {other} was graded elsewhere."
    elif len(prints) > 1:
        yield f"The runs differ in task data: {one} and {other} have different policies, records or tools."


def _scorer_versions(runs: Mapping[str, ScoredRun]) -> Iterator[str]:
    """A warning for each scorer whose version differs, even within a run resumed after an upgrade."""
    seen: dict[str, set[tuple[str, int]]] = defaultdict(set)
    for name, each in runs.items():
        for card in each.cards:
            for scorer, version in card.versions.items():
                seen[scorer].add((name, version))
    for scorer, uses in seen.items():
        if len({version for _, version in uses}) > 1:
            sides = _sides(sorted(uses))
            yield f"The calls differ in scorer version: {scorer} is {sides}. Run voicebench regrade."


def _sides(values: Iterable[tuple[str, object]]) -> str:
    """Each value, with the runs that have it."""
    runs = defaultdict(list)
    for name, value in values:
        runs[str(value)].append(name)
    return "; ".join(f"{value} in {some_of(names)}" for value, names in runs.items())


def some_of(names: Iterable[str]) -> str:
    ordered = sorted(names)
    more = f" and {len(ordered) - _MOST_NAMED} more" if len(ordered) > _MOST_NAMED else ""
    return ", ".join(ordered[:_MOST_NAMED]) + more
