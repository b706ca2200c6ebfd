"""Where a layout stands: against what is proved, and against the best layouts known."""

from dataclasses import dataclass
from typing import Any

from minmaxer.games.dandelifeon import bounds, known
from minmaxer.games.dandelifeon.formats.grids import rows_of
from minmaxer.games.dandelifeon.known import Rival
from minmaxer.games.dandelifeon.model import MOST_HARVESTED
from minmaxer.games.dandelifeon.replay import Replay
from minmaxer.games.dandelifeon.setting import Setting


@dataclass(frozen=True)
class Standing:
    """How near a layout comes to the best that is possible, and to the best that is known."""

    score: float
    bound: float  # on the score, within the limits
    is_bound_searched: bool  # it comes from playing every layout, and not from the rules alone
    fewest_cells: int  # that can pay as much
    fewest_blockers: int | None  # for as much from as many cells, as far as that is proved
    rivals: list[Rival]
    better: Rival | None  # the best of those that are within the limits and beat it
    equal: Rival | None

    @property
    def is_at_bound(self) -> bool:
        return self.score >= self.bound > 0

    def details(self, setting: Setting) -> dict[str, Any]:
        return {
            "bound": self.bound,
            "fewest_cells": self.fewest_cells,
            "fewest_blockers": self.fewest_blockers,
            "known": [self._of_rival(each, setting) for each in self.rivals],
        }

    def _of_rival(self, rival: Rival, setting: Setting) -> dict[str, Any]:
        costs = zip(("cells", "blockers", "steps"), setting.costs(rival.run), strict=True)
        return {
            "name": rival.known.name,
            "finder": rival.known.finder,
            "score": setting.score(rival.run),
            "mana": rival.run.mana,
            **dict(costs),
            "within_limits": rival.fits,
            "board": rows_of(rival.run.layout),
        }


def standing_of(run: Replay, setting: Setting, proved_bound: int | None = None) -> Standing:
    rules, rivals = setting.rules, list(known.rivals(setting))
    bound = bounds.most_score(rules, setting.limits.steps, setting.farm)
    fewest_blockers = None
    if run.mana >= rules.mana(MOST_HARVESTED, rules.best_step) and not setting.limits.mask.blockers:
        fewest_blockers = known.fewest_blockers(rules, len(run.layout.cells), run.steps)

    def rank(each: Replay) -> tuple[float, ...]:
        return -setting.score(each), *setting.costs(each)

    ranked = sorted((each for each in rivals if each.fits), key=lambda each: rank(each.run))
    return Standing(
        score=setting.score(run),
        bound=bound if proved_bound is None else float(proved_bound),
        is_bound_searched=proved_bound is not None,
        fewest_cells=bounds.fewest_cells(rules, run.mana),
        fewest_blockers=fewest_blockers,
        rivals=rivals,
        better=next((each for each in ranked if rank(each.run) < rank(run)), None),
        equal=next((each for each in ranked if rank(each.run) == rank(run)), None),
    )
