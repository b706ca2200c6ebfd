"""Reads a build: a JSON or TOML file, or the game's export string, with options laid over it."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from minmaxer.files.documents import parse_json, parse_toml
from minmaxer.files.errors import InputError, choose, folded, quoted, unknown
from minmaxer.files.fields import fields_of, list_of, located, truth
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.files.text import Source, Text, as_path, read_text
from minmaxer.games.qup.formats.formulas import LARGEST
from minmaxer.games.qup.formats.loadouts import PREFIX, read_loadout
from minmaxer.games.qup.formats.nodes import check_format, read_catalogue
from minmaxer.games.qup.grid import LARGEST_RADIUS, cells_within
from minmaxer.games.qup.model import CLASSES, MOST_NODES, SIDES, Build, Catalogue, Node

_KEYS = (
    *("format", "class", "qdown", "initial_bb", "layout", "upgrades", "unlocked", "items"),
    *("teammates", "counters", "settings", "side", "radius", "nodes"),
)
_LIKE_A_TYPO = 0.78


class BuildReader:
    def __init__(self, options: Mapping[str, Any], note: Callable[[str], None]) -> None:
        self._options, self._note = options, note

    def read(self, source: Source) -> Build:
        if is_pasted := str(source).strip(" \"'").upper().startswith(PREFIX.upper()):
            text = Text("the export string", str(source))
        else:
            text = read_text(source)
        with located(text):
            if is_pasted or re.search(rf"^[^\w\n]*{PREFIX}", text.content, re.I | re.M):
                return self._from_loadout(text)
            is_json = text.content.lstrip().startswith("{")
            document = fields_of(parse_json(text) if is_json else parse_toml(text), "key")
            fields = self._known_fields(document)
            check_format(fields)
            beside = [as_path(source).parent / as_path(x) for x in list_of(fields.get("nodes"))]
            return self._build(self._catalogue(fields.get("class"), beside), fields)

    def _known_fields(self, document: dict[str, Any]) -> dict[str, Any]:
        """Other keys may be the player's own notes, unless they look like a slip."""
        known = [folded(key) for key in _KEYS]
        others = [key for key in document if folded(key) not in known]
        for key in others:
            if difflib.get_close_matches(folded(key), known, 1, _LIKE_A_TYPO):
                raise InputError(unknown("key", key, _KEYS))
        if others:
            self._note(f"These keys of the build are not used: {', '.join(map(quoted, others))}.")
        return fields_of(
            {key: document[key] for key in document if key not in others}, "key", _KEYS
        )

    def _catalogue(self, name: object, files: list[Path]) -> Catalogue:
        files = [*files, *map(as_path, self._options.get("nodes") or ())]
        return read_catalogue(name or "medic", map(read_text, files))

    def _from_loadout(self, text: Text) -> Build:
        document, name, cells = read_loadout(text)
        catalogue, layout, unlocked, blocked = self._catalogue(name, []), {}, [], {}
        for spelt, cell in cells.items():
            if (node := _find(catalogue, spelt)) is None:
                blocked[spelt] = cell
                continue
            unlocked.append(node.name)
            if cell is not None and node.cell is None:
                layout[node.name] = cell
            elif cell is not None:
                catalogue.nodes[node.name] = replace(node, cell=cell)
        if blocked:
            self._note(
                f"Nodes without numbers stay in place, and count for nothing: {', '.join(blocked)}."
            )
        if not self._options.get("upgrade") and self._options.get("points") is None:
            self._note("An export does not say which upgrades you have. Give them with --upgrade.")
        farthest = max([0, *filter(None, cells.values())])
        radius = next(x for x in range(8, LARGEST_RADIUS + 1) if farthest < len(cells_within(x)))
        build = self._build(catalogue, {"layout": layout, "unlocked": unlocked, "radius": radius})
        taken = {cell: name for name, cell in blocked.items() if cell is not None}
        return _checked(replace(build, blocked=taken, loadout=document))

    def _build(self, catalogue: Catalogue, fields: dict[str, Any]) -> Build:
        options = self._options
        for key in ("qdown", "initial_bb", "side", "radius"):
            fields[key] = fields.get(key) if options.get(key) is None else options[key]
        if fields["qdown"] is None:
            raise InputError("the Q-Down of your rank is needed: give qdown, or --qdown N.")
        nodes = [node for node in catalogue.nodes.values() if not node.is_item]
        if "unlocked" in fields:
            wanted = {_node(catalogue, name).name for name in list_of(fields["unlocked"])}
            nodes = [node for node in nodes if node.name in wanted]
        if not nodes and catalogue.unnumbered:
            _node(catalogue, next(iter(catalogue.unnumbered)))
        carried = [*list_of(fields.get("items")), *(options.get("item") or ())]
        items = [_node(catalogue, name, is_item=True) for name in carried]
        if not nodes or len(nodes) + len(items) > MOST_NODES:
            raise InputError(f"a build needs from 1 to {MOST_NODES} nodes and items.")
        radius = whole_option(
            "radius", 8 if fields["radius"] is None else fields["radius"], 1, LARGEST_RADIUS
        )
        counters = fields_of(fields.get("counters"), "counter", catalogue.counters)
        if fields["initial_bb"] is not None:
            counters["bb"] = whole_option("initial_bb", fields["initial_bb"], 0, 10**6)
        settings: dict[str, Any] = {name: x.default for name, x in catalogue.settings.items()}
        for layer in (fields.get("settings"), options.get("setting")):
            settings |= fields_of(layer, "setting", catalogue.settings)
        teammates = options.get("teammate") or list_of(fields.get("teammates"))
        facts = {"qdown": real_option("qdown", fields["qdown"], 0, LARGEST), "items": len(items)}
        layers = (fields.get("upgrades"), options.get("upgrade"))
        build = Build(
            catalogue=catalogue,
            nodes=(*nodes, *items),
            layout=_layout(catalogue, nodes, fields.get("layout"), options.get("place")),
            upgrades={x: y for layer in layers for x, y in _upgrades(catalogue, nodes, layer)},
            facts=facts | _team(teammates),
            counters={x: real_option(x, y, -LARGEST, LARGEST) for x, y in counters.items()},
            settings={name: truth(name, value) for name, value in settings.items()},
            side=choose("side", fields["side"] or "either", SIDES),
            radius=radius,
        )
        return _checked(build)


