"""Reads node files. docs/qup-nodes.md describes them."""

import functools
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from minmaxer.files.documents import parse_toml
from minmaxer.files.errors import InputError, choose, error_about, folded, quoted
from minmaxer.files.fields import fields_of, list_of, located, truth
from minmaxer.files.install import typed_command
from minmaxer.files.messages import either, printable
from minmaxer.files.numbers import real_number, whole_number
from minmaxer.files.text import Text, read_text
from minmaxer.games.qup import model
from minmaxer.games.qup.formats.formulas import conditions_from, formula_from
from minmaxer.games.qup.formats.templates import BLANK, known_nodes
from minmaxer.games.qup.grid import cells_within, shape_named
from minmaxer.games.qup.model import (
    LARGEST,
    LARGEST_RADIUS,
    Catalogue,
    Counter,
    Effect,
    Node,
    Setting,
)

FORMAT = 1
_SHIPPED = Path(__file__).parent.parent / "classes"
FILE_KEYS = ("format", "class", "made_up", "settings", "counters", "node", "item")
NODE_KEYS = ("name", "aliases", "trigger", "stock", "cell", "tracks", "effects")
_AIMED = ("fire", "stock", "restore")
_ACTIONS = ("q", "mult", "mult_times", "q_down", "xp", "gold", *_AIMED)
_DETAILS = ("if", "chance", "among", "pick", "count", "repeat")
_BUILT_IN = (*model.CHANGING, *model.OF_THE_FLIP, *model.OF_THE_BUILD, "stock")
MOST_EFFECTS, MOST_TRACKS, MOST_LEVELS, _MOST_PICKED = 12, 4, 50, 4


def check_format(fields: dict[str, Any]) -> None:
    if (version := whole_number("format", fields.get("format", FORMAT), 1, 10**6)) > FORMAT:
        raise InputError(f"this file has format {version}. A newer minmaxer may open it.")


def read_catalogue(name: object, texts: Iterable[Text]) -> Catalogue:
    """What ships for the class, and over that each file in turn. It must not be changed."""
    texts = tuple(texts)
    own = [str(y) for text in texts for x, y in parse_toml(text).items() if folded(x) == "class"]
    shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
    class_name = choose("class", name, [*model.CLASSES, *shipped, *own])
    if class_name in shipped:  # read outside the cache, so that a checkpoint always stores it
        texts = (read_text(shipped[class_name]), *texts)
    return _catalogue_from(class_name, texts)


@functools.lru_cache(maxsize=8)  # the page asks for it several times at every click
def _catalogue_from(class_name: str, texts: tuple[Text, ...]) -> Catalogue:
    catalogue = Catalogue(class_name)
    hint = either(
        "has no numbers. Add them: {minmaxer} qup template {name}",
        "has no numbers. Add them under {--nodes}.",
        minmaxer=typed_command(),
        name=class_name,
    )
    catalogue.unnumbered = {node.name: hint for node in known_nodes(class_name)}
    for text in texts:
        document = parse_toml(text)
        with located(text):
            _add_file(catalogue, text, fields_of(document, "key", FILE_KEYS))
    return catalogue


def _add_file(catalogue: Catalogue, text: Text, file: dict[str, Any]) -> None:
    check_format(file)
    if folded(str(file.get("class", catalogue.name))) != folded(catalogue.name):
        raise error_about(
            f"these nodes are for {quoted(file['class'])}, not {catalogue.name}.", file["class"]
        )
    catalogue.made_up |= truth("made_up", file.get("made_up", False))
    for name, value in fields_of(file.get("settings"), "setting").items():
        entry = fields_of(value, "key", ("default", "doubt"))
        setting = Setting(
            truth(name, entry.get("default")), printable(str(entry.get("doubt", name)))
        )
        catalogue.settings[new_name(name, catalogue.counters)] = setting
    for name, value in fields_of(file.get("counters"), "counter").items():
        entry = fields_of(value, "key", ("on_win", "on_loss", "reset"))
        gains = (real_number(x, entry.get(x, 0), -LARGEST, LARGEST) for x in ("on_win", "on_loss"))
        reset = choose("reset", entry.get("reset", "never"), model.RESETS)
        catalogue.counters[new_name(name, catalogue.settings)] = Counter(
            next(gains), next(gains), reset
        )
    if len(catalogue.counters) > model.MOST_COUNTERS or len(catalogue.settings) > 32:
        raise InputError(f"the limits are {model.MOST_COUNTERS} counters and 32 settings.")
    seen = set[str]()
    for kind, entry in ((x, y) for x in ("node", "item") for y in list_of(file.get(x))[:1001]):
        name = printable(str(fields_of(entry, "key", NODE_KEYS).get("name", ""))).strip()
        if not name or folded(name) in seen or len(seen) == 1000:
            raise error_about(
                f"each of up to 1,000 nodes needs a name of its own: {quoted(name)}.", name
            )
        seen.add(folded(name))
        with located(text, f'"{name}"', name):
            _add_node(catalogue, name, fields_of(entry, "key", NODE_KEYS), kind == "item")


