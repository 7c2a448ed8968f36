"""The caller's voice from an OpenAI-compatible speech endpoint."""

import asyncio
import io
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio, from_pcm16, to_pcm16
from voicebench.audio.profiles import Profile
from voicebench.call.word_times import estimate_words, sounding_span
from voicebench.caller.voice import CallerVoice
from voicebench.language.spoken_forms import spoken
from voicebench.llm.chat import Meter
from voicebench.llm.client import BlockingClient
from voicebench.llm.endpoint import ModelEndpoint
from voicebench.log.events import Event, Usage
from voicebench.log.seeds import derive_seed
from voicebench.log.time import RATE, Samples, seconds
from voicebench.speech import phrase_cache
from voicebench.speech.synthesiser import levelled
from voicebench.speech.tts import Spoken, Voice

_TIMEOUT_SECONDS = 60


class SpeechService:
    """A speech endpoint that all the calls of a process share. Each call's seed picks one of its voices."""

    def __init__(self, endpoint: ModelEndpoint, voices: tuple[str, ...]) -> None:
        self.endpoint, self.voices = endpoint, voices
        self.client = BlockingClient(endpoint, _TIMEOUT_SECONDS)


class EndpointVoice(CallerVoice):
    """Of the profile's voice settings, only the rate applies."""

    is_local = False

    def __init__(
        self,
        service: SpeechService,
        profile: Profile,
        seed: int,
        record: Callable[[Event], None],
        now: Callable[[], Samples],
    ) -> None:
        super().__init__(profile, seed, self._synthesise)
        self._endpoint, self._client = service.endpoint, service.client
        self._name = random.Random(derive_seed(seed, "voice")).choice(service.voices)
        loop = asyncio.get_running_loop()

        def record_unless_over(event: Event) -> None:
            with suppress(ValueError):  # the call has ended, and its log is closed
                record(event)

        def from_thread(event: Event) -> None:
            loop.call_soon_threadsafe(record_unless_over, event)

        self._meter = Meter("caller", from_thread, now)

    @property
    def conditions(self) -> dict[str, Any]:
        return {"voice": f"{self._endpoint.model}:{self._name}", "rate": self.voice.rate}

    def _synthesise(self, text: str, voice: Voice) -> Spoken:
        request = {"input": spoken(text), "voice": self._name, "speed": voice.rate, "response_format": "wav"}
        key = repr((self._endpoint.base_url, self._endpoint.label, request))
        audio = from_pcm16(phrase_cache.cached(key, lambda: to_pcm16(self._fetch(request))))
        return Spoken(audio, tuple(estimate_words(text.split(), audio, whole=True)), "estimate")

    def _fetch(self, request: dict[str, Any]) -> Audio:
        """Runs on the synthesiser's thread."""
        import soundfile

        content = self._client.post("/audio/speech", request, self._meter.waiting)
        try:
            samples, rate = soundfile.read(io.BytesIO(content), dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            raise self._client.failure("sent something that is no WAV audio") from None
        audio = resample(samples.mean(axis=1), rate, RATE)
        length = round(seconds(len(audio)), 3)
        self._meter.record(Usage(at=0, role="caller", model=self._endpoint.model, audio_seconds=length))
        # Silence at either end would be taken for the caller's turn.
        if (span := sounding_span(audio)) is None:
            raise self._client.failure("sent only silence")
        return levelled(audio[span[0] : span[1]])
