"""A stored call made from given sounds, and the defects that grading finds in it."""

import asyncio
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import soundfile

from voicebench.audio.activity import ActivityDetector
from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio, framed
from voicebench.call.word_times import estimate_words, sounding_span
from voicebench.log.call_log import FORMAT, RECORDING, CallLog
from voicebench.log.events import CallEnded, CallStarted, Speech, Utterance, Word
from voicebench.log.time import RATE
from voicebench.run.grading import Grader, ReaderChoice, grade
from voicebench.score.card import bare_card
from voicebench.world.task import Task


@dataclass
class Sound:
    audio: Audio
    text: str = ""  # with none, the log has only the sound
    recognised: bool = False
    pause: float = 4.0  # seconds after it. In a pause this long, the caller speaks.


def store_call(folder, sounds, rate=16_000):
    names = dict.fromkeys(("call", "domain", "task", "agent", "caller", "audio"), "test")
    log = CallLog([CallStarted(at=0, format=FORMAT, trial=0, clock="sim", **names)])
    parts, now = [np.zeros(RATE, np.float32)], RATE
    for number, sound in enumerate(sounds):
        if sound.text:
            at, end = (now + edge for edge in sounding_span(sound.audio))
            timed = estimate_words(sound.text.split(), sound.audio, whole=True)
            words = tuple(Word(word.text, now + word.start, now + word.end) for word in timed)
            said = {"said": sound.text, "played": sound.text, "recognised": sound.recognised}
            log.add(
                Utterance(
                    at=at, end=end, id=f"a{number}", speaker="agent", words=words, timing="estimate", **said
                )
            )
        now += len(sound.audio)
        if sound.pause >= 4:
            at = now + RATE
            log.add(
                Utterance(at=at, end=at + RATE, id=f"c{number}", speaker="caller", said="Yes.", played="Yes.")
            )
        parts += [sound.audio, np.zeros(int(sound.pause * RATE), np.float32)]
        now += len(parts[-1])
    track, detector = np.concatenate(parts).clip(-1, 1), ActivityDetector()
    for at, end in filter(None, (*map(detector.push, framed(track)), detector.finish())):
        log.add(Speech(at=at, end=end, speaker="agent"))
    log.add(CallEnded(at=now, reason="caller_hung_up"))
    agent = resample(track, RATE, rate).clip(-1, 1)
    soundfile.write(folder / RECORDING, np.column_stack([0 * agent, agent]), rate, "PCM_16")
    return log


def graded(folder, log, *, listen="consent", policy="", tools=()):
    domain = SimpleNamespace(policy_for=lambda _: policy, tools=tools)
    grader = Grader(lambda log, *_: bare_card(log, {}, None), lambda _: None, domain=domain)
    return asyncio.run(grade(folder, log, Task(id="test"), grader, ReaderChoice(), None, listen=listen))
