"""A voice call that our own limit broke off."""

from collections import Counter

from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, CallerAway, OnHold, Speech, Utterance
from voicebench.log.time import ms
from voicebench.score.answer_latency import uncovered
from voicebench.score.audit.messages import gap, quote, when
from voicebench.score.blame.cause import Cause, caused_by

_SILENT = ms(10_000)
# An agent that has used up one of these had room enough, whatever the limit was.
_AMPLE_TIME, _AMPLE_TOOL_CALLS, _REPEATS = ms(600_000), 100, 3


def broken_off(log: CallLog) -> Cause | None:
    """The cause if the agent was silent when the limit came, or had had too little room."""
    ended = log.ended
    if log.is_text or not ended or ended.reason != "too_long":
        return None
    if silence := _silence(log):
        return silence
    turns = Counter(said.played for said in log.utterances("agent") if said.played.endswith("?"))
    is_looping = max(turns.values(), default=0) >= _REPEATS
    if is_looping or ended.at >= _AMPLE_TIME or len(log.tool_uses("agent")) >= _AMPLE_TOOL_CALLS:
        return None
    sentence = f"Our time limit broke the call off {when(log, ended.at)}, while it was still under way."
    return caused_by("harness", "time_limit", sentence, ended)


def _silence(log: CallLog) -> Cause | None:
    sounds: list[Utterance | Speech] = [
        *log.utterances("agent"),
        *(span for span in log.of(Speech) if span.speaker == "agent"),
    ]
    work = [use.finish.at if use.finish else log.duration for use in log.tool_uses("agent")]
    last_sign = max([*(sound.end for sound in sounds), *work], default=0)
    turns = (said for said in log.utterances("caller") if said.act not in NON_TURN_ACTS)
    if (turn := next((said for said in turns if said.end > last_sign), None)) is None:
        return None
    excused = [(each.at, each.end) for each in (*log.lost_time(), *log.of(OnHold), *log.of(CallerAway))]
    if uncovered(turn.end, log.duration, excused) < _SILENT:
        return None
    sentence = (
        f"The caller said {quote(turn.played)} {when(log, turn.at)}, and the agent said nothing in the "
        f"{gap(log.duration - turn.end)} before the time limit."
    )
    return caused_by("agent", "went_silent", sentence, turn, log.ended)
