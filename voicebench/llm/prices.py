"""What models cost. A price that is not known is None, never zero."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from voicebench.files import read_data, validate
from voicebench.log.events import Usage

_Dollars: TypeAlias = Annotated[float, Field(ge=0, allow_inf_nan=False)] | None


class Price(BaseModel):
    """US dollars for a million tokens or characters, or for a minute of audio."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    input: _Dollars = None
    cached_input: _Dollars = None  # as `input`, if left out
    output: _Dollars = None
    audio_input: _Dollars = None
    cached_audio_input: _Dollars = None  # as `audio_input`, if left out
    audio_output: _Dollars = None
    audio_minute: _Dollars = None  # for a model that is billed by time; tokens with no rate are then free
    characters: _Dollars = None

    def cost(self, usage: Usage) -> float | None:
        rates = self.model_dump(exclude_none=True)
        if rates and not any(rates.values()):
            return 0.0
        cached = min(usage.cached_tokens, usage.input_tokens)
        cached_audio = min(usage.cached_audio_tokens, usage.input_audio_tokens)
        counts = [
            (usage.input_tokens - cached, self.input),
            (cached, self.input if self.cached_input is None else self.cached_input),
            (usage.output_tokens, self.output),
            (usage.input_audio_tokens - cached_audio, self.audio_input),
            (cached_audio, self.audio_input if self.cached_audio_input is None else self.cached_audio_input),
            (usage.output_audio_tokens, self.audio_output),
            (usage.characters, self.characters),
        ]
        used = [(count, rate) for count, rate in counts if count]
        for_tokens = sum(count * (rate or 0) for count, rate in used) / 1e6
        if self.audio_minute is not None:
            return for_tokens + self.audio_minute * usage.audio_seconds / 60
        # If the server reported no tokens, the cost is unknown, not zero.
        return for_tokens if used and all(rate is not None for _, rate in used) else None


Prices: TypeAlias = Mapping[str, Price]


def _prices(rates: Mapping[str, tuple[float | None, ...]]) -> Prices:
    """Each model's rates are in the order of the fields of `Price`."""
    return {
        model: Price(**dict(zip(Price.model_fields, each, strict=False))) for model, each in rates.items()
    }


# The vendors' standard rates. Sources: docs/reference/models.md.
BUNDLED = _prices(
    {
        "gemini-3.8-flash-lite-tts": (1, None, None, None, None, 12),
        "gemini-3.8-flash-tts": (1, None, None, None, None, 18),
        "gpt-5.5": (5, 0.5, 30),
        "gpt-5.6-sol": (4, 0.4, 20),
        "gpt-6-astra": (10, 1, 50),
        "gpt-6-luna": (0.1, 0.01, 0.5),
        "gpt-6.1-sol": (2, 0.1, 10),
        "gpt-6.1-terra": (1, 0.05, 5),
        "gpt-realtime-1.5": (4, 0.4, 16, 32, 0.4, 64),
        "gpt-realtime-2.1": (4, 0.4, 24, 32, 0.4, 64),
        "gpt-realtime-2.1-mini": (0.6, 0.06, 2.4, 10, 0.3, 20),
    }
)
# OpenAI has ended these, or has said when it will. Stored runs and programs that name one keep their costs.
_ENDING = _prices(
    {
        "gpt-4.1": (2, 0.5, 8),
        "gpt-4o-mini": (0.15, 0.075, 0.6),
        "gpt-5": (1.25, 0.125, 10),
        "gpt-5-mini": (0.25, 0.025, 2),
        "gpt-5-nano": (0.05, 0.005, 0.4),
        "gpt-realtime-2": (4, 0.4, 24, 32, 0.4, 64),
        "o3": (2, 0.5, 8),
    }
)


def read_prices(path: str | None) -> Prices:
    return validate(dict[str, Price], read_data(Path(path).expanduser()), path) if path else {}


def price_of(model: str, own: Prices) -> Price | None:
    """A dated snapshot costs what its model does. The user's `own` prices come first."""
    undated = re.sub(r"-\d{4}-\d\d-\d\d$", "", model)
    return own.get(model) or own.get(undated) or BUNDLED.get(undated) or _ENDING.get(undated)


def cost_of(usage: Usage, own: Prices) -> float | None:
    if usage.cost is not None:
        return usage.cost
    price = price_of(usage.model, own)
    return price.cost(usage) if price else None
