"""Q-UP's grid as the page draws it, and the steps from one grid to another."""

from collections.abc import Iterator

from msgspec import Struct

from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import (
    USUAL_RADIUS,
    Build,
    Catalogue,
    Node,
)
from minmaxer.games.qup.picture.words import node_words, track_name
from minmaxer.report.figures import figure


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


class NodeStep(Struct):
    """One node to move or upgrade."""

    node: str
    told: str
    layout: dict[str, int]  # before it
    target: int | None = None


class QupDetail(Struct):
    """A build, and the steps to it."""

    grid: GridView
    layout: dict[str, int]
    upgrades: dict[str, list[int]]
    steps: list[NodeStep]
    export: str
    sequences: list[tuple[str, float]]


def grid_view(catalogue: Catalogue, build: Build | None) -> GridView:
    known = list(catalogue.nodes.values())
    if build and build.loadout:  # which says what the player has
        known = [node for node in known if node in build.nodes or node.is_item]
    nodes = list(map(_node_view, known))
    for cell, name in build.blocked.items() if build else ():
        told = "Its numbers are not known, so it keeps its cell and counts for nothing."
        nodes.append(NodeView(name, "unknown", told, cell, []))
    return GridView(list(cells_within(build.radius if build else USUAL_RADIUS)), nodes)


def _node_view(node: Node) -> NodeView:
    tracks = [
        Track(track_name(node, track), [figure(x) for x in next(iter(track.values()))])
        for track in node.tracks
    ]
    return NodeView(node.name, node.trigger, node_words(node), node.cell, tracks, node.is_item)


def move_steps(old: Build, new: Build) -> Iterator[NodeStep]:
    """A node whose cell is free goes first. In a ring of them, one waits in the tray."""
    layout = dict(old.layout)
    while layout != new.layout:
        wrong = [x for x in {**layout, **new.layout} if layout.get(x) != new.layout.get(x)]
        free = [x for x in wrong if x not in new.layout or new.layout[x] not in layout.values()]
        name = free[0] if free else next(each for each in wrong if each in layout)
        target = new.layout.get(name) if free else None
        if target is None:
            told = f"Take {name} off the grid{'' if free else ' for now'}."
        else:
            told = f"{'Move' if name in layout else 'Put'} {name} onto the marked cell."
        yield NodeStep(name, told, dict(layout), target)
        layout.pop(name, None)
        if target is not None:
            layout[name] = target


def upgrade_steps(old: Build, new: Build) -> list[NodeStep]:
    """Those that give points back come first."""
    steps = []
    for node in new.nodes:
        before, after = (x.upgrades.get(node.name) or [0] * len(node.tracks) for x in (old, new))
        for track, was, now in zip(node.tracks, before, after, strict=True):
            if was != now:
                verb, name = "Raise" if now > was else "Lower", track_name(node, track)
                told = f"{verb} {node.name}'s \u201c{name}\u201d from level {was} to {now}."
                steps.append((now > was, NodeStep(node.name, told, dict(new.layout))))
    return [step for _, step in sorted(steps, key=lambda each: each[0])]
