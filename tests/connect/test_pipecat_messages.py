"""Pipecat's frames and RTVI messages, without sockets."""

import asyncio
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pipecat.audio.utils import pcm_to_wav
from pipecat.frames.frames import (
    InterruptionFrame,
    OutputAudioRawFrame,
    OutputTransportMessageUrgentFrame,
    TextFrame,
)
from pipecat.serializers.protobuf import ProtobufFrameSerializer

from tests.support.signals import buzz, hiss, quiet
from voicebench.audio.frames import to_pcm16
from voicebench.connect.link import STREAM, AudioSent, CallOver, Cleared, ItemDone, TranscriptSent
from voicebench.connect.pipecat.frames import read_frame
from voicebench.connect.pipecat.rtvi import BotMessage, BotReports, joined, read_message
from voicebench.connect.pipecat.spoken_replies import SpokenReplies
from voicebench.connect.pipecat.written_reply import FOLLOW_UP, SETTLED, WrittenReply
from voicebench.log.time import FRAME, RATE


def as_pipecat_sends(frame):
    return read_frame(asyncio.run(ProtobufFrameSerializer().serialize(frame)))


def test_frames_are_read_as_pipecat_writes_them():
    audio = buzz(0.04)
    stereo = to_pcm16(np.repeat(audio, 2))
    for pcm, channels in [(to_pcm16(audio), 1), (stereo, 2), (pcm_to_wav(stereo, 22050, 2), 2)]:
        chunk = as_pipecat_sends(OutputAudioRawFrame(pcm, 22050, channels))
        assert chunk.rate == 22050 and chunk.audio == pytest.approx(audio, abs=1e-4)
    assert as_pipecat_sends(InterruptionFrame()) == Cleared()
    assert json.loads(as_pipecat_sends(OutputTransportMessageUrgentFrame({"a": "é"}))) == {"a": "é"}
    assert as_pipecat_sends(TextFrame("not known to be spoken")) is None
    with pytest.raises(ValueError, match="at 0 Hz"):
        as_pipecat_sends(OutputAudioRawFrame(b"\1\1", 0, 1))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from([b"", b"\x12\x08", b"\x22\x08", b"\x22\x08\x0a\x06"]), st.binary(max_size=12))
def test_any_bytes_are_a_frame_or_a_value_error(start, rest):
    try:
        frame = read_frame(start + rest)
    except ValueError:
        return
    assert not isinstance(frame, str) or read_message(frame) is None


@pytest.mark.parametrize(
    "pieces", [["It", "is", "$5."], ["It is", "$5."], ["It", " is", " $", "5."], ["It ", "is ", "$5."]]
)
def test_words_sentences_and_tokens_are_joined_alike(pieces):
    assert joined(pieces) == "It is $5."


def message(step):
    kind, _, text = step.partition(": ")
    return BotMessage(kind, {"text": text, "tool_call_id": text})


def play(*steps):
    """Each step is a message, audio in real time, or seconds of nothing."""
    replies, events, now = SpokenReplies(), [], 0
    for step in (*steps, 2.0):
        if isinstance(step, str):
            events += replies.cleared(now) if step == "clear" else replies.message(message(step), now)
            continue
        is_audio = isinstance(step, np.ndarray)
        for at in range(0, len(step) if is_audio else int(step * RATE), FRAME):
            events += replies.audio(step[at : at + FRAME], now) if is_audio else []
            now += FRAME
            events += replies.tick(now)
    return events


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


