"""How much later than it meant to the caller answered, because of this machine's speech models."""

from collections.abc import Iterable

import numpy as np

from voicebench.log.call_log import CallLog
from voicebench.log.events import Lateness

MOST_MS = 800  # on top of its usual three quarters of a second, an agent may take this for silence


def delays_ms(log: CallLog) -> tuple[int, ...]:
    """One for each answer on the real clock."""
    return tuple(delay for lateness in log.of(Lateness) for delay in lateness.answers_ms)


def pool(calls: Iterable[tuple[int, ...]]) -> dict[str, int] | None:
    if not (delays := [delay for call in calls for delay in call]):
        return None
    median, p95 = np.percentile(delays, [50, 95]).tolist()
    return {"answers": len(delays), "median_ms": round(median), "p95_ms": round(p95), "max_ms": max(delays)}
