"""How a game is searched unless the user says otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minmaxer.search.catalog import ALGORITHMS, NOISY_ALGORITHMS, Parameter


@dataclass(frozen=True)
class Method:
    """An algorithm, and those of its parameters that differ from the catalog's."""

    algorithm: str
    settings: Mapping[str, object] = field(default_factory=dict)
    time: float | None = None  # in place of the game's, for a method that ends by itself
    # In place of the catalog's, for a game that brings its own form of the algorithm.
    parameters: tuple[Parameter, ...] = ()
    chains: int | None = None  # by default, in place of one for each thread


# Settings that suit a noisy game, where one comparison takes hundreds of evaluations.
NOISY_METHODS = (
    Method("anneal", {"hot": 1, "cold": 0.1, "steps": 1000, "replays": 0}),
    Method("compound", {"mutations": 1.5, "patience": 1000}),
    Method("genetic", {"population": 20, "elite": 5}),
    Method(
        "bees",
        {"scouts": 4, "sites": 3, "elite": 1, "elite_recruits": 30, "recruits": 5}
        | {"radius": 2, "abandon": 20},
    ),
)


@dataclass(frozen=True)
class Defaults:
    """A game's usual search time, and the method behind each choice of algorithm."""

    time: float
    auto: Method
    classic: Method
    others: tuple[Method, ...] = ()  # settings that suit the game, for the other algorithms
    # A `NoisyGame`. All threads take samples for one chain, which then need not split its budget.
    noisy: bool = False
    sign: int = 1  # -1 if lower scores are better. The engine always sees the score times this
    # For --help: each method that `usual_method` can give, by the options that call for it.
    forms: Mapping[str, Method] = field(default_factory=dict)

    @property
    def algorithms(self) -> Mapping[str, tuple[Parameter, ...]]:
        return {**NOISY_ALGORITHMS, **ALGORITHMS} if self.noisy else ALGORITHMS

    def method(self, algorithm: str) -> Method:
        tuned = (each for each in (self.auto, *self.others) if each.algorithm == algorithm)
        return next(tuned, Method(algorithm))

    def help_values(self) -> dict[str, object]:
        """What the help of the shared options says of this game."""
        return {
            "time": self.time,
            "compare_time": self.compare_time,
            "auto": self.auto.algorithm,
            "algorithms": ", ".join(self.algorithms),
            "evaluated": "Samples" if self.noisy else "Builds",
            "chains": "one" if self.noisy else "one for each thread",
        }

    @property
    def compare_time(self) -> float:
        return self.time / 10
