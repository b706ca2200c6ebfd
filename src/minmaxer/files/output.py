"""Writing a file whole or not at all."""

import os
import secrets
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from minmaxer.files.errors import InputError


def write_whole(path: Path, content: bytes) -> None:
    """Replaces `path` in one step, so that no reader and no crash ever sees half of it."""
    draft = _draft_beside(path)
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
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
            path.open("ab").close()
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


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot be written ({error.strerror}).", str(path))
