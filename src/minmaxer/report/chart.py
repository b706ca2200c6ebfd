"""Curves over a log scale, as SVG, since most of a search's gain comes in its first moments."""

import math
from html import escape

from minmaxer.report.content import Chart, Curve, Picture
from minmaxer.report.figures import figure

_WIDTH, _HEIGHT = 640, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 620, 14, 190
FIRST_SECOND = 0.001
_TONES = ("var(--accent)", "#e07b1a", "#2fa862", "#c653c0", "#d64545", "var(--faint)")
_DASHES = ("", "7 4", "2 4", "10 3 2 3", "14 5")  # so that colour is not all that tells them apart


def progress_chart(history: Curve, seconds: float) -> Chart:
    return Chart({"The best score": history}, FIRST_SECOND, seconds, " s")


def chart_picture(title: str, chart: Chart) -> Picture:
    return Picture(title, _svg(chart), chart=chart)


def _svg(chart: Chart) -> str:
    curves, first, last, unit = chart.curves, chart.first, chart.last, chart.unit
    values = [value for curve in curves.values() for _, value in curve] or [0]
    low, high = min(values), max(values)
    decades = max(1.0, math.log10(max(last, first) / first))

    def x(moment: float) -> float:
        return round(_LEFT + math.log10(max(moment, first) / first) / decades * (_RIGHT - _LEFT), 1)

    def y(value: float) -> float:
        share = (value - low) / (high - low) if high > low else 0.5
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    parts = []
    for value in sorted({low, (low + high) / 2, high}):
        parts.append(f'<path class="grid" d="M{_LEFT} {y(value)}H{_RIGHT}"/>')
        parts.append(f'<text x="{_LEFT - 8}" y="{y(value) + 4}" text-anchor="end">')
        parts.append(f"{figure(value, 5)}</text>")
    for moment in (first * 10**decade for decade in range(int(decades) + 1)):
        parts.append(f'<path class="grid" d="M{x(moment)} {_TOP}V{_BOTTOM}"/>')
        parts.append(f'<text x="{x(moment)}" y="{_BOTTOM + 20}" text-anchor="middle">')
        parts.append(f"{moment:,g}{unit}</text>")
    keys = len(curves) if len(curves) > 1 else 0
    for number, (name, curve) in enumerate(curves.items()):
        style = (
            f'class="curve" stroke="{_TONES[number % 6]}" stroke-dasharray="{_DASHES[number % 5]}"'
        )
        if curve:
            steps = "".join(f"H{x(moment)}V{y(value)}" for moment, value in curve[1:])
            parts.append(f'<path {style} d="M{x(curve[0][0])} {y(curve[0][1])}{steps}H{x(last)}"/>')
        if keys:
            left, top = 20 + 310 * (number % 2), _HEIGHT + 8 + 18 * (number // 2)
            parts.append(f'<path {style} d="M{left} {top}h34"/>')
            parts.append(f'<text x="{left + 42}" y="{top + 4}">{escape(name)}</text>')
    label = escape(f"{', '.join(curves)}: from {figure(low)} to {figure(high)}")
    size = f"{_WIDTH} {_HEIGHT + 18 * math.ceil(keys / 2)}"
    opening = f'<svg class="chart" viewBox="0 0 {size}" role="img" aria-label="{label}">'
    return f"{opening}{''.join(parts)}</svg>"
