"""One chain on its way through the budget, a slice at a time."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from minmaxer.jit import Array
from minmaxer.run.chains import ChainState
from minmaxer.run.snapshots import arrays_of, fill
from minmaxer.run.story import Recorder
from minmaxer.search.chain import Chain, ended
from minmaxer.search.game import Game

SLICE_SECONDS = 0.02
_MOST_GROWTH = 8  # of a slice over the one before, whose time may have been luck


def next_slice_size(done: int, seconds_taken: float, seconds_wanted: float) -> int:
    return max(1, int(done * min(_MOST_GROWTH, seconds_wanted / max(seconds_taken, 1e-7))))


@dataclass
class Lane:
    """Data only, so that it can travel to a worker and back, or into a checkpoint."""

    arrays: ChainState
    share: int  # of the evaluations
    recorder: Recorder
    slice_size: int = 1

    @property
    def chain(self) -> Chain:
        return self.arrays.chain

    def can_run(self, limit: int) -> bool:
        return self.chain.evaluations < min(self.share, limit) and not ended(self.chain)

    def become(self, other: "Lane") -> None:
        fill(self.arrays, arrays_of(other.arrays))
        self.recorder, self.slice_size = other.recorder, other.slice_size

    def snapshot(self) -> dict[str, Array]:
        return {**arrays_of(self.arrays), **self.recorder.snapshot(), "share": np.array(self.share)}

    def restore(self, snapshot: Mapping[str, Array]) -> None:
        fill(self.arrays, snapshot)
        self.share, self.recorder = int(snapshot["share"]), Recorder.restored(snapshot)


@dataclass(frozen=True)
class Course:
    """What all the lanes of a search have in common."""

    game: Game
    module: str
    sketch: Callable[[Array], Array] | None

    def __call__(self, lane: Lane, limit: int, seconds: float) -> Lane:
        """Runs a worker's copy of a lane for so long."""
        advance = lane.arrays.entry(self.module, self.game)
        end = time.perf_counter() + seconds
        while lane.can_run(limit):
            self.run_slice(lane, advance, limit, min(SLICE_SECONDS, seconds / 4))
            if time.perf_counter() >= end:
                break
        return lane

    def run_slice(
        self, lane: Lane, advance: Callable[[], object], limit: int, seconds: float
    ) -> None:
        before, started = lane.chain.evaluations, time.perf_counter()
        lane.chain.pause_at = min(before + lane.slice_size, lane.share, limit)
        if self.sketch:
            lane.recorder.follow(lane.arrays, advance, self.sketch)
        else:
            advance()
        done, taken = lane.chain.evaluations - before, time.perf_counter() - started
        lane.slice_size = next_slice_size(done, taken, seconds)
