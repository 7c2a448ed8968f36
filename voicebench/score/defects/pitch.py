"""Speech that was played at the wrong sample rate. Its formants must say so, and its pace agree."""

from collections.abc import Sequence
from math import log

from voicebench.log.time import ms, seconds
from voicebench.score.defects.defect import Defect
from voicebench.score.defects.replies import Reply, length, syllable_pace
from voicebench.speech.formants import SPEEDS
from voicebench.speech.stretches import Stretch

_SHORTEST = ms(500)
_SAME_PITCH = 0.25  # a logarithm, like the paces
_LEAST_CHANGE_OF_PACE, _PACES_DISAGREE = 0.2, 0.3
_MOST_EVIDENCE, _LEAST_EVIDENCE = 0.2, -0.02  # from the formants of one stretch, and of all
_PLAIN = 0.03  # with less, a change of pitch may be one lively sentence
_DECISIVE, _DECISIVE_AFTER = 0.1, ms(3000)  # formants that need no change of pace beside them
_LOW_FOR_A_MAN_HZ, _SLOWER_THAN_PEOPLE = 90, 0.38
_WEIGHT_OF_PACE, _CHANGED_IN_THE_CALL = 0.3, 0.06
_ENOUGH, _MORE_FOR_ONE_SECOND = 0.09, 0.2


def wrong_pitch(reply: Reply, replies: Sequence[Reply]) -> Defect | None:
    # Sound with no words may be music, unless the agent never says anything else.
    wordless = not any(other.speech for other in replies)

    def voices(of: Reply) -> list[Stretch]:
        return [each for each in of.stretches if each.voice.is_voice_like] if wordless else of.speech

    everything = [(other, each) for other in replies for each in voices(other)]
    found = [
        (each, speed)
        for each in voices(reply)
        if length([each]) >= _SHORTEST and (speed := _speed(each.voice.pitch, everything))
    ]
    if not found:
        return None
    stretch, speed = found[0]
    how = "too high and too fast" if speed > 1 else "too low and too slow"
    sentence = (
        f"The agent's voice {{when}} was {how}, with a pitch of {stretch.voice.pitch:.0f} Hz, "
        "as if played at the wrong sample rate."
    )
    return reply.defect("wrong_pitch", sentence, [each for each, _ in found])


def _speed(pitch: float, everything: Sequence[tuple[Reply, Stretch]]) -> float | None:
    """The wrong speed of the speech at this pitch, if it has one. One sentence alone tells little."""
    alike = [(reply, each) for reply, each in everything if abs(log(each.voice.pitch / pitch)) < _SAME_PITCH]
    stretches = [each for _, each in alike]
    total, pace = max(length(stretches), 1), _pace(alike)
    scores = {}
    for index, speed in enumerate(SPEEDS):
        capped = (max(-_MOST_EVIDENCE, min(_MOST_EVIDENCE, each.voice.speeds[index])) for each in stretches)
        evidence = sum(value * length([each]) for value, each in zip(capped, stretches, strict=True)) / total
        change = min(pace if speed > 1 else -pace, abs(log(speed)) + 0.1)
        is_decisive = evidence >= _DECISIVE and total >= _DECISIVE_AFTER and change >= 0
        if is_decisive or (evidence >= _LEAST_EVIDENCE and change >= _LEAST_CHANGE_OF_PACE):
            usual = [
                each for _, each in everything if abs(log(each.voice.pitch * speed / pitch)) < _SAME_PITCH / 2
            ]
            bonus = _CHANGED_IN_THE_CALL if length(usual) > total and evidence >= _PLAIN else 0
            # A man who speaks slowly is much like a woman who was slowed down.
            is_plain = is_decisive or bonus or (evidence >= _DECISIVE / 2 and change >= _SLOWER_THAN_PEOPLE)
            if speed < 1 and pitch >= _LOW_FOR_A_MAN_HZ and not is_plain:
                continue
            scores[speed] = evidence + _WEIGHT_OF_PACE * min(change, 0.45) + bonus
    enough = _ENOUGH + _MORE_FOR_ONE_SECOND / seconds(total)
    return max((speed for speed in scores if scores[speed] >= enough), key=scores.__getitem__, default=None)


def _pace(alike: Sequence[tuple[Reply, Stretch]]) -> float:
    """A logarithm. Recognition of such audio can be far off, so then the sound has the last word."""
    by_sound = log(max(syllable_pace([each for _, each in alike]), 0.1))
    paces = {
        said.seq: (pace, reply.sounding(said), said.recognised)
        for reply, each in alike
        for said in reply.utterances_in([each])
        if (pace := reply.pace_of(said))
    }.values()
    if not paces:
        return by_sound
    by_words = log(sum(pace * sound for pace, sound, _ in paces) / sum(sound for _, sound, _ in paces))
    if abs(by_words - by_sound) > _PACES_DISAGREE:
        return by_sound
    return (by_words + by_sound) / 2 if any(recognised for *_, recognised in paces) else by_words
