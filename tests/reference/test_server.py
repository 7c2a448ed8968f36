import asyncio
import json
import signal
import socket
import subprocess
import sys
from base64 import b64decode, b64encode

import numpy as np
import pytest
from openai import AsyncOpenAI
from openai.types.realtime import RealtimeServerEvent
from pydantic import TypeAdapter
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support.vendor_peers import extra_keys
from voicebench import cli
from voicebench.audio.codecs import decode_ulaw, encode_ulaw, resample
from voicebench.audio.frames import silence, to_pcm16
from voicebench.log.time import FRAME, RATE
from voicebench.reference.server import serving
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import CALLER_VOICES, Voice

SERVER_EVENT = TypeAdapter(RealtimeServerEvent)
TOOLS = [
    {
        "type": "function",
        "name": "cancel_subscription",
        "description": "Stop a subscription.",
        "parameters": {"type": "object", "properties": {}},
    }
]
REQUEST = "I would like to cancel my subscription, please."
READ_BACK = "I will cancel the subscription. Shall I go ahead?"


def assert_valid(event):
    """A GA server event, with no key of our own that lacks the prefix."""
    if not event["type"].startswith("voicebench."):
        assert all(key.startswith("voicebench_") for key in extra_keys(SERVER_EVENT.validate_python(event)))


def caller_says(text):
    return np.concatenate([synthesise(text, Voice(CALLER_VOICES[0])).audio, silence(2 * RATE)])


async def sdk_events(connection, until):
    events = []
    while not events or events[-1].type != until:
        raw = await connection.recv_bytes()
        assert_valid(json.loads(raw))
        events.append(connection.parse_event(raw))
        assert events[-1].type != "error"
    return events


def sdk_connection(url):
    return AsyncOpenAI(api_key="unused", websocket_base_url=url).realtime.connect(model="reference")


def test_the_openai_sdk_holds_a_text_conversation():
    async def converse():
        async with serving() as url, sdk_connection(url) as connection:

            async def answer_to(item):
                await connection.conversation.item.create(item=item)
                await connection.response.create()
                return (await sdk_events(connection, "response.done"))[-1].response.output[0]

            def message(text):
                return {"type": "message", "role": "user", "content": [{"type": "input_text", "text": text}]}

            await connection.session.update(
                session={"type": "realtime", "output_modalities": ["text"], "tools": TOOLS}
            )
            assert (await answer_to(message(REQUEST))).content[0].text == READ_BACK
            call = await answer_to(message("Yes, please."))
            assert (call.name, call.arguments) == ("cancel_subscription", "{}")
            done = await answer_to({"type": "function_call_output", "call_id": call.call_id, "output": "{}"})
            assert done.content[0].text.startswith("That's done.")

    asyncio.run(converse())


