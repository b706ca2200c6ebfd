"""The kinds of value that an option can take. Each reads what was given, and checks it."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any, Generic, TypeVar

from minmaxer.files.errors import choose
from minmaxer.files.messages import OptionName
from minmaxer.files.numbers import Quantity, real_number, whole_number
from minmaxer.files.pairs import parse_pairs
from minmaxer.files.text import Source, as_path

_T_co = TypeVar("_T_co", covariant=True)


class Form(Enum):
    """How an option is written on the command line."""

    VALUE = auto()  # --name VALUE
    SWITCH = auto()  # --name
    REPEATED = auto()  # --name A --name B


class ValueKind(ABC, Generic[_T_co]):
    """What values an option takes. Text is always among them, as a front end has nothing else."""

    form = Form.VALUE
    metavar = "TEXT"  # what stands for the value in the help
    choices: Sequence[str] = ()
    is_path = False
    is_output = False  # the command writes to this path
    blank_is_missing = False  # so that a script can pass a variable that is not set

    @abstractmethod
    def read(self, option: OptionName, given: object) -> _T_co:
        """Raises `InputError` if `given` is not such a value."""

    def stored(self, value: object) -> Any:
        """The value as JSON can hold it, in a form that `read` takes on any system."""
        if isinstance(value, Mapping):
            return {str(name): self.stored(each) for name, each in value.items()}
        if isinstance(value, list | tuple | set):
            return [self.stored(each) for each in value]
        if self.is_path and isinstance(value, str | os.PathLike):
            return os.fspath(value).replace("\\", "/")
        return value if isinstance(value, str | int | float | None) else str(value)


class Switch(ValueKind[bool]):
    """On or off."""

    form = Form.SWITCH

    def read(self, option: OptionName, given: object) -> bool:
        return bool(given)


class Whole(ValueKind[int]):
    """A whole number within limits."""

    blank_is_missing = True

    def __init__(self, low: int, high: int, metavar: str = "N") -> None:
        self._low, self._high, self.metavar = low, high, metavar

    def read(self, option: OptionName, given: object) -> int:
        return whole_number(option, given, self._low, self._high)


class Real(ValueKind[float]):
    """A finite number within limits. Its `quantity` says how it may be written."""

    def __init__(
        self,
        low: float = -math.inf,
        high: float = math.inf,
        metavar: str = "N",
        quantity: Quantity = Quantity.DECIMAL,
    ) -> None:
        self._low, self._high, self.metavar, self._quantity = low, high, metavar, quantity

    def read(self, option: OptionName, given: object) -> float:
        return real_number(option, given, self._low, self._high, self._quantity)


class Choice(ValueKind[str]):
    """One of a few names, in any letter case. `what` is what an error calls such a name."""

    blank_is_missing = True

    def __init__(self, what: str, choices: Sequence[str], metavar: str = "NAME") -> None:
        self._what, self.choices, self.metavar = what, choices, metavar

    def read(self, option: OptionName, given: object) -> str:
        return choose(self._what, given, self.choices)


class FreeText(ValueKind[str]):
    """Text that only the game can check, once it has read its inputs."""

    def __init__(self, metavar: str) -> None:
        self.metavar = metavar

    def read(self, option: OptionName, given: object) -> str:
        return str(given)


class CommaList(FreeText):
    """Text with commas in it, which Python may also pass as a list."""

    def read(self, option: OptionName, given: object) -> str:
        return ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)


class AsGiven(ValueKind[object]):
    """Text, or whatever else Python passes, for the game to make sense of."""

    def __init__(self, metavar: str = "TEXT") -> None:
        self.metavar = metavar

    def read(self, option: OptionName, given: object) -> object:
        return given


class InputPath(ValueKind[Source]):
    """A file or folder to read. It stays as it was given, since `-` is standard input."""

    is_path = True

    def __init__(self, metavar: str = "FILE") -> None:
        self.metavar = metavar

    def read(self, option: OptionName, given: object) -> Source:
        return given if isinstance(given, str) and "\0" not in given else as_path(given)


class OutputPath(ValueKind[Path]):
    """A file to write."""

    metavar, is_path, is_output = "FILE", True, True

    def read(self, option: OptionName, given: object) -> Path:
        return as_path(given)


class Pairs(ValueKind[Mapping[str, object]]):
    """`NAME=VALUE,NAME=VALUE`, or in Python a dictionary. The names say how to read the values."""

    form = Form.REPEATED

    def __init__(self, metavar: str) -> None:
        self.metavar = metavar

    def read(self, option: OptionName, given: object) -> Mapping[str, object]:
        return parse_pairs(option, given)


class Repeated(ValueKind[tuple[_T_co, ...]]):
    """Any number of values of another kind. In Python that is a list, or one value alone."""

    form = Form.REPEATED

    def __init__(self, each: ValueKind[_T_co]) -> None:
        self._each = each
        self.metavar, self.is_path, self.is_output = each.metavar, each.is_path, each.is_output

    def read(self, option: OptionName, given: object) -> tuple[_T_co, ...]:
        values = given if isinstance(given, list | tuple | set) else [given]
        return tuple(self._each.read(option, each) for each in values)
