"""Speech for small agents and adapters: synthesis, recognition, voice activity and resampling.

Audio is a mono float32 array at `RATE`. Each model is downloaded on its first use.
"""

from voicebench.audio.codecs import Resampler, resample
from voicebench.audio.frames import Audio, from_pcm16, to_pcm16
from voicebench.language.values import dates_in, digits_in, numbers_in
from voicebench.log.time import FRAME, RATE
from voicebench.speech.recognition import recognise
from voicebench.speech.tts import synthesise
from voicebench.speech.vad import VoiceDetector
from voicebench.speech.voices import AGENT_VOICE, Voice

__all__ = [
    "AGENT_VOICE",
    "FRAME",
    "RATE",
    "Audio",
    "Resampler",
    "Voice",
    "VoiceDetector",
    "dates_in",
    "digits_in",
    "from_pcm16",
    "numbers_in",
    "recognise",
    "resample",
    "synthesise",
    "to_pcm16",
]
