"""What a programmer writes to add a game. Imports nothing heavy."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Protocol


class Dice(Protocol):
    """A game's only source of chance, which makes a run repeatable on any number of cores."""

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1, for a limit from 1 to 2**32."""

    def random(self) -> float:
        """A number from 0 up to, and not including, 1."""


class Game(ABC):
    """A game of your own. Write `start`, `move`, and `score` or `sample`; the rest is optional.

    A *build* is one candidate: a NumPy array of the shape and type that `start` gives. No method
    may change the game itself.

    To read an input, add a classmethod `read(cls, text, *, option=default, ...)` that returns the
    game. Without one, a class is called with no arguments.
    """

    compiled: ClassVar[bool] = False  # the methods that search keep to the kernel rules
    example: ClassVar[str | None] = None  # the text that `read` gets under --example

    @abstractmethod
    def start(self) -> Any:
        """The build to beat: an array or a list of numbers."""

    @abstractmethod
    def move(self, build: Any, dice: Dice) -> None:
        """Makes one small random change, in place."""

    def score(self, build: Any) -> float:
        """Higher is better. Minus infinity says that the build is not allowed."""
        raise NotImplementedError

    def sample(self, build: Any, dice: Dice) -> float:
        """In place of `score`, for a game of chance: one try, whose mean is the score."""
        raise NotImplementedError

    def randomize(self, build: Any, dice: Dice) -> None:
        """Turns a copy of the starting build into a random one."""
        for _ in range(4 * build.size):
            self.move(build, dice)

    def crossover(self, build: Any, other: Any, dice: Dice) -> None:
        """Mixes a part of `other` into `build`, for the genetic algorithm."""
        self.move(build, dice)

    def describe(self, build: Any) -> Mapping[str, Any]:
        """What the result's `details` and the report say of a build. It must suit JSON."""
        return {}

    def draw(self, build: Any) -> str | None:
        """The build as SVG, for the report. Escape any text that came from a file."""
        return None


def overrides(game: type[Game], method: str) -> bool:
    return getattr(game, method) is not getattr(Game, method)
