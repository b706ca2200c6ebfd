"""Lays out a chart of dots, each of which stands for an answer that the player can pick."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_MARGIN = 0.07  # of an axis, beyond its first and last values
_TICKS = 4  # about


@dataclass(frozen=True)
class Dot:
    """In a `Scatter`, its figures are shares of the chart's width, height and largest dot."""

    x: float
    y: float
    label: str
    size: float = 0


@dataclass(frozen=True)
class Axis:
    """Its name, and its ticks by their share of its length."""

    name: str
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Scatter:
    """`given` marks what the player has now."""

    x: Axis
    y: Axis
    dots: Sequence[Dot]
    given: Dot | None


def scatter_of(
    x: tuple[str, str], y: tuple[str, str], dots: Sequence[Dot], given: Dot | None
) -> Scatter:
    """`x` and `y` are each an axis's name and the format of its figures."""
    every = [*dots, given] if given else dots
    across, up = _Scale([dot.x for dot in every]), _Scale([dot.y for dot in every])
    least, most = min(dot.size for dot in dots), max(dot.size for dot in dots)

    def placed(dot: Dot) -> Dot:
        is_varied = most - least > 1e-3 * most
        size = max(0, dot.size - least) / (most - least) if is_varied else 0
        return Dot(across.share(dot.x), up.share(dot.y), dot.label, round(size, 3))

    return Scatter(across.axis(*x), up.axis(*y), list(map(placed, dots)), given and placed(given))


class _Scale:
    """A linear one that has room for some values."""

    def __init__(self, values: Sequence[float]) -> None:
        low, high = min(values), max(values)
        margin = _MARGIN * max(high - low, 1e-6 * abs(high)) or 1
        self._low, self._high = low - margin, high + margin

    def share(self, value: float) -> float:
        return round((value - self._low) / (self._high - self._low), 4)

    def axis(self, name: str, form: str) -> Axis:
        rough = (self._high - self._low) / (_TICKS + 1)
        decade = 10.0 ** math.floor(math.log10(rough))
        step = next(decade * each for each in (1, 2, 5, 10) if decade * each >= rough)
        numbers = range(math.ceil(self._low / step), math.floor(self._high / step) + 1)
        return Axis(name, [(self.share(n * step), form.format(n * step)) for n in numbers])
