"""Listens to the agent's side of a call's recording, and stores what it finds."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio, silence
from voicebench.errors import InputError
from voicebench.files import adapter, validate, write_atomically
from voicebench.log.call_log import LISTENING, RECORDING, CallLog, read_versioned
from voicebench.log.damage import unless_damaged
from voicebench.log.events import Speech, Utterance
from voicebench.log.time import RATE, Samples, ms
from voicebench.score.listening import FORMAT, Listening
from voicebench.speech import stretches
from voicebench.speech.acoustics import BAND_RATE, voicing
from voicebench.speech.formants import SPEEDS
from voicebench.speech.models import chosen_whisper
from voicebench.speech.pieces import recognise_in_pieces
from voicebench.speech.verification import VERSION, verify_utterance

_MARGIN = ms(250)  # an utterance's own times may be estimates
_SHORTEST_APART = ms(600)
_BLOCK_SECONDS = 20
_CALLERS_SPANS = 3  # enough to know the level


def load_listening(folder: Path) -> Listening | None:
    path = folder / LISTENING
    then = "`regrade` listens to the recording again"
    return unless_damaged(path, lambda: _listening_in(path), then)


def _listening_in(path: Path) -> Listening:
    listening = validate(Listening, read_versioned(path, FORMAT), path)
    for voice in (each.voice for each in listening.stretches):
        if voice.voiced and not (1 <= voice.pitch < RATE and len(voice.speeds) == len(SPEEDS)):
            raise InputError(f"{path}: a voiced stretch lacks its pitch or its speeds.")
    return listening


def can_listen(folder: Path, log: CallLog) -> bool:
    return not log.is_text and (folder / RECORDING).is_file()


class RecordingListener:
    """Its methods block. What is stored is not worked out again, unless the method has changed since."""

    def __init__(self, folder: Path, log: CallLog) -> None:
        self._folder, self._log = folder, log
        stored = load_listening(folder)
        is_current = stored and stored.version == VERSION
        self.found = stored if stored and is_current else Listening(recogniser=chosen_whisper())

    def verify(self, wanted: Iterable[int]) -> None:
        """Tests the transcripts of these utterances against the audio."""
        turns, new = self._log.utterances("agent"), set(wanted) - self.found.verified.keys()
        pending = [said for said in turns if said.seq in new and not (said.recognised or said.verified)]
        for said in pending:
            start, end = self._span(said)
            self.found.verified[said.seq] = verify_utterance(said, self._agent_audio(start, end), start)

    def measure(self) -> None:
        """Takes the cheap measures of all the agent's sound."""
        if self.found.measures_version == stretches.VERSION:
            return
        caller, agent = self._tracks()
        self.found.stretches = list(stretches.measure(agent, caller, list(self._sounds())))
        spans = [each for each in self._log.of(Speech) if each.speaker == "caller"]
        levels = sorted(
            voicing(caller[each.at * BAND_RATE // RATE : each.end * BAND_RATE // RATE]).level
            for each in sorted(spans, key=lambda each: each.at - each.end)[:_CALLERS_SPANS]
        )
        self.found.caller_level = levels[len(levels) // 2] if levels else None
        self.found.measures_version = stretches.VERSION

    def rehear(self, wanted: Iterable[int]) -> None:
        """Recognises these utterances afresh, for what their words so far may have left out."""
        new = set(wanted) - self.found.reheard.keys()
        for said in self._log.utterances("agent"):
            if said.seq in new:
                self.found.reheard[said.seq] = recognise_in_pieces(self._agent_audio(*self._span(said)))

    def store(self) -> None:
        write_atomically(self._folder / LISTENING, json.dumps(adapter(Listening).dump_python(self.found)))

    def _span(self, said: Utterance) -> tuple[Samples, Samples]:
        turns = self._log.utterances("agent")
        start = max([said.at - _MARGIN, 0, *(other.end for other in turns if other.end <= said.at)])
        return start, min([said.end + _MARGIN, *(other.at for other in turns if other.at >= said.end)])

    def _sounds(self) -> Iterator[tuple[Samples, Samples]]:
        """The logged spans of sound, split where words begin or end, as a chime may run into them."""
        edges = sorted(edge for said in self._log.utterances("agent") for edge in (said.at, said.end))
        for sound in self._log.of(Speech):
            if sound.speaker == "agent":
                start = sound.at
                for edge in edges:
                    if start + _SHORTEST_APART <= edge <= sound.end - _SHORTEST_APART:
                        yield start, edge
                        start = edge
                yield start, sound.end

    def _tracks(self) -> tuple[Audio, Audio]:
        """The caller's and the agent's, at `BAND_RATE`. Only levels are taken from the caller's."""
        callers, agents = [silence(0)], [silence(0)]
        with self._recording() as sound:
            rate = sound.samplerate
            stream = soxr.ResampleStream(rate, BAND_RATE, 1)
            for block in sound.blocks(_BLOCK_SECONDS * rate, dtype="float32", always_2d=True):
                callers.append(block[:: max(1, rate // BAND_RATE), 0].copy())
                agents.append(stream.resample_chunk(np.ascontiguousarray(block[:, -1])))
            agents.append(stream.resample_chunk(silence(0), last=True))
        return np.concatenate(callers), np.concatenate(agents)

    def _agent_audio(self, start: Samples, end: Samples) -> Audio:
        with self._recording() as sound:
            rate = sound.samplerate
            sound.seek(min(start * rate // RATE, sound.frames))
            samples = sound.read(max(0, end - start) * rate // RATE, dtype="float32", always_2d=True)
        return resample(np.ascontiguousarray(samples[:, -1]), rate, RATE)

    @contextmanager
    def _recording(self) -> Iterator[soundfile.SoundFile]:
        path = self._folder / RECORDING
        try:
            with soundfile.SoundFile(path) as sound:
                yield sound
        except soundfile.SoundFileError as error:
            raise InputError(f"{path}: cannot be listened to. {error} Use --listen off.") from error
