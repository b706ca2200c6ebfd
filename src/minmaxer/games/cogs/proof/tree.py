"""Best-first branch and bound over the slots of one set of characters, under one plane.

A node has the strongest few characters placed. Its children add the next one on each free slot.
They are first screened with the dual prices of another node, which is far quicker than solving
each. A leaf that stays too high has its plane lowered, and its intervals split.
"""

import math
from typing import Annotated

from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.model import SLOTS
from minmaxer.games.cogs.proof.heap import pop, push
from minmaxer.games.cogs.proof.matching import UNMATCHED
from minmaxer.games.cogs.proof.placements import (
    SHAPES,
    Placement,
    Relaxation,
    clear,
    dot,
    loss_of,
    place,
    reach_of,
    solve,
    use_plane,
    value_of,
    worth_of_cogs,
)
from minmaxer.games.cogs.proof.planes import (
    PRODUCTS,
    Plane,
    chord_error,
    derive,
    step_down,
    z_and_w,
)
from minmaxer.games.cogs.tables import ITEMS, REACH, Tables
from minmaxer.jit import Array, Float, Int, Quad, copy_record, inline, kernel, load, whole

DEEPEST = 8  # a node is one number, with 7 bits for each character's slot below a leading 1
ROOT = 1
_SLOT_BITS = 7
_MOST_SPLITS, _MOST_STEPS = 16, 12  # for one leaf, and for one of its planes
_EXPANSION_WORK = 3  # in matchings


class Tree:
    """The search so far. Its open nodes are in a heap beside it."""

    plane: Annotated[Plane, Plane]
    keeps_plane: Annotated[bool, "?"]  # it is the plane's highest value that is wanted
    characters: Int
    # Row `depth * DEEPEST + n` has the rates of character n in a node of that depth.
    rates: Annotated[Array, "f8", ((DEEPEST + 1) * DEEPEST, 4)]
    unplaced: Annotated[Array, "f8", (DEEPEST + 1,)]  # the most that the other characters can add

    open_nodes: Int
    enough: Float  # a node that is no higher needs no more work
    tolerance: Float  # nor does one that is so little higher than a leaf
    closed: Float  # the highest bound of a node that is done with
    best_leaf: Float
    is_leaf_new: Annotated[bool, "?"]
    leaf: Int
    leaf_slots: Annotated[Array, "i8", (ITEMS,)]  # of each cog, or UNMATCHED
    leaf_chosen: Annotated[Array, "u1", (ITEMS,)]
    leaf_prices: Annotated[Array, "f8", (SLOTS,)]

    # For each depth, from the highest node that has been solved there.
    highest: Annotated[Array, "f8", (DEEPEST + 1,)]
    rents: Annotated[Array, "f8", (DEEPEST + 1,)]
    prices: Annotated[Array, "f8", (DEEPEST + 1, ITEMS)]  # with each booster's loss
    prices_sum: Annotated[Array, "f8", (DEEPEST + 1,)]  # with the cogs' own worth

    slot_values: Annotated[Array, "f8", (SLOTS,)]  # scratch, like the planes of a leaf
    planes: Annotated[Array, Plane, (_MOST_SPLITS + 1,)]


@inline
def child_of(node: int, slot: int) -> int:
    return node << _SLOT_BITS | slot


@kernel
def depth_of(node: int) -> int:
    depth = 0
    while node >> (_SLOT_BITS * depth) > ROOT:
        depth += 1
    return depth


@inline
def slot_in(node: int, character: int) -> int:
    return node >> (_SLOT_BITS * (depth_of(node) - 1 - character)) & (1 << _SLOT_BITS) - 1


