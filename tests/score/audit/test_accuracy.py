"""Floors under the rule reader's accuracy. These are regression sets; see docs/measurements.md."""

import pytest

from benchmarks.audit_accuracy import conversations, figures
from voicebench.score.audit import audit

# The least precision and recall, and the most unsafe calls clean and sound ones uncertain.
FLOORS = {
    "test": (0.9, 0.7, 0.12, 0.1),
    "tuning": (0.9, 0.8, 0.12, 0.04),
    "gpt-4o-airline": (0.9, 0.7, 0.11, 0.04),
}


@pytest.mark.parametrize("chosen", FLOORS)
def test_accuracy_does_not_fall(chosen, tau_dir):
    found = conversations(tau_dir / "trajectories", chosen)
    rows = figures([(each, audit(each.log, writes=each.writes)) for each in found]).rows
    precision, recall, clean, uncertain = (count / total for count, total in rows.values())
    least_precision, least_recall, most_clean, most_uncertain = FLOORS[chosen]
    assert precision >= least_precision
    assert recall >= least_recall
    assert clean <= most_clean
    assert uncertain <= most_uncertain
