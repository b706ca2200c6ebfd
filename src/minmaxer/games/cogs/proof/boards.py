"""Turns a leaf of the tree into a real board."""

from collections.abc import Sequence

import numpy as np

from minmaxer.games.cogs.builds import build_from
from minmaxer.games.cogs.model import SLOTS, SQUARE, Kind
from minmaxer.games.cogs.proof.matching import UNMATCHED
from minmaxer.games.cogs.proof.tree import Tree, slot_in
from minmaxer.games.cogs.tables import Tables
from minmaxer.jit import Array


def board_of(tables: Tables, tree: Tree, characters: Sequence[int], cogs: Array) -> Array | None:
    """None if it breaks a limit that the proof leaves out, such as that on swaps."""
    items = range(tables.item_count)
    held = {slot: slot for slot in range(SLOTS) if not tables.movable[slot]}
    held |= {slot_in(int(tree.leaf), rank): item for rank, item in enumerate(characters)}
    is_chosen = tree.leaf_chosen[: len(cogs)].astype(bool)
    _add_squares(tables, held, cogs[is_chosen].tolist(), tree.leaf_prices)
    for cog, slot in zip(cogs.tolist(), tree.leaf_slots.tolist(), strict=False):
        if slot != UNMATCHED and cog not in held.values():
            held.setdefault(slot, cog)

    placed = set(held.values())
    spares = [*cogs[np.argsort(~is_chosen, kind="stable")].tolist()]
    spares += sorted(set(items).difference(spares), key=lambda x: tables.kind[x] != Kind.BLANK)
    waiting = (item for item in spares if item not in placed)
    places = [held[place] if place in held else next(waiting) for place in items]
    try:
        build = build_from(tables, items, places)
    except ValueError:
        return None
    has_room = np.count_nonzero(tables.kind[build[:SLOTS]] == Kind.COG) >= tables.fewest_cogs
    return build if has_room else None


def _add_squares(tables: Tables, held: dict[int, int], chosen: list[int], prices: Array) -> None:
    """Each Excogia square goes where the boosters that it pushes aside are worth least."""
    loose = [[item for item in chosen if tables.piece[item] == x] for x in range(len(SQUARE))]
    corners = tables.corners[: tables.corner_count].tolist()
    for corner in sorted(corners, key=lambda x: prices[np.add(x, SQUARE)].sum()):
        slots = {corner + step: piece for piece, step in enumerate(SQUARE)}
        missing = {slot: piece for slot, piece in slots.items() if tables.movable[slot]}
        if all(slot not in held and loose[piece] for slot, piece in missing.items()):
            held |= {slot: loose[piece].pop() for slot, piece in missing.items()}
