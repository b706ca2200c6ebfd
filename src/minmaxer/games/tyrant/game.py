"""The deck search as a game for the engine."""

import math
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from numpy.random import Generator

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.model import Deck
from minmaxer.games.tyrant.moves.changes import Changes
from minmaxer.games.tyrant.moves.posterior import Posterior, PosteriorDraw
from minmaxer.games.tyrant.moves.steps import Moves
from minmaxer.games.tyrant.rules.lineups import COMMANDER, EMPTY
from minmaxer.jit import Array
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.search.chain import Chain, random_bits
from minmaxer.search.noisy import NoisyGame, NoisyWork, Round

_SEVERAL = 0.35  # the chance of each further change in a challenger
_MOST_CHANGES = 6
_STAYS, _NEW_COMMANDER = 0.45, 0.3  # chances in a perturbation, the first for each copy
_WORTH_OF_FUND = 0.25  # what all of it buys, on average, in the units of a card's worth


def starting_lineup(space: Space) -> Array:
    """The given deck, brought within the fund and up to the smallest size."""
    posterior, lineup = Posterior(space), space.base_lineup()
    prior = posterior.draw(posterior.new_evidence(), np.random.default_rng(0), 0)
    Moves(space).settle(lineup, prior)
    return lineup


class DeckGame(NoisyGame):
    """Decks as lineups, sampled by their battles.

    With `learns` off, every card is as likely to be proposed as any other.
    """

    def __init__(
        self,
        space: Space,
        trials: ParallelSampler,
        *,
        span: float,
        samples: int,
        confidence: float,
        least_gain: float,
        learns: bool,
        on_improvement: Callable[[Deck, int], object] | None,
    ) -> None:
        self.span, self.samples = span, samples
        self.confidence, self.least_gain = confidence, least_gain
        self.moves, self.trials = Moves(space), trials
        self.tried: set[Hashable] = set()
        self._space, self._learns, self._on_improvement = space, learns, on_improvement
        self._posterior = Posterior(space)
        self._changes = Changes(space, self.moves)

    def new_work(self, start: Array, evidence: Any = None) -> NoisyWork:
        return super().new_work(start, evidence or self._posterior.new_evidence())

    def sample(self, builds: Array, stream: int, first: int, count: int) -> Array:
        if first == 0:
            self.tried.update(map(self.identity, builds))
        return self.trials(builds, stream, first, count)

    def identity(self, build: Array) -> Hashable:
        return self._space.identity(build)

    def learn(self, work: NoisyWork, results: Round) -> None:
        if self._learns:
            self._posterior.record(work.evidence, results)

    def on_new_incumbent(self, build: Array) -> None:
        if self._on_improvement:
            self._on_improvement(self._space.deck(build), len(self.tried))

    def randomize(self, build: Array, work: NoisyWork, chain: Chain) -> None:
        self.moves.deal(build, *self._draw(work, chain))

    def mutate(self, build: Array, work: NoisyWork, chain: Chain) -> None:
        self.moves.change(build, *self._draw(work, chain))

    def vary(self, build: Array, work: NoisyWork, chain: Chain) -> None:
        draw, rng = self._draw(work, chain)
        for _ in range(min(_MOST_CHANGES, rng.geometric(1 - _SEVERAL))):
            self.moves.change(build, draw, rng)

    def perturb(self, build: Array, work: NoisyWork, chain: Chain) -> None:
        """A peak mostly rests on a few cards in several copies, so those go first."""
        rng, units = self._draw(work, chain)[1], build[self.moves.loose]
        copies = np.bincount(units[units != EMPTY], minlength=len(self._space.cards))
        work.evidence.tabu[:] = rng.random(len(copies)) > _STAYS**copies
        work.evidence.tabu[build[COMMANDER]] = rng.random() < _NEW_COMMANDER
        self.moves.shed(build, work.evidence.tabu, self._draw(work, chain)[0])

    def lift_tabu(self, work: NoisyWork) -> None:
        work.evidence.tabu[:] = False

    def crossover(
        self, mother: Array, father: Array, child: Array, work: NoisyWork, chain: Chain
    ) -> None:
        self.copy(mother, child)
        self.moves.cross(child, father, *self._draw(work, chain))

    def count_changes(self, build: Array, work: NoisyWork) -> int:
        return self._changes.count

    def propose_change(
        self,
        build: Array,
        trial: Array,
        work: NoisyWork,
        chain: Chain,
        threshold: float,
        number: int,
    ) -> float:
        self.copy(build, trial)
        return (
            self.score(trial, work, chain, threshold)
            if self._changes.make(trial, number)
            else math.nan
        )

    def _draw(self, work: NoisyWork, chain: Chain) -> tuple[PosteriorDraw, Generator]:
        rng, space = np.random.Generator(np.random.SFC64(int(random_bits(chain)))), self._space
        if not self._learns:
            return PosteriorDraw(*rng.random((2, len(space.cards)))), rng
        draw = self._posterior.draw(work.evidence, rng, rng.uniform(0.3, 1.2))
        if space.fund:  # SP spent on one card are lost to the others
            shares = np.minimum(1, space.prices[:, 0] / space.fund)
            draw.worth[:] -= rng.exponential(_WORTH_OF_FUND) * shares
        return draw, rng