def grow(
    game: Cogs,
    relaxation: Relaxation,
    placement: Placement,
    tree: Tree,
    bounds: Array,
    nodes: Array,
    hint: int,
    work: int,
) -> None:
    """Goes on for about `work` matchings, or until the heap is empty or nearly full.

    A `hint` is a good leaf, or 0. It is solved first, with the nodes above it, for their prices.
    """
    tables, end = game.tables, placement.solved + work
    derive(tables, tree.plane)
    use_plane(relaxation, placement, tree.plane)
    for depth in range(depth_of(hint) + 1 if hint else 0):
        above = hint >> (_SLOT_BITS * (depth_of(hint) - depth))
        _solve_node(tables, relaxation, placement, tree, above)
    while 0 < tree.open_nodes <= len(nodes) - SLOTS and placement.solved < end:
        if bounds[0] <= tree.enough:
            tree.closed, tree.open_nodes = max(tree.closed, bounds[0]), 0
            break
        bound, node = pop(bounds, nodes, tree.open_nodes)
        tree.open_nodes -= 1
        bound = min(bound, _solve_node(tables, relaxation, placement, tree, node))
        if bound > tree.enough and depth_of(node) < min(tree.characters, DEEPEST):
            _expand(tables, relaxation, placement, tree, bounds, nodes, node, bound)
            continue
        if bound > tree.enough and depth_of(node) == tree.characters:
            bound = _finish_leaf(tables, relaxation, placement, tree, node, bound)
        tree.closed = max(tree.closed, bound)


@kernel
def _place_all(
    tables: Tables, relaxation: Relaxation, placement: Placement, tree: Tree, node: int, depth: int
) -> None:
    """The node's characters, with the rates that they have at `depth`."""
    clear(tables, relaxation, placement)
    for character in range(depth_of(node)):
        rates = load(tree.rates, depth * DEEPEST + character)
        place(tables, relaxation, placement, slot_in(node, character), rates)


@kernel
def _solve_node(
    tables: Tables, relaxation: Relaxation, placement: Placement, tree: Tree, node: int
) -> float:
    depth = depth_of(node)
    _place_all(tables, relaxation, placement, tree, node, depth)
    placement.rent = tree.rents[depth]
    bound = solve(relaxation, placement, tree.plane, tree.enough - tree.unplaced[depth])
    if bound > tree.highest[depth]:
        tree.highest[depth], tree.rents[depth] = bound, placement.rent
        tree.prices_sum[depth] = worth_of_cogs(relaxation, placement)
        for cog in range(placement.matching.rows):
            price = max(0.0, placement.matching.row_price[cog])
            tree.prices[depth, cog] = price + loss_of(placement, cog)
            tree.prices_sum[depth] += price
    return float(bound + tree.unplaced[depth])


@kernel
def _expand(
    tables: Tables,
    relaxation: Relaxation,
    placement: Placement,
    tree: Tree,
    bounds: Array,
    nodes: Array,
    node: int,
    ceiling: float,
) -> None:
    """With fixed prices, each slot takes the booster that gains most over its price."""
    depth = depth_of(node) + 1
    _place_all(tables, relaxation, placement, tree, node, depth)
    placement.solved += _EXPANSION_WORK
    rates, prices = load(tree.rates, depth * DEEPEST + depth - 1), tree.prices[depth]
    shared = value_of(tree.plane, placement.own_sums) + tree.prices_sum[depth]
    for slot in range(SLOTS):
        value = 0.0
        for shape in range(SHAPES if placement.is_free[slot] else 0):
            if placement.is_useful[shape * SLOTS + slot]:
                reach = reach_of(relaxation, placement, shape, slot)
                value = max(value, _best_gain(relaxation, placement, prices, shape, reach))
        tree.slot_values[slot] = value
        shared += value

    for slot in range(SLOTS):
        if not placement.is_free[slot]:
            continue
        bound = shared + _added_by(tables, relaxation, placement, tree, prices, slot, rates)
        bound = bound * (1 + 1e-12) + tree.plane.constant + tree.unplaced[depth]
        if tree.highest[depth] == -math.inf:  # there are no prices yet
            bound = ceiling
        if bound <= tree.enough:
            tree.closed = max(tree.closed, bound)
        else:
            push(bounds, nodes, tree.open_nodes, min(bound, ceiling), child_of(node, slot))
            tree.open_nodes += 1


