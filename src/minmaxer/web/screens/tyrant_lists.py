"""What a player enters for Tyrant, and how the kept lists reach the readers."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.files.errors import InputError
from minmaxer.files.strangers import wanted_text
from minmaxer.files.text import Text
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.folder import Folder, uncommented
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.web.drafts import FileRef, GameInput
from minmaxer.web.screens.base import Call, Context, file_name
from minmaxer.web.screens.tyrant_cards import (
    cards_folder,
)

DECK_LINE = re.compile(r'[^"{\[<:,]+[:,]')
GAUNTLET_FILE = re.compile(r"customdecks_page[0-9]+ (.*)\.txt")


class KeptList(Struct):
    """An inventory or a gauntlet, as TUO writes it."""

    name: str
    text: str


class TyrantInput(GameInput):
    """A deck, its enemy, and the player's lists."""

    deck: list[str] = []  # a card each
    locked: list[str] = []  # those that must stay
    enemy: str = ""
    inventories: list[KeptList] = []
    inventory: int = 0  # the one that is used
    gauntlets: list[KeptList] = []
    members: list[FileRef] = []  # a guild's inventories
    our_decks: str = ""  # the rows of a matrix, named like the enemy


def text_of(file: tuple[str, bytes]) -> str:
    return wanted_text(*file, "Give a text file, as TUO has them.", may_be_empty=True).content


def is_card(line: str, catalogue: Catalogue) -> bool:
    """Perhaps with a count after it, as a spreadsheet has it."""
    name = re.split("[,;\t]", line)[0]
    return ":" not in name and any(catalogue.find(x, quietly=True) for x in (line, name))


def check_list(file: tuple[str, bytes], fits: Callable[[str], object], wanted: str) -> None:
    """A few bad lines are pointed out later. With so many, it is the wrong file."""
    lines = uncommented(Text(file[0], text_of(file)))
    if 2 * sum(bool(fits(line.content)) for line in lines) < len(lines):
        raise InputError(f"this is not {wanted}.", file[0])


def with_lists(
    given: TyrantInput, inventories: Mapping[str, bytes], gauntlets: Mapping[str, bytes]
) -> TyrantInput:
    """A list of the same name is replaced. The last of the new inventories is the one in use."""

    def added(kept: list[KeptList], files: Mapping[str, bytes]) -> list[KeptList]:
        new = {Path(file_name(x)).stem: text_of((x, y)) for x, y in files.items()}
        return [each for each in kept if each.name not in new] + [KeptList(*x) for x in new.items()]

    loaded = replace(given, gauntlets=added(given.gauntlets, gauntlets))
    if inventories:
        loaded.inventories = added(given.inventories, inventories)
        loaded.inventory = len(loaded.inventories) - 1
    return loaded


def inventory_of(given: TyrantInput) -> KeptList | None:
    return (
        given.inventories[given.inventory]
        if 0 <= given.inventory < len(given.inventories)
        else None
    )


def _gauntlet_named(given: TyrantInput, name: str) -> KeptList | None:
    return next((x for x in given.gauntlets if simplified(x.name) == simplified(name)), None)


def enemy_of(given: TyrantInput) -> str:
    return decks_named(given, given.enemy, "enemy")


def decks_named(given: TyrantInput, name: str, field: str) -> str:
    """A kept gauntlet stands for its line of the same name, or else for each of its decks."""
    if (kept := _gauntlet_named(given, name)) is None:
        return name.strip()
    lines = [re.split("[:,]", x.content, maxsplit=1) for x in uncommented(Text("", kept.text))]
    named = {line[0].strip(): line[-1] for line in lines}
    if simplified(kept.name) in map(simplified, named):
        return kept.name
    decks = [name for name, cards in named.items() if not re.search("[;:]|^ */", cards)]
    if not decks:
        raise InputError(
            "this gauntlet has no lines like \u201cName: cards\u201d yet.", option=field
        )
    return ";".join(decks)


def call_with_lists(given: TyrantInput, context: Context) -> Call:
    """The kept gauntlets, as more files of the data folder. Of two names, the chosen one's wins."""
    folder, chosen = cards_folder(context.is_example), _gauntlet_named(given, given.enemy)
    call, suffixes = Call(folders=(folder,)), list[str]()
    for number, each in enumerate(sorted(given.gauntlets, key=lambda each: each is chosen)):
        suffixes.append(f"page{number} {file_name(each.name)}")
        call.files[folder / f"customdecks_{suffixes[-1]}.txt"] = each.text.encode()
    call.options = {"data": folder, "suffix": suffixes}
    return call


def folder_of(call: Call) -> Folder:
    suffixes: Any = call.options["suffix"]
    return Folder(call.folders[0], suffixes, lambda note: None)
