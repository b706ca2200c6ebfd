"""How far an exhaustive search has come. It is plain data, which a checkpoint stores."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from minmaxer.games.dandelifeon.model import SIZE, Layout

# Names the order of a stage's shares and of their branches. Raise it with any change to either:
# a stage that was begun in another order is begun again.
ORDER = 1

_Coordinate: TypeAlias = Annotated[int, Meta(ge=0, lt=SIZE)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**62)]


class Played(Struct, frozen=True, order=True):
    """A layout, without the mask's blocks, and its harvest."""

    cells: tuple[tuple[_Coordinate, _Coordinate], ...]
    blockers: tuple[tuple[_Coordinate, _Coordinate], ...]
    mana: _Count
    steps: _Count

    @property
    def layout(self) -> Layout:
        return Layout(frozenset(self.cells), frozenset(self.blockers))


class Reached(Struct):
    """The last stage that was completed for one number of cells."""

    blockers: _Count
    starts: _Count
    layouts: _Count


class Stage(Struct):
    """The search of all layouts with so many cells, and up to so many blockers."""

    cells: _Count
    blockers: _Count
    parts: Annotated[int, Meta(ge=1, le=4096)]  # of each first blocker's layouts
    shares: _Count
    pending: dict[_Count, _Count]  # by a share's number, the branch to go on from
    layouts: _Count = 0
    seconds: float = 0.0
    order: int = ORDER


class Ledger(Struct):
    """All that has been searched and found."""

    reached: dict[_Count, Reached] = {}  # by the number of cells
    stage: Stage | None = None
    best: Played | None = None
    # Its cells, blockers and share. Of layouts that pay the same, the first in this order counts.
    best_place: tuple[_Count, _Count, _Count] = (0, 0, 0)
    of_full_mana: list[Played] = []  # each in one of its turns
    layouts: _Count = 0
    board_steps: _Count = 0
    seconds: float = 0.0

    def searched_up_to(self, cells: int) -> int:
        """The blockers of the last complete stage, or -1."""
        return self.reached[cells].blockers if cells in self.reached else -1

    def fewest_blockers(self, cells: int) -> int | None:
        """For full mana, from that many cells or fewer."""
        found = (len(each.blockers) for each in self.of_full_mana if len(each.cells) <= cells)
        return min(found, default=None)

    def is_settled(self, cells: int, most_blockers: int) -> bool:
        """Whether the fewest blockers are known for that many cells, or known to be too many."""
        fewest = self.fewest_blockers(cells)
        return self.searched_up_to(cells) >= (most_blockers if fewest is None else fewest - 1)
