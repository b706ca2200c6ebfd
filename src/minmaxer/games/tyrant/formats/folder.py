"""TUO's `data` folder: which files there are, and their parsed content, cached."""

import functools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, takewhile
from pathlib import Path
from typing import Any, cast

import msgspec

from minmaxer.files.cache import digest_of, load_cached, store_cached
from minmaxer.files.disk import data_folder, files_in, is_storing, note_input, read_bytes, stored
from minmaxer.files.errors import InputError, message_of
from minmaxer.files.install import typed_command
from minmaxer.files.lines import Line, entries_of
from minmaxer.files.messages import Words, either, printable
from minmaxer.files.text import Source, Text, as_path, decode
from minmaxer.games.tyrant.formats.cards import CardIndex, index_cards
from minmaxer.games.tyrant.formats.missions import MissionIndex, index_missions
from minmaxer.games.tyrant.formats.recipes import (
    Recipes,
    ShardRates,
    read_recipes,
    read_shard_rates,
)

_GAME = Path(__file__).parent.parent
_SMALL = 100_000  # bytes


def default_folder() -> Path:
    """`data` here if that holds cards, as for TUO, or else where `fetch-data` puts them."""
    if Path("data", "cards_section_1.xml").is_file():
        return Path("data")
    return data_folder() / "tyrant"


def uncommented(text: Text) -> list[Line]:
    return [line for line in entries_of(text) if not line.content.startswith("//")]


class Folder:
    """A folder with the game's XML and the player's lists."""

    def __init__(
        self, path: Source | None, suffixes: Sequence[str], warn: Callable[[Words], None]
    ) -> None:
        if path is None:
            path = os.fsdecode(stored("default-data", Path(), lambda: bytes(default_folder())))
        self.path = as_path(path)
        self._suffixes = ["", *("_" + each.removeprefix("_") for each in suffixes)]
        self._warn = warn
        self._present = {each.name.lower(): each for each in files_in(self.path)}
        if "cards_section_1.xml" not in self._present:
            cause = either(
                "there is no cards_section_1.xml here. Give TUO's data folder, "
                "or run: {minmaxer} tyrant fetch-data",
                "get the cards first.",
                minmaxer=typed_command(),
            )
            raise InputError(cause, str(self.path))
        for suffix in self._suffixes[1:]:
            if not any(Path(name).stem.endswith(suffix.lower()) for name in self._present):
                warn(printable(f"No file in {self.path} has the suffix {suffix}."))

    def has(self, name: str) -> bool:
        return name in self._present

    def cards(self) -> CardIndex:
        sections = takewhile(self.has, (f"cards_section_{number}.xml" for number in count(1)))
        paths = self._paths([*sections, "skills_set.xml"])
        return cast(CardIndex, _index("cards", paths))

    def missions(self) -> MissionIndex:
        names = [f"{stem}{end}.xml" for stem in ("missions", "raids") for end in self._suffixes]
        return cast(MissionIndex, _index("missions", self._paths(names)))

    def recipes(self) -> Recipes:
        paths = self._paths([f"fusion_recipes_cj2{suffix}.xml" for suffix in self._suffixes])
        return read_recipes(decode(str(path), read_bytes(path)) for path in paths)

    def shard_rates(self) -> ShardRates:
        paths = self._paths(["levels.xml"])
        return read_shard_rates(decode(str(path), read_bytes(path)) for path in paths)

    def lines(self, stem: str) -> Iterator[Line]:
        """Those of the plain text file, then those of its suffix files."""
        for path in self._paths([f"{stem}{suffix}.txt" for suffix in self._suffixes]):
            yield from uncommented(decode(str(path), read_bytes(path), may_be_empty=True))

    def definitions(self, stem: str, separators: str = ":") -> Iterator[tuple[str, str, Line]]:
        """The lines of the form `name: value`."""
        for line in self.lines(stem):
            name, *value = (
                part.strip() for part in re.split(f"[{separators}]", line.content, maxsplit=1)
            )
            if name and value:
                yield name, value[0], line
            else:
                self._warn(message_of(line.error("expected 'name: ...'; this line is skipped.")))

    def _paths(self, names: list[str]) -> list[Path]:
        paths = [self._present[name.lower()] for name in names if self.has(name.lower())]
        for path in paths:
            note_input(path)  # even if it has been parsed before, and is not read again
        return paths


def _index(what: str, paths: list[Path]) -> CardIndex | MissionIndex:
    return _parsed(what, paths) if is_storing() else _parsed_once(what, _stamped(paths))


def _stamped(paths: list[Path]) -> tuple[tuple[Path, Any], ...]:
    """Tells, without reading them, whether this process has parsed these very files."""
    try:
        states = [path.stat() for path in paths]
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}).", error.filename) from None
    stamps = [(each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in states]
    return tuple(zip((path.absolute() for path in paths), stamps, strict=True))


@functools.lru_cache(maxsize=4)
def _parsed_once(what: str, stamped: tuple[tuple[Path, Any], ...]) -> CardIndex | MissionIndex:
    return _parsed(what, [path for path, _ in stamped])


def _parsed(what: str, paths: list[Path]) -> CardIndex | MissionIndex:
    contents = {path: read_bytes(path) for path in paths}
    code = [path.read_bytes() for path in sorted(_GAME.rglob("*.py"))]  # a new reader reads anew
    key = digest_of([*code, *(path.name.encode() for path in contents), *contents.values()])
    # Small folders, such as the example, must not push the real cards out of the cache.
    name = f"tyrant.{what}" + (".few" if sum(map(len, contents.values())) < _SMALL else "")
    if cached := load_cached(name, key):
        kind: Any = CardIndex if what == "cards" else MissionIndex
        return cast(CardIndex | MissionIndex, msgspec.msgpack.decode(cached, type=kind))
    # Only file names go into the cache, since the same content may later lie elsewhere.
    texts = [decode(path.name, content) for path, content in contents.items()]
    sets = texts.pop() if texts and texts[-1].name.lower() == "skills_set.xml" else None
    index = index_cards(texts, sets) if what == "cards" else index_missions(texts)
    store_cached(name, key, msgspec.msgpack.encode(index))
    return index
