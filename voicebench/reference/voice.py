"""The audio side of a session: codecs, the voice detector, and the floor's actions as events."""

from base64 import b64encode
from collections.abc import Callable

import numpy as np

from voicebench.audio import codecs
from voicebench.audio.frames import Audio, from_pcm16, silence, to_pcm16
from voicebench.log.time import FRAME, RATE, Samples
from voicebench.reference.dialogue import Dialogue, Playbook
from voicebench.reference.echo import EchoSuppressor
from voicebench.reference.floor import AgentFloor, GiveWay, Recognise, ReportHeard, Speak, Synthesise
from voicebench.reference.phrases import plain
from voicebench.reference.requests import AudioFormat
from voicebench.reference.steps import UseTool
from voicebench.reference.wire import Event, Wire
from voicebench.speech.recognition import recognise
from voicebench.speech.tts import Spoken, synthesise
from voicebench.speech.vad import VoiceDetector, has_voice
from voicebench.speech.voices import AGENT_VOICE

_DELTA_BYTES = 4 * 2 * RATE
_CODECS: dict[AudioFormat, tuple[int, Callable[[bytes], Audio], Callable[[Audio], bytes]]] = {
    "audio/pcm": (RATE, from_pcm16, to_pcm16),
    "audio/pcmu": (codecs.G711_RATE, codecs.decode_ulaw, codecs.encode_ulaw),
    "audio/pcma": (codecs.G711_RATE, codecs.decode_alaw, codecs.encode_alaw),
}


def warm_up() -> None:
    """Blocks. Loads the voice detector, the one model that is small enough to run on the event loop."""
    has_voice(silence(FRAME))


class AudioSession:
    def __init__(
        self,
        playbook: Playbook,
        call: Dialogue,
        wire: Wire,
        formats: tuple[AudioFormat, AudioFormat],
        seed: int | None,
    ) -> None:
        self.floor = AgentFloor(playbook, call, seed)
        self._hint, self._wire, self._simulated = playbook.hint, wire, seed is not None
        input_rate, self._decode, _ = _CODECS[formats[0]]
        self._output_rate, _, self._encode = _CODECS[formats[1]]
        self._resampler = codecs.Resampler(input_rate, RATE)
        self._detector = VoiceDetector()
        self._echo, self._hears_itself = EchoSuppressor(), call.flaw == "hears_itself"
        self._spare = silence(0)

    def hear(self, data: bytes) -> None:
        audio = self._resampler.push(self._decode(data))
        if len(self._spare):
            audio = np.concatenate([self._spare, audio])
        whole = len(audio) - len(audio) % FRAME
        self._spare = audio[whole:]
        for start in range(0, whole, FRAME):
            frame = audio[start : start + FRAME]
            had_echo = self._echo.delay is not None
            self.floor.endpointer.push(*self._echo.push(frame, self._detector.push(frame)))
            if self._echo.delay is not None and not had_echo:
                self.floor.endpointer.forget()  # the sound that gave the echo away

    def poll(self, until: Samples | None = None) -> tuple[list[Event], list[Recognise | Synthesise]]:
        """Events to send, and jobs for `work`."""
        events: list[Event] = []
        jobs: list[Recognise | Synthesise] = []
        for at, action in self.floor.poll(until or self.floor.endpointer.now + 1):
            if isinstance(action, Speak) and not self._hears_itself:
                self._echo.spoke(at, action.spoken.audio)
            elif isinstance(action, GiveWay):
                self._echo.stopped(at)
            if isinstance(action, Recognise | Synthesise):
                jobs.append(action)
            else:
                stamp = {"voicebench_at": at} if self._simulated else {}
                events += (event | stamp for event in self._events(action))
        return events, jobs

    def work(self, job: Recognise | Synthesise) -> Callable[[], None]:
        """Runs an ASR or TTS job, blocking and touching no state.

        Returns a function that hands the floor its result.
        """
        if isinstance(job, Synthesise):
            spoken = synthesise(job.text, AGENT_VOICE)
            return lambda: self.floor.synthesised(job, spoken)
        hint = job.hint or self._hint
        text = recognise(job.stretch.audio, prompt=hint).text
        if text and plain(text) in plain(hint):  # Whisper sometimes gives its prompt back
            text = recognise(job.stretch.audio).text
        return lambda: self.floor.recognised(job, text)

    def _events(self, action: Speak | GiveWay | ReportHeard | UseTool) -> list[Event]:
        match action:
            case Speak(text, spoken):
                words = [[word.start, word.end] for word in spoken.words]
                return self._wire.speech(text, words, self._chunks(spoken))
            case GiveWay(onset):
                return self._wire.speech_started(onset)
            case ReportHeard(text, start, end):
                return self._wire.heard(text, start, end)
        return self._wire.tool_call(action)

    def _chunks(self, spoken: Spoken) -> list[str]:
        data = self._encode(codecs.resample(spoken.audio, RATE, self._output_rate))
        starts = range(0, len(data), _DELTA_BYTES)
        return [b64encode(data[start : start + _DELTA_BYTES]).decode() for start in starts]
