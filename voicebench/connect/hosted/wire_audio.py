"""One direction of audio, in the format that a platform names."""

from voicebench.audio.codecs import Resampler, decode_ulaw, encode_ulaw
from voicebench.audio.frames import Audio, to_pcm16
from voicebench.connect.websocket.session import PcmStream
from voicebench.log.time import RATE

_IS_ULAW = {"pcm": False, "pcm_s16le": False, "ulaw": True, "mulaw": True}
_RATES = range(8000, 48_001)


class WireAudio:
    def __init__(self, encoding: str, rate: int) -> None:
        """Raises `ValueError` for a format that we lack."""
        if encoding not in _IS_ULAW or rate not in _RATES:
            raise ValueError(f"unknown audio format {encoding} at {rate} Hz")
        self._is_ulaw, self._rate = _IS_ULAW[encoding], rate
        self._to_wire = Resampler(RATE, rate)
        self.restart()

    def restart(self) -> None:
        """Keeps the end of one reply out of the next."""
        self._from_wire, self._pcm = Resampler(self._rate, RATE), PcmStream()

    def encode(self, frame: Audio) -> bytes:
        audio = self._to_wire.push(frame)
        return encode_ulaw(audio) if self._is_ulaw else to_pcm16(audio)

    def decode(self, data: bytes) -> Audio:
        return self._from_wire.push(decode_ulaw(data) if self._is_ulaw else self._pcm.push(data))
