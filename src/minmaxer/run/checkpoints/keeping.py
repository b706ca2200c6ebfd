"""Writes one checkpoint's file again and again, and loses no earlier work."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from minmaxer.files.errors import InputError, message_of
from minmaxer.files.messages import printable
from minmaxer.files.notes import log_warning
from minmaxer.files.output import patiently, remove_drafts, write_output, write_whole
from minmaxer.run.checkpoints.archive import Packer, read_checkpoint
from minmaxer.run.checkpoints.contents import BatchHeader, Header


class CheckpointFile:
    """The file of a run with these inputs."""

    def __init__(self, path: Path, inputs: Mapping[str, bytes]) -> None:
        self._path, self._packer, self._is_failing = path, Packer(inputs), False
        remove_drafts(path)

    def begin(self, header: Header | BatchHeader, raw_state: bytes | None = None) -> None:
        """The first save to this file, whose failure is an error."""
        self._set_aside()
        write_output(self._path, self._packer.pack(header, raw_state))

    def save(self, header: Header | BatchHeader, raw_state: bytes | None = None) -> None:
        """A full disk must not end the search: there may be room again later."""
        try:
            write_output(self._path, self._packer.pack(header, raw_state))
            self._is_failing = False
        except InputError as error:
            if not self._is_failing:
                log_warning(f"{message_of(error)} It still holds the last checkpoint.")
            self._is_failing = True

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
