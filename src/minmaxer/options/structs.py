"""The struct that declares a command's inputs and options.

    class ScoreOptions(Options):
        board: Source = argument(InputPath(), "The board to score.")
        max_steps: int = option(Whole(1, 10_000), "The last step.", default=400)

That yields the flag `--max-steps` and its help, the Python keyword, the check of the value, and
its place in a checkpoint. A check of several options together goes into `__post_init__`.
A field with a plain default is one that only the program itself sets.
"""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, cast, dataclass_transform, overload

from minmaxer.files.errors import InputError, about, unknown
from minmaxer.files.messages import Message, OptionName, say
from minmaxer.options.kinds import Form, Pairs, Repeated, Switch, ValueKind

_T = TypeVar("_T")


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Options:
    """The base of every command's struct, which makes it a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)

    def __post_init__(self) -> None:
        """Raises `InputError` for options that do not go together."""


_Struct = TypeVar("_Struct", bound=Options)


class Option(NamedTuple):
    """All that is declared about one field of a struct."""

    kind: ValueKind[Any]
    help: str  # a template for `say`
    default: object = None
    is_input: bool = False  # it is given by its position, and has no flag
    is_required: bool = False
    is_for_one_run: bool = False  # `compare`, which makes many, does not take it
    may_repeat: bool = False  # an input, for each of which the command line runs the command

    def described(self, **values: object) -> Message:
        """The help, with the choices and the default. `values` fill in the template."""
        ending = ""
        if self.kind.choices:
            ending += f" One of: {', '.join(self.kind.choices)}."
        if self.kind.form is Form.VALUE and self.default not in (None, ""):
            ending += f" Default: {self.default}."
        return say("{help}{ending}", help=say(self.help, **values), ending=ending)

    def field(self) -> Any:
        return dataclasses.field(default_factory=lambda: self.default, metadata={Option: self})


@overload
def option(kind: ValueKind[_T], help: str, *, for_one_run: bool = False) -> _T | None: ...
@overload
def option(kind: ValueKind[_T], help: str, *, default: _T, for_one_run: bool = False) -> _T: ...
def option(
    kind: ValueKind[Any], help: str, *, default: object = None, for_one_run: bool = False
) -> Any:
    return Option(kind, help, default, is_for_one_run=for_one_run).field()


def switch(help: str, *, for_one_run: bool = False) -> bool:
    return option(Switch(), help, default=False, for_one_run=for_one_run)


def repeated(kind: ValueKind[_T], help: str, *, for_one_run: bool = False) -> tuple[_T, ...]:
    return option(Repeated(kind), f"{help} May be repeated.", default=(), for_one_run=for_one_run)


def pairs(metavar: str, help: str) -> Mapping[str, object]:
    return option(Pairs(metavar), help, default={})


def argument(kind: ValueKind[_T], help: str, *, may_repeat: bool = False) -> _T:
    declared = Option(kind, help, is_input=True, is_required=True, may_repeat=may_repeat)
    return cast(_T, declared.field())


@overload
def optional_argument(kind: ValueKind[_T], help: str) -> _T | None: ...
@overload
def optional_argument(kind: ValueKind[_T], help: str, *, default: _T) -> _T: ...
def optional_argument(kind: ValueKind[Any], help: str, *, default: object = None) -> Any:
    """It may come before a required one. The example fills it only if it has a default."""
    return Option(kind, help, default, is_input=True).field()


def declared(struct: type[Options]) -> dict[str, Option]:
    """The struct's inputs and options, by name."""
    fields = dataclasses.fields(cast(Any, struct))
    return {each.name: each.metadata[Option] for each in fields if Option in each.metadata}


def inputs_of(struct: type[Options]) -> dict[str, Option]:
    return {name: each for name, each in declared(struct).items() if each.is_input}


def read_options(struct: type[_Struct], given: Mapping[str, object]) -> _Struct:
    """Checks what was given, by name. None stands for an option that was left out."""
    known = declared(struct)
    for name in given:
        if name not in known:
            flagged = [each for each in known if not known[each].is_input]
            raise InputError(unknown("option", name, flagged))
    values = {}
    for name, each in known.items():
        value = given.get(name)
        is_blank = each.kind.blank_is_missing and isinstance(value, str) and not value
        if value is not None and not is_blank:
            with about(name):
                values[name] = each.kind.read(OptionName(name), value)
        elif each.is_required:
            subject = each.kind.metavar if each.is_input else OptionName(name)
            raise InputError(say("{subject} is needed.", subject=subject), option=name)
    return struct(**values)


def changed_values(options: Options) -> dict[str, object]:
    """Those that differ from their defaults, by name."""
    values = {name: getattr(options, name) for name in declared(type(options))}
    return {
        name: values[name]
        for name, each in declared(type(options)).items()
        if not _is_same(values[name], each.default)
    }


def _is_same(value: object, default: object) -> bool:
    # Comparing with `==` alone could give an array, for an option of someone else's game.
    return value is default or (type(value) is type(default) and (value == default) is True)
