"""A loopback chat and speech server that refuses what OpenAI's types, or a strict chat template, would."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from urllib.parse import urlsplit

from openai.types.audio import SpeechCreateParams
from openai.types.chat import ChatCompletion
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

from voicebench.files import adapter
from voicebench.llm.client import Client
from voicebench.llm.endpoint import ModelEndpoint

KEY = "key-0123456789/abcdefXYZ"
TOKENS = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}


@dataclass
class Raw:
    """A response that is sent as it is."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def refusal(status, message="No.", code=None, headers=None):
    return Raw({"error": {"message": message, "type": code, "code": code}}, status, headers or {})


def loosely(finish_reason="stop", **message):
    """A completion as compatible servers send it, which OpenAI's types might not allow."""
    return Raw({"choices": [{"message": message, "finish_reason": finish_reason}]})


def tool_call(tool, arguments, call="call_0"):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call, "type": "function", "function": {"name": tool, "arguments": text}}


def calls(*tool_calls, saying=None):
    return {"content": saying, "tool_calls": list(tool_calls)}


class ChatServer:
    """Each model has a script: a list of replies, whose last repeats, or a function of the request."""

    def __init__(self, scripts):
        self.scripts, self.requests, self.complaints = scripts, [], []
        self.url = ""

    def asked(self, model):
        return [request for request in self.requests if request["model"] == model]

    def client(self, model, **settings):
        return Client(ModelEndpoint(model, KEY, self.url, **settings))

    def answer(self, path, headers, request):
        self.last_path, self.last_headers = path, headers
        try:
            assert headers["Content-Type"] == "application/json"
            _check(urlsplit(path).path, request)
        except (AssertionError, ValueError) as error:
            self.complaints.append(repr(error))
            return refusal(400, str(error))
        if headers["Authorization"] != f"Bearer {KEY}":
            return refusal(401, f"Incorrect API key: {headers['Authorization']}", "invalid_api_key")
        script, turn = self.scripts[request["model"]], len(self.asked(request["model"]))
        self.requests.append(request)
        reply = script(request) if callable(script) else script[min(turn, len(script) - 1)]
        return reply if isinstance(reply, Raw) else Raw(_completion(request["model"], reply))


def _completion(model, reply):
    message = {"role": "assistant", **({"content": reply} if isinstance(reply, str) else reply)}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    body = {"id": "c", "object": "chat.completion", "created": 0, "model": model, "choices": [choice]}
    return ChatCompletion.model_validate(body | {"usage": TOKENS}).model_dump(exclude_unset=True)


def _check(path, request):
    kind = {
        "/v1/chat/completions": CompletionCreateParamsNonStreaming,
        "/v1/audio/speech": SpeechCreateParams,
    }
    assert _unrolled(adapter(kind[path]).validate_python(request)) == request, (
        "a field is not in OpenAI's types"
    )
    assert "max_tokens" not in request and request.get("tools") != []
    messages, owed = request.get("messages", []), []
    assert [message["role"] for message in messages[:2]] in ([], ["system", "user"])
    assert not messages or messages[-1]["role"] in ("user", "tool")
    for before, message in pairwise(messages):
        if message["role"] == "tool":
            assert message["tool_call_id"] == owed.pop(0)
            continue
        assert not owed, "a tool call went unanswered"
        assert message["role"] != before["role"], "roles must alternate"
        assert message.get("tool_calls", message["content"]), "an empty message"
        for call in message.get("tool_calls", ()):
            assert isinstance(json.loads(call["function"]["arguments"]), dict)
            owed.append(call["id"])
    assert not owed, "a tool call went unanswered"


def _unrolled(value):
    """Pydantic checks an `Iterable` only as it is read, and drops the keys that it does not know."""
    if isinstance(value, dict):
        return {key: _unrolled(item) for key, item in value.items()}
    return [_unrolled(item) for item in value] if isinstance(value, list | Iterator) else value


@contextmanager
def chat_server(*, tls=None, **scripts):
    mock = ChatServer(scripts)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            raw = mock.answer(self.path, self.headers, request)
            content = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
            headers = {"Content-Type": "application/json", "Content-Length": str(len(content)), **raw.headers}
            with suppress(ConnectionError):
                self.send_response(raw.status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        mock.url = f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mock
        finally:
            server.shutdown()
    assert not mock.complaints


def use_server(monkeypatch, mock):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
    monkeypatch.setattr("voicebench.llm.backoff.FIRST_DELAY_SECONDS", 0.001)


def closing_after(client, work):
    """For `asyncio.run`: a client must be closed on the loop that used it."""

    async def run():
        try:
            return await work
        finally:
            await client.close()

    return run()
