"""How a layout and its upgrades change."""

from typing import NamedTuple

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import Build
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import Chain, below

_MOST_TRIES, _TRIES_TO_BE_FIRED = 400, 4
_OUTLINE = 4  # times as often as the rest, in a chain, are the nodes moved that reach or multiply
# The best layouts are built around the fixed nodes that fire others. A group that floats free is a
# little worse, but has hundreds of places to be, so the moves must lean toward those nodes.
_ANCHORED = 35  # percent of the moves go to a cell that such a node fires
_NEAR, _NEAR_CELLS = 90, 3  # and so many of the others, to within so many cells of one


class MoveTables(NamedTuple):
    """The nodes, cells and upgrade points that the moves may use."""

    movable: Array
    aimers: Array  # rows of a node and its shape, for those that care where others are
    firers: Array  # the same, for those that fire others
    needs_firing: Array  # for each node: it does nothing unless one of those reaches it
    drawn: Array  # the movable nodes, each as often as it is to be moved
    is_free: Array  # for each cell: no fixed node is on it
    anchored: Array  # the free cells that a fixed node fires
    is_near: Array  # for each cell: it is not far from those
    hexes: Array  # each cell's q and r
    numbers: Array  # and back, from the middle of a square. -1 outside the grid
    steps: Array  # of each track, or none if the upgrades stay
    least: Array  # the level that each track keeps
    points: int
    nodes: int  # and items. In a build, the tracks' levels follow their cells


def move_tables_for(
    build: Build, program: t.Program, points: int | None, keeps_upgrades: bool, all_aim: bool
) -> MoveTables:
    """`points` are all that there are. With `keeps_upgrades`, those that are spent stay spent."""
    hexes, tables = np.array(cells_within(build.radius), np.int64), program.tables
    numbers = np.full((8 * build.radius + 1,) * 2, -1, np.int64)
    numbers[tuple((hexes + 4 * build.radius).T)] = range(len(hexes))
    is_free = np.ones(len(hexes), bool)
    is_free[[*build.blocked, *(node.cell for node in build.nodes if node.cell is not None)]] = False
    aims = tables.aims[: tables.aim_count]
    reach = (program.ranks[:, 0] >= 0).sum(axis=1)
    aimers = {(x.node, x.outline) for x in aims if reach[x.outline] < len(hexes) - 1}
    firing = {int(x["aim"]) for x in tables.steps[tables.steps["action"] == t.FIRE]}
    firers = {(aims[x].node, aims[x].outline) for x in firing}
    movable = np.flatnonzero(~tables.nodes["is_fixed"][: len(build.nodes)])
    # Where few nodes start by themselves, those that pass the firing on are the layout's outline.
    is_chain = not all_aim and 3 * tables.starter_count < len(build.nodes)
    outline = {node for node, _ in aimers}
    outline |= set(tables.steps["node"][tables.steps["action"] == t.MULTIPLY].tolist())
    weights = [_OUTLINE if is_chain and node in outline else 1 for node in movable]
    needs_firing = is_chain & (tables.nodes["trigger"] == t.TRIGGERED)
    for aim in (aims[x] for x in firing if (aims[x].node, aims[x].outline) not in aimers):
        needs_firing &= (aim.allowed >> np.arange(len(needs_firing))) & 1 == 0  # wherever it is
    if all_aim:
        aimers = {(node, 0) for node in range(len(build.nodes))}
    is_anchored = np.zeros(len(hexes), bool)
    for node, shape in () if all_aim else aimers:
        if (cell := build.nodes[node].cell) is not None:
            is_anchored |= program.ranks[shape, cell] >= 0
    is_near = is_anchored.copy()
    for _ in range(_NEAR_CELLS):
        is_near |= (program.ranks[0, is_near] >= 0).any(axis=0)
    return MoveTables(
        anchored=np.flatnonzero(is_anchored & is_free),
        is_near=is_near,
        movable=movable,
        drawn=np.repeat(movable, weights),
        firers=np.array(sorted(firers & aimers), np.int64).reshape(-1, 2),
        needs_firing=needs_firing,
        aimers=np.array(sorted(aimers), np.int64).reshape(-1, 2),
        is_free=is_free,
        hexes=hexes,
        numbers=numbers,
        steps=np.array(
            [x for node in build.nodes for x in node.steps if points is not None], np.int64
        ),
        least=t.array_of(build)[len(build.nodes) :].astype(np.int64) * keeps_upgrades,
        points=points or 0,
        nodes=len(build.nodes),
    )


@kernel
def scatter(allowed: MoveTables, ranks: Array, build: Array, chain: Chain) -> None:
    for node in allowed.movable:
        build[node] = t.OFF_GRID
    for _ in range(3 * len(allowed.movable)):
        node = allowed.movable[below(chain, len(allowed.movable))]
        if build[node] == t.OFF_GRID:
            place(allowed, build, node, _linked_cell(allowed, ranks, build, node, chain))
    for track in range(len(allowed.steps)):
        build[allowed.nodes + track] = allowed.least[track]
    for _ in range(2 * len(allowed.steps)):
        shift_points(allowed, build, -1, below(chain, len(allowed.steps)), 1 + below(chain, 3))


