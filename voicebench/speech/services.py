"""Servers that synthesise speech: ElevenLabs, Gemini, and any with OpenAI's protocol."""

import asyncio
import base64
import io
import os
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, ClassVar
from urllib.parse import quote

from voicebench.addresses import check_url, environment_key
from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio, from_pcm16
from voicebench.errors import InputError
from voicebench.llm.chat import Meter
from voicebench.llm.client import BlockingClient, ModelError
from voicebench.llm.endpoint import ModelEndpoint, endpoint_for
from voicebench.llm.fields import ExtraFields, merged, secrets_in
from voicebench.llm.rest import ELEVENLABS_KEYS, ELEVENLABS_URL, GEMINI_KEYS, GEMINI_URL, RestApi
from voicebench.log.events import Usage, Word, WordTiming
from voicebench.log.time import RATE, from_seconds, seconds
from voicebench.speech.character_times import words_from_characters
from voicebench.speech.recognition import align
from voicebench.speech.verification import may_be_too_short
from voicebench.speech.voices import SERVICE_RATES, service_kind

_TIMEOUT_SECONDS = 60
_OWN_KEY = "VOICEBENCH_CALLER_VOICE_API_KEY"
_GEMINI_TRIES = 3


@dataclass(frozen=True, slots=True)
class Take:
    """A phrase as it came. If it is timed, `words` has one for each token of its text."""

    audio: Audio
    words: tuple[Word, ...] = ()
    timing: WordTiming = "estimate"


