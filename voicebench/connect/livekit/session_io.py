"""A session's audio input, and its audio and text outputs. All of it runs on the session's loop."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from livekit import rtc
from livekit.agents.tts._provider_format import TranscriptMarkupStripper
from livekit.agents.utils import is_given
from livekit.agents.voice import SpeechHandle, io

from voicebench.audio.frames import from_pcm16
from voicebench.connect.link import (
    AgentEvent,
    AudioSent,
    Cleared,
    ItemDone,
    MarkSent,
    Resumed,
    TranscriptSent,
)
from voicebench.log.events import Word
from voicebench.log.time import RATE, Samples, from_seconds, seconds


class CallerAudio(io.AudioInput):
    def __init__(self) -> None:
        super().__init__(label="voicebench")
        self.frames: asyncio.Queue[rtc.AudioFrame] = asyncio.Queue()
        self._attached = True

    async def __anext__(self) -> rtc.AudioFrame:
        while True:
            frame = await self.frames.get()
            if self._attached:
                return frame

    def on_attached(self) -> None:
        self._attached = True

    def on_detached(self) -> None:
        self._attached = False


@dataclass(eq=False)
class _Segment:
    """One stretch of LiveKit's output: its audio and its text, each up to a flush."""

    item: str
    speech: SpeechHandle | None
    flushed: set[str] = field(default_factory=set)
    held: list[AgentEvent] = field(default_factory=list)  # text that has no audio yet, and all in a pause
    captured: Samples = 0
    played: Samples = 0  # as of the last time that the line was cleared
    mark: str | None = None  # when this one is reached, playback is over
    whole: bool = True
    started: bool = False
    cleared: bool = False


class LineOutput(io.AudioOutput):
    """Sends audio to the line as it comes, and learns from marks how much of it was played."""

    def __init__(self, emit: Callable[..., None], speech: Callable[[], SpeechHandle | None]) -> None:
        capabilities = io.AudioOutputCapabilities(pause=True)
        super().__init__(label="voicebench", sample_rate=RATE, capabilities=capabilities)
        self._emit, self._speech, self._numbers = emit, speech, count(1)
        self._latest: _Segment | None = None
        self._playing: list[_Segment] = []
        self._paused = self._hung_up = False

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        await super().capture_frame(frame)
        segment = self._segment("audio")
        if segment not in self._playing:
            self._playing.append(segment)
        audio = from_pcm16(bytes(frame.data)).reshape(-1, frame.num_channels).mean(axis=1, dtype=np.float32)
        segment.captured += len(audio)
        self._send(segment, AudioSent(segment.item, audio))

    def capture_word(self, text: str, words: tuple[Word, ...]) -> None:
        segment = self._segment("text")
        self._send(segment, TranscriptSent(segment.item, text, words))

    def flush(self, side: str = "audio") -> None:
        if side == "audio":
            super().flush()
        segment = self._segment(side, flushing=True)
        segment.flushed.add(side)
        # LiveKit also flushes a reply that it has stopped generating.
        segment.whole &= not (segment.speech and segment.speech.interrupted)
        if segment.flushed == {"audio", "text"}:
            self._send(segment, ItemDone(segment.item, segment.whole))
        if side == "audio" and segment in self._playing and (segment.cleared or not self._paused):
            self._await_end(segment)

    def clear_buffer(self) -> None:
        self._clear_line()
        for segment in filter(None, (*self._playing, self._latest)):
            segment.cleared = True
        for segment in self._playing:
            self._await_end(segment)

    def pause(self) -> None:
        """Clears the line, as most pauses end in a real interruption."""
        self._clear_line()
        self._paused = True

    def resume(self) -> None:
        was_paused, self._paused = self._paused, False
        for segment in self._playing:
            if was_paused and not segment.cleared:
                self._emit(Resumed(segment.item))
                self._send(segment)
                self._await_end(segment)

    def truncated(self, item: str, played: Samples) -> None:
        for segment in self._playing:
            if segment.item == item:
                segment.played = played

    def mark_reached(self, name: str) -> None:
        for segment in [each for each in self._playing if each.mark == name]:
            self._playing.remove(segment)
            position = segment.played if segment.cleared else segment.captured
            self.on_playback_finished(playback_position=seconds(position), interrupted=segment.cleared)

    def hang_up(self) -> None:
        """No more marks will come back, and a closing session waits for its playback."""
        self._hung_up = True
        self.clear_buffer()

    def _mark_input_truncated(self) -> None:
        self._segment("audio", flushing=True).whole = False

    def _segment(self, side: str, *, flushing: bool = False) -> _Segment:
        latest, speech = self._latest, self._speech()
        if latest is None or side in latest.flushed or not (flushing or latest.speech is speech):
            latest = self._latest = _Segment(f"reply{next(self._numbers)}", speech)
        return latest

    def _send(self, segment: _Segment, *events: AgentEvent) -> None:
        segment.held += events
        if segment.captured and not (self._paused or segment.cleared):
            self._emit(*segment.held)
            segment.held.clear()
            if not segment.started:
                segment.started = True
                self.on_playback_started(created_at=time.time())

    def _clear_line(self) -> None:
        """The line answers with `truncated` for a segment, unless all that it was sent had been played."""
        if not self._paused and (sounding := [each for each in self._playing if not each.cleared]):
            for segment in sounding:
                segment.played, segment.mark = segment.captured, None
            self._emit(Cleared())

    def _await_end(self, segment: _Segment) -> None:
        if "audio" not in segment.flushed:
            return
        segment.mark = f"mark{next(self._numbers)}"
        if self._hung_up:
            asyncio.get_running_loop().call_soon(self.mark_reached, segment.mark)
        else:
            self._emit(MarkSent(segment.mark))


class LineTranscript(io.TextOutput):
    """Sends whole words, with their times if the TTS gives each a start and an end."""

    def __init__(self, line: LineOutput, next_in_chain: io.TextOutput) -> None:
        super().__init__(label="voicebench", next_in_chain=next_in_chain)
        self._line, self._next = line, next_in_chain
        self._markup = TranscriptMarkupStripper()
        self._word = ""
        self._times: list[Samples] = []  # the start and end of each timed piece of the word

    async def capture_text(self, text: str) -> None:
        times = []
        if isinstance(text, io.TimedString) and len(text.split()) == 1:
            start, end = text.start_time, text.end_time
            times = [from_seconds(start), from_seconds(end)] if is_given(start) and is_given(end) else []
        self._take(self._markup.push(text), times)
        await self._next.capture_text(text)

    def flush(self) -> None:
        self._take(f"{self._markup.flush()} ", [])
        self._markup = TranscriptMarkupStripper()
        self._line.flush("text")
        self._next.flush()

    def _take(self, text: str, times: list[Samples]) -> None:
        for piece in re.findall(r"\s+|\S+", text):
            if not piece.isspace():
                self._word += piece
                self._times += times
            elif self._word:
                words = (Word(self._word, self._times[0], self._times[-1]),) if self._times else ()
                self._line.capture_word(f" {self._word}", words)
                self._word, self._times = "", []
