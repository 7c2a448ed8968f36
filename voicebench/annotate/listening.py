"""Listens to the agent's side of a call's recording, and stores what it finds."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import soundfile

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio
from voicebench.errors import InputError
from voicebench.files import adapter, validate, write_atomically
from voicebench.log.call_log import LISTENING, RECORDING, CallLog, read_versioned
from voicebench.log.time import RATE, Samples, ms
from voicebench.score.listening import FORMAT, Listening
from voicebench.speech.models import chosen_whisper
from voicebench.speech.verification import VERSION, verify_utterance

_MARGIN = ms(250)  # an utterance's own times may be estimates


def load_listening(folder: Path) -> Listening | None:
    path = folder / LISTENING
    return validate(Listening, read_versioned(path, FORMAT), path) if path.is_file() else None


def can_listen(folder: Path, log: CallLog) -> bool:
    return not log.is_text and (folder / RECORDING).is_file()


class RecordingListener:
    """Its methods block. What is stored is not worked out again, unless the method has changed since."""

    def __init__(self, folder: Path, log: CallLog) -> None:
        self._folder, self._log = folder, log
        stored = load_listening(folder)
        is_current = stored and stored.version == VERSION
        self.found = stored if stored and is_current else Listening(recogniser=chosen_whisper())

    def verify(self, wanted: Iterable[int]) -> bool:
        """Tests the transcripts of these utterances against the audio. Returns whether any was new."""
        turns, new = self._log.utterances("agent"), set(wanted) - self.found.verified.keys()
        pending = [said for said in turns if said.seq in new and not (said.recognised or said.verified)]
        for said in pending:
            start = max([said.at - _MARGIN, 0, *(other.end for other in turns if other.end <= said.at)])
            end = min([said.end + _MARGIN, *(other.at for other in turns if other.at >= said.end)])
            self.found.verified[said.seq] = verify_utterance(said, self._agent_audio(start, end), start)
        return bool(pending)

    def store(self) -> None:
        write_atomically(self._folder / LISTENING, json.dumps(adapter(Listening).dump_python(self.found)))

    def _agent_audio(self, start: Samples, end: Samples) -> Audio:
        path = self._folder / RECORDING
        try:
            with soundfile.SoundFile(path) as sound:
                rate = sound.samplerate
                sound.seek(min(start * rate // RATE, sound.frames))
                samples = sound.read(max(0, end - start) * rate // RATE, dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise InputError(f"{path}: cannot be listened to. {error} Use --listen off.") from error
        return resample(np.ascontiguousarray(samples[:, -1]), rate, RATE)
