"""The original's operators, on genomes of a fixed length that know nothing of walls."""

import numpy as np

from minmaxer.games.maze.tables import HEADER, Grid, at, set_length
from minmaxer.jit import Array, kernel, whole
from minmaxer.search.chain import Chain, below, random_bits


@kernel
def draw(grid: Grid, build: Array, chain: Chain) -> None:
    set_length(build, grid.classic_genes)
    bits = 0
    for index in range(grid.classic_genes):
        if index % 16 == 0:
            bits = whole(random_bits(chain) >> np.uint64(32))
        build[at(HEADER + index)] = bits & 3
        bits >>= 2


@kernel
def redraw(grid: Grid, build: Array, chain: Chain) -> None:
    """Redraws `classic_redraws` different genes, picked at random by Floyd's method."""
    picked = 4  # a bit that no gene has
    for last in range(grid.classic_genes - grid.classic_redraws, grid.classic_genes):
        index = below(chain, last + 1)
        if build[HEADER + index] & picked:
            index = last
        build[HEADER + index] = picked | below(chain, 4)
    for index in range(grid.classic_genes):
        build[at(HEADER + index)] &= 3


@kernel
def cross(grid: Grid, mother: Array, father: Array, child: Array) -> None:
    """The mother's first half, then the father's second half read backwards."""
    length = grid.classic_genes
    kept = length - round(length / 2)
    set_length(child, length)
    for index in range(kept):
        child[at(HEADER + index)] = mother[at(HEADER + index)]
    for offset in range(length - kept):
        child[at(HEADER + kept + offset)] = father[at(HEADER + length - 1 - offset)]
