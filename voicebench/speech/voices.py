"""Who speaks, and how."""

from dataclasses import dataclass

from voicebench.audio.profiles import VOICE_SERVICES
from voicebench.errors import InputError, unknown
from voicebench.speech.accents import ACCENTS

_LIMITS = {"accent_strength": (0, 1), "rate": (0.5, 2), "pitch": (-6, 6)}


@dataclass(frozen=True, slots=True)
class Voice:
    model: str  # a piper voice's hub name, or the path of its .onnx file; then #SPEAKER, if it has several
    accent: str = "standard"
    accent_strength: float = 1.0
    rate: float = 1.0
    pitch: float = 0.0  # semitones

    def __post_init__(self) -> None:
        if self.accent not in ACCENTS:
            raise unknown("accent", self.accent, ACCENTS)
        for name, (low, high) in _LIMITS.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"A voice's {name} must be from {low} to {high}, not {getattr(self, name)}.")


SERVICE_RATES = {"endpoint": (0.5, 2), "elevenlabs": (0.7, 1.2), "gemini": (1, 1)}  # slowest and fastest
CALLER_VOICES = ("en_US-john-medium", "en_US-kristin-medium", "en_US-ljspeech-medium")
AGENT_VOICE = Voice("en_US-ljspeech-medium", rate=1.1)


def service_kind(caller_voice: str) -> str:
    """The service that `--caller-voice` names."""
    vendor = caller_voice.partition(":")[0]
    return vendor if vendor in VOICE_SERVICES[1:] and caller_voice.count(":") > 1 else VOICE_SERVICES[0]
