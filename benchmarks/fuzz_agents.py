"""For fuzz.py: what agents, platforms and model servers send."""

import asyncio
import base64
import json
from contextlib import contextmanager, suppress
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import fuzz_messages as valid
import httpx2
from fuzz_damage import NUMBERS, encoded

from voicebench.audio.frames import from_pcm16, silence
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.clocks import SimulatedClock
from voicebench.connect.gemini.session import GeminiSession
from voicebench.connect.hosted.elevenlabs import ElevenLabsAgent, ElevenLabsSession
from voicebench.connect.hosted.vapi import VapiAssistant, VapiSession
from voicebench.connect.hosted.vapi_chat import VapiChat
from voicebench.connect.link import AudioSent, CallOver, Cleared, Host, ItemDone, MarkSent, TranscriptSent
from voicebench.connect.options import AgentOptions
from voicebench.connect.pipecat.frames import audio_frame, message_frame
from voicebench.connect.pipecat.links import PipecatText, PipecatVoice
from voicebench.connect.pipecat.websocket import ProtobufSocket
from voicebench.connect.pipecat.written_reply import WrittenReply
from voicebench.connect.realtime.live import LiveSession
from voicebench.connect.realtime.session import RealtimeSession
from voicebench.connect.realtime.setup import Setup
from voicebench.connect.twilio import TwilioSession
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.errors import VoicebenchError
from voicebench.files import adapter, bundled
from voicebench.llm.chat import Chat, Meter, tidied
from voicebench.llm.client import Client
from voicebench.llm.endpoint import ModelEndpoint
from voicebench.llm.failures import FailedRequest
from voicebench.llm.responses import as_request
from voicebench.log.call_log import CallLog, read_log, to_line
from voicebench.log.events import CallEnded, Event
from voicebench.log.time import FRAME
from voicebench.log.transcript import transcript
from voicebench.reference.session import ServerSession as ReferenceSession
from voicebench.run.accounting import account
from voicebench.score.audit import Audit
from voicebench.score.card import Card, make_card
from voicebench.score.outcome import Outcome

SAMPLES = bundled("domains").parent / "samples"
STARTED = read_log(SAMPLES / "calls/language-model/calls/mms-refuel.noisy.0/log.jsonl").started
SOUND = from_pcm16(base64.b64decode(valid.SOUND))
OWN = SocketEndpoint("ws://127.0.0.1:1")  # never opened
PROVIDER = SocketEndpoint("ws://127.0.0.1:1", on_drop="provider_error")
LOOP = asyncio.new_event_loop()


class Call:
    """Plays and logs what a link emits. Its log must then read back, and be scored."""

    def __init__(self, folder):
        self._path, self._log, self._now = folder / "log.jsonl", CallLog([STARTED]), 0
        self._channel = AgentChannel(self._log, SimulatedClock())
        self.host = Host("", [{"name": "t"}], 0, False, lambda: self._now, self.take, None)

    def take(self, *events):
        for event in events:
            if isinstance(event, Event):
                self._log.add(event)
            elif isinstance(event, Cleared):
                self._channel.clear()
            elif isinstance(event, AudioSent | TranscriptSent | ItemDone | MarkSent):
                self._channel.receive(event)

    def next_frame(self):
        self._now += FRAME
        self._channel.end_frame(self._now)
        self._channel.words()

    def end(self):
        self._channel.clear()
        self.next_frame()
        self._log.add(CallEnded(at=self._now, reason="caller_hung_up"))
        self._path.write_bytes("".join(map(to_line, self._log.events)).encode(errors="backslashreplace"))
        transcript(read_log(self._path))
        card = make_card(self._log, Outcome(False, False), Audit(), {})
        json.dumps([adapter(Card).dump_python(card), account(card.usage, {})], allow_nan=False)


@contextmanager
def ending_by_name(*wrong):
    try:
        yield
    except CallOver as over:
        if over.reason in ("harness_error", *wrong):
            raise


class CannedSocket:
    closed_with = 1000, ""

    def __init__(self, messages):
        self._messages = iter(messages if isinstance(messages, list) else ())

    def send(self, message):
        json.dumps(message) if isinstance(message, dict) else None

    async def receive(self):
        for message in self._messages:
            if isinstance(message, dict):  # the real socket ends the call at any other
                return message
        raise CallOver("agent_hung_up")

    async def answers_ping(self, within):
        return True


async def _converse(session, socket, call):
    while True:
        call.take(*session.receive(await socket.receive()))
        session.hear(silence(FRAME))
        while session.outbox:
            socket.send(session.outbox.pop())
        call.next_frame()


def session_of(messages, make):
    def attempt(folder, damage):
        session, call = make(), Call(folder)
        session.host = call.host
        with ending_by_name():
            LOOP.run_until_complete(_converse(session, CannedSocket(damage.data(messages * 2)), call))
        call.take(*session.hang_up())
        call.end()

    return lambda folder: partial(attempt, folder)