def lacks_numbers(entry: dict[str, Any]) -> bool:
    """Whether a node's entry is still the template's. An export may have given its cell."""
    numbered = [key for key in ("stock", "cell", "tracks", "effects") if key in entry]
    blanks = [key for key in numbered if BLANK in "".join(_texts(entry[key]))]
    if blanks and {*numbered} - {
        *blanks,
        "cell",
    }:  # it was begun, so its numbers are meant to count
        raise InputError(f"a number is missing in {' and '.join(blanks)}.")
    return bool(blanks)


def _add_node(catalogue: Catalogue, name: str, entry: dict[str, Any], is_item: bool) -> None:
    if (cell := entry.get("cell")) is not None and BLANK not in str(cell):
        cell = whole_number("cell", cell, 0, len(cells_within(LARGEST_RADIUS)) - 1)
    if lacks_numbers(entry):
        if isinstance(cell, int):
            catalogue.held[name] = cell
        return
    tracks = tuple(map(_track, _at_most(MOST_TRACKS, "tracks", entry.get("tracks"))))
    values = [key for track in tracks for key in track]
    if len(set(values)) < len(values) or set(values) & {*catalogue.counters, *catalogue.settings}:
        raise InputError("each value of a track needs a name of its own.")
    if "stock" not in {*values, *entry} and not is_item:
        raise InputError("its stock is missing.")
    names = {*_BUILT_IN, *values, *catalogue.counters, *catalogue.settings}
    listed = _at_most(MOST_EFFECTS, "effects", entry.get("effects"))
    node = Node(
        name=name,
        trigger=choose("trigger", entry.get("trigger", ""), model.TRIGGERS),
        effects=tuple(_effect(each, catalogue.counters, names, is_item) for each in listed),
        stock=whole_number("stock", entry.get("stock", 1), 0, model.MOST_STOCK),
        tracks=tracks,
        cell=None if is_item else cell,
        aliases=tuple(map(str, list_of(entry.get("aliases")))),
        is_item=is_item,
    )
    spellings = {folded(each) for each in (name, *node.aliases)}
    for old in list(catalogue.nodes.values()):
        if spellings & {folded(each) for each in (old.name, *old.aliases)}:
            del catalogue.nodes[old.name]
            node = replace(node, aliases=(*node.aliases, old.name, *old.aliases))
    catalogue.nodes[name] = node
    catalogue.unnumbered = {
        each: why for each, why in catalogue.unnumbered.items() if folded(each) not in spellings
    }


def _track(entry: object) -> dict[str, tuple[float, ...]]:
    track = {}
    for name, levels in fields_of(entry, "value of a track").items():
        listed, is_stock = _at_most(MOST_LEVELS, "levels", levels), folded(name) == "stock"
        track["stock" if is_stock else new_name(name, ())] = tuple(
            whole_number(name, x, 0, model.MOST_STOCK)
            if is_stock
            else real_number(name, x, -LARGEST, LARGEST)
            for x in listed
        )
    if len(lengths := set(map(len, track.values()))) != 1 or 0 in lengths:
        raise InputError("a track needs lists of one length, which start at level 0.")
    return track


def _effect(entry: object, counters: Collection[str], names: set[str], is_item: bool) -> Effect:
    fields = fields_of(entry, "effect", (*_ACTIONS, *counters, *_DETAILS))
    actions = [key for key in fields if key not in _DETAILS]
    if len(actions) != 1:
        raise InputError(f"an effect needs exactly one of {', '.join([*_ACTIONS, *counters])}.")
    action, among = actions[0], fields.get("among")
    if action not in _AIMED and fields.keys() & {"among", "pick", "count", "repeat"}:
        raise InputError(f"only {', '.join(_AIMED)} have targets, and {action} has none.")
    if action in _AIMED and not among:
        raise InputError(f"{action} needs among, to say which nodes.")
    among = tuple(map(str, among)) if isinstance(among, list) else among and shape_named(str(among))
    if is_item and isinstance(among, str) and among != "others":
        raise InputError("an item has no cell, so it can reach only others or a list of names.")
    pick = choose("pick", fields.get("pick", "all"), model.PICKS)
    if action == "fire":
        fields[action] = whole_number(action, fields[action], 1, model.MOST_TIMES)
    return Effect(
        action=action,
        amount=formula_from(fields[action], names),
        conditions=conditions_from(fields.get("if"), names),
        chance=real_number("chance", fields.get("chance", 1), 0, 1),
        among=among or "",
        pick=pick,
        count=whole_number(
            "count", fields.get("count", 1), 1, _MOST_PICKED if pick in ("first", "random") else 1
        ),
        repeat=formula_from(fields["repeat"], names) if "repeat" in fields else None,
    )


def new_name(name: str, taken: Collection[str]) -> str:
    name = name.lower()
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or name in {
        *_BUILT_IN,
        *_ACTIONS,
        *_DETAILS,
        *taken,
    }:
        raise error_about(
            f"{quoted(name)} is taken, or is not a word of letters, digits and _.", name
        )
    return name


def _at_most(most: int, what: str, value: object) -> list[Any]:
    if len(list_of(value)) > most:
        raise InputError(f"it has more {what} than the limit of {most}.")
    return list_of(value)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
    else:
        yield str(value)
