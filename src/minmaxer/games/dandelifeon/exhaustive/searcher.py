"""Searches the layouts that have one first blocker. It runs on a thread, or on a cluster."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from minmaxer.games.dandelifeon import branches
from minmaxer.games.dandelifeon.branches import PLACED, Branch, Cursor
from minmaxer.games.dandelifeon.exhaustive.ledger import Played
from minmaxer.games.dandelifeon.exhaustive.starts import PlacedPatterns, blocker_groups
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import RuleSet, Square
from minmaxer.games.dandelifeon.tables import BLOCKERS, CELLS, SYMMETRY, image_of, tables_for
from minmaxer.games.dandelifeon.tree import BOARD, SEEN, UNTRIED, new_tree
from minmaxer.jit import Array, Entry, new_record, new_records
from minmaxer.jit.plane import WORDS, load_plane, plane_of, squares_of, store_plane

_LISTED_AT_A_TIME = 20_000
_MOST_PARENTS = 10_000  # more would have too many children to hold in memory
_FEWEST_FOR_TWO_LEVELS = 2  # blockers left after the second. With fewer, merging costs more


@dataclass(frozen=True)
class Share:
    """Some of the layouts of one symmetry: one in `parts` of those with this first blocker."""

    symmetry: int
    group: int | None  # of squares for the first blocker, or None for no blocker
    part: int
    parts: int


@dataclass
class Searched:
    """What came of some work on a share."""

    branch: int | None  # to go on from, or None at the end
    layouts: int = 0
    board_steps: int = 0
    found: list[Played] = field(default_factory=list)  # each better than the last, or of full mana


@dataclass(frozen=True)
class _Level:
    """Merged branches, and where each of those that were merged came from and went."""

    branches: Array
    origins: Array
    merged_into: Array


class Searcher:
    """For one number of cells. It can be pickled until it is first called."""

    def __init__(
        self, rules: RuleSet, limits: Limits, starts: Mapping[int, PlacedPatterns]
    ) -> None:
        self._rules, self._limits, self._starts = rules, limits, starts
        self._groups = {symmetry: blocker_groups(symmetry, limits) for symmetry in starts}
        self._entry: Entry | None = None
        self._listed: tuple[object, list[_Level]] = None, []
        self.must_stop: Callable[[], bool] = bool

    def __call__(
        self, blockers: int, work: Sequence[tuple[Share, int, int]], seconds: float
    ) -> list[Searched]:
        """Goes on with each share from a branch, for layouts that pay the wanted mana or more.

        When the time is up, it ends with that branch, and leaves out the shares after it.
        """
        self.prepare()
        self._tree.tables.most_blockers = blockers
        deadline, done, reached = time.perf_counter() + seconds, list[Searched](), 0
        for share, branch, wanted in work:
            done.append(self._search(share, branch, max(wanted, reached), deadline))
            reached = max([reached, *(self._beyond(each.mana) for each in done[-1].found)])
            if done[-1].branch is not None or time.perf_counter() > deadline or self.must_stop():
                break
        return done

    def prepare(self) -> None:
        """Compiles, if need be."""
        if self._entry is None:
            self._tree = new_tree(tables_for(self._rules, self._limits))
            self._cursor, self._first = new_record(Cursor), np.zeros(2 * WORDS, np.uint32)
            self._buffer = new_records(Branch, _LISTED_AT_A_TIME)
            starts = next(iter(self._starts.values())).arrays
            arguments = self._tree, self._cursor, self._first, starts, self._buffer, self._buffer
            self._entry = Entry(branches.work_on, *arguments)

    def _search(self, share: Share, branch: int, wanted: int, deadline: float) -> Searched:
        cursor, walk, levels = self._cursor, self._tree.walk, self._levels_of(share)
        if not levels:
            return Searched(branch)
        listed, done = levels[-1].branches, Searched(None)
        first, cursor.stride = (0, 1) if share.group is None else (share.part, share.parts)
        cursor.at, cursor.end, cursor.is_within = max(first, branch), len(listed), False
        cursor.wanted, walk.layouts, walk.board_steps = wanted, 0, 0
        while cursor.at < cursor.end:
            self._work(branches.SEARCH, share, listed)
            if cursor.promise >= cursor.wanted:
                for each in self._layouts_behind(share, levels):
                    if each.mana >= cursor.wanted:
                        done.found.append(each)
                        cursor.wanted = self._beyond(each.mana)
            if self.must_stop():
                walk.layouts = cursor.layouts_before if cursor.is_within else walk.layouts
                break
            if time.perf_counter() > deadline:
                cursor.end = min(cursor.end, cursor.at + cursor.is_within)
        branch_left = int(cursor.at) if cursor.at < len(listed) else None
        return Searched(branch_left, int(walk.layouts), int(walk.board_steps), done.found)

    def _beyond(self, mana: int) -> int:
        return min(mana + 1, int(self._tree.tables.top_mana))

    def _layouts_behind(self, share: Share, levels: Sequence[_Level]) -> Iterable[Played]:
        """Plays the blockers of the last layout with the cells of each of its branch's origins."""
        build, walk, numbers = self._tree.build, self._tree.walk, np.array([self._cursor.at])
        for level in reversed(levels):
            numbers = np.unique(level.origins[np.isin(level.merged_into, numbers)])
        blockers = frozenset(squares_of(load_plane(build, BLOCKERS)))
        for number in numbers.tolist():
            for cells in self._starts[share.symmetry].cells_of(number):
                if not cells & blockers:
                    store_plane(build, CELLS, plane_of(cells))
                    self._work(branches.PLAY, share, self._buffer)
                    squares = tuple(sorted(cells)), tuple(sorted(blockers))
                    yield Played(*squares, int(walk.mana), int(walk.steps))

    def _levels_of(self, share: Share) -> list[_Level]:
        """Empty if it was stopped. The last share's are kept, as the next is often a part of it."""
        blockers = int(self._tree.tables.most_blockers)
        key = blockers, share if share.group is None else replace(share, part=0)
        self._tree.build[SYMMETRY] = share.symmetry
        if self._listed[0] != key:
            levels = self._list_levels(share, blockers)
            if self.must_stop():
                return []
            self._listed = key, levels
        return self._listed[1]

    def _list_levels(self, share: Share, blockers: int) -> list[_Level]:
        count, first, later = len(self._starts[share.symmetry]), set[Square](), set[Square]()
        numbers = range(count * share.part // share.parts, count * (share.part + 1) // share.parts)
        if share.group is not None:
            groups, numbers = self._groups[share.symmetry][share.group :], range(count)
            first = {min(groups[0]), image_of(share.symmetry, *min(groups[0]))}
            later = later.union(*groups) - first
        store_plane(self._first, branches.FIRST_BLOCKER, plane_of(first))
        store_plane(self._first, branches.LATER_BLOCKERS, plane_of(later))
        if len(first) > blockers:
            numbers = range(0)
        listed = self._list(branches.LIST_FIRST, share, self._buffer, numbers)
        if blockers == len(first):
            return [_Level(listed, listed["origin"], np.arange(len(listed)))]
        # After this step cells no longer survive, so the same board fares differently later.
        is_timed = self._limits.steps > self._rules.last_survival
        levels = [_merged(listed, is_timed)]
        parents, blockers_each = levels[0].branches, 2 if share.symmetry else 1
        if (
            blockers >= (2 + _FEWEST_FOR_TWO_LEVELS) * blockers_each
            and len(parents) < _MOST_PARENTS
        ):
            children = self._list(branches.LIST_NEXT, share, parents, range(len(parents)))
            levels.append(_merged(children, is_timed))
        return levels

    def _list(self, task: int, share: Share, source: Array, numbers: range) -> Array:
        cursor, parts = self._cursor, [self._buffer[:0]]
        cursor.at, cursor.end = numbers.start, numbers.stop
        while cursor.at < cursor.end and not self.must_stop():
            cursor.listed = 0
            self._work(task, share, source)
            parts.append(self._buffer[: cursor.listed].copy())
        return np.concatenate(parts, dtype=self._buffer.dtype)

    def _work(self, task: int, share: Share, source: Array) -> None:
        assert self._entry
        self._cursor.task = task
        self._entry(self._starts[share.symmetry].arrays, source, self._buffer)


def _merged(listed: Array, is_timed: bool) -> _Level:
    planes = listed["planes"].reshape(len(listed), PLACED + 1, WORDS)
    steps = (listed["step"] * is_timed).astype("<u4")[:, np.newaxis]
    keys = np.hstack([planes[:, BOARD], planes[:, PLACED], steps])
    as_bytes = keys.view(np.dtype((np.void, keys.shape[1] * keys.itemsize))).ravel()
    _, firsts, merged_into = np.unique(as_bytes, return_index=True, return_inverse=True)
    merged, order = listed[firsts], np.argsort(merged_into, kind="stable")
    if len(listed):
        runs = np.searchsorted(merged_into[order], np.arange(len(merged)))
        own = merged["planes"]
        for plane, merge in ((SEEN, np.bitwise_and), (UNTRIED, np.bitwise_or)):
            own[:, plane * WORDS : (plane + 1) * WORDS] = merge.reduceat(planes[order, plane], runs)
        merged["step"] = np.minimum.reduceat(listed["step"][order], runs)
        merged["latest"] = np.maximum.reduceat(listed["latest"][order], runs)
    return _Level(merged, listed["origin"].copy(), merged_into)
