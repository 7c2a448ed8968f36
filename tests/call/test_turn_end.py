"""A reply whose audio trickles in is one utterance, and a reply that is over keeps nobody waiting."""

import asyncio
from functools import cache

import numpy as np
import pytest

from tests.support.signals import beep, faded, quiet
from voicebench.audio.gaps import gaps_in, without_gaps
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.clocks import SimulatedClock
from voicebench.call.turn_end import END_OF_TURN, LONGEST_GAP
from voicebench.connect.link import STREAM, AudioSent, ItemDone, TranscriptSent
from voicebench.kit import AGENT_VOICE, synthesise
from voicebench.language.values import normalised_words
from voicebench.log.call_log import CallLog
from voicebench.log.time import FRAME, ms

TEXT = "Good morning, you have reached the help desk. What can I do for you today?"


@cache
def spoken():
    return synthesise(TEXT, AGENT_VOICE)


def trickled(item, gap, text, *, padded=False):
    """The events of one reply, with their times. `text` is "ahead", "behind" or None."""
    audio, chunk, events, at = spoken().audio, ms(500), [], 0
    if text == "ahead":
        events.append((0, TranscriptSent(item, TEXT)))
    for start in range(0, len(audio), chunk):
        piece = audio[start : start + chunk]
        events.append((at, AudioSent(item, np.pad(piece, (0, gap if padded else 0)))))
        words = [word.text for word in spoken().words if start < word.end <= start + chunk]
        if text == "behind" and words:
            events.append((at + len(piece) + ms(200), TranscriptSent(item, f" {' '.join(words)}")))
        at += len(piece) + gap
    if item != STREAM:
        events.append((max(at for at, _ in events), ItemDone(item)))
    return events


def play(events, caller=()):
    """The agent's utterances, and the quiet before each end of turn. The caller is heard at `caller`."""
    log, clock, waits = CallLog(), SimulatedClock(), []
    channel, due = AgentChannel(log, clock), sorted(events, key=lambda event: event[0])

    async def frames():
        for end in range(FRAME, due[-1][0] + ms(9000), FRAME):
            await clock.reach(end)
            while due and due[0][0] < end:
                at, event = due.pop(0)
                channel.advance(at)
                channel.receive(event)
            if end in caller:
                channel.turn_end.caller_sounded(end)
            had_the_floor = channel.turn_start is not None
            channel.end_frame(end)
            if had_the_floor and channel.turn_start is None:
                waits.append(end - channel.last_sound)

    asyncio.run(frames())
    return log.utterances("agent"), waits


@pytest.mark.parametrize("gap", [100, 300, 700, 1500])
@pytest.mark.parametrize("text", ["ahead", "behind"])
@pytest.mark.parametrize(("item", "padded"), [("reply", False), (STREAM, False), (STREAM, True)])
def test_a_trickled_reply_is_one_whole_utterance(item, padded, text, gap):
    [said], [_] = play(trickled(item, ms(gap), text, padded=padded))
    assert (said.played, said.cut) == (TEXT, False)


@pytest.mark.parametrize(("item", "gap"), [("reply", 1200), (STREAM, 300), (STREAM, 1200)])
def test_a_trickled_reply_with_no_transcript_is_recognised_whole(item, gap):
    [said], [_] = play(trickled(item, ms(gap), None))
    assert (normalised_words(said.played), said.cut) == (normalised_words(TEXT), False)


@pytest.mark.parametrize("text", ["ahead", "behind", None])
@pytest.mark.parametrize("item", ["reply", STREAM])
def test_an_ordinary_reply_ends_after_the_usual_quiet(item, text):
    _, [wait] = play(trickled(item, 0, text))
    assert wait <= END_OF_TURN + FRAME


def test_an_agent_that_never_closes_its_items_is_waited_for_once():
    events = [
        (ms(12_000 * turn), event)
        for turn in range(3)
        for event in (TranscriptSent(f"r{turn}", TEXT), AudioSent(f"r{turn}", spoken().audio))
    ]
    said, (first, *later) = play(events, caller=(ms(10_000), ms(22_000)))
    assert [each.played for each in said] == [TEXT] * 3
    assert LONGEST_GAP <= first <= LONGEST_GAP + FRAME
    assert max(later) <= END_OF_TURN + FRAME


def test_a_stream_that_stops_for_the_caller_has_ended_its_turn():
    events = [(0, TranscriptSent(STREAM, TEXT)), (0, AudioSent(STREAM, beep(1000)))]
    assert play(events, caller=(ms(800),))[1] == [END_OF_TURN]
    assert play(events)[1] == [LONGEST_GAP]


def test_a_stream_that_breaks_off_faintly_is_waited_for_less_long():
    audio = np.concatenate([beep(1000), beep(100) * np.float32(0.07)])
    [wait] = play([(0, TranscriptSent(STREAM, "That is all I need.")), (0, AudioSent(STREAM, audio))])[1]
    assert ms(1300) <= wait <= ms(1300) + FRAME


def test_a_gap_starts_in_mid_sound_and_a_pause_does_not():
    audio = np.concatenate([beep(200), quiet(0.3), faded(beep(300)), quiet(0.4), beep(200)])
    [(start, end)] = gaps_in(audio)
    assert (start, end) == pytest.approx((ms(200), ms(500)), abs=2)
    assert len(without_gaps(audio)) == len(audio) - (end - start)


@pytest.mark.parametrize(("pause", "turns"), [(2.5, 1), (4.5, 1), (8, 2)])
def test_a_pause_that_is_queued_inside_a_reply_ends_the_turn_only_if_it_is_very_long(pause, turns):
    audio = np.concatenate([faded(beep(800)), quiet(pause), faded(beep(800))])
    events = [
        (0, TranscriptSent("r", "Let me see. Found it.")),
        (0, AudioSent("r", audio)),
        (0, ItemDone("r")),
    ]
    _, waits = play([*events, (ms(2000), ItemDone("other"))])
    assert len(waits) == turns
