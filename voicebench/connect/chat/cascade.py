"""A chat model on the phone: voice activity, recognition, the model and speech, with barge-in."""

import asyncio
import re
from collections import deque
from functools import cache

import numpy as np

from voicebench.audio.frames import Audio, silence
from voicebench.connect.chat.agent import ModelAgent
from voicebench.connect.chat.endpointing import CallerSpeech, TurnDetector
from voicebench.connect.chat.pace import Pace, RealPace, SimulatedPace, Stage
from voicebench.connect.link import (
    AgentEvent,
    AudioSent,
    Cleared,
    Host,
    ItemDone,
    MarkSent,
    ToolCalled,
    TranscriptSent,
    VoiceLink,
)
from voicebench.llm.client import Client
from voicebench.llm.replies import Message, ModelReply
from voicebench.log.events import Heard, Word
from voicebench.log.time import Samples, ms
from voicebench.speech.recognition import recognise
from voicebench.speech.tts import load_voice, synthesise
from voicebench.speech.vad import VoiceDetector
from voicebench.speech.voices import AGENT_VOICE
from voicebench.world.world import ToolResult

# On the simulated clock: for each stretch of speech, each request and each sentence.
RECOGNITION, THINKING, SYNTHESIS = ms(200), ms(600), ms(160)

_SENTENCE_PAUSE = ms(250)
_MARKUP = re.compile(r"^\s*(?:#+|[-*•>])\s+|[*`]+", re.M)
_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s+|\n")
_BACKCHANNEL = re.compile(r"(?:\W*\b(?:m+|m*h+m+|u+h+|huh|u+m+|a+h+|oh|ok|okay|yeah|right)\b)+\W*", re.I)
_NOT_RUN = "Not run, as the caller interrupted."


class Cascade(VoiceLink):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._detector, self._turn_detector = VoiceDetector(), TurnDetector()
        self._stretches: deque[CallerSpeech] = deque()  # not yet recognised
        self._unread: list[str] = []  # recognised, and not yet in the history
        self._owes_reply = True
        self._interrupted = False  # since the model was last asked
        self._items: dict[str, tuple[Message, list[Word]]] = {}
        self._marks: set[str] = set()  # one for each sentence that is still to be played
        self._clearing = False
        self._tool_results: deque[ToolResult] = deque()
        self._pace: Pace = RealPace(())

    async def open(self, host: Host) -> None:
        self._host, self._agent = host, ModelAgent(self._client, host, spoken=True)
        await asyncio.to_thread(_load_models)
        stages = self._listen(), self._respond()
        self._pace = SimulatedPace(stages, host.now) if host.simulated else RealPace(stages)

    async def send_audio(self, frame: Audio) -> None:
        if stretch := self._turn_detector.push(frame, self._detector.push(frame)):
            self._stretches.append(stretch)
        if self._turn_detector.insistent:
            self._barge_in()
        await self._pace.step()

    async def send_tool_result(self, call: str, result: ToolResult) -> None:
        self._tool_results.append(result)
        await self._pace.step()

    async def synchronise(self, now: Samples, until: Samples) -> list[tuple[Samples, AgentEvent]]:
        """Only yields to other calls, since each frame was processed as it came."""
        await asyncio.sleep(0)
        return []

    async def truncated(self, item: str, played: Samples) -> None:
        message, words = self._items[item]
        message["content"] = " ".join(word.text for word in words if word.end <= played)

    async def mark_reached(self, name: str) -> None:
        self._marks.discard(name)
        self._clearing = self._clearing and bool(self._marks)

    async def close(self) -> None:
        await self._pace.close()

    def _barge_in(self) -> None:
        self._interrupted = True
        if self._marks and not self._clearing:
            self._clearing = self._owes_reply = True
            self._host.emit(Cleared())

    async def _listen(self) -> Stage:
        while True:
            yield lambda: bool(self._stretches)
            stretch = self._stretches[0]
            text = (await asyncio.to_thread(recognise, stretch.audio)).text
            yield self._pace.after(RECOGNITION)
            if text:
                self._host.emit(
                    Heard(at=0, listener="agent", text=text, start=stretch.start, end=stretch.end)
                )
                if not (self._marks and _BACKCHANNEL.fullmatch(text)):
                    self._unread.append(text)
                    self._barge_in()
            self._stretches.popleft()

    async def _respond(self) -> Stage:
        while True:
            yield lambda: (self._owes_reply or bool(self._unread)) and self._has_floor()
            for text in self._unread:
                self._agent.hear(text)
            self._unread, self._owes_reply, self._interrupted = [], False, False
            # A request that the caller interrupts still runs to its end, so that its cost is known.
            reply = await self._agent.think()
            yield self._pace.after(THINKING)
            yield self._has_floor
            if not self._interrupted:
                async for condition in self._act_on(reply):
                    yield condition
            self._owes_reply = self._owes_reply or self._interrupted or bool(reply.calls)

    def _has_floor(self) -> bool:
        return not (self._turn_detector.open or self._stretches or self._clearing)

    async def _act_on(self, reply: ModelReply) -> Stage:
        message = reply.message() | {"content": ""}
        self._agent.history.append(message)
        async for condition in self._say(reply.text, message):
            yield condition
        for call in reply.calls:
            if self._interrupted:
                self._agent.history.append(call.answered(_NOT_RUN))
            else:
                self._host.emit(ToolCalled(call.id, call.tool, call.arguments))
                yield lambda: bool(self._tool_results)
                self._agent.history.append(call.answered(self._tool_results.popleft().text))

    async def _say(self, text: str, message: Message) -> Stage:
        """Queues each sentence in turn. `message` holds what has been queued, until `truncated` trims it."""
        item, length = f"reply{len(self._items)}", 0
        words: list[Word] = []
        self._items[item] = message, words
        for sentence in _SENTENCE_BREAK.split(_MARKUP.sub("", text)):
            spoken = await asyncio.to_thread(synthesise, sentence, AGENT_VOICE)
            if not len(spoken.audio):
                continue
            yield self._pace.after(SYNTHESIS)
            if self._interrupted:
                break
            pause = _SENTENCE_PAUSE if words else 0
            start, length = length + pause, length + pause + len(spoken.audio)
            timed = tuple(Word(word.text, start + word.start, start + word.end) for word in spoken.words)
            words += timed
            message["content"] = " ".join(word.text for word in words)
            self._marks.add(mark := f"{item}.{length}")
            self._host.emit(TranscriptSent(item, sentence, timed))
            self._host.emit(AudioSent(item, np.concatenate([silence(pause), spoken.audio])))
            self._host.emit(MarkSent(mark))
            self._agent.spoke()
        self._host.emit(ItemDone(item))


@cache
def _load_models() -> None:
    """Call this before the clock starts, or the loading would count as the first reply's latency."""
    load_voice(AGENT_VOICE)
    recognise(synthesise("Hello.", AGENT_VOICE).audio)
