"""Offer and answer (RFC 3264) for one G.711 stream with keypad events. No I/O."""

import secrets
from dataclasses import dataclass
from ipaddress import ip_address

from aiosipua import MediaDescription, SdpMessage, parse_sdp

PCMU, PCMA = 0, 8
_NAMES = {PCMU: "PCMU", PCMA: "PCMA"}
_OUR_KEY_TYPE = 101
_OPPOSITE = {"sendrecv": "sendrecv", "sendonly": "recvonly", "recvonly": "sendonly", "inactive": "inactive"}


@dataclass(frozen=True, slots=True)
class PeerMedia:
    address: str
    port: int
    rtcp_port: int
    audio_type: int
    key_type: int | None  # the payload type of RFC 4733 events, if it takes them
    listens: bool  # False on hold


class Negotiation:
    """Reading a description raises `ValueError`, with the reason, if we cannot use it."""

    def __init__(self, address: str, port: int) -> None:
        self._address, self._port = f"IN IP{ip_address(address).version} {address}", port
        self._session, self._version = secrets.randbits(31), 0
        self._streams: list[str] = []

    def offer(self) -> str:
        return self._description(self._audio([PCMU, PCMA], _OUR_KEY_TYPE, "sendrecv"))

    def answer(self, offer: str) -> tuple[str, PeerMedia]:
        described = parse_sdp(offer)
        peer, chosen = peer_media(offer), _audio_in(described)
        audio = self._audio([peer.audio_type], peer.key_type, _OPPOSITE[_direction(described, chosen)])
        streams: list[str] = []
        for each in described.media:  # port 0 declines a stream
            streams += (
                audio if each is chosen else [f"m={each.media} 0 {each.proto} {' '.join(each.formats)}"]
            )
        return self._description(streams), peer

    def _audio(self, types: list[int], key_type: int | None, direction: str) -> list[str]:
        names = {each: _NAMES[each] for each in types} | ({key_type: "telephone-event"} if key_type else {})
        return [
            f"m=audio {self._port} RTP/AVP {' '.join(map(str, names))}",
            *(f"a=rtpmap:{number} {name}/8000" for number, name in names.items()),
            *([f"a=fmtp:{key_type} 0-15"] if key_type else []),
            "a=ptime:20",
            f"a={direction}",
        ]

    def _description(self, streams: list[str]) -> str:
        self._version += streams != self._streams
        self._streams = streams
        origin = f"o=- {self._session} {self._version} {self._address}"
        return "\r\n".join(["v=0", origin, "s=voicebench", f"c={self._address}", "t=0 0", *streams, ""])


def peer_media(text: str) -> PeerMedia:
    described = parse_sdp(text)
    audio = _audio_in(described)
    audio_type = next((each.payload_type for each in audio.codecs if each.payload_type in _NAMES), None)
    if audio_type is None:
        raise ValueError("it has neither PCMU nor PCMA")
    if not (connection := audio.connection or described.connection):
        raise ValueError("it gives no address for the audio")
    address = ip_address(connection.address)
    rtcp_port = int(next(iter(audio.attributes.get("rtcp", [])), "").partition(" ")[0] or audio.port + 1)
    if not (0 < audio.port < 65536 and 0 < rtcp_port < 65536):
        raise ValueError("its port is out of range")
    key_types = (
        each.payload_type
        for each in audio.codecs
        if (each.encoding_name.lower(), each.clock_rate) == ("telephone-event", 8000)
        if 0 < each.payload_type < 128
    )
    # The address 0.0.0.0 is the old way to hold a call.
    listens = _direction(described, audio) in ("sendrecv", "recvonly") and not address.is_unspecified
    return PeerMedia(str(address), audio.port, rtcp_port, audio_type, next(key_types, None), listens)


def _audio_in(described: SdpMessage) -> MediaDescription:
    for each in described.media:
        if each.media == "audio" and each.port and each.proto == "RTP/AVP":
            return each
    raise ValueError("it has no audio stream on plain RTP")


def _direction(described: SdpMessage, audio: MediaDescription) -> str:
    return next(
        (name for name in (*audio.attributes, *described.attributes) if name in _OPPOSITE), "sendrecv"
    )
