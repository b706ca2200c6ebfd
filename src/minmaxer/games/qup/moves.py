"""How a layout and its upgrades change."""

from typing import NamedTuple

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import Build
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import Chain, below

_MOST_TRIES = 400


class Room(NamedTuple):
    """What the moves may use."""

    movable: Array
    heaters: Array  # rows of a node and its shape, for those that care where others are
    is_free: Array  # for each cell: no fixed node is on it
    hexes: Array  # each cell's q and r
    numbers: Array  # and back, from the middle of a square. -1 outside the grid
    steps: Array  # of each track, or none if the upgrades stay
    points: int
    nodes: int  # and items. In a build, the tracks' levels follow their cells


def room_for(build: Build, program: t.Program, points: int | None, all_heat: bool) -> Room:
    hexes, tables = np.array(cells_within(build.radius), np.int64), program.tables
    numbers = np.full((8 * build.radius + 1,) * 2, -1, np.int64)
    numbers[tuple((hexes + 4 * build.radius).T)] = range(len(hexes))
    is_free = np.ones(len(hexes), bool)
    is_free[[*build.blocked, *(node.cell for node in build.nodes if node.cell is not None)]] = False
    aims = tables.aims[: tables.aim_count]
    reach = (program.ranks[:, 0] >= 0).sum(axis=1)
    heaters = {(x.node, x.outline) for x in aims if reach[x.outline] < len(hexes) - 1}
    if all_heat:
        heaters = {(node, 0) for node in range(len(build.nodes))}
    return Room(
        movable=np.flatnonzero(~tables.nodes["is_fixed"][: len(build.nodes)]),
        heaters=np.array(sorted(heaters), np.int64).reshape(-1, 2),
        is_free=is_free,
        hexes=hexes,
        numbers=numbers,
        steps=np.array(
            [x for node in build.nodes for x in node.steps if points is not None], np.int64
        ),
        points=points or 0,
        nodes=len(build.nodes),
    )


@kernel
def scatter(room: Room, ranks: Array, build: Array, chain: Chain) -> None:
    for node in room.movable:
        build[node] = t.OFF_GRID
    for _ in range(3 * len(room.movable)):
        node = room.movable[below(chain, len(room.movable))]
        if build[node] == t.OFF_GRID:
            place(room, build, node, _warm_cell(room, ranks, build, node, chain))
    for track in range(len(room.steps)):
        build[room.nodes + track] = 0
    for _ in range(2 * len(room.steps)):
        shift_points(room, build, -1, below(chain, len(room.steps)), 1 + below(chain, 3))


@kernel
def change(room: Room, ranks: Array, build: Array, plainly: bool, chain: Chain) -> None:
    """Without `plainly`, two nodes may also swap, or a whole group move."""
    choice, tracks = below(chain, 80 if plainly else 100), len(room.steps)
    if tracks and (choice < 15 or len(room.movable) == 0):
        target = below(chain, tracks + 1) - 1
        for _ in range(1 + below(chain, 2)):
            source = -1
            for _ in range(20 * (below(chain, 4) > 0 or _unspent(room, build) == 0)):
                source = (
                    source if source >= 0 and build[room.nodes + source] else below(chain, tracks)
                )
            shift_points(room, build, source, target, 1 + below(chain, 3))
    elif len(room.movable):
        node = room.movable[below(chain, len(room.movable))]
        if choice >= 94:
            _move_group(room, ranks, build, node, chain)
        elif choice >= 80:
            place(room, build, node, whole(build[room.movable[below(chain, len(room.movable))]]))
        elif choice >= 77 and build[node] != t.OFF_GRID:
            build[node] = t.OFF_GRID
        else:
            place(room, build, node, _warm_cell(room, ranks, build, node, chain))


@inline
def place(room: Room, build: Array, node: int, cell: int) -> None:
    """A node that is there takes the mover's old place."""
    if cell != t.OFF_GRID and room.is_free[cell]:
        for other in room.movable:
            build[other] = build[node] if build[other] == cell and other != node else build[other]
        build[node] = cell


@inline
def shift_points(room: Room, build: Array, source: int, target: int, most: int) -> None:
    """Track -1 is the unspent points."""
    points = min(most, whole(build[room.nodes + source]) if source >= 0 else _unspent(room, build))
    if target >= 0:
        points = min(points, room.steps[target] - whole(build[room.nodes + target]))
        build[room.nodes + target] += points
    if source >= 0:
        build[room.nodes + source] -= points


@inline
def _unspent(room: Room, build: Array) -> int:
    points = room.points
    for track in range(len(room.steps)):
        points -= whole(build[room.nodes + track])
    return points


@kernel
def _warm_cell(room: Room, ranks: Array, build: Array, node: int, chain: Chain) -> int:
    """Draws from a heatmap: a cell that another node reaches, or from which this one reaches one.

    Any cell has some heat, since its number sets the order of firing.
    """
    cells = len(room.is_free)
    if len(room.heaters) and below(chain, 8):
        for _ in range(8):
            row = below(chain, len(room.heaters))
            heater, shape, other = room.heaters[row, 0], room.heaters[row, 1], room.heaters[row, 0]
            for row in range(len(room.heaters)):
                if room.heaters[row, 0] == node and below(chain, 3) == 0:
                    heater, shape, other = node, room.heaters[row, 1], below(chain, room.nodes)
            if other != node and build[other] != t.OFF_GRID:
                for _ in range(_MOST_TRIES):
                    cell = below(chain, cells)
                    rank = (
                        ranks[shape, cell, build[other]]
                        if heater == node
                        else ranks[shape, build[other], cell]
                    )
                    if rank >= 0 and room.is_free[cell]:
                        return cell
    return below(chain, cells)


@kernel
def _move_group(room: Room, ranks: Array, build: Array, node: int, chain: Chain) -> None:
    """Turns, mirrors or shifts the movable nodes around one, which changes their order too."""
    if build[node] == t.OFF_GRID:
        return
    pivot = whole(build[node])
    if len(room.heaters) and below(chain, 2):
        pivot = max(0, whole(build[room.heaters[below(chain, len(room.heaters)), 0]]))
    reach, turns, mirrors = 1 + below(chain, 3), below(chain, 6), below(chain, 2)
    goal = pivot if below(chain, 2) else _warm_cell(room, ranks, build, node, chain)
    moving, middle = 0, len(room.numbers) // 2
    for other in room.movable:
        q, r = _from(room, pivot, max(0, whole(build[other])))
        if build[other] != t.OFF_GRID and max(abs(q), abs(r), abs(q + r)) <= reach:
            moving |= 1 << other
            build[other] += len(room.is_free)  # lifted, so that the group cannot hit itself
    for other in room.movable:
        if moving >> other & 1:
            q, r = _from(room, pivot, whole(build[other]) - len(room.is_free))
            q, r = (r, q) if mirrors else (q, r)
            for _ in range(turns):
                q, r = -r, q + r
            build[other] = t.OFF_GRID
            cell = room.numbers[middle + room.hexes[goal, 0] + q, middle + room.hexes[goal, 1] + r]
            place(room, build, other, cell)


@inline
def _from(room: Room, pivot: int, cell: int) -> tuple[int, int]:
    return room.hexes[cell, 0] - room.hexes[pivot, 0], room.hexes[cell, 1] - room.hexes[pivot, 1]
