"""Reads a build: a JSON or TOML file, or the game's export string, with options laid over it."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from minmaxer.files.documents import parse_json, parse_toml, thousands_notes
from minmaxer.files.errors import InputError, about, choose, error_about, folded, quoted, unknown
from minmaxer.files.fields import fields_of, list_of, located, on_the_line_of, truth
from minmaxer.files.messages import Words, either, say
from minmaxer.files.numbers import Quantity, real_number, whole_number
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Text, as_path
from minmaxer.games.qup.command import BuildOptions
from minmaxer.games.qup.formats.loadouts import PREFIX, is_loadout, read_loadout
from minmaxer.games.qup.formats.nodes import check_format, read_catalogue
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import (
    CLASSES,
    LARGEST,
    LARGEST_RADIUS,
    MOST_BB,
    MOST_NODES,
    SIDES,
    USUAL_RADIUS,
    Build,
    Catalogue,
    Node,
    Teammate,
)

_KEYS = (
    *("format", "class", "qdown", "initial_bb", "layout", "upgrades", "unlocked", "items"),
    *("teammates", "counters", "settings", "side", "radius", "nodes"),
)
_LIKE_A_TYPO = 0.78
_JSON = re.compile(r"(?:\s|(?://|#)[^\n]*+|/\*(?s:.*?)\*/)*+\{")  # a comment is then reported
_WANTED = "Give a build as TOML or JSON, or the export string that the game copies."
_WANTED_AS_NODES = "Give a node file: the template of a class, filled in."


class BuildReader:
    """Reads a build, and lays the options over it.

    `spends_points` says that the upgrades will be chosen afresh, so that none need be given.
    """

    def __init__(
        self, options: BuildOptions, spends_points: bool, note: Callable[[Words], None]
    ) -> None:
        self._options, self._spends_points, self._note = options, spends_points, note

    def read(self) -> Build:
        source = self._options.build
        if is_pasted := str(source).strip(" \"'").upper().startswith(PREFIX.upper()):
            text = Text("the export string", str(source))
        else:
            text = read_wanted(source, _WANTED)
        with located(text):
            if is_pasted or is_loadout(text):
                return self._from_loadout(text)
            is_json = _JSON.match(text.content)
            document = fields_of(parse_json(text) if is_json else parse_toml(text), "key")
            fields = self._known_fields(document)
            check_format(fields)
            self._note_thousands(text)
            beside = [as_path(source).parent / as_path(x) for x in list_of(fields.get("nodes"))]
            return self._build(self._catalogue(fields.get("class"), beside), fields)

    def _known_fields(self, document: dict[str, Any]) -> dict[str, Any]:
        """Other keys may be the player's own notes, unless they look like a slip."""
        known = [folded(key) for key in _KEYS]
        others = [key for key in document if folded(key) not in known]
        for key in others:
            if difflib.get_close_matches(folded(key), known, 1, _LIKE_A_TYPO):
                raise error_about(unknown("key", key, _KEYS), key)
        if others and len(others) == len(document):
            raise InputError(f"this is not a build: it has neither a class nor a layout. {_WANTED}")
        if others:
            self._note(f"These keys of the build are not used: {', '.join(map(quoted, others))}.")
        return fields_of(
            {key: document[key] for key in document if key not in others}, "key", _KEYS
        )

    def _catalogue(self, name: object, files: list[Path]) -> Catalogue:
        texts = [read_wanted(each, _WANTED_AS_NODES) for each in files]
        with about("nodes"):
            given = [read_wanted(each, _WANTED_AS_NODES) for each in self._options.nodes]
        for text in (*texts, *given):
            self._note_thousands(text)
        try:
            return read_catalogue(name or "medic", [*texts, *given])
        except InputError as error:
            if error.file in [text.name for text in given]:
                error.option = "nodes"
            raise

    def _note_thousands(self, text: Text) -> None:
        for note in thousands_notes(text):
            self._note(note)

    def _from_loadout(self, text: Text) -> Build:
        document, name, cells = read_loadout(text)
        catalogue, layout, unlocked, blocked = self._catalogue(name, []), {}, [], {}
        for spelt, cell in cells.items():
            if (node := find_node(catalogue, spelt)) is None:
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
        if not self._options.upgrade and not self._spends_points:
            advice = either("Give them with {--upgrade}.", "Set them under {--upgrade}.")
            self._note(say("An export does not say which upgrades you have. {it}", it=advice))
        farthest = max([0, *filter(None, cells.values())])
        radius = next(
            x for x in range(USUAL_RADIUS, LARGEST_RADIUS + 1) if farthest < len(cells_within(x))
        )
        build = self._build(catalogue, {"layout": layout, "unlocked": unlocked, "radius": radius})
        taken = {cell: name for name, cell in blocked.items() if cell is not None}
        return _checked(replace(build, blocked=taken, loadout=document))

    def _build(self, catalogue: Catalogue, fields: dict[str, Any]) -> Build:
        options = self._options
        overrides: dict[str, object] = {"qdown": options.qdown, "initial_bb": options.initial_bb}
        for key, value in (overrides | {"side": options.side, "radius": options.radius}).items():
            fields[key] = fields.get(key) if value is None else value
        if fields["qdown"] is None:
            cause = either(
                "the Q-Down of your rank is needed: give qdown, or {--qdown}.",
                "enter the Q-Down of your rank: the Q that a lost flip costs you.",
            )
            raise InputError(cause)
        nodes = [node for node in catalogue.nodes.values() if not node.is_item]
        if "unlocked" in fields:
            wanted = {_node(catalogue, name).name for name in list_of(fields["unlocked"])}
            nodes = [node for node in nodes if node.name in wanted]
        if not nodes and catalogue.unnumbered and "unlocked" not in fields:
            _node(catalogue, next(iter(catalogue.unnumbered)))
        items = [_node(catalogue, name, is_item=True) for name in list_of(fields.get("items"))]
        with about("item"):
            items += [_node(catalogue, name, is_item=True) for name in options.item]
        if not nodes or len(nodes) + len(items) > MOST_NODES:
            advice = either(" Name yours under unlocked.", "") if not nodes else ""
            template = "a build needs from 1 to {most} nodes and items.{advice}"
            raise error_about(say(template, most=MOST_NODES, advice=advice), "unlocked")
        radius = whole_number(
            "radius",
            USUAL_RADIUS if fields["radius"] is None else fields["radius"],
            1,
            LARGEST_RADIUS,
        )
        counters = fields_of(fields.get("counters"), "counter", catalogue.counters)
        if fields["initial_bb"] is not None:
            counters["bb"] = whole_number("initial_bb", fields["initial_bb"], 0, MOST_BB)
        settings = {name: each.default for name, each in catalogue.settings.items()}
        settings |= _settings(catalogue, fields.get("settings"))
        layout = _layout(catalogue, nodes, {}, fields.get("layout"))
        upgrades = dict(_upgrades(catalogue, nodes, fields.get("upgrades")))
        with about("setting"):
            settings |= _settings(catalogue, options.setting)
        with about("place"):
            layout = _layout(catalogue, nodes, layout, options.place)
        with about("upgrade"):
            upgrades.update(_upgrades(catalogue, nodes, options.upgrade))
        with about("teammate") if options.teammate else nullcontext():
            team = _team(options.teammate or list_of(fields.get("teammates")))
        facts = {"qdown": _amount("qdown", fields["qdown"], 0), "items": len(items)}
        build = Build(
            catalogue=catalogue,
            nodes=(*nodes, *items),
            layout=layout,
            upgrades=upgrades,
            facts=facts | _facts_of(team),
            teammates=team,
            counters={x: _amount(x, y) for x, y in counters.items()},
            settings=settings,
            side=choose("side", fields["side"] or "either", SIDES),
            radius=radius,
        )
        return _checked(build)


