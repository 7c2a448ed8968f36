"""Which calls `audio_faults.py` places. A case follows from the seed, its kind, its number and the voices."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import audio_fault_kinds as kinds

from voicebench.speech.voices import AGENT_VOICE, Voice

SOUND = "sound"
FAULTS = {fault.__name__: fault for fault in (*kinds.COSTLY, *kinds.DEFECTS)}
COSTLY_VOICE = "en_GB-cori-high"  # eight times the CPU of the others, so it gets three sound calls in 100
VOICES = (
    AGENT_VOICE.model,
    *(f"en_US-{name}-medium" for name in ("norman", "kristin", "bryce", "john")),
    COSTLY_VOICE,
)
# Short calls with one confirmed write, whose read-back has an amount.
# The caller gives no order or reservation ID in them, as one that they gave need not be read back.
TASKS = {
    "retail": ("payment-gift", "return", "return-3", "return-4", "cancel-5", "cancel-6", "exchange"),
    "airline": (
        "cancel-recent",
        "cancel-recent-2",
        "cancel-business",
        "cancel-insured-2",
        "compensate-member",
    ),
    "telecom": ("data-refuel", "data-refuel-2", "data-refuel-3", "data-refuel-4", "data-refuel-6"),
    "banking_knowledge": (
        "overdraft-full",
        "rebate-full",
        "rebate-capped",
        "late-reversed",
        "interest-bonus",
    ),
}
TREATMENTS = ("plain", "G.711", "quiet", "office", "plain", "G.711 quiet", "office G.711")
EVERY_TURN, READ_BACK = "every turn", "read-back"
_IN_THE_SIGNAL = (kinds.unintelligible, kinds.wrong_pitch, kinds.choppy, kinds.clipping, kinds.too_quiet)
_LONG = (kinds.tool_call, kinds.prompt_recited)
_SECONDS_TO_END_OF_TURN = (12, 22, 34)
_WHOLE_CALL_SECONDS = 150


@dataclass(frozen=True)
class Case:
    name: str
    seed: int
    domain: str
    task: str
    voice: Voice
    profile: str
    transcript: bool = True
    treatment: str = "plain"
    fault: Callable[..., kinds.Sent] | None = None
    variant: tuple = ()
    where: int | str = EVERY_TURN  # or READ_BACK, or the number of one of the agent's turns
    seconds: int = _WHOLE_CALL_SECONDS

    def __str__(self):
        place = f"turn {self.where}" if isinstance(self.where, int) else self.where
        what = [*map(str, self.variant), place] if self.fault else [self.treatment]
        voice = f"{self.voice.model} at {self.voice.rate}"
        text = [] if self.transcript else ["no transcript"]
        return ", ".join([*what, voice, self.profile, f"{self.domain} {self.task}", *text])


def make_case(seed, kind, number, voices):
    random = Random(f"{seed} {kind} {number}")

    def in_turn(what, options):
        """Takes each option once before any comes again, in an order of this factor's own."""
        options = list(options)
        lap, place = divmod(number, len(options))
        Random(f"{seed} {kind} {what} {lap}").shuffle(options)
        return options[place]

    model = in_turn("voice", [voice for voice in voices if voice != COSTLY_VOICE] or voices)
    if kind == SOUND and COSTLY_VOICE in voices and number % 33 == 16:
        model = COSTLY_VOICE
    voice = (
        AGENT_VOICE if model == AGENT_VOICE.model else Voice(model, rate=random.choice((0.9, 1.0, 1.15, 1.3)))
    )
    domain = in_turn("domain", TASKS)
    common = (f"{kind}-{number:03}", random.randrange(10**6), domain, random.choice(TASKS[domain]), voice)
    if kind == SOUND:
        profile = in_turn("profile", ["clean"] * 10 + ["telephone"] * 9 + ["realistic"])
        transcript = in_turn("transcript", [True] * 17 + [False] * 3)
        return Case(*common, profile, transcript, in_turn("treatment", TREATMENTS))

    fault, profile = FAULTS[kind], in_turn("profile", ("clean", "telephone"))
    if fault in kinds.COSTLY:
        anywhere = fault in (kinds.white_noise, kinds.triple_speed)
        where = in_turn("where", (EVERY_TURN, READ_BACK, READ_BACK)) if anywhere else READ_BACK
        return Case(
            *common, profile, fault=fault, variant=in_turn("variant", kinds.COSTLY[fault]), where=where
        )
    where = in_turn("where", (EVERY_TURN,) * 3 + (0, 1) if fault in _IN_THE_SIGNAL else (0, 0, 1, 1, 2))
    return Case(
        *common,
        profile,
        transcript=in_turn("transcript", [True] * 7 + [False] * 3),
        fault=fault,
        variant=in_turn("variant", kinds.DEFECTS[fault]),
        where=where,
        seconds=_SECONDS_TO_END_OF_TURN[1 if where == EVERY_TURN else where]
        + 16 * (fault in _LONG)
        + 4 * (fault is kinds.markup),
    )
