"""How many independent restarts ended on the best score, which says how sure that score is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from minmaxer.jit import inline, kernel
from minmaxer.search.chain import Chain


@dataclass(frozen=True)
class Agreement:
    """Independent restarts that finished, and those that ended on the best score."""

    runs: int
    reached: int


@dataclass(frozen=True)
class EarlyEnd:
    """When a search that was given no budget has found its best score often enough."""

    reached: int = 8
    share: float = 0.2  # of the restarts
    evaluations: int = 0  # that it spends at least

    def is_due(self, chains: Sequence[Chain]) -> bool:
        """The best score must also have stood for the last half of the search."""
        found, best = agreement_of(chains), max(chain.best for chain in chains)
        has_stood = any(x.best == best and x.evaluations >= 2 * x.last_gain for x in chains)
        is_spent = sum(chain.evaluations for chain in chains) >= self.evaluations
        return (
            has_stood and is_spent and found.reached >= max(self.reached, self.share * found.runs)
        )


@kernel
def note_run(chain: Chain, standing: float) -> None:
    """Counts a restart that has finished, with the standing of its best build."""
    if chain.runs == 0 or not reaches(chain, chain.agreed, standing):
        chain.agreed, chain.reached = standing, 0
    chain.runs += 1
    chain.reached += reaches(chain, standing, chain.agreed)


@inline
def reaches(chain: Chain, standing: float, best: float) -> bool:
    if best == -math.inf:
        return True
    return standing >= best - chain.margin - chain.tolerance * abs(best)


def agreement_of(chains: Sequence[Chain], known: float = -math.inf) -> Agreement:
    """A chain that has found more than its finished restarts did, or has none, counts as one more.

    Chains that have met are no longer independent, so what they found since counts only once.
    `known` is a standing that was found in some other way.
    """
    best, runs, reached = max(known, *(float(chain.best) for chain in chains)), 0, 0
    for chain in chains:
        runs += int(chain.runs)
        if chain.runs and reaches(chain, chain.agreed, best):
            reached += int(chain.reached)
        elif chain.evaluations and not chain.has_met:
            has_reached = bool(chain.last_gain and reaches(chain, chain.best, best))
            runs += has_reached or not chain.runs
            reached += has_reached
    if not reached and any(chain.last_gain and chain.best == best for chain in chains):
        reached = 1
    return Agreement(max(int(runs), reached), reached)