@contextmanager
def answering(first, then):
    """Every HTTP request is answered from memory, and a platform's record is asked for again at once."""
    answers = iter(first if isinstance(first, list) else ())

    async def answer(_, request):
        return httpx2.Response(200, content=json.dumps(next(answers, then), default=str))

    with (
        patch.object(httpx2.AsyncHTTPTransport, "handle_async_request", answer),
        patch("voicebench.connect.hosted.platform._RECORD_POLL_SECONDS", 0),
    ):
        yield


def _hosted(kind):
    async def admit(host):
        return "http://127.0.0.1:1/calls/c"

    agent = kind("agent", AgentOptions(base_url="http://127.0.0.1:1", headers=(f"{kind.key_header[0]}: k",)))
    agent.tools = SimpleNamespace(admit=admit)
    return agent


def platform_of(script, kind, make):
    async def attempt(folder, damage):
        session, call, given = make(_hosted(kind), damage.rng), Call(folder), damage.data(script)
        session.host, socket = call.host, CannedSocket(given.get("messages"))
        # The platform writes every message, so none may be blamed on the agent.
        with answering(given.get("answers"), script["answers"][-1]), ending_by_name("agent_error"):
            try:
                await session.prepare()
                await session.handshake(socket)
                session.ask_for_response()
                with ending_by_name("agent_error"):
                    await _converse(session, socket, call)
                await session.why_closed(CallOver("agent_hung_up"), socket)
                await session.outage(socket)
            finally:
                await session.finish()
        call.end()

    return lambda folder: lambda damage: LOOP.run_until_complete(attempt(folder, damage))


def _eleven_labs(agent, rng):
    session = ElevenLabsSession(agent, spoken=(spoken := rng.random() < 0.8))
    session.hear = session.hear if spoken else lambda frame: None
    return session


async def vapi_chat(folder, damage):
    link, call = VapiChat(_hosted(VapiAssistant)), Call(folder)
    with answering([], damage.data(valid.VAPI_CHAT)), ending_by_name("agent_error"):
        await link.open(call.host)
        await link.reply("Hi.")
    call.end()


async def pipecat(folder, damage):
    in_frames = damage.rng.random() < 0.5
    frames = list(map(message_frame, valid.RTVI if in_frames else damage.data(valid.RTVI)))
    frames[4:4] = [audio_frame(SOUND, 16_000), audio_frame(SOUND[:480], 24_000)]
    frames += [b"\x2a\x00", audio_frame(SOUND[:480], 24_000)]  # the first is an interruption
    frames = damage.some(frames, damage.bytes) if in_frames else frames
    call, transport = Call(folder), ProtobufSocket(OWN, 16_000)
    transport._socket = CannedSocket([{"data": frame} for frame in frames])
    voice, text = PipecatVoice(transport, None, ""), PipecatText(transport, None)
    voice._host, text._host, text._reply = call.host, call.host, WrittenReply(is_due=True)
    with ending_by_name():
        while True:
            voice._take(received := await transport.receive())
            text._take(received)
            await voice.send_audio(silence(FRAME))
            call.next_frame()
    call.take(*voice._replies.hung_up())
    text._reply.text()
    call.end()


def opus(_):
    from voicebench.connect.pipecat.opus import OpusDecoder, OpusEncoder

    encoder = OpusEncoder()
    packets = [bytes(each) for frame in SOUND.reshape(-1, FRAME) for each in encoder.push(frame)]
    return lambda damage: list(map(OpusDecoder().push, damage.some(packets, damage.bytes)))


def webrtc_answer(_):
    """Only parsed, as a peer that was given it would try its addresses."""
    from aiortc.sdp import SessionDescription

    from voicebench.connect.pipecat.webrtc import UNUSABLE_ANSWER

    def attempt(damage):
        with suppress(*UNUSABLE_ANSWER):
            SessionDescription.parse(damage.text(valid.WEBRTC_ANSWER))

    return attempt


def livekit(folder):
    """Its SDK parses the wire. What is left to us is text streams and the figures of the connection."""
    from livekit import rtc
    from livekit.rtc._proto.stats_pb2 import RtcStats

    from voicebench.connect.livekit.room import CALLER
    from voicebench.connect.livekit.room_links import RoomVoice, path_delays

    class Stream(list):
        info = SimpleNamespace(attributes={"lk.transcription_final": "true"})

        async def __aiter__(self):
            for text in self:
                yield text

        async def read_all(self):
            return "".join(self)

    def attempt(damage):
        call, pair, inbound = Call(folder), RtcStats(), RtcStats()
        room = SimpleNamespace(host=call.host, rtc=SimpleNamespace(on=slice), on_transcript=id)
        call.take(AudioSent("stream", SOUND))
        for sender in ("agent", CALLER):
            stream = Stream(damage.some(["That is ", "$12.50,", " okay?"], damage.text))
            LOOP.run_until_complete(RoomVoice(room, "")._read_transcript(stream, sender))
            call.next_frame()
        figures = [each for each in NUMBERS if isinstance(each, float)] + [0.02] * 9
        pair.candidate_pair.candidate_pair.nominated = True
        pair.candidate_pair.candidate_pair.current_round_trip_time = damage.rng.choice(figures)
        inbound.inbound_rtp.inbound.jitter_buffer_emitted_count = damage.rng.choice([0, 1, 2**63])
        inbound.inbound_rtp.inbound.jitter_buffer_delay = damage.rng.choice(figures)
        call.take(*path_delays(rtc.RtcStats([pair], [inbound])))
        call.end()

    return attempt


