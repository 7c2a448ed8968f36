import numpy as np

from voicebench.audio.codecs import resample
from voicebench.hub import onnx_session
from voicebench.log.time import RATE
from voicebench.speech.models import published_silero
from voicebench.speech.tts import synthesise
from voicebench.speech.vad import voice_chances
from voicebench.speech.voices import AGENT_VOICE


def test_the_rebuilt_model_gives_the_published_ones_probabilities():
    audio = np.pad(synthesise("Please turn the phone off and on again.", AGENT_VOICE).audio, RATE // 2)
    audio += np.random.default_rng(1).normal(0, 0.01, len(audio)).astype(np.float32)
    samples = resample(audio, RATE, 16_000)
    samples = np.pad(samples, (64 + -len(samples) % 512, 0))
    published, state, expected = onnx_session(published_silero()), np.zeros((2, 1, 128), np.float32), []
    for at in range(0, len(samples) - 64, 512):
        inputs = {"input": samples[None, at : at + 576], "state": state, "sr": np.array(16_000)}
        chance, state = published.run(None, inputs)
        expected.append(chance.item())
    assert min(expected) < 0.1 and max(expected) > 0.9
    np.testing.assert_allclose(list(voice_chances(audio)), expected, atol=1e-3)
