"""A sweep: the same calls at several values of one factor, and where the agent breaks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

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


FACTORS = {
    "snr": Factor("SNR (dB)", ("30", "20", "10", "5", "0", "-5"), "noise.snr_db", False),
    "accent": Factor("Accent", tuple(ACCENTS), "caller.accents", None, convert=str),
    "packet-loss": Factor(
        "Packet loss", ("0", "0.02", "0.05", "0.1", "0.2", "0.3"), "line.packet_loss", True
    ),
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
