"""How a chain's best build came about, for a report that replays it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from minmaxer.jit import Array
from minmaxer.run.chains import ChainState
from minmaxer.search.generations import rows_of

_LEAST_GAP = 16  # evaluations between two looks at the best build
_GROWTH = 8  # the gap is otherwise the evaluations so far, divided by this


@dataclass(frozen=True)
class Improvement:
    """A build that was the chain's best for a while."""

    evaluations: int  # the chain's, when it found this build
    generation: int | None  # at which the build was seen to be the best
    standing: float
    summary: Array  # what `Problem.summarize` kept of it


@dataclass(frozen=True)
class Trajectory:
    """A chain's best builds in order, and if it has a population, how that fared."""

    improvements: Sequence[Improvement]
    generations: Array | None  # rows of a generation's number, best score and mean score


@dataclass
class TrajectoryRecorder:
    """Looks at a chain at fixed counts, so that the same search always has the same trajectory."""

    improvements: list[Improvement] = field(default_factory=list)
    next_look: int = 1

    def follow(
        self, arrays: ChainState, advance: Callable[[], object], summarize: Callable[[Array], Array]
    ) -> None:
        """Advances the chain to its `pause_at`."""
        chain = arrays.chain
        pause_at = int(chain.pause_at)
        while True:
            chain.pause_at = min(pause_at, self.next_look)
            advance()
            done = int(chain.evaluations)
            if done < self.next_look:
                return
            self.improvements += self._unrecorded(arrays, summarize)
            self.next_look = done + max(_LEAST_GAP, done // _GROWTH)

    def trajectory(self, arrays: ChainState, summarize: Callable[[Array], Array]) -> Trajectory:
        generations = rows_of(arrays.state) if _has_generations(arrays) else None
        return Trajectory([*self.improvements, *self._unrecorded(arrays, summarize)], generations)

    def _unrecorded(
        self, arrays: ChainState, summarize: Callable[[Array], Array]
    ) -> list[Improvement]:
        found = int(arrays.chain.last_gain)
        if found <= (self.improvements[-1].evaluations if self.improvements else 0):
            return []
        generation = int(arrays.state.generation) if _has_generations(arrays) else None
        return [Improvement(found, generation, float(arrays.chain.best), summarize(arrays.best))]


def _has_generations(arrays: ChainState) -> bool:
    return hasattr(arrays.state, "log")
