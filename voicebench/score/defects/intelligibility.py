"""Noise in place of speech, and speech that nobody could follow."""

from collections.abc import Sequence

from voicebench.language.tokens import tokenise
from voicebench.log.events import Utterance
from voicebench.log.time import ms, seconds
from voicebench.score.audit.messages import quote
from voicebench.score.defects.defect import Defect
from voicebench.score.defects.read_aloud import has_symbols
from voicebench.score.defects.replies import Reply, has_words, length, syllable_pace
from voicebench.speech.stretches import Stretch

_SHORTEST = ms(700)
_FAR_TOO_FAST, _FAST_SYLLABLES, _FAR_TOO_MANY_SYLLABLES = 1.7, 1.25, 1.75
_FASTER_FOR_ONE_SECOND = 0.45  # people rush a short phrase
_FEWEST_TOKENS = 3
_MOSTLY = 0.6
_SUSTAINED = 0.6  # typing is not
_NOISE_DBFS, _UNDER_SPEECH_DB = -38, 8
_BUZZ_VOICED, _TONE = 0.6, 0.3


def unintelligible(reply: Reply, replies: Sequence[Reply]) -> Defect | None:
    if harsh := [each for each in reply.worded if each.voice.is_harsh and length([each]) >= _SHORTEST]:
        sentence = "The agent's audio {when} was loud and full of noise, as from a wrong codec."
        return reply.defect("unintelligible", sentence, harsh)
    if rushed := [said for said in reply.utterances if _is_far_too_fast(said, reply)]:
        return reply.defect("unintelligible", "The agent's speech {when} was far too fast to follow.", rushed)
    if garbled := [said for said in reply.utterances if _is_not_borne_out(said, reply)]:
        what = "was not speech" if reply.is_mostly_not_a_voice(garbled[0]) else "could not be made out"
        sentence = f"The agent's audio {{when}} {what}. Its transcript has {quote(garbled[0].said)}."
        return reply.defect("unintelligible", sentence, garbled)
    if noise := _noise_for_a_reply(reply, replies):
        return reply.defect(
            "unintelligible",
            "The agent's audio {when} was noise, or held no words that could be made out.",
            noise,
        )
    return None


def _is_far_too_fast(said: Utterance, reply: Reply) -> bool:
    """Too many words for the sound may only mean that the sound stopped early, so its rhythm must agree."""
    own = [each for each in reply.stretches_of(said) if each.voice.is_voice_like]
    if length(own) < _SHORTEST or not has_words(said.said):
        return False
    rhythm = syllable_pace(own)
    if rhythm >= _FAR_TOO_MANY_SYLLABLES and length(own) >= 2 * _SHORTEST:
        return True
    least = _FAR_TOO_FAST + _FASTER_FOR_ONE_SECOND / seconds(length(own))
    pace = None if has_symbols(said.played) else reply.pace_of(said)
    return rhythm >= _FAST_SYLLABLES and (pace or 0) >= least


def _is_not_borne_out(said: Utterance, reply: Reply) -> bool:
    tokens = said.said.split()
    if not has_words(said.said) or reply.sounding(said) < _SHORTEST // 2:
        return False
    if reply.is_mostly_not_a_voice(said):
        return not said.recognised and said.verified and 2 * _missing(said, tokens) > len(tokens)
    if _is_part_of_the_transcript(said, reply):
        return False
    # Words that are missing from the end were never played, unless there was sound enough for them.
    played = said.played.split()
    if (
        len(played) < len(tokens)
        and (reply.pace_of(said) or 0) < 0.4
        and reply.sounding(said) >= 2 * _SHORTEST
    ):
        played = tokens[: max(each.last + 1 for each in said.discrepancies)] if said.discrepancies else played
    return len(played) >= _FEWEST_TOKENS and _missing(said, played) >= max(
        _MOSTLY * len(played), _FEWEST_TOKENS
    )


def _is_part_of_the_transcript(said: Utterance, reply: Reply) -> bool:
    """Whether the audio is plain enough, and only leaves some of the transcript out."""
    written = set(tokenise(said.said))
    heard = [word for text in reply.recognitions(said) for word in tokenise(text)]
    if not heard:
        return not reply.listening.verified.get(said.seq) and has_symbols(said.said)
    fills_the_sound = len(heard) >= seconds(reply.sounding(said))
    return fills_the_sound and sum(word in written for word in heard) >= _MOSTLY * len(heard)


def _missing(said: Utterance, tokens: Sequence[str]) -> int:
    return sum(len(tokens[each.first : each.last + 1]) for each in said.discrepancies)


def _noise_for_a_reply(reply: Reply, replies: Sequence[Reply]) -> list[Stretch]:
    """Static as loud as speech, in a turn with no words. A tone counts only if the agent never speaks."""
    if reply.speech or any(not said.recognised for said in reply.utterances):
        return []
    levels = [each.voice.level for other in replies for each in other.speech]
    least = max(_NOISE_DBFS, max(levels, default=_NOISE_DBFS) - _UNDER_SPEECH_DB)

    def is_noise(each: Stretch) -> bool:
        voice = each.voice
        is_static = not voice.is_voice_like and voice.voiced < _BUZZ_VOICED and voice.steady < _TONE
        return (
            (is_static or voice.is_harsh or not levels)
            and voice.level >= least
            and voice.sustained >= _SUSTAINED
        )

    noise = list(filter(is_noise, reply.stretches))
    return noise if length(noise) >= _SHORTEST else []
