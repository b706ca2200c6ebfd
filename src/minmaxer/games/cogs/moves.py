"""How a board may change. Every move leaves pins, locks and the number of characters legal."""

from minmaxer.games.cogs.builds import (
    BLANK,
    CHARACTER,
    COG,
    corner_step,
    exchange,
    may_exchange,
    place_of,
    square_at,
)
from minmaxer.games.cogs.model import COLUMNS, ROWS, SLOTS
from minmaxer.games.cogs.tables import NO_PIECE, Tables
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import Chain, below

_TRIES = 24  # at drawing a move, before settling for none


@inline
def _any_slot(tables: Tables, chain: Chain) -> int:
    return whole(tables.places[below(chain, tables.slot_count)])


@inline
def _any_place(tables: Tables, chain: Chain) -> int:
    return whole(tables.places[below(chain, tables.place_count)])


@inline
def _near(tables: Tables, chain: Chain, slot: int) -> int:
    """A free slot within boosting distance of this free one, or itself."""
    return whole(tables.nearby[slot, below(chain, tables.nearby_count[slot])])


@inline
def worth_trying(tables: Tables, build: Array, slot: int, place: int) -> bool:
    leaving, coming = build[slot], build[place]
    if tables.twin[leaving] == tables.twin[coming]:
        return slot != place and tables.counts_swaps  # it can shorten the plan
    emptied = place >= SLOTS and tables.kind[coming] == BLANK and tables.kind[leaving] == COG
    return not emptied and may_exchange(tables, build, slot, place)


@inline
def moves_piece(tables: Tables, build: Array, slot: int, place: int) -> bool:
    return bool(tables.piece[build[slot]] != NO_PIECE or tables.piece[build[place]] != NO_PIECE)


@inline
def draw_swap(tables: Tables, build: Array, chain: Chain, with_pieces: bool) -> tuple[int, int]:
    """A slot and a place to exchange, or the slot twice if none was found."""
    slot = 0
    for attempt in range(_TRIES if tables.slot_count else 0):
        slot = _any_slot(tables, chain)
        # The two kinds take turns in long runs, which the processor can foresee.
        if attempt == 0 and chain.evaluations & 127 < 24:
            place = _near(tables, chain, slot)
        else:
            place = _any_place(tables, chain)
        if worth_trying(tables, build, slot, place) and (
            with_pieces or not moves_piece(tables, build, slot, place)
        ):
            return slot, place
    return slot, slot


@kernel
def swap(tables: Tables, build: Array, chain: Chain) -> tuple[int, int]:
    slot, place = draw_swap(tables, build, chain, True)
    exchange(tables, build, slot, place)
    return slot, place


@kernel
def try_exchange(tables: Tables, build: Array, slot: int, place: int) -> bool:
    if tables.movable[slot] and tables.movable[place] and may_exchange(tables, build, slot, place):
        exchange(tables, build, slot, place)
        return True
    return False


@kernel
def swap_with_spare(tables: Tables, build: Array, chain: Chain) -> None:
    """Cogstruction's mutation. With no spare that may come in, two placed cogs change places."""
    spares = tables.item_count - SLOTS
    for _ in range(_TRIES if spares else 0):
        if try_exchange(tables, build, _any_slot(tables, chain), SLOTS + below(chain, spares)):
            return
    try_exchange(tables, build, _any_slot(tables, chain), _any_slot(tables, chain))


@kernel
def rearrange(tables: Tables, build: Array, chain: Chain) -> None:
    """A change of several slots at once, to reach what swaps could only reach through a loss."""
    style = below(chain, 7) if tables.slot_count else -1
    if style == 0 and tables.corner_count:
        corner = tables.corners[below(chain, tables.corner_count)]
        gather_square(tables, build, below(chain, tables.piece_start[NO_PIECE]), corner)
    elif style in (0, 1, 2):
        _exchange_blocks(tables, build, chain)
    elif style == 3:
        _exchange_lines(tables, build, chain)
    elif style == 4:
        shift(tables, build, below(chain, 3) - 1, below(chain, 3) - 1)
    elif style > 4:
        slot, place = swap(tables, build, chain)
        if style == 5:  # three change places
            try_exchange(tables, build, _near(tables, chain, slot), place)


@kernel
def move_character(tables: Tables, build: Array, chain: Chain) -> None:
    """To a slot near another, mostly, where they may share their boosts. Perhaps all then slide."""
    slot, other = _any_character(tables, build, chain), _any_character(tables, build, chain)
    if slot < 0:
        rearrange(tables, build, chain)
        return
    place = _near(tables, chain, other) if below(chain, 4) else _any_slot(tables, chain)
    try_exchange(tables, build, slot, place if below(chain, 8) else other)
    if below(chain, 4) == 0:
        shift(tables, build, below(chain, 3) - 1, below(chain, 3) - 1)


@kernel
def _any_character(tables: Tables, build: Array, chain: Chain) -> int:
    """A free slot that has one, or -1."""
    found, seen = -1, 0
    for slot in tables.places[: tables.slot_count]:
        if tables.kind[build[slot]] == CHARACTER:
            seen += 1
            found = found if below(chain, seen) else whole(slot)
    return found


