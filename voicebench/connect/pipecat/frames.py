"""Pipecat's protobuf frames, declared here so that Pipecat need not be installed."""

import json
from typing import Any, NamedTuple

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError

from voicebench.audio.frames import Audio, from_pcm16, to_pcm16
from voicebench.connect.link import Cleared
from voicebench.connect.websocket.json_socket import Message

_WAV_HEADER = 44  # bytes before each chunk, from a bot with `add_wav_header`
_Field = descriptor_pb2.FieldDescriptorProto
# The kinds of frame that we use. Each has its number in `Frame`, and its fields' numbers and types.
_KINDS = {
    "audio": (
        2,
        {
            "audio": (3, _Field.TYPE_BYTES),
            "sample_rate": (4, _Field.TYPE_UINT32),
            "num_channels": (5, _Field.TYPE_UINT32),
        },
    ),
    "message": (4, {"data": (1, _Field.TYPE_STRING)}),
    "interruption": (5, {}),
}


def _frame_class() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="frames.proto", syntax="proto3")
    frame = file.message_type.add(name="Frame")
    frame.oneof_decl.add(name="frame")
    for kind, (number, fields) in _KINDS.items():
        frame.field.add(
            name=kind, number=number, type=_Field.TYPE_MESSAGE, type_name=f".{kind}", oneof_index=0
        )
        declared = file.message_type.add(name=kind)
        for name, (field_number, field_type) in fields.items():
            declared.field.add(name=name, number=field_number, type=field_type)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Frame"))


_Frame = _frame_class()


class AudioChunk(NamedTuple):
    audio: Audio  # mono
    rate: int


def audio_frame(audio: Audio, rate: int) -> bytes:
    frame = _Frame(audio={"audio": to_pcm16(audio), "sample_rate": rate, "num_channels": 1})
    return bytes(frame.SerializeToString())


def message_frame(message: Message) -> bytes:
    return bytes(_Frame(message={"data": json.dumps(message)}).SerializeToString())


def read_frame(data: bytes) -> AudioChunk | Cleared | str | None:
    """Audio, an interruption, a message's JSON, or None for another kind. Raises `ValueError`."""
    try:
        frame = _Frame.FromString(data)
    except DecodeError:
        raise ValueError("it is no protobuf frame") from None
    match frame.WhichOneof("frame"):
        case "audio":
            return _chunk(frame.audio.audio, frame.audio.sample_rate, frame.audio.num_channels)
        case "message":
            return str(frame.message.data)
        case "interruption":
            return Cleared()
    return None


def _chunk(pcm: bytes, rate: int, channels: int) -> AudioChunk:
    if pcm.startswith(b"RIFF") and pcm[8:12] == b"WAVE":
        pcm = pcm[_WAV_HEADER:]
    if not 8000 <= rate <= 96_000 or channels not in (1, 2) or len(pcm) % (2 * channels):
        raise ValueError(f"it has {len(pcm)} bytes of audio at {rate} Hz, in {channels} channels")
    return AudioChunk(from_pcm16(pcm).reshape(-1, channels).mean(axis=1), rate)
