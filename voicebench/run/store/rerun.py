"""`--failed-from`: the settings of a new run that places an earlier run's failed tasks again."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import reduce
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from voicebench.addresses import is_loopback
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError
from voicebench.flags import from_keywords, settings_of
from voicebench.redaction import HIDDEN, without_secrets
from voicebench.run.settings import RunOptions, Settings
from voicebench.run.store.folder import Run, load_run

_SETTINGS = settings_of(Settings)
_CHOICE_OF_TASKS = ("tasks", "limit", "stress")
# What a flag can name that may cost money. Each may have a `_base_url`.
_SERVICES = ("agent", "caller", "caller_voice", "reader", "judge", "embeddings")
# The settings that mean something only beside another, and are dropped when that one is changed.
_GOES_WITH = {
    "agent": (*(name for name, each in _SETTINGS.items() if each.path[0] == "agent_options"), "clock"),
    "caller": ("caller_base_url", "caller_temperature", "caller_fields"),
    "caller_voice": ("caller_voice_base_url", "caller_voice_fields"),
    "reader": ("reader_base_url", "reader_fields"),
    "judge": ("judge_base_url", "judge_fields"),
    "retrieval": ("embeddings", "embeddings_fields"),
    "embeddings": ("embeddings_fields",),
}


@dataclass(frozen=True)
class Rerun:
    earlier: Run
    tasks: tuple[str, ...]  # those with a call that did not pass safely, or has no verdict

    def settings(self, keywords: Mapping[str, Any]) -> Settings:
        """The earlier run's, except where `keywords` gives another."""
        given = {name: value for name, value in keywords.items() if value is not None}
        stored = self.earlier.settings
        kept: dict[str, Any] = {
            name: reduce(getattr, each.path, stored)
            for name, each in _SETTINGS.items()
            if name not in _CHOICE_OF_TASKS and not (each.path[1:] and each.path[0] in given)
        }
        for name, others in _GOES_WITH.items():
            if name in given and without_secrets(str(given[name])) != kept[name]:
                kept = {key: value for key, value in kept.items() if key not in others}
        if missing := [name for name in dict.fromkeys(_not_to_inherit(kept)) if name not in given]:
            flags = " ".join(_as_flags(name, kept[name]) for name in missing)
            raise InputError(
                f"{self.earlier.path}: a rerun takes no secret from a stored run, and reaches no outside "
                f"server or paid model unless a flag names it. Give these again: {flags}"
            )
        return from_keywords(
            Settings, {"limits": asdict(stored.limits), **kept, **given, "tasks": self.tasks}
        )


def rerun_of(keywords: Mapping[str, Any]) -> Rerun | None:
    """None without `failed_from`. Either that or a domain must be given."""
    options = from_keywords(RunOptions, keywords)
    if options.failed_from is None:
        if keywords.get("domain") is None:
            raise InputError("Give --domain NAME|DIR, or --failed-from RUN.")
        return None
    if clash := next((name for name in (*_CHOICE_OF_TASKS, "sweep") if keywords.get(name)), None):
        raise InputError(f"--failed-from chooses the tasks and their stress events. Leave out --{clash}.")
    earlier = load_run(options.failed_from)
    if earlier.manifest.imported_from:
        raise InputError(f"{earlier.path}: these calls were imported, so they cannot be placed again.")
    if earlier.settings.sweep:
        raise InputError(f"{earlier.path}: this is a sweep. To repeat part of it, give sweep --tasks.")
    if options.out and Path(options.out).expanduser().resolve().is_relative_to(earlier.path.resolve()):
        raise InputError(f"{options.out}: a rerun leaves the earlier run untouched. Choose another --out.")
    safe = {call.id for call in earlier.finished() if earlier.card(call.id).passed_safely}
    failed = {call.task for call in earlier.manifest.calls if call.id not in safe}
    return Rerun(earlier, tuple(task for task in earlier.tasks if task in failed))


def _not_to_inherit(kept: Mapping[str, Any]) -> Iterator[str]:
    """A run may be a download from CI, and its word is not enough to send a key anywhere or to spend."""
    for name in _SERVICES:
        if not kept.get(name):
            continue
        server = kept.get(f"{name}_base_url")
        if server and not _is_local(server):
            yield from (name, f"{name}_base_url")
        elif not server and not _is_free(name, kept[name]):
            yield name
    yield from (name for name, value in kept.items() if any(HIDDEN in item for item in _items(value)))


def _is_free(name: str, value: str) -> bool:
    if name == "agent":
        agent = parse_agent(value)
        return agent.name in ("reference", "module") or _is_local(agent.target)
    if name == "embeddings":
        return not value.startswith("openai:")
    return bool(value == _SETTINGS[name].field.default)


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def _items(value: object) -> list[str]:
    if isinstance(value, dict):
        return [json.dumps(value)]
    return [str(item) for item in (value if isinstance(value, tuple) else [value])]


def _as_flags(name: str, value: object) -> str:
    return " ".join(f"{_SETTINGS[name].option} {shlex.quote(item)}" for item in _items(value))
