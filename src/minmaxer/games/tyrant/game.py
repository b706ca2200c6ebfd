"""The deck search as a game for the engine."""

import math
from collections.abc import Callable, Hashable

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.moves.beliefs import Beliefs, Hunch
from minmaxer.games.tyrant.moves.changes import Changes
from minmaxer.games.tyrant.moves.steps import Dice, Moves
from minmaxer.games.tyrant.rules.lineups import COMMANDER, EMPTY
from minmaxer.jit import Array
from minmaxer.run.spreading import Spread
from minmaxer.search.chain import Chain, roll
from minmaxer.search.noisy import Heat, Ledger, NoisyGame

_SEVERAL = 0.35  # the chance of each further change in a challenger
_MOST_CHANGES = 6
_STAYS, _NEW_COMMANDER = 0.45, 0.3  # chances in a shake, the first for each copy
_WORTH_OF_FUND = 0.25  # what all of it buys, on average, in the units of a card's worth


class DeckGame(NoisyGame):
    """With `learns` off, every card is as likely to be proposed as any other."""

    def __init__(self, space: Space, trials: Spread, span: float, learns: bool) -> None:
        self.span = span
        self.moves = Moves(space)
        self.tried: set[Hashable] = set()
        self.on_new_best: Callable[[Array], object] = lambda lineup: None
        self._space, self._trials, self._learns = space, trials, learns
        self._beliefs = Beliefs(space)
        self._changes = Changes(space, self.moves)

    def new_work(self, start: Array) -> Ledger:
        return self.new_ledger(start, self._beliefs.new_notes())

    def first_hunch(self) -> Hunch:
        return self._beliefs.draw(self._beliefs.new_notes(), np.random.default_rng(0), 0)

    def sample(self, builds: Array, stream: int, first: int, count: int) -> Array:
        if first == 0:
            self.tried.update(map(self.identity, builds))
        return self._trials(builds, stream, first, count)

    def identity(self, build: Array) -> Hashable:
        return self._space.identity(build)

    def learn(self, work: Ledger, heat: Heat) -> None:
        if self._learns:
            self._beliefs.record(work.notes, heat)

    def crown(self, build: Array) -> None:
        self.on_new_best(build)

    def randomize(self, build: Array, work: Ledger, chain: Chain) -> None:
        self.moves.deal(build, *self._hunch(work, chain))

    def mutate(self, build: Array, work: Ledger, chain: Chain) -> None:
        self.moves.change(build, *self._hunch(work, chain))

    def vary(self, build: Array, work: Ledger, chain: Chain) -> None:
        hunch, dice = self._hunch(work, chain)
        for _ in range(min(_MOST_CHANGES, dice.geometric(1 - _SEVERAL))):
            self.moves.change(build, hunch, dice)

    def shake(self, build: Array, work: Ledger, chain: Chain) -> None:
        """A peak mostly rests on a few cards in several copies, so those go first."""
        dice, units = self._hunch(work, chain)[1], build[self.moves.loose]
        copies = np.bincount(units[units != EMPTY], minlength=len(self._space.cards))
        work.notes.shunned[:] = dice.random(len(copies)) > _STAYS**copies
        work.notes.shunned[build[COMMANDER]] = dice.random() < _NEW_COMMANDER
        self.moves.shed(build, work.notes.shunned, self._hunch(work, chain)[0])

    def relent(self, work: Ledger) -> None:
        work.notes.shunned[:] = False

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Ledger, chain: Chain
    ) -> None:
        self.copy(mother, child)
        self.moves.cross(child, father, *self._hunch(work, chain))

    def count_changes(self, build: Array, work: Ledger) -> int:
        return self._changes.count

    def propose_change(
        self, build: Array, trial: Array, work: Ledger, chain: Chain, bar: float, number: int
    ) -> float:
        self.copy(build, trial)
        return (
            self.score(trial, work, chain, bar) if self._changes.make(trial, number) else math.nan
        )

    def _hunch(self, work: Ledger, chain: Chain) -> tuple[Hunch, Dice]:
        dice, space = np.random.Generator(np.random.SFC64(int(roll(chain)))), self._space
        if not self._learns:
            return Hunch(*dice.random((2, len(space.cards)))), dice
        hunch = self._beliefs.draw(work.notes, dice, dice.uniform(0.3, 1.2))
        if space.fund:  # SP spent on one card are lost to the others
            shares = np.minimum(1, space.prices[:, 0] / space.fund)
            hunch.worth[:] -= dice.exponential(_WORTH_OF_FUND) * shares
        return hunch, dice