def test_the_openai_sdk_barges_in_over_g711_on_the_real_clock():
    async def converse():
        async with serving() as url, sdk_connection(url) as connection:
            audio = {way: {"format": {"type": "audio/pcmu"}} for way in ("input", "output")}
            await connection.session.update(session={"type": "realtime", "tools": TOOLS, "audio": audio})
            await connection.response.create()
            greeting = await sdk_events(connection, "response.done")
            deltas = [event for event in greeting if event.type == "response.output_audio.delta"]
            assert 1 < len(decode_ulaw(b"".join(b64decode(event.delta) for event in deltas))) / 8000 < 3

            data = encode_ulaw(
                resample(np.concatenate([silence(RATE // 2), caller_says(REQUEST)]), RATE, 8000)
            )
            for start in range(0, len(data), 500):  # not a whole number of frames
                await connection.input_audio_buffer.append(
                    audio=b64encode(data[start : start + 500]).decode()
                )
            events = {event.type: event for event in await sdk_events(connection, "response.done")}
            assert 400 < events["input_audio_buffer.speech_started"].audio_start_ms < 700
            assert (
                "subscription" in events["conversation.item.input_audio_transcription.completed"].transcript
            )
            assert events["response.output_audio_transcript.done"].transcript == READ_BACK

            await connection.conversation.item.truncate(
                item_id=deltas[0].item_id, content_index=0, audio_end_ms=9
            )
            await sdk_events(connection, "conversation.item.truncated")

    asyncio.run(converse())


async def simulated_call(url, seed):
    audio = np.concatenate([silence(3 * RATE), caller_says(REQUEST)])
    events = []
    async with connect(url, proxy=None) as line:

        async def send(kind, **fields):
            await line.send(json.dumps({"type": kind, **fields}))

        assert json.loads(await line.recv())["voicebench_clock"]
        await send("voicebench.clock", seed=seed)
        await send("session.update", session={"type": "realtime", "tools": TOOLS})
        await line.recv()
        await send("response.create")
        for now in range(0, len(audio) - 5 * FRAME, 5 * FRAME):
            await send("voicebench.sync", now=now, until=now + 5 * FRAME)
            while (event := json.loads(await line.recv()))["type"] != "voicebench.synced":
                assert_valid(event)
                assert now <= event["voicebench_at"] < now + 5 * FRAME
                events.append(event)
            await send(
                "input_audio_buffer.append", audio=b64encode(to_pcm16(audio[now : now + 5 * FRAME])).decode()
            )
    return events


def test_simultaneous_simulated_calls_repeat_exactly_for_a_seed():
    async def place():
        async with serving() as url:
            return await asyncio.gather(*(simulated_call(url, seed) for seed in (7, 7, 8)))

    first, same, other = asyncio.run(place())
    assert first == same != other
    transcript = [event for event in first if event["type"] == "response.output_audio_transcript.delta"][-1]
    assert transcript["delta"] == READ_BACK
    assert len(transcript["voicebench_words"]) == len(READ_BACK.split())


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("{", "Not JSON"),
        ("[]", "JSON object"),
        ('{"type": "dance"}', "'dance'"),
        ('{"type": "session.update", "session": {"tools": [{}]}}', "tools.0.name"),
        (
            '{"type": "session.update", "session": {"audio": {"input": {"format": {"type": "mp3"}}}}}',
            "audio/pcmu",
        ),
        ('{"type": "input_audio_buffer.append", "audio": "!"}', "base64"),
        ('{"type": "conversation.item.create", "item": {"type": "function_call_output"}}', "No tool call"),
    ],
)
def test_a_bad_event_gets_an_error_and_the_session_goes_on(message, cause):
    async def converse():
        async with serving() as url, connect(url, proxy=None) as line:
            await line.recv()
            await line.send(message)
            error = json.loads(await line.recv())
            assert_valid(error)
            assert cause in error["error"]["message"]
            await line.send('{"type": "session.update", "session": {}}')
            assert json.loads(await line.recv())["type"] == "session.updated"

    asyncio.run(converse())


async def greeting(url):
    async with connect(url, proxy=None) as line:
        await line.send('{"type": "session.update", "session": {"output_modalities": ["text"]}}')
        await line.send('{"type": "response.create"}')
        while (event := json.loads(await line.recv()))["type"] != "response.done":
            assert_valid(event)
        return [item["content"][0]["text"] for item in event["response"]["output"]]


def test_each_connection_names_its_own_flaw():
    async def converse():
        async with serving() as url:
            assert await greeting(f"{url}/?flaw=mute") == []
            assert await greeting(url) == ["Hello, how can I help?"]
            with pytest.raises(InvalidStatus) as refusal:
                await greeting(f"{url}/?flaw=mutte")
            assert b"Did you mean 'mute'?" in refusal.value.response.body

    asyncio.run(converse())


def test_with_a_parent_it_ignores_ctrl_c_and_exits_when_stdin_closes():
    command = [sys.executable, "-m", "voicebench.reference", "--port", "0", "--with-parent"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        url = child.stdout.readline().strip()
        assert url.startswith("ws://127.0.0.1:")
        child.send_signal(signal.SIGINT)
        assert asyncio.run(greeting(url))
        child.stdin.close()
        assert child.wait(60) == 0


def test_serve_names_a_bad_flaw_or_port(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments, cause in (
            (["--flaw", "too-early"], "Did you mean 'too_early'?"),
            (["--port", "70000"], "--port must be"),
            (["--port", port], f"Cannot listen on 127.0.0.1, port {port}"),
        ):
            assert cli.main(["serve", *arguments]) == cli.BAD_INPUT
            assert cause in capsys.readouterr().err
