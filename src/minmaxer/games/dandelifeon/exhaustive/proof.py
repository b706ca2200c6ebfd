"""What an exhaustive search has shown, and of which layouts."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from minmaxer.games.dandelifeon.exhaustive.ledger import Ledger
from minmaxer.games.dandelifeon.exhaustive.scope import FEWEST_THAT_MATTER, Scope
from minmaxer.games.dandelifeon.model import FEWEST_CELLS, MOST_HARVESTED, SIZE
from minmaxer.report.content import Table
from minmaxer.report.figures import count


@dataclass(frozen=True)
class Finding:
    """What is proved of the layouts with this many cells."""

    cells: int
    starts: int
    fewest_blockers: int | None  # for full mana
    layouts_by_step: dict[str, int]  # that were found with that many


@dataclass(frozen=True)
class Proof:
    """The findings of an exhaustive search, and the layouts that they hold for."""

    scope: Scope
    ledger: Ledger

    @property
    def is_complete(self) -> bool:
        return len(self.findings) == self.scope.limits.cells

    @property
    def findings(self) -> list[Finding]:
        """For 1, 2, 3... cells, as far as they are settled."""
        ledger, limits = self.ledger, self.scope.limits
        findings = [Finding(cells, 0, None, {}) for cells in range(1, FEWEST_THAT_MATTER)]
        for cells in range(FEWEST_THAT_MATTER, limits.cells + 1):
            if not ledger.is_settled(cells, limits.blockers):
                break
            steps = Counter(x.steps for x in ledger.of_full_mana if len(x.cells) == cells)
            by_step = {str(step): steps[step] for step in sorted(steps)}
            starts = ledger.reached[cells].starts if cells in ledger.reached else 0
            findings.append(Finding(cells, starts, ledger.fewest_blockers(cells), by_step))
        return findings

    @property
    def bound(self) -> int | None:
        """On the mana of all layouts within the limits, if every one of them has been played."""
        ledger, scope = self.ledger, self.scope
        if not (self.is_complete and scope.is_everything) or ledger.of_full_mana:
            return None
        most = ledger.best.mana if ledger.best else 0
        if scope.limits.cells < 2 * FEWEST_THAT_MATTER:
            return most
        # Two groups of three that never meet are not played. Any harvest of theirs is by step 2.
        return max(most, scope.rules.mana(MOST_HARVESTED, min(2, scope.limits.steps)))

    @property
    def statement(self) -> str:
        scope, claims = self.scope, []
        for cells in self._counts():
            needed = self._blockers_needed(cells)
            noun = "blocker" if needed.split()[-1] == "1" else "blockers"
            claims.append(f"{cells} cells need {needed} {noun}")
        if not claims:
            return "The search was stopped too soon to prove anything."
        proved = f"for {scope.full_mana:,} mana, {', '.join(claims)}"
        if self.is_complete and not self.ledger.of_full_mana:
            most = f"{scope.limits.cells} cells and {count(scope.limits.blockers, 'blocker')}"
            proved = f"with at most {most}, none pays {scope.full_mana:,} mana"
        statement = f"Proved for {self._layouts()}: {proved}."
        if not scope.is_everything:
            statement += " Nothing is proved of other layouts."
        return statement if self.is_complete else f"The search was stopped early. {statement}"

    def details(self) -> dict[str, Any]:
        reached = sorted(self.ledger.reached.items())
        return {
            "complete": self.is_complete,
            "statement": self.statement,
            "findings": list(map(asdict, self.findings)),
            "searched_up_to": {str(cells): each.blockers for cells, each in reached},
        }

    def table(self) -> Table:
        ledger, rows = self.ledger, []
        by_step = {each.cells: each.layouts_by_step for each in self.findings}
        for cells in self._counts():
            found = ", ".join(f"{x} on step {y}" for y, x in by_step.get(cells, {}).items())
            starts = f"{ledger.reached[cells].starts:,}" if cells in ledger.reached else ""
            rows.append((str(cells), starts, self._blockers_needed(cells), found))
        caption = (
            f"{count(ledger.layouts, 'layout')} were played in {ledger.seconds:,.1f} s. "
            "A layout counts once, however it is turned."
        )
        header = ("Cells", "Starts", "Fewest blockers", "Found with that many")
        return Table(
            f"What {self.scope.full_mana:,} mana takes", header, rows, caption, figures=True
        )

    def _blockers_needed(self, cells: int) -> str:
        """A range, where a layout of fewer cells has been found before these are settled."""
        found, too_few = self.ledger.fewest_blockers(cells), self.ledger.searched_up_to(cells)
        if found is None:
            return f"more than {too_few}"
        if self.ledger.is_settled(cells, self.scope.limits.blockers):
            return str(found)
        return f"{too_few + 1} {'or' if found == too_few + 2 else 'to'} {found}"

    def _counts(self) -> list[int]:
        """The numbers of cells that something is proved of."""
        ledger, counts = self.ledger, range(FEWEST_CELLS, self.scope.limits.cells + 1)
        return [x for x in counts if x in ledger.reached or ledger.fewest_blockers(x) == 0]

    def _layouts(self) -> str:
        scope, limits = self.scope, self.scope.limits
        where = "anywhere" if scope.box == SIZE else f"in one box of {scope.box} x {scope.box}"
        masked = ""
        if limits.is_masked:
            masked = " that your masks allow" if scope.box == SIZE else ", within your masks"
        edge = ", no cell ever on the edge" if limits.avoids_edge else ""
        return (
            f"{scope.told}, with the cells {where}{masked}{edge} and a harvest by step "
            f"{limits.steps}, under the {scope.rules.name} rules"
        )
