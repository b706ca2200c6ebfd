"""Which of a class's nodes a player has, and what each is called."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from minmaxer.files.errors import InputError, error_about, folded, quoted, unknown
from minmaxer.files.fields import fields_of, list_of, on_the_line_of
from minmaxer.files.messages import either, say
from minmaxer.files.numbers import whole_number
from minmaxer.games.qup.formats.templates import is_fixed, known_nodes
from minmaxer.games.qup.model import MOST_NODES, Catalogue, Node


def find_node(catalogue: Catalogue, name: object) -> Node | None:
    nodes = catalogue.nodes.values()
    return next((x for x in nodes if folded(str(name)) in map(folded, (x.name, *x.aliases))), None)


def find_name(catalogue: Catalogue, name: object) -> str | None:
    """As the catalogue spells a node, with numbers or without."""
    if (node := find_node(catalogue, name)) and not node.is_item:
        return node.name
    return next((x for x in catalogue.unnumbered if folded(x) == folded(str(name))), None)


def name_of(catalogue: Catalogue, name: object) -> str:
    if (found := find_name(catalogue, name)) is None:
        raise error_about(unknown("node", str(name), names_in_order(catalogue)), name)
    return found


def node_named(catalogue: Catalogue, name: object, *, is_item: bool = False) -> Node:
    if (node := find_node(catalogue, name)) and node.is_item == is_item:
        return node
    for each, why in catalogue.unnumbered.items():
        if folded(each) == folded(str(name)):
            raise error_about(say("the node {name} {why}", name=quoted(each), why=why), each)
    known = [node.name for node in catalogue.nodes.values() if node.is_item == is_item]
    raise error_about(unknown("item" if is_item else "node", str(name), known), name)


def names_in_order(catalogue: Catalogue) -> list[str]:
    """Those that the game has, as they are unlocked, and then any others."""
    listed = [find_name(catalogue, each.name) for each in known_nodes(catalogue.name)]
    numbered = [node.name for node in catalogue.nodes.values() if not node.is_item]
    return list(dict.fromkeys([*filter(None, listed), *numbered, *catalogue.unnumbered]))


def first_nodes(catalogue: Catalogue, number: int) -> list[str]:
    names = names_in_order(catalogue)
    if number > len(names):
        raise InputError(f"the {catalogue.name.title()} has only {len(names)} nodes.")
    return names[:number]


def own_nodes(
    catalogue: Catalogue, fields: Mapping[str, Any], places: Mapping[str, object]
) -> list[str]:
    """By a build's `unlocked`. Without that, all that have numbers or a cell."""
    given = fields.get("unlocked")
    if isinstance(given, int | float) or (isinstance(given, str) and given.strip().isdigit()):
        with on_the_line_of("unlocked"):
            return first_nodes(catalogue, whole_number("unlocked", given, 1, MOST_NODES))
    if "unlocked" in fields:
        wanted = {name_of(catalogue, name) for name in list_of(given)}
    else:
        placed = [*fields_of(fields.get("layout"), "node"), *places]
        wanted = {
            *catalogue.nodes,
            *catalogue.held,
            *(find_name(catalogue, x) or "" for x in placed),
        }
    return [name for name in names_in_order(catalogue) if name in wanted]


def with_exported(
    catalogue: Catalogue, cells: Mapping[str, int | None]
) -> tuple[Catalogue, dict[str, int]]:
    """The catalogue with an export's fixed cells and unheard-of nodes, and the export's layout."""
    nodes, unnumbered, layout = dict(catalogue.nodes), dict(catalogue.unnumbered), {}
    for spelt, cell in cells.items():
        name = find_name(catalogue, spelt) or spelt
        node = nodes.get(name)
        if node is None:
            hint = either("has no numbers. Give them in a node file.", "has no numbers yet.")
            unnumbered.setdefault(name, hint)
        if cell is not None and node and (node.cell is not None or is_fixed(catalogue.name, spelt)):
            nodes[name] = replace(node, cell=cell)
        elif cell is not None:
            layout[name] = cell
    return replace(catalogue, nodes=nodes, unnumbered=unnumbered, held={}), layout
