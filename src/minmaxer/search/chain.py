"""What every chain keeps, whatever its algorithm: its RNG, its budget and its best score."""

from typing import Annotated

import numpy as np

from minmaxer.jit import Float, Int, inline, whole

# Running totals drift in their last digits. A smaller gain than this is no gain.
_ROUNDING = 1e-12
POLISHES_IN_BUDGET = 20

GOLDEN = np.uint64(0x9E3779B97F4A7C15)
MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
MIX_2 = np.uint64(0x94D049BB133111EB)
# Quantiles, which cost a tenth of a logarithm. Rounded, so that every machine has the same.
_EXPONENTIAL = -np.log((np.arange(1024) + 0.5) / 1024).astype(np.float32)


class Rng:
    """The state of a random number generator (RNG)."""

    rng: Annotated[np.uint64, "u8"]


class Chain(Rng):
    """One independent search. It is its own RNG."""

    number: Int  # from 0
    chains: Int  # in the search
    evaluations: Int
    pause_at: Int  # the end of this slice
    horizon: Int  # the evaluations that the chain can expect to get in all
    patience: Int
    last_gain: Int
    best: Float  # the standing of the best build
    target: Float
    # From 0 to 1: how lightly a game may take its soft penalties. It changes only before `begin`.
    leniency: Float
    # Its independent restarts that have finished, and those that ended on the best of their scores.
    runs: Int
    reached: Int
    agreed: Float  # that score's standing
    tolerance: Float  # two standings count as the same within this share, plus the margin
    margin: Float
    has_met: Annotated[bool, "?"]  # the other chains, to share the best build
    may_end_early: Annotated[bool, "?"]  # once enough restarts agree
    has_agreed: Annotated[bool, "?"]  # and it does
    from_start: Annotated[bool, "?"]  # its first build is the given one, not a random one
    finished: Annotated[bool, "?"]  # the algorithm has come to its own end


@inline
def running(chain: Chain) -> bool:
    return chain.evaluations < chain.pause_at and not ended(chain)


@inline
def meeting_of(chain: Chain) -> int:
    """The evaluations at which the chains share their best build, for a last polish."""
    return chain.horizon - chain.horizon // POLISHES_IN_BUDGET


@inline
def ended(chain: Chain) -> bool:
    idle = chain.evaluations - chain.last_gain
    return chain.finished or idle >= chain.patience or chain.best >= chain.target


@inline
def beats(score: float, other: float) -> bool:
    return score - _ROUNDING * abs(score) > other


@inline
def random_bits(chain: Rng) -> np.uint64:
    """64 random bits, by SplitMix64 (Steele, Lea and Flood, 2014)."""
    chain.rng += GOLDEN
    bits = chain.rng
    bits = (bits ^ (bits >> np.uint64(30))) * MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * MIX_2
    return bits ^ (bits >> np.uint64(31))


@inline
def below(chain: Rng, limit: int) -> int:
    """A random whole number from 0 to `limit` - 1, for a limit below 2**32."""
    return whole(((random_bits(chain) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@inline
def uniform(chain: Rng) -> float:
    """A random number above 0 and up to 1."""
    return (whole(random_bits(chain) >> np.uint64(11)) + 1) * 2.0**-53


@inline
def exponential(chain: Rng) -> float:
    """A random number that exceeds x with probability exp(-x), to within 1 in 2,000."""
    return float(_EXPONENTIAL[below(chain, len(_EXPONENTIAL))])