def responses(folder, damage):
    call, client = Call(folder), Client(ModelEndpoint("m", "key", "http://127.0.0.1:1", responses=True))
    chat = Chat(client, Meter("agent", call.take), [{"name": "t"}])
    try:
        with suppress(VoicebenchError):
            reply = chat._read(json.dumps(damage.data(valid.RESPONSE)).encode())
            history = [reply.message(), *(each.answered("{}") for each in reply.calls)]
            json.dumps(as_request({"messages": tidied(history)}))  # the next request carries it
    except FailedRequest as failed:
        assert failed.kind
    call.end()


def reports(_):
    from google.protobuf.json_format import ParseDict

    from voicebench.connect.tools import reports

    arrival = reports.Arrival(valid.NOW, valid.NOW - 60, False, 1.0, False)
    wire = ParseDict(valid.SPANS, reports.ExportTraceServiceRequest()).SerializeToString()

    def attempt(damage):
        with suppress(VoicebenchError, reports.ClockMismatch):
            match damage.rng.randrange(3):
                case 0:
                    found, _ = reports.plain_reports(encoded(json.dumps(damage.data(valid.REPORTS))), arrival)
                case 1:
                    found, _ = reports.span_reports(
                        json.dumps(damage.data(valid.SPANS)).encode(), "", arrival
                    )
                case _:
                    found, _ = reports.span_reports(damage.bytes(wire), reports.PROTOBUF, arrival)
            json.dumps([(each.tool, each.arguments, each.returned.content) for each in found])

    return attempt


async def reference(_, damage):
    schema = {"properties": {"id": {"type": "string"}}, "required": ["id"]}
    said = {
        "type": "message",
        "role": "user",
        "content": [{"type": "input_text", "text": "Get thing 12345."}],
    }
    turn = [{"type": "conversation.item.create", "item": said}, {"type": "response.create"}]
    requests = [
        {"type": "voicebench.clock", "seed": 1},
        {
            "type": "session.update",
            "session": {"instructions": "Help.", "tools": [{"name": "get_thing", "parameters": schema}]},
        },
        {"type": "response.create"},
        *turn,
        {
            "type": "conversation.item.create",
            "item": {"type": "function_call_output", "call_id": "c", "output": "{}"},
        },
        {"type": "conversation.item.truncate", "item_id": "a", "audio_end_ms": 5},
        {"type": "input_audio_buffer.append", "audio": valid.SOUND},
        {"type": "voicebench.sync", "until": 2400},
        *turn,
    ]
    async with asyncio.TaskGroup() as tasks:
        session = ReferenceSession(lambda text: asyncio.sleep(0), tasks, None)
        await session.receive('{"type": "session.update", "session": {"output_modalities": ["text"]}}')
        for request in damage.data(requests):
            await session.receive(json.dumps(request))


def on_the_loop(attempt):
    return lambda folder: lambda damage: LOOP.run_until_complete(attempt(folder, damage))


PARSERS = {
    "realtime": session_of(valid.REALTIME, lambda: RealtimeSession(OWN, Setup(), spoken=True)),
    "xai": session_of(valid.XAI, lambda: RealtimeSession(PROVIDER, Setup(dialect="xai"), spoken=True)),
    "qwen": session_of(valid.QWEN, lambda: RealtimeSession(PROVIDER, Setup(dialect="qwen"), spoken=True)),
    "live": session_of(valid.LIVE, lambda: LiveSession(OWN, "model", "backend", None)),
    "gemini": session_of(valid.GEMINI, lambda: GeminiSession(OWN, "model", AgentOptions())),
    "twilio": session_of(valid.TWILIO, lambda: TwilioSession(OWN, None, "")),
    "elevenlabs": platform_of(valid.ELEVENLABS, ElevenLabsAgent, _eleven_labs),
    "vapi": platform_of(valid.VAPI, VapiAssistant, lambda agent, _: VapiSession(agent)),
    "vapi-chat": on_the_loop(vapi_chat),
    "pipecat": on_the_loop(pipecat),
    "opus": opus,
    "webrtc-answer": webrtc_answer,
    "livekit": livekit,
    "responses": lambda folder: partial(responses, folder),
    "tool-reports": reports,
    "reference": on_the_loop(reference),
}
