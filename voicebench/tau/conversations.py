"""Conversations that were recorded elsewhere, in tau-bench's formats or as plain chat messages."""

from pathlib import Path
from typing import Any

from voicebench.errors import InputError
from voicebench.files import read_data, read_json_lines
from voicebench.tau.imported import ImportedCall
from voicebench.tau.message_lists import read_message_lists
from voicebench.tau.results import read_results
from voicebench.tau.trajectories import read_trajectories

__all__ = ["ImportedCall", "read_conversations"]

_SIMULATION_KEYS = {"ticks", "reward_info", "termination_reason"}
_RESULTS_KEYS = {"simulations", "simulation_index", "tasks", "info"}


def read_conversations(path: Path) -> list[ImportedCall]:
    """The calls in a file of any form in docs/how-to/import-calls.md, or in a folder with `results.json`."""
    if path.is_dir():
        path = _results_in(path)
    is_lines = path.name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
    content = [entry for _, entry in read_json_lines(path)] if is_lines else read_data(path)
    calls = _read(content if isinstance(content, list) else [content], path) if content != [] else []
    if not calls:
        raise InputError(f"{path}: holds no conversations.")
    return calls


def _read(entries: list[Any], path: Path) -> list[ImportedCall]:
    """Parses all entries in the first one's format, so that any other is reported, not skipped."""
    first = entries[0]
    keys = first.keys() if isinstance(first, dict) else set()
    if "traj" in keys:
        return read_trajectories(entries, path)
    if "role" in keys:
        return read_message_lists([entries], path)
    if "task_id" in keys and keys & _SIMULATION_KEYS:
        return read_results({"simulations": entries}, path)
    if "messages" in keys or isinstance(first, list):
        return read_message_lists(entries, path)
    if "task_id" in keys:
        return read_trajectories(entries, path)
    if keys & _RESULTS_KEYS and len(entries) == 1:
        return read_results(first, path)
    raise InputError(
        f"{path}: neither tau-bench trajectories (a list of {{task_id, reward, traj}}), tau2-bench results "
        "({info, tasks, simulations}) or simulations, nor chat messages (a list of {role, content})."
    )


def _results_in(folder: Path) -> Path:
    for name in ("results.json", "results.json.gz"):
        if (folder / name).is_file():
            return folder / name
    inside = sorted(folder.glob("*/results.json"))
    if len(inside) == 1:
        return inside[0]
    hint = f" Name one of the folders in it, such as {inside[0].parent}." if inside else ""
    raise InputError(f"{folder}: has no results.json.{hint}")