@kernel
def change(allowed: MoveTables, ranks: Array, build: Array, classic: bool, chain: Chain) -> None:
    """Unless `classic`, two nodes may also swap, or a whole group move."""
    choice, tracks = below(chain, 80 if classic else 100), len(allowed.steps)
    if tracks and (choice < 15 or len(allowed.movable) == 0):
        target = below(chain, tracks + 1) - 1
        for _ in range(1 + below(chain, 2)):
            source = -1
            for _ in range(20 * (below(chain, 4) > 0 or _unspent(allowed, build) == 0)):
                if source < 0 or _spare(allowed, build, source) == 0:
                    source = below(chain, tracks)
            shift_points(allowed, build, source, target, 1 + below(chain, 3))
    elif len(allowed.movable):
        node = allowed.drawn[below(chain, len(allowed.drawn))]
        if choice >= 94:
            _move_group(allowed, ranks, build, node, chain)
        elif choice >= 80:
            place(
                allowed,
                build,
                node,
                whole(build[allowed.movable[below(chain, len(allowed.movable))]]),
            )
        elif choice >= 77 and build[node] != t.OFF_GRID:
            build[node] = t.OFF_GRID
        else:
            place(allowed, build, node, _fired_cell(allowed, ranks, build, node, chain))


@inline
def place(allowed: MoveTables, build: Array, node: int, cell: int) -> None:
    """A node that is there takes the mover's old place."""
    if cell != t.OFF_GRID and allowed.is_free[cell]:
        for other in allowed.movable:
            build[other] = build[node] if build[other] == cell and other != node else build[other]
        build[node] = cell


@inline
def shift_points(allowed: MoveTables, build: Array, source: int, target: int, most: int) -> None:
    """Track -1 is the unspent points."""
    points = min(most, _spare(allowed, build, source) if source >= 0 else _unspent(allowed, build))
    if target >= 0:
        points = min(points, allowed.steps[target] - whole(build[allowed.nodes + target]))
        build[allowed.nodes + target] += points
    if source >= 0:
        build[allowed.nodes + source] -= points


@inline
def _spare(allowed: MoveTables, build: Array, track: int) -> int:
    return whole(build[allowed.nodes + track]) - whole(allowed.least[track])


@inline
def _unspent(allowed: MoveTables, build: Array) -> int:
    points = allowed.points
    for track in range(len(allowed.steps)):
        points -= whole(build[allowed.nodes + track])
    return points


@kernel
def _fired_cell(allowed: MoveTables, ranks: Array, build: Array, node: int, chain: Chain) -> int:
    """A linked cell. A node that waits to be fired gets more tries at one where it is."""
    cell = 0
    for _ in range(_TRIES_TO_BE_FIRED if allowed.needs_firing[node] else 1):
        cell = _linked_cell(allowed, ranks, build, node, chain)
        for row in range(len(allowed.firers)):
            firer, shape = allowed.firers[row, 0], allowed.firers[row, 1]
            source = whole(build[firer])
            if firer != node and source != t.OFF_GRID and ranks[shape, source, cell] >= 0:
                return cell
    return cell


@kernel
def _linked_cell(allowed: MoveTables, ranks: Array, build: Array, node: int, chain: Chain) -> int:
    """Mostly a cell that another node reaches, or from which this one reaches one.

    Any other cell may come up too, since its number sets the order of firing.
    """
    cells = len(allowed.is_free)
    if len(allowed.anchored) and below(chain, 100) < _ANCHORED:
        return whole(allowed.anchored[below(chain, len(allowed.anchored))])
    anywhere = len(allowed.anchored) == 0 or below(chain, 100) >= _NEAR
    if len(allowed.aimers) and below(chain, 8):
        for _ in range(8):
            row = below(chain, len(allowed.aimers))
            aimer, shape, other = (
                allowed.aimers[row, 0],
                allowed.aimers[row, 1],
                allowed.aimers[row, 0],
            )
            for row in range(len(allowed.aimers)):
                if allowed.aimers[row, 0] == node and below(chain, 3) == 0:
                    aimer, shape, other = node, allowed.aimers[row, 1], below(chain, allowed.nodes)
            if other != node and build[other] != t.OFF_GRID:
                for _ in range(_MOST_TRIES):
                    cell = below(chain, cells)
                    rank = (
                        ranks[shape, cell, build[other]]
                        if aimer == node
                        else ranks[shape, build[other], cell]
                    )
                    if rank >= 0 and allowed.is_free[cell]:
                        if anywhere or allowed.is_near[cell]:
                            return cell
                        break
    return below(chain, cells)


@kernel
def _move_group(allowed: MoveTables, ranks: Array, build: Array, node: int, chain: Chain) -> None:
    """Turns, mirrors or shifts the movable nodes around one, which changes their order too."""
    if build[node] == t.OFF_GRID:
        return
    pivot = whole(build[node])
    if len(allowed.aimers) and below(chain, 2):
        pivot = max(0, whole(build[allowed.aimers[below(chain, len(allowed.aimers)), 0]]))
    reach, turns, mirrors = 1 + below(chain, 3), below(chain, 6), below(chain, 2)
    goal = pivot if below(chain, 2) else _linked_cell(allowed, ranks, build, node, chain)
    moving, middle = 0, len(allowed.numbers) // 2
    for other in allowed.movable:
        q, r = _from(allowed, pivot, max(0, whole(build[other])))
        if build[other] != t.OFF_GRID and max(abs(q), abs(r), abs(q + r)) <= reach:
            moving |= 1 << other
            build[other] += len(allowed.is_free)  # lifted, so that the group cannot hit itself
    for other in allowed.movable:
        if moving >> other & 1:
            q, r = _from(allowed, pivot, whole(build[other]) - len(allowed.is_free))
            q, r = (r, q) if mirrors else (q, r)
            for _ in range(turns):
                q, r = -r, q + r
            build[other] = t.OFF_GRID
            cell = allowed.numbers[
                middle + allowed.hexes[goal, 0] + q, middle + allowed.hexes[goal, 1] + r
            ]
            place(allowed, build, other, cell)


@inline
def _from(allowed: MoveTables, pivot: int, cell: int) -> tuple[int, int]:
    hexes = allowed.hexes
    return hexes[cell, 0] - hexes[pivot, 0], hexes[cell, 1] - hexes[pivot, 1]
