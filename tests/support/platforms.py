"""Stand-ins for ElevenLabs and Vapi. Messages both ways are checked against the vendors' SDKs."""

import base64
import json
import threading
from contextlib import asynccontextmanager, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.parse import parse_qsl, urlsplit

from tests.support.agent_mocks import Peer, mock_server
from tests.support.fern import check, check_arguments
from voicebench.audio.codecs import decode_ulaw, encode_ulaw, resample
from voicebench.audio.frames import from_pcm16, to_pcm16
from voicebench.log.time import RATE

KEY = "key-0f6c1d2e9b"
SIGNATURE = "cvtkn_7a41be90c3"
CALL_ID = "7420f27a-30fd-4f49"


@contextmanager
def json_server(answer, refusals=()):
    """Yields the URL and the requests so far. Each refusal (status, body) meets one request first."""
    requests, failures, refusals = [], [], list(refusals)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url, content = urlsplit(self.path), self.rfile.read(int(self.headers.get("content-length", 0)))
            request = SimpleNamespace(
                route=f"{self.command} {url.path}",
                query=dict(parse_qsl(url.query)),
                headers=self.headers,
                body=json.loads(content or "null"),
            )
            requests.append(request)
            try:
                status, body = refusals.pop(0) if refusals else (200, answer(request))
            except Exception as failure:
                failures.append(failure)
                status, body = 400, str(failure)
            content = json.dumps(body).encode()
            self.send_response(status)
            self.send_header("retry-after-ms", "10")
            self.send_header("content-length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
    if failures:
        raise failures[0]


class _Platform:
    """`record` is added to what the platform says of the call, and `created` to its first answer."""

    def __init__(self, **settings):
        self.record, self.created, self.socket_refusals, self.refusals = {}, {}, (), ()
        vars(self).update(settings)

    @asynccontextmanager
    async def serving(self, behave):
        def make_peer(socket):
            return self.peer_type(socket, self)

        async with mock_server(make_peer, behave, self.socket_refusals) as (self.socket_url, self.peers):
            with json_server(self.answer, self.refusals) as (self.url, self.requests):
                yield self

    def bodies(self, route):
        return [request.body for request in self.requests if request.route == route]


def on_the_wire(audio, encoding, rate):
    return (encode_ulaw if "law" in encoding else to_pcm16)(resample(audio, RATE, rate))


def off_the_wire(data, encoding):
    return (decode_ulaw if "law" in encoding else from_pcm16)(data)


class ElevenLabsPeer(Peer):
    # The SDK has no type for the others. Its own reader is given those that it knows.
    _TYPES = {
        "agent_response": "AgentResponseClientEvent",
        "client_tool_call": "ClientToolCallEvent",
        "agent_tool_response": "AgentToolResponseStreamedEvent",
    }

    def __init__(self, socket, _platform):
        super().__init__(socket)
        assert self.request.path.endswith(SIGNATURE) and "xi-api-key" not in self.request.headers

    def check_received(self, message):
        from elevenlabs.conversational_ai import conversation

        if "user_audio_chunk" in message:
            assert len(message) == 1
            return None
        kind = conversation.ClientToOrchestratorEvent(message["type"]).value
        body = {key: value for key, value in message.items() if key != "type"}
        if kind == "user_message":
            assert message == conversation.UserMessageClientToOrchestratorEvent(message["text"]).to_dict()
        elif kind == "pong":
            assert body.keys() == {"event_id"}
        elif kind == "client_tool_result":
            check("elevenlabs", "ClientToolResultItem", body)
        else:
            check("elevenlabs", "ConversationInitiationClientDataRequestInput", body)
        return kind

    async def begin(self, hears="pcm_16000", speaks="pcm_16000"):
        self.opening = await self.next("conversation_initiation_client_data")
        self.hears, self.speaks = (
            (check("elevenlabs", kind, name).partition("_")[0], int(name.partition("_")[2]))
            for kind, name in (("AsrInputFormat", hears), ("TtsOutputFormat", speaks))
        )
        formats = {"user_input_audio_format": hears, "agent_output_audio_format": speaks}
        await self.send("conversation_initiation_metadata", conversation_id="conv_1", **formats)

    async def send(self, kind, **event):
        await self.socket.send(json.dumps(elevenlabs_event(kind, **event)))

    async def write(self, turn, text):
        await self.send("agent_response", agent_response=text, event_id=turn, response_id=f"r{turn}")

    async def play(self, turn, audio, **more):
        data = base64.b64encode(on_the_wire(audio, *self.speaks)).decode()
        await self.send("audio", audio_base_64=data, event_id=turn, **more)

    async def call_tool(self, turn, call, tool, parameters, expects_response=True):
        named = {"tool_name": tool, "tool_call_id": call, "expects_response": expects_response}
        await self.send("client_tool_call", parameters=parameters, event_id=turn, **named)

    def heard(self, frame):
        return off_the_wire(base64.b64decode(frame["user_audio_chunk"]), self.hears[0])


def elevenlabs_event(kind, **event):
    from elevenlabs.conversational_ai.conversation import BaseConversation

    own_keys = {"user_transcript": "user_transcription_event", "client_error": "error_event"}
    key = kind if "tool" in kind else own_keys.get(kind, f"{kind}_event")
    if kind != "queue_status":  # it is newer than the SDK's list
        check("elevenlabs", "ClientEvent", kind)
    if kind in ElevenLabsPeer._TYPES:
        check("elevenlabs", ElevenLabsPeer._TYPES[kind], {key: event})
    message, reader = {"type": kind, key: event}, Mock(_conversation_id=None, _last_interrupt_id=0)
    BaseConversation._handle_message_core(reader, message, Mock())
    return message


class ElevenLabs(_Platform):
    agent, peer_type = "elevenlabs:agent_1", ElevenLabsPeer

    def answer(self, request):
        from elevenlabs.conversational_ai.conversations.raw_client import RawConversationsClient

        assert request.headers["xi-api-key"] == KEY
        if request.route == "GET /v1/convai/conversation/get-signed-url":
            check_arguments("elevenlabs", RawConversationsClient.get_signed_url, request.query)
            query = f"agent_id={request.query['agent_id']}&conversation_signature={SIGNATURE}"
            signed = {"signed_url": f"{self.socket_url}/v1/convai/conversation?{query}"}
            return check("elevenlabs", "ConversationSignedUrlResponseModel", signed)
        assert request.route == "GET /v1/convai/conversations/conv_1"
        has = dict.fromkeys(
            ("has_audio", "has_user_audio", "has_response_audio", "has_auxiliary_audio"), True
        )
        record = {"agent_id": "agent_1", "conversation_id": "conv_1", "transcript": [], **has}
        metadata = {"start_time_unix_secs": 0, "call_duration_secs": 1} | self.record
        record |= {"status": "failed" if "error" in metadata else "done", "metadata": metadata}
        return check("elevenlabs", "GetConversationResponseModel", record)


class VapiPeer(Peer):
    def __init__(self, socket, platform):
        super().__init__(socket)
        assert self.request.path == f"/{CALL_ID}/transport" and "Authorization" not in self.request.headers
        self.opening = platform.bodies("POST /call")[-1]
        form = self.opening["transport"]["audioFormat"]
        self.hears = self.speaks = form["format"], form["sampleRate"]

    def check_received(self, message):
        return check("vapi", "ClientInboundMessageMessage", message)["type"]

    async def _read(self):
        data = await self.socket.recv()
        if isinstance(data, bytes):
            self.frames.append(data)
        else:
            message = json.loads(data)
            self.received.append((self.check_received(message), message))

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps(vapi_message(kind, **fields)))

    async def play(self, audio):
        await self.socket.send(on_the_wire(audio, *self.speaks))

    async def transcribe(self, role, text, kind="final"):
        await self.send("transcript", role=role, transcript=text, transcriptType=kind)

    async def speak(self, audio, written, recognised):
        await self.send("voice-input", input=written)
        await self.send("speech-update", role="assistant", status="started")
        await self.play(audio)
        await self.send("speech-update", role="assistant", status="stopped")
        await self.transcribe("assistant", recognised)

    def heard(self, frame):
        return off_the_wire(frame, self.hears[0])


