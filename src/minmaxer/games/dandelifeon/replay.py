"""One layout's run with every board on the way. It is interpreted, so it starts at once."""

from dataclasses import dataclass
from functools import cache

from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import CENTRE, EDGE, FLOWER, Layout, RuleSet, Square
from minmaxer.games.dandelifeon.rules import due_on, is_harvest, mana_for, paid_squares
from minmaxer.games.dandelifeon.tables import OPEN, Tables, tables_for
from minmaxer.jit.plane import Plane, load_plane, plane_of, squares_of

_EDGE = plane_of(EDGE)


@dataclass(frozen=True)
class Replay:
    """A layout's run, step by step, and how it ended."""

    layout: Layout
    boards: list[Plane]  # at the start, and after each step that was not the harvest
    end: str  # harvest, extinct or limit
    mana: int = 0
    paid: frozenset[Square] = frozenset()
    deleted: frozenset[Square] = frozenset()  # blockers, or the flower

    @property
    def steps(self) -> int:
        return len(self.boards) - (self.end != "harvest")

    @property
    def repeats(self) -> bool:
        return self.end == "limit" and self.boards[-1] in self.boards[:-1]

    @property
    def step_at_edge(self) -> int | None:
        """The first after which a cell is alive on the board's outermost squares."""
        return next((step for step, board in enumerate(self.boards) if board & _EDGE), None)


@cache
def _tables(rules: RuleSet) -> Tables:
    return tables_for(rules, Limits(rules.best_step))


def replay(layout: Layout, rules: RuleSet, most_steps: int) -> Replay:
    tables, blockers = _tables(rules), plane_of(layout.blockers)
    free, boards = load_plane(tables.planes, OPEN) & ~blockers, [plane_of(layout.cells)]
    for step in range(1, most_steps + 1):
        due = due_on(tables, boards[-1], step)
        if is_harvest(tables, due, step):
            paid = paid_squares(tables, due, boards[-1], blockers)
            hit = CENTRE.intersection(squares_of(due)) & (layout.blockers | {FLOWER})
            mana, squares = int(mana_for(tables, paid, step)), frozenset(squares_of(paid))
            return Replay(
                layout,
                boards,
                "harvest",
                mana,
                squares,
                hit if rules.deletes_blocks else frozenset(),
            )
        boards.append(due & free)
        if not boards[-1]:
            return Replay(layout, boards, "extinct")
    return Replay(layout, boards, "limit")
