"""`--exhaustive`: searches a family of layouts completely, and says just what that proves."""

import math
from dataclasses import replace
from typing import Any

from minmaxer.files.errors import InputError
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import whole_number
from minmaxer.games.dandelifeon.command import OptimizeOptions
from minmaxer.games.dandelifeon.exhaustive import new_tree, search_start
from minmaxer.games.dandelifeon.front import Work
from minmaxer.games.dandelifeon.model import SIZE
from minmaxer.games.dandelifeon.proof import Finding, Proof
from minmaxer.games.dandelifeon.starts import (
    USUAL_BLOCKERS,
    USUAL_CELLS,
    count_patterns,
    is_symmetric,
    mirrored_starts,
)
from minmaxer.games.dandelifeon.tables import (
    CELLS,
    MIRROR,
    ROW_MIRROR,
    Tables,
    tables_for,
)
from minmaxer.games.dandelifeon.task import LayoutSearch
from minmaxer.games.tasks import Answer, ExhaustiveTask
from minmaxer.jit import Array, Entry, new_record
from minmaxer.jit.plane import Plane, store_plane
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import Interrupt, deferred_interrupt
from minmaxer.run.progress import OnProgress, Phase, Progress
from minmaxer.run.stratified import StratifiedSampling

_MOST_BLOCKERS = 16
_MOST_STARTS = 5_000_000


class _Searcher:
    """Searches a batch of starts, on one thread."""

    def __init__(self, tables: Tables, starts: list[list[Plane]]) -> None:
        self.tree, self.work, self._starts = new_tree(tables), new_record(Work), starts
        self._search = Entry(search_start, self.tree, self.work)
        self.interrupt, self.gave_up = Interrupt(), False

    def __call__(self, stratum: int, first: int, count: int) -> Array:
        self.tree.hits[:] = 0
        for cells in self._starts[stratum][first : first + count]:
            store_plane(self.tree.build, CELLS, cells)
            while not (self.gave_up or self._search()):
                self.gave_up = self.interrupt.requested
        return self.tree.hits.flatten()


def open_search(options: OptimizeOptions) -> "ExhaustiveSearch | LayoutSearch":
    return ExhaustiveSearch(options) if options.exhaustive else LayoutSearch(options)


class ExhaustiveSearch(ExhaustiveTask):
    """The task of `--exhaustive`: every mirrored layout within the limits."""

    def __init__(self, options: OptimizeOptions) -> None:
        cells = options.max_cells or USUAL_CELLS
        blockers = USUAL_BLOCKERS if options.max_blockers is None else options.max_blockers
        whole_number(OptionName("max_blockers"), blockers, 0, _MOST_BLOCKERS)
        self._task = LayoutSearch(replace(options, max_cells=cells, max_blockers=blockers))
        self._box = options.box
        if not is_symmetric(self._task.limits.mask, MIRROR):
            cause = say("{--exhaustive} needs a mask that is mirrored about the flower's column.")
            raise InputError(cause, option="mask")
        if SIZE * count_patterns(self._box, cells) > _MOST_STARTS:
            template = (
                "that family has more starts than the limit of {most:,}. "
                "Lower {--max-cells} or {--box}."
            )
            raise InputError(say(template, most=_MOST_STARTS))

    def search(
        self, config: SearchConfig, on_progress: OnProgress
    ) -> tuple[Answer, dict[str, Any]]:
        task, limits = self._task, self._task.limits
        tables = tables_for(task.version.rules, limits)
        flips = is_symmetric(limits.mask, ROW_MIRROR)
        starts = [
            list(mirrored_starts(x, self._box, limits.mask)) for x in range(1, limits.cells + 1)
        ]
        searchers = [_Searcher(tables, starts) for _ in range(config.pool.threads)]
        shape, findings, timed_out = searchers[0].tree.hits.shape, [], False
        with deferred_interrupt() as interrupt:

            def watch(state: Progress) -> None:
                nonlocal timed_out
                if state.seconds > config.time:
                    timed_out = True
                    interrupt.request()
                if on_progress:
                    on_progress(replace(state, phase=Phase.SEARCHING))

            for searcher in searchers:
                searcher.interrupt = interrupt
            sampling = StratifiedSampling(
                searchers, len(starts), math.prod(shape), config.pool, interrupt, watch
            )
            for stratum, group in enumerate(starts):
                sampling.take([len(x) * (at <= stratum) for at, x in enumerate(starts)])
                if sampling.taken[stratum] < len(group) or any(x.gave_up for x in searchers):
                    break
                hits = sampling.tallies[stratum].reshape(shape)
                findings.append(Finding.from_hits(stratum + 1, len(group), hits))
        layouts = sum(int(each.tree.walk.layouts) for each in searchers)
        proof = Proof(task.version.rules, limits, self._box, flips, findings, layouts)
        answer = task.answer_from([each.work for each in searchers], [], proof)
        stop = "algorithm" if proof.is_complete else "time" if timed_out else "interrupt"
        record = {"evaluations": layouts, "seconds": round(sampling.seconds, 4), "stopped_by": stop}
        return replace(answer, interrupted=stop == "interrupt"), record
