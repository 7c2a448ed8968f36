"""The files that a domain's generator writes."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from voicebench.files import write_atomically
from voicebench.world.task import Task
from voicebench.world.task_files import TASKS_FORMAT


def tasks_yaml(tasks: Iterable[Task]) -> str:
    """The text of a domain's `tasks.yaml`."""
    fields = [task.model_dump(mode="json", exclude_defaults=True) for task in tasks]
    content = {"format": TASKS_FORMAT, "tasks": fields}
    return yaml.safe_dump(content, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)


def data_json(tables: Mapping[str, Mapping[str, Any]]) -> str:
    """The text of a domain's `data.json`, one record to a line."""
    lines = (
        f'"{name}": {{\n'
        + ",\n".join(f'"{key}": {json.dumps(record)}' for key, record in table.items())
        + "\n}"
        for name, table in tables.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        write_atomically(folder / name, text)
