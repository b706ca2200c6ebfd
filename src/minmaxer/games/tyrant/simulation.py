"""Plays a matchup's battles on the worker pool."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.model import MODES, Matchup
from minmaxer.games.tyrant.rules.battle import LIMITED, TALLY_COLUMNS, Arena, Series, fight
from minmaxer.games.tyrant.rules.branching import DEPTH, Branch
from minmaxer.games.tyrant.rules.state import Battle, DeckRecord, Position
from minmaxer.games.tyrant.rules.terms import ROW
from minmaxer.games.tyrant.tables import Pairing, Tables
from minmaxer.jit import Array, Entry, new_record, new_records
from minmaxer.run.interrupts import Interrupt, deferred_interrupt
from minmaxer.run.pool import WorkerPool
from minmaxer.run.progress import OnProgress
from minmaxer.run.stratified import StratifiedSampling, StratumSampler
from minmaxer.run.workers import RemoteFunction

_FIRST_ROUND = 500  # battles, when a precision is wanted


@dataclass(frozen=True)
class Budget:
    """How many battles to play, and where."""

    battles: int  # over all pairs; with a precision, the most to spend
    precision: float | None  # half the width of the score's 95% interval
    seed: int
    pool: WorkerPool
    # That of the search whose answer this measures. Without one, Ctrl-C ends the battles at once.
    interrupt: Interrupt | None = None


@dataclass(frozen=True)
class Simulation:
    """The results of a matchup's battles."""

    estimates: Estimates
    seconds: float
    interrupted: bool

    @property
    def notes(self) -> list[str]:
        if not (limited := int(self.estimates.tallies[:, LIMITED].sum())):
            return []
        return [
            f"The limit of {ROW} units in a row was reached in {limited:,} of "
            f"{self.estimates.battles:,} battles; further summons failed there."
        ]


def new_arena(enemies: Array, lineup_length: int, room: int) -> Arena:
    """With room for so many battles of lineups."""
    return Arena(
        battle=new_record(Battle),
        lineups=np.zeros((room, lineup_length), np.int16),
        branches=new_records(Branch, max(1, room)),
        positions=new_records(Position, DEPTH if room else 0),
        enemies=enemies,
        opponents=np.zeros(room, np.int64),
        values=np.zeros(room),
    )


class Fighter:
    """Plays batches of battles, on one thread, and tallies them."""

    def __init__(self, pairings: Sequence[Pairing], seed: int) -> None:
        self.arena, self.series = new_arena(new_records(DeckRecord, 1), 0, 0), new_record(Series)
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


def _fighters(pairings: Sequence[Pairing], budget: Budget) -> list[StratumSampler]:
    threads, workers = budget.pool.threads, budget.pool.workers
    if not workers:
        return [Fighter(pairings, budget.seed) for _ in range(min(threads, budget.battles))]
    remote = RemoteFunction(Fighter(pairings, budget.seed))
    workers.prepare(remote, 0, 0, 0)
    # Twice the slots, so that a worker's next batch is on its way while it plays.
    return [partial(workers.call, remote)] * (2 * workers.slots)


def simulate(
    matchup: Matchup,
    pairings: Sequence[Pairing],
    budget: Budget,
    on_progress: OnProgress,
) -> Simulation:
    """Each pair gets an equal share of the battles, and at least one."""
    fighters = _fighters(pairings, budget)
    weights = np.array([weight for _, _, weight in matchup.pairs])
    total = budget.battles if budget.precision is None else min(budget.battles, _FIRST_ROUND)
    must_end = budget.interrupt.grace() if budget.interrupt else None
    with nullcontext(budget.interrupt) if budget.interrupt else deferred_interrupt() as interrupt:
        sampling = StratifiedSampling(
            fighters, len(pairings), TALLY_COLUMNS, budget.pool, interrupt, on_progress, must_end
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
