"""Audio profiles: the room, the phone line and the caller's habits, as one TOML file."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from voicebench.errors import InputError, suggestion, unknown
from voicebench.files import bundled, read_data, validate

T = TypeVar("T")

TELEPHONE_BAND = (300.0, 3400.0)
NOISE_KINDS = ("street", "cafe", "car", "tv")
VOICE_SERVICES = ("endpoint", "elevenlabs", "gemini")  # the first is any with OpenAI's protocol
BURST_KINDS = ("door", "horn", "clatter", "ring")
CODECS = ("none", "ulaw", "alaw", "gsm")


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else (value,)


def _one_of(kind: str, known: tuple[str, ...]) -> BeforeValidator:
    def check(value: object) -> str:
        name = str(value).lower().replace("-", "").replace("é", "e")
        if name not in known:
            raise ValueError(f"unknown {kind} {value!r}. {suggestion(name, known)}")
        return name

    return BeforeValidator(check)


# A single value is accepted as a list of one.
Many: TypeAlias = Annotated[tuple[T, ...], BeforeValidator(_listed)]
Choices: TypeAlias = Annotated[Many[T], Field(min_length=1)]
Probability: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Snr: TypeAlias = Annotated[float, Field(ge=-30, le=80)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Noise(_Section):
    kinds: Many[Annotated[str, _one_of("noise kind", NOISE_KINDS)]] = ()
    files: Many[Path] = ()
    snr_db: Snr = 15.0
    drift_db: float = Field(default=3.0, ge=0, le=10)

    @property
    def sources(self) -> tuple[str | Path, ...]:
        """The built-in kinds and the files from which a call picks its noise."""
        return (*self.kinds, *self.files) or NOISE_KINDS


class Bursts(_Section):
    kinds: Many[Annotated[str, _one_of("burst kind", BURST_KINDS)]] = BURST_KINDS
    files: Many[Path] = ()
    per_minute: float = Field(default=1.0, ge=0, le=30)
    in_gap: Probability = 0.0
    snr_db: Snr = 5.0

    @model_validator(mode="before")
    @classmethod
    def _files_replace_the_default_kinds(cls, data: Any) -> Any:
        return {"kinds": ()} | data if isinstance(data, dict) and data.get("files") else data

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not self.sources:
            raise ValueError("give at least one of `kinds` or `files`")
        return self

    @property
    def sources(self) -> tuple[str | Path, ...]:
        return (*self.kinds, *self.files)


class Talkers(_Section):
    lines: Many[Annotated[str, Field(pattern=r"[A-Za-z0-9]", max_length=300)]] = Field((), max_length=100)
    snr_db: Snr = 15.0


class Bystander(_Section):
    snr_db: Snr = 6.0


class Echo(_Section):
    delay_ms: float = Field(default=120.0, ge=20, le=1000)
    loss_db: float = Field(default=12.0, ge=0, le=60)


class Reverb(_Section):
    rt60_ms: float = Field(default=300.0, ge=50, le=2000)
    direct_db: float = Field(default=12.0, ge=-10, le=40)


class Muffling(_Section):
    probability: Probability = 0.2
    cutoff_hz: float = Field(default=1500.0, ge=400, le=8000)


class Transmission(_Section):
    band: (
        tuple[Annotated[float, Field(ge=100, le=1000)], Annotated[float, Field(ge=1500, le=3600)]] | None
    ) = None
    codec: Annotated[Literal["none", "ulaw", "alaw", "gsm"], _one_of("codec", CODECS)] = "none"
    packet_loss: float = Field(default=0.0, ge=0, le=0.9)
    loss_burst_ms: float = Field(default=60.0, ge=20, le=2000)
    concealment: bool = False
    delay_ms: float = Field(default=0.0, ge=0, le=1000)  # each way
    jitter_ms: float = Field(default=0.0, ge=0, le=200)
    jitter_buffer_ms: float = Field(default=60.0, ge=20, le=500)

    @property
    def passband(self) -> tuple[float, float] | None:
        """The band in hertz: the one given, or else the telephone band if there is a codec."""
        return self.band or (None if self.codec == "none" else TELEPHONE_BAND)


class CallerHabits(_Section):
    voices: Many[str] = ()  # none named: all the bundled ones
    personas: Many[str] = ()  # one is drawn for each call, in place of the task's
    accents: Choices[str] = ("standard",)
    # Recorded accents: piper voices, or `SERVICE:VOICE` for use with `--caller-voice`.
    accent_voices: dict[str, Choices[Annotated[str, Field(pattern=r"[^:\s]$")]]] = {}
    accent_strength: Probability = 1.0
    rates: Choices[Annotated[float, Field(ge=0.5, le=2)]] = (1.0,)
    pitches: Choices[Annotated[float, Field(ge=-6, le=6)]] = (0.0,)  # semitones
    interrupt: Probability = 0.0
    backchannel: Probability = 0.0
    cough: Probability = 0.0
    cough_in_gap: Probability = 0.0
    aside: Probability = 0.0
    number_pause: Probability = 0.0
    number_pause_ms: int = Field(default=700, ge=0, le=10_000)
    hesitation: Probability = 0.0
    false_start: Probability = 0.0
    self_correction: Probability = 0.0
    double_digits: Probability = 0.0
    number_groups: Probability = 0.0
    number_groups_ms: int = Field(default=1200, ge=200, le=10_000)
    go_quiet: Probability = 0.0
    go_quiet_ms: int = Field(default=8000, ge=1000, le=120_000)
    hang_on: Probability = 0.0
    hang_on_ms: int = Field(default=12_000, ge=1000, le=120_000)
    keys_only: Probability = 0.0
    hold_limit_ms: int = Field(default=0, ge=0, le=900_000)  # 0: an announced hold is silence like any other

    def voices_for(self, accent: str, service: str | None = None) -> list[str]:
        """The accent's voices of one service, or else its piper voices."""
        listed = [(name, *name.partition(":")[::2]) for name in self.accent_voices.get(accent, ())]
        if service:
            return [voice for _, prefix, voice in listed if prefix == service]
        return [name for name, prefix, _ in listed if prefix not in VOICE_SERVICES]


