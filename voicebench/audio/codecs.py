"""G.711, changes of sample rate, and audio files."""

import shutil
from collections.abc import Callable
from functools import cache
from math import gcd
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
import soxr
from numpy.typing import NDArray

from voicebench.audio.filters import Curve, Polyphase, low_pass
from voicebench.audio.frames import Audio, to_pcm16
from voicebench.errors import InputError
from voicebench.log.time import RATE

Law: TypeAlias = Literal["ulaw", "alaw"]

G711_RATE = 8000
MAX_AUDIO_SECONDS = 4 * 3600

_DELAY_IN_SLOW_SAMPLES = 16  # 2 ms at 8 kHz
_LARGEST_POLYPHASE = 200_000  # up * down; every common pair of rates is below it
_FFMPEG_ENDINGS = {".m4a", ".mp4", ".aac", ".webm", ".wma", ".amr", ".3gp", ".mov", ".mka"}
ENDINGS = {
    ".wav",
    ".wave",
    ".flac",
    ".mp3",
    ".ogg",
    ".oga",
    ".opus",
    ".aif",
    ".aiff",
    ".au",
} | _FFMPEG_ENDINGS


@cache
def _codes(law: Law) -> NDArray[np.uint8]:
    """The code of each 16-bit sample, from -32768 up."""
    pcm = np.arange(-32768, 32768)
    if law == "ulaw":
        size = np.minimum(np.abs(pcm >> 2) + 33, 0x1FFF)
        segment = np.frexp(size)[1] - 6
        code = (segment << 4 | size >> (segment + 1) & 15) ^ np.where(pcm < 0, 0x7F, 0xFF)
    else:
        size = np.where(pcm < 0, ~pcm, pcm) >> 3
        segment = np.maximum(np.frexp(size)[1] - 5, 0)
        code = (segment << 4 | size >> np.maximum(segment, 1) & 15) ^ np.where(pcm < 0, 0x55, 0xD5)
    return np.asarray(code, np.uint8)


@cache
def _levels(law: Law) -> Audio:
    """The sample that each code stands for."""
    code = np.arange(256) ^ (0xFF if law == "ulaw" else 0xD5)
    segment, step = code >> 4 & 7, code & 15
    if law == "ulaw":
        size = ((step * 8 + 132) << segment) - 132
    else:
        size = np.where(segment, (step * 16 + 264) << np.maximum(segment - 1, 0), step * 16 + 8)
    return np.asarray(np.where(code & 0x80, -size, size) / 32768, np.float32)


@cache
def round_trip_table(law: Law) -> Audio:
    """Each 16-bit sample, from -32768 up, after encoding and decoding."""
    table: Audio = _levels(law)[_codes(law)]
    return table


def _encode(audio: Audio, law: Law) -> bytes:
    return bytes(_codes(law).take(np.frombuffer(to_pcm16(audio), "<u2") ^ 0x8000))


def encode_ulaw(audio: Audio) -> bytes:
    return _encode(audio, "ulaw")


def encode_alaw(audio: Audio) -> bytes:
    return _encode(audio, "alaw")


def decode_ulaw(data: bytes) -> Audio:
    return _levels("ulaw").take(np.frombuffer(data, np.uint8))


def decode_alaw(data: bytes) -> Audio:
    return _levels("alaw").take(np.frombuffer(data, np.uint8))


def resample(audio: Audio, from_rate: int, to_rate: int) -> Audio:
    """A whole clip at another rate, with no delay."""
    audio = np.ascontiguousarray(audio, np.float32)
    return audio if from_rate == to_rate else np.asarray(soxr.resample(audio, from_rate, to_rate))


@cache
def resampling_taps(factor: int) -> Curve:
    return low_pass(0.5 / factor, _DELAY_IN_SLOW_SAMPLES * factor)


class Resampler:
    """Changes the rate of a stream, with a steady delay of 16 samples of the slower rate.

    soxr's own stream gives its output in lumps, which would show as jitter in measured latency.
    It serves only for odd pairs of rates, whose filter bank would be huge.
    """

    def __init__(self, from_rate: int, to_rate: int) -> None:
        common = gcd(from_rate, to_rate)
        up, down = to_rate // common, from_rate // common
        self._convert: Callable[[Audio], Audio]
        if up == down:
            self._convert = np.asarray
        elif up * down > _LARGEST_POLYPHASE:
            self._convert = soxr.ResampleStream(from_rate, to_rate, 1).resample_chunk
        else:
            self._convert = Polyphase(resampling_taps(max(up, down)), up, down).push

    def push(self, audio: Audio) -> Audio:
        return self._convert(np.ascontiguousarray(audio, np.float32))


def read_audio(path: Path | str) -> tuple[list[Audio], int]:
    """Each channel of an audio file at the bus rate, and the rate that the file had."""
    import soundfile

    path = Path(path)
    try:
        with path.open("rb") as file, soundfile.SoundFile(file.fileno(), closefd=False) as sound:
            rate = sound.samplerate
            _check_length(path, sound.frames / rate)
            samples = sound.read(dtype="float32", always_2d=True)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from error
    except soundfile.SoundFileError:
        samples, rate = _read_with_ffmpeg(path)
    if not samples.size:
        raise InputError(f"{path}: holds no audio.")
    samples = np.nan_to_num(samples, copy=False, posinf=0, neginf=0)
    # Float files may go past full scale, and some hold 16-bit values as they are.
    samples /= max(1.0, samples.max(), -samples.min())
    return [resample(channel, rate, RATE) for channel in samples.T], rate


def _check_length(path: Path, length: float) -> None:
    if length > MAX_AUDIO_SECONDS:
        raise InputError(f"{path}: longer than the limit of {MAX_AUDIO_SECONDS // 3600} hours.")


def _read_with_ffmpeg(path: Path) -> tuple[Audio, int]:
    unreadable = InputError(f"{path}: not audio, or damaged. WAV, FLAC, MP3, Ogg and M4A can be read.")
    if not (shutil.which("ffmpeg") and shutil.which("ffprobe")):
        if path.suffix.lower() not in _FFMPEG_ENDINGS:
            raise unreadable
        raise InputError(
            f"{path}: reading {path.suffix} needs ffmpeg, which is not on the PATH. "
            "Install it, or convert the file to WAV, FLAC or MP3."
        )
    from pydub import AudioSegment
    from pydub.exceptions import PydubException

    try:
        # An absolute path cannot be taken for one of ffmpeg's options or protocols.
        sound = AudioSegment.from_file(str(path.absolute()), duration=MAX_AUDIO_SECONDS + 1)
    except (PydubException, LookupError, ValueError, OSError) as error:
        raise unreadable from error
    _check_length(path, sound.duration_seconds)
    samples = np.array(sound.get_array_of_samples(), np.float32) / np.float32(sound.max_possible_amplitude)
    return samples.reshape(-1, sound.channels), sound.frame_rate
