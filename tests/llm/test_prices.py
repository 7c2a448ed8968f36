import pytest

from voicebench.errors import InputError
from voicebench.llm.prices import Price, cost_of, read_prices
from voicebench.log.events import Usage

OWN = {
    "voice": Price(audio_minute=0.03),
    "local": Price(input=0, output=0),
    "gpt-5": Price(input=1, output=1),
}
MILLION = 1_000_000


@pytest.mark.parametrize(
    ("model", "amounts", "cost"),
    [
        (
            "gpt-4.1",
            {"input_tokens": 3 * MILLION, "cached_tokens": 2 * MILLION, "output_tokens": MILLION},
            11,
        ),
        ("gpt-4.1-2025-04-14", {"input_tokens": MILLION}, 2),
        ("gpt-5", {"input_tokens": MILLION, "cached_tokens": MILLION}, 1),
        ("gpt-realtime-2", {"input_audio_tokens": 2 * MILLION, "cached_audio_tokens": MILLION}, 32.4),
        ("voice", {"audio_seconds": 120}, 0.06),
        ("local", {}, 0),
        ("other", {"cost": 0.5}, 0.5),
        ("gpt-4.1-mini", {"input_tokens": 5}, None),
        ("gpt-4.1", {"input_tokens": 5, "output_audio_tokens": 5}, None),
        ("gpt-4.1", {}, None),
    ],
)
def test_cost(model, amounts, cost):
    assert cost_of(Usage(at=0, role="agent", model=model, **amounts), OWN) == pytest.approx(cost)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [("m: {inpt: 1}", "Did you mean 'input'"), ("m: {input: -1}", "m.input"), ("- 1", "dictionary")],
)
def test_a_bad_price_file_is_named(tmp_path, content, complaint):
    (tmp_path / "prices.yaml").write_text(content)
    with pytest.raises(InputError, match=f"prices.yaml.*{complaint}"):
        read_prices(str(tmp_path / "prices.yaml"))
