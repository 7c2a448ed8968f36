"""A call over Twilio Media Streams. `voicebench.kit` stands in for a speech vendor."""

import asyncio
import audioop
import base64
import json
import os
import sys

import numpy as np

from voicebench import kit

PHONE_RATE = 8000
LEAD_IN_FRAMES, END_OF_TURN_FRAMES = 15, 40  # of 20 ms
VOCABULARY = "Book, move or cancel an appointment. Date of birth. Friday, May 8th at 1:15 PM."


def load_models():
    """The words are new each time, as a cached phrase would load nothing."""
    kit.recognise(kit.synthesise(f"Line {os.getpid()} is open.", kit.AGENT_VOICE).audio)


def speak(text):
    audio = kit.resample(kit.synthesise(text, kit.AGENT_VOICE).audio, kit.RATE, PHONE_RATE)
    return base64.b64encode(audioop.lin2ulaw(kit.to_pcm16(audio), 2)).decode()


def transcribe(audio):
    text = kit.recognise(audio, prompt=VOCABULARY).text
    print("heard:", text, file=sys.stderr)
    return text


class Endpointer:
    """Cuts the caller's audio into turns, at pauses."""

    def __init__(self):
        self.resampler, self.detector = kit.Resampler(PHONE_RATE, kit.RATE), kit.VoiceDetector()
        self.pending, self.frames, self.quiet_frames = np.zeros(0, np.float32), [], None

    def push(self, payload):
        audio = kit.from_pcm16(audioop.ulaw2lin(base64.b64decode(payload), 2))
        self.pending = np.concatenate([self.pending, self.resampler.push(audio)])
        while len(self.pending) >= kit.FRAME:
            frame, self.pending = np.split(self.pending, [kit.FRAME])
            self.frames.append(frame)
            if self.detector.push(frame):
                self.quiet_frames = 0
            elif self.quiet_frames is None:
                del self.frames[:-LEAD_IN_FRAMES]
            elif self.quiet_frames < END_OF_TURN_FRAMES:
                self.quiet_frames += 1
            else:
                yield np.concatenate(self.frames)
                self.frames, self.quiet_frames = [], None


async def answer(socket, reply):
    """The agent finishes what it is saying, and takes as the answer only what it hears after that."""
    endpointer, turns, played = Endpointer(), asyncio.Queue(), asyncio.Event()

    async def talk(stream):
        heard = None
        while True:
            payload = await asyncio.to_thread(speak, await reply(heard))
            played.clear()
            for event, body in (("media", {"payload": payload}), ("mark", {"name": "end"})):
                await socket.send(json.dumps({"event": event, "streamSid": stream, event: body}))
            await played.wait()
            while not turns.empty():
                turns.get_nowait()
            while not (heard := await asyncio.to_thread(transcribe, await turns.get())):
                pass

    async with asyncio.TaskGroup() as tasks:
        talking = None
        async for message in socket:
            match json.loads(message):
                case {"event": "start", "streamSid": stream}:
                    talking = tasks.create_task(talk(stream))
                case {"event": "media", "media": {"payload": payload}}:
                    for turn in endpointer.push(payload):
                        turns.put_nowait(turn)
                case {"event": "mark"}:
                    played.set()
        if talking:
            talking.cancel()
