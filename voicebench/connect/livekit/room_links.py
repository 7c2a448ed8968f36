"""Voice and text calls in a LiveKit room."""

import asyncio
from contextlib import suppress

import numpy as np
from livekit import rtc

from voicebench.audio.frames import Audio, from_pcm16, to_pcm16
from voicebench.connect.key_queue import KeyQueue
from voicebench.connect.link import STREAM, AudioSent, CallOver, Host, TextLink, TranscriptSent, VoiceLink
from voicebench.connect.livekit.call_details import DTMF_CODES
from voicebench.connect.livekit.room import CALLER, CallRoom
from voicebench.log.events import Heard, PathDelay
from voicebench.log.time import RATE, Samples, from_seconds, ms

_CHAT, _FINAL, _STATE = "lk.chat", "lk.transcription_final", "lk.agent.state"

_PACKET = ms(10)  # the only size that a source with no queue takes
_SILENT = 0.001
_MOST_BACKLOG = ms(40)
_STATS_SECONDS = 5
_LONGEST_DELAY_SECONDS = 60  # a figure above this is no measurement
_GREETING_SECONDS, _SETTLE_SECONDS = 5.0, 1.0


class RoomVoice(VoiceLink):
    has_keypad = True

    def __init__(self, room: CallRoom, keys: str) -> None:
        self._room, self._keys = room, KeyQueue(keys)
        self._frames: asyncio.Queue[Audio] = asyncio.Queue()
        self._backlog: Samples = 0  # of the agent's audio in our playout buffer
        room.rtc.on("track_subscribed", self._on_track)
        room.on_transcript(self._read_transcript)

    async def open(self, host: Host) -> None:
        await self._room.join(host)
        source = rtc.AudioSource(RATE, 1, queue_size_ms=0)
        track = rtc.LocalAudioTrack.create_audio_track("caller", source)
        options = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE, dtx=False)
        try:
            await self._room.rtc.local_participant.publish_track(track, options)
        except rtc.participant.PublishTrackError as error:
            raise CallOver("never_connected", f"LiveKit refused the caller's audio: {error}") from None
        self._room.start(self._speak(source))
        self._room.start(self._measure())

    async def send_audio(self, frame: Audio) -> None:
        self._frames.put_nowait(frame)
        if key := self._keys.next_frame():
            self._room.start(self._room.rtc.local_participant.publish_dtmf(code=DTMF_CODES[key], digit=key))

    def press(self, keys: str) -> None:
        self._keys.add(keys)

    async def close(self) -> None:
        await self._room.close()

    async def _speak(self, source: rtc.AudioSource) -> None:
        while True:
            for packet in (await self._frames.get()).reshape(-1, _PACKET):
                await source.capture_frame(rtc.AudioFrame(to_pcm16(packet), RATE, 1, _PACKET))

    def _on_track(self, track: rtc.Track, publication: rtc.RemoteTrackPublication, _sender: object) -> None:
        if publication.source == rtc.TrackSource.SOURCE_MICROPHONE:  # background sound has its own track
            self._room.start(self._listen(track))

    async def _listen(self, track: rtc.Track) -> None:
        """The track never pauses, so one burst would delay all that follows unless silence were dropped."""
        host, stream = self._room.host, rtc.AudioStream(track, sample_rate=RATE)
        queued_until: Samples = 0
        try:
            async for event in stream:
                audio, now = from_pcm16(bytes(event.frame.data)), host.now()
                self._backlog = max(0, queued_until - now)
                if self._backlog <= _MOST_BACKLOG or np.abs(audio).max() > _SILENT:
                    queued_until = now + self._backlog + len(audio)
                    host.emit(AudioSent(STREAM, audio))
        finally:
            await stream.aclose()

    async def _read_transcript(self, reader: rtc.TextStreamReader, sender: str) -> None:
        emit = self._room.host.emit
        if sender != CALLER:
            gap = " "
            async for text in reader:
                emit(TranscriptSent(STREAM, gap + text))
                gap = ""
        elif (text := await reader.read_all()) and (reader.info.attributes or {}).get(_FINAL) == "true":
            emit(Heard(at=0, listener="agent", text=text))

    async def _measure(self) -> None:
        while True:
            await asyncio.sleep(_STATS_SECONDS)
            with suppress(RuntimeError):  # there are no figures while the SDK reconnects
                for delay in path_delays(await self._room.rtc.get_rtc_stats()):
                    self._room.host.emit(delay)
            self._room.host.emit(PathDelay(at=0, part="playout", from_agent=self._backlog))


def path_delays(stats: rtc.RtcStats) -> list[PathDelay]:
    """Between us and the server. Only the agent could measure its own leg."""
    delays = {}
    for each in (*stats.publisher_stats, *stats.subscriber_stats):
        pair, inbound = each.candidate_pair.candidate_pair, each.inbound_rtp.inbound
        if pair.nominated and 0 <= pair.current_round_trip_time < _LONGEST_DELAY_SECONDS:
            one_way = from_seconds(pair.current_round_trip_time / 2)
            delays["network"] = PathDelay(at=0, part="network", to_agent=one_way, from_agent=one_way)
        count = inbound.jitter_buffer_emitted_count
        if 0 <= inbound.jitter_buffer_delay < count * _LONGEST_DELAY_SECONDS:
            mean = from_seconds(inbound.jitter_buffer_delay / count)
            delays["jitter buffer"] = PathDelay(at=0, part="jitter buffer", from_agent=mean)
    return list(delays.values())


class RoomText(TextLink):
    """No message marks the end of a reply, so it ends when the agent has been idle for a moment."""

    def __init__(self, room: CallRoom) -> None:
        self._room = room
        self._said: list[str] = []
        self._reading = 0
        self._news = asyncio.Event()
        room.on_end = lambda _: self._news.set()  # the agent's last words come first
        room.rtc.on("participant_attributes_changed", lambda *_: self._news.set())
        room.on_transcript(self._read)

    async def open(self, host: Host) -> None:
        await self._room.join(host)

    async def reply(self, text: str | None) -> str:
        if text is not None and not self._room.ended:
            self._room.start(self._room.rtc.local_participant.send_text(text, topic=_CHAT))
        while not (ended := self._room.ended):
            self._news.clear()
            patience = _SETTLE_SECONDS if self._said else _GREETING_SECONDS if text is None else None
            try:
                await asyncio.wait_for(self._news.wait(), None if self._is_busy() else patience)
            except TimeoutError:
                break
        said, self._said = " ".join(self._said), []
        if ended:
            raise CallOver(ended.reason, ended.detail, said)
        return said

    async def close(self) -> None:
        await self._room.close()

    def _is_busy(self) -> bool:
        states = {each.attributes.get(_STATE) for each in self._room.rtc.remote_participants.values()}
        return bool(self._reading or states & {"initializing", "thinking", "speaking"})

    async def _read(self, reader: rtc.TextStreamReader, sender: str) -> None:
        self._reading += 1
        self._news.set()
        try:
            text = await reader.read_all()
            if sender != CALLER:
                self._said.append(text.strip())
        finally:
            self._reading -= 1
            self._news.set()
