"""Keeps a search's checkpoint up to date."""

import logging
import time
from collections.abc import Mapping
from pathlib import Path

from minmaxer.files.errors import InputError, printable
from minmaxer.files.output import remove_drafts, write_output
from minmaxer.jit import Array
from minmaxer.run.checkpoints import Packer, read_checkpoint

_log = logging.getLogger("minmaxer")


class Keeper:
    def __init__(self, path: Path, packer: Packer, every: float) -> None:
        self._path, self._packer, self._every = path, packer, every
        self._due = time.perf_counter() + every
        self._is_failing = False
        remove_drafts(path)

    def begin(self, snapshot: Mapping[str, Array]) -> None:
        """The first save to this file, whose failure is an error."""
        self._set_aside()
        write_output(self._path, self._packer.pack(snapshot, is_finished=False))

    def is_due(self) -> bool:
        return time.perf_counter() >= self._due

    def save(self, snapshot: Mapping[str, Array], is_finished: bool = False) -> None:
        """A full disk must not end the search: there may be room again later."""
        try:
            write_output(self._path, self._packer.pack(snapshot, is_finished))
            self._is_failing = False
        except InputError as error:
            if not self._is_failing:
                _log.warning("Warning: %s It still holds the last checkpoint.", error)
            self._is_failing = True
        self._due = time.perf_counter() + self._every

    def _set_aside(self) -> None:
        """Repeating the command, instead of resuming, would otherwise cost the earlier run."""
        try:
            if read_checkpoint(self._path).is_finished:
                return
        except InputError:
            return
        old = self._path.with_name(f"{self._path.name}.old")
        write_output(old, self._path.read_bytes())
        _log.warning(printable(f"{self._path} held an unfinished search, which is now in {old}."))
