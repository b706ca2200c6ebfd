"""Lets a double-click find the page that is already running, rather than start a second one."""

from contextlib import suppress

from filelock import FileLock, Timeout

from minmaxer.files.disk import data_folder
from minmaxer.files.output import write_whole
from minmaxer.files.release import source_digest

_WAIT_SECONDS = 1  # for one that has only just started to give its address, or for one to end


class Instance:
    """The first server of this version and data folder holds a lock, and notes its address.

    The system frees the lock however that server ends, so an address that it left is never used.
    """

    def __init__(self) -> None:
        self._path = data_folder() / "running" / f"{source_digest().hex()[:12]}.address"
        self._lock = FileLock(self._path.with_suffix(".lock"))

    def running_address(self) -> str | None:
        """Another server's address. If there is none, this one is the first from now on."""
        with suppress(OSError):  # the folder cannot be written, or the other has yet to tell
            try:
                self._lock.acquire(timeout=_WAIT_SECONDS)
            except Timeout:
                return self._path.read_text(encoding="utf-8")
        return None

    def announce(self, address: str) -> None:
        """Does nothing if another server is the first."""
        with suppress(OSError):
            self._lock.acquire(timeout=0)
            write_whole(self._path, address.encode("utf-8"))

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._path.unlink()
            self._lock.release(force=True)
