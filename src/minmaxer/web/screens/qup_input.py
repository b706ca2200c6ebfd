"""What a player enters for Q-UP, and how files become that."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Text
from minmaxer.games.qup.formats.loadouts import loadout_string
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.model import (
    USUAL_RADIUS,
    Build,
)
from minmaxer.web.drafts import FileRef, GameInput
from minmaxer.web.screens.base import Call, Context


class KeptText(Struct):
    """A node file, which can be edited on the page."""

    name: str
    text: str


class Mate(Struct):
    """A teammate, as typed."""

    class_name: str
    q: str = ""
    mult: str = ""


class QupInput(GameInput):
    """A class, and the player's grid."""

    class_name: str = "medic"
    export: str = ""  # the game's string. It says which nodes there are, and gets the layout back
    layout: dict[str, int] = {}
    upgrades: dict[str, list[int]] = {}
    locked: list[str] = []  # nodes that the player does not have yet
    items: list[str] = []
    teammates: list[Mate] = []
    readings: dict[str, bool] = {}  # of the doubtful rules
    counters: dict[str, float] = {}  # other than the battle bonus, from a build file
    node_files: list[KeptText] = []


def node_texts(given: QupInput) -> list[Text]:
    return [Text(each.name, each.text) for each in given.node_files]


def with_node_files(given: QupInput, files: Sequence[FileRef], context: Context) -> QupInput:
    """One of the same name is replaced."""
    kept = {each.name: each for each in given.node_files}
    for file in files:
        path = (call := Call()).add(file.name, file)
        with call.sandbox(context).in_use():
            kept[file.name] = KeptText(file.name, read_wanted(path, "Give a node file.").content)
    loaded = replace(given, node_files=list(kept.values()))
    read_catalogue(given.class_name, node_texts(loaded))
    return loaded


def with_build(given: QupInput, build: Build, has_qdown: bool) -> QupInput:
    """An export has only the grid, so for the same class all else stays."""
    names, catalogue = {node.name for node in build.nodes}, build.catalogue
    loaded = replace(
        given,
        class_name=catalogue.name,
        export=loadout_string(build.loadout, build) if build.loadout else "",
        layout=dict(build.layout),
        locked=[x for x, node in catalogue.nodes.items() if x not in names and not node.is_item],
    )
    if build.loadout and catalogue.name == given.class_name:
        return loaded
    numbers: dict[str, Any] = {
        "qdown": f"{build.facts['qdown']:.15g}" if has_qdown else given.settings.get("qdown"),
        "initial_bb": int(build.counters.get("bb", 0)),
        "side": None if build.side == "either" else build.side,
        "radius": None if build.radius == USUAL_RADIUS else build.radius,
    }
    settings = {name: str(x) for name, x in (given.settings | numbers).items() if x}
    return replace(
        loaded,
        settings=settings,
        upgrades={name: list(levels) for name, levels in build.upgrades.items()},
        items=[node.name for node in build.nodes if node.is_item],
        teammates=[Mate(x.class_name, f"{x.q:.15g}", f"{x.mult:.15g}") for x in build.teammates],
        readings={x: y for x, y in build.settings.items() if y != catalogue.settings[x].default},
        counters={name: value for name, value in build.counters.items() if name != "bb"},
    )
