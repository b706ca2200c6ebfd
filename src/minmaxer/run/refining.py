"""Short annealing runs that a game makes for itself, with the code that its search has compiled."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from minmaxer.jit import Array, new_record, new_records
from minmaxer.run.chains import ChainState, seed_rng
from minmaxer.run.slices import in_slices
from minmaxer.search import anneal
from minmaxer.search.catalog import UNLIMITED, settings_for
from minmaxer.search.chain import Chain
from minmaxer.search.game import Searchable


class Refiner:
    """Reheats a given build again and again. It is for one thread at a time."""

    def __init__(
        self, game: Searchable, example: Array, work: Any, settings: Mapping[str, object]
    ) -> None:
        """`example` shows the type and size of a build, and `settings` are those of `anneal`."""
        self._initial = new_record(anneal.State)
        for name, value in settings_for("anneal", settings).items():
            setattr(self._initial, name, value)
        rows = anneal.builds_needed(self._initial)
        self._arrays = ChainState(
            new_record(Chain),
            new_record(anneal.State),
            example.copy(),
            np.tile(example, (rows, 1)),
            new_records(anneal.Member, rows),
            work,
        )
        self._advance = self._arrays.entry(anneal.__name__, game)

    def refine(
        self,
        build: Array,
        standing: float,
        evaluations: int,
        seed: int,
        temperatures: tuple[float, float] = (0, 0),
        restarts: bool = False,
        must_end: Callable[[], bool] | None = None,
    ) -> Array:
        """A build that is at least as good.

        Without `temperatures`, a tenth of the run goes to finding them. With `restarts`, it is an
        ordinary search, which also sets out from random builds. `must_end` is for a game whose
        evaluations may take long.
        """
        arrays, chain = self._arrays, self._arrays.chain
        np.asarray(chain)[...] = new_record(Chain)
        seed_rng(chain, seed)
        chain.chains, chain.horizon = 1, evaluations
        chain.patience, chain.target = UNLIMITED, np.inf
        chain.best, chain.from_start = standing, True
        arrays.best[:] = arrays.builds[:] = build
        arrays.start_algorithm(self._initial)
        arrays.state.hot, arrays.state.cold = temperatures
        if not restarts:
            arrays.state.reheats_left, arrays.state.result = UNLIMITED, standing

        def take(count: int) -> None:
            chain.pause_at = chain.evaluations + count
            self._advance()

        if must_end is None:
            take(evaluations)
        else:
            in_slices(evaluations, take, must_end)
        return arrays.best.copy()
