"""tau2-bench's retail database and policy."""

from pathlib import Path

from voicebench.files import read_data, read_text
from voicebench.tau.official import Official

from .shop import Order


def load(folder: Path) -> Official:
    data = read_data(folder / "db.json")
    for order in data["orders"].values():
        for key in sorted(Order.__optional_keys__):
            order.setdefault(key, None)
    return Official(read_text(folder / "policy.md"), {"agent": data})
