"""Between a search's options and the recipe that its checkpoint keeps."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from minmaxer.files.disk import Shelf
from minmaxer.files.errors import InputError
from minmaxer.files.numbers import real_option
from minmaxer.games.spec import Form, GameSpec
from minmaxer.run.checkpoints import Packer, Recipe
from minmaxer.run.keeper import Keeper
from minmaxer.run.options import Options, options_for
from minmaxer.run.runner import Search
from minmaxer.search.catalog import UNLIMITED, shown

USUAL_SECONDS = 60


@dataclass(frozen=True)
class Saving:
    path: Path
    every: float
    spec: GameSpec
    inputs: Sequence[object]
    example: bool
    given: Mapping[str, object]
    threads: object  # as asked for; by default, a resumed run takes the cores that it finds
    shelf: Shelf = field(default_factory=Shelf)
    is_new: bool = True

    def keeper(self, search: Search) -> Keeper:
        exports = {each.name for each in self.spec.options if each.form is Form.EXPORTS}
        options = search.options
        recipe = Recipe(
            game=self.spec.name,
            inputs=_storable(self.inputs),
            example=bool(self.example),
            options=_storable({x: y for x, y in self.given.items() if x not in exports}),
            search={
                "algorithm": options.algorithm,
                "classic": options.classic,
                "settings": {name: shown(value) for name, value in options.settings.items()},
                "time": None if options.time == math.inf else options.time,
                "evaluations": None if options.evaluations == UNLIMITED else options.evaluations,
                "patience": None if options.patience == UNLIMITED else options.patience,
                "target": None if options.target == math.inf else options.target,
                "seed": options.seed,
                "chains": options.chains,
                "threads": _storable(self.threads),
            },
            is_default=options.is_default,
            every=self.every,
        )
        keeper = Keeper(self.path, Packer(recipe, self.shelf.answers), self.every)
        if self.is_new:
            keeper.begin(search.snapshot())
        return keeper


def options_from(recipe: Recipe, spec: GameSpec, threads: object) -> Options:
    wishes: dict[str, Any] = recipe.search | {"threads": threads, "crew": None}
    try:
        options = options_for(spec.defaults, **wishes)
    except TypeError as error:
        raise InputError(f"this checkpoint is damaged ({error}).") from None
    return replace(options, is_default=recipe.is_default)


def interval(every: object, usual: float = USUAL_SECONDS) -> float:
    return usual if every is None else real_option("--checkpoint-every", every, 0, 10**9)


def _storable(value: object) -> Any:
    """As JSON can hold it. Every option also takes a number as text."""
    if isinstance(value, Mapping):
        return {str(name): _storable(each) for name, each in value.items()}
    if isinstance(value, list | tuple | set):
        return list(map(_storable, value))
    if value is None or isinstance(value, str | int | float):
        return value
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
