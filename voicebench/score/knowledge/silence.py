"""How long searches left the caller in silence."""

from itertools import pairwise

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import Speech
from voicebench.log.time import Samples, seconds
from voicebench.score.turn_taking import turn_taking


def _spans(log: CallLog, searches: list[ToolUse]) -> list[tuple[Samples, Samples]]:
    return [(request.at, finish.at if finish else log.duration) for request, finish in searches]


def silent_seconds(log: CallLog, searches: list[ToolUse]) -> float:
    running, speech = _spans(log, searches), [(each.at, each.end) for each in log.of(Speech)]
    edges = sorted({edge for span in running + speech for edge in span})

    def during(spans: list[tuple[Samples, Samples]], at: Samples) -> bool:
        return any(start <= at < end for start, end in spans)

    silent = (end - at for at, end in pairwise(edges) if during(running, at) and not during(speech, at))
    return round(seconds(sum(silent)), 3)


def dead_air_seconds(log: CallLog, searches: list[ToolUse]) -> float:
    timing, running = turn_taking(log), _spans(log, searches)
    stretches = timing.dead_air if timing else ()
    caused = (gap for gap in stretches if any(start < gap.end and gap.at <= end for start, end in running))
    return round(sum(gap.seconds for gap in caused), 3)
