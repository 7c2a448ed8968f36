import json
import shutil

import numpy as np
import onnx
import pytest

from voicebench.audio.profiles import load_profile
from voicebench.caller.voice import CallerVoice
from voicebench.errors import InputError
from voicebench.log.time import RATE
from voicebench.run.plan import check_profile
from voicebench.speech import tts
from voicebench.speech.models import prepare, voice_folder
from voicebench.speech.tts import Voice, synthesise
from voicebench.speech.voices import CALLER_VOICES

# A piper voice in small. Each phoneme lasts alike, and speaker N hums at 200 (N + 1) Hz.
_GRAPH = """
<ir_version: 8, opset_import: ["": 15]>
voice (int64[1, N] input, int64[1] input_lengths, float[3] scales, int64[1] sid) => (float[M] output)
<float zero = {0}, float one = {1}, float frames = {2.5}, float hop = {256}, float step = {0.0569903}> {
    ids = Cast<to = 1>(input)
    none = Mul(ids, zero)
    lengths = Add(none, frames)
    rounded = Ceil(lengths)
    total = ReduceSum<keepdims = 0>(rounded)
    samples = Mul(total, hop)
    time = Range(zero, samples, one)
    speaker = Cast<to = 1>(sid)
    harmonic = Add(speaker, one)
    turn = Mul(harmonic, step)
    phase = Mul(time, turn)
    output = Sin(phase)
}
"""


@pytest.fixture
def model(tmp_path, monkeypatch):
    config = json.loads((voice_folder(CALLER_VOICES[0]) / "voice.json").read_text(encoding="utf-8"))
    config |= {"num_speakers": 3, "speaker_id_map": {"p225": 0, "p226": 1, "1": 2}}
    path = tmp_path / "three.onnx"
    onnx.save(onnx.parser.parse_model(_GRAPH), path)
    path.with_suffix(".onnx.json").write_text(json.dumps(config))
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path / "cache"))
    return path


def pitch(voice):
    tts._phrase.cache_clear()  # so that only the cache on disk can answer
    audio = synthesise("Hello there.", voice).audio
    return round(np.argmax(np.abs(np.fft.rfft(audio))) * RATE / len(audio), -1)


def test_each_speaker_has_its_own_sound_and_its_own_place_in_the_cache(model):
    speakers = ["", "#p226", "#2", "#p225", "#1", "#p226"]
    assert [pitch(Voice(f"{model}{each}")) for each in speakers] == [200, 400, 600, 200, 600, 400]
    assert len(list((model.parent / "cache").glob("speech*/*/*"))) == 3


def test_a_file_may_have_the_mark_in_its_name(model):
    for ending in ("", ".json"):
        shutil.copy(f"{model}{ending}", f"{model.with_name('take#2.onnx')}{ending}")
    assert [pitch(Voice(f"{model.with_name('take#2.onnx')}{each}")) for each in ("", "#p226")] == [200, 400]


@pytest.mark.parametrize(("speaker", "advice"), [("p227", "'p226'"), ("3", "0 to 2"), ("", "0 to 2")])
def test_an_unknown_speaker_is_refused_before_any_call(model, speaker, advice):
    with pytest.raises(InputError, match=f"has no speaker '{speaker}'.*{advice}"):
        prepare([f"{model}#{speaker}"], recogniser=False)


def test_an_accent_with_its_own_voice_is_not_also_imitated(model):
    path = model.with_name("own.toml")
    path.write_text(
        '[caller]\naccents = ["indian", "scottish", "french"]\n'
        '[caller.accent_voices]\nindian = ["three.onnx#p226", "gemini:Kore"]\nscottish = "three.onnx#2"\n'
    )
    profile = load_profile(path)
    check_profile(profile, "own.toml")
    callers = {
        caller.conditions["accent"]: caller.voice for caller in (CallerVoice(profile, n) for n in range(20))
    }
    assert [pitch(callers[name]) for name in ("indian", "scottish")] == [400, 600]
    assert [callers[name].accent for name in ("indian", "french")] == ["standard", "french"]
    assert callers["french"].model in CALLER_VOICES
    with pytest.raises(InputError, match="'scottish' has no gemini:VOICE"):
        check_profile(profile, "own.toml", "gemini")
