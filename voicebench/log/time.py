"""Time is a count of samples on the bus."""

from typing import TypeAlias

Samples: TypeAlias = int

RATE = 24_000
FRAME = RATE // 50


def ms(milliseconds: float) -> Samples:
    return round(milliseconds * RATE / 1000)


def from_seconds(value: float) -> Samples:
    return round(value * RATE)


def seconds(samples: float) -> float:
    return samples / RATE
