import asyncio
import base64
import io
import json
import uuid

import numpy as np
import pytest
import soundfile

from tests.support.fern import check, check_arguments
from tests.support.platforms import KEY, json_server
from tests.support.signals import beep, quiet
from voicebench.audio.codecs import resample
from voicebench.audio.frames import to_pcm16
from voicebench.audio.profiles import load_profile
from voicebench.call.endpoint_voice import EndpointVoice
from voicebench.caller.brain import CallerTurn
from voicebench.errors import InputError, RequestRefused
from voicebench.llm.client import ModelError
from voicebench.llm.prices import cost_of
from voicebench.log.events import Usage, Waited
from voicebench.log.time import RATE, ms
from voicebench.run.store.folder import load_run
from voicebench.speech.services import speech_service
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE

ELEVENLABS, GEMINI = "elevenlabs:eleven_v4:voice1", "gemini:gemini-3.8-flash-tts:Kore"
TEXT = "Yes, please add $15 to my account."


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    monkeypatch.setenv("VOICEBENCH_CALLER_VOICE_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private")


def elevenlabs(request):
    """After 300 ms of silence, each character takes 50 ms."""
    from elevenlabs.text_to_speech.raw_client import RawTextToSpeechClient

    assert request.headers["xi-api-key"] == KEY and "X-Team" not in request.headers
    assert request.route.startswith("POST /v1/text-to-speech/") and request.route.endswith("/with-timestamps")
    check_arguments("elevenlabs", RawTextToSpeechClient.convert_with_timestamps, request.body | request.query)
    assert request.query["output_format"] == "pcm_24000"
    text = request.body["text"]
    edges = [0.3 + 0.05 * index for index in range(len(text) + 1)]
    times = {"character_start_times_seconds": edges[:-1], "character_end_times_seconds": edges[1:]}
    audio = base64.b64encode(to_pcm16(np.append(beep(50 * len(text), lead=300), quiet(0.4)))).decode()
    answer = {"audio_base64": audio, "alignment": {"characters": [*text], **times}}
    return check("elevenlabs", "AudioWithTimestampsResponse", answer)


def gemini(*takes):
    """Answers with each take in turn: its bytes, their type and the reason for stopping."""
    from google.genai import types

    def answer(request):
        assert request.route == "POST /v1beta/models/gemini-3.8-flash-tts:generateContent"
        assert request.headers["x-goog-api-key"] == KEY and request.body.keys() == {
            "contents",
            "generationConfig",
        }
        [_] = map(types.Content.model_validate, request.body["contents"])
        types.GenerationConfig.model_validate(request.body["generationConfig"])
        data, kind, ending = next(left)
        parts = [{"inlineData": {"mimeType": kind, "data": base64.b64encode(data).decode()}}] if data else []
        body = {
            "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": ending}],
            "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 100 * len(parts)},
        }
        types.GenerateContentResponse.model_validate_json(json.dumps(body))
        return body

    left = iter(takes)
    return answer


def speak(spec, answer, *texts, refusals=(), **settings):
    """Each text is said by a caller of its own. Returns the speech, the events and the requests."""

    async def scene(url):
        # The address is part of the speech cache's key, and a port may come round again.
        service = speech_service(spec, f"{url}?fresh={uuid.uuid4()}", None)
        profile, said = (
            load_profile("clean").varied(**{f"caller.{key}": settings[key] for key in settings}),
            [],
        )
        for text in texts:
            voice = EndpointVoice(service, profile, 0, events.append, lambda: RATE)
            said.append(await asyncio.to_thread(voice.render, CallerTurn(text, "inform")))
        return said

    def unmarked(request):
        request.query.pop("fresh")
        return answer(request)

    events = []
    with json_server(unmarked, refusals) as (url, requests):
        return asyncio.run(scene(url)), events, requests


def test_elevenlabs_times_the_written_words_and_is_paid_once():
    busy = (429, {"detail": {"status": "too_many_concurrent_requests", "message": "Too many."}})
    (first, again), events, requests = speak(
        ELEVENLABS, elevenlabs, *["Pay $4 now."] * 2, refusals=[busy], rates=2
    )
    assert requests[-1].body == {
        "text": "Pay four dollars now.",
        "model_id": "eleven_v4",
        "voice_settings": {"speed": 1.2},
    }
    assert (first.timing, first.words) == (again.timing, again.words) and first.timing == "synthesiser"
    assert [(word.text, word.start, word.end) for word in first.words] == [
        ("Pay", 0, ms(150)),
        ("$4", ms(200), ms(800)),
        ("now.", ms(850), ms(1050)),
    ]
    [wait, used] = events
    assert (type(wait), wait.side, wait.cause) == (Waited, "caller", "rate_limit")
    assert (used.role, used.characters, len(requests)) == ("caller", 21, 2)


