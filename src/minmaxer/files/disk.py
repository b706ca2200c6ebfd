"""Every question that a reader asks of the disk. So the answers can be kept, and given again."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from minmaxer.files.errors import InputError

MOST_BYTES = 32 * 2**20
PACKAGE = Path(__file__).parent.parent.absolute()

# If set, no file outside these folders is read, whatever path an input names.
readable_folders: ContextVar[tuple[Path, ...] | None] = ContextVar("readable_folders", default=None)

_shelf: ContextVar["Shelf | None"] = ContextVar("shelf", default=None)
_inputs: ContextVar[list[Path] | None] = ContextVar("inputs", default=None)


@dataclass
class Shelf:
    """Keeps the disk's answers. Once sealed, it answers in the disk's place."""

    answers: dict[str, bytes] = field(default_factory=dict)
    is_sealed: bool = False

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _shelf.set(self)
        try:
            yield
        finally:
            _shelf.reset(token)


@contextmanager
def noting_inputs() -> Iterator[list[Path]]:
    """Gives the files that are read meanwhile, so that no output is written over one."""
    token = _inputs.set(paths := list[Path]())
    try:
        yield paths
    finally:
        _inputs.reset(token)


def note_input(path: Path) -> None:
    if (paths := _inputs.get()) is not None:
        paths.append(path)


def is_shelving() -> bool:
    return _shelf.get() is not None


def shelved(question: str, path: Path, ask: Callable[[], bytes]) -> bytes:
    if (shelf := _shelf.get()) is None:
        return ask()
    is_shipped = path.is_relative_to(PACKAGE)  # those lie elsewhere in another install
    name = "minmaxer:" / path.relative_to(PACKAGE) if is_shipped else path
    key = f"{question} {name}".replace("\\", "/")
    if key not in shelf.answers:
        if shelf.is_sealed and not is_shipped:
            raise InputError("this is not among the stored inputs.", str(path))
        shelf.answers[key] = ask()
    return shelf.answers[key]


def read_bytes(path: Path) -> bytes:
    """Reads no more than it takes to tell that a file is too large."""
    folders = readable_folders.get()
    if folders is not None and not any(
        map(Path(os.path.normpath(path.absolute())).is_relative_to, folders)
    ):
        raise InputError("the page opens no file by its name. Paste or drop the file itself.")
    note_input(path)
    return shelved("file", path, lambda: _content(path))


def read_standard_input() -> bytes:
    return shelved("input", Path("-"), lambda: sys.stdin.buffer.read(MOST_BYTES + 1))


def is_file(path: Path) -> bool:
    # Path.is_file raises for a name that the system refuses.
    return bool(shelved("is-file", path, lambda: b"yes" * os.path.isfile(path)))  # noqa: PTH113


def files_in(folder: Path) -> list[Path]:
    """Empty if it cannot be listed."""

    def ask() -> bytes:
        try:
            return b"\0".join(sorted(os.fsencode(each.name) for each in folder.iterdir()))
        except OSError:
            return b""

    return [folder / os.fsdecode(x) for x in shelved("folder", folder, ask).split(b"\0") if x]


def _content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("this is a folder, not a file.", str(path))
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}).", str(path)) from None