class SpeechService(ABC):
    """All the calls of a process share one. Each call's seed picks one of its voices."""

    def __init__(self, kind: str, endpoint: ModelEndpoint, voices: tuple[str, ...]) -> None:
        self.kind, self.endpoint, self.voices = kind, endpoint, voices

    @abstractmethod
    def fetch(self, text: str, voice: str, rate: float, meter: Meter) -> Take:
        """Blocks. Raises `ModelError` or `RequestRefused`."""

    @abstractmethod
    def failure(self, problem: str) -> ModelError: ...

    def rate_for(self, wanted: float) -> float:
        slowest, fastest = SERVICE_RATES[self.kind]
        return min(max(wanted, slowest), fastest)

    def _usage(self, audio: Audio) -> Usage:
        length = round(seconds(len(audio)), 3)
        return Usage(at=0, role="caller", model=self.endpoint.model, audio_seconds=length)

    def _from_wav(self, content: bytes) -> Audio:
        import soundfile

        try:
            samples, rate = soundfile.read(io.BytesIO(content), dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            raise self.failure("sent something that is no WAV audio") from None
        return resample(samples.mean(axis=1), rate, RATE)


class CompatibleSpeech(SpeechService):
    def __init__(self, kind: str, endpoint: ModelEndpoint, voices: tuple[str, ...]) -> None:
        super().__init__(kind, endpoint, voices)
        self._client = BlockingClient(endpoint, _TIMEOUT_SECONDS)

    def fetch(self, text: str, voice: str, rate: float, meter: Meter) -> Take:
        request = {"input": text, "voice": voice, "speed": rate, "response_format": "wav"}
        audio = self._from_wav(self._client.post("/audio/speech", request, meter.waiting))
        meter.record(self._usage(audio))
        return Take(audio)

    def failure(self, problem: str) -> ModelError:
        return self._client.failure(problem)


class _VendorSpeech(SpeechService):
    vendor: ClassVar[str]
    own_url: ClassVar[str]
    url_name: ClassVar[str] = ""  # a variable that its SDK reads
    key_names: ClassVar[tuple[str, ...]]
    key_header: ClassVar[str]

    def __init__(self, kind: str, endpoint: ModelEndpoint, voices: tuple[str, ...]) -> None:
        super().__init__(kind, endpoint, voices)
        headers, secrets = {self.key_header: endpoint.key}, tuple(secrets_in(endpoint.fields))
        self._api = RestApi(self.vendor, endpoint.base_url, headers, secrets)

    def failure(self, problem: str) -> ModelError:
        return self._api.failure(problem)

    def _post(self, path: str, body: dict[str, Any], meter: Meter, **query: str) -> dict[str, Any]:
        request = merged(body, self.endpoint.fields)
        return asyncio.run(self._api.request(path, request, query=query, on_wait=meter.waiting))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise self.failure(f"sent a malformed answer ({error!r})") from None


class ElevenLabsSpeech(_VendorSpeech):
    vendor, own_url, key_names, key_header = "ElevenLabs", ELEVENLABS_URL, ELEVENLABS_KEYS, "xi-api-key"

    def fetch(self, text: str, voice: str, rate: float, meter: Meter) -> Take:
        request: dict[str, Any] = {"text": text, "model_id": self.endpoint.model}
        if rate != 1:  # any settings replace those stored with the voice
            request["voice_settings"] = {"speed": rate}
        path = f"/v1/text-to-speech/{quote(voice, safe='')}/with-timestamps"
        answer = self._post(path, request, meter, output_format=f"pcm_{RATE}")
        with self._reading():
            audio = from_pcm16(base64.b64decode(answer["audio_base64"], validate=True))
            meter.record(replace(self._usage(audio), characters=len(text)))
            timed = words_from_characters(text, _characters_in(answer.get("alignment")))
        if timed and timed[0][-1].start < len(audio):
            return Take(audio, tuple(timed[0]), "synthesiser")
        return _aligned(audio, text)


class GeminiSpeech(_VendorSpeech):
    vendor, own_url, key_names, key_header = "Gemini", GEMINI_URL, GEMINI_KEYS, "x-goog-api-key"
    url_name = "GOOGLE_GEMINI_BASE_URL"

    def fetch(self, text: str, voice: str, rate: float, meter: Meter) -> Take:
        """A language model speaks, and may stop early or say nothing. The agent must not get such a take."""
        is_stored = voice.startswith("voice_")
        chosen = {"voice": voice} if is_stored else {"prebuiltVoiceConfig": {"voiceName": voice}}
        request = {
            "contents": [{"role": "user", "parts": [{"text": text}]}],
            "generationConfig": {"responseModalities": ["AUDIO"], "speechConfig": {"voiceConfig": chosen}},
        }
        path = f"/v1beta/models/{quote(self.endpoint.model.removeprefix('models/'), safe='')}:generateContent"
        for _ in range(_GEMINI_TRIES):
            began = time.monotonic()
            answer = self._post(path, request, meter)
            with self._reading():
                audio, ending = self._speech_in(answer)
                meter.record(self._tokens_in(answer.get("usageMetadata") or {}, audio))
            if ending == "STOP" and len(audio) and not may_be_too_short(text, audio):
                return _aligned(audio, text)
            meter.waiting(time.monotonic() - began, 0, "provider_retry")
        raise self.failure(
            f"did not speak the whole phrase in {_GEMINI_TRIES} tries (it ended with {ending})"
        )

    def _speech_in(self, answer: dict[str, Any]) -> tuple[Audio, str]:
        """The audio, which is WAV or bare PCM according to the model, and why the model stopped."""
        candidate = (answer.get("candidates") or [{}])[0]
        parts = (candidate.get("content") or {}).get("parts") or ()
        blobs = [part["inlineData"] for part in parts if "inlineData" in part]
        data = b"".join(base64.urlsafe_b64decode(blob["data"]) for blob in blobs)
        ending = candidate.get("finishReason") or (answer.get("promptFeedback") or {}).get("blockReason")
        if data.startswith(b"RIFF"):
            return self._from_wav(data), str(ending)
        rate = re.search(r"rate=([1-9][0-9]{3,4})\b", blobs[0].get("mimeType", "")) if blobs else None
        return resample(from_pcm16(data), int(rate[1]) if rate else RATE, RATE), str(ending)

    def _tokens_in(self, counts: dict[str, Any], audio: Audio) -> Usage:
        read, spoken = (int(counts.get(name) or 0) for name in ("promptTokenCount", "candidatesTokenCount"))
        return replace(self._usage(audio), input_tokens=read, output_audio_tokens=spoken)


_VENDORS: dict[str, type[_VendorSpeech]] = {"elevenlabs": ElevenLabsSpeech, "gemini": GeminiSpeech}


def speech_service(spec: str, base_url: str | None, fields: ExtraFields | None) -> SpeechService:
    """Checks the flags and the key, and contacts nothing."""
    kind = service_kind(spec)
    model, _, listed = (spec if kind == "endpoint" else spec.partition(":")[2]).rpartition(":")
    voices = tuple(name.strip() for name in listed.split(","))
    lacks_model = model in _VENDORS and not (base_url or os.environ.get("OPENAI_BASE_URL"))
    if lacks_model or not (model and all(voices)):
        raise InputError(
            f"--caller-voice {spec}: expected MODEL:VOICE for an OpenAI-compatible server, "
            "elevenlabs:MODEL:VOICE or gemini:MODEL:VOICE."
        )
    if kind == "endpoint":
        return CompatibleSpeech(kind, endpoint_for("caller-voice", model, base_url, fields=fields), voices)
    vendor = _VENDORS[kind]
    url = base_url or os.environ.get(vendor.url_name) or vendor.own_url
    check_url(url, "--caller-voice-base-url" if base_url else vendor.url_name, ("https", "http"))
    if not (key := environment_key(_OWN_KEY, *vendor.key_names)):
        raise InputError(
            f"--caller-voice {kind}:{model} needs {' or '.join(vendor.key_names)}, or {_OWN_KEY}."
        )
    return vendor(kind, ModelEndpoint(model, key, url, fields=fields), voices)


def _characters_in(alignment: dict[str, Any] | None) -> list[Word]:
    names = ("characters", "character_start_times_seconds", "character_end_times_seconds")
    timed = zip(*(alignment[name] for name in names), strict=False) if alignment else ()
    return [Word(str(mark), from_seconds(start), from_seconds(end)) for mark, start, end in timed]


def _aligned(audio: Audio, text: str) -> Take:
    found = align(audio, text.split()) if len(audio) else None
    return Take(audio, tuple(word for word, _ in found), "aligner") if found else Take(audio)
