"""What an exhaustive search has shown, and of which layouts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from minmaxer.games.dandelifeon.model import MOST_HARVESTED, Layout, RuleSet
from minmaxer.games.dandelifeon.tables import Limits
from minmaxer.jit import Array
from minmaxer.report.figures import count


@dataclass(frozen=True)
class Finding:
    """What is proved of all the family's layouts with this many cells."""

    cells: int
    starts: int
    fewest_blockers: int | None  # for full mana
    layouts_by_step: dict[str, int]  # with that many

    @staticmethod
    def from_hits(cells: int, starts: int, hits: Array) -> "Finding":
        for blockers in np.flatnonzero(hits.any(axis=1)).tolist():
            by_step = {str(step): x for step, x in enumerate(hits[blockers].tolist()) if x}
            return Finding(cells, starts, blockers, by_step)
        return Finding(cells, starts, None, {})


@dataclass(frozen=True)
class Proof:
    """The findings of an exhaustive search, and the family of layouts that they hold for."""

    rules: RuleSet
    limits: Limits
    box: int
    counts_flips_once: bool
    findings: Sequence[Finding]  # for 1, 2, 3... cells, as far as the search was completed
    layouts: int

    @property
    def is_complete(self) -> bool:
        return len(self.findings) == self.limits.cells

    @property
    def full_mana(self) -> int:
        return self.rules.mana(MOST_HARVESTED, self.limits.steps)

    @property
    def family(self) -> str:
        masked = " and your mask" if self.limits.mask != Layout() else ""
        return (
            f"layouts that are mirrored about the flower's column, with an empty ring, at most "
            f"{count(len(self.findings), 'cell')} inside one {self.box} x {self.box} box on that "
            f"column, at most {count(self.limits.blockers, 'blocker')} and a harvest by step "
            f"{self.limits.steps}, under the {self.rules.name} rules{masked}"
        )

    @property
    def statement(self) -> str:
        if not self.findings:
            return "The search was stopped, and proves nothing."
        claims = [
            f"{count(each.cells, 'cell')} need {count(each.fewest_blockers, 'blocker')}"
            for each in self.findings
            if each.fewest_blockers is not None
        ]
        claim = f"for {self.full_mana:,} mana, {', '.join(claims)}, and no other number of cells"
        proved = f"{claim} will do" if claims else f"none pays {self.full_mana:,} mana"
        statement = f"Proved for {self.family}: {proved}. Nothing is proved of other layouts."
        return statement if self.is_complete else f"The search was stopped early. {statement}"
