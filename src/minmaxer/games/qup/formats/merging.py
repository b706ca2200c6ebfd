"""Joins node files into one, to share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import tomli_w

from minmaxer.files.disk import noting_inputs
from minmaxer.files.documents import parse_toml
from minmaxer.files.errors import folded
from minmaxer.files.fields import fields_of, list_of, located
from minmaxer.files.output import write_output
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Text
from minmaxer.games.qup.command import MergeOptions
from minmaxer.games.qup.formats.nodes import (
    FILE_KEYS,
    FORMAT,
    NODE_KEYS,
    lacks_numbers,
    read_catalogue,
)
from minmaxer.games.qup.formats.templates import check_new_file
from minmaxer.games.qup.formats.unlocked import find_node
from minmaxer.games.qup.model import CLASSES, Catalogue
from minmaxer.report.figures import count

_WANTED = "Give a node file: the template of a class, filled in."


@dataclass(frozen=True)
class Merged:
    """One node file, made of several."""

    text: str
    names: list[str]  # of its nodes and items


def merged(class_name: str, texts: Sequence[Text]) -> Merged:
    """As when they are read in turn, the last one that has a node counts."""
    catalogue = read_catalogue(class_name, texts)
    document: dict[str, Any] = {"format": FORMAT, "class": catalogue.name}
    entries: dict[str, tuple[str, dict[str, Any]]] = {}
    for text in texts:
        file = fields_of(parse_toml(text), "key", FILE_KEYS)
        for key in ("settings", "counters"):
            if table := fields_of(file.get(key), key):
                document[key] = document.get(key, {}) | table
        for kind, entry in ((x, y) for x in ("node", "item") for y in list_of(file.get(x))):
            fields = fields_of(entry, "key", NODE_KEYS)
            if not lacks_numbers(fields) and (node := find_node(catalogue, fields["name"])):
                entries[node.name] = kind, fields
    if catalogue.made_up:
        document["made_up"] = True
    for kind, fields in entries.values():
        document.setdefault(kind, []).append(fields)
    return Merged(tomli_w.dumps(document), list(entries))


def disagreements(class_name: str, mine: Sequence[Text], theirs: Sequence[Text]) -> list[str]:
    """The nodes, counters and settings that both have, and with other numbers."""
    catalogues = [read_catalogue(class_name, texts) for texts in (mine, theirs)]
    their_names = set(map(folded, merged(class_name, theirs).names))
    both = [name for name in merged(class_name, mine).names if folded(name) in their_names]
    own, other = catalogues
    shipped = read_catalogue(class_name, []) if own.name in CLASSES else Catalogue(class_name)
    differing = [name for name in both if _numbers(own, name) != _numbers(other, name)]
    for kind in ("counters", "settings"):
        first, second, usual = (getattr(each, kind) for each in (own, other, shipped))
        for name in (each for each in first if each in second and first[each] != second[each]):
            if usual.get(name) not in (first[name], second[name]):
                differing.append(name)
    return differing


def _numbers(catalogue: Catalogue, name: str) -> object:
    """Without the names of its tracks' values, which are anyone's choice."""
    if (node := find_node(catalogue, name)) is None:
        return None
    values = {x: f"#{at}" for at, x in enumerate(y for track in node.tracks for y in track)}

    def renamed(terms: Mapping[tuple[str, ...], float]) -> object:
        return {tuple(sorted(values.get(x, x) for x in names)): y for names, y in terms.items()}

    effects = [
        vars(each) | {"amount": (renamed(each.amount.terms), each.amount.floor_divisor)}
        for each in node.effects
    ]
    tracks = [list(track.values()) for track in node.tracks]
    return node.trigger, node.stock, node.cell, tracks, effects


def merge_files(options: MergeOptions) -> str:
    with noting_inputs() as read:
        mine, theirs = (read_wanted(each, _WANTED) for each in (options.mine, options.theirs))
    check_new_file(options.output, read)
    if not (name := _class_of(mine) or _class_of(theirs)):
        raise mine.error("neither file says which class it is for.")
    both = merged(name, [theirs, mine])
    write_output(options.output, both.text)
    told = f"Wrote {options.output}, with the numbers of {count(len(both.names), 'node')}."
    if differing := disagreements(name, [mine], [theirs]):
        return f"{told} The files disagree on {', '.join(differing)}, where yours were kept."
    return told


def _class_of(text: Text) -> str:
    with located(text):
        return str(fields_of(parse_toml(text), "key", FILE_KEYS).get("class", ""))
