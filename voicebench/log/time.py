"""Time is a count of samples at the bus rate."""

from typing import Annotated, TypeAlias

from annotated_types import Interval

# The bounds are checked when a file is read. Within them, a float holds every value.
Samples: TypeAlias = Annotated[int, Interval(gt=-(2**53), lt=2**53)]

RATE = 24_000
FRAME = RATE // 50


def ms(milliseconds: float) -> Samples:
    return round(milliseconds * RATE / 1000)


def from_seconds(value: float) -> Samples:
    return round(value * RATE)


def seconds(samples: float) -> float:
    return samples / RATE