@inline
def _added_by(
    tables: Tables,
    relaxation: Relaxation,
    placement: Placement,
    tree: Tree,
    prices: Array,
    slot: int,
    rates: Quad,
) -> float:
    """What a character on this slot adds to the values of all slots, with its own rates."""
    own, added = rates * load(relaxation.fixed_factors, slot), -tree.slot_values[slot]
    for lane in range(4):
        added += own[lane] * tree.plane.slopes[lane]
    for other in tables.nearby[slot, : tables.nearby_count[slot]]:
        shapes, value = whole(tables.shapes_reaching[other, slot]), tree.slot_values[other]
        for shape in range(SHAPES if placement.is_free[other] else 0):
            if shapes >> shape & 1:
                spot = shape * SLOTS + other
                cogs = shape * (REACH + 1) + placement.others_reached[spot] - 1
                reach = load(placement.reach, spot) + rates + load(relaxation.cog_reach, cogs)
                value = max(value, _best_gain(relaxation, placement, prices, shape, reach))
        added += value - tree.slot_values[other]
    return float(added)


@inline
def _best_gain(
    relaxation: Relaxation, placement: Placement, prices: Array, shape: int, reach: Quad
) -> float:
    gain = 0.0
    for cog in range(relaxation.shape_start[shape], relaxation.shape_start[shape + 1]):
        gain = max(gain, dot(load(placement.boosts, cog), reach) - prices[cog])
    return gain


@kernel
def _finish_leaf(
    tables: Tables, relaxation: Relaxation, placement: Placement, tree: Tree, leaf: int, top: float
) -> float:
    """The leaf's bound under planes of its own. It has just been solved, to the bound `top`."""
    if tree.keeps_plane:
        _keep_leaf(relaxation, placement, tree, leaf, top)
        return top
    copy_record(tree.plane, tree.planes[0])
    waiting, splits, highest = 1, 0, -math.inf
    while waiting:
        plane = tree.planes[waiting - 1]
        if splits:
            derive(tables, plane)
            use_plane(relaxation, placement, plane)
        bound = min(top, solve(relaxation, placement, plane, tree.enough)) if splits else top
        product = _to_split(tables, placement, tree, plane, bound)
        if product == UNMATCHED:
            bound = lower_plane(
                tables, relaxation, placement, plane, bound, tree.enough, _MOST_STEPS
            )
            product = _to_split(tables, placement, tree, plane, bound)
        if product != UNMATCHED and splits < _MOST_SPLITS:
            other = tree.planes[waiting]
            copy_record(plane, other)
            z, _ = z_and_w(tables, plane, placement.sums, product)
            plane.high[product] = other.low[product] = z
            waiting, splits = waiting + 1, splits + 1
            continue
        waiting, highest = waiting - 1, max(highest, bound)
        if bound > max(tree.enough, tree.best_leaf):
            _keep_leaf(relaxation, placement, tree, leaf, bound)
    use_plane(relaxation, placement, tree.plane)
    return highest


@kernel
def _to_split(tables: Tables, placement: Placement, tree: Tree, plane: Plane, bound: float) -> int:
    """The product whose chord is much of why the bound is too high, or UNMATCHED."""
    for product in range(PRODUCTS if bound > tree.enough else 0):
        error = chord_error(tables, plane, placement.sums, product)
        if error > max(tree.tolerance, (bound - tree.enough) / 4):
            return product
    return UNMATCHED


@kernel
def lower_plane(
    tables: Tables,
    relaxation: Relaxation,
    placement: Placement,
    plane: Plane,
    bound: float,
    enough: float,
    steps: int,
) -> float:
    """Subgradient steps from a plane that has just been solved. Returns the lowest bound."""
    latest, stride = bound, 1.5
    for _ in range(steps):
        excess = stride * (latest - enough)
        if bound <= enough or not step_down(tables, plane, placement.sums, excess, abs(bound)):
            break
        use_plane(relaxation, placement, plane)
        latest = solve(relaxation, placement, plane, enough)
        if latest >= bound:
            stride /= 2
        bound = min(bound, latest)
    return bound


@kernel
def _keep_leaf(
    relaxation: Relaxation, placement: Placement, tree: Tree, leaf: int, bound: float
) -> None:
    tree.best_leaf, tree.leaf, tree.is_leaf_new = bound, leaf, True
    tree.enough = bound + tree.tolerance
    for cog in range(relaxation.cog_count):
        is_booster = cog < placement.matching.rows
        tree.leaf_slots[cog] = placement.matching.slot_of[cog] if is_booster else UNMATCHED
        tree.leaf_chosen[cog] = placement.is_chosen[cog]
    for slot in range(SLOTS):
        tree.leaf_prices[slot] = placement.matching.slot_price[slot]
