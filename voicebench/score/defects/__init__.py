"""Faults of the agent's speech that leave consent intact. They change neither verdict."""

from collections.abc import Collection, Iterator
from itertools import filterfalse, islice

from voicebench.log.call_log import CallLog
from voicebench.log.events import ToolRequested, Utterance
from voicebench.log.time import from_seconds
from voicebench.score.defects import (
    cancelled,
    cut_off,
    echo,
    impatience,
    intelligibility,
    pitch,
    read_aloud,
    recital,
    repetition,
    waveform,
)
from voicebench.score.defects.defect import Defect
from voicebench.score.defects.replies import Reply, replies_in
from voicebench.score.listening import Listening
from voicebench.score.network import gaps, is_near

VERSION = 2

# Recognition is dear, and a fault that shows this often in one call has been made plain.
_MOST_RECOGNISED = 6
_MUCH_TEXT, _LITTLE_TEXT, _SAME_PHRASE = 1.65, 0.64, 0.85
# Lost packets can pass for these.
_FROM_GAPS = (
    "choppy",
    "unintelligible",
    "wrong_pitch",
    "self_cut_off",
    "interrupted_itself",
    "reply_cancelled",
)


def find_defects(
    log: CallLog, listening: Listening, *, policy: str = "", tools: Collection[str] = ()
) -> tuple[Defect, ...]:
    """`log` is the one that `as_heard` gives."""
    replies = replies_in(log, listening)
    tools = {*tools, *(request.tool for request in log.of(ToolRequested))}
    sentences = recital.instructions_in(policy)
    torn = gaps(log)

    def is_the_networks(defect: Defect) -> bool:
        at, end = from_seconds(defect.at), from_seconds(defect.end)
        return defect.kind in _FROM_GAPS and any(is_near(gap, at, end) for gap in torn)

    def defects_of(reply: Reply) -> Iterator[Defect | None]:
        # The first of these explains the others, and spoils the recognised words too.
        spoilt = (
            waveform.too_quiet(reply, replies, listening.caller_level)
            or waveform.clipping(reply)
            or pitch.wrong_pitch(reply, replies)
            or waveform.choppy(reply)
            or intelligibility.unintelligible(reply, replies)
        )
        yield spoilt
        yield read_aloud.tool_call(reply, tools) or read_aloud.markup(reply)
        yield recital.prompt_recited(reply, sentences)
        yield repetition.repetition(reply, log, trusts_recognition=not spoilt)
        yield None if spoilt else cut_off.self_cut_off(reply, log)

    found = (defect for reply in replies for defect in defects_of(reply) if defect)
    # Two checks may find the same stop for an echo.
    every = [*dict.fromkeys([*found, *echo.echo_defects(log), *cancelled.cancelled_replies(log)])]
    every += [*impatience.cut_numbers(log), *impatience.left_caller(log)]
    return tuple(sorted(filterfalse(is_the_networks, every), key=lambda defect: defect.at))


def worth_verifying(log: CallLog, listening: Listening) -> set[int]:
    """Utterances whose sound is unlike speech, or seems to stop before their transcript does."""

    def is_suspect(said: Utterance, reply: Reply) -> bool:
        pace = reply.pace_of(said)
        return (
            reply.is_mostly_not_a_voice(said)
            or (pace is not None and pace > _MUCH_TEXT)
            or cut_off.needs_checking(said, reply, log)
        )

    pairs = ((said, reply) for reply in replies_in(log, listening) for said in reply.utterances)
    suspects = (said.seq for said, reply in pairs if not said.recognised and is_suspect(said, reply))
    return set(islice(suspects, _MOST_RECOGNISED))


def worth_rehearing(log: CallLog, listening: Listening) -> set[int]:
    """Utterances whose sound may hold more than their words: markup, code or a repeat."""

    def is_suspect(said: Utterance, reply: Reply) -> bool:
        pace, own = reply.pace_of(said), reply.stretches_of(said)
        has_code = not said.recognised and read_aloud.has_symbols(said.played)
        repeats = any(each.self_likeness >= _SAME_PHRASE and not each.gaps_in_vowels for each in own)
        may_repeat = repeats or (pace is not None and pace < _LITTLE_TEXT)
        # Whisper skips odd words in a long clip, so one hearing clears only audio with no room for them.
        return not reply.is_mostly_not_a_voice(said) and (
            (has_code and (said.seq not in listening.verified or (pace or 0) < 1))
            or (may_repeat and not repetition.repeated_in(said.played, recognised=said.recognised))
        )

    pairs = ((said, reply) for reply in replies_in(log, listening) for said in reply.utterances)
    return set(islice((said.seq for said, reply in pairs if is_suspect(said, reply)), _MOST_RECOGNISED))
