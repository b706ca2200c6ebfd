"""All that a command's options say about the flower, the limits and the objective."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.games.dandelifeon.command import (
    CELL_SECONDS,
    RESTART_SECONDS,
    STEPS_TO_SCORE,
    KnownOptions,
    LayoutOptions,
    OptimizeOptions,
    ScoreOptions,
)
from minmaxer.games.dandelifeon.farm import Farm
from minmaxer.games.dandelifeon.formats.boards import read_barred, read_mask
from minmaxer.games.dandelifeon.formats.exports import check_export
from minmaxer.games.dandelifeon.formats.versions import version_from
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import FEWEST_CELLS, Layout, RuleSet, Square, Version
from minmaxer.games.dandelifeon.replay import Replay, replay
from minmaxer.report.figures import count


@dataclass(frozen=True)
class Setting:
    """What layouts are played under, and judged by."""

    version: Version
    limits: Limits
    farm: Farm | None = None  # or else the objective is the mana of one run
    notes: Sequence[Words] = ()  # on the inputs

    @property
    def rules(self) -> RuleSet:
        return self.version.rules

    def play(self, layout: Layout) -> Replay:
        """Among the blocks that are there already."""
        whole = Layout(layout.cells, layout.blockers | self.limits.mask.blockers)
        return replay(whole, self.rules, self.limits.steps)

    def score(self, run: Replay) -> float:
        if self.farm:
            return self.farm.rate(run.mana, len(run.layout.cells), run.steps)
        return float(run.mana)

    def costs(self, run: Replay) -> tuple[int, int, int]:
        """The cells, the blockers to place, and the steps."""
        placed = run.layout.blockers - self.limits.mask.blockers
        return len(run.layout.cells), len(placed), run.steps

    def trespasses(self, layout: Layout) -> frozenset[Square]:
        """Its blocks on squares where they may not go."""
        placed = layout.blockers - self.limits.mask.blockers
        return layout.cells - self.limits.cell_squares | placed - self.limits.blocker_squares

    def is_valid(self, run: Replay) -> bool:
        limits, (cells, blockers, steps) = self.limits, self.costs(run)
        fits = cells <= limits.cells and blockers <= limits.blockers and steps <= limits.steps
        is_clear = not (limits.avoids_edge and run.step_at_edge is not None)
        return run.mana > 0 and fits and is_clear and not self.trespasses(run.layout)


def setting_of(options: LayoutOptions) -> Setting:
    version = version_from(options.rules)
    notes: list[Words] = list(version.notes)
    with about("export"):
        for path in options.export:
            check_export(path, version)
    with about("mask"):
        mask = Layout() if options.mask is None else read_mask(options.mask, notes.append)
    barred = {"cell_mask": frozenset[Square](), "blocker_mask": frozenset[Square]()}
    for name in barred:
        if source := getattr(options, name):
            with about(name):
                barred[name] = read_barred(source, notes.append)
    limits = Limits(STEPS_TO_SCORE, mask=mask)
    limits = replace(limits, no_cells=barred["cell_mask"], no_blockers=barred["blocker_mask"])
    if isinstance(options, ScoreOptions):
        limits = replace(limits, steps=options.max_steps)
    elif isinstance(options, KnownOptions):
        limits = replace(limits, avoids_edge=options.avoid_edge)
    elif isinstance(options, OptimizeOptions):
        limits = replace(
            limits,
            steps=options.max_steps or version.rules.best_step,
            cells=options.max_cells or limits.cells,
            blockers=limits.blockers if options.max_blockers is None else options.max_blockers,
            avoids_edge=options.avoid_edge,
        )
        _check_room(limits)
    farm = Farm(
        CELL_SECONDS if options.cell_time is None else options.cell_time,
        RESTART_SECONDS if options.restart_time is None else options.restart_time,
    )
    return Setting(version, limits, farm if options.objective == "farm" else None, notes)


def _check_room(limits: Limits) -> None:
    if (room := len(limits.cell_squares)) < FEWEST_CELLS - 1:
        off = " off the edge" if limits.avoids_edge else ""
        cause = (
            f"your masks leave {count(room, 'square')}{off} for cells, and fewer than 3 cells die."
        )
        raise InputError(cause, option="cell_mask" if limits.no_cells else "mask")