def test_gemini_is_asked_again_for_a_broken_take_and_its_words_are_aligned():
    true, wav = synthesise(TEXT, AGENT_VOICE), io.BytesIO()
    soundfile.write(wav, np.append(quiet(0.5), true.audio), RATE, format="WAV")
    part = to_pcm16(resample(true.audio[: len(true.audio) // 3], RATE, 16_000))
    takes = [
        (b"", "", "OTHER"),
        (part, "audio/L16;rate=16000", "STOP"),
        (wav.getvalue(), "audio/wav", "STOP"),
    ]
    [said], events, _ = speak(GEMINI, gemini(*takes), TEXT)
    assert said.timing == "aligner" and len(said.audio) == pytest.approx(len(true.audio), abs=ms(60))
    assert [word.text for word in said.words] == TEXT.split()
    assert [word.start for word in said.words] == pytest.approx(
        [word.start for word in true.words], abs=ms(300)
    )
    assert [each.side for each in events if isinstance(each, Waited)] == ["caller"] * 2
    usage = [each for each in events if isinstance(each, Usage)]
    assert usage[1].audio_seconds == pytest.approx(len(true.audio) / RATE / 3, abs=0.01)
    assert sum(cost_of(used, {}) for used in usage) == pytest.approx((30 * 1 + 200 * 18) / 1e6)


@pytest.mark.parametrize(
    ("spec", "answers", "kind", "named"),
    [
        (
            ELEVENLABS,
            [(401, {"detail": {"message": f"{KEY} exceeds your quota"}})],
            ModelError,
            r"\*\*\* exceeds",
        ),
        (ELEVENLABS, [(404, {"detail": {"message": "No voice voice1"}})], RequestRefused, "No voice voice1"),
        (ELEVENLABS, [(200, {"audio_base64": "?"})], ModelError, "malformed answer"),
        (ELEVENLABS, [(200, {"audio_base64": ""})], ModelError, "only silence"),
        (
            GEMINI,
            [(400, {"error": {"message": "No such voice"}})],
            RequestRefused,
            "Gemini answered 400: No such",
        ),
        (GEMINI, [(200, {"promptFeedback": {"blockReason": "SAFETY"}})] * 3, ModelError, "ended with SAFETY"),
    ],
)
def test_a_failure_names_the_vendors_message(spec, answers, kind, named):
    with pytest.raises(kind, match=named):
        speak(spec, None, TEXT, refusals=answers)


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("elevenlabs:voice1", "elevenlabs:MODEL:VOICE"),
        ("gemini:tts:", "expected"),
        (GEMINI, "GEMINI_API_KEY"),
    ],
)
def test_bad_flags_are_refused(monkeypatch, spec, complaint):
    for name in ("VOICEBENCH_CALLER_VOICE_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match=complaint):
        speech_service(spec, None, None)


def test_a_run_uses_the_accents_own_voice_and_prices_its_characters(command, out, tmp_path):
    profile, prices = tmp_path / "own.toml", tmp_path / "prices.toml"
    profile.write_text(
        '[caller]\naccents = "scottish"\n[caller.accent_voices]\nscottish = "elevenlabs:scot1"'
    )
    prices.write_text("[eleven_v4]\ncharacters = 100")
    flags = ["--domain", "telecom", "--limit", 1, "--audio", profile, "--out", out, "--prices", prices]
    status, _, said = command("run", *flags)
    assert status == 2 and "'scottish' has no piper voice" in said

    with json_server(elevenlabs) as (url, requests), pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEBENCH_STORE_NO_SPEECH", "1")
        flags += ["--caller-voice", ELEVENLABS, "--caller-voice-base-url", url, "--max-call-seconds", 6]
        _, summary, _ = command("run", *flags)
    [log] = [load_run(out).log(call.id) for call in load_run(out).finished()]
    assert log.started.conditions.items() >= {"voice": "eleven_v4:scot1", "accent": "scottish"}.items()
    assert {request.route for request in requests} == {"POST /v1/text-to-speech/scot1/with-timestamps"}
    [used] = summary["usage"]
    assert used["characters"] == sum(len(request.body["text"]) for request in requests)
    assert used["cost"] == pytest.approx(used["characters"] / 1e4)
    assert not any("accents" in warning for warning in summary["warnings"])