def _amount(name: str, value: object, low: float = -LARGEST) -> float:
    return real_number(name, value, low, LARGEST, Quantity.AMOUNT)


def find_node(catalogue: Catalogue, name: object) -> Node | None:
    nodes = catalogue.nodes.values()
    return next((x for x in nodes if folded(str(name)) in map(folded, (x.name, *x.aliases))), None)


def _node(catalogue: Catalogue, name: object, *, is_item: bool = False) -> Node:
    if (node := find_node(catalogue, name)) and node.is_item == is_item:
        return node
    for each, why in catalogue.unnumbered.items():
        if folded(each) == folded(str(name)):
            raise error_about(say("the node {name} {why}", name=quoted(each), why=why), each)
    known = [node.name for node in catalogue.nodes.values() if node.is_item == is_item]
    raise error_about(unknown("item" if is_item else "node", str(name), known), name)


def _unlocked(catalogue: Catalogue, nodes: list[Node], value: object) -> Iterable[tuple[Node, Any]]:
    found = [(_node(catalogue, name), each) for name, each in fields_of(value, "node").items()]
    for node, _ in found:
        if node not in nodes:
            raise error_about(f"{quoted(node.name)} is not unlocked.", node.name)
        if sum(other is node for other, _ in found) > 1:
            raise error_about(f"{quoted(node.name)} is given twice.", node.name)
    return found


