"""The most that a plane can reach once some characters have their slots.

Two things are relaxed, so that what is left is a matching of boosters to slots.

- What a booster gives to other cogs is counted as if it reached the strongest of them, as in the
  Gilmore-Lawler bound. That is then a part of its own worth, wherever it stands.
- Only so many cogs fit on the board. Instead, each pays a `rent` for its slot, which is a
  Lagrange multiplier: any rent gives a valid bound, and the worth of the best cog left out gives
  the lowest.
"""

import math
from typing import Annotated

from minmaxer.games.cogs.model import SLOTS, Shape
from minmaxer.games.cogs.proof.matching import UNMATCHED, Matching, match
from minmaxer.games.cogs.proof.planes import SUMS, Plane
from minmaxer.games.cogs.tables import BONUS, ITEMS, REACH, Tables
from minmaxer.jit import Array, Float, Int, Quad, inline, kernel, load, store, whole

SHAPES = len(Shape)
SPOTS = SHAPES * SLOTS  # a spot is a shape on a slot
_RENT_TRIES = 4
_SETTLED_RENT = 2e-5  # a better rent could lower the bound by no more than this share
_ROUNDING = 1e-12


class Relaxation:
    """The cogs that may move, and all that is fixed."""

    cog_count: Int
    room: Int  # the slots for them
    cog_item: Annotated[Array, "i8", (ITEMS,)]
    cog_sums: Annotated[Array, "f8", (ITEMS, SUMS)]  # what each adds wherever it stands
    # The boosters are the first cogs, sorted by shape.
    shape_start: Annotated[Array, "i8", (SHAPES + 1,)]
    boosts: Annotated[Array, "f8", (ITEMS, 4)]

    fixed_sums: Annotated[Array, "f8", (SUMS,)]
    fixed_factors: Annotated[Array, "f8", (SLOTS, 4)]  # 1 + the boosts of pinned cogs
    # The rates of the pinned characters and the flags that a spot reaches. Then, its other slots.
    fixed_reach: Annotated[Array, "f8", (SPOTS, 4)]
    others_reached: Annotated[Array, "i8", (SPOTS,)]
    # For a shape that reaches n cogs: their rates at most, less what `cog_sums` has counted on.
    cog_reach: Annotated[Array, "f8", (SHAPES * (REACH + 1), 4)]


class Placement:
    """Some characters on their slots, and the best way to put cogs around them."""

    is_free: Annotated[Array, "u1", (SLOTS,)]
    reach: Annotated[Array, "f8", (SPOTS, 4)]  # as in `Relaxation`, with these characters
    others_reached: Annotated[Array, "i8", (SPOTS,)]
    is_useful: Annotated[Array, "u1", (SPOTS,)]  # it reaches a character or a flag
    own_sums: Annotated[Array, "f8", (SUMS,)]  # of the characters, and all that is fixed

    worth: Annotated[Array, "f8", (ITEMS,)]  # of each cog under the plane, wherever it stands
    best_first: Annotated[Array, "i8", (ITEMS,)]
    boosts: Annotated[Array, "f8", (ITEMS, 4)]  # times the plane's slopes
    rent: Float

    matching: Annotated[Matching, Matching]
    is_chosen: Annotated[Array, "u1", (ITEMS,)]  # for the board
    sums: Annotated[Array, "f8", (SUMS,)]  # of that board, as the relaxation counts them
    solved: Int  # matchings so far, which is a measure of work


@inline
def dot(first: Quad, second: Quad) -> float:
    both = first * second
    return (both[0] + both[1]) + (both[2] + both[3])


@kernel
def value_of(plane: Plane, sums: Array) -> float:
    value = 0.0
    for index in range(SUMS):
        value += plane.slopes[index] * sums[index]
    return value


@kernel
def use_plane(relaxation: Relaxation, placement: Placement, plane: Plane) -> None:
    """`best_first` must list the cogs in some order. It is quickest if that is nearly right."""
    order = placement.best_first
    for cog in range(relaxation.cog_count):
        placement.worth[cog] = value_of(plane, relaxation.cog_sums[cog])
        for lane in range(4):
            placement.boosts[cog, lane] = relaxation.boosts[cog, lane] * plane.slopes[lane]
    for last in range(1, relaxation.cog_count):
        cog, index = order[last], last
        while index and placement.worth[order[index - 1]] < placement.worth[cog]:
            order[index] = order[index - 1]
            index -= 1
        order[index] = cog


@kernel
def clear(tables: Tables, relaxation: Relaxation, placement: Placement) -> None:
    for slot in range(SLOTS):
        placement.is_free[slot] = tables.movable[slot]
    for spot in range(SPOTS):
        rates = load(relaxation.fixed_reach, spot)
        store(placement.reach, spot, rates)
        placement.others_reached[spot] = relaxation.others_reached[spot]
        placement.is_useful[spot] = dot(rates, rates) > 0
    for index in range(SUMS):
        placement.own_sums[index] = relaxation.fixed_sums[index]