def _find(catalogue: Catalogue, name: object) -> Node | None:
    nodes = catalogue.nodes.values()
    return next((x for x in nodes if folded(str(name)) in map(folded, (x.name, *x.aliases))), None)


def _node(catalogue: Catalogue, name: object, *, is_item: bool = False) -> Node:
    if (node := _find(catalogue, name)) and node.is_item == is_item:
        return node
    for each, why in catalogue.unnumbered.items():
        if folded(each) == folded(str(name)):
            raise InputError(f"the node {quoted(each)} {why}")
    known = [node.name for node in catalogue.nodes.values() if node.is_item == is_item]
    raise InputError(unknown("item" if is_item else "node", str(name), known))


def _unlocked(catalogue: Catalogue, nodes: list[Node], value: object) -> Iterable[tuple[Node, Any]]:
    found = [(_node(catalogue, name), each) for name, each in fields_of(value, "node").items()]
    for node, _ in found:
        if node not in nodes:
            raise InputError(f"{quoted(node.name)} is not unlocked.")
        if sum(other is node for other, _ in found) > 1:
            raise InputError(f"{quoted(node.name)} is given twice.")
    return found


def _layout(catalogue: Catalogue, nodes: list[Node], *layers: object) -> dict[str, int]:
    layout: dict[str, int] = {}
    for node, given in (pair for layer in layers for pair in _unlocked(catalogue, nodes, layer)):
        if given is None or folded(str(given)) == "off":
            layout.pop(node.name, None)
            continue
        cell = whole_option(f"the cell of {quoted(node.name)}", given, 0, 10**6)
        if node.cell is None:
            layout[node.name] = cell
        elif cell != node.cell:
            raise InputError(f"{quoted(node.name)} is fixed on cell {node.cell}.")
    return layout


def _upgrades(
    catalogue: Catalogue, nodes: list[Node], value: object
) -> Iterable[tuple[str, tuple[int, ...]]]:
    for node, given in _unlocked(catalogue, nodes, value):
        levels = (
            re.split(r"[\s,/;]+", given.strip("[] ")) if isinstance(given, str) else list_of(given)
        )
        if any(str(level) != "0" for level in levels[len(node.steps) :]):
            raise InputError(f"{quoted(node.name)} has {len(node.steps)} upgrade tracks.")
        pairs = zip([*levels, *[0] * len(node.steps)], node.steps, strict=False)
        yield (
            node.name,
            tuple(whole_option(f"a level of {quoted(node.name)}", x, 0, y) for x, y in pairs),
        )


def _team(teammates: list[Any]) -> dict[str, float]:
    """Each is a table, or text like `gambler:500:2` with a class, Q and mult."""
    if len(teammates) > 3:
        raise InputError("a team has at most three teammates.")
    facts = dict.fromkeys(["team_q", "team_mult", *(f"team_{name}" for name in CLASSES)], 0.0)
    for each in teammates:
        keys = ("class", "q", "mult")
        mate = dict(zip(keys, each.split(":", 2), strict=False)) if isinstance(each, str) else each
        mate = fields_of(mate, "key", keys)
        facts[f"team_{choose('class', mate.get('class', ''), CLASSES)}"] += 1
        for key, usual in (("q", 0), ("mult", 1)):
            facts[f"team_{key}"] += real_option(key, mate.get(key, usual), -LARGEST, LARGEST)
    return facts


def _checked(build: Build) -> Build:
    taken, cells = dict(build.blocked), len(cells_within(build.radius))
    for node in build.nodes:
        if (cell := build.cell_of(node)) is not None:
            if cell >= cells:
                raise InputError(f"{quoted(node.name)} is on cell {cell}; the last is {cells - 1}.")
            if cell in taken:
                raise InputError(
                    f"{quoted(node.name)} and {quoted(taken[cell])} share cell {cell}."
                )
            taken[cell] = node.name
        for name in (
            x for effect in node.effects if isinstance(effect.among, tuple) for x in effect.among
        ):
            if folded(name) not in map(folded, build.catalogue.unnumbered):
                _node(build.catalogue, name)
    return build
