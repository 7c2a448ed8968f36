"""The `calculate` tool that several domains offer."""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable
from typing import Any

from voicebench.world.tools import ToolError, tool

MAX_LENGTH = 1000
_MAX_BITS = 1024  # no float holds more

_UNARY: dict[type, Callable[[Any], Any]] = {ast.UAdd: operator.pos, ast.USub: operator.neg}
_BINARY: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
}


@tool()
def calculate(_: object, expression: str) -> str:
    """Work out a sum, to two decimal places.

    Args:
        expression: Numbers, spaces, brackets and + - * /, such as "(120.5 - 30) * 3".
    """
    if len(expression) > MAX_LENGTH:
        raise ToolError(f"the expression is longer than {MAX_LENGTH} characters.")
    if not re.fullmatch(r"[0-9+\-*/(). ]*", expression):
        raise ToolError("the expression may hold only digits, spaces and + - * / ( ) .")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(expression.strip(), mode="eval")
        return str(round(float(_value(tree.body)), 2))
    except ZeroDivisionError as error:
        raise ToolError("the expression divides by zero.") from error
    except OverflowError as error:
        raise ToolError("the result is too large.") from error
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ToolError("the expression is not well formed.") from error


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            result: float | complex = number
        case ast.UnaryOp(op=sign, operand=operand):
            result = _UNARY[type(sign)](_value(operand))
        case ast.BinOp(left=left, op=operation, right=right):
            one, other = _value(left), _value(right)
            # Checked first, as 9**9**9 in whole numbers would take minutes.
            if isinstance(operation, ast.Pow) and one and other * math.log2(abs(one)) > _MAX_BITS:
                raise OverflowError
            result = _BINARY[type(operation)](one, other)
        case _:
            raise SyntaxError
    if isinstance(result, complex):
        raise ToolError("the result is not a real number.")
    if not math.isfinite(result):
        raise OverflowError
    return result
