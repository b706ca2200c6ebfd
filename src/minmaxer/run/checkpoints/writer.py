"""Keeps a search's checkpoint up to date."""

import time
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path

from minmaxer.files.errors import InputError, message_of
from minmaxer.files.messages import printable
from minmaxer.files.notes import log_warning
from minmaxer.files.output import patiently, remove_drafts, write_output, write_whole
from minmaxer.run.chains import ChainState
from minmaxer.run.checkpoints.archive import Packer, read_checkpoint
from minmaxer.run.checkpoints.contents import (
    FORMAT,
    Header,
    Recipe,
    Solution,
    StoredChain,
    StoredSearch,
    count_or_none,
)
from minmaxer.run.checkpoints.raw_state import fingerprint, packed_state
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Problem
from minmaxer.run.runner import SearchState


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
        self._path, self._recipe, self._files = path, recipe, list(inputs)
        self._problem, self._config, self._solutions_of = problem, config, solutions_of
        self._answered = list(answered)
        self._packer = Packer(inputs)
        self._due = time.perf_counter() + recipe.checkpoint_every
        self._is_failing = False
        remove_drafts(path)

    def begin(self, state: SearchState) -> None:
        """The first save to this file, whose failure is an error."""
        self._set_aside()
        write_output(self._path, self._packed(state, is_finished=False))

    def is_due(self) -> bool:
        return time.perf_counter() >= self._due

    def save(self, state: SearchState, is_finished: bool = False) -> None:
        """A full disk must not end the search: there may be room again later."""
        try:
            write_output(self._path, self._packed(state, is_finished))
            self._is_failing = False
        except InputError as error:
            if not self._is_failing:
                log_warning(f"{message_of(error)} It still holds the last checkpoint.")
            self._is_failing = True
        self._due = time.perf_counter() + self._recipe.checkpoint_every

    def end(self, state: SearchState, is_finished: bool, answered: Sequence[Solution]) -> None:
        self._answered = list(answered)
        self.save(state, is_finished)

    def _packed(self, state: SearchState, is_finished: bool) -> bytes:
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
        return self._packer.pack(header, packed_state(self._problem, state))

    def _set_aside(self) -> None:
        """Repeating the command, instead of resuming, would otherwise cost the earlier run."""
        if not self._path.is_file() or self._path.stat().st_size == 0:
            return
        try:
            if read_checkpoint(self._path).header.is_finished:
                return
            held = "an unfinished search"
        except InputError:  # perhaps that of a newer minmaxer
            held = "something else"
        names = (f"{self._path.name}.old{'' if number == 1 else number}" for number in count(1))
        old = next(x for x in map(self._path.with_name, names) if not x.exists())
        try:
            write_whole(old, patiently(self._path.read_bytes))
        except OSError as error:
            cause = f"this holds {held}, and cannot be set aside ({error.strerror})."
            raise InputError(cause, str(self._path), option="checkpoint") from None
        log_warning(printable(f"{self._path} held {held}, which is now in {old}."))
