"""A Twilio bot that sends no transcript and needs no speech model while it runs.

`rehearsed_bot.py RUN` learns the calls of a stored `telephone` run. It knows a caller by how the loudness of
their turns rises and falls, and answers with that call's next tool calls and words. It speaks in real time,
and sends nothing in the pause between two sentences. It prints its URL, and then one JSON line for each
answer, timed at its own end of the line.
"""

import asyncio
import json
import random
import re
import sys
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import soundfile
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from voicebench.audio.codecs import G711_RATE, decode_ulaw, encode_ulaw, resample
from voicebench.log.call_log import RECORDING, read_log
from voicebench.log.events import ToolRequested, Utterance
from voicebench.log.time import RATE
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE

FRAME, CHUNK = 160, 320  # samples at 8 kHz: 20 ms in, 40 ms out
LEAD = 0.08  # seconds by which it sends ahead
PAUSES = (0.25, 0.35, 0.45, 0.55, 0.7, 0.85, 1.0)
SOUND, QUIET_FRAMES = 0.01, 40


@dataclass
class Step:
    heard: np.ndarray
    tools: list = field(default_factory=list)
    sentences: list = field(default_factory=list)  # each with the pause before it


class Endpointer:
    def __init__(self):
        self.levels, self.quiet = [], 0

    def push(self, frame):
        """The levels of a turn, once it is over."""
        level = float(frame.dot(frame) / len(frame)) ** 0.5
        self.quiet = 0 if level > SOUND else self.quiet + 1
        if self.levels or not self.quiet:
            self.levels.append(level)
        if self.levels and self.quiet == QUIET_FRAMES:
            turn, self.levels = np.array(self.levels), []
            return turn
        return None


def difference(one, other):
    one, other = (np.pad(each, (0, max(len(one), len(other)) - len(each))) for each in (one, other))
    return np.abs(one - other).sum() / (one + other).sum()


def rehearse(folder):
    log, pauses = read_log(folder / "log.jsonl"), random.Random(folder.name)
    tracks, rate = soundfile.read(folder / RECORDING, dtype="float32")
    caller, endpointer = resample(np.ascontiguousarray(tracks[:, 0]), rate, G711_RATE), Endpointer()
    steps = {0: Step(np.ones(1))}  # by when the caller's turn ended
    for at in range(0, len(caller) - FRAME, FRAME):
        if (turn := endpointer.push(caller[at : at + FRAME])) is not None:
            steps[(at - QUIET_FRAMES * FRAME) * RATE // G711_RATE] = Step(turn)
    for event in sorted(log.events, key=lambda event: event.at):
        step = steps[max(at for at in steps if at <= event.at)]
        if isinstance(event, ToolRequested) and event.by == "agent":
            step.tools.append((event.tool, json.dumps(event.arguments).encode()))
        elif isinstance(event, Utterance) and event.speaker == "agent":
            for sentence in re.split(r"(?<=[.?!]) ", event.said):
                audio = encode_ulaw(resample(synthesise(sentence, AGENT_VOICE).audio, RATE, G711_RATE))
                step.sentences.append((pauses.choice(PAUSES) if step.sentences else 0, audio))
    return list(steps.values())


class Call:
    in_progress = 0

    def __init__(self, socket, scripts):
        self.socket, self.scripts = socket, scripts
        self.heard, self.tools_url, self.stream = [], None, None
        self.replying = None
        self.quiet_since = None  # the end of its last sound, until the caller answers

    async def run(self):
        endpointer = Endpointer()
        async for data in self.socket:
            match json.loads(data):
                case {"event": "start", "start": start}:
                    self.tools_url = start["customParameters"]["voicebench_tools_url"]
                    self.stream = start["streamSid"]
                    self.replying = asyncio.create_task(self.reply(self.scripts[0][0]))
                case {"event": "media", "media": {"payload": payload}}:
                    turn = endpointer.push(decode_ulaw(b64decode(payload)))
                    if len(endpointer.levels) == 1:
                        self.caller_began()
                    if turn is not None and self.replying.done():
                        self.heard.append(turn)
                        self.replying = asyncio.create_task(self.reply(self.next_step()))

    def caller_began(self):
        if self.quiet_since is not None:
            seconds = time.monotonic() - self.quiet_since
            cut_in = not self.replying.done() or seconds < 0
            print(json.dumps({"cut_in": cut_in, "seconds": seconds, "calls": Call.in_progress}), flush=True)
            self.quiet_since = None

    def next_step(self):
        turns = len(self.heard)

        def misfit(script):
            return sum(map(difference, self.heard, (step.heard for step in script[1:])))

        best = min(self.scripts, key=lambda script: misfit(script) + max(0, turns + 1 - len(script)))
        return best[min(turns, len(best) - 1)]

    async def reply(self, step):
        for tool, arguments in step.tools:
            with suppress(OSError):
                (await asyncio.to_thread(urlopen, f"{self.tools_url}/tools/{tool}", arguments)).close()
        plays_until = 0
        for pause, audio in step.sentences:
            if pause:
                print(json.dumps({"pause": pause}), flush=True)
                await asyncio.sleep(plays_until + pause - time.monotonic())
            for at in range(0, len(audio), CHUNK):
                await asyncio.sleep(plays_until - LEAD - time.monotonic())
                chunk = audio[at : at + CHUNK]
                media = {"payload": b64encode(chunk).decode()}
                await self.socket.send(
                    json.dumps({"event": "media", "streamSid": self.stream, "media": media})
                )
                plays_until = max(plays_until, time.monotonic()) + len(chunk) / G711_RATE
                self.quiet_since = plays_until


async def main(run):
    scripts = [rehearse(folder) for folder in sorted(Path(run, "calls").iterdir())]

    async def answer(socket):
        call = Call(socket, scripts)
        Call.in_progress += 1
        with suppress(ConnectionClosed):
            await call.run()
        Call.in_progress -= 1
        if call.replying:
            call.replying.cancel()

    async with serve(answer, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
