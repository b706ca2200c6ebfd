"""What a player has entered on a screen. The history stores these, so fields may only be added."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

Command: TypeAlias = Literal["score", "optimize", "compare", "advise", "roster", "matrix"]
# What was typed into controls, by the option's name. The command line's readers check it.
Settings: TypeAlias = dict[str, str]


def command_for(command: Command) -> str:
    """That of the command line. A matrix is the score of a list of decks."""
    return "score" if command == "matrix" else command


class FileRef(Struct, frozen=True):
    """A file that the player gave. The history holds its content."""

    name: str
    digest: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class GameInput(Struct, kw_only=True):
    """What the player has and wants. Each screen adds its own fields."""

    settings: Settings = {}


class SearchChoices(Struct):
    """How to search."""

    method: str = "auto"  # or an algorithm's name, or "classic"
    parameters: dict[str, Settings] = {}  # by method
    settings: Settings = {}


class ComparisonChoices(Struct):
    """What to race: algorithms, or else values of one parameter of the chosen method."""

    left_out: list[str] = []  # algorithms
    varied: str = ""
    values: str = ""
    settings: Settings = {}


class Draft(Struct):
    """The whole state of a screen."""

    input: Any  # the screen's own `GameInput`
    search: SearchChoices
    comparison: ComparisonChoices
    live: Any = (
        None  # a game or a lesson under way, in the screen's own terms. No run depends on it
    )


class Marks(Struct):
    """How far a player has followed a run's answer."""

    picked: int = 0  # which of its trade-offs
    done: dict[str, int] = {}  # the steps that are ticked off, by that number
