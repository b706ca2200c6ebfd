"""Finds the best build in a game.

The names in `__all__` are the whole public API. Every other submodule is private and may change.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from minmaxer import moves
    from minmaxer.api.comparing import Comparison
    from minmaxer.api.conformance import check_game
    from minmaxer.api.public import (
        advise,
        check_flips,
        compare,
        next_card,
        optimize,
        resume,
        roster,
        score,
    )
    from minmaxer.cli.tuo import tuo
    from minmaxer.files.errors import InputError
    from minmaxer.plugins.game import Dice, Game
    from minmaxer.run.progress import Progress
    from minmaxer.run.result import Interrupted, Result, read_result

__all__ = [
    "Comparison",
    "Dice",
    "Game",
    "InputError",
    "Interrupted",
    "Progress",
    "Result",
    "advise",
    "check_flips",
    "check_game",
    "compare",
    "moves",
    "next_card",
    "optimize",
    "read_result",
    "resume",
    "roster",
    "score",
    "tuo",
]
__version__ = "0.1.0"

# Imported on first use, because `minmaxer --help` has no time for Numba.
_HOMES = {
    "Comparison": "api.comparing",
    "Dice": "plugins.game",
    "Game": "plugins.game",
    "InputError": "files.errors",
    "Interrupted": "run.result",
    "Progress": "run.progress",
    "Result": "run.result",
    "advise": "api.public",
    "check_flips": "api.public",
    "check_game": "api.conformance",
    "compare": "api.public",
    "next_card": "api.public",
    "optimize": "api.public",
    "read_result": "run.result",
    "resume": "api.public",
    "roster": "api.public",
    "score": "api.public",
    "tuo": "cli.tuo",
}

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "moves":
            return _importlib.import_module("minmaxer.moves")
        if name not in _HOMES:
            raise AttributeError(f"module 'minmaxer' has no attribute {name!r}")
        return getattr(_importlib.import_module(f"minmaxer.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
