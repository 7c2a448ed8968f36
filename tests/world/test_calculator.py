import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicebench.world import ToolError
from voicebench.world.calculator import calculate


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("2 + 2", "4.0"),
        (" (120.5 - 30) * 3 ", "271.5"),
        ("10 / 3", "3.33"),
        ("-7 // 2", "-4.0"),
        ("-2 ** 2", "-4.0"),
        ("2 ** -1", "0.5"),
        ("2.675 * 1", "2.67"),
        ("1 ** 99999999999", "1.0"),
    ],
)
def test_follows_pythons_arithmetic(expression, result):
    assert calculate(None, expression) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("abs(3)", "only digits"),
        ("1,000 + 1", "only digits"),
        ("1\n", "only digits"),
        ("", "not well formed"),
        ("2 +", "not well formed"),
        ("...", "not well formed"),
        ("(2)(3)", "not well formed"),
        ("(" * 400 + "1" + ")" * 400, "not well formed"),
        ("1 / 0", "by zero"),
        ("0 ** -1", "by zero"),
        ("9 ** 9 ** 9", "too large"),
        ("0.5 ** -9999", "too large"),
        ("9" * 400, "too large"),
        ("(-8) ** 0.5", "not a real number"),
        ("1 + " * 300 + "1", "longer than"),
    ],
)
def test_says_what_is_wrong(expression, cause):
    with pytest.raises(ToolError, match=cause):
        calculate(None, expression)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0129+-*/(). ", "**", "99"]), max_size=12).map("".join))
def test_any_expression_gives_a_number_or_a_tool_error(expression):
    try:
        result = float(calculate(None, expression))
    except ToolError:
        return
    assert result == round(result, 2)
