"""What a layout may take, and where its blocks may go."""

from dataclasses import dataclass, field

from minmaxer.games.dandelifeon.model import EDGE, FIELD, FLOWER, SIZE, Layout, Square


@dataclass(frozen=True)
class Limits:
    """The most that a layout may take, and the squares that it may not use."""

    steps: int
    cells: int = SIZE * SIZE
    blockers: int = SIZE * SIZE  # that the player places
    mask: Layout = field(default_factory=Layout)
    no_cells: frozenset[Square] = frozenset()
    no_blockers: frozenset[Square] = frozenset()
    avoids_edge: bool = False  # no cell may ever be alive there

    @property
    def cell_squares(self) -> frozenset[Square]:
        return self._vacant - self.no_cells - (EDGE if self.avoids_edge else frozenset())

    @property
    def blocker_squares(self) -> frozenset[Square]:
        return self._vacant - self.no_blockers

    @property
    def masks(self) -> tuple[frozenset[Square], ...]:
        """All that tells one square from another, besides the flower and the edge."""
        return self.mask.blockers, self.mask.unusable | self.no_cells, FIELD - self.blocker_squares

    @property
    def is_masked(self) -> bool:
        return any(each - {FLOWER} for each in self.masks)

    @property
    def _vacant(self) -> frozenset[Square]:
        return FIELD - self.mask.blockers - self.mask.unusable - {FLOWER}
