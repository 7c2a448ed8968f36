"""The least that speaks the native protocol, in text and in voice. Put your own agent in `answer`.

    python samples/agents/minimal_websocket.py 8765
    voicebench check --agent ws://127.0.0.1:8765

It finds a telecom caller's account and hands the call to a person, so it fails most tasks.
"""

import asyncio
import base64
import itertools
import json
import sys
from contextlib import suppress

import numpy as np
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from voicebench.kit import AGENT_VOICE, VoiceDetector, digits_in, from_pcm16, recognise, synthesise, to_pcm16

LEAD_IN_FRAMES, END_OF_TURN_FRAMES = 15, 35  # of 20 ms


def answer(text):
    """Words to say, or a tool and its arguments. `text` is the caller's turn or a tool's result."""
    if text is None:
        return "Hello, how can I help you?"
    if text.startswith("{") and "full_name" in text:
        return "transfer_to_human_agents", {"summary": f"{json.loads(text)['full_name']} needs help."}
    if "transfer" in text.lower():
        return "I am transferring you to a human agent now."
    for number in (span.digits for span in digits_in(text) if len(span.digits) == 10):
        if not text.startswith("Error"):
            return "get_customer_by_phone", {"phone_number": f"{number[:3]}-{number[3:6]}-{number[6:]}"}
    return "I can help with that, but first I need to find your account. What is your phone number?"


class Call:
    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count(1)
        self.spoken, self.last_input, self.thinking = True, None, None
        self.detector, self.frames, self.quiet_frames = VoiceDetector(), [], None

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def run(self):
        await self.send("session.created")
        async for message in self.socket:
            match json.loads(message):
                case {"type": "session.update", "session": session}:
                    # The policy is in session["instructions"], and the schemas are in session["tools"].
                    self.spoken = session["output_modalities"] == ["audio"]
                    await self.send("session.updated")
                case {"type": "input_audio_buffer.append", "audio": audio}:
                    await self.listen(from_pcm16(base64.b64decode(audio)))
                case {"type": "conversation.item.create", "item": item}:
                    self.last_input = item["output"] if "output" in item else item["content"][0]["text"]
                case {"type": "response.create"}:
                    self.thinking = asyncio.create_task(self.respond(self.last_input))

    async def listen(self, frame):
        self.frames.append(frame)
        if self.detector.push(frame):
            if self.quiet_frames is None:
                await self.send("input_audio_buffer.speech_started")  # this stops our own audio
            self.quiet_frames = 0
        elif self.quiet_frames is None:
            del self.frames[:-LEAD_IN_FRAMES]
        elif self.quiet_frames < END_OF_TURN_FRAMES:
            self.quiet_frames += 1
        else:
            self.thinking = asyncio.create_task(self.hear(np.concatenate(self.frames)))
            self.frames, self.quiet_frames = [], None

    async def hear(self, audio):
        text = (await asyncio.to_thread(recognise, audio)).text
        await self.send("conversation.item.input_audio_transcription.completed", transcript=text)
        await self.respond(text)

    async def respond(self, text):
        move, item = answer(text), f"item{next(self.ids)}"
        await self.send("response.created")
        if isinstance(move, tuple):
            call = {
                "type": "function_call",
                "call_id": item,
                "name": move[0],
                "arguments": json.dumps(move[1]),
            }
            await self.send("response.output_item.done", item=call)
        elif self.spoken:
            audio = to_pcm16((await asyncio.to_thread(synthesise, move, AGENT_VOICE)).audio)
            await self.send("response.output_audio_transcript.delta", item_id=item, delta=move)
            await self.send(
                "response.output_audio.delta", item_id=item, delta=base64.b64encode(audio).decode()
            )
        else:
            await self.send("response.output_text.delta", item_id=item, delta=move)
        await self.send("response.done")


async def take_call(socket):
    with suppress(ConnectionClosed):
        await Call(socket).run()


async def main(port):
    async with serve(take_call, "127.0.0.1", port, max_size=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 8765))
