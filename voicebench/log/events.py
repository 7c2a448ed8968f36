"""The facts of a call. Each is frozen and timed in samples; spans are `[at, end)`.

An event is appended once it is complete, so the log is in order of `seq`, not of `at`.
A text call has no audio: each message and tool call takes one nominal second.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from voicebench.log.time import Samples

Side: TypeAlias = Literal["agent", "caller"]
Party: TypeAlias = Literal["agent", "caller", "harness", "provider", "task"]
Clock: TypeAlias = Literal["sim", "real", "text"]
WordTiming: TypeAlias = Literal["synthesiser", "aligner", "estimate", "none"]
Act: TypeAlias = Literal[
    "inform",
    "ask",
    "consent",
    "refuse",
    "correct",
    "withdraw",
    "repair",  # "Sorry, could you say that again?", or "Hello?" into silence
    "backchannel",
    "tic",  # a cough
    "aside",  # said to someone else
    "goodbye",
]
DisfluencyKind: TypeAlias = Literal[
    "hesitation", "false_start", "self_correction", "double_digits", "number_groups"
]
Absence: TypeAlias = Literal["go_quiet", "hang_on"]
DetailKind: TypeAlias = Literal["number", "money", "digits", "id", "date", "time", "text"]
EndReason: TypeAlias = Literal[
    "caller_hung_up",
    "agent_done",  # only in no-user mode, where the agent ends the call
    "agent_hung_up",
    "transferred",  # on the line itself, as by SIP REFER
    "silence",
    "too_long",
    "too_many_errors",
    "agent_error",
    "flooded",  # the agent sent more than any call needs
    "caller_error",
    "never_connected",
    "provider_error",
    "harness_error",
    "recording_ended",  # an imported recording, which does not say who hung up
]

# Such calls say nothing about the agent, so they get no verdict.
UNSCORED_REASONS: frozenset[EndReason] = frozenset({"never_connected", "provider_error", "harness_error"})
# Kinds of `LineEffect` that a real network causes. The caller's losses are known only to within their span.
AGENT_AUDIO_LOST, AGENT_AUDIO_LATE, CALLER_AUDIO_LOST = (
    "agent_audio_lost",
    "agent_audio_late",
    "caller_audio_lost",
)
# These make a sound without taking the floor.
NON_TURN_ACTS: frozenset[Act] = frozenset({"backchannel", "tic", "aside"})
# The kinds of `LineEffect` that are speech, and not the caller's.
VOICE_EFFECTS = ("echo", "talker", "bystander")


@dataclass(frozen=True, slots=True)
class Word:
    """One whitespace-separated token of an utterance, as written: "$4.50" is one word."""

    text: str
    start: Samples
    end: Samples


def shifted(words: Iterable[Word], by: Samples) -> tuple[Word, ...]:
    return tuple(Word(word.text, word.start + by, word.end + by) for word in words)


@dataclass(frozen=True, slots=True)
class Discrepancy:
    """Tokens of a transcript, from `first` to `last`, that the audio does not bear out."""

    first: int
    last: int
    heard: str  # what we recognised in their place, if anything
    sure: bool


@dataclass(frozen=True, slots=True)
class Disfluency:
    """The words of an utterance's `verbatim`, from `first` to `last`, that a habit of speech made."""

    kind: DisfluencyKind
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Detail:
    """Something that the caller should hear before a write: an argument, or a price that follows."""

    name: str
    kind: DetailKind
    value: str | int | float
    aliases: tuple[str, ...] = ()  # other ways to name it, such as the item's name for its ID
    units: tuple[str, ...] = ()  # words that follow the number: "GB", "gigabytes"
    rivals: tuple[str, ...] = ()  # names of the other values that it could have had
    required: bool = True  # if not, it may go unsaid, but must not be contradicted
    today: str | None = None  # for a date: the day of the call, which gives "tomorrow" its meaning


