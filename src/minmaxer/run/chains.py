"""A problem, and the arrays that hold everything about one chain that searches it."""

import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.jit import Array, Entry, new_record, new_records
from minmaxer.run.options import Options
from minmaxer.run.story import Listener
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.chain import Chain
from minmaxer.search.game import Game

_MOST_BYTES = 2**32  # for the builds of all chains


@dataclass(frozen=True)
class Problem:
    game: Game
    start: Array  # a legal build, which also shows their type and size
    standing: float  # of `start`; minus infinity if it is no answer
    new_work: Callable[[], Any]  # makes an array or a record
    lowest_answer: float = -sys.float_info.max  # a lower standing ranks a build that breaks a rule
    shown: Callable[[float], float] = float  # the score that a standing stands for
    patience: int = UNLIMITED  # of a default run, for a problem that may be small
    # SVG of the best build so far, given a few others that a chain holds too.
    preview: Callable[[Array, Array], str] | None = None
    # For a game that has use for the threads, or for what its chains have gathered.
    before: Callable[[Options], object] = lambda options: None
    after: Callable[[Sequence["ChainState"]], object] = lambda chains: None
    # The problem under the settings of a `Method` that has parameters for the game.
    tuned: Callable[[Mapping[str, float]], "Problem"] | None = None
    listener: Listener | None = None  # is told how the best build came about
    # A build's standing afresh, for a game whose rules may change while a checkpoint rests.
    rescore: Callable[[Array], float] | None = None


@dataclass(frozen=True)
class ChainState:
    """Arrays and records only. A copy goes on exactly as the original would."""

    chain: Chain
    state: Any
    best: Array
    builds: Array
    members: Array
    work: Any

    def entry(self, algorithm: str, game: Game) -> Entry:
        """Advances this chain to its `pause_at`. Compiles, if the cache has no code for that."""
        arrays = (self.chain, self.state, self.best, self.builds, self.members, self.work)
        return Entry(_module(algorithm).advance, game, *arrays)


def new_chain(problem: Problem, options: Options, number: int) -> ChainState:
    algorithm = _module(options.module)
    state = new_record(algorithm.State)
    for name, value in options.settings.items():
        if not options.variant or name in state.dtype.names:
            setattr(state, name, value)
    count = algorithm.builds_needed(state)
    if count * problem.start.nbytes * options.chains > _MOST_BYTES:
        raise InputError(
            f"{options.chains} chains of {count} builds need more than the limit of "
            f"{_MOST_BYTES >> 30} GB. Use fewer chains or a smaller population."
        )

    chain = new_record(Chain)
    seeds = np.random.SeedSequence(options.seed, spawn_key=(number,))
    chain.dice = seeds.generate_state(1, np.uint64)[0]
    chain.horizon = share_of(options, number)
    chain.patience = problem.patience if options.is_default else options.patience
    chain.best = problem.standing
    chain.target = options.target
    chain.from_start = number == 0 and not options.classic
    # Zeroed memory costs nothing until it is written to, and a build may be mostly spare room.
    builds = np.zeros((count, len(problem.start)), problem.start.dtype)
    used = 1 + np.flatnonzero(problem.start).max(initial=0)
    builds[:, :used] = problem.start[:used]
    members = new_records(algorithm.Member, count)
    return ChainState(chain, state, problem.start.copy(), builds, members, problem.new_work())


def share_of(options: Options, number: int) -> int:
    """One chain's part of the evaluations."""
    if options.evaluations == UNLIMITED:
        return UNLIMITED
    even, extra = divmod(options.evaluations, options.chains)
    return even + (number < extra)


def _module(algorithm: str) -> Any:
    return importlib.import_module(f"minmaxer.search.{algorithm}")
