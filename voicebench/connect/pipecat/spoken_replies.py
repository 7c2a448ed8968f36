"""Cuts a bot's audio into replies, and gives each its text only if all of that was spoken. No I/O.

`bot-tts-text` comes word by word as each begins, or sentence by sentence as each ends, so in mid-reply it
never matches the audio. It is held until the reply is over. A reply in doubt gets none, and is recognised.
"""

import re
from dataclasses import dataclass, field

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.connect.link import STREAM, AgentEvent, AudioSent, Cleared, ItemDone, TranscriptSent
from voicebench.connect.pipecat.rtvi import BotMessage, joined
from voicebench.log.time import Samples, ms

_FAINT = 0.002  # a peak of -54 dBFS
_SKEW = ms(300)  # between a message and its audio; with this added, a reply still closes before the turn ends
_STALL = ms(1500)  # of quiet in a reply; the caller waits longer than this for an open item
_LAST_WORD = ms(1000)
_FINISHED = re.compile(r"[.?!…。？！।؟][\"')*”’]*$")


@dataclass
class _OpenReply:
    item: str
    pieces: list[str] = field(default_factory=list)
    text_at: Samples = 0
    sound_until: Samples | None = None
    stopped_at: Samples | None = None
    interrupted_at: Samples | None = None


class SpokenReplies:
    def __init__(self) -> None:
        self._reply: _OpenReply | None = None
        self._count = 0
        self._has_rtvi = self._speaking = self._in_doubt = False
        self._queued_until: Samples = 0
        self._sound_until: Samples = -_SKEW

    def audio(self, audio: Audio, now: Samples) -> list[AgentEvent]:
        start = max(now, self._queued_until)
        self._queued_until = start + len(audio)
        if np.abs(audio).max(initial=0) > _FAINT:
            # A reply's first sound may overtake its message. Unbroken sound is the bot's background.
            if self._has_rtvi and start - self._sound_until >= _SKEW:
                self._open()
            self._sound_until = self._queued_until
            if self._reply:
                self._reply.sound_until = self._sound_until
        return [AudioSent(self._reply.item if self._reply else STREAM, audio)]

    def message(self, message: BotMessage, now: Samples) -> list[AgentEvent]:
        self._has_rtvi, reply = True, self._reply
        match message.kind:
            case "bot-tts-started":
                self._open()
            case "bot-started-speaking":
                events = self._close() if reply and reply.interrupted_at is not None else []
                self._speaking, self._open().stopped_at = True, None
                return events
            case "bot-stopped-speaking":
                self._speaking = False
                if reply:
                    reply.stopped_at = now
            case "bot-tts-text" if reply:
                reply.pieces.append(message.text)
                reply.text_at = now
            case "bot-interrupted":
                return self._interrupt(now)
            case "user-started-speaking":  # all that an older Pipecat says of an interruption
                self._in_doubt |= self._speaking
            case "error":  # a speech service that fails still reports its text, then or with the next reply
                self._in_doubt = True
        return []

    def cleared(self, now: Samples) -> list[AgentEvent]:
        self._queued_until = now
        return [*self._interrupt(now), Cleared()]

    def tick(self, now: Samples) -> list[AgentEvent]:
        if not (reply := self._reply):
            return []
        if reply.stopped_at is not None:
            return self._close() if now >= reply.stopped_at + _SKEW else []
        if reply.sound_until is None or now < reply.sound_until + _STALL:
            return []
        # Unless its text kept up, it stalled in mid-sentence, and the text to come fits neither part.
        self._in_doubt |= reply.text_at < reply.sound_until - _LAST_WORD
        return self._close()

    def hung_up(self) -> list[AgentEvent]:
        self._in_doubt |= self._speaking
        return self._close()

    def _open(self) -> _OpenReply:
        if self._reply is None:
            self._count += 1
            self._reply = _OpenReply(f"reply-{self._count}")
        return self._reply

    def _interrupt(self, now: Samples) -> list[AgentEvent]:
        if not (reply := self._reply):
            return []
        if reply.stopped_at is not None and reply.interrupted_at is None:
            return self._close()
        reply.interrupted_at = now
        if not self._speaking:
            reply.stopped_at = now
        return []

    def _close(self) -> list[AgentEvent]:
        reply, self._reply = self._reply, None
        if reply is None or reply.sound_until is None:
            return []
        text, interrupted_at = joined(reply.pieces), reply.interrupted_at
        is_spoken = interrupted_at is None and not self._in_doubt and _FINISHED.search(text)
        self._in_doubt &= self._speaking
        # Some speech cannot be interrupted, and runs on to its end.
        is_cut = interrupted_at is not None and abs((reply.stopped_at or 0) - interrupted_at) <= _SKEW
        return [*([TranscriptSent(reply.item, text)] if is_spoken else []), ItemDone(reply.item, not is_cut)]
