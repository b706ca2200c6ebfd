"""`--exhaustive`: searches a family of layouts completely, and says just what that proves."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from minmaxer.files.errors import InputError
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import whole_number
from minmaxer.games.dandelifeon.command import OptimizeOptions
from minmaxer.games.dandelifeon.exhaustive import new_tree, search_start
from minmaxer.games.dandelifeon.front import Work
from minmaxer.games.dandelifeon.model import CENTRE, MIDDLE, SIZE, Layout, Square
from minmaxer.games.dandelifeon.proof import Finding, Proof
from minmaxer.games.dandelifeon.tables import (
    CELLS,
    MIRROR,
    ROW_MIRROR,
    Tables,
    image_of,
    tables_for,
)
from minmaxer.games.dandelifeon.task import LayoutSearch
from minmaxer.games.tasks import Answer, ExhaustiveTask
from minmaxer.jit import Array, Entry, new_record
from minmaxer.jit.plane import Plane, plane_of, store_plane
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import Interrupt, deferred_interrupt
from minmaxer.run.progress import OnProgress, Phase, Progress
from minmaxer.run.stratified import StratifiedSampling

_USUAL_CELLS, _USUAL_BLOCKERS = 4, 7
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
        cells = options.max_cells or _USUAL_CELLS
        blockers = _USUAL_BLOCKERS if options.max_blockers is None else options.max_blockers
        whole_number(OptionName("max_blockers"), blockers, 0, _MOST_BLOCKERS)
        self._task = LayoutSearch(replace(options, max_cells=cells, max_blockers=blockers))
        self._box = options.box
        if not _is_symmetric(self._task.limits.mask, MIRROR):
            cause = say("{--exhaustive} needs a mask that is mirrored about the flower's column.")
            raise InputError(cause, option="mask")
        if SIZE * _patterns(self._box, cells) > _MOST_STARTS:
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
        flips = _is_symmetric(limits.mask, ROW_MIRROR)
        starts = [list(self._starts(cells, flips)) for cells in range(1, limits.cells + 1)]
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

    def _starts(self, cells: int, flips: bool) -> Iterator[Plane]:
        """With `flips`, only one of each two that are the same upside down."""
        mask, reach = self._task.limits.mask, self._box // 2
        barred = plane_of(CENTRE | mask.blockers | mask.unusable)
        axis = [(MIDDLE, y) for y in range(self._box)]
        side = [(MIDDLE - x, y) for x in range(1, reach + 1) for y in range(self._box)]
        for pairs in range(cells // 2 + 1):
            for left in combinations(side, pairs):
                for middle in combinations(axis, cells - 2 * pairs):
                    pattern = [*left, *middle, *(image_of(MIRROR, *square) for square in left)]
                    yield from (x for x in _placed(pattern, flips) if not x & barred)


def _placed(pattern: list[Square], flips: bool) -> Iterator[Plane]:
    """At every height. A pattern with an empty first row is another one, placed lower."""
    rows = [y for _, y in pattern]
    if min(rows) == 0:
        for top in range(SIZE - max(rows)):
            upright = plane_of((x, top + y) for x, y in pattern)
            if not flips or upright <= plane_of((x, SIZE - 1 - top - y) for x, y in pattern):
                yield upright


def _patterns(box: int, most_cells: int) -> int:
    return sum(
        math.comb(box * (box // 2), pairs) * math.comb(box, singles)
        for pairs in range(most_cells // 2 + 1)
        for singles in range(min(box, most_cells - 2 * pairs) + 1)
    )


def _is_symmetric(mask: Layout, symmetry: int) -> bool:
    parts = (mask.blockers, mask.unusable)
    return all({image_of(symmetry, *square) for square in part} == part for part in parts)
