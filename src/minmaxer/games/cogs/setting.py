"""One player's cogs, objective and limits, and the way between their terms and the search's."""

from minmaxer.games.cogs.builds import starting_build
from minmaxer.games.cogs.command import LimitedOptions
from minmaxer.games.cogs.formats import read_workshop
from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.limits import Limits, limits_for
from minmaxer.games.cogs.model import SLOTS, Layout, Workshop
from minmaxer.games.cogs.objectives import Objective, objective_for
from minmaxer.games.cogs.searches import Searcher
from minmaxer.games.cogs.tables import origins_of, set_objective, tables_for
from minmaxer.games.cogs.totals import Totals, totals_of
from minmaxer.jit import Array, duplicate


class Setting:
    """It never changes, so threads may share it."""

    def __init__(
        self, workshop: Workshop, objective: Objective, limits: Limits, classic: bool = False
    ) -> None:
        self.workshop, self.objective, self.limits = workshop, objective, limits
        self.origins = origins_of(workshop, limits)
        tables = tables_for(workshop, self.origins, objective, limits, classic)
        self.game = Cogs(tables, starting_build(tables))

    def searcher(
        self, seed: int, objective: Objective | None = None, most_swaps: int | None = None
    ) -> Searcher:
        """For this setting, or with another objective or a lower limit on swaps."""
        tables = duplicate(self.game.tables)
        if objective is not None:
            set_objective(tables, objective)
        if most_swaps is not None:
            tables.counts_swaps, tables.most_swaps = True, most_swaps
        return Searcher(Cogs(tables, self.game.start), seed)

    def layout_of(self, build: Array) -> Layout:
        return tuple(self.origins[item] for item in build[:SLOTS])

    def totals_of(self, build: Array) -> Totals:
        return totals_of(self.workshop, self.layout_of(build))


def read_setting(options: LimitedOptions, classic: bool = False) -> Setting:
    workshop = read_workshop(options.file, options.locked)
    objective = objective_for(
        workshop, options.objective, options.weights, options.floor, options.shares
    )
    limits = limits_for(workshop, options.pin, options.max_characters, options.max_swaps)
    return Setting(workshop, objective, limits, classic)
