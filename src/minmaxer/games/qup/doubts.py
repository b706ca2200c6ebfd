"""What one build scores under each reading of the doubtful rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from minmaxer.games.qup.measuring import Meter, differ, gain_between, totals_of
from minmaxer.games.qup.model import Build, Reading
from minmaxer.games.qup.readings import MOST_DOUBTS, doubts_of, open_doubts, readings_of, turned
from minmaxer.games.qup.tables import array_of
from minmaxer.jit import Array
from minmaxer.search.estimates import Estimate
from minmaxer.search.sequential import estimate_of

SAMPLES = 16_000  # for all readings together
_MOST_SAMPLES, _FEWEST_SAMPLES = 2000, 8  # for one


@dataclass(frozen=True)
class Spread:
    """A build's scores under readings, of which its own is the first."""

    readings: Sequence[Reading]
    scores: Sequence[Estimate]
    attainable: Sequence[float] = ()  # the best that was found under each, if it was looked for
    shares: Sequence[float] = ()  # of that

    def with_own(self, score: Estimate) -> "Spread":
        """With the first score as it was measured more exactly."""
        return replace(self, scores=[score, *self.scores[1:]])

    @property
    def ends(self) -> tuple[float, float] | None:
        """The lowest and the highest score, if they are far enough apart to tell of."""
        low, high = (pick(self.scores, key=lambda each: each.value) for pick in (min, max))
        if differ(self.scores[0], low) or differ(self.scores[0], high):
            return low.value, high.value
        return None


def samples_for(readings: Sequence[Reading], samples: int) -> int:
    return max(_FEWEST_SAMPLES, min(samples // len(readings), _MOST_SAMPLES))


class Doubts:
    """Scores a build by these weights on its flips, as `weights_for` gives them."""

    def __init__(
        self,
        build: Build,
        weights: tuple[int, Array],
        seed: int,
        samples: int = SAMPLES,
        must_end: Callable[[], bool] = lambda: False,
    ) -> None:
        self._build, self._weights, self._seed = build, weights, seed
        self._samples, self._must_end = samples, must_end

    def leans_on(self) -> dict[str, float]:
        """The settings that matter, each with about what the score is under the other reading."""
        names = doubts_of(self._build)
        own, *others = self._scores([{}, *(turned(self._build, [x]) for x in names)], self._samples)
        pairs = zip(names, others, strict=True)
        return {name: other.value for name, other in pairs if differ(own, other)}

    def spread(self) -> Spread:
        """Over the open doubts that change its score at all."""
        readings = readings_of(self._build, self.weightiest())
        return Spread(readings, self._scores(readings, self._samples))

    def gain_over(self, other: Build) -> Spread:
        """How much more it scores, under each reading of its open doubts."""
        readings = readings_of(self._build, open_doubts(self._build)[:MOST_DOUBTS])
        before, after = (self._totals(x, readings, self._samples) for x in (other, self._build))
        return Spread(readings, list(map(gain_between, before, after)))

    def weightiest(self) -> list[str]:
        """The open doubts that change its score, the most first."""
        changes = self.changes()
        changing = sorted((name for name in changes if changes[name]), key=lambda x: -changes[x])
        return changing[:MOST_DOUBTS]

    def changes(self) -> dict[str, float]:
        """How far each open doubt moves its score, from 0 to 2.

        One doubt may matter only once the others are read the other way, so both ends are tried.
        """
        build = self._build
        names = open_doubts(build)
        changes = dict.fromkeys(names, 0.0)
        for end in ({}, turned(build, names)) if names else ():
            beside = [{**end, x: not end.get(x, build.settings[x])} for x in names]
            own, *others = (x.value for x in self._scores([end, *beside], self._samples // 32))
            for name, other in zip(names, others, strict=True):
                changes[name] += abs(other - own) / (abs(other) + abs(own) or 1)
        return changes

    def _scores(self, readings: Sequence[Reading], samples: int) -> list[Estimate]:
        return list(map(estimate_of, self._totals(self._build, readings, samples)))

    def _totals(self, build: Build, readings: Sequence[Reading], samples: int) -> list[Array]:
        meter = Meter(build, readings, self._seed, self._must_end)
        array, each = array_of(build), samples_for(readings, samples)
        flips = (meter.flips(array, reading, each) for reading in range(len(readings)))
        return [totals_of(x, *self._weights) for x in flips]
