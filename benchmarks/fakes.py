"""Instant stand-ins for models, as a program of their own so that their CPU is not counted.

`fakes.py chat CALLS` is a chat-completions server; CALLS is a JSON list of the agent's tool calls.
`fakes.py tone` is a native-protocol agent that answers each turn with a tool call and a 5 s tone.
Each prints its URL, and ends when its standard input closes.
"""

import asyncio
import base64
import json
import os
import random
import string
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

CALLER_TURNS = 10
SPEECH_RMS = 1100  # above 15 dB noise, below speech
QUIET_FRAMES = 40
HALF_SECOND = base64.b64encode(
    (3000 * np.sin(np.arange(12_000) * np.pi / 24)).astype("<i2").tobytes()
).decode()


@contextmanager
def fake(*arguments, core=None):
    command = [sys.executable, __file__, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        if core is not None:
            os.sched_setaffinity(process.pid, {core})
        yield process.stdout.readline().strip()


def chat_reply(request, calls):
    messages = request["messages"]
    said = sum(message["role"] == "assistant" and bool(message.get("content")) for message in messages)
    name = "".join(random.choices(string.ascii_lowercase, k=7)).title()  # so that no cache of sentences helps
    if request["model"] == "caller":
        last = said == CALLER_TURNS - 1
        return {"content": f"Thanks, {name}, goodbye. ###STOP###" if last else f"Yes, please go on, {name}."}
    if said == CALLER_TURNS - 1:  # no question, since a chat caller does not hang up on one
        return {"content": f"I have looked at that for you, {name}. That is all done, {name}."}
    if messages[-1]["role"] == "tool" or not 1 <= said <= len(calls):
        return {"content": f"I have looked at that for you, {name}. Shall I go on, {name}?"}
    tool, arguments = calls[said - 1]
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return {"content": None, "tool_calls": [{"id": f"c{said}", "type": "function", "function": function}]}


def serve_chat(calls):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            choice = {
                "index": 0,
                "finish_reason": "stop",
                "message": {"role": "assistant", **chat_reply(request, calls)},
            }
            body = json.dumps(
                {"choices": [choice], "usage": {"prompt_tokens": 1, "completion_tokens": 1}}
            ).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
    server.serve_forever()


async def tone_call(socket):
    async def send(kind, **fields):
        await socket.send(json.dumps({"type": kind, **fields}))

    turn, quiet = 0, None
    await send("session.created", voicebench_clock=True)
    with suppress(ConnectionClosed):
        async for data in socket:
            message = json.loads(data)
            match message["type"]:
                case "session.update":
                    await send("session.updated")
                case "voicebench.sync":
                    await send("voicebench.synced")
                case "response.create":
                    turn += 1
                    text = (
                        f"This is step {turn} of your request, which takes a little while. What is your name?"
                    )
                    await send("response.output_audio_transcript.delta", item_id=f"i{turn}", delta=text)
                    for _ in range(10):
                        await send("response.output_audio.delta", item_id=f"i{turn}", delta=HALF_SECOND)
                    await send("response.done")
                case "input_audio_buffer.append":
                    frame = np.frombuffer(base64.b64decode(message["audio"]), "<i2").astype(np.float32)
                    loud = frame @ frame > len(frame) * SPEECH_RMS**2
                    quiet = 0 if loud else None if quiet is None else quiet + 1
                    if quiet == QUIET_FRAMES:
                        call = {
                            "type": "function_call",
                            "call_id": f"c{turn}",
                            "name": "list_all_product_types",
                        }
                        await send("response.output_item.done", item=call)


async def serve_tone():
    async with serve(tone_call, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    threading.Thread(target=lambda: (sys.stdin.read(), os._exit(0)), daemon=True).start()
    serve_chat(json.loads(sys.argv[2])) if sys.argv[1] == "chat" else asyncio.run(serve_tone())
