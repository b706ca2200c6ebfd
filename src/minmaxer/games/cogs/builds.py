"""A build: which item is on each place, and the rules that keep it legal.

It is one array: the item on each place, then the place of each item, then how many items of each
kind are on the board.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from minmaxer.games.cogs.model import COLUMNS, SLOTS, Kind
from minmaxer.games.cogs.tables import Tables
from minmaxer.jit import Array, inline, kernel, whole

COG, CHARACTER, BLANK = int(Kind.COG), int(Kind.CHARACTER), int(Kind.BLANK)


def starting_build(tables: Tables) -> Array:
    """The given board, with the fewest swaps that make its number of characters legal."""
    home = np.arange(tables.item_count)
    counts = np.bincount(tables.kind[:SLOTS], minlength=len(Kind))
    build = np.concatenate([home, home, counts]).astype(np.uint16)

    def weakest_first(places: Array, *, characters: bool) -> list[int]:
        chosen = [int(place) for place in places if (tables.kind[place] == CHARACTER) == characters]
        return sorted(chosen, key=lambda item: tables.rates[item].sum())

    slots, pool = tables.places[: tables.slot_count], home[SLOTS:]
    if (missing := tables.fewest_characters - int(counts[CHARACTER])) > 0:
        leaving = weakest_first(slots, characters=False)[:missing]
        coming = weakest_first(pool, characters=True)
    else:
        excess = max(0, int(counts[CHARACTER]) - tables.most_characters)
        leaving = weakest_first(slots, characters=True)[:excess]
        coming = weakest_first(pool, characters=False)
    for slot in leaving:
        exchange(tables, build, slot, coming.pop())
    return build


def build_from(tables: Tables, origins: Sequence[int], held: Sequence[int]) -> Array:
    """The build that has on each place the item with this origin. `ValueError` if none may."""
    if sorted(held) != sorted(origins):
        raise ValueError("these are other cogs")
    # The blanks of a CSV file all have one origin, so each origin has a list of items.
    waiting = defaultdict[int, list[int]](list)
    for item, origin in enumerate(origins):
        if tables.movable[item]:
            waiting[origin].append(item)
        elif held[item] != origin:
            raise ValueError("a locked or pinned slot has changed")
    items = np.array([waiting[x].pop(0) if tables.movable[at] else at for at, x in enumerate(held)])
    counts = np.bincount(tables.kind[items[:SLOTS]], minlength=len(Kind))
    build = np.concatenate([items, items.argsort(), counts]).astype(np.uint16)
    has_characters = tables.fewest_characters <= counts[CHARACTER] <= tables.most_characters
    if not (has_characters and within_swaps(tables, build)):
        raise ValueError("the board breaks a limit")
    return build


@inline
def place_of(tables: Tables, build: Array, item: int) -> int:
    return whole(build[np.uint64(tables.item_count + item)])


@inline
def on_board(tables: Tables, build: Array, kind: int) -> int:
    return whole(build[np.uint64(2 * tables.item_count + kind)])


@inline
def exchange(tables: Tables, build: Array, first: int, second: int) -> None:
    leaving, coming = build[first], build[second]
    build[first], build[second] = coming, leaving
    build[np.uint64(tables.item_count + whole(coming))] = first
    build[np.uint64(tables.item_count + whole(leaving))] = second
    if (first < SLOTS) != (second < SLOTS):
        if second < SLOTS:
            leaving, coming = coming, leaving
        build[np.uint64(2 * tables.item_count + whole(tables.kind[leaving]))] -= 1
        build[np.uint64(2 * tables.item_count + whole(tables.kind[coming]))] += 1


@inline
def may_exchange(tables: Tables, build: Array, slot: int, place: int) -> bool:
    """Whether the board would still hold an allowed number of characters and cogs."""
    leaving, coming = tables.kind[build[slot]], tables.kind[build[place]]
    if place < SLOTS or leaving == coming:
        return True
    characters = on_board(tables, build, CHARACTER)
    if coming == CHARACTER and characters >= tables.most_characters:
        return False
    if leaving == CHARACTER:
        return characters > tables.fewest_characters
    return leaving != COG or on_board(tables, build, COG) > tables.fewest_cogs


@inline
def square_at(tables: Tables, build: Array, corner: int) -> bool:
    """Whether a whole Excogia square has its top left piece on `corner`."""
    return bool(
        0 <= corner < SLOTS - COLUMNS
        and tables.piece[build[corner]] == 0
        and corner % COLUMNS < COLUMNS - 1
        and tables.piece[build[corner + 1]] == 1
        and tables.piece[build[corner + COLUMNS]] == 2
        and tables.piece[build[corner + COLUMNS + 1]] == 3
    )


@inline
def corner_step(piece: int) -> int:
    """How far a piece lies from its square's top left slot."""
    return piece % 2 + piece // 2 * COLUMNS


@kernel
def swaps_needed(tables: Tables, build: Array) -> int:
    """How many swaps in the game lead to `build`.

    Each changed slot takes one, but a cycle of slots closes itself with one fewer. A chain that
    takes from the rack and puts a cog off the board takes one more, as no cog may go on the rack.
    """
    swaps = 0
    for slot in range(SLOTS):
        if build[slot] == slot:
            continue
        swaps += 1
        source = whole(build[slot])
        if place_of(tables, build, slot) >= SLOTS:
            while source < SLOTS:
                source = whole(build[source])
            swaps += tables.from_rack[source] != 0 and tables.kind[slot] == COG
        else:
            while slot < source < SLOTS:
                source = whole(build[source])
            swaps -= source == slot  # true only for the first slot of a cycle
    return swaps


@inline
def within_swaps(tables: Tables, build: Array) -> bool:
    return not tables.counts_swaps or swaps_needed(tables, build) <= tables.most_swaps