def vapi_message(kind, **fields):
    """The SDK lists `status-update` among a client's messages, but gives its type only for a server."""
    check("vapi", "AssistantOverridesClientMessagesItem", kind)
    side = "Server" if kind == "status-update" else "Client"
    return check("vapi", f"{side}Message{kind.title().replace('-', '')}", {"type": kind, **fields})


def vapi_tool_calls(call, name, arguments, **tool):
    asked = {"id": call, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return {
        "toolCallList": [asked],
        "toolWithToolCallList": [{"type": "function", "toolCall": asked, **tool}],
    }


class Vapi(_Platform):
    """`chat` gives the output for a text request."""

    agent, peer_type = "vapi:assistant-1", VapiPeer
    _STAMPS = {"orgId": "org", "createdAt": "2026-01-01T00:00:00Z", "updatedAt": "2026-01-01T00:00:00Z"}

    def answer(self, request):
        from vapi.calls.raw_client import RawCallsClient
        from vapi.chats.raw_client import RawChatsClient

        if request.route == f"POST /{CALL_ID}/control":
            assert "Authorization" not in request.headers
            check("vapi", "ClientInboundMessageMessage", request.body)
            return {"status": "ok"}
        assert request.headers["Authorization"] == f"Bearer {KEY}"
        if request.route == "POST /chat":
            check_arguments("vapi", RawChatsClient.create, request.body, camel=True)
            chat = {"id": f"chat{len(self.requests)}", "output": self.chat(request.body), "cost": 0.01}
            return check("vapi", "Chat", chat | self._STAMPS)
        if request.route == "POST /call":
            check_arguments("vapi", RawCallsClient.create, request.body, camel=True)
            transport = request.body["transport"]  # the SDK leaves it untyped
            assert (
                transport.keys() == {"provider", "audioFormat"} and transport["provider"] == "vapi.websocket"
            )
            assert transport["audioFormat"].keys() == {"format", "container", "sampleRate"}
            call = {
                "status": "queued",
                "transport": {"websocketCallUrl": f"{self.socket_url}/{CALL_ID}/transport"},
                "monitor": {"controlUrl": f"{self.url}/{CALL_ID}/control"},
            }
            return check("vapi", "Call", {"id": CALL_ID, **self._STAMPS, **call, **self.created})
        assert request.route == f"GET /call/{CALL_ID}"
        call = {"status": "ended", "endedReason": "customer-ended-call", "cost": 0} | self.record
        return check("vapi", "Call", {"id": CALL_ID, **self._STAMPS, **call})
