"""Pipecat's own websocket, with its `ProtobufFrameSerializer`."""

from dataclasses import replace

from voicebench.audio.codecs import Resampler
from voicebench.audio.frames import Audio
from voicebench.connect.link import CallOver, Cleared, Host
from voicebench.connect.pipecat.frames import AudioChunk, audio_frame, message_frame, read_frame
from voicebench.connect.pipecat.links import PipecatTransport, Received
from voicebench.connect.pipecat.rtvi import read_message
from voicebench.connect.websocket.json_socket import JsonSocket, Message, SocketEndpoint
from voicebench.log.time import RATE


class ProtobufSocket(PipecatTransport):
    def __init__(self, endpoint: SocketEndpoint, input_rate: int) -> None:
        self._endpoint = endpoint
        self._input_rate, self._to_bot = input_rate, Resampler(RATE, input_rate)
        self._output_rate, self._from_bot = RATE, Resampler(RATE, RATE)
        self._socket: JsonSocket | None = None

    async def open(self, host: Host, parameters: dict[str, str]) -> None:
        # Headers, as a bot needs its tools before it builds the pipeline that reads messages.
        own = {f"X-{name.replace('_', '-').title()}": value for name, value in parameters.items()}
        self._socket = await JsonSocket.open(
            replace(self._endpoint, headers={**own, **self._endpoint.headers})
        )

    def send(self, message: Message) -> None:
        assert self._socket
        self._socket.send(message_frame(message))

    def send_audio(self, frame: Audio) -> None:
        assert self._socket
        if len(audio := self._to_bot.push(frame)):
            self._socket.send(audio_frame(audio, self._input_rate))

    async def receive(self) -> Received:
        assert self._socket
        while True:
            data = (await self._socket.receive()).get("data")
            try:
                frame = read_frame(data) if isinstance(data, bytes) else None
            except ValueError as error:
                raise CallOver("agent_error", f"The bot sent a malformed frame: {error}.") from None
            if isinstance(frame, AudioChunk):
                if frame.rate != self._output_rate:
                    self._output_rate, self._from_bot = frame.rate, Resampler(frame.rate, RATE)
                return self._from_bot.push(frame.audio)
            if isinstance(frame, Cleared):
                self._from_bot = Resampler(self._output_rate, RATE)
                return frame
            if frame and (message := read_message(frame)):
                return message

    async def outage(self) -> str | None:
        return await self._socket.other_kind() if self._socket else None

    async def close(self) -> None:
        if self._socket:
            await self._socket.close()
