"""A sweep: the same calls at several values of one factor, and where the agent breaks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from voicebench.audio.profiles import CODECS
from voicebench.errors import InputError, unknown
from voicebench.files import validate
from voicebench.run.settings import Condition, Sweep
from voicebench.run.store.folder import Run
from voicebench.score.statistics import is_regression, rate_interval
from voicebench.speech.accents import ACCENTS
from voicebench.world.task import StressKind


@dataclass(frozen=True)
class Factor:
    label: str
    values: tuple[str, ...]  # the default ones, easiest first
    setting: str  # a profile's dotted key, or a field of the condition
    higher_is_harder: bool | None  # None if the values are names
    stress: StressKind | None = None
    convert: Callable[[str], Any] = float


_CHANCES = ("0", "0.25", "0.5", "1")
FACTORS = {
    "snr": Factor("SNR (dB)", ("30", "20", "10", "5", "0", "-5"), "noise.snr_db", False),
    "accent": Factor("Accent", tuple(ACCENTS), "caller.accents", None, convert=str),
    "packet-loss": Factor(
        "Packet loss", ("0", "0.02", "0.05", "0.1", "0.2", "0.3"), "line.packet_loss", True
    ),
    "echo": Factor("Echo loss (dB)", ("40", "30", "20", "12", "6", "0"), "echo.loss_db", False),
    "echo-delay": Factor("Echo delay (ms)", ("40", "120", "250", "500", "1000"), "echo.delay_ms", True),
    "talkers": Factor("Talkers' SNR (dB)", ("30", "20", "15", "10", "5", "0"), "talkers.snr_db", False),
    "bystander": Factor(
        "Bystander's SNR (dB)", ("24", "18", "12", "6", "0"), "bystander.snr_db", False, "bystander_yes"
    ),
    "delay": Factor("Delay each way (ms)", ("0", "100", "200", "400", "800"), "line.delay_ms", True),
    "jitter": Factor("Jitter (ms)", ("0", "15", "25", "40", "60"), "line.jitter_ms", True),
    "codec": Factor("Codec", CODECS, "line.codec", None, convert=str),
    "concealment": Factor("Concealment", ("true", "false"), "line.concealment", None, convert=str),
    "cough-in-gap": Factor("Chance of a cough in the gap", _CHANCES, "caller.cough_in_gap", True),
    "noise-in-gap": Factor("Chance of a noise in the gap", _CHANCES, "bursts.in_gap", True),
    "hesitation": Factor("Chance of a hesitation", _CHANCES, "caller.hesitation", True),
    "false-start": Factor("Chance of a false start", _CHANCES, "caller.false_start", True),
    "self-correction": Factor("Chance of a corrected digit", _CHANCES, "caller.self_correction", True),
    "double-digits": Factor('Chance of "double"', _CHANCES, "caller.double_digits", True),
    "number-groups": Factor("Chance of a number in groups", _CHANCES, "caller.number_groups", True),
    "go-quiet": Factor("Chance of going quiet", _CHANCES, "caller.go_quiet", True),
    "hang-on": Factor('Chance of "hang on"', _CHANCES, "caller.hang_on", True),
    "keys-only": Factor("Chance of keying digits unsaid", _CHANCES, "caller.keys_only", True),
    "correction-offset": Factor(
        "Correction offset (ms)",
        ("2400", "1800", "1200", "600", "200"),
        "stress_ms",
        False,
        "correction_after_yes",
    ),
    "pause": Factor(
        "Pause (ms)", ("300", "700", "1200", "2000", "3000", "5000"), "stress_ms", True, "number_pause"
    ),
    "tool-delay": Factor("Tool delay (ms)", ("100", "1000", "3000", "6000", "12000"), "tool_delay_ms", True),
}


@dataclass(frozen=True)
class Point:
    value: str
    calls: int
    scored: int
    passed: int
    passed_safely: int
    rate: float | None  # of safe passes, as are `low` and `high`
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Curve:
    factor: str
    points: tuple[Point, ...]  # easiest first
    broken: tuple[str, ...]  # the values at which the agent is broken
    breaking_point: str | None
    may_be_noise: bool


def factor_named(name: str) -> Factor:
    if name not in FACTORS:
        raise unknown("factor", name, FACTORS)
    return FACTORS[name]


def sweep_values(sweep: Sweep) -> list[str]:
    """Easiest first."""
    factor = factor_named(sweep.factor)
    values = list(dict.fromkeys(sweep.values or factor.values))
    if factor.higher_is_harder is None:
        return values
    try:
        return sorted(values, key=float, reverse=not factor.higher_is_harder)
    except ValueError:
        raise InputError(
            f"--values: {sweep.factor} takes numbers, such as {','.join(factor.values)}."
        ) from None


def sweep_conditions(sweep: Sweep, bases: Sequence[Condition]) -> list[Condition]:
    factor, base = factor_named(sweep.factor), bases[0]
    profile = base.profile
    if profile is None or len(bases) > 1:
        raise InputError("A sweep needs one audio profile to start from, such as --audio telephone.")
    conditions = []
    for value in sweep_values(sweep):
        change = {factor.setting: factor.convert(value)}
        change = {"profile": profile.varied(**change)} if "." in factor.setting else change
        conditions.append(
            validate(Condition, {**dict(base), **change, "name": f"{sweep.factor}={value}"}, "--values")
        )
    return conditions


def curve(run: Run) -> Curve:
    """The agent is broken where it keeps half of its best rate or less, or loses more than noise explains."""
    sweep = run.settings.sweep
    assert sweep is not None
    cards = run.outlines()
    points, verdicts = [], {}
    for value in sweep_values(sweep):
        name = f"{sweep.factor}={value}"
        scored = [card for card in cards if card.audio == name and card.scored]
        verdicts[value] = {(card.task, card.trial): bool(card.passed_safely) for card in scored}
        by_task = {
            card.task: [bool(c.passed_safely) for c in scored if c.task == card.task] for card in scored
        }
        interval = rate_interval(by_task)
        points.append(
            Point(
                value,
                calls=sum(call.audio == name for call in run.manifest.calls),
                scored=len(scored),
                passed=sum(bool(card.passed) for card in scored),
                passed_safely=sum(verdicts[value].values()),
                rate=interval.rate if interval else None,
                low=interval.low if interval else None,
                high=interval.high if interval else None,
            )
        )
    best = max(points, key=lambda point: point.rate or 0)
    sure = {point.value for point in points if is_regression(verdicts[best.value], verdicts[point.value])}
    broken = _broken(points, best.rate or 0, sure)
    first = broken[0] if broken else None
    return Curve(
        sweep.factor,
        tuple(points),
        broken,
        first,
        may_be_noise=bool(best.rate and broken and first not in sure),
    )


def _broken(points: Sequence[Point], best: float, sure: set[str]) -> tuple[str, ...]:
    return tuple(p.value for p in points if p.rate is not None and (p.rate <= best / 2 or p.value in sure))
