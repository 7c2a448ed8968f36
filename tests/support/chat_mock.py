"""A loopback model server that refuses what OpenAI's types, or a strict chat template, would."""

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
from openai.types.responses import Response
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming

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


def ending(finish_reason, content=None):
    """A completion in OpenAI's types, but for a reason to finish that other providers have."""
    body = _completion("model", {"content": content})
    body["choices"][0]["finish_reason"] = finish_reason
    return Raw(body)


def response(*output, **fields):
    """An answer of the Responses API."""
    usage = {
        "input_tokens": 1000,
        "input_tokens_details": {"cached_tokens": 400, "cache_write_tokens": 0},
        "output_tokens": 100,
        "output_tokens_details": {"reasoning_tokens": 60},
        "total_tokens": 1100,
    }
    body = {"id": "r", "object": "response", "created_at": 0, "model": "model", "status": "completed"}
    body |= {
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": usage,
    }
    return Raw(Response.model_validate(body | fields).model_dump(exclude_unset=True, by_alias=True))


def loosely(finish_reason="stop", **message):
    """A completion as compatible servers send it, which OpenAI's types might not allow."""
    return Raw({"choices": [{"message": message, "finish_reason": finish_reason}]})


def tool_call(tool, arguments, call="call_0"):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call, "type": "function", "function": {"name": tool, "arguments": text}}


def calls(*tool_calls, saying=None):
    return {"content": saying, "tool_calls": list(tool_calls)}


class ChatServer:
    """Each model has a script: a list of replies, whose last repeats, or a function of the request.

    A request to the Responses API gets `messages` too, so that one script serves both APIs.
    """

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
            if responses := path.endswith("/responses"):
                request["messages"] = _as_messages(request)
            _check_order(request.get("messages", []))
        except (AssertionError, ValueError) as error:
            self.complaints.append(repr(error))
            return refusal(400, str(error))
        if headers["Authorization"] != f"Bearer {KEY}":
            return refusal(401, f"Incorrect API key: {headers['Authorization']}", "invalid_api_key")
        script, turn = self.scripts[request["model"]], len(self.asked(request["model"]))
        self.requests.append(request)
        reply = script(request) if callable(script) else script[min(turn, len(script) - 1)]
        if isinstance(reply, Raw):
            return reply
        return response(*_output(reply, turn)) if responses else Raw(_completion(request["model"], reply))


def _output(reply, turn):
    message = {"content": reply} if isinstance(reply, str) else reply
    yield {"type": "reasoning", "id": f"rs_{turn}", "summary": [], "encrypted_content": f"sealed {turn}"}
    if text := message["content"]:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        yield {
            "type": "message",
            "id": f"msg_{turn}",
            "role": "assistant",
            "status": "completed",
            "content": content,
        }
    for call in message.get("tool_calls", ()):
        yield {
            "type": "function_call",
            "id": f"fc_{turn}_{call['id']}",
            "call_id": call["id"],
            **call["function"],
        }


def _as_messages(request):
    """Refuses, as OpenAI does, reasoning that is parted from its reply."""
    assert request["store"] is False and not any(tool["strict"] for tool in request.get("tools", ()))
    messages, thought = [], None
    for item, following in pairwise([*request["input"], {}]):
        kind, turn = item.get("type"), item.get("id", "_").split("_")[1]
        if kind == "reasoning":
            assert item["encrypted_content"] == f"sealed {turn}"
            assert following.get("id", "_").split("_")[1] == turn, "reasoning without its following item"
            thought = turn
            messages.append({"role": "assistant", "content": None})
        elif kind == "message":
            assert turn == thought, "a message without its reasoning"
            messages[-1]["content"] = "".join(part["text"] for part in item["content"])
        elif kind == "function_call":
            assert turn == thought, "a call without its reasoning"
            messages[-1].setdefault("tool_calls", []).append(
                tool_call(item["name"], item["arguments"], item["call_id"])
            )
        elif kind == "function_call_output":
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": item["output"]})
        else:
            messages.append(item)
    return messages


def _completion(model, reply):
    message = {"role": "assistant", **({"content": reply} if isinstance(reply, str) else reply)}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    body = {"id": "c", "object": "chat.completion", "created": 0, "model": model, "choices": [choice]}
    return ChatCompletion.model_validate(body | {"usage": TOKENS}).model_dump(exclude_unset=True)


def _check(path, request):
    kind = {
        "/v1/chat/completions": CompletionCreateParamsNonStreaming,
        "/v1/responses": ResponseCreateParamsNonStreaming,
        "/v1/audio/speech": SpeechCreateParams,
    }
    if "messages" in request:  # OpenRouter's one addition
        messages = [
            {k: v for k, v in each.items() if k != "reasoning_details"} for each in request["messages"]
        ]
        request = request | {"messages": messages}
    assert _unrolled(adapter(kind[path]).validate_python(request)) == request, (
        "a field is not in OpenAI's types"
    )
    assert "max_tokens" not in request and request.get("tools") != []


def _check_order(messages):
    owed = []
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
