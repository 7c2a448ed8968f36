"""The reference agent with its speech shaped by a case, served from a thread for `audio_faults.py`."""

import asyncio
import threading
from base64 import b64encode
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

import audio_fault_signals as signals
import numpy as np
from audio_fault_cases import EVERY_TURN, READ_BACK
from audio_fault_kinds import QUESTION, Reply, Sent

from voicebench.audio.frames import silence, to_pcm16
from voicebench.log.time import Samples
from voicebench.reference import voice
from voicebench.reference.floor import GiveWay, Speak, Synthesise
from voicebench.reference.server import serving
from voicebench.speech.tts import synthesise

_AUDIO = "response.output_audio.delta"
_TRANSCRIPT = "response.output_audio_transcript."


@dataclass
class Plant:
    """A faulty reply that the agent began to send."""

    at: Samples
    end: Samples
    note: str
    interrupted: bool = False


class ShapedSession(voice.AudioSession):
    def __init__(self, case, plants, playbook, dialogue, *rest):
        super().__init__(playbook, dialogue, *rest)
        self._case, self._plants, self._dialogue = case, plants, dialogue
        self._turn = 0
        self._next, self._faulty = None, False
        self._held = []  # events that are not due yet
        self._clear_at = None

    def work(self, job):
        if not isinstance(job, Synthesise):
            return super().work(job)
        case, rng = self._case, np.random.default_rng(self._case.seed)
        meant = synthesise(job.text, case.voice)
        is_read_back = "I will " in job.text and job.text.endswith(QUESTION)
        here = case.where in (EVERY_TURN, self._turn) or (case.where == READ_BACK and is_read_back)
        self._faulty = case.fault is not None and here
        if self._faulty:
            # Every read-back gets the same draw, so that asking again does not bring out the missing detail.
            self._next = case.fault(Reply(job.text, case.voice, self._dialogue, rng), *case.variant)
        else:
            self._next = Sent(job.text, self._treated(meant.audio, rng))
        # The agent does not know of its fault: it believes that its words fill the audio that it sends.
        length = self._next.length
        words = tuple(
            replace(
                word, start=word.start * length // len(meant.audio), end=word.end * length // len(meant.audio)
            )
            for word in meant.words
        )
        return lambda: self.floor.synthesised(job, replace(meant, audio=silence(length), words=words))

    def poll(self, until=None):
        if self._clear_at is not None and self._clear_at < until:
            self.floor._yield_floor(self._clear_at, self._clear_at)
            self._clear_at = None
        jobs = []
        for at, action in self.floor.poll(until):
            if isinstance(action, voice.Recognise | Synthesise):
                jobs.append(action)
            elif isinstance(action, Speak):
                self._speak(at)
            else:
                if isinstance(action, GiveWay):
                    self._give_way(at)
                self._held += [(at, event) for event in self._events(action)]
        due = sorted((held for held in self._held if held[0] < until), key=lambda held: held[0])
        self._held = [held for held in self._held if held[0] >= until]
        return [event | {"voicebench_at": at} for at, event in due], jobs

    def _treated(self, audio, rng):
        treatment = self._case.treatment
        if "office" in treatment:
            snr_db = rng.uniform(18, 25)
            audio = signals.in_an_office(audio, np.random.default_rng([self._case.seed, self._turn]), snr_db)
        if "quiet" in treatment:
            audio = signals.gain(audio, -rng.uniform(12, 15))
        return signals.over_g711(audio) if "G.711" in treatment else audio

    def _speak(self, start):
        sent = self._next
        self._turn += 1
        if self._faulty:
            self._plants.append(Plant(start, start + (sent.cleared_at or sent.length), sent.note))
        if sent.cleared_at:
            self._clear_at = start + sent.cleared_at
        pieces = sent.late or [(0, sent.audio)]
        for _ in range(sent.times):
            at, offsets = start, (offset for offset, _ in pieces)
            chunks = [b64encode(to_pcm16(audio)).decode() for _, audio in pieces]
            for event in self._wire.speech(sent.text, [], chunks):
                event.pop("voicebench_words", None)
                if event["type"] == _AUDIO:
                    at = start + next(offsets)
                if self._case.transcript:
                    self._held.append((at, event))
                elif not event["type"].startswith(_TRANSCRIPT):
                    self._held.append((at, _without_transcript(event)))

    def _give_way(self, at):
        self._clear_at = None
        self._held = [
            (min(due, at), event) for due, event in self._held if due <= at or event["type"] != _AUDIO
        ]
        if self._plants and at < self._plants[-1].end:
            self._plants[-1].interrupted = True


def _without_transcript(value):
    if isinstance(value, dict):
        return {key: _without_transcript(inner) for key, inner in value.items() if key != "transcript"}
    return [_without_transcript(inner) for inner in value] if isinstance(value, list) else value


class ShapedAgent:
    """Takes one call at a time, on the simulated clock, until the process ends."""

    def __init__(self):
        url = Future()

        async def serve():
            async with serving() as address:
                url.set_result(address)
                await asyncio.Future()

        threading.Thread(target=lambda: asyncio.run(serve()), daemon=True).start()
        self.url = url.result(timeout=60)

    def expect(self, case):
        """Shapes the next call. Returns the list that its plants will be added to."""
        plants = []
        voice.AudioSession = partial(ShapedSession, case, plants)
        return plants
