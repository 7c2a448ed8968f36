"""Faults of the waveform: gaps, clipping and a level that is far too low."""

from collections.abc import Sequence
from statistics import median

from voicebench.log.time import ms, seconds
from voicebench.score.defects.defect import Defect
from voicebench.score.defects.replies import Reply, length

_FEWEST_GAPS, _FEWEST_IN_VOWELS = 3, 2
_GAPS_A_SECOND = 0.15
_SAME_LENGTH, _LONGER_THAN_A_STOP = ms(10), ms(50)
_SATURATED, _FLATTENED = 0.005, 0.055
_SATURATED_BY_NOISE = 0.02  # a wrong codec reaches full scale now and then
_TOO_QUIET_DBFS = -44  # our own voices measure about -22
_UNDER_THE_CALLER_DB = 12
_SHORTEST = ms(400)
_SWING_OF_A_LONE_VOICE_DB = 20


def choppy(reply: Reply) -> Defect | None:
    torn = [each for each in reply.speech if each.gaps]
    gaps = [end - at for each in torn for at, end in each.gaps]
    in_vowels = sum(each.gaps_in_vowels for each in torn)
    many = len(gaps) >= _FEWEST_GAPS and in_vowels >= max(
        _FEWEST_IN_VOWELS, _GAPS_A_SECOND * seconds(length(torn))
    )
    # Late or lost chunks leave gaps of one length, which a voice does not.
    regular = len(gaps) >= 2 and max(gaps) - min(gaps) <= _SAME_LENGTH and min(gaps) >= _LONGER_THAN_A_STOP
    if not (many or regular):
        return None
    sentence = (
        f"The agent's speech {{when}} broke up: it had at least {len(gaps)} gaps inside words, "
        f"of about {round(seconds(median(gaps)) * 1000, -1):.0f} ms each."
    )
    return reply.defect("choppy", sentence, torn)


def clipping(reply: Reply) -> Defect | None:
    clipped = [
        each
        for each in reply.speech
        if not each.voice.is_harsh or each.saturated >= _SATURATED_BY_NOISE
        if each.saturated >= _SATURATED or each.flattened >= _FLATTENED
    ]
    if length(clipped) < _SHORTEST:
        return None
    share = max(max(each.saturated, each.flattened) for each in clipped)
    sentence = (
        f"The agent's speech {{when}} was clipped: {share:.0%} of its loud samples were at the ceiling."
    )
    return reply.defect("clipping", sentence, clipped)


def too_quiet(reply: Reply, replies: Sequence[Reply], caller_level: float | None) -> Defect | None:
    """If the caller is about as faint, it is the recording that is quiet."""
    limit = (
        _TOO_QUIET_DBFS if caller_level is None else min(_TOO_QUIET_DBFS, caller_level - _UNDER_THE_CALLER_DB)
    )
    faint = [each for each in reply.stretches if each.voice.is_voice_like and each.voice.level < limit]
    transcribed = [each for each in faint if any(not said.recognised for said in reply.utterances_in([each]))]
    if any(each.voice.level >= limit for each in reply.speech):
        faint = [each for each in transcribed if length([each]) >= 3 * _SHORTEST]
    elif not transcribed:
        # With no transcript, faint voices may be the room behind the agent. Those never fall silent.
        alone = not any(each.voice.level >= limit for other in replies for each in other.speech)
        least = _SWING_OF_A_LONE_VOICE_DB / (2 if alone else 1)
        faint = [each for each in faint if each.voice.swing >= least and each.voice.sustained >= 0.5]
        faint = (
            faint
            if alone
            else [each for each in faint if each.voice.voiced >= 0.5 and each.voice.steady < 0.15]
        )
    if length(faint) < _SHORTEST:
        return None
    level = max(each.voice.level for each in faint)
    return reply.defect(
        "too_quiet", f"The agent's speech {{when}} was far too quiet, at {level:.0f} dBFS.", faint
    )