@kernel
def place(
    tables: Tables, relaxation: Relaxation, placement: Placement, slot: int, rates: Quad
) -> None:
    """Puts a character on a free slot."""
    placement.is_free[slot] = False
    own = rates * load(relaxation.fixed_factors, slot)
    for lane in range(4):
        placement.own_sums[lane] += own[lane]
    for other in range(SLOTS):
        shapes = whole(tables.shapes_reaching[other, slot])
        for shape in range(SHAPES if shapes else 0):
            if shapes >> shape & 1:
                spot = shape * SLOTS + other
                store(placement.reach, spot, load(placement.reach, spot) + rates)
                placement.others_reached[spot] -= 1
                placement.is_useful[spot] = True


@inline
def reach_of(relaxation: Relaxation, placement: Placement, shape: int, slot: int) -> Quad:
    """The rates that a booster reaches from here, beyond those that its own worth counts on."""
    spot = shape * SLOTS + slot
    cogs = load(relaxation.cog_reach, shape * (REACH + 1) + placement.others_reached[spot])
    return load(placement.reach, spot) + cogs


@inline
def loss_of(placement: Placement, cog: int) -> float:
    """What it costs to have a cog on the board that its own worth would not put there."""
    return float(max(0.0, placement.rent - placement.worth[cog]))


@kernel
def worth_of_cogs(relaxation: Relaxation, placement: Placement) -> float:
    """The bound's part for the cogs' own worth."""
    total = relaxation.room * placement.rent
    for cog in range(relaxation.cog_count):
        total += max(0.0, placement.worth[cog] - placement.rent)
    return total


@kernel
def solve(relaxation: Relaxation, placement: Placement, plane: Plane, enough: float) -> float:
    """A bound for the plane, which `use_plane` was given. It stops at one below `enough`."""
    own, bound = value_of(plane, placement.own_sums), math.inf
    for attempt in range(_RENT_TRIES):
        _list_edges(relaxation, placement)
        highest = own + worth_of_cogs(relaxation, placement) + match(placement.matching)
        placement.solved += 1
        bound = min(bound, highest * (1 + _ROUNDING) + plane.constant)
        if bound <= enough:
            break
        fair_rent = _choose_cogs(relaxation, placement)
        is_settled = highest - value_of(plane, placement.sums) <= _SETTLED_RENT * highest
        if is_settled or attempt == _RENT_TRIES - 1:
            break
        placement.rent = (placement.rent + fair_rent) / 2 if attempt else fair_rent
    return bound


@kernel
def _list_edges(relaxation: Relaxation, placement: Placement) -> None:
    matching = placement.matching
    matching.rows = relaxation.shape_start[SHAPES]
    matching.edge_count[: matching.rows] = 0
    for shape in range(SHAPES):
        first, end = relaxation.shape_start[shape], relaxation.shape_start[shape + 1]
        for slot in range(SLOTS if first < end else 0):
            if placement.is_useful[shape * SLOTS + slot] and placement.is_free[slot]:
                reach = reach_of(relaxation, placement, shape, slot)
                for cog in range(first, end):
                    gain = dot(load(placement.boosts, cog), reach) - loss_of(placement, cog)
                    edge = matching.edge_count[cog]
                    matching.edge_slot[cog, edge], matching.edge_gain[cog, edge] = slot, gain
                    matching.edge_count[cog] += gain > 0


@kernel
def _choose_cogs(relaxation: Relaxation, placement: Placement) -> float:
    """Fills the board around the matching, and adds up its sums. Returns the rent that fits."""
    matching, room, rent = placement.matching, relaxation.room, 0.0
    placement.is_chosen[: relaxation.cog_count] = False
    for index in range(SUMS):
        placement.sums[index] = placement.own_sums[index]
    for shape in range(SHAPES):
        for cog in range(relaxation.shape_start[shape], relaxation.shape_start[shape + 1]):
            slot = matching.slot_of[cog]
            if slot != UNMATCHED:
                gains = load(relaxation.boosts, cog) * reach_of(relaxation, placement, shape, slot)
                for lane in range(BONUS):
                    placement.sums[lane] += gains[lane]
                placement.is_chosen[cog] = True
                room -= 1
    for cog in placement.best_first[: relaxation.cog_count]:
        if not placement.is_chosen[cog]:
            placement.is_chosen[cog] = room > 0
            rent = max(rent, placement.worth[cog] if room <= 0 else 0.0)
            room -= 1
        for index in range(SUMS if placement.is_chosen[cog] else 0):
            placement.sums[index] += relaxation.cog_sums[cog, index]
    return rent
