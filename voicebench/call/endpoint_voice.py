"""The caller's voice from a speech service."""

import asyncio
import json
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from voicebench.audio.frames import from_pcm16, to_pcm16
from voicebench.audio.profiles import Profile
from voicebench.call.word_times import estimate_words, sounding_span
from voicebench.caller.voice import CallerVoice
from voicebench.language.spoken_forms import spoken
from voicebench.llm.chat import Meter
from voicebench.log.events import Event
from voicebench.log.seeds import derive_seed
from voicebench.log.time import Samples
from voicebench.speech import phrase_cache
from voicebench.speech.services import SpeechService
from voicebench.speech.synthesiser import levelled
from voicebench.speech.tts import Spoken, Voice, is_voiced, written_words


class EndpointVoice(CallerVoice):
    """Of the profile's voice settings, the rate applies, and an accent that has a voice of this service."""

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
        self._service, self._accented = service, profile.caller.voices_for(self.accent, service.kind)
        self._name = random.Random(derive_seed(seed, "voice")).choice(self._accented or service.voices)
        loop = asyncio.get_running_loop()

        def record_unless_over(event: Event) -> None:
            with suppress(ValueError):  # the call has ended, and its log is closed
                record(event)

        def from_thread(event: Event) -> None:
            loop.call_soon_threadsafe(record_unless_over, event)

        self._meter = Meter("caller", from_thread, now)

    @property
    def conditions(self) -> dict[str, Any]:
        accent = {"accent": self.accent} if self._accented else {}
        rate = self._service.rate_for(self.voice.rate)
        return {"voice": f"{self._service.endpoint.model}:{self._name}", **accent, "rate": rate}

    def _synthesise(self, text: str, voice: Voice) -> Spoken:
        """The key has the rate as asked for, so a repeat is a new take even where the rate is fixed."""
        said, endpoint = spoken(text), self._service.endpoint
        key = repr((endpoint.base_url, endpoint.label, self._name, voice.rate, said))
        header, _, pcm = phrase_cache.cached(key, lambda: self._fetch(said, voice.rate)).partition(b"\n")
        (timing, spans), audio = json.loads(header), from_pcm16(pcm)
        words = written_words(text, spans) if spans else estimate_words(text.split(), audio, whole=True)
        return Spoken(audio, tuple(words), timing)

    def _fetch(self, said: str, rate: float) -> bytes:
        """The phrase in its stored form. Runs on the synthesiser's thread."""
        take = self._service.fetch(said, self._name, self._service.rate_for(rate), self._meter)
        # Silence at either end would be taken for the caller's turn.
        if (sound := sounding_span(take.audio)) is None:
            raise self._service.failure("sent only silence")
        audio = levelled(take.audio[sound[0] : sound[1]])
        voiced = [(word.start, word.end) for word in take.words if is_voiced(word.text)]
        spans = np.clip(np.array(voiced, int) - sound[0], 0, len(audio)).tolist()
        if spans:
            spans[0][0], spans[-1][1] = 0, len(audio)
        return json.dumps([take.timing, spans]).encode() + b"\n" + to_pcm16(audio)
