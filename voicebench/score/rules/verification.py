"""When the caller was verified: by a tool that succeeded, or by giving what a record holds."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

from voicebench.log.call_log import CallLog
from voicebench.log.time import Samples
from voicebench.score.rules.record_values import RecordValue, record_values
from voicebench.score.rules.results import is_call_of, is_under, succeeded, values_of
from voicebench.score.rules.said import Said, text_of
from voicebench.world.rules import Rule

_UNCLEAR_RESULT = "The result of the verification does not show whether it had: give the rule a `success`."
_UNCLEAR_PROOF = "The caller's words are our recognition, and may have held the proof."


@dataclass(frozen=True, slots=True)
class Identification:
    at: Samples | None
    perhaps_at: Samples | None  # when it may have happened already
    doubt: str

    def doubt_at(self, time: Samples) -> str:
        return self.doubt if self.perhaps_at is not None and self.perhaps_at <= time else ""


def identification(rule: Rule, log: CallLog, today: date | None) -> Identification:
    checks = [
        (use.finish.at if use.finish else use.request.at, succeeded(use, rule.success, verifies=True))
        for use in log.tool_uses("agent")
        if is_call_of(use, rule.verify_with)
    ]
    sure = [at for at, result in checks if result]
    unsure = [(at, _UNCLEAR_RESULT) for at, result in checks if result is None]
    caller = Said(log, "caller")
    if rule.proof and any(word.recognised for word in caller.words):
        unsure.append((0, _UNCLEAR_PROOF))
    for fields in rule.proof:
        by = min(sure, default=log.duration)
        times = list(
            takewhile(lambda at: at is not None, (_given(field, caller, today, by) for field in fields))
        )
        sure += [max(filter(None, times), default=0)] if len(times) == len(fields) else []
    perhaps_at, doubt = min(unsure) if unsure else (None, "")
    return Identification(min(sure, default=None), perhaps_at, doubt)


def means_of(rule: Rule) -> str:
    """Ends the sentence of a finding."""
    if rule.proof:
        return "before the caller had been verified"
    return f"before {' or '.join(rule.verify_with)} had verified the caller"


def _given(field: str, caller: Said, today: date | None, by: Samples) -> Samples | None:
    """The first time, up to `by`, when the agent had a value of this name from both a tool and the caller."""
    found = None
    for learnt, value in _values_under(field, caller.log, by):
        if found is not None and learnt >= found:
            break
        for number, turn in enumerate(caller.turns, 1):
            if turn[-1].at > (by if found is None else found):
                break
            # A value may be given in two parts.
            if value.is_in(text_of(word for word in caller.words if 0 <= number - word.turn <= 1), today):
                found = min(max(learnt, turn[-1].at), by if found is None else found)
                break
    return found


def _values_under(field: str, log: CallLog, by: Samples) -> Iterator[tuple[Samples, RecordValue]]:
    seen = set()
    for use in log.tool_uses("agent"):
        if not (use.finish and use.ok) or use.finish.at > by:
            continue
        # A look-up that succeeded bears out its arguments, which its result may not repeat.
        asked = () if use.request.write else values_of(json.dumps(use.request.arguments, default=str))
        for path, value in (*values_of(use.finish.result), *asked):
            if is_under(path, field) and str(value) not in seen:
                seen.add(str(value))
                whole = next(record_values(value, path[-1], chosen=True), RecordValue("words", str(value)))
                yield use.finish.at, whole
