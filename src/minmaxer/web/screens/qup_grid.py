"""Q-UP's grid as the page draws it."""

from msgspec import Struct

from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import Catalogue, Node
from minmaxer.games.qup.picture.words import level_words, node_words, track_name

_UNKNOWN = "Its numbers are not known, so it keeps its cell and counts for nothing."


class Track(Struct):
    """One way to upgrade a node."""

    name: str
    levels: list[str]


class NodeView(Struct):
    """A node or an item, to be drawn."""

    name: str
    trigger: str
    told: str
    cell: int | None  # of a fixed node
    tracks: list[Track]
    is_item: bool = False


class GridView(Struct):
    """The grid, and all that can stand on it."""

    cells: list[tuple[int, int]]  # q and r
    nodes: list[NodeView]


def grid_view(catalogue: Catalogue, own: list[str], radius: int, is_exported: bool) -> GridView:
    """A node without numbers can be moved by hand, unless a file has its cell."""
    nodes = [_node_view(x) for x in catalogue.nodes.values() if x.name in own or x.is_item]
    for name in (each for each in own if each not in catalogue.nodes):
        if name in catalogue.held or not is_exported:
            nodes.append(NodeView(name, "unknown", _UNKNOWN, catalogue.held.get(name), []))
    return GridView(list(cells_within(radius)), nodes)


def _node_view(node: Node) -> NodeView:
    tracks = [Track(track_name(node, track), level_words(node, track)) for track in node.tracks]
    return NodeView(node.name, node.trigger, node_words(node), node.cell, tracks, node.is_item)
