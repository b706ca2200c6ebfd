"""Finds the temperatures at which annealing makes a difference on this problem.

A pilot run starts as hot as the largest change seen on a random walk, halves the temperature rung
by rung, and notes the mean score on each. That curve rises where the build takes shape. Reading it
works even where some changes are worth a million times as much as others, which defeats any rule
based on the typical change.
"""

from minmaxer.jit import Array, kernel

RUNGS = 30
# Cooling starts where the mean score has made this share of its rise, and ends at the second.
_HOT_SHARE = 0.3
_COLD_SHARE = 0.995
# A pilot is hasty, and goes on gaining long after it has frozen, which makes cold look too low.
_WIDEST_RANGE = 500
_LEAST_RANGE = 16

# A steered cooling: its losses at both ends, its step between two stages, and the share of a miss
# that it makes up for in one.
_FIRST_LOSSES, _LAST_LOSSES = 0.15, 0.03
_USUAL_RATIO, _GAIN = 0.96, 0.25


@kernel
def useful_range(means: Array, top: float) -> tuple[float, float]:
    """Hot and cold, from the mean score at each temperature `top / 2**rung`."""
    rise = means[RUNGS - 1] - means[0]
    if not rise > 0:  # flat, or lost in noise
        return top / 4, top / 1024
    hot = top * 0.5 ** _rung_at(means, means[0] + _HOT_SHARE * rise)
    cold = top * 0.5 ** _rung_at(means, means[0] + _COLD_SHARE * rise)
    return hot, max(hot / _WIDEST_RANGE, min(cold, hot / _LEAST_RANGE))


@kernel
def _rung_at(means: Array, level: float) -> float:
    """Where the curve last rises through `level`."""
    rung = RUNGS - 1
    while rung > 1 and means[rung - 1] >= level:
        rung -= 1
    return float(rung - (means[rung] - level) / (means[rung] - means[rung - 1]))


@kernel
def steered(temperature: float, losses: float, share: float, hot: float) -> float:
    """The next temperature of a long cooling that has come this far, in the manner of Lam (1988).

    `losses` is the root mean square, over all moves, of the loss that was accepted, in units of the
    temperature. It falls from about 0.7 to 0 as a build freezes, and much the same stretch of that
    is worth the time on every problem.
    """
    wanted = _FIRST_LOSSES * (_LAST_LOSSES / _FIRST_LOSSES) ** share
    correction = (wanted / max(losses, wanted / 2)) ** (_GAIN if losses < 2 * wanted else 1.0)
    return min(temperature * max(0.5, _USUAL_RATIO * correction), hot / _LEAST_RANGE**share)
