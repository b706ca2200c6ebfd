"""Games whose score can only be sampled, at a cost.

Each build challenges the *incumbent*, the best build so far, on common random numbers, and its
score is relative to that one's. The incumbent's samples are drawn afresh again and again. So a
lucky sample never becomes a threshold that better builds fail to clear.
"""

import math
from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Annotated, Any

import numpy as np

from minmaxer.jit import Array, Float, Int, new_record
from minmaxer.search.chain import Chain, random_bits
from minmaxer.search.estimates import Estimate
from minmaxer.search.game import NO_THRESHOLD, Searchable
from minmaxer.search.sequential import PairedSampler, estimate, new_sampler

FINALISTS = 8
MOST_CLIMBS = 12  # that `race` keeps at a time
MOST_SAMPLES = 2**20

# These were set by trial. Judge a change to one by Tyrant's row of `benchmarks/algorithms`.
_FIRST_SAMPLES = 16
# The samples that settle a challenge: so many, and one more for so many evaluations so far.
_FEWEST_TO_SETTLE, _EVALUATIONS_FOR_ONE_MORE, _MOST_TO_SETTLE = 200, 400, 2**13
_CHALLENGES_PER_STREAM = 8
_OVERTIME = 4  # a close challenge goes on to this many times the usual samples
_SURE, _LIKELY = 3.0, 1.5  # standard errors by which a challenger wins early, and at the end
_MOST_REPEATS = 16  # variants in a row that are in a field already, before it is left short
_MOST_FAILURES = 320  # the same, while there is no challenger at all
_STANDING_ERRORS = 2  # a sampled build ranks by its mean less so many standard errors


class IncumbentRecord:
    """The numbers that a chain keeps about its incumbent."""

    score: Float
    standing: Float  # of the build last scored
    stream: Annotated[np.uint64, "u8"]
    known: Int  # of its samples in that stream
    challenges: Int
    close_wins: Int  # of all incumbents: those that took the most samples to settle
    finalists: Int
    # Its samples since it won. Those that it won with would flatter it.
    count: Int
    total: Float
    squares: Float


@dataclass(frozen=True)
class NoisyWork:
    """What a chain of a noisy game keeps from one evaluation to the next."""

    record: IncumbentRecord
    incumbent: Array
    samples: Array  # the incumbent's, in the current stream
    finalist_rows: Array
    evidence: Any  # what the game itself has learnt

    @property
    def finalists(self) -> Array:
        """The best builds of late, newest first."""
        return self.finalist_rows[: self.record.finalists]


@dataclass(frozen=True)
class Rounds:
    """The results of builds that were sampled side by side. The first is the one to beat."""

    builds: Array
    means: Array  # a row for each round, with NaN for the builds that sat it out
    counts: Array  # the samples of each build in each round
    variance: float  # of one sample
    gain_variance: float  # of the difference of two


def standing_of(mean: Estimate) -> float:
    return mean.bound(-_STANDING_ERRORS)


class NoisyGame(Searchable):
    """A game that has `randomize`, `mutate` and `sample`. It runs interpreted.

    Each sample counts as an evaluation. Scores, and so temperatures, are percentages of `span`.
    """

    span = 100.0  # of the values that a sample can have
    samples = 0  # that settle a comparison; 0 lets them grow with the run
    confidence = 0.99  # with which a build must be unable to win, to be dropped early
    least_gain = 0.0
    # The standard errors that each close win adds to the lead that later challengers need. Among
    # many equal builds some always win by luck, so a search that runs until none wins needs this.
    caution = 0.0

    @abstractmethod
    def sample(self, builds: Array, stream: int, first: int, count: int) -> Array:
        """A row of values for each build. A column's builds share their random numbers, which
        depend on nothing but the stream and the sample's number."""

    def identity(self, build: Array) -> Hashable:
        """Equal for builds that are the same to a player."""
        return build.tobytes()

    def learn(self, work: NoisyWork, climb: int, results: Rounds) -> None:
        """Sees every result of a climb, so that its later changes can be better."""

    def on_new_incumbent(self, build: Array) -> None:
        """Sees each build that becomes the best."""

    def line_up(
        self, fields: Array, climbs: Sequence[int], work: NoisyWork, chain: Chain
    ) -> list[int]:
        """Fills each climb's field with variants of its first build, all different, as far as there
        are any. Returns the places in use."""
        return [self._line_up(field, work, chain) for field in fields]

    def _line_up(self, field: Array, work: NoisyWork, chain: Chain) -> int:
        known, repeats = {self.identity(field[0])}, 0
        while len(known) < len(field) and repeats < (
            _MOST_REPEATS if len(known) > 1 else _MOST_FAILURES
        ):
            variant = field[len(known)]
            self.copy(field[0], variant)
            self.mutate(variant, work, chain)
            identity = self.identity(variant)
            repeats = repeats + 1 if identity in known else 0
            known.add(identity)
        return len(known)

    def restart(
        self, heads: Array, climb: int, others: Sequence[int], work: NoisyWork, chain: Chain
    ) -> None:
        """Turns `heads[climb]`, a legal build, into the start of a new climb. Until `lift_tabu`,
        its changes may keep away from the heads of the `others`, which are listed best first."""
        self.randomize(heads[climb], work, chain)

    def are_alike(self, build: Array, other: Array) -> bool:
        """Whether two climbs that stand on these are on the same peak."""
        return self.identity(build) == self.identity(other)

    def lift_tabu(self, work: NoisyWork, climb: int) -> None:
        """Allows again whatever `restart` ruled out."""

    def new_work(self, start: Array, evidence: Any = None) -> NoisyWork:
        samples = np.zeros(_OVERTIME * (self.samples or _MOST_TO_SETTLE))
        finalists = np.tile(start, (FINALISTS, 1))
        return NoisyWork(new_record(IncumbentRecord), start.copy(), samples, finalists, evidence)

    def adopt(self, build: Array, work: NoisyWork) -> float:
        """Makes a stored build the incumbent. It has no standing until it has been sampled."""
        self.copy(build, work.incumbent)
        self.shortlist(work, build)
        return -math.inf

    def shortlist(self, work: NoisyWork, build: Array) -> None:
        same = self.identity(build)
        others = [each for each in work.finalists if self.identity(each) != same]
        finalists = np.array([build, *others][:FINALISTS])
        work.finalist_rows[: len(finalists)], work.record.finalists = finalists, len(finalists)

    @cached_property
    def errors_to_drop(self) -> float:
        """`confidence`, in standard errors."""
        return NormalDist().inv_cdf(self.confidence)

    def standing(self, work: NoisyWork, score: float) -> float:
        return work.record.standing

    def score(self, build: Array, work: NoisyWork, chain: Chain, threshold: float) -> float:
        record = work.record
        record.standing = -math.inf
        if self.identity(build) == self.identity(work.incumbent):
            return record.score
        if record.challenges % _CHALLENGES_PER_STREAM == 0:
            record.stream, record.known = random_bits(chain), 0
        record.challenges += 1
        needed = 0.0 if threshold == NO_THRESHOLD else (threshold - record.score) * self.span / 100
        challenge = _Challenge(self, build, work, chain, needed)
        pair = challenge.play()
        if pair.taken == 0:  # the budget is spent
            return record.score - 100
        chain.evaluations -= 1  # the algorithm counts one

        self.learn(work, 0, _round_of(pair, np.array([work.incumbent, build])))
        gain = pair.gain(1).value * 100 / self.span
        if not challenge.is_won:
            return record.score + min(0.0, gain)
        self.copy(build, work.incumbent)
        self.on_new_incumbent(build)
        self.shortlist(work, build)
        record.score += gain
        record.close_wins += pair.taken == challenge.most
        record.challenges = record.count = 0
        record.total = record.squares = 0.0
        # It takes the place of the best build, however lucky that one's standing was.
        record.standing = standing_of(pair.mean(1))
        chain.best = -math.inf
        return record.score


