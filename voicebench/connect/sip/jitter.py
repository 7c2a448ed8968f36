"""Puts the agent's RTP packets in order and on time, and says what the network did to them. No I/O.

Audio goes to the call's playout queue at once, behind as much silence as holds it back until it is due.
A lost packet is left as silence: made-up sound would be taken for the agent's.
"""

from collections import deque
from dataclasses import dataclass

from voicebench.audio.codecs import G711_RATE, Resampler
from voicebench.audio.frames import Audio, silence
from voicebench.connect.link import STREAM, AgentEvent, AudioSent
from voicebench.log.events import AGENT_AUDIO_LATE, AGENT_AUDIO_LOST, LineEffect, PathDelay
from voicebench.log.time import FRAME, RATE, Samples, ms

DEPTH = ms(60)

_RESAMPLING = ms(2)
_SHORTEST_PAUSE = ms(200)  # a step in the timestamps of this much starts a new talk spurt
# A sender that stops between replies may not step its timestamps. It then seems later than this.
_LONGEST_LATENESS = ms(500)
_DEEPEST = ms(1000)
_LARGEST_JUMP, _LARGEST_STEP_BACK = 3000, 100  # in sequence numbers, as in RFC 3550, A.1
_QUIET, _QUIET_BEFORE_CATCHING_UP = 0.01, ms(700)
_LONGEST_HANGOVER = ms(1500)  # of silence, from a sender that suppresses it
_PACKETS_MEASURED, _WORTH_REPORTING = 25, ms(4)


@dataclass(frozen=True, slots=True)
class RtpArrival:
    at: Samples
    source: int
    sequence: int
    timestamp: int
    marker: bool
    audio: (
        Audio  # at the buffer's rate; empty for comfort noise and keys, which only use up a sequence number
    )


class JitterBuffer:
    def __init__(self, rate: int = G711_RATE) -> None:
        """`rate` is that of the packets' audio and timestamps."""
        self._up, self._resampler = RATE // rate, Resampler(rate, RATE)
        self._events: list[AgentEvent] = []
        self._held: list[RtpArrival] = []
        self._source: int | None = None
        self._sequence = self._missing = 0  # the next number, and how many were given up before it
        self._timestamp: int | None = None  # at which the last audio ended
        self._until: Samples = 0  # when all that was queued will have played
        self._quiet: Samples = 0
        self._pause: tuple[Samples, Samples] | None = None  # the last one, if it may have been a stall
        self._waits: deque[Samples] = deque(maxlen=_PACKETS_MEASURED)
        self._reported: Samples | None = None
        self.streams_silence = False

    def add(self, packet: RtpArrival) -> list[AgentEvent]:
        if packet.source != self._source or not -_LARGEST_STEP_BACK < self._ahead(packet) < _LARGEST_JUMP:
            self._release(packet.at, everything=True)
            self._source, self._sequence, self._timestamp = packet.source, packet.sequence, None
        if self._ahead(packet) >= 0 and all(each.sequence != packet.sequence for each in self._held):
            self._held = sorted([*self._held, packet], key=self._ahead)
        return self.take(packet.at)

    def take(self, now: Samples, *, everything: bool = False) -> list[AgentEvent]:
        """Call it every frame: a packet waits for those before it only while there is audio to play."""
        self._release(now, everything=everything)
        events, self._events = self._events, []
        return events

    def _ahead(self, packet: RtpArrival) -> int:
        return signed(packet.sequence - self._sequence, bits=16)

    def _release(self, now: Samples, *, everything: bool) -> None:
        while self._held:
            missing = self._ahead(self._held[0])
            if missing and not everything and now + FRAME < self._until < now + _DEEPEST:
                return
            packet = self._held.pop(0)
            self._sequence, self._missing = packet.sequence + 1, self._missing + missing
            if len(packet.audio):
                self._schedule(packet, now)
                self._timestamp, self._missing = packet.timestamp + len(packet.audio), 0

    def _schedule(self, packet: RtpArrival, now: Samples) -> None:
        length, until = self._up * len(packet.audio), self._until
        is_first = self._timestamp is None
        step = self._up * signed(packet.timestamp - (self._timestamp or 0), bits=32)
        lost = 0 if is_first else min(self._missing * length, max(0, step))
        due = until + step
        is_in_stride = (
            not is_first and 0 <= step < lost + _SHORTEST_PAUSE and due < max(now, until) + _DEEPEST
        )
        is_on_time = is_in_stride and due >= now - _RESAMPLING
        start = max(now, due if is_on_time else max(until, packet.at + DEPTH))
        if not is_on_time:
            self._waits.clear()
            self._pause = None
        if lost:
            # If the sender also paused, they may have ended one spurt or begun the next.
            spans = [(until, start)] if is_in_stride else [(until, until + lost), (start - lost, start)]
            for at, end in spans:
                self._gap(
                    AGENT_AUDIO_LOST, at, end, f"The network lost {self._missing} of the agent's packets."
                )
        elif is_in_stride and not (is_on_time or step or packet.marker):
            self._pause = (until, start)
        wait = start - packet.at
        self._settle_pause(wait)
        self._quiet = self._quiet + length if abs(packet.audio).max() < _QUIET else 0
        self.streams_silence |= self._quiet > _LONGEST_HANGOVER
        self._measure(start, wait, length)
        # A buffer that has grown gives the time back between replies.
        if self._quiet < _QUIET_BEFORE_CATCHING_UP or wait < DEPTH + length:
            if now > until + _RESAMPLING:  # or the end of the last sound would come out as a click
                self._resampler = Resampler(RATE // self._up, RATE)
            self._queue(silence((start - max(now, until)) // self._up))
            self._queue(packet.audio)
            self._until = start + length
        else:
            self._waits.clear()

    def _settle_pause(self, wait: Samples) -> None:
        """A long one was the network's only if packets then came in a burst, and made up for half of it."""
        if self._pause:
            at, end = self._pause
            if end - at < _LONGEST_LATENESS or 2 * (wait - DEPTH) > end - at:
                self._gap(AGENT_AUDIO_LATE, at, end, "The agent's packets came late.")
                self._pause = None

    def _measure(self, start: Samples, wait: Samples, length: Samples) -> None:
        """The fastest recent packet shows our depth. A sound also waits half a packet, on average."""
        self._waits.append(wait)
        delay = max(self._waits) + length // 2 + _RESAMPLING
        if self._reported is None or abs(delay - self._reported) >= _WORTH_REPORTING:
            self._reported = delay
            self._events.append(PathDelay(at=start, part="RTP", to_agent=_RESAMPLING, from_agent=delay))

    def _gap(self, kind: str, at: Samples, end: Samples, detail: str) -> None:
        self._events.append(LineEffect(at=at, end=end, kind=kind, detail=detail))

    def _queue(self, audio: Audio) -> None:
        if len(audio):
            self._events.append(AudioSent(STREAM, self._resampler.push(audio)))


def signed(difference: int, *, bits: int) -> int:
    """For counters that wrap around."""
    half = 1 << (bits - 1)
    return (difference + half) % (2 * half) - half
