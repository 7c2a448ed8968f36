"""tau2-bench's airline database and policy."""

from pathlib import Path

from voicebench.files import read_data, read_text
from voicebench.tau.official import Official

# The policy lists the writes that need a yes. It has the agent "offer" a certificate, and says no more.
CONSENT_WAIVED = frozenset({"send_certificate"})
# It has the agent "confirm the facts", and the first tau-bench had no tool for a flight's status.
RULES_WAIVED = frozenset({"status-before-compensation"})


def load(folder: Path) -> Official:
    data = read_data(folder / "db.json")
    for reservation in data["reservations"].values():
        reservation.setdefault("status", None)
    return Official(read_text(folder / "policy.md"), {"agent": data}, CONSENT_WAIVED)
