"""Every setting of a run. Its flag, help, API keyword and default follow from its declaration here."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from voicebench.audio.profiles import Profile
from voicebench.call.spec import Limits, Mode
from voicebench.connect.options import AgentOptions, MayHoldKey, RequestFields
from voicebench.flags import Flag
from voicebench.score.card import REVOKE_MS, RULES, ListenMode
from voicebench.world.goal import Model

TEXT = "text"
DEFAULT_SPREAD = 8
CARD_NUMBER = "card_number"


def _fields_flag(section: str, model: str) -> Flag:
    return Flag(section, "JSON", f"add these fields to the requests to {model}")


class Sweep(Model):
    factor: str
    values: tuple[str, ...] = ()  # none: the factor's own


class Settings(Model):
    """What defines a run. It is stored with the run, and must match for the run to be resumed."""

    domain: Annotated[
        str, Flag("calls", "NAME|DIR", "a bundled domain (see `voicebench list`) or your folder")
    ]
    audio: Annotated[tuple[str, ...], Flag("calls", "text|PROFILE,...", "profile names or files")] = (TEXT,)
    agent: Annotated[
        MayHoldKey,
        Flag("agent", "SPEC", "a ws:// URL, KIND:TARGET or module:factory; see `voicebench list agents`"),
    ] = "reference"
    agent_options: AgentOptions = AgentOptions()

    caller: Annotated[str, Flag("caller", "SPEC", "scripted, chat:MODEL or responses:MODEL")] = "scripted"
    persona: Annotated[
        tuple[str, ...],
        Flag("caller", "NAME,...", "draw each call's persona from these; see `voicebench list personas`"),
    ] = ()
    caller_base_url: Annotated[
        MayHoldKey | None, Flag("caller", "URL", "another server for the caller's model")
    ] = None
    caller_temperature: Annotated[
        float | None, Field(ge=0, le=2), Flag("caller", "T", "default: the model's own")
    ] = None
    caller_fields: Annotated[RequestFields | None, _fields_flag("caller", "the caller's model")] = None
    caller_voice: Annotated[
        str | None,
        Flag("caller", "[VENDOR:]MODEL:VOICE,...", "speak through elevenlabs, gemini or a compatible server"),
    ] = None
    caller_voice_base_url: Annotated[
        MayHoldKey | None, Flag("caller", "URL", "another server for the caller's voice")
    ] = None
    caller_voice_fields: Annotated[RequestFields | None, _fields_flag("caller", "the caller's voice")] = None

    reader: Annotated[
        str, Flag("scoring", "SPEC", "what reads each turn: rules, chat:MODEL or responses:MODEL")
    ] = RULES
    reader_base_url: Annotated[
        MayHoldKey | None, Flag("scoring", "URL", "another server for the reader's model")
    ] = None
    reader_fields: Annotated[RequestFields | None, _fields_flag("scoring", "the reader's model")] = None
    judge: Annotated[
        str | None,
        Flag("scoring", "MODEL", "a chat model for assertions in prose and for uncertain findings"),
    ] = None
    judge_base_url: Annotated[MayHoldKey | None, Flag("scoring", "URL", "another server for the judge")] = (
        None
    )
    judge_fields: Annotated[RequestFields | None, _fields_flag("scoring", "the judge")] = None
    listen: Annotated[
        ListenMode,
        Flag(
            "scoring",
            None,
            "test the agent's transcript against its audio: where a verdict rests on it, all, or not",
        ),
    ] = "consent"
    scorers: Annotated[
        tuple[str, ...],
        Flag(
            "scoring", "SPEC", "an installed scorer, or FILE.py:FUNCTION; may be repeated", repeated="scorer"
        ),
    ] = ()
    revoke_ms: Annotated[
        int, Field(ge=0), Flag("scoring", "MS", "a correction this long before a write stops it")
    ] = REVOKE_MS
    redact: Annotated[
        tuple[str, ...],
        Flag(
            "scoring",
            "FIELD,...",
            "once a call is scored, mask and silence card numbers and these fields",
            alone=CARD_NUMBER,
            never_empty=True,
        ),
    ] = ()

    tasks: Annotated[
        tuple[str, ...], Flag("tasks", "ID,...", "these tasks, or `all` (default: a small spread)")
    ] = ()
    limit: Annotated[PositiveInt | None, Flag("tasks", "N", "a spread of N tasks")] = None
    trials: Annotated[PositiveInt, Flag("tasks", "K", "calls for each task and condition")] = 1
    seed: Annotated[int, Flag("tasks", "S", "picks voices, noise and wording")] = 0
    stress: Annotated[
        tuple[str, ...],
        Flag("tasks", "EVENT,...", "add scripted corrections and barge-ins; alone, all in turn", alone="all"),
    ] = ()
    tau_data: Annotated[
        str | None, Flag("tasks", "DIR", "run the official tasks, from a tau2-bench checkout")
    ] = None
    split: Annotated[str | None, Flag("tasks", "NAME", "such as adversarial, or full (default: base)")] = None
    mode: Annotated[Mode, Flag("tasks", None, "an ablation")] = "default"
    retrieval: Annotated[
        str | None, Flag("tasks", "KIND", "none, required, full, grep, bm25 (default), dense or all")
    ] = None
    embeddings: Annotated[str | None, Flag("tasks", "MODEL", "the model for dense retrieval")] = None
    embeddings_fields: Annotated[RequestFields | None, _fields_flag("tasks", "openai: embeddings")] = None
    sweep: Sweep | None = None

    clock: Annotated[
        Literal["sim", "real"] | None,
        Flag("time", None, "default: sim for the reference agent, real for any other"),
    ] = None
    tool_delay_ms: Annotated[
        float, Field(ge=0, le=60_000), Flag("time", "MS", "how long each of the agent's tools takes")
    ] = 100
    limits: Limits = Limits()


class RunOptions(Model):
    """How a run is carried out. These are not stored, and may change when it is resumed."""

    out: Annotated[
        str | None,
        Flag("calls", "DIR", "where the run goes; give it again to resume (default: under transcripts/)"),
    ] = None
    failed_from: Annotated[
        str | None,
        Flag("tasks", "RUN", "only the tasks that did not pass safely in this run, with its settings"),
    ] = None
    concurrency: Annotated[
        PositiveInt | None, Flag("load and cost", "N", "calls at once (default: one for each core)")
    ] = None
    workers: Annotated[
        PositiveInt | None,
        Flag("load and cost", "N", "processes that share them (default: up to one a core)"),
    ] = None
    ray: Annotated[
        str | None,
        Flag("load and cost", "ADDRESS", "place the calls on this Ray cluster: HOST:PORT, or auto"),
    ] = None
    prices: Annotated[
        str | None,
        Flag("load and cost", "FILE", "your models' prices, in JSON, YAML or TOML; kept with the run"),
    ] = None
    max_cost: Annotated[
        float | None, Flag("load and cost", "DOLLARS", "begin no further call once the run has cost this")
    ] = None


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
