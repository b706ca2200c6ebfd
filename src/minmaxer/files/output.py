"""Writing a file whole or not at all, and printing."""

import errno
import os
import secrets
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from minmaxer.files.errors import InputError

# Seconds between the tries at a file that is in use.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1.0)
_STANDARD_OUTPUT = "standard output"

_T = TypeVar("_T")


class ReaderGoneError(Exception):
    """The program that was reading standard output, such as `head`, has had enough."""


def patiently(action: Callable[[], _T]) -> _T:
    """Windows refuses a file while a virus scanner, a backup or a sync client has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


@contextmanager
def printing() -> Iterator[None]:
    """Around what prints: raises `ReaderGoneError`, or `InputError` as for any other output."""
    try:
        yield
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise ReaderGoneError from None
        raise _unwritable(_STANDARD_OUTPUT, error) from None


def write_whole(path: Path, content: bytes) -> None:
    """Replaces `path` in one step, so that no reader and no crash ever sees half of it."""
    draft = _draft_beside(path)
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def check_outputs(paths: Sequence[Path], inputs: Sequence[Path]) -> None:
    for number, path in enumerate(paths):
        check_output(path, inputs)
        if path.resolve() in (each.resolve() for each in paths[:number]):
            raise InputError("two outputs have this name; give each its own.", str(path))


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses, before any work is done, a path that is an input or cannot be written."""
    try:
        if path.exists():
            if any(each.exists() and path.samefile(each) for each in inputs):
                raise InputError("this is an input file; choose another name.", str(path))
            if not path.is_file():
                raise InputError("this is not a file; give a file name.", str(path))
            patiently(lambda: path.open("ab")).close()
        draft = _draft_beside(path.resolve())
        draft.touch(exist_ok=False)
        draft.unlink()
    except OSError as error:
        raise _unwritable(path, error) from None


def write_output(path: Path, content: str | bytes) -> None:
    try:
        write_whole(
            path.resolve(), content.encode("utf-8") if isinstance(content, str) else content
        )
    except OSError as error:
        raise _unwritable(path, error) from None


def remove_drafts(path: Path) -> None:
    """Those that a process left when it was killed while writing `path`."""
    with suppress(OSError):
        for draft in path.resolve().parent.glob(_draft_name(path.resolve(), "*")):
            draft.unlink()


def _draft_beside(path: Path) -> Path:
    return path.with_name(_draft_name(path, secrets.token_hex(6)))


def _draft_name(path: Path, writer: str) -> str:
    return f".{zlib.crc32(os.fsencode(path.name)):08x}-{writer}.part"


def _unwritable(path: Path | str, error: OSError) -> InputError:
    return InputError(f"cannot be written ({error.strerror}).", str(path))
