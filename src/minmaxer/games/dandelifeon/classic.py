"""The board as hashcatHitman's bees search sees it: any square may be anything."""

from typing import NamedTuple

from minmaxer.games.dandelifeon.front import Work, worth_of
from minmaxer.games.dandelifeon.game import rank
from minmaxer.games.dandelifeon.model import MIDDLE, SIZE
from minmaxer.games.dandelifeon.rules import run
from minmaxer.games.dandelifeon.squares import has, put, square_at
from minmaxer.games.dandelifeon.tables import BLOCKERS, CELLS, MIDDLE_NINE, Tables
from minmaxer.jit import Array, inline, kernel
from minmaxer.jit.plane import count_bits, is_empty, load_plane
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import Searchable

_SQUARES = SIZE * SIZE
_MOST_RING_BLOCKERS = 2


class _Fields(NamedTuple):
    """The data that `Classic` is compiled with."""

    tables: Tables
    placeable: Array  # a plane for cells and one for blockers. Here they include the ring


class Classic(_Fields, Searchable):
    """The scorer and moves of `--classic`, for the algorithms."""

    __slots__ = ()

    def randomize(self, build: Array, work: Work, chain: Chain) -> None:
        _fill(self.placeable, build, chain)

    def mutate(self, build: Array, work: Work, chain: Chain) -> None:
        _reset(self.placeable, build, below(chain, _SQUARES), below(chain, 3))

    def scatter(self, build: Array, work: Work, chain: Chain, count: int) -> None:
        if count >= _SQUARES:
            self.randomize(build, work, chain)
            return
        for number in range(_SQUARES):  # so many different squares, by Knuth's selection sampling
            if below(chain, _SQUARES - number) < count:
                _reset(self.placeable, build, number, below(chain, 3))
                count -= 1

    def score(self, build: Array, work: Work, chain: Chain, threshold: float) -> float:
        return _score(self.tables, build, work)

    def standing(self, work: Work, score: float) -> float:
        return work.standing


@kernel
def _score(tables: Tables, build: Array, work: Work) -> float:
    """More mana, then fewer cells, then fewer blockers. A cell in the ring forfeits the mana."""
    board, blockers = load_plane(build, CELLS), load_plane(build, BLOCKERS)
    mana, steps, cells, placed = 0, 0, count_bits(board), count_bits(blockers)
    if is_empty(board & load_plane(tables.planes, MIDDLE_NINE)):
        mana, steps, _, _ = run(tables, board, blockers, 0)
    work.steps_played += steps
    rank(tables, build, work, mana, cells, placed, steps)
    worth = worth_of(tables, mana, cells, steps) if mana else 0
    return worth - (cells + placed / _SQUARES) / _SQUARES


@kernel
def _fill(placeable: Array, build: Array, chain: Chain) -> None:
    in_ring = 0
    for number in range(_SQUARES):
        state = below(chain, 3)
        if abs(number % SIZE - MIDDLE) <= 1 and abs(number // SIZE - MIDDLE) <= 1:
            blocks = number != _SQUARES // 2 and in_ring < _MOST_RING_BLOCKERS
            state = BLOCKERS if blocks and below(chain, 8) == 0 else -1
            in_ring += state == BLOCKERS
        _reset(placeable, build, number, state)


@inline
def _reset(placeable: Array, build: Array, number: int, state: int) -> None:
    square = square_at(number % SIZE, number // SIZE)
    for plane in (CELLS, BLOCKERS):
        put(build, plane, square, state == plane and has(placeable, plane, square))
