"""Layouts, and the rules of each version of the game."""

from dataclasses import dataclass
from typing import TypeAlias

Square: TypeAlias = tuple[int, int]  # column and row

SIZE, MIDDLE = 25, 12
FLOWER = (MIDDLE, MIDDLE)
FIELD = frozenset((x, y) for x in range(SIZE) for y in range(SIZE))
CENTRE = frozenset((MIDDLE + x, MIDDLE + y) for x in (-1, 0, 1) for y in (-1, 0, 1))
EDGE = frozenset((x, y) for x, y in FIELD if {x, y} & {0, SIZE - 1})

SYMMETRIES = ("none", "mirror", "row-mirror", "half-turn")  # bit 0 flips x, and bit 1 flips y

MOST_HARVESTED = 6  # no more cells can enter an empty ring at once
FEWEST_CELLS = 4  # three stay in place or die, whatever the blockers
STORE = 50_000  # mana that the flower holds
SECONDS_A_STEP = 0.5
NEVER = 10**9


@dataclass(frozen=True)
class Layout:
    """The squares on which cell blocks and blockers are placed."""

    cells: frozenset[Square] = frozenset()
    blockers: frozenset[Square] = frozenset()
    unusable: frozenset[Square] = frozenset()  # in a mask: nothing may be placed there


@dataclass(frozen=True)
class RuleSet:
    """How the flower behaves in one range of Botania's versions."""

    name: str
    mana_per_age: int = 60
    oldest_paid: int = 100
    last_survival: int = NEVER  # after this step cells are still born, but none survives
    first_step_pays: bool = False  # or else the centre is erased, and the run goes on
    deletes_blocks: bool = False  # a harvest takes ring blockers, and even the flower
    pays_air_only: bool = False
    reads_border: bool = False  # a cell one square beyond the board counts as a neighbour

    def mana(self, cells: int, step: int) -> int:
        return min(STORE, cells * self.mana_per_age * min(step, self.oldest_paid))

    @property
    def best_step(self) -> int:
        """The earliest that can pay the most."""
        return min(self.oldest_paid, -(-STORE // self.mana(MOST_HARVESTED, 1)))


RULE_SETS = {
    each.name: each
    for each in (
        RuleSet("1.7", mana_per_age=150, oldest_paid=NEVER, last_survival=60),
        RuleSet("1.10"),
        # These cap the age that a block stores at 100, but pay for the age before capping.
        RuleSet(
            "1.20", oldest_paid=101, first_step_pays=True, deletes_blocks=True, reads_border=True
        ),
        RuleSet(
            "1.21", oldest_paid=101, first_step_pays=True, pays_air_only=True, reads_border=True
        ),
    )
}


@dataclass(frozen=True)
class Version:
    """A Minecraft version, and the rules that its Botania has."""

    minecraft: str
    minor: int  # the 16 of 1.16.5
    rules: RuleSet
    notes: tuple[str, ...] = ()
