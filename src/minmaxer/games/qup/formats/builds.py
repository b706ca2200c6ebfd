"""Reads a build: a JSON or TOML file, or the game's export string, with options laid over it."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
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
from minmaxer.games.qup.formats.loadouts import is_loadout, read_loadout, text_of
from minmaxer.games.qup.formats.nodes import check_format, read_catalogue
from minmaxer.games.qup.formats.ranks import QDOWNS, rank_named
from minmaxer.games.qup.formats.templates import is_fixed
from minmaxer.games.qup.formats.unlocked import (
    first_nodes,
    name_of,
    node_named,
    own_nodes,
    with_exported,
)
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
    Teammate,
)

_KEYS = (
    *("format", "class", "qdown", "initial_bb", "layout", "upgrades", "unlocked", "items"),
    *("teammates", "counters", "settings", "side", "radius", "nodes", "rank"),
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
        try:
            text = text_of(source, _WANTED)
        except InputError:
            if folded(str(source)) not in (*CLASSES, "conjurer"):
                raise
            return self._build(self._catalogue(str(source), []), {})
        with located(text):
            if is_loadout(text):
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
        if self._options.unlocked is not None:
            cause = say("an export says which nodes you have, so it takes no {--unlocked}.")
            raise InputError(cause, option="unlocked")
        catalogue, layout = with_exported(self._catalogue(name, []), cells)
        if not self._options.upgrade and not self._spends_points:
            advice = either("Give them with {--upgrade}.", "Set them under {--upgrade}.")
            self._note(say("An export does not say which upgrades you have. {it}", it=advice))
        farthest = max([0, *filter(None, cells.values())])
        radius = next(
            x for x in range(USUAL_RADIUS, LARGEST_RADIUS + 1) if farthest < len(cells_within(x))
        )
        fields = {"layout": layout, "unlocked": list(cells), "radius": radius}
        return replace(self._build(catalogue, fields), loadout=document)

    def _build(self, catalogue: Catalogue, fields: dict[str, Any]) -> Build:
        options = self._options
        qdown = options.qdown if options.rank is None else QDOWNS[options.rank]
        overrides: dict[str, object] = {"qdown": qdown, "initial_bb": options.initial_bb}
        overrides |= {"side": options.side, "radius": options.radius}
        for key, value in overrides.items():
            fields[key] = fields.get(key) if value is None else value
        if fields["qdown"] is None and "rank" in fields:
            with on_the_line_of("rank"):
                fields["qdown"] = QDOWNS[rank_named(fields["rank"])]
        if fields["qdown"] is None:
            cause = either(
                "the Q-Down of your rank is needed: give qdown, {--qdown} or {--rank}.",
                "enter the Q-Down of your rank: the Q that a lost flip costs you.",
            )
            raise InputError(cause, option="qdown")
        if options.unlocked is not None:
            with about("unlocked"):
                own = first_nodes(catalogue, options.unlocked)
        else:
            own = own_nodes(catalogue, fields, options.place)
        nodes = [node for node in catalogue.nodes.values() if node.name in own]
        unnumbered = tuple(name for name in own if name not in catalogue.nodes)
        if not nodes and (
            lacking := unnumbered or ("unlocked" not in fields and catalogue.unnumbered)
        ):
            node_named(catalogue, next(iter(lacking)))
        items = [node_named(catalogue, name, is_item=True) for name in list_of(fields.get("items"))]
        with about("item"):
            items += [node_named(catalogue, name, is_item=True) for name in options.item]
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
        settings = _settings(catalogue, fields.get("settings"))
        held = {name: cell for name, cell in catalogue.held.items() if name in unnumbered}
        layout = _layout(catalogue, own, held, fields.get("layout"))
        upgrades = dict(_upgrades(catalogue, own, fields.get("upgrades")))
        with about("setting"):
            settings |= _settings(catalogue, options.setting)
        with about("place"):
            layout = _layout(catalogue, own, layout, options.place)
        with about("upgrade"):
            upgrades.update(_upgrades(catalogue, own, options.upgrade))
        with about("teammate") if options.teammate else nullcontext():
            team = _team(options.teammate or list_of(fields.get("teammates")))
        facts = {"qdown": _amount("qdown", fields["qdown"], 0), "items": len(items)}
        build = Build(
            catalogue=catalogue,
            nodes=(*nodes, *items),
            layout={},
            upgrades=upgrades,
            facts=facts | _facts_of(team),
            teammates=team,
            counters={x: _amount(x, y) for x, y in counters.items()},
            settings={name: each.default for name, each in catalogue.settings.items()} | settings,
            side=choose("side", fields["side"] or "either", SIDES),
            radius=radius,
            unnumbered=unnumbered,
            settled=frozenset(settings),
        )
        build = _laid_out(build, layout)
        for note in unnumbered_notes(build):
            self._note(note)
        return build


def unnumbered_notes(build: Build) -> Iterator[Words]:
    fixed = [name for name in build.unnumbered if is_fixed(build.catalogue.name, name)]
    if lost := [name for name in fixed if name not in build.blocked.values()]:
        yield either(
            "No cell is known for {names}, which you cannot move. Give each with {--place}, "
            "or the answer may put another node there.",
            "No cell is known for {names}, which you cannot move. Put each where the game has "
            "it, or the answer may put another node there.",
            names=", ".join(lost),
        )
    if names := ", ".join(build.unnumbered):
        yield f"Nodes without numbers stay in place, and count for nothing: {names}."


def _amount(name: str, value: object, low: float = -LARGEST) -> float:
    return real_number(name, value, low, LARGEST, Quantity.AMOUNT)


def _each_node(catalogue: Catalogue, own: Collection[str], value: object) -> list[tuple[str, Any]]:
    """A table by node, with the names as the catalogue has them."""
    found = [(name_of(catalogue, name), each) for name, each in fields_of(value, "node").items()]
    for name, _ in found:
        if name not in own:
            raise error_about(f"{quoted(name)} is not unlocked.", name)
        if sum(other == name for other, _ in found) > 1:
            raise error_about(f"{quoted(name)} is given twice.", name)
    return found


def _settings(catalogue: Catalogue, value: object) -> dict[str, bool]:
    given = fields_of(value, "setting", catalogue.settings)
    return {name: truth(name, each) for name, each in given.items()}


def _layout(
    catalogue: Catalogue, own: Collection[str], before: Mapping[str, int], changes: object
) -> dict[str, int]:
    """It has the nodes without numbers too."""
    layout = dict(before)
    for name, given in _each_node(catalogue, own, changes):
        if given is None or folded(str(given)) == "off":
            layout.pop(name, None)
            continue
        with on_the_line_of(name):
            cell = whole_number(f"the cell of {quoted(name)}", given, 0, 10**6)
            fixed = catalogue.nodes[name].cell if name in catalogue.nodes else None
            if fixed is None:
                layout[name] = cell
            elif cell != fixed:
                raise InputError(f"{quoted(name)} is fixed on cell {fixed}.")
    return layout


def _upgrades(
    catalogue: Catalogue, own: Collection[str], value: object
) -> Iterable[tuple[str, tuple[int, ...]]]:
    for name, given in _each_node(catalogue, own, value):
        if (node := catalogue.nodes.get(name)) is None:
            continue  # it counts for nothing, as a note says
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
    own = [*(node.name for node in build.nodes), *build.unnumbered]
    held = {name: cell for cell, name in build.blocked.items()}
    levels = dict(_upgrades(build.catalogue, own, upgrades))
    return _laid_out(replace(build, upgrades=levels), _layout(build.catalogue, own, held, layout))


def _laid_out(build: Build, layout: Mapping[str, int]) -> Build:
    taken, cells = dict[int, str](), len(cells_within(build.radius))
    fixed = {node.name: node.cell for node in build.nodes if node.cell is not None}
    for name, cell in {**fixed, **layout}.items():
        if cell >= cells:
            raise error_about(f"{quoted(name)} is on cell {cell}; the last is {cells - 1}.", name)
        if cell in taken:
            raise error_about(f"{quoted(name)} and {quoted(taken[cell])} share cell {cell}.", name)
        taken[cell] = name
    for effect in (each for node in build.nodes for each in node.effects):
        for name in effect.among if isinstance(effect.among, tuple) else ():
            name_of(build.catalogue, name)
    return replace(
        build,
        layout={name: cell for name, cell in layout.items() if name not in build.unnumbered},
        blocked={cell: name for name, cell in layout.items() if name in build.unnumbered},
    )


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