START, STOP, SOUND = "bot-started-speaking", "bot-stopped-speaking", buzz(1.2)
FIRST, SECOND = "bot-tts-text: It is $5.", "bot-tts-text: Go ahead?"
BOTH = "It is $5. Go ahead?"
SCENES = {
    "sentences after their audio": ([START, SOUND, FIRST, SOUND, SECOND, STOP], [BOTH]),
    "words as they begin": ([START, "bot-tts-text: Go", SOUND, "bot-tts-text: on?", SOUND, STOP], ["Go on?"]),
    "text ahead of the audio": (["bot-tts-started", FIRST, SECOND, 0.5, START, SOUND, STOP], [BOTH]),
    "text just after the end": ([START, SOUND, STOP, 0.2, FIRST], ["It is $5."]),
    "a stop after each sentence": ([START, SOUND, FIRST, STOP, 0.1, START, SOUND, SECOND, STOP], [BOTH]),
    "a wait between sentences": ([START, SOUND, FIRST, 2.0, SOUND, SECOND, STOP], ["It is $5.", "Go ahead?"]),
    "the caller answers at once": ([START, SOUND, FIRST, STOP, 0.1, "clear"], ["It is $5."]),
    "only the model's text": (["bot-llm-text: Yes.", "bot-transcription: Yes.", START, SOUND, STOP], []),
    "text without sound": ([START, FIRST, quiet(1), STOP], []),
    "text that stops short": ([START, "bot-tts-text: It is", SOUND, STOP], []),
    "a stall in mid-sentence": ([START, SOUND, FIRST, SOUND, 2.0, SOUND, SECOND, STOP], []),
    "an interruption": ([START, SOUND, FIRST, SOUND, "bot-interrupted", STOP], []),
    "one in an older Pipecat": ([START, SOUND, FIRST, SOUND, "user-started-speaking", STOP], []),
    "a word that trails one": (
        [START, SOUND, "clear", STOP, 1.0, "bot-tts-text: five", START, SOUND, SECOND, STOP],
        ["Go ahead?"],
    ),
    "a reply right after one": (
        [START, FIRST, SOUND, "bot-interrupted", STOP, 0.1, START, SOUND, SECOND, STOP],
        ["Go ahead?"],
    ),
    "a failed sentence's text comes with the next reply": (
        ["bot-tts-started", "error", 3.0, START, FIRST, SOUND, SECOND, STOP, 1.0, START, SOUND, FIRST, STOP],
        ["It is $5."],
    ),
}


@pytest.mark.parametrize(("steps", "spoken"), SCENES.values(), ids=SCENES)
def test_text_is_passed_on_only_if_it_was_spoken(steps, spoken):
    assert [sent.text for sent in of(TranscriptSent, play(*steps))] == spoken


def test_a_reply_holds_all_its_sound_and_none_of_the_background():
    early = play("bot-ready", quiet(1), SOUND[:960], START, SOUND, FIRST, STOP, SOUND[:960], quiet(1))
    assert {sent.item for sent in of(AudioSent, early) if sent.audio.any()} == {"reply-1"}
    noisy = play(START, SOUND, FIRST, STOP, hiss(2, -40))
    assert of(AudioSent, noisy)[-1].item == STREAM and of(ItemDone, noisy) == [ItemDone("reply-1")]


def test_without_rtvi_the_audio_is_one_stream():
    events = play(SOUND, 1.0, SOUND, "clear")
    assert {sent.item for sent in events[:-1]} == {STREAM} and events[-1] == Cleared()


@pytest.mark.parametrize(("goes_on", "complete"), [(0.0, False), (SOUND, True)], ids=["stops", "goes on"])
def test_an_interrupted_reply_is_cut_only_if_it_stops(goes_on, complete):
    events = play(START, SOUND, "bot-interrupted", goes_on, STOP)
    assert of(ItemDone, events) == [ItemDone("reply-1", complete)]


def test_a_written_reply_waits_for_functions_and_holds_each_sentence_once():
    reply = WrittenReply(is_due=True)
    steps = [
        ("bot-interrupted", None),
        ("bot-llm-started", None),
        ("bot-llm-stopped", FOLLOW_UP),
        ("llm-function-call-in-progress: 7", None),
        (START, None),
        ("bot-tts-text: One moment.", None),
        (STOP, None),
        ("llm-function-call-stopped: 7", FOLLOW_UP),
        ("bot-llm-started", None),
        ("bot-llm-text: It is **$", None),
        ("bot-llm-text: 5**.", None),
        (START, None),
        ("bot-llm-stopped", None),
        (FIRST, None),
        (STOP, SETTLED),
    ]
    for step, patience in steps:
        reply.add(message(step))
        assert reply.patience == patience, step
    assert reply.text() == "One moment. It is **$5**."


def test_a_transcript_is_logged_once_and_errors_name_their_party():
    reports = BotReports()
    heard = {"text": "Hi.", "final": True, "input_type": "transcription"}
    sent = [("user-input", heard | {"final": False}), ("user-input", heard), ("user-transcription", heard)]
    assert [event.text for each in sent for event in reports.read(BotMessage(*each))] == ["Hi."]

    (fault,) = reports.read(BotMessage("error", {"error": "bad key"}))
    assert (fault.party, fault.detail) == ("agent", "The bot reported an error: bad key")
    assert reports.read(BotMessage("error-response", {}, "dtmf"))[0].party == "harness"
    assert reports.read(BotMessage("error-response", {}, "client-ready")) == []
    for error, reason in [
        (BotMessage("error", {"fatal": True}), "agent_error"),
        (BotMessage("error-response", {}, "send-text"), "never_connected"),
    ]:
        with pytest.raises(CallOver) as over:
            reports.read(error)
        assert over.value.reason == reason