@inline
def _corner_of(tables: Tables, build: Array, item: int) -> int:
    """The top left slot of the square that this Yin piece stands in, or -1."""
    corner = place_of(tables, build, item) - corner_step(tables.piece[item])
    return corner if square_at(tables, build, corner) else -1


@kernel
def gather_square(tables: Tables, build: Array, number: int, corner: int) -> None:
    """Puts a square on `corner`: the one with Yin piece `number`, or else that and loose ones."""
    chosen = whole(tables.pieces[number])
    source = _corner_of(tables, build, chosen) if number < tables.piece_start[NO_PIECE] else -1
    items = (
        _piece_for(tables, build, chosen, source, 0),
        _piece_for(tables, build, chosen, source, 1),
        _piece_for(tables, build, chosen, source, 2),
        _piece_for(tables, build, chosen, source, 3),
    )
    for piece in range(NO_PIECE):
        if items[piece] >= 0:
            place = place_of(tables, build, items[piece])
            try_exchange(tables, build, corner + corner_step(piece), place)


@kernel
def _piece_for(tables: Tables, build: Array, chosen: int, source: int, piece: int) -> int:
    if source >= 0:
        return whole(build[source + corner_step(piece)])
    if tables.piece[chosen] == piece:
        return chosen
    item = -1
    for index in range(whole(tables.piece_start[piece]), whole(tables.piece_start[piece + 1])):
        item = whole(tables.pieces[index])
        if _corner_of(tables, build, item) < 0:
            break
    return item


@kernel
def _exchange_rectangles(
    tables: Tables, build: Array, first: int, second: int, width: int, height: int
) -> None:
    """If they overlap, the later one slides onto the earlier one."""
    for row in range(height):
        for step in range(row * COLUMNS, row * COLUMNS + width):
            try_exchange(tables, build, first + step, second + step)


@kernel
def _exchange_blocks(tables: Tables, build: Array, chain: Chain) -> None:
    width, height = 1 + below(chain, 5), 1 + below(chain, 5)
    first = below(chain, ROWS - height + 1) * COLUMNS + below(chain, COLUMNS - width + 1)
    second = below(chain, ROWS - height + 1) * COLUMNS + below(chain, COLUMNS - width + 1)
    _exchange_rectangles(tables, build, first, second, width, height)


@kernel
def _exchange_lines(tables: Tables, build: Array, chain: Chain) -> None:
    if below(chain, 2):
        first, second = below(chain, ROWS) * COLUMNS, below(chain, ROWS) * COLUMNS
        _exchange_rectangles(tables, build, first, second, COLUMNS, 1)
    else:
        _exchange_rectangles(tables, build, below(chain, COLUMNS), below(chain, COLUMNS), 1, ROWS)


@kernel
def shift(tables: Tables, build: Array, right: int, down: int) -> None:
    """Slides everything by at most one slot each way. What falls off comes back opposite."""
    for row in range(ROWS if right else 0):
        _rotate(tables, build, row * COLUMNS + (COLUMNS - 1) * (right > 0), -right, COLUMNS)
    for column in range(COLUMNS if down else 0):
        _rotate(tables, build, column + (SLOTS - COLUMNS) * (down > 0), -down * COLUMNS, ROWS)


@kernel
def _rotate(tables: Tables, build: Array, start: int, step: int, length: int) -> None:
    """Moves the items on a line's free slots one such slot towards `start`."""
    previous = -1
    for index in range(length):
        slot = start + index * step
        if tables.movable[slot]:
            if previous >= 0:
                exchange(tables, build, previous, slot)
            previous = slot


@kernel
def shuffle(tables: Tables, build: Array, chain: Chain) -> None:
    """Gives each free slot a random item, of those not yet dealt."""
    for index in range(tables.slot_count):
        for _ in range(_TRIES):
            place = tables.places[index + below(chain, tables.place_count - index)]
            if try_exchange(tables, build, tables.places[index], place):
                break


@kernel
def cross(
    tables: Tables, mother: Array, father: Array, child: Array, dealt: Array, chain: Chain
) -> None:
    """Slot by slot, one parent's item; if that is used, the other's; failing both, an unused one.

    `child` comes in as a copy of `mother`.
    """
    dealt[: tables.item_count] = 0
    start = below(chain, tables.slot_count)
    for index in range(start, start + tables.slot_count):
        slot = whole(tables.places[index - tables.slot_count * (index >= tables.slot_count)])
        both = whole(mother[slot]) + whole(father[slot])
        item = whole(mother[slot]) if below(chain, 2) else whole(father[slot])
        if dealt[item]:
            item = both - item
        while dealt[item]:
            item = _any_place(tables, chain)
        if child[slot] != item:
            try_exchange(tables, child, slot, place_of(tables, child, item))
        dealt[child[slot]] = 1


@kernel
def send_home(tables: Tables, build: Array, before: Array, chain: Chain) -> None:
    """Gives a random changed slot its first item back, which saves a swap.

    If it can, it spares the slots that have changed since `before`.
    """
    changed = older = 0
    for slot in range(SLOTS):
        changed += build[slot] != slot
        older += build[slot] != slot and build[slot] == before[slot]
    skipped = below(chain, older or changed)
    for slot in range(SLOTS):
        if build[slot] != slot and (build[slot] == before[slot] or not older):
            if skipped == 0:
                try_exchange(tables, build, slot, place_of(tables, build, slot))
                return
            skipped -= 1
