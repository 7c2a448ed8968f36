"""What defines a run. It is stored with the run, and must match for the run to be resumed."""

from typing import Literal

from pydantic import Field

from voicebench.audio.profiles import Profile
from voicebench.call.spec import Limits, Mode
from voicebench.connect.options import AgentOptions, MayHoldKey
from voicebench.score.card import REVOKE_MS, RULES
from voicebench.world.goal import Model

TEXT = "text"
DEFAULT_SPREAD = 8
LIMIT_FLAGS = {
    "max_call_seconds": "call_seconds",
    "silence_limit": "silence_seconds",
    "max_lateness_ms": "lateness_ms",
}


class Sweep(Model):
    factor: str
    values: tuple[str, ...] = ()  # none: the factor's own


class Settings(Model):
    domain: str
    audio: tuple[str, ...] = (TEXT,)
    agent: MayHoldKey = "reference"
    agent_options: AgentOptions = AgentOptions()
    caller: str = "scripted"
    caller_base_url: MayHoldKey | None = None
    caller_temperature: float | None = Field(default=None, ge=0, le=2)
    caller_voice: str | None = None  # MODEL:VOICE,... at a speech endpoint
    caller_voice_base_url: MayHoldKey | None = None
    reader: str = RULES
    reader_base_url: MayHoldKey | None = None
    judge: str | None = None
    judge_base_url: MayHoldKey | None = None
    tasks: tuple[str, ...] = ()  # ids, or "all"
    limit: int | None = Field(default=None, ge=1)
    split: str | None = None
    trials: int = Field(default=1, ge=1)
    seed: int = 0
    clock: Literal["sim", "real"] | None = None  # None: simulated for the reference agent, else real
    stress: tuple[str, ...] = ()  # events, or "all"
    sweep: Sweep | None = None
    mode: Mode = "default"
    retrieval: str | None = None
    embeddings: str | None = None
    tau_data: str | None = None
    tool_delay_ms: float = Field(default=100, ge=0, le=60_000)
    revoke_ms: int = Field(default=REVOKE_MS, ge=0)
    limits: Limits = Limits()


class Condition(Model):
    """One way of placing every task: text, a profile, or a point on a sweep."""

    name: str
    profile: Profile | None = None
    tool_delay_ms: float = Field(default=0, ge=0, le=60_000)
    stress_ms: float | None = Field(default=None, ge=0, le=20_000)  # overrides the stress event's own


class PlannedCall(Model):
    id: str  # also its folder's name
    audio: str  # the condition's name
    task: str
    trial: int
