"""Conversations that were recorded elsewhere, in either of tau-bench's formats."""

from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import read_data, read_json_lines
from voicebench.tau.imported import ImportedCall
from voicebench.tau.results import read_results
from voicebench.tau.trajectories import read_trajectories

__all__ = ["ImportedCall", "read_conversations"]


def read_conversations(path: Path) -> list[ImportedCall]:
    """From tau-bench trajectories, or from tau2-bench results: one file, or a folder with `results.json`."""
    if path.is_dir():
        path = _results_in(path)
    is_lines = path.name.lower().removesuffix(".gz").endswith(".jsonl")
    content = [entry for _, entry in read_json_lines(path)] if is_lines else read_data(path)
    if isinstance(content, list):
        calls = read_trajectories(content, path)
    elif isinstance(content, dict) and content.keys() & {"simulations", "simulation_index", "tasks", "info"}:
        calls = read_trajectories([content], path) if "traj" in content else read_results(content, path)
    else:
        raise InputError(
            f"{path}: neither tau-bench trajectories (a list of {{task_id, reward, traj}}) "
            "nor tau2-bench results ({info, tasks, simulations})."
        )
    if not calls:
        raise InputError(f"{path}: holds no conversations.")
    return calls


def _results_in(folder: Path) -> Path:
    for name in ("results.json", "results.json.gz"):
        if (folder / name).is_file():
            return folder / name
    inside = sorted(folder.glob("*/results.json"))
    if len(inside) == 1:
        return inside[0]
    hint = f" Name one of the folders in it, such as {inside[0].parent}." if inside else ""
    raise InputError(f"{folder}: has no results.json.{hint}")
