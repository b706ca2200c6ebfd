"""What a programmer writes to add a game. Imports nothing heavy."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Protocol

CHANGE_SIZE = 8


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
    checks_bounds: ClassVar[bool] = True  # or else a wrong index in compiled code may crash
    lower_is_better: ClassVar[bool] = False  # the score is a cost
    example: ClassVar[str | None] = None  # the text that `read` gets under --example

    @abstractmethod
    def start(self) -> Any:
        """The build to beat: an array or a list of numbers."""

    def move(self, build: Any, dice: Dice) -> None:
        """Makes one small random change, in place. `minmaxer.moves` has ready-made ones."""
        change = [0] * CHANGE_SIZE
        self.propose_change(build, change, dice)
        self.apply_change(build, change)

    def propose_change(self, build: Any, change: Any, dice: Dice) -> float:
        """In place of `move`, for speed: draws a move, and returns what it would add to the score.

        It leaves `build` as it is, and notes the move in `change`, which holds 8 whole numbers.
        """
        raise NotImplementedError

    def apply_change(self, build: Any, change: Any) -> None:
        """Makes the move that `propose_change` has noted."""
        raise NotImplementedError

    def score(self, build: Any) -> float:
        """Higher is better, and minus infinity says that the build is not allowed.

        With `lower_is_better`, it is plus infinity that says so.
        """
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


def scores_changes(game: type[Game]) -> bool:
    return overrides(game, "propose_change") and overrides(game, "apply_change")
