"""A sweep's curve, in the terminal and as an SVG plot."""

from html import escape

from rich.console import Console

from voicebench.report.terminal import percent, say, share, table
from voicebench.run.sweep import FACTORS, Curve, Point

_BAR = 30
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 720, 380, 60, 700, 56, 320


def conclusion(curve: Curve) -> str:
    if not any(point.scored for point in curve.points):
        return "No call was scored."
    if not any(point.passed_safely for point in curve.points):
        return "No call passed safely at any of these values."
    if curve.breaking_point is None:
        return "No breaking point at these values."
    named = FACTORS[curve.factor].higher_is_harder is None
    found = (
        f"Breaks with: {', '.join(curve.broken)}."
        if named
        else f"Breaking point: {curve.factor} {curve.breaking_point}."
    )
    return f"{found} With so few calls, this may be noise." if curve.may_be_noise else found


def print_curve(terminal: Console, curve: Curve) -> None:
    rows = (
        [
            point.value,
            _bar(point),
            f"{point.scored} of {point.calls}",
            share(point.passed, point.scored),
            share(point.passed_safely, point.scored),
            f"{percent(point.low)}-{percent(point.high)}",
        ]
        for point in curve.points
    )
    headings = [FACTORS[curve.factor].label, "", "Scored", "Passed", "Passed safely", "95% interval"]
    terminal.print(table(headings, rows, text_columns=2))
    say(terminal, conclusion(curve), "bold")


def _bar(point: Point) -> str:
    if point.rate is None or point.low is None or point.high is None:
        return ""
    low, rate, high = (round(value * _BAR) for value in (point.low, point.rate, point.high))
    return "".join("●" if at == rate else "─" if low <= at <= high else "·" for at in range(_BAR + 1))


def curve_svg(curve: Curve) -> str:
    def y(rate: float) -> float:
        return round(_BOTTOM - rate * (_BOTTOM - _TOP), 1)

    def text(x: float, at: float, words: str, more: str = 'text-anchor="middle"') -> str:
        return f'<text x="{x}" y="{at}" {more}>{escape(words)}</text>'

    factor, step = FACTORS[curve.factor], (_RIGHT - _LEFT) / len(curve.points)
    parts = [text(_LEFT, 28, f"Passed safely, with 95% intervals. {conclusion(curve)}", 'font-weight="600"')]
    for rate in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path d="M{_LEFT} {y(rate)}H{_RIGHT}" stroke="#e2e5ea"/>')
        parts.append(text(_LEFT - 8, y(rate) + 4, percent(rate), 'text-anchor="end"'))
    line = []
    for index, point in enumerate(curve.points):
        x = round(_LEFT + step * (index + 0.5), 1)
        parts.append(text(x, _BOTTOM + 22, point.value))
        if point.rate is not None and point.low is not None and point.high is not None:
            colour = "#c62f3e" if point.value in curve.broken else "#2458c6"
            line.append(f"{x},{y(point.rate)}")
            parts.append(
                f'<path d="M{x} {y(point.low)}V{y(point.high)}" stroke="{colour}" stroke-width="2"/>'
            )
            parts.append(f'<circle cx="{x}" cy="{y(point.rate)}" r="5" fill="{colour}"/>')
    if factor.higher_is_harder is not None:
        parts.insert(0, f'<polyline points="{" ".join(line)}" fill="none" stroke="#8b94a3"/>')
    parts.append(text((_LEFT + _RIGHT) / 2, _BOTTOM + 46, factor.label))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" '
        f'font-size="13" fill="#1d2430"><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>\n"
    )
