"""The seconds of a recording around a finding or a defect."""

import io
from pathlib import Path

import soundfile

from voicebench.errors import InputError
from voicebench.score.audit import Finding
from voicebench.score.defects.defect import Defect

FORMATS = {".wav": "WAV", ".flac": "FLAC", ".mp3": "MP3", ".ogg": "OGG"}

_MARGIN = 1.0  # seconds on each side


def clip(recording: Path, found: Finding | Defect, ending: str) -> bytes:
    if ending not in FORMATS:
        raise InputError(f"A clip cannot be written as {ending}. End its name in {', '.join(FORMATS)}.")
    try:
        with soundfile.SoundFile(recording) as sound:
            rate, length = sound.samplerate, sound.frames
            # A write that came after the hang-up still gets the call's last seconds.
            start = max(0, round((min(found.at, length / rate - _MARGIN) - _MARGIN) * rate))
            sound.seek(start)
            samples = sound.read(round((found.end + _MARGIN) * rate) - start, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise InputError(f"{recording}: missing, or not audio.") from error
    content = io.BytesIO()
    with soundfile.SoundFile(content, "w", rate, samples.shape[1], format=FORMATS[ending]) as file:
        # The Vorbis encoder overflows its stack on one long block.
        for at in range(0, len(samples), rate):
            file.write(samples[at : at + rate])
    return content.getvalue()
