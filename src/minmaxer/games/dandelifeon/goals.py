"""Each new build gets a goal: the most cells and blockers that it may ever have.

Goals lie just beyond the front, so no time goes to layouts that could not join it. That works much
better than a price on each block, which draws the search toward boards that do nothing.
"""

from minmaxer.games.dandelifeon.front import Work
from minmaxer.games.dandelifeon.model import FEWEST_CELLS
from minmaxer.games.dandelifeon.tables import Tables
from minmaxer.jit import inline, kernel
from minmaxer.search.chain import Chain, below

_AMPLE_BLOCKERS = 14
_SHORT_RUN, _MORE_CELLS = 30, 14  # steps, and the most cells that it adds
_FOR_THE_BEST = 75  # percent of the goals. The others fill in the rest of the front


@kernel
def new_goal(tables: Tables, work: Work, chain: Chain) -> tuple[int, int]:
    blockers = min(tables.most_blockers, _AMPLE_BLOCKERS)
    cells = _fewest_cells(work, tables.most_blockers)
    if work.mana < tables.top_mana and (work.mana == 0 or below(chain, 4)):
        # A short run has no time to grow, and so needs more cells than a long one.
        cells = _ample_cells(blockers)
        if tables.most_steps < _SHORT_RUN:
            cells += below(chain, _MORE_CELLS)
            blockers = below(chain, 1 + blockers) if below(chain, 2) else 0
    elif below(chain, 100) >= _FOR_THE_BEST:
        blockers = below(chain, max(1, _fewest_blockers(work, cells)))
        cells = min(_fewest_cells(work, blockers) - 1, _ample_cells(blockers))
    elif cells > FEWEST_CELLS and below(chain, 4):
        cells = FEWEST_CELLS if blockers > 8 and below(chain, 2) else cells - 1
    else:
        blockers = max(0, _fewest_blockers(work, cells) - 1 - below(chain, 2))
        cells -= tables.most_blockers == 0
    return min(max(cells, FEWEST_CELLS), tables.most_cells), blockers


@inline
def _ample_cells(blockers: int) -> int:
    return max(8, 26 - 3 * blockers)


@inline
def _fewest_cells(work: Work, blockers: int) -> int:
    fewest = 1000
    for index in range(work.entries):
        if work.front[index].blockers <= blockers:
            fewest = min(fewest, work.front[index].cells)
    return fewest


@inline
def _fewest_blockers(work: Work, cells: int) -> int:
    fewest = 1000
    for index in range(work.entries):
        if work.front[index].cells <= cells:
            fewest = min(fewest, work.front[index].blockers)
    return fewest
