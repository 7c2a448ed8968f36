"""A plan together with the user's files, for a machine that shares no disk with this one."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from voicebench import user_code
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError
from voicebench.files import MAX_FILE_BYTES
from voicebench.processes import call_once
from voicebench.run.plan import RunPlan
from voicebench.run.pools.worker import plan_from_json, plan_to_json
from voicebench.run.store.folder import MANIFEST
from voicebench.tau.official import data_folder
from voicebench.world.loading import is_bundled

_DOMAIN, _OFFICIAL, _NOISE, _AGENT, _SCORERS = "domain", "official", "noise", "agent", "scorers"
_NOT_SOURCE = (MANIFEST, "pyvenv.cfg")  # these mark a run and a virtual environment


class Bundle(TypedDict):
    plan: dict[str, Any]  # in which the paths of `files` stand for the driver's
    files: dict[str, bytes]
    own_domain: bool
    agent_label: str


def pack(plan: RunPlan) -> Bundle:
    content, agent = plan_to_json(plan), parse_agent(plan.settings.agent)
    settings, folder = content["settings"], plan.domain.folder
    sources: dict[str, Path] = {}
    own_domain = not is_bundled(plan.domain)
    if own_domain:
        settings["domain"] = f"{_DOMAIN}/{folder.name}"
        sources |= _under(settings["domain"], folder, _files_in(folder))
    if settings["tau_data"]:
        official = data_folder(Path(settings["tau_data"]), folder.name)
        sources |= _under(f"{_OFFICIAL}/{folder.name}", official, _files_in(official))
    noises: dict[Path, str] = {}
    for noise in _noises(content):
        paths = [Path(file) for file in noise["files"]]
        noise["files"] = [noises.setdefault(path, f"{_NOISE}/{len(noises)}/{path.name}") for path in paths]
    sources |= {name: path for path, name in noises.items()}
    if agent.name == "module":
        source, _, factory = agent.target.rpartition(":")
        root = Path.cwd()
        if source.endswith(".py"):
            path = Path(source).expanduser().resolve()
            root, settings["agent"] = path.parent, f"{_AGENT}/{path.name}:{factory}"
        sources |= _under(_AGENT, root, _code_in(root, agent.target, "--agent"))
    for number, reference in enumerate(plan.settings.scorers):
        source, _, function = reference.rpartition(":")
        if source:
            root, prefix = Path.cwd(), _AGENT
            if source.endswith(".py"):
                root, prefix = Path(source).parent, f"{_SCORERS}/{number}"
                settings["scorers"][number] = f"{prefix}/{Path(source).name}:{function}"
            sources |= _under(prefix, root, _code_in(root, reference, "--scorer"))
    return Bundle(plan=content, files=_read(sources), own_domain=own_domain, agent_label=agent.label)


def unpack(bundle: Bundle, root: Path) -> RunPlan:
    for name, data in bundle["files"].items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    content = bundle["plan"]
    settings = content["settings"]
    if bundle["own_domain"]:
        settings["domain"] = str(root / settings["domain"])
    if settings["tau_data"]:
        settings["tau_data"] = str(root / _OFFICIAL)
    for noise in _noises(content):
        noise["files"] = [str(root / name) for name in noise["files"]]
    if settings["agent"].startswith(f"{_AGENT}/"):
        settings["agent"] = f"{root}/{settings['agent']}"
    settings["scorers"] = [
        f"{root}/{each}" if each.startswith(f"{_SCORERS}/") else each for each in settings["scorers"]
    ]
    sys.path.append(str(root / _AGENT))
    return plan_from_json(content)


def _noises(content: dict[str, Any]) -> list[dict[str, Any]]:
    profiles = (condition["profile"] for condition in content["conditions"])
    return [profile[key] for profile in profiles if profile for key in ("noise", "bursts") if profile[key]]


def _under(prefix: str, root: Path, paths: Iterator[Path]) -> dict[str, Path]:
    return {f"{prefix}/{path.relative_to(root).as_posix()}": path for path in paths}


def _files_in(root: Path) -> Iterator[Path]:
    """The files under `root`, without hidden ones, as those often hold keys."""
    seen = set()
    for folder, inner, names in os.walk(root, followlinks=True):
        real = Path(folder).resolve()
        if real in seen or (Path(folder) != root and any(mark in names for mark in _NOT_SOURCE)):
            inner.clear()
            continue
        seen.add(real)
        inner[:] = [name for name in inner if not name.startswith(".") and name != "__pycache__"]
        yield from (path for name in names if name[0] != "." and (path := Path(folder, name)).is_file())


def _code_in(root: Path, reference: str, flag: str) -> Iterator[Path]:
    """The folder's own modules, and each of its packages that `reference` imports."""
    yield from root.glob("[!.]*.py")
    ask = partial(_packages_imported, root, reference, flag)
    for package in call_once(f"{flag} {reference}", ask) if user_code.runs_apart(reference) else ask():
        yield from _files_in(package)


def _packages_imported(root: Path, reference: str, flag: str) -> list[Path]:
    user_code.load(reference, flag)
    return [
        root / name
        for name, module in list(sys.modules.items())
        if name.isidentifier() and name != "voicebench" and (root / name).is_dir()
        if (root / name).resolve() in {Path(folder).resolve() for folder in getattr(module, "__path__", ())}
    ]


def _read(sources: dict[str, Path]) -> dict[str, bytes]:
    sizes = {path: path.stat().st_size for path in sources.values()}
    if sum(sizes.values()) > MAX_FILE_BYTES:
        raise InputError(
            f"--ray: the files to send come to over {MAX_FILE_BYTES >> 20} MiB. "
            f"The largest is {max(sizes, key=sizes.__getitem__)}."
        )
    return {name: path.read_bytes() for name, path in sources.items()}
