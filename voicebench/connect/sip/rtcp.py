"""Our sender reports, and what the peer's reports tell of the network: its delay, and our lost packets."""

import struct
from collections import deque

from aiortp.clock import current_ntp_time
from aiortp.packet import (
    RtcpPacket,
    RtcpReceiverInfo,
    RtcpRrPacket,
    RtcpSdesPacket,
    RtcpSenderInfo,
    RtcpSourceInfo,
    RtcpSrPacket,
)

from voicebench.log.events import CALLER_AUDIO_LOST, Event, LineEffect, PathDelay
from voicebench.log.time import Samples, from_seconds

_CNAME = 1


class RtcpReports:
    def __init__(self, source: int) -> None:
        self._source = source
        self._sent: dict[int, Samples] = {}  # by the part of its time that the peer sends back
        self._round_trips: deque[Samples] = deque(maxlen=3)
        self._lost, self._last_heard = 0, 0

    def ours(self, now: Samples, timestamp: int, packets: int, octets: int) -> bytes:
        wall = current_ntp_time()
        self._sent[wall >> 16 & 0xFFFFFFFF] = now
        report = RtcpSrPacket(self._source, RtcpSenderInfo(wall, timestamp, packets, octets))
        name = RtcpSdesPacket([RtcpSourceInfo(self._source, [(_CNAME, b"voicebench")])])
        return bytes(report) + bytes(name)

    def theirs(self, now: Samples, data: bytes) -> list[Event]:
        try:
            packets = RtcpPacket.parse(data)
        except (ValueError, struct.error):
            return []
        blocks = (
            block
            for each in packets
            if isinstance(each, RtcpSrPacket | RtcpRrPacket)
            for block in each.reports
        )
        ours = next((block for block in blocks if block.ssrc == self._source), None)
        return [*self._delay(now, ours), *self._loss(now, ours)] if ours else []

    def _delay(self, now: Samples, block: RtcpReceiverInfo) -> list[Event]:
        if block.lsr not in self._sent:
            return []
        self._round_trips.append(max(0, now - self._sent[block.lsr] - from_seconds(block.dlsr / 65536)))
        one_way = min(self._round_trips) // 2  # a busy moment at either end only adds to it
        return [PathDelay(at=now, part="network", to_agent=one_way, from_agent=one_way)]

    def _loss(self, now: Samples, block: RtcpReceiverInfo) -> list[Event]:
        since, count = self._last_heard, block.packets_lost - self._lost
        self._lost, self._last_heard = max(0, block.packets_lost), now
        detail = f"The network lost {count} of the caller's packets in this time."
        # A time of 0 would be logged as now.
        return (
            [LineEffect(at=since or 1, end=now, kind=CALLER_AUDIO_LOST, detail=detail)] if count > 0 else []
        )
