"""Linear functions of a board's sums that are at least its score.

The sums are the four lanes and the EXP bonus. Two things make the score other than linear in them.

- Character EXP and flag speed are each a product a * b. With z = (a + b) / 2 and w = (a - b) / 2
  that is z * z - w * w. While z lies in an interval, its square is below the chord over that
  interval, and the square of w is always above a tangent.
- A floor is brought into the score with a Lagrange multiplier.

Every tangent and multiplier gives a valid bound. Subgradient steps look for the lowest.
"""

from typing import Annotated

from minmaxer.games.cogs.tables import BONUS, BUILD, EXP, FLAG, FLAGGY, STAT_COUNT, Tables
from minmaxer.games.cogs.totals import STATS
from minmaxer.jit import Array, Float, inline, kernel

SUMS = BONUS + 1
PRODUCT_STATS = (STATS.index("player_exp"), STATS.index("flag_speed"))
PRODUCTS = len(PRODUCT_STATS)
_BONUS_STAT = STATS.index("exp_bonus")
_FLOOR_SLACK = 1e-9  # a board that misses a floor by rounding alone is accepted


class Plane:
    """One such function. It holds for the boards whose z lies from `low` to `high`."""

    units: Annotated[Array, "f8", (PRODUCTS, 2)]  # of each factor, in which a good board has 1
    low: Annotated[Array, "f8", (PRODUCTS,)]
    high: Annotated[Array, "f8", (PRODUCTS,)]
    tangent: Annotated[Array, "f8", (PRODUCTS,)]  # the w at which it touches
    multipliers: Annotated[Array, "f8", (STAT_COUNT,)]

    # Worked out from those.
    slopes: Annotated[Array, "f8", (SUMS,)]  # none is negative
    constant: Float


@kernel
def derive(tables: Tables, plane: Plane) -> None:
    """Works out the slopes and the constant."""
    plane.constant = 0.0
    for stat in range(STAT_COUNT):
        plane.constant -= plane.multipliers[stat] * tables.floors[stat] * (1 - _FLOOR_SLACK)
    exp_slope, bonus_slope = _add_product(tables, plane, 0)
    flaggy_slope, flag_slope = _add_product(tables, plane, 1)
    plane.constant += bonus_slope + flag_slope * tables.side_flags
    plane.slopes[BUILD] = _weight(tables, plane, BUILD)
    plane.slopes[FLAGGY] = _weight(tables, plane, FLAGGY) + flaggy_slope
    plane.slopes[EXP] = exp_slope
    plane.slopes[FLAG] = flag_slope
    plane.slopes[BONUS] = _weight(tables, plane, _BONUS_STAT) + bonus_slope / 100


@inline
def _weight(tables: Tables, plane: Plane, stat: int) -> float:
    return float(tables.weights[stat] + plane.multipliers[stat])


@kernel
def _size(tables: Tables, plane: Plane, product: int) -> float:
    """What a product adds to the score when both its factors are 1."""
    weight = _weight(tables, plane, PRODUCT_STATS[product])
    return float(weight * plane.units[product, 0] * plane.units[product, 1])


@kernel
def _add_product(tables: Tables, plane: Plane, product: int) -> tuple[float, float]:
    """Adds its part of the constant, and returns the slopes of its two factors."""
    low, high, size = plane.low[product], plane.high[product], _size(tables, plane, product)
    middle = (low + high) / 2
    plane.tangent[product] = tangent = max(-middle, min(middle, plane.tangent[product]))
    plane.constant += size * (tangent * tangent - low * high)
    first, second = size * (middle - tangent), size * (middle + tangent)
    return first / plane.units[product, 0], second / plane.units[product, 1]


@kernel
def factors(tables: Tables, sums: Array, product: int) -> tuple[float, float]:
    if product == 0:
        return sums[EXP], 1 + sums[BONUS] / 100
    return sums[FLAGGY], sums[FLAG] + tables.side_flags


@kernel
def z_and_w(tables: Tables, plane: Plane, sums: Array, product: int) -> tuple[float, float]:
    first, second = factors(tables, sums, product)
    first, second = first / plane.units[product, 0], second / plane.units[product, 1]
    return (first + second) / 2, (first - second) / 2


@kernel
def chord_error(tables: Tables, plane: Plane, sums: Array, product: int) -> float:
    """How much lower the plane would be at these sums if the interval were narrow."""
    z, _ = z_and_w(tables, plane, sums, product)
    above_low, below_high = z - plane.low[product], plane.high[product] - z
    return float(_size(tables, plane, product) * above_low * below_high)


@kernel
def _surplus(tables: Tables, plane: Plane, sums: Array, stat: int) -> float:
    """The share by which a total passes its floor, as the plane sees it. 0 if that is no matter."""
    if not tables.floors[stat]:
        return 0.0
    total = sums[BONUS if stat == _BONUS_STAT else stat]
    for product in range(PRODUCTS):
        if stat == PRODUCT_STATS[product]:
            z, w = z_and_w(tables, plane, sums, product)
            low, high, tangent = plane.low[product], plane.high[product], plane.tangent[product]
            total = (low + high) * z - low * high + tangent * (tangent - 2 * w)
            total *= plane.units[product, 0] * plane.units[product, 1]
    surplus = float(total / tables.floors[stat] - 1)
    return surplus if plane.multipliers[stat] else min(0.0, surplus)


@kernel
def step_down(tables: Tables, plane: Plane, sums: Array, excess: float, score: float) -> bool:
    """Polyak's step, which aims to lower the plane by `excess` where it is highest, at `sums`.

    `score` is a typical one. False if no step can lower it.
    """
    length = 0.0
    for stat in range(STAT_COUNT):
        length += _surplus(tables, plane, sums, stat) ** 2
    for product in range(PRODUCTS):
        length += (
            _curvature(tables, plane, product, score) * _miss(tables, plane, sums, product)
        ) ** 2
    if not length > 1e-12:
        return False
    step = excess / length
    for stat in range(STAT_COUNT):
        surplus = _surplus(tables, plane, sums, stat)
        if surplus:
            lowered = plane.multipliers[stat] - step * surplus / tables.floors[stat]
            plane.multipliers[stat] = max(0.0, lowered)
    for product in range(PRODUCTS):
        share = min(1.0, step / score * _curvature(tables, plane, product, score))
        plane.tangent[product] += share * _miss(tables, plane, sums, product)
    derive(tables, plane)
    return True


@inline
def _curvature(tables: Tables, plane: Plane, product: int, score: float) -> float:
    return 2 * _size(tables, plane, product) / score


@inline
def _miss(tables: Tables, plane: Plane, sums: Array, product: int) -> float:
    """How far the tangent is from touching at these sums."""
    return float(z_and_w(tables, plane, sums, product)[1] - plane.tangent[product])
