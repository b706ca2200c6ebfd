"""What a player enters for Q-UP, and how files become that."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from minmaxer.files.messages import Words
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Text
from minmaxer.games.qup.formats.builds import find_node
from minmaxer.games.qup.formats.loadouts import read_loadout
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.model import (
    USUAL_RADIUS,
    Build,
    Catalogue,
    Node,
)
from minmaxer.web.drafts import FileRef, GameInput
from minmaxer.web.screens.base import Call, Context

OF_A_CLASS = (
    "export",
    "layout",
    "upgrades",
    "locked",
    "items",
    "readings",
    "counters",
    "node_files",
)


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
    other_classes: dict[str, dict[str, Any]] = {}  # `OF_A_CLASS`, as each was left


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


def with_class(given: QupInput, name: str) -> QupInput:
    """What was entered for the present class is put away, until it is chosen again."""
    blank, fields, others = to_builtins(QupInput()), to_builtins(given), dict(given.other_classes)
    if any(fields[key] for key in OF_A_CLASS):
        others[given.class_name] = {key: fields[key] for key in OF_A_CLASS}
    chosen = {key: blank[key] for key in OF_A_CLASS} | others.pop(name, {})
    return convert(fields | chosen | {"class_name": name, "other_classes": others}, QupInput)


def with_export(given: QupInput, text: Text) -> tuple[QupInput, list[Words]]:
    """An export has only the grid, so all else stays."""
    _, class_name, cells = read_loadout(text)
    given = with_class(given, class_name)
    catalogue = read_catalogue(class_name, node_texts(given))
    nodes, layout = {name: find_node(catalogue, name) for name in cells}, {}
    for name, node in nodes.items():
        # One without numbers keeps its cell here, for when it gets them.
        if (cell := cells[name]) is not None and not (node and node.cell is not None):
            layout[node.name if node else name] = cell
    notes: list[Words] = ["An export does not say which upgrades you have. Check them below."]
    if unknown := [name for name, node in nodes.items() if node is None]:
        notes.append(f"Nodes without numbers count for nothing: {', '.join(unknown)}.")
    return replace(given, export=text.content.strip(), layout=layout, locked=[]), notes


def own_nodes(given: QupInput, catalogue: Catalogue) -> dict[str, Node]:
    """Those that the player has, and all items."""
    names = catalogue.nodes.keys() - given.locked
    if given.export:
        listed = (
            find_node(catalogue, x) for x in read_loadout(Text("your export", given.export))[2]
        )
        names = {node.name for node in listed if node}
    return {x: node for x, node in catalogue.nodes.items() if x in names or node.is_item}


def with_build(given: QupInput, build: Build, has_qdown: bool) -> QupInput:
    names, catalogue = {node.name for node in build.nodes}, build.catalogue
    loaded = replace(
        with_class(given, catalogue.name),
        export="",
        layout=dict(build.layout),
        locked=[x for x, node in catalogue.nodes.items() if x not in names and not node.is_item],
    )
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
