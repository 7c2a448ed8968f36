"""A failure that the network's lost packets may explain."""

from voicebench.log.call_log import CallLog
from voicebench.log.events import CALLER_AUDIO_LOST, LineEffect, Utterance
from voicebench.score.audit.messages import when
from voicebench.score.blame.cause import Cause, caused_by, stalled_after
from voicebench.score.network import is_near, lost_words
from voicebench.score.outcome import Outcome

_OF_HEARING = ("misheard", "not_understood")
_WHATEVER_WAS_HEARD = ("wrong_action", "policy", "protocol")


def instead_of(cause: Cause, log: CallLog, outcome: Outcome) -> Cause | None:
    if cause.party == "task" or cause.kind in _WHATEVER_WAS_HEARD:
        return None
    if cause.party == "agent" and cause.kind in _OF_HEARING:
        cited = (log.events[seq] for seq in cause.evidence)
        turns = [each for each in cited if isinstance(each, Utterance) and each.speaker == "caller"]
        for loss in log.of(LineEffect):
            if loss.kind == CALLER_AUDIO_LOST and any(is_near(loss, said.at, said.end) for said in turns):
                return _network(log, loss, "caller", cause)
    lacks_only_facts = bool(outcome.unmet) and all(item.component == "facts" for item in outcome.unmet)
    losses = (loss for loss in lost_words(log) if lacks_only_facts or stalled_after(log, loss.at))
    return next((_network(log, loss, "agent", cause) for loss in losses), None)


def _network(log: CallLog, loss: LineEffect, whose: str, cause: Cause) -> Cause:
    sentence = f"The network lost part of the {whose}'s audio {when(log, loss.at)}, which may explain this:"
    evidence = (log.events[seq] for seq in cause.evidence)
    return caused_by("harness", "network", f"{sentence} {cause.sentence}", loss, *evidence)
