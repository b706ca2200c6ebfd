"""The games, one folder each, whose `command.GAME` describes it."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from typing import cast

from minmaxer.games.spec import GameSpec


class _Games(Mapping[str, GameSpec]):
    """By name. Each is imported when it is asked for, so that a command loads only its own."""

    def __init__(self) -> None:
        self._names = [folder.name for folder in pkgutil.iter_modules(__path__) if folder.ispkg]

    def __getitem__(self, name: str) -> GameSpec:
        if name not in self._names:
            raise KeyError(name)
        return cast(GameSpec, importlib.import_module(f"{__name__}.{name}.command").GAME)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


GAMES: Mapping[str, GameSpec] = _Games()
