"""The readers' only way to the disk, so that a checkpoint can hold all that they read."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import platformdirs

from minmaxer.files.errors import InputError

MOST_BYTES = 32 * 2**20
PACKAGE = Path(__file__).parent.parent.absolute()

_SHIPPED = "minmaxer:"  # stands for the package's folder, which lies elsewhere in another install

_store: ContextVar["InputStore | None"] = ContextVar("store", default=None)
_sandbox: ContextVar["Sandbox | None"] = ContextVar("sandbox", default=None)
_inputs: ContextVar[list[Path] | None] = ContextVar("inputs", default=None)


@dataclass(frozen=True)
class Sandbox:
    """All that the readers may see, whatever path an input names.

    `files` are held in memory, so that the page leaves no copy of a player's file on the disk.
    """

    files: Mapping[Path, bytes] = field(default_factory=dict)
    folders: tuple[Path, ...] = ()  # on the disk, besides the package's own

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _sandbox.set(self)
        try:
            yield
        finally:
            _sandbox.reset(token)

    def shows(self, path: Path) -> bool:
        """Whether this place on the disk may be read."""
        whole = Path(os.path.normpath(path.absolute()))
        return any(whole.is_relative_to(folder) for folder in (PACKAGE, *self.folders))


class InputStore:
    """What the readers got from the disk: files, the lists of folders, and whether a file exists.

    A new store records that. One that is made from `contents` answers in the disk's place.
    """

    def __init__(self, contents: Mapping[str, bytes] | None = None) -> None:
        self._is_recording = contents is None
        self.contents = {_portable(key): each for key, each in (contents or {}).items()}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _store.set(self)
        try:
            yield
        finally:
            _store.reset(token)

    def fetch(self, kind: str, path: Path, from_disk: Callable[[], bytes]) -> bytes:
        is_shipped = path.is_relative_to(PACKAGE)
        name = _SHIPPED / path.relative_to(PACKAGE) if is_shipped else path
        key = _portable(f"{kind} {name}")
        if key in self.contents:
            return self.contents[key]
        if self._is_recording or is_shipped:
            self.contents[key] = from_disk()
            return self.contents[key]
        in_other_install = re.sub(f"(?<=^{kind} ).*/{PACKAGE.name}(?=/)", _SHIPPED, key)
        if in_other_install not in self.contents:
            raise InputError("this is not among the stored inputs.", str(path))
        return self.contents[in_other_install]


def _portable(key: str) -> str:
    """`file .\\saves\\mine.json` as `file saves/mine.json`, whichever system wrote or reads it."""
    kind, _, path = key.replace("\\", "/").partition(" ")
    # Linux takes a whole Windows path for a relative one, and puts a folder in front of it.
    path = re.sub("^.*/(?=[A-Za-z]:/)", "", path)
    return f"{kind} {PurePosixPath(path)}"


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


def is_storing() -> bool:
    return _store.get() is not None


def stored(kind: str, path: Path, from_disk: Callable[[], bytes]) -> bytes:
    """What `from_disk` gives, by way of the `InputStore` if one is in use."""
    store = _store.get()
    return from_disk() if store is None else store.fetch(kind, path, from_disk)


def read_bytes(path: Path) -> bytes:
    """Reads no more than it takes to tell that a file is too large."""
    sandbox = _sandbox.get()
    if sandbox and path in sandbox.files:
        return stored("file", path, lambda: sandbox.files[path])
    if sandbox and not sandbox.shows(path):
        raise InputError("the page opens no file by its name. Paste or drop the file itself.")
    note_input(path)
    return stored("file", path, lambda: _content(path))


def read_standard_input() -> bytes:
    return stored("input", Path("-"), lambda: sys.stdin.buffer.read(MOST_BYTES + 1))


def is_file(path: Path) -> bool:
    def ask() -> bool:
        sandbox = _sandbox.get()
        if sandbox and (path in sandbox.files or not sandbox.shows(path)):
            return path in sandbox.files
        return os.path.isfile(path)  # noqa: PTH113  Path.is_file raises for a refused name

    return bool(stored("is-file", path, lambda: b"yes" if ask() else b""))


def files_in(folder: Path) -> list[Path]:
    """Empty if it cannot be listed."""

    def ask() -> bytes:
        sandbox = _sandbox.get()
        paths = [path for path in sandbox.files if path.parent == folder] if sandbox else []
        with suppress(OSError):
            paths += folder.iterdir()
        return b"\0".join(sorted(os.fsencode(each.name) for each in paths))

    return [folder / os.fsdecode(x) for x in stored("folder", folder, ask).split(b"\0") if x]


def data_folder() -> Path:
    """Where minmaxer keeps what belongs to the player."""
    chosen = os.environ.get("MINMAXER_DATA_DIR")
    if chosen:
        return Path(os.path.normpath(Path(chosen).absolute()))
    return platformdirs.user_data_path("minmaxer", appauthor=False)


def _content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("this is a folder, not a file.", str(path))
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}).", str(path)) from None