def _settings(catalogue: Catalogue, value: object) -> dict[str, bool]:
    given = fields_of(value, "setting", catalogue.settings)
    return {name: truth(name, each) for name, each in given.items()}


def _layout(
    catalogue: Catalogue, nodes: list[Node], before: Mapping[str, int], changes: object
) -> dict[str, int]:
    layout = dict(before)
    for node, given in _unlocked(catalogue, nodes, changes):
        if given is None or folded(str(given)) == "off":
            layout.pop(node.name, None)
            continue
        with on_the_line_of(node.name):
            cell = whole_number(f"the cell of {quoted(node.name)}", given, 0, 10**6)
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
        with on_the_line_of(node.name):
            if any(str(level) != "0" for level in levels[len(node.steps) :]):
                raise InputError(f"{quoted(node.name)} has {len(node.steps)} upgrade tracks.")
            pairs = zip([*levels, *[0] * len(node.steps)], node.steps, strict=False)
            read = [whole_number(f"a level of {quoted(node.name)}", x, 0, y) for x, y in pairs]
        yield node.name, tuple(read)


def rearranged(build: Build, layout: object, upgrades: object) -> Build:
    """With this layout and these upgrades, as a build file gives them, in place of its own."""
    nodes = list(build.nodes)
    placed = _layout(build.catalogue, nodes, {}, layout)
    levels = dict(_upgrades(build.catalogue, nodes, upgrades))
    return _checked(replace(build, layout=placed, upgrades=levels))


def _team(teammates: Sequence[Any]) -> tuple[Teammate, ...]:
    """Each is a table, or text like `gambler:500:2` with a class, Q and mult."""
    if len(teammates) > 3:
        raise InputError("a team has at most three teammates.")
    team = []
    for each in teammates:
        keys = ("class", "q", "mult")
        mate = dict(zip(keys, each.split(":", 2), strict=False)) if isinstance(each, str) else each
        mate = fields_of(mate, "key", keys)
        name = choose("class", mate.get("class", ""), CLASSES)
        q = _amount("q", mate.get("q", 0))
        team.append(Teammate(name, q, real_number("mult", mate.get("mult", 1), -LARGEST, LARGEST)))
    return tuple(team)


def _facts_of(team: Sequence[Teammate]) -> dict[str, float]:
    facts = dict.fromkeys(["team_q", "team_mult", *(f"team_{name}" for name in CLASSES)], 0.0)
    for mate in team:
        facts[f"team_{mate.class_name}"] += 1
        facts["team_q"] += mate.q
        facts["team_mult"] += mate.mult
    return facts


def _checked(build: Build) -> Build:
    taken, cells = dict(build.blocked), len(cells_within(build.radius))
    for node in build.nodes:
        if (cell := build.cell_of(node)) is not None:
            if cell >= cells:
                raise error_about(
                    f"{quoted(node.name)} is on cell {cell}; the last is {cells - 1}.", node.name
                )
            if cell in taken:
                raise error_about(
                    f"{quoted(node.name)} and {quoted(taken[cell])} share cell {cell}.", node.name
                )
            taken[cell] = node.name
        for name in (
            x for effect in node.effects if isinstance(effect.among, tuple) for x in effect.among
        ):
            if folded(name) not in map(folded, build.catalogue.unnumbered):
                _node(build.catalogue, name)
    return build
