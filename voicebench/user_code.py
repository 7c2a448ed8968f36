"""Loads what users plug in: `module:name`, `file.py:name`, or an installed package's entry point."""

import hashlib
import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, reduce
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from voicebench import isolation
from voicebench.errors import InputError, suggestion
from voicebench.processes import call_once
from voicebench.redaction import redact_quote


def is_reference(text: str) -> bool:
    return bool(re.fullmatch(r"(.+\.py|[\w.]+):[^\W\d][\w.]*", text))


def runs_apart(reference: str) -> bool:
    """Whether it gets its own process. A module that the user's program has imported is used as it is."""
    return isolation.is_wanted() and reference.rpartition(":")[0] not in sys.modules


@contextmanager
def importing(seconds: float) -> Iterator[None]:
    """For a user's module, which may print or hang as it loads."""
    with isolation.ending_after(seconds), redirect_stdout(sys.stderr):
        yield


def load(reference: str, flag: str, kinds: Iterable[str] = ()) -> Any:
    """What `reference` names. `kinds` are other words for before the colon, for a suggestion."""
    source, _, name = reference.rpartition(":")
    try:
        with importing(isolation.START_SECONDS):
            if source.endswith(".py"):
                module = _module_at(Path(source).expanduser().resolve(), flag)
            else:
                module = _module_named(source, flag, kinds)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{flag} {reference}: {describe_failure(error)}") from error
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        known = [name for name, value in vars(module).items() if callable(value) and not name.startswith("_")]
        raise InputError(f"{flag} {reference}: {source} has no {name!r}. {suggestion(name, known)}") from None


def load_factory(reference: str, kinds: Iterable[str] = ()) -> Callable[..., Any]:
    """What `--agent` names to make each call's agent."""
    factory: Callable[..., Any] = load(reference, "--agent", kinds)
    try:
        inspect.signature(factory).bind("call")
    except (TypeError, ValueError):
        raise InputError(
            f"--agent {reference}: the factory must be a function or class with one argument, the call."
        ) from None
    return factory


def check_factory(reference: str, kinds: Iterable[str] = ()) -> list[str] | None:
    """The names in the factory, if it is a class. Only the processes that place calls keep its module."""
    if runs_apart(reference):
        return call_once(f"--agent {reference}", _names_in_factory, reference, kinds)
    with isolation.keeping_folder():
        return _names_in_factory(reference, kinds)


def _names_in_factory(reference: str, kinds: Iterable[str]) -> list[str] | None:
    factory = load_factory(reference, kinds)
    return dir(factory) if inspect.isclass(factory) else None


def installed(group: str) -> set[str]:
    return entry_points(group=group).names


def load_installed(group: str, name: str) -> Any:
    first, *others = entry_points(group=group, name=name)
    if rivals := {each.value for each in others} - {first.value}:
        raise InputError(f"{first.value} and {min(rivals)} both claim {name!r} in {group}. Uninstall one.")
    try:
        with importing(isolation.START_SECONDS):
            return first.load()
    except (Exception, SystemExit) as error:
        cause = describe_failure(error)
        raise InputError(f"The entry point {name} = {first.value} in {group} fails: {cause}") from error


def describe_failure(error: BaseException) -> str:
    """The exception, and the innermost place in the user's own code."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}: {error.msg}."
    foreign = (str(Path(__file__).parent), sys.prefix, sys.base_prefix, "<")
    frames = [at for at in traceback.extract_tb(error.__traceback__) if not at.filename.startswith(foreign)]
    place = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}: {redact_quote(str(error))[:300]}"


def _module_named(name: str, flag: str, kinds: Iterable[str]) -> ModuleType:
    _look_in(Path.cwd())
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        if others := list(kinds):
            hint = suggestion(name, others)
            raise InputError(f"{flag}: {name!r} is neither a module nor a kind of agent. {hint}") from None
        raise InputError(f"{flag}: there is no module {name!r}.") from None


@cache
def _module_at(path: Path, flag: str) -> ModuleType:
    if not path.is_file():
        raise InputError(f"{flag}: {path}: no such file.")
    _look_in(path.parent)
    spec = spec_from_file_location(f"voicebench_user_{hashlib.sha256(bytes(path)).hexdigest()[:12]}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _look_in(folder: Path) -> None:
    """Last, so that a file of the user's cannot stand in for a library that we import later."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