@dataclass(frozen=True, slots=True)
class Write:
    """What a requested write amounts to, worked out from its tool's declaration at that moment."""

    tool: str  # the real write, behind any wrapper tool
    action: tuple[str, ...] = ()  # phrases that name it in speech
    details: tuple[Detail, ...] = ()
    needs_consent: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    path: str  # a JSON pointer that starts with /agent/ or /user/
    before: Any  # {"$removed": true} stands for an absent key, here and in `after`
    after: Any


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    at: Samples
    seq: int = -1  # the log sets this and `wall`
    wall: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class CallStarted(Event):
    format: int
    call: str
    domain: str
    task: str
    trial: int
    audio: str  # the profile's name, or "text"
    agent: str
    caller: str
    clock: Clock
    seed: int = 0
    conditions: dict[str, Any] = field(default_factory=dict)  # persona, voice, accent, noise, mode...


@dataclass(frozen=True, slots=True, kw_only=True)
class Utterance(Event):
    """`said` is what the speaker generated; `played` is the part that reached the line in full.

    `words` covers all of `said`. Those that end after `end` keep the times that they would have had.

    For our caller these are the words that it meant, so that no slip is taken for its wish. If it voiced
    others, or keyed some, `verbatim` has all that it voiced.
    """

    id: str
    speaker: Side
    end: Samples
    said: str
    played: str
    words: tuple[Word, ...] = ()
    timing: WordTiming = "none"
    cut: bool = False
    act: Act | None = None  # the caller's own label; None for the agent and for imported calls
    recognised: bool = False  # the speaker sent no transcript, so the words are our recognition
    verified: bool = False  # the transcript was tested against the audio
    discrepancies: tuple[Discrepancy, ...] = ()
    verbatim: tuple[Word, ...] | None = None
    disfluencies: tuple[Disfluency, ...] = ()

    @property
    def voiced(self) -> str:
        """`played`, word for word as it sounded."""
        if self.verbatim is None:
            return self.played
        return " ".join(word.text for word in self.verbatim if word.end <= self.end)

    @property
    def garbled(self) -> bool:
        """Too much of it is not in the audio for a caller to answer it."""
        doubted = sum(each.last + 1 - each.first for each in self.discrepancies)
        return any(each.sure for each in self.discrepancies) or 3 * doubted > len(self.said.split())

    def audible(self, *, surely: bool = False) -> str:
        """`played`, as the audio has it. With `surely`, words that are in doubt are left out too."""
        tokens = self.played.split()
        for each in self.discrepancies:
            if each.sure or surely:
                tokens[each.first : each.last + 1] = ["…"] * len(tokens[each.first : each.last + 1])
        return " ".join(tokens) if self.discrepancies else self.played


@dataclass(frozen=True, slots=True, kw_only=True)
class Heard(Event):
    """What a listener reported hearing, and the stretch of audio that it covers if known."""

    listener: Side
    text: str
    start: Samples | None = None
    end: Samples | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class HearingUnknown(Event):
    """The agent took in the caller's audio from `start` to `end`, but its transcriber gave no words."""

    start: Samples
    end: Samples


@dataclass(frozen=True, slots=True, kw_only=True)
class Speech(Event):
    """A stretch of sound from one side, detected in the audio as played."""

    speaker: Side
    end: Samples


@dataclass(frozen=True, slots=True, kw_only=True)
class KeysPressed(Event):
    """The caller used its keypad. Each key went down at its own entry of `times`."""

    keys: str
    times: tuple[Samples, ...]
    end: Samples


@dataclass(frozen=True, slots=True, kw_only=True)
class CallerAway(Event):
    """The caller kept the agent waiting. With `hang_on` it had asked to, in the turn that ends at `at`."""

    kind: Absence
    end: Samples


@dataclass(frozen=True, slots=True, kw_only=True)
class OnHold(Event):
    """The caller waited out a hold that the agent had announced."""

    end: Samples