class Profile(_Section):
    format: Literal[1] = 1
    # The name is used for folders and in comma-separated lists, hence the pattern.
    name: str = Field(default="custom", pattern=r"^\w[\w .+=@()-]*$", max_length=80)
    description: str = ""
    noise: Noise | None = None
    bursts: Bursts | None = None
    talkers: Talkers | None = None
    bystander: Bystander = Bystander()  # who speaks only in the stress event bystander_yes
    echo: Echo | None = None
    reverb: Reverb | None = None
    muffling: Muffling | None = None
    line: Transmission = Transmission()
    caller: CallerHabits = CallerHabits()

    @model_validator(mode="after")
    def _not_called_text(self) -> Self:
        if self.name.lower() == "text":
            raise ValueError("the name 'text' is kept for calls without audio; set another `name`")
        return self

    @property
    def narrowband(self) -> bool:
        return self.line.passband is not None

    def varied(self, **overrides: object) -> "Profile":
        """A copy with dotted keys such as "noise.snr_db" changed. A missing section gets its defaults."""
        data = self.model_dump()
        for dotted, value in overrides.items():
            section, _, key = dotted.rpartition(".")
            if section:
                before = data.get(section)
                data[section] = (before if isinstance(before, dict) else {}) | {key: value}
            else:
                data[key] = value
        return validate(Profile, data, f"Profile {self.name!r}")


def profile_names() -> list[str]:
    return sorted(path.stem for path in bundled("audio_profiles").glob("*.toml"))


def load_profile(name_or_path: str | Path) -> Profile:
    """A bundled profile by name, or the user's own by path."""
    path = Path(name_or_path).expanduser()
    if isinstance(name_or_path, str) and name_or_path.lower() in profile_names():
        path = bundled("audio_profiles") / f"{name_or_path.lower()}.toml"
    elif not (path.suffix or len(path.parts) > 1 or path.is_file()):
        raise unknown("audio profile", str(name_or_path), profile_names())
    data: Any = read_data(path)
    if data in (None, {}):
        raise InputError(f"{path}: the profile is empty. For a call with no effects, use the profile clean.")
    if not isinstance(data, dict):
        raise InputError(f"{path}: a profile is a table of sections, such as [noise] and [line].")
    name = "".join(letter if letter.isalnum() or letter in " .-" else "_" for letter in path.stem)
    profile = validate(Profile, {"name": name.lstrip(" .-")[:80]} | data, path)
    try:
        return _with_files_found(profile, path)
    except (OSError, ValueError, RuntimeError) as error:  # the last is for the home of an unknown user
        raise InputError(f"{path}: a voice or a file has a name that is no path ({error!s:.200}).") from error


def _with_files_found(profile: Profile, path: Path) -> Profile:
    if profile.caller.voices:
        profile = profile.varied(
            **{"caller.voices": [_resolve_voice(name, path) for name in profile.caller.voices]}
        )
    if accented := profile.caller.accent_voices:
        resolved = {accent: [_resolve_voice(name, path) for name in accented[accent]] for accent in accented}
        profile = profile.varied(**{"caller.accent_voices": resolved})
    for key, section in (("noise.files", profile.noise), ("bursts.files", profile.bursts)):
        if section and section.files:
            files = [(path.parent / file.expanduser()).resolve() for file in section.files]
            for file in files:
                if not file.is_file():
                    raise InputError(f"{path}: {key}: there is no file {file}.")
            profile = profile.varied(**{key: files})
    return profile


def _resolve_voice(voice: str, profile: Path) -> str:
    """Resolves a voice's file against the working folder, and then against the profile's folder."""
    for file in (voice, voice.rpartition("#")[0]):  # a speaker may follow
        if (beside := profile.parent / file).is_file() and not Path(file).is_file():
            return str(beside.resolve()) + voice.removeprefix(file)
    return voice