class _Challenge:
    """One build against the incumbent. The samples double until its gain is clear.

    `needed` is the gain below which the algorithm has no use for the build.
    """

    def __init__(
        self, game: NoisyGame, build: Array, work: NoisyWork, chain: Chain, needed: float
    ) -> None:
        self._game, self._build, self._work, self._chain = game, build, work, chain
        self._needed = needed
        grown = _FEWEST_TO_SETTLE + chain.evaluations // _EVALUATIONS_FOR_ONE_MORE
        self._enough = game.samples or min(_MOST_TO_SETTLE, grown)
        self.most = _OVERTIME * self._enough
        self._likely = _LIKELY + game.caution * work.record.close_wins
        self.is_won = False

    def play(self) -> PairedSampler:
        pair = new_sampler(self._draw, 2)
        pair.sample_until(lambda: self._next_batch(pair))
        return pair

    def _next_batch(self, pair: PairedSampler) -> int:
        if pair.taken:
            gain = pair.gain(1)
            self.is_won = self._wins(gain, pair.taken)
            if self.is_won or self._loses(gain, pair.taken):
                return 0
        room = int(self._chain.horizon - self._chain.evaluations) // 2
        return min(max(pair.taken, _FIRST_SAMPLES), room, self.most - pair.taken)

    def _wins(self, gain: Estimate, taken: int) -> bool:
        lead = gain.value - self._game.least_gain
        # To win early it must also survive a rare disaster that no sample has shown yet.
        is_sure = lead > max(_SURE, self._likely) * math.hypot(gain.error, self._game.span / taken)
        return is_sure or (taken == self.most and lead > self._likely * gain.error)

    def _loses(self, gain: Estimate, taken: int) -> bool:
        errors, least = self._game.errors_to_drop, self._game.least_gain
        if gain.bound(errors) < self._needed or (taken >= self._enough and gain.value <= least):
            return True
        final_error = gain.error * math.sqrt(taken / self.most)
        cannot_win = gain.bound(errors) - least < self._likely * final_error
        # Annealing may still accept a build that cannot win, and has to know whether it will.
        is_settled = self._needed >= 0 or gain.bound(-errors) > self._needed
        return cannot_win and is_settled

    def _draw(self, first: int, count: int) -> Array:
        work = self._work
        self._sample_incumbent(first + count)
        values = self._game.sample(self._build[np.newaxis], int(work.record.stream), first, count)
        self._chain.evaluations += count
        return np.array([work.samples[first : first + count], values[0]])

    def _sample_incumbent(self, count: int) -> None:
        """Up to so many samples. Several challenges in a row share them."""
        work, record, known = self._work, self._work.record, int(self._work.record.known)
        if count <= known:
            return
        builds = work.incumbent[np.newaxis]
        values = self._game.sample(builds, int(record.stream), known, count - known)[0]
        work.samples[known:count] = values
        self._chain.evaluations += len(values)
        record.known = count
        record.count += len(values)
        record.total += values.sum()
        record.squares += np.square(values).sum()
        if record.count >= self._enough:
            self._chain.best = standing_of(estimate(record.total, record.squares, record.count))


def _round_of(pair: PairedSampler, builds: Array) -> Rounds:
    means = np.array([pair.mean(0).value, pair.mean(1).value])
    plain = (pair.taken - 1) / pair.taken  # without Bessel's correction
    variance, gain_variance = pair.variances().mean(), pair.gain_variances()[1]
    return Rounds(
        builds, means[np.newaxis], np.array([pair.taken]), plain * variance, plain * gain_variance
    )
