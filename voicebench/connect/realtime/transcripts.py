"""The reports of a Realtime server's side transcriber, as one `Heard` for each of the caller's turns."""

from collections import defaultdict
from dataclasses import replace

from voicebench.connect.link import AgentEvent
from voicebench.connect.websocket.json_socket import Message
from voicebench.connect.websocket.session import count_of, number_of, text_of
from voicebench.log.events import Heard, HearingUnknown
from voicebench.log.time import Samples, ms


class CallerTranscripts:
    """A hosted server may revise any transcript, even a final one, so those are kept until the call ends."""

    def __init__(self, *, hosted: bool) -> None:
        self._hosted = hosted
        self._stated: defaultdict[str, list[Samples]] = defaultdict(list)  # edges of speech, by the server
        self._awaited: dict[str, tuple[Samples, Samples]] = {}  # when the news of those edges came
        self._latest: dict[str, Heard] = {}

    def speech_started(self, item: str, message: Message, now: Samples) -> None:
        self._note_edge(item, message, "audio_start_ms")
        self._awaited.setdefault(item, (now, now))

    def speech_stopped(self, item: str, message: Message, now: Samples) -> None:
        self._note_edge(item, message, "audio_end_ms")
        if item in self._awaited:
            self._awaited[item] = self._awaited[item][0], now

    def report(self, item: str, message: Message, now: Samples) -> list[AgentEvent]:
        span = message.get("voicebench_span") or self._span(item)
        start, end = map(count_of, span) if span else (None, None)
        heard = Heard(at=0, listener="agent", text=text_of(message["transcript"]), start=start, end=end)
        partial = message["type"].endswith(".updated") or message.get("status") == "in_progress"
        if not partial:
            self._awaited.pop(item, None)
        if partial or (self._hosted and item):
            self._latest[item] = replace(heard, at=now)
            return []
        self._forget(item)
        return [heard]

    def failed(self, item: str, now: Samples) -> HearingUnknown:
        noticed = self._awaited.pop(item, (now, now))
        start, end = self._span(item) or noticed
        self._forget(item)
        return HearingUnknown(at=0, start=start, end=end)

    def finish(self, now: Samples) -> list[AgentEvent]:
        """What is still to be logged. A transcript that a hosted server never finished has failed."""
        lost = [self.failed(item, now) for item in [*self._awaited]] if self._hosted else []
        return [*sorted(self._latest.values(), key=lambda heard: heard.at), *lost]

    def _note_edge(self, item: str, message: Message, key: str) -> None:
        if key in message:
            self._stated[item].append(ms(number_of(message[key])))

    def _span(self, item: str) -> tuple[Samples, Samples] | None:
        edges = self._stated.get(item, [])
        return (edges[0], edges[-1]) if edges and len(edges) % 2 == 0 else None

    def _forget(self, item: str) -> None:
        self._stated.pop(item, None)
        self._latest.pop(item, None)
