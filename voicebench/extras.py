"""Optional dependencies, and the command that installs each."""

import json
import shlex
import sys
from collections.abc import Iterable
from importlib.metadata import distribution
from importlib.util import find_spec

from voicebench.errors import InputError


def install_command(extra: str) -> str:
    """Names the place that this copy came from: `voicebench` on PyPI is not this project."""
    origin = json.loads(distribution("voicebench").read_text("direct_url.json") or "{}")
    wanted = f"voicebench[{extra}]"
    if vcs := origin.get("vcs_info"):
        wanted += f" @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    elif origin:
        wanted += f" @ {origin['url']}"
    editable = ["--editable"] if origin.get("dir_info", {}).get("editable") else []
    if editable:
        wanted = f"{origin['url']}[{extra}]"
    return shlex.join([sys.executable, "-m", "pip", "install", *editable, wanted])


def require_extra(feature: str, extra: str, modules: Iterable[str]) -> None:
    if not all(_is_installed(module) for module in modules):
        raise InputError(f"{feature} needs the `{extra}` extra. Install it with: {install_command(extra)}")


def _is_installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:  # its parent package is missing
        return False
