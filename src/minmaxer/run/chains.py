"""The arrays that hold everything about one chain."""

import importlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.jit import Array, Entry, new_record, new_records
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Problem
from minmaxer.search.chain import Chain
from minmaxer.search.game import Searchable

_MOST_BYTES = 2**32  # for the builds of all chains


@dataclass(frozen=True)
class ChainState:
    """Arrays and records only. A copy goes on exactly as the original would."""

    chain: Chain
    state: Any  # the algorithm's
    best: Array
    builds: Array
    members: Array
    work: Any  # the game's

    def entry(self, module: str, game: Searchable) -> Entry:
        """Advances this chain to its `pause_at`. Compiles, if the cache has no code for that."""
        arrays = (self.chain, self.state, self.best, self.builds, self.members, self.work)
        return Entry(importlib.import_module(module).advance, game, *arrays)

    def start_algorithm(self, initial_state: Any) -> None:
        """Has the algorithm begin, or begin again, with the best build in every row."""
        np.asarray(self.state)[...] = initial_state
        self.members.fill(0)
        self.chain.finished = False
        # Zeroed memory costs nothing until it is written to, and a build may be mostly spare room.
        used = 1 + np.flatnonzero(self.best).max(initial=0)
        self.builds[:, :used] = self.best[:used]
        if self.chain.evaluations:
            self.builds[:, used:] = 0


def module_of(problem: Problem, config: SearchConfig) -> str:
    """The name of the algorithm's module."""
    return problem.algorithm_module or f"minmaxer.search.{config.algorithm}"


def initial_state(problem: Problem, config: SearchConfig) -> Any:
    """The algorithm's record, with its parameters. Any that it lacks are the game's."""
    state = new_record(importlib.import_module(module_of(problem, config)).State)
    for name, value in config.settings.items():
        if problem.algorithm_module is None or name in state.dtype.names:
            setattr(state, name, value)
    return state


def patience_of(problem: Problem, config: SearchConfig) -> int:
    return problem.patience if config.is_default else config.patience


def seed_rng(chain: Chain, seed: int, *place: int) -> None:
    """Each `place` gets random numbers of its own."""
    chain.rng = np.random.SeedSequence(seed, spawn_key=place).generate_state(1, np.uint64)[0]


def new_chain(problem: Problem, config: SearchConfig, number: int, standing: float) -> ChainState:
    """Its best build is the problem's start, whose standing is given."""
    algorithm = importlib.import_module(module_of(problem, config))
    state = initial_state(problem, config)
    count = algorithm.builds_needed(state)
    if count * problem.start.nbytes * config.chains > _MOST_BYTES:
        raise InputError(
            f"{config.chains} chains of {count} builds need more than the limit of "
            f"{_MOST_BYTES >> 30} GB. Use fewer chains or a smaller population.",
            option="chains",
        )

    chain = new_record(Chain)
    seed_rng(chain, config.seed, number)
    chain.number, chain.chains = number, config.chains
    chain.horizon = config.share_of(number)
    chain.patience = patience_of(problem, config)
    chain.best = standing
    chain.target = config.target
    chain.tolerance, chain.margin = problem.tolerance, problem.margin
    chain.may_end_early = config.is_default
    chain.from_start = number == 0 and not config.classic
    builds = np.zeros((count, len(problem.start)), problem.start.dtype)
    members = new_records(algorithm.Member, count)
    arrays = ChainState(chain, state, problem.start.copy(), builds, members, problem.new_work())
    arrays.start_algorithm(state)
    return arrays


def starting_standing(problem: Problem) -> float:
    return problem.standing_of(problem.start, problem.new_work())
