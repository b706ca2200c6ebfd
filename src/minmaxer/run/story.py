"""How a chain's best build came about, for a report that replays it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

import numpy as np

from minmaxer.jit import Array
from minmaxer.search.generations import rows_of

if TYPE_CHECKING:
    from minmaxer.run.chains import ChainState

_LEAST_GAP = 16  # evaluations between two looks at the best build
_GROWTH = 8  # the gap is otherwise the evaluations so far, divided by this
_MOMENT = np.dtype([("evaluations", "i8"), ("generation", "i8"), ("standing", "f8")])


@dataclass(frozen=True)
class Moment:
    evaluations: int  # the chain's, when it found this build
    generation: int | None  # at which the build was seen to be the best
    standing: float
    sketch: Array  # what the listener kept of the build


@dataclass(frozen=True)
class Story:
    moments: Sequence[Moment]
    generations: Array | None  # rows of a generation's number, best score and mean score


class Listener(Protocol):
    def sketch(self, build: Array) -> Array:
        """What to keep of a build. Called on the search's threads, so it must be quick."""

    def hear(self, story: Story) -> None:
        """Takes the story of the chain that won."""


@dataclass
class Recorder:
    """Pauses a chain at fixed counts, so that the same search always has the same story."""

    moments: list[Moment] = field(default_factory=list)
    next_look: int = 1

    def follow(
        self, arrays: "ChainState", advance: Callable[[], object], sketch: Callable[[Array], Array]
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
            self.moments += self._news(arrays, sketch)
            self.next_look = done + max(_LEAST_GAP, done // _GROWTH)

    def tell(self, arrays: "ChainState", listener: Listener) -> None:
        log = rows_of(arrays.state) if hasattr(arrays.state, "log") else None
        listener.hear(Story([*self.moments, *self._news(arrays, listener.sketch)], log))

    def snapshot(self) -> dict[str, Array]:
        rows = [
            (x.evaluations, -1 if x.generation is None else x.generation, x.standing)
            for x in self.moments
        ]
        sketches = {f"story.sketch{at}": each.sketch for at, each in enumerate(self.moments)}
        return {
            "story.next_look": np.array(self.next_look),
            "story.moments": np.array(rows, _MOMENT),
            **sketches,
        }

    @classmethod
    def restored(cls, snapshot: Mapping[str, Array]) -> "Recorder":
        moments = [
            Moment(found, None if age < 0 else age, standing, snapshot[f"story.sketch{at}"])
            for at, (found, age, standing) in enumerate(snapshot["story.moments"].tolist())
        ]
        return cls(moments, int(snapshot["story.next_look"]))

    def _news(self, arrays: "ChainState", sketch: Callable[[Array], Array]) -> list[Moment]:
        found = int(arrays.chain.last_gain)
        if found <= (self.moments[-1].evaluations if self.moments else 0):
            return []
        generation = int(arrays.state.generation) if hasattr(arrays.state, "log") else None
        return [Moment(found, generation, float(arrays.chain.best), sketch(arrays.best))]
