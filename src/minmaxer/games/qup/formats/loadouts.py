"""The game's export string: a prefix, then Base64 of compact JSON."""

import base64
import copy
import json
import re
from collections.abc import Mapping
from typing import Any

import msgspec

from minmaxer.files.documents import checked, parse_json
from minmaxer.files.errors import folded, quoted
from minmaxer.files.messages import printable
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Source, Text
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import CLASSES, LARGEST_RADIUS, Build

PREFIX = "QUP-LOADOUT-v"


class _Position(msgspec.Struct):
    """A cell in the game's cube coordinates."""

    x: int
    y: int
    z: int  # the game's x, y and z are q, s and r


class _Node(msgspec.Struct, rename="camel"):
    """A node as the export has it."""

    name: str
    grid_position: _Position
    is_inventory: bool = False


class _Loadout(msgspec.Struct):
    """The parts of an export that are read."""

    character: int
    nodes: list[_Node]


def text_of(source: Source, wanted: str) -> Text:
    """An export string may stand in place of a file's name."""
    if str(source).strip(" \"'").upper().startswith(PREFIX.upper()):
        return Text("the export string", str(source))
    return read_wanted(source, wanted)


def is_loadout(text: Text) -> bool:
    return bool(re.search(rf"^[^\w\n]*{PREFIX}", text.content, re.I | re.M))


def read_loadout(text: Text) -> tuple[dict[str, Any], str, dict[str, int | None]]:
    """The object itself, the class, and each named node's cell. Nameless ones take no cell."""
    found = re.search(f"{PREFIX}([0-9]+):([A-Za-z0-9+/=\\s]*)", text.content, re.I)
    if not found or found[1] != "1":
        raise text.error(f"only exports that start with {PREFIX}1: can be read.")
    try:
        content = base64.b64decode("".join(found[2].split()).rstrip("=") + "==").decode("utf-8")
    except ValueError:
        raise text.error("the export string is damaged. Was all of it copied?") from None
    document = parse_json(text, "the export string", content)
    loadout, cells = checked(text, "export", document, _Loadout), dict[str, int | None]()
    if not 0 <= loadout.character < len(CLASSES):
        raise text.error(f"there is no class with the id {loadout.character}.")
    grid = cells_within(LARGEST_RADIUS)
    for node in (node for node in loadout.nodes if node.name):
        at = node.grid_position
        is_placed = (at.x, at.z) in grid and at.x + at.y + at.z == 0
        if (
            printable(node.name) in cells
            or not (is_placed or node.is_inventory)
            or len(cells) > 200
        ):
            raise text.error(f"{quoted(node.name)} is there twice, or is not on a cell.")
        cells[printable(node.name)] = None if node.is_inventory else grid.index((at.x, at.z))
    return document, CLASSES[loadout.character], cells


def loadout_string(loadout: Mapping[str, Any], build: Build) -> str:
    """Only the places of the movable nodes differ from the player's own string."""
    document = copy.deepcopy(dict(loadout))
    movable = [node for node in build.nodes if node.cell is None and not node.is_item]
    names = {folded(name): node.name for node in movable for name in (node.name, *node.aliases)}
    names |= {folded(x): x for x in build.unnumbered if x not in build.blocked.values()}
    for entry in document["nodes"]:
        if name := names.get(folded(entry["name"])):
            entry["isInventory"] = name not in build.layout
            if name in build.layout:
                q, r = cells_within(LARGEST_RADIUS)[build.layout[name]]
                entry["gridPosition"] |= {"x": q, "y": -q - r, "z": r}
    content = json.dumps(document, separators=(",", ":"), ensure_ascii=False)
    return f"{PREFIX}1:{base64.b64encode(content.encode(errors='replace')).decode('ascii')}"
