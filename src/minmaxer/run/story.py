"""How a chain's best build came about, for a report that replays it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from minmaxer.jit import Array
from minmaxer.search.chain import Chain
from minmaxer.search.generations import rows_of

_LEAST_GAP = 16  # evaluations between two looks at the best build
_GROWTH = 8  # the gap is otherwise the evaluations so far, divided by this


@dataclass(frozen=True)
class Moment:
    evaluations: int  # the chain's, when it found this build
    generation: int | None  # at which the build was seen to be the best
    standing: float
    sketch: Any  # what the listener kept of the build


@dataclass(frozen=True)
class Story:
    moments: Sequence[Moment]
    generations: Array | None  # rows of a generation's number, best score and mean score


class Listener(Protocol):
    def sketch(self, build: Array) -> Any:
        """What to keep of a build. Called on the search's threads, so it must be quick."""

    def hear(self, story: Story) -> None:
        """Takes the story of the chain that won."""


class Recorder:
    """Pauses a chain at fixed counts, so that the same search always has the same story."""

    def __init__(self, listener: Listener, state: Any, best: Array) -> None:
        self._listener, self._best = listener, best
        self._log = state if hasattr(state, "log") else None
        self._moments: list[Moment] = []
        self._next_look = 1

    def follow(self, chain: Chain, advance: Callable[[], object]) -> None:
        """Advances the chain to its `pause_at`."""
        pause_at = int(chain.pause_at)
        while True:
            chain.pause_at = min(pause_at, self._next_look)
            advance()
            done = int(chain.evaluations)
            if done < self._next_look:
                return
            self._look(chain)
            self._next_look = done + max(_LEAST_GAP, done // _GROWTH)

    def tell(self, chain: Chain) -> None:
        self._look(chain)
        self._listener.hear(Story(self._moments, None if self._log is None else rows_of(self._log)))

    def _look(self, chain: Chain) -> None:
        found = int(chain.last_gain)
        if found > (self._moments[-1].evaluations if self._moments else 0):
            generation = None if self._log is None else int(self._log.generation)
            sketch = self._listener.sketch(self._best)
            self._moments.append(Moment(found, generation, float(chain.best), sketch))
