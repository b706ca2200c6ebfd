"""What the plan may not do: pins, and caps on characters and swaps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from minmaxer.files.errors import InputError, folded, quoted, unknown
from minmaxer.files.messages import say
from minmaxer.games.cogs.model import INVENTORY, RACK, SLOTS, Kind, Workshop, place_name


@dataclass(frozen=True)
class Limits:
    """What a board must keep to, besides its locked slots."""

    pinned: frozenset[int]
    fewest_characters: int  # on the board, like the next two
    most_characters: int
    fewest_cogs: int  # any fewer, and the rest would not fit into the inventory
    most_swaps: int | None


def limits_for(
    workshop: Workshop, pins: Sequence[str], cap: int | None, most_swaps: int | None
) -> Limits:
    """`cap` is the most characters on the board."""
    characters = workshop.indexes_of(Kind.CHARACTER)
    if not workshop.from_save:
        if pins or most_swaps is not None:
            cause = say("{--pin} and {--max-swaps} need a save: a CSV file has no positions.")
            raise InputError(cause, option="pin" if pins else "max_swaps")
        if cap is not None and cap < len(characters):
            template = (
                "every character in a CSV file is placed, and it has {count}. "
                "Remove rows from it instead of lowering {--max-characters}."
            )
            raise InputError(say(template, count=len(characters)))
        return Limits(frozenset(), len(characters), len(characters), 0, None)

    pinned = frozenset(place for pin in pins for place in _pinned_places(workshop, pin))
    return limits_of_save(workshop, pinned, cap, most_swaps)


def limits_of_save(
    workshop: Workshop, pinned: frozenset[int], cap: int | None, most_swaps: int | None
) -> Limits:
    on_board = [place for place in workshop.indexes_of(Kind.CHARACTER) if place < SLOTS]
    cap = max(1, len(on_board)) if cap is None else cap
    if (held := len(pinned.intersection(on_board))) > cap:
        template = "{held} characters are pinned to the board; {--max-characters} is {cap}."
        raise InputError(say(template, held=held, cap=cap))
    if most_swaps is not None and len(on_board) - cap > most_swaps:
        needs = (
            f"going from {len(on_board)} characters on the board to {cap} takes "
            f"{len(on_board) - cap} swaps"
        )
        raise InputError(say("{needs}; {--max-swaps} is {most}.", needs=needs, most=most_swaps))
    shelves = [
        workshop.cogs[place].kind for place in (*RACK, *workshop.inventory) if place not in pinned
    ]
    if len(on_board) - cap > shelves.count(Kind.BLANK) + shelves.count(Kind.COG):
        raise InputError(
            f"there is no place off the board for all characters but {cap}.",
            option="max_characters",
        )
    kinds = [workshop.cogs[place].kind for place in workshop.inventory if place not in pinned]
    room = kinds.count(Kind.BLANK) + kinds.count(Kind.CHARACTER)
    cogs_on_board = sum(place < SLOTS for place in workshop.indexes_of(Kind.COG))
    return Limits(pinned, 0, cap, max(0, cogs_on_board - room), most_swaps)


def _pinned_places(workshop: Workshop, pin: str) -> list[int]:
    """A character's name, `rack`, a place such as `R3C5` or `P2R1C3`, or a place's index."""
    characters = {place: workshop.cogs[place].name for place in workshop.indexes_of(Kind.CHARACTER)}
    for spelling in (str, folded):
        if named := [
            place for place, name in characters.items() if spelling(name) == spelling(pin)
        ]:
            return named
    if folded(pin) == "rack":
        return [place for place in characters if place in RACK]
    for place in range(INVENTORY.stop):
        if _shorthand(pin) in (_shorthand(place_name(place)), str(place)):
            return [place]
    if "," in pin:
        return [place for part in pin.split(",") for place in _pinned_places(workshop, part)]
    if re.fullmatch("[0-9]+|(p[0-9]+|rack)?r[0-9]+c[0-9]+", _shorthand(pin)):
        cause = (
            f"there is no place {quoted(pin)}. The board runs to R8C12, the rack to rackR4C3 and "
            "the inventory to P8R5C3."
        )
    else:
        cause = f"{unknown('character', pin, characters.values())} A place is written like R3C5."
    raise InputError(say("{--pin}: {cause}", cause=cause))


def _shorthand(name: str) -> str:
    return re.sub("board|[,:]|(?<=p)age|(?<=r)ow|(?<=c)ol(umn)?", "", folded(name))
