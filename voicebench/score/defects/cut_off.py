"""Speech that stops in mid-sentence with nobody interrupting."""

from math import inf

from voicebench.language.tokens import tokenise, word_set
from voicebench.log.call_log import CallLog
from voicebench.log.events import LineEffect, Speech, Utterance
from voicebench.log.time import Samples, ms, seconds
from voicebench.score.audit.messages import quote
from voicebench.score.defects.defect import Defect, defect_in
from voicebench.score.defects.read_aloud import has_symbols
from voicebench.score.defects.replies import Reply, has_words

_SLOWEST_YIELD, _LINE_DELAY = ms(3000), ms(400)
_NEAR = ms(300)
_RESUMES_WITHIN = ms(1000)
_FEWEST_LOST = 2
_STOPS_DEAD_DB = 12
_ENDINGS_KNOWN = 2
_MORE_TEXT_THAN_SOUND = 1.1
_NEVER_LAST = word_set("the an and but because your my our")
_SELDOM_LAST = _NEVER_LAST | word_set("a of to for is will i with or")


def self_cut_off(reply: Reply, log: CallLog) -> Defect | None:
    for said in reply.utterances:
        if _stops_short(said, reply) and not _is_explained(said, log):
            at, last = seconds(said.end), _last_words(said)
            sentence = f"The agent broke off at {at:.2f} s with nobody interrupting, after {quote(last)}."
            return interrupted_itself(said, log) or reply.defect("self_cut_off", sentence, [said])
    return None


def interrupted_itself(said: Utterance, log: CallLog) -> Defect | None:
    """The defect if this utterance, which stopped short, had only its echo to stop for."""
    echo = echo_of(said, log)
    if echo is None or echo.at >= said.end or _is_explained(said, log):
        return None
    conditions = log.started.conditions
    if conditions.get("snr_db", inf) <= conditions.get("echo_loss_db", 0):
        return None  # the background noise is as loud, and so as likely a cause
    at, after = seconds(said.end), f", after {quote(_last_words(said))}" if said.played else ""
    sentence = f"The agent broke off at {at:.2f} s{after}, when the only voice was its own echo."
    return defect_in("interrupted_itself", sentence, said, echo)


def echo_of(said: Utterance, log: CallLog) -> LineEffect | None:
    delay = ms(log.started.conditions.get("echo_delay_ms", 0))
    echoes = (effect for effect in log.of(LineEffect) if effect.kind == "echo")
    return next((echo for echo in echoes if echo.at < said.end + delay and said.at + delay < echo.end), None)


def needs_checking(said: Utterance, reply: Reply, log: CallLog) -> bool:
    """Whether only recognition can tell if the audio reached the end of the transcript."""
    if said.timing == "synthesiser" and said.cut:
        return False
    may_be_short = said.cut or (
        _stops_dead(said, reply) and (reply.pace_of(said) or 0) > _MORE_TEXT_THAN_SOUND
    )
    return may_be_short and bool(said.played) and not _is_explained(said, log)


def caller_sounds(log: CallLog, start: Samples, end: Samples) -> bool:
    """Whether the agent got any sound in that time which it could take for the caller."""
    return any(
        event.at < end and start < event.end
        for event in log.events
        if (isinstance(event, Speech | Utterance) and event.speaker == "caller")
        or (isinstance(event, LineEffect) and event.kind in ("burst", "talker", "bystander"))
    )


def _last_words(said: Utterance) -> str:
    return " ".join(said.audible(surely=True).rstrip("… ").split()[-8:])


def _is_explained(said: Utterance, log: CallLog) -> bool:
    start = max(said.at, said.end - _SLOWEST_YIELD) - _LINE_DELAY - sum(log.path_delay(said.end))
    return log.duration - said.end < _NEAR or caller_sounds(log, start, said.end + _NEAR // 3)


def _stops_short(said: Utterance, reply: Reply) -> bool:
    if not has_words(said.played) or not reply.stretches_of(said):
        return False
    lost = " ".join(said.said.split()[len(said.played.split()) :])
    is_known = said.recognised or said.verified or said.timing == "synthesiser" or _stops_dead(said, reply)
    if len(tokenise(lost)) >= _FEWEST_LOST and has_words(lost) and not has_symbols(lost) and is_known:
        return True
    later = [other for other in reply.utterances if other.at >= said.end and other is not said]
    if later and later[0].at - said.end < _RESUMES_WITHIN:
        return False
    last, ended = tokenise(said.played)[-1], said.played.rstrip("\"')*” ")[-1] in ".?!"
    if said.recognised:
        # The recogniser may add a full stop or drop one, and some voices end every vowel dead.
        trails_off = said.played.endswith(("...", "-")) or last in (_NEVER_LAST if ended else _SELDOM_LAST)
        is_unended = not ended and last.isalpha() and _usually_fades(reply)
        return _stops_dead(said, reply) and (said.cut or trails_off or is_unended)
    return not later and not ended and last in _NEVER_LAST


def _stops_dead(said: Utterance, reply: Reply) -> bool:
    ending = (each for each in reply.stretches_of(said) if abs(each.end - said.end) < _NEAR)
    return any(each.last_level is not None and each.last_level < _STOPS_DEAD_DB for each in ending)


def _usually_fades(reply: Reply) -> bool:
    ends = [each.last_level for each in reply.listening.stretches if each not in reply.stretches]
    return len(ends) >= _ENDINGS_KNOWN and all(level is None or level >= _STOPS_DEAD_DB for level in ends)
