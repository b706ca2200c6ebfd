"""Each new build gets a goal: the most cells and blockers that it may ever have.

Goals lie just beyond the front, so no time goes to layouts that could not join it. That works much
better than a price on each block, which draws the search toward boards that do nothing.
"""

from minmaxer.games.dandelifeon.front import Work, worth_of
from minmaxer.games.dandelifeon.model import FEWEST_CELLS
from minmaxer.games.dandelifeon.tables import Tables
from minmaxer.jit import inline, kernel
from minmaxer.search.chain import Chain, below

_AMPLE_BLOCKERS = 14
_MANY = 1000  # more blocks than any layout has
_SHORT_RUN, _MORE_CELLS = 30, 14  # steps, and the most cells that it adds
_FOR_THE_BEST = 75  # percent of the goals. The others fill in the rest of the front


@kernel
def new_goal(tables: Tables, work: Work, chain: Chain) -> tuple[int, int]:
    blockers = min(tables.most_blockers, _AMPLE_BLOCKERS)
    cells = _fewest_cells(work, tables.most_blockers)
    if work.worth < tables.top_worth and (work.worth == 0 or below(chain, 4)):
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
    if tables.is_farm:
        cells = min(cells, _most_that_can_gain(tables, work))
    return min(max(cells, FEWEST_CELLS), tables.most_cells), blockers


@kernel
def beam_goal(tables: Tables, work: Work, chain: Chain) -> tuple[int, int]:
    """The same for a pass of the beam search, which needs many more blockers."""
    cells, _ = new_goal(tables, work, chain)
    if below(chain, 2):
        cells = FEWEST_CELLS
    blockers = tables.most_blockers
    if work.worth >= tables.top_worth:
        blockers = min(blockers, max(0, _fewest_blockers(work, cells) - 1))
    return cells, blockers


@inline
def _most_that_can_gain(tables: Tables, work: Work) -> int:
    """With more cells, even full mana would make a worse farm than the best so far."""
    cells = FEWEST_CELLS
    while (
        cells < _MANY
        and worth_of(tables, tables.top_mana, cells + 1, tables.most_steps) >= work.worth
    ):
        cells += 1
    return cells


@inline
def _ample_cells(blockers: int) -> int:
    return max(8, 26 - 3 * blockers)


@inline
def _fewest_cells(work: Work, blockers: int) -> int:
    fewest = _MANY
    for index in range(work.entries):
        if work.front[index].blockers <= blockers:
            fewest = min(fewest, work.front[index].cells)
    return fewest


@inline
def _fewest_blockers(work: Work, cells: int) -> int:
    fewest = _MANY
    for index in range(work.entries):
        if work.front[index].cells <= cells:
            fewest = min(fewest, work.front[index].blockers)
    return fewest
