"""A reply that never came, after a cough or a noise in the gap before it."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, CallEnded, LineEffect, Speech, Utterance
from voicebench.log.time import ms
from voicebench.score.answer_latency import uncovered
from voicebench.score.audit.messages import gap, quote, when
from voicebench.score.defects.defect import Defect, defect_in
from voicebench.score.path_delay import at_agents_end

_GIVEN_UP = ms(5000)  # after the sound; a slow reply is not a cancelled one
_IN_THE_GAP = ms(4000)
_STUMP = ms(1000)  # a reply that the sound cut this soon had said nothing yet


class _Unanswered(NamedTuple):
    turn: Utterance
    sound: Utterance | LineEffect | None
    until: Utterance | CallEnded


def cancelled_replies(log: CallLog) -> list[Defect]:
    """From the log alone. None if the agent also left a turn unanswered with no such sound to explain it."""
    if log.is_text or not log.utterances("agent"):
        return []
    unanswered = list(_unanswered(log))
    if any(each.sound is None for each in unanswered):
        return []
    defects = []
    for turn, sound, until in unanswered:
        assert sound is not None
        what = f"a noise ({sound.detail})" if isinstance(sound, LineEffect) else "a cough"
        sentence = (
            f"The agent's reply to {quote(turn.played)} was cancelled by {what} {when(log, sound.at)}: "
            f"none came in the {gap(until.at - turn.end)} that the caller waited."
        )
        defects.append(defect_in("reply_cancelled", sentence, turn, sound, until))
    return defects


def _unanswered(log: CallLog) -> Iterator[_Unanswered]:
    callers = log.utterances("caller")
    turns = [said for said in callers if said.act not in NON_TURN_ACTS]
    sounds: list[Utterance | LineEffect] = [
        *(said for said in callers if said.act == "tic"),
        *(effect for effect in log.of(LineEffect) if effect.kind == "burst"),
    ]
    gave_up = log.ended if log.ended and log.ended.reason == "silence" else None
    waits = [(wait.at, wait.end) for wait in log.lost_time()]
    agents = at_agents_end(log)
    speech = [span for span in agents.of(Speech) if span.speaker == "agent"]
    for turn, following in zip_longest(turns, turns[1:]):
        until = gave_up if following is None else following if following.act == "repair" else None
        if until is None or turn.act == "repair":
            continue
        to_agent, _ = log.path_delay(turn.end)
        near = (each for each in sounds if turn.end <= each.at < turn.end + _IN_THE_GAP)
        sound = min(near, key=lambda each: each.at, default=None)
        replies = [span for span in speech if turn.end + to_agent < span.end and span.at < until.at]
        was_cut = any(said.cut and turn.end < said.end < until.at for said in log.utterances("agent"))
        is_stump = sound and was_cut and sum(span.end - span.at for span in replies) < _STUMP
        if (not replies or is_stump) and uncovered((sound or turn).end, until.at, waits) >= _GIVEN_UP:
            # An agent that waits on its own tool has lost no reply.
            busy = (use for use in log.tool_uses("agent") if use.request.at < until.at)
            if all(use.finish and use.finish.at + _GIVEN_UP < until.at for use in busy):
                yield _Unanswered(turn, sound, until)
