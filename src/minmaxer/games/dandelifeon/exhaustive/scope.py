"""Which layouts an exhaustive search is to cover."""

import math
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import whole_number
from minmaxer.games.dandelifeon.command import OptimizeOptions
from minmaxer.games.dandelifeon.exhaustive.starts import turned, turns_of
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import MOST_HARVESTED, SIZE, SYMMETRIES, RuleSet
from minmaxer.games.dandelifeon.tables import ASYMMETRIC, HALF_TURN, MIRROR, ROW_MIRROR

FEWEST_THAT_MATTER = 3  # cells. Fewer die on the first step
# What is searched in a few seconds.
USUAL_CELLS, USUAL_BLOCKERS, _USUAL_WITHOUT_SYMMETRY = 4, 7, 3
_MOST_BLOCKERS = 16
# The patterns of more cells take minutes to list, unless a box holds them together.
_MOST_ANYWHERE, _MOST_WITHOUT_SYMMETRY = 7, 6
_USUAL_BOX, _MOST_IN_A_BOX = 7, 250_000


@dataclass(frozen=True)
class Scope:
    """The layouts within these limits that have one of these symmetries."""

    rules: RuleSet
    limits: Limits
    symmetries: tuple[int, ...]  # without one that is only a turn of another
    box: int  # that the cells lie in
    told: str  # the symmetries in words

    @property
    def full_mana(self) -> int:
        return self.rules.mana(MOST_HARVESTED, self.limits.steps)

    @property
    def is_everything(self) -> bool:
        return self.symmetries == (ASYMMETRIC,) and self.box == SIZE


def scope_of(options: OptimizeOptions, rules: RuleSet, limits: Limits) -> Scope:
    is_free = options.symmetry == SYMMETRIES[ASYMMETRIC]
    cells, blockers = options.max_cells or USUAL_CELLS, options.max_blockers
    if blockers is None:
        blockers = _USUAL_WITHOUT_SYMMETRY if is_free else USUAL_BLOCKERS
    whole_number(OptionName("max_blockers"), blockers, 0, _MOST_BLOCKERS)
    possible = _symmetries(options.symmetry, limits)
    return Scope(
        rules,
        replace(limits, cells=cells, blockers=blockers),
        distinct_symmetries(possible, limits),
        _box(options.box, cells, is_free),
        _in_words(possible),
    )


def distinct_symmetries(symmetries: list[int], limits: Limits) -> tuple[int, ...]:
    """A quarter turn makes one mirror of the other, if the masks allow it."""
    if MIRROR in symmetries and any(is_swapped for _, is_swapped in turns_of(limits)):
        return tuple(each for each in symmetries if each != ROW_MIRROR)
    return tuple(symmetries)


def keeps_symmetry(symmetry: int, limits: Limits) -> bool:
    """Whether a symmetric layout's run stays symmetric among the blocks that are there."""
    return turned((symmetry, False), limits.mask.blockers) == limits.mask.blockers


def room_with_symmetry(symmetry: int, limits: Limits) -> int:
    """How many squares can take a cell together with their images."""
    return len(limits.cell_squares & turned((symmetry, False), limits.cell_squares))


def _symmetries(name: str, limits: Limits) -> list[int]:
    wanted = [MIRROR, ROW_MIRROR, HALF_TURN] if name == "any" else [SYMMETRIES.index(name)]
    possible = [each for each in wanted if keeps_symmetry(each, limits)]
    if not possible:
        template = (
            "the blocks that are there already do not have that symmetry, so no run has it. "
            "Set {--symmetry} to none."
        )
        raise InputError(say(template), option="mask")
    if all(room_with_symmetry(x, limits) < FEWEST_THAT_MATTER for x in possible):
        template = (
            "your masks leave no room for cells with that symmetry. Set {--symmetry} to none."
        )
        raise InputError(say(template), option="symmetry")
    return possible


def _box(given: int | None, cells: int, is_free: bool) -> int:
    if cells <= (_MOST_WITHOUT_SYMMETRY if is_free else _MOST_ANYWHERE):
        return given or SIZE
    box = given or _USUAL_BOX
    pairs, singles = (0, box * box) if is_free else (box * (box // 2), box)
    patterns = sum(
        math.comb(pairs, some) * math.comb(singles, others)
        for some in range(min(pairs, cells // 2) + 1)
        for others in range(min(singles, cells - 2 * some) + 1)
    )
    if patterns > _MOST_IN_A_BOX:
        template = (
            "so many cells have more starts than can be listed. Lower {--max-cells} or {--box}."
        )
        raise InputError(say(template))
    return box


def _in_words(symmetries: list[int]) -> str:
    if symmetries == [ASYMMETRIC]:
        return "all layouts, with or without symmetry"
    lines = [x for each, x in ((MIRROR, "column"), (ROW_MIRROR, "row")) if each in symmetries]
    ways = [f"mirrored about the flower's {' or '.join(lines)}"] if lines else []
    if HALF_TURN in symmetries:
        ways.append("the same after a half turn")
    return f"layouts that are {', or '.join(ways)}"
