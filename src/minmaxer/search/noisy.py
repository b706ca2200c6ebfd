"""Games whose score can only be sampled, at a cost.

Builds are compared on common random numbers, by the variance that their differences really have.
Every score is relative to a *champion*, whose samples are drawn afresh again and again. So a lucky
sample never becomes a bar that better builds fail to clear.
"""

import math
from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated, Any

import numpy as np

from minmaxer.jit import Array, Float, Int, new_record
from minmaxer.search.chain import Chain, roll
from minmaxer.search.game import NO_BAR, Game

FINALISTS = 8
MOST_SAMPLES = 2**20

_FIRST_SAMPLES = 16
_MOST_GROWN = 2**13
_CHALLENGES_PER_STREAM = 8
_OVERTIME = 4  # a close contest for champion goes on to this many times the usual samples
_SURE, _LIKELY = 3.0, 1.5  # standard errors that win it early, and at the end


class Book:
    anchor: Float  # the champion's score
    standing: Float  # of the build last scored
    stream: Annotated[np.uint64, "u8"]
    known: Int  # of the champion's samples in that stream
    challenges: Int
    listed: Int  # finalists
    # The champion's samples since it won. Those that it won with would flatter it.
    count: Int
    total: Float
    squares: Float


@dataclass(frozen=True)
class Ledger:
    """The `work` of a noisy game."""

    book: Book
    champion: Array
    samples: Array
    finalists: Array  # the best builds of late, newest first
    notes: Any  # the game's own


@dataclass(frozen=True)
class Heat:
    """Builds that were sampled side by side. The first is the one to beat."""

    builds: Array
    means: Array
    count: int
    spread: float  # the variance of one sample
    noise: float  # and of the difference of two


def variance(total: Any, squares: Any, count: int) -> Any:
    return np.maximum(0, squares - total**2 / count) / max(1, count - 1)


def lower_bound(total: float, squares: float, count: int) -> float:
    return float(total / count - 2 * math.sqrt(variance(total, squares, count) / count))


class NoisyGame(Game):
    """A game that has `randomize`, `mutate` and `sample`. It runs interpreted.

    Each sample counts as an evaluation. Scores, and so temperatures, are percentages of `span`.
    """

    span = 100.0  # of the values that a sample can have
    samples = 0  # that settle a comparison; 0 lets them grow with the run
    confidence = 0.99  # with which a build must be unable to win, to be dropped early
    least_gain = 0.0

    @abstractmethod
    def sample(self, builds: Array, stream: int, first: int, count: int) -> Array:
        """A row of values for each build. A column's builds share their random numbers, which
        depend on nothing but the stream and the sample's number."""

    def identity(self, build: Array) -> Hashable:
        """Equal for builds that are the same to a player."""
        return build.tobytes()

    def learn(self, work: Ledger, heat: Heat) -> None:
        """Sees every result, so that later mutations can be better."""

    def crown(self, build: Array) -> None:
        """Sees each build that becomes the best."""

    def vary(self, build: Array, work: Ledger, chain: Chain) -> None:
        """Makes a challenger for a race, by one change or several."""
        self.mutate(build, work, chain)

    def shake(self, build: Array, work: Ledger, chain: Chain) -> None:
        """Takes a build far from its peak. Until `relent`, changes may avoid going back."""
        self.randomize(build, work, chain)

    def relent(self, work: Ledger) -> None:
        """Lifts whatever `shake` ruled out."""

    def new_ledger(self, start: Array, notes: Any = None) -> Ledger:
        room = _OVERTIME * (self.samples or _MOST_GROWN)
        finalists = np.tile(start, (FINALISTS, 1))
        return Ledger(new_record(Book), start.copy(), np.zeros(room), finalists, notes)

    def shortlist(self, work: Ledger, build: Array) -> None:
        same = self.identity(build)
        others = [x for x in work.finalists[: work.book.listed] if self.identity(x) != same]
        finalists = np.array([build, *others][:FINALISTS])
        work.finalists[: len(finalists)], work.book.listed = finalists, len(finalists)

    def doubt(self) -> float:
        """In standard errors."""
        return NormalDist().inv_cdf(self.confidence)

    def standing(self, work: Ledger, score: float) -> float:
        return work.book.standing

    def score(self, build: Array, work: Ledger, chain: Chain, bar: float) -> float:
        book = work.book
        book.standing = -math.inf
        if self.identity(build) == self.identity(work.champion):
            return book.anchor
        if book.challenges % _CHALLENGES_PER_STREAM == 0:
            book.stream, book.known = roll(chain), 0
        book.challenges += 1
        needed = 0.0 if bar == NO_BAR else (bar - book.anchor) * self.span / 100
        values, wins = self._challenge(build, work, chain, needed)
        if len(values) == 0:  # the budget is spent
            return book.anchor - 100
        chain.evaluations -= 1  # the algorithm counts one

        held = work.samples[: len(values)]
        gaps = values - held
        means, spread = np.array([held.mean(), values.mean()]), (held.var() + values.var()) / 2
        builds = np.array([work.champion, build])
        self.learn(work, Heat(builds, means, len(values), float(spread), float(gaps.var())))
        gain = float(gaps.mean()) * 100 / self.span
        if not wins:
            return book.anchor + min(0.0, gain)
        self.copy(build, work.champion)
        self.crown(build)
        self.shortlist(work, build)
        book.anchor += gain
        book.challenges = book.count = 0
        book.total = book.squares = 0.0
        # It takes the place of the best build, however lucky that one's standing was.
        book.standing = lower_bound(values.sum(), np.square(values).sum(), len(values))
        chain.best = -math.inf
        return book.anchor

    def _challenge(
        self, build: Array, work: Ledger, chain: Chain, needed: float
    ) -> tuple[Array, bool]:
        """Doubles the samples until the gain over the champion is clear. Says if `build` wins."""
        enough = self.samples or min(_MOST_GROWN, 200 + chain.evaluations // 400)
        most, doubt = _OVERTIME * enough, self.doubt()
        values = np.zeros(0)
        while True:
            first = len(values)
            room = int(chain.horizon - chain.evaluations) // 2
            count = min(first + max(first, _FIRST_SAMPLES), first + room, most)
            if count <= first:
                return values, False
            self._sample_champion(work, chain, count, enough)
            more = self.sample(build[np.newaxis], int(work.book.stream), first, count - first)
            chain.evaluations += count - first
            values = np.concatenate([values, more[0]])
            gaps = values - work.samples[:count]
            gain, error = gaps.mean(), math.sqrt(gaps.var() / max(1, count - 1))
            lead = gain - self.least_gain
            # To win early it must also survive a rare disaster that no sample has shown yet.
            sure = lead > _SURE * math.hypot(error, self.span / count)
            if sure or (count == most and lead > _LIKELY * error):
                return values, True
            below_bar = gain + doubt * error < needed
            beaten = lead + doubt * error < _LIKELY * error * math.sqrt(count / most)
            settled = needed >= 0 or gain - doubt * error > needed
            if below_bar or (beaten and settled) or (count >= enough and lead <= 0):
                return values, False

    def _sample_champion(self, work: Ledger, chain: Chain, count: int, enough: int) -> None:
        book = work.book
        if count <= book.known:
            return
        builds = work.champion[np.newaxis]
        values = self.sample(builds, int(book.stream), int(book.known), count - book.known)[0]
        work.samples[book.known : count] = values
        chain.evaluations += len(values)
        book.known = count
        book.count += len(values)
        book.total += values.sum()
        book.squares += np.square(values).sum()
        if book.count >= enough:
            chain.best = lower_bound(book.total, book.squares, book.count)
