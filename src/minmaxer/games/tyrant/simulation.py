"""Plays a matchup's battles on all threads, or on a crew."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.model import MODES, Matchup
from minmaxer.games.tyrant.rules.battle import TALLY_COLUMNS, Arena, Series, fight
from minmaxer.games.tyrant.rules.state import Battle, Deck
from minmaxer.games.tyrant.tables import Pairing, Tables
from minmaxer.jit import Array, Entry, new_record, new_records
from minmaxer.run.crews import Crew, Parcel
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.progress import Progress
from minmaxer.run.sampling import Sampler, Sampling

MOST_BATTLES = 10**12
_FIRST_ROUND = 500  # battles, when a precision is wanted


@dataclass(frozen=True)
class Budget:
    battles: int  # over all pairs; with a precision, the most to spend
    precision: float | None  # half the width of the score's 95% interval
    seed: int
    threads: int
    crew: Crew | None = None


@dataclass(frozen=True)
class Simulation:
    estimates: Estimates
    seconds: float
    interrupted: bool


def new_arena(enemies: Array, lineup_length: int, room: int) -> Arena:
    """With room for so many battles of lineups."""
    lineups = np.zeros((room, lineup_length), np.int16)
    return Arena(new_record(Battle), lineups, enemies, np.zeros(room, np.int64), np.zeros(room))


class Fighter:
    """One thread's battle record."""

    def __init__(self, pairings: Sequence[Pairing], seed: int) -> None:
        self.arena, self.series = new_arena(new_records(Deck, 1), 0, 0), new_record(Series)
        self._pairings, self._seed = pairings, seed
        self._loaded: Tables | None = None
        self._fight = Entry(fight, self.arena, self.series)

    def __reduce__(self) -> tuple[Any, ...]:
        return Fighter, (self._pairings, self._seed)

    def __call__(self, stratum: int, first: int, count: int) -> Array:
        pairing, series = self._pairings[stratum], self.series
        if pairing.tables is not self._loaded:
            pairing.tables.load(self.arena.battle)
            self._loaded = pairing.tables
        self.arena.battle.decks[:] = pairing.decks
        seeds = np.random.SeedSequence(self._seed, spawn_key=(stratum,))
        series.seed = seeds.generate_state(1, np.uint64)[0]
        series.first, series.count, series.tally[:] = first, count, 0
        self._fight()
        return series.tally.copy()


def _fighters(pairings: Sequence[Pairing], budget: Budget) -> list[Sampler]:
    if not budget.crew:
        return [Fighter(pairings, budget.seed) for _ in range(min(budget.threads, budget.battles))]
    parcel = Parcel(Fighter(pairings, budget.seed))
    budget.crew.prepare(parcel, 0, 0, 0)
    # Twice the slots, so that a worker's next batch is on its way while it plays.
    return [partial(budget.crew.call, parcel)] * (2 * budget.crew.slots)


def simulate(
    matchup: Matchup,
    pairings: Sequence[Pairing],
    budget: Budget,
    on_progress: Callable[[Progress], object] | None,
) -> Simulation:
    """Each pair gets an equal share of the battles, and at least one."""
    fighters = _fighters(pairings, budget)
    weights = np.array([weight for _, _, weight in matchup.pairs])
    total = budget.battles if budget.precision is None else min(budget.battles, _FIRST_ROUND)
    with deferred_interrupt() as interrupt:
        sampling = Sampling(
            fighters, len(pairings), TALLY_COLUMNS, interrupt, on_progress, budget.crew
        )
        while True:
            even, extra = divmod(total, len(pairings))
            sampling.take([max(1, even + (pair < extra)) for pair in range(len(pairings))])
            estimates = Estimates(sampling.tallies, weights, MODES[matchup.mode])
            score = estimates.score()
            excess = (score.high - score.low) / 2 / (budget.precision or math.inf)
            if excess <= 1 or total >= budget.battles or interrupt.requested:
                return Simulation(estimates, sampling.seconds, interrupt.requested)
            total = min(budget.battles, math.ceil(total * min(10, 1.03 * min(excess, 10) ** 2)))
