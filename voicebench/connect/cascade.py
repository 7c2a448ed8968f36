"""A chat model on the phone: voice activity, recognition, the model and speech, with barge-in."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import cache
from typing import NoReturn

import numpy as np

from voicebench.audio.frames import Audio, silence
from voicebench.connect.cascade_turns import Stretch, TurnCutter
from voicebench.connect.chat_model import ModelAgent
from voicebench.connect.link import (
    AudioSent,
    CallOver,
    Cleared,
    Ended,
    Host,
    ItemDone,
    MarkSent,
    TranscriptSent,
    VoiceLink,
)
from voicebench.llm.client import Client
from voicebench.llm.replies import Message, Reply
from voicebench.log.events import Heard, Word
from voicebench.log.time import Samples, ms
from voicebench.speech.recognition import recognise
from voicebench.speech.tts import load_voice, synthesise
from voicebench.speech.vad import VoiceDetector
from voicebench.speech.voices import AGENT_VOICE

_SENTENCE_PAUSE = ms(250)
_MARKUP = re.compile(r"^\s*(?:#+|[-*•>])\s+|[*`]+", re.M)
_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s+|\n")
_NOD = re.compile(r"(?:\W*\b(?:m+|m*h+m+|u+h+|huh|u+m+|a+h+|oh|ok|okay|yeah|right)\b)+\W*", re.I)
_NOT_RUN = "Not run, as the caller interrupted."


class Cascade(VoiceLink):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._detector, self._cutter = VoiceDetector(), TurnCutter()
        self._stretches: asyncio.Queue[Stretch] = asyncio.Queue()
        self._unrecognised = 0
        self._news: list[str] = []  # recognised, and not yet in the history
        self._owes_reply = True
        self._interrupted = False  # since the model was last asked
        self._items: dict[str, tuple[Message, list[Word]]] = {}
        self._marks: set[str] = set()  # one for each sentence that is still to be played
        self._clearing = False
        self._frame_came = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self, host: Host) -> None:
        self._host, self._agent = host, ModelAgent(self._client, host, spoken=True)
        await asyncio.to_thread(_load_models)
        self._tasks = [asyncio.create_task(self._guarded(work)) for work in (self._listen, self._respond)]

    async def send_audio(self, frame: Audio) -> None:
        if stretch := self._cutter.push(frame, self._detector.push(frame)):
            self._unrecognised += 1
            self._stretches.put_nowait(stretch)
        if self._cutter.insistent:
            self._give_way()
        self._frame_came.set()

    async def truncated(self, item: str, played: Samples) -> None:
        message, words = self._items[item]
        message["content"] = " ".join(word.text for word in words if word.end <= played)

    async def mark_reached(self, name: str) -> None:
        self._marks.discard(name)
        self._clearing = self._clearing and bool(self._marks)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _guarded(self, work: Callable[[], Awaitable[NoReturn]]) -> None:
        try:
            await work()
        except CallOver as over:
            self._host.emit(Ended(over.reason, over.detail))
        except Exception as error:
            self._host.emit(Ended("harness_error", f"The cascade failed: {type(error).__name__}: {error}"))

    def _give_way(self) -> None:
        self._interrupted = True
        if self._marks and not self._clearing:
            self._clearing = self._owes_reply = True
            self._host.emit(Cleared())

    async def _listen(self) -> NoReturn:
        while True:
            stretch = await self._stretches.get()
            if text := (await asyncio.to_thread(recognise, stretch.audio)).text:
                self._host.emit(
                    Heard(at=0, listener="agent", text=text, start=stretch.start, end=stretch.end)
                )
                if not (self._marks and _NOD.fullmatch(text)):
                    self._news.append(text)
                    self._give_way()
            self._unrecognised -= 1

    async def _respond(self) -> NoReturn:
        while True:
            await self._until(lambda: (self._owes_reply or bool(self._news)) and self._has_floor())
            for text in self._news:
                self._agent.hear(text)
            self._news, self._owes_reply, self._interrupted = [], False, False
            # A request that is overtaken still runs to its end, so that its cost is known.
            reply = await self._agent.think()
            await self._until(self._has_floor)
            if not self._interrupted:
                await self._act_on(reply)
            self._owes_reply = self._owes_reply or self._interrupted or bool(reply.calls)

    def _has_floor(self) -> bool:
        return not (self._cutter.open or self._unrecognised or self._clearing)

    async def _until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            self._frame_came.clear()
            await self._frame_came.wait()

    async def _act_on(self, reply: Reply) -> None:
        message = reply.message() | {"content": ""}
        self._agent.history.append(message)
        await self._say(reply.text, message)
        for call in reply.calls:
            if self._interrupted:
                self._agent.history.append(call.answered(_NOT_RUN))
            else:
                await self._agent.run(call)

    async def _say(self, text: str, message: Message) -> None:
        """Sentence by sentence. `message` holds what has been queued, until `truncated` trims it."""
        item, length = f"reply{len(self._items)}", 0
        words: list[Word] = []
        self._items[item] = message, words
        for sentence in _SENTENCE_BREAK.split(_MARKUP.sub("", text)):
            spoken = await asyncio.to_thread(synthesise, sentence, AGENT_VOICE)
            if self._interrupted:
                break
            if not len(spoken.audio):
                continue
            pause = _SENTENCE_PAUSE if words else 0
            start, length = length + pause, length + pause + len(spoken.audio)
            timed = tuple(Word(word.text, start + word.start, start + word.end) for word in spoken.words)
            words += timed
            message["content"] = " ".join(word.text for word in words)
            self._marks.add(mark := f"{item}.{length}")
            self._host.emit(TranscriptSent(item, sentence, timed))
            self._host.emit(AudioSent(item, np.concatenate([silence(pause), spoken.audio])))
            self._host.emit(MarkSent(mark))
        self._host.emit(ItemDone(item))


@cache
def _load_models() -> None:
    """Before the clock starts, or the loading would count as the first reply's latency."""
    load_voice(AGENT_VOICE)
    recognise(synthesise("Hello.", AGENT_VOICE).audio)
