"""Maximum-weight bipartite matching by the Hungarian method (Kuhn, 1955), on sparse rows.

Rows are boosters and columns are slots. Either may stay unmatched.
"""

import math
from typing import Annotated

from minmaxer.games.cogs.model import SLOTS
from minmaxer.games.cogs.tables import ITEMS
from minmaxer.jit import Array, Int, inline, kernel, whole

UNMATCHED = -1


class Matching:
    """The edges, the best matching and the dual prices that prove it best."""

    rows: Int
    edge_count: Annotated[Array, "i8", (ITEMS,)]
    edge_slot: Annotated[Array, "u1", (ITEMS, SLOTS)]
    edge_gain: Annotated[Array, "f8", (ITEMS, SLOTS)]

    slot_of: Annotated[Array, "i8", (ITEMS,)]
    row_on: Annotated[Array, "i8", (SLOTS,)]
    row_price: Annotated[Array, "f8", (ITEMS,)]
    slot_price: Annotated[Array, "f8", (SLOTS,)]

    # For Dijkstra's shortest paths, over the slots.
    distance: Annotated[Array, "f8", (SLOTS,)]
    came_from: Annotated[Array, "i8", (SLOTS,)]
    seen: Annotated[Array, "u1", (SLOTS,)]  # a list, in which those with a final distance lead
    seen_count: Int


@kernel
def match(matching: Matching) -> float:
    """Returns the sum of the prices, which no matching can pass and the best one equals."""
    matching.row_on[:] = UNMATCHED
    matching.slot_price[:] = 0
    matching.distance[:] = math.inf
    for row in range(matching.rows):
        price = 0.0
        for edge in range(matching.edge_count[row]):
            slot = matching.edge_slot[row, edge]
            price = max(price, matching.edge_gain[row, edge] - matching.slot_price[slot])
        matching.slot_of[row], matching.row_price[row] = UNMATCHED, price
        if price > 0:
            _add_row(matching, row)
    total = 0.0
    for row in range(matching.rows):
        total += matching.row_price[row]
    for slot in range(SLOTS):
        total += matching.slot_price[slot]
    return total


@inline
def _add_row(matching: Matching, first: int) -> None:
    """Follows the cheapest path from this row to a free slot, or to a row that drops out."""
    matching.seen_count, final = 0, 0
    row, travelled = first, 0.0
    dropped, length = first, math.inf
    while True:
        if travelled + matching.row_price[row] < length:
            dropped, length = row, travelled + matching.row_price[row]
        _extend_paths(matching, row, travelled)
        slot = _nearest(matching, final)
        if slot == UNMATCHED or matching.distance[slot] >= length:
            slot = matching.slot_of[dropped]
            matching.slot_of[dropped] = UNMATCHED
            break
        row, travelled = matching.row_on[slot], matching.distance[slot]
        if row == UNMATCHED:
            length = travelled
            break
        final += 1

    matching.row_price[first] -= length
    for index in range(matching.seen_count):
        each = matching.seen[index]
        if index < final:
            matching.slot_price[each] += length - matching.distance[each]
            matching.row_price[matching.row_on[each]] -= length - matching.distance[each]
        matching.distance[each] = math.inf
    while slot != UNMATCHED:
        row = matching.came_from[slot]
        matching.row_on[slot] = row
        slot, matching.slot_of[row] = matching.slot_of[row], slot


@inline
def _extend_paths(matching: Matching, row: int, travelled: float) -> None:
    for edge in range(matching.edge_count[row]):
        slot = matching.edge_slot[row, edge]
        slack = matching.row_price[row] + matching.slot_price[slot] - matching.edge_gain[row, edge]
        distance = travelled + max(0.0, slack)  # rounding must not shorten a final distance
        if distance < matching.distance[slot]:
            if matching.distance[slot] == math.inf:
                matching.seen[matching.seen_count] = slot
                matching.seen_count += 1
            matching.distance[slot], matching.came_from[slot] = distance, row


@inline
def _nearest(matching: Matching, final: int) -> int:
    """The nearest slot whose distance is not yet final. It is moved up to follow those."""
    if final == matching.seen_count:
        return UNMATCHED
    nearest, shortest = final, math.inf
    for index in range(final, matching.seen_count):
        distance = matching.distance[matching.seen[index]]
        is_free = matching.row_on[matching.seen[index]] == UNMATCHED
        if distance < shortest or (distance == shortest and is_free):
            nearest, shortest = index, distance
    matching.seen[final], matching.seen[nearest] = matching.seen[nearest], matching.seen[final]
    return whole(matching.seen[final])