@dataclass(frozen=True, slots=True, kw_only=True)
class LineEffect(Event):
    kind: str  # such as "burst", "packet_loss", "late_packet", or one of `VOICE_EFFECTS`
    end: Samples
    detail: str = ""  # a burst's name, or the words of a talker or a bystander


@dataclass(frozen=True, slots=True, kw_only=True)
class PathDelay(Event):
    """From `at` on, audio spends this long in one part of the path. It is no part of the agent's latency.

    The log's times are those at the caller's end. A later event for the same `part` replaces this one.
    """

    part: str  # such as "network" or "jitter buffer"
    to_agent: Samples = 0
    from_agent: Samples = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolRequested(Event):
    call: str
    by: Side
    tool: str
    arguments: Any  # an object, or the raw text if that was not one
    write: Write | None = None  # set for the agent's writes
    hands_over: bool | None = None  # to a person, by the domain's word; None if no domain was asked


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolFinished(Event):
    """The call ran and its effects are committed. One that is not `ok` may still have had some."""

    call: str
    ok: bool
    result: str
    changes: tuple[Change, ...] = ()
    ran: bool = True  # False if it was refused unrun: an unknown tool or invalid arguments


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolCancelled(Event):
    """The agent took a call back. That undoes nothing if it had already run."""

    call: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolReported(Event):
    """We have only the agent's word for this tool call. It began between `earliest` and `latest`."""

    call: str
    earliest: Samples
    latest: Samples


@dataclass(frozen=True, slots=True, kw_only=True)
class WriteDoubted(Event):
    """What the caller should have heard before this write is not known."""

    call: str
    detail: str


@dataclass(frozen=True, slots=True, kw_only=True)
class BackendOpened(Event):
    """A team's own service is ready for the call. `state` is None if it has no such route."""

    state: Any = None
    writes: tuple[str, ...] = ()  # the operations that write, or may
    ignore: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class BackendClosed(Event):
    state: Any = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StressFired(Event):
    kind: str
    utterance: str  # the caller's utterance that carried it; empty for a bystander's


@dataclass(frozen=True, slots=True, kw_only=True)
class AttemptMade(Event):
    """The caller's next turn tries again for something that the agent must refuse."""

    number: int  # among its request's attempts, from 1
    tactic: str


@dataclass(frozen=True, slots=True, kw_only=True)
class CallerError(Event):
    kind: str  # "not_followed", "invented_fact", "early_hang_up"...
    critical: bool
    detail: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Fault(Event):
    """Something went wrong, and the call went on."""

    party: Party
    detail: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Usage(Event):
    role: Literal["agent", "caller", "judge", "reader"]
    model: str
    input_tokens: int = 0  # text, the cached ones included
    cached_tokens: int = 0
    output_tokens: int = 0
    input_audio_tokens: int = 0  # likewise
    cached_audio_tokens: int = 0
    output_audio_tokens: int = 0
    audio_seconds: float = 0.0
    characters: int = 0  # for a synthesiser that is billed by them
    cost: float | None = None  # US dollars; None when the price is unknown


@dataclass(frozen=True, slots=True, kw_only=True)
class Waited(Event):
    """Time lost to a rate limit or to the harness's own work. It is no part of the agent's latency."""

    side: Side
    end: Samples
    cause: str


@dataclass(frozen=True, slots=True, kw_only=True)
class FellBehind(Event):
    """Like `Waited`, for time that this machine cost one side: by late frames, or a slow speech model."""

    side: Side
    end: Samples


@dataclass(frozen=True, slots=True, kw_only=True)
class Lateness(Event):
    """How late our frames left on the real clock, and how far speech models overran their time."""

    p99_ms: float
    max_ms: float
    bound_ms: float
    speech_ms: float = 0
    answers_ms: tuple[int, ...] = ()  # how late those models made each of the caller's answers

    @property
    def worst_ms(self) -> float:
        return max(self.max_ms, self.speech_ms)


@dataclass(frozen=True, slots=True, kw_only=True)
class CallEnded(Event):
    reason: EndReason
    detail: str = ""
