"""How a game's inputs and options appear on the web page. All go by their names in its spec."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Canvas:
    """Lets a field's grid of characters be drawn."""

    blank: str
    # For each character: its name and colour. The first is the floor, and any other character is
    # shown like the second.
    brushes: Mapping[str, tuple[str, str]]
    single: str = ""  # characters of which there is only one
    fixed: str = ""  # and those that cannot be drawn over


@dataclass(frozen=True)
class Knob:
    """Numbers that a result lets the player change. They go into a field as NAME=A,B."""

    field: str
    name: str
    values: Sequence[int | None]
    most: Sequence[int]


@dataclass(frozen=True)
class Page:
    """How a game's form is laid out."""

    title: str
    plain: Mapping[str, str]  # the fields that are not under Advanced, with their labels
    files: Sequence[str] = ()  # those whose text is the content of a file
    hidden: Sequence[str] = ()  # among them, any other option that names a path
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    exports: Sequence[str] = ()  # file endings
    # The text that stands for a binary file, such as a picture. None for any other content.
    as_text: Callable[[bytes], str | None] = lambda content: None
    canvases: Mapping[str, Canvas] = field(default_factory=dict)
    picks: str = ""  # the field that gets the `data-pick` of what is clicked in a picture
    drops: str = ""  # and that of the knob which `data-drag` names, set to a `data-drop`
    hint: str = ""  # how to use the picture
    knobs: Callable[[Any], Iterable[Knob]] = lambda result: ()
    # The names that a field may hold, given the options so far.
    names: Callable[[str, Mapping[str, Any]], Iterable[str]] | None = None
    completed: Sequence[str] = ()
    folder: Callable[[], Path] | None = None  # that it may read, besides what is sent
