"""The steps from the player's grid to another: the nodes to move, and the upgrades to buy."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from minmaxer.games.qup.grid import DIRECTIONS, cells_within, ring, ring_of
from minmaxer.games.qup.model import LARGEST_RADIUS, Build, Node
from minmaxer.games.qup.picture.words import track_name

_SIDES = (
    "above",
    "up and right of",
    "down and right of",
    "below",
    "down and left of",
    "up and left of",
)
_HEXES = cells_within(LARGEST_RADIUS)


@dataclass(frozen=True)
class Step:
    """One node to move, or one of its tracks to change."""

    node: str
    track: int | None  # None for a move
    before: int | None  # the cell or the level. None for the tray
    after: int | None
    what: str
    layout: Mapping[str, int]  # as it is before this step

    def told(self) -> dict[str, Any]:
        """As a result has it."""
        kind = {"kind": "move"} if self.track is None else {"kind": "upgrade", "track": self.track}
        return kind | {"node": self.node, "from": self.before, "to": self.after, "what": self.what}


def steps_between(old: Build, new: Build) -> list[Step]:
    return [*_moves(old, new), *_upgrades(old, new)]


def cell_words(cell: int, standing: Mapping[int, str]) -> str:
    """The game shows no cell numbers, so a cell is also told by a node that stands beside it."""
    q, r = _HEXES[cell]
    if not cell or not standing:
        return f"cell {cell}, in ring {ring_of((q, r))}" if cell else "cell 0, the centre"
    nearest = min(standing, key=lambda other: _distance(cell, [other]))
    far, name = _distance(cell, [nearest]), standing[nearest]
    offset = q - _HEXES[nearest][0], r - _HEXES[nearest][1]
    # A ring runs from one corner to the next, so the way is out to a corner and then along a side.
    corner, along = divmod(ring(far).index(offset), far)
    if not along:
        return f"cell {cell}, {f'{far} cells ' if far > 1 else ''}{_SIDES[corner]} {name}"
    first, second = DIRECTIONS[corner], DIRECTIONS[(corner + 1) % 6]
    return f"cell {cell}: from {name}, {far - along} {first} and {along} {second}"


def fixed_cells(build: Build) -> dict[int, str]:
    fixed = {node.cell: node.name for node in build.nodes if node.cell is not None}
    return fixed | dict(build.blocked)


def upgrade_words(node: Node, track: int, was: int, now: int) -> str:
    verb, name = "Raise" if now > was else "Lower", track_name(node, node.tracks[track])
    return f"{verb} {node.name}'s \u201c{name}\u201d from level {was} to {now}."


def _moves(old: Build, new: Build) -> Iterator[Step]:
    """A node whose cell is free goes first. In a ring of them, one waits in the tray."""
    layout = dict(old.layout)
    while layout != new.layout:
        standing = fixed_cells(new) | {y: x for x, y in layout.items() if new.layout.get(x) == y}
        wrong = [x for x in {**layout, **new.layout} if layout.get(x) != new.layout.get(x)]
        free = [x for x in wrong if x not in new.layout or new.layout[x] not in layout.values()]
        free.sort(key=lambda x: _distance(new.layout[x], standing) if x in new.layout else 0)
        name = free[0] if free else _in_a_ring(layout, new.layout)
        target = new.layout.get(name) if free else None
        if target is None:
            what = f"Take {name} off the grid{'' if free else ' for now'}."
        else:
            verb = "Move {} to" if name in layout else "Put {} on"
            what = f"{verb.format(name)} {cell_words(target, standing)}."
        yield Step(name, None, layout.get(name), target, what, dict(layout))
        layout.pop(name, None)
        if target is not None:
            layout[name] = target


def _in_a_ring(layout: Mapping[str, int], wanted: Mapping[str, int]) -> str:
    """When every node's cell is taken, each that is in another's way is in a ring."""
    return next(x for x, cell in layout.items() if cell != wanted[x] and cell in wanted.values())


def _distance(cell: int, standing: Iterable[int]) -> int:
    q, r = _HEXES[cell]
    return min((ring_of((q - _HEXES[x][0], r - _HEXES[x][1])) for x in standing), default=0)


def _upgrades(old: Build, new: Build) -> list[Step]:
    """Those that give points back come first."""
    steps = []
    for node in new.nodes:
        before, after = (x.upgrades.get(node.name) or [0] * len(node.tracks) for x in (old, new))
        for track, (was, now) in enumerate(zip(before, after, strict=True)):
            if was != now:
                what = upgrade_words(node, track, was, now)
                steps.append((now > was, Step(node.name, track, was, now, what, new.layout)))
    return [step for _, step in sorted(steps, key=lambda each: each[0])]
