"""Keeps a search's checkpoint up to date."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from minmaxer.run.chains import ChainState
from minmaxer.run.checkpoints.contents import (
    FORMAT,
    Header,
    Recipe,
    Solution,
    StoredChain,
    StoredSearch,
    count_or_none,
)
from minmaxer.run.checkpoints.keeping import CheckpointFile
from minmaxer.run.checkpoints.raw_state import fingerprint, packed_state
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Problem
from minmaxer.run.runner import Search, SearchState


class CheckpointWriter:
    """Saves one search to one file, again and again. `solutions_of` gives a chain's best builds."""

    def __init__(
        self,
        path: Path,
        recipe: Recipe,
        inputs: Mapping[str, bytes],
        problem: Problem,
        config: SearchConfig,
        solutions_of: Callable[[ChainState], list[Solution]],
        answered: Sequence[Solution] = (),
    ) -> None:
        self._file, self._recipe, self._files = CheckpointFile(path, inputs), recipe, list(inputs)
        self._problem, self._config, self._solutions_of = problem, config, solutions_of
        self._answered = list(answered)
        self._due = time.perf_counter() + recipe.checkpoint_every

    def begin(self, state: SearchState) -> None:
        self._file.begin(*self._contents(state, is_finished=False))

    def go_on_with(self, search: Search) -> None:
        """Saves this search from now on."""
        self._problem, self._config = search.problem, search.config
        self.save(search.state)

    def is_due(self) -> bool:
        return time.perf_counter() >= self._due

    def save(self, state: SearchState, is_finished: bool = False) -> None:
        self._file.save(*self._contents(state, is_finished))
        self._due = time.perf_counter() + self._recipe.checkpoint_every

    def end(self, state: SearchState, is_finished: bool, answered: Sequence[Solution]) -> None:
        self._answered = list(answered)
        self.save(state, is_finished)

    def _contents(self, state: SearchState, is_finished: bool) -> tuple[Header, bytes | None]:
        chains = [
            StoredChain(
                evaluations=int(run.chain.evaluations),
                budget=count_or_none(run.share),
                last_gain=int(run.chain.last_gain),
                has_ended=bool(run.chain.finished),
                builds=self._solutions_of(run.arrays),
            )
            for run in state.runs
        ]
        header = Header(
            format=FORMAT,
            recipe=self._recipe,
            search=StoredSearch.of(self._config),
            is_finished=is_finished,
            seconds=state.seconds,
            history=state.history,
            chains=chains,
            answered=self._answered,
            files=self._files,
            fingerprint=fingerprint(),
        )
        return header, packed_state(self._problem, state)
