"""The best score against time, as SVG."""

import math
from collections.abc import Sequence

from minmaxer.report.figures import figure

_WIDTH, _HEIGHT = 640, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 620, 14, 190
_FIRST_SECOND = 0.001


def progress_chart(history: Sequence[tuple[float, float]], seconds: float) -> str:
    """Time runs on a log scale, since most of the gain comes in the first moments."""
    low, high = history[0][1], history[-1][1]
    decades = max(1.0, math.log10(max(seconds, _FIRST_SECOND) / _FIRST_SECOND))

    def x(moment: float) -> float:
        share = math.log10(max(moment, _FIRST_SECOND) / _FIRST_SECOND) / decades
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    def y(score: float) -> float:
        share = (score - low) / (high - low) if high > low else 0.5
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    parts = []
    for score in sorted({low, (low + high) / 2, high}):
        parts.append(f'<path class="grid" d="M{_LEFT} {y(score)}H{_RIGHT}"/>')
        parts.append(f'<text x="{_LEFT - 8}" y="{y(score) + 4}" text-anchor="end">')
        parts.append(f"{figure(score, 5)}</text>")
    for decade in range(int(decades) + 1):
        moment = _FIRST_SECOND * 10**decade
        parts.append(f'<path class="grid" d="M{x(moment)} {_TOP}V{_BOTTOM}"/>')
        parts.append(f'<text x="{x(moment)}" y="{_BOTTOM + 20}" text-anchor="middle">')
        parts.append(f"{moment:g} s</text>")
    steps = "".join(f"H{x(moment)}V{y(score)}" for moment, score in history[1:])
    parts.append(f'<path class="curve" d="M{x(history[0][0])} {y(low)}{steps}H{x(seconds)}"/>')
    label = f"The best score went from {figure(low)} to {figure(high)}"
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">'
        f"{''.join(parts)}</svg>"
    )
