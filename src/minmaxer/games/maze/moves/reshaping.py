"""The mutations of a route. Either may make it better or worse; selection decides."""

from minmaxer.games.maze.moves.walks import SPARE_MARKS, adopt_route, any_of, append
from minmaxer.games.maze.tables import (
    CELLS,
    GENES,
    GOAL,
    HEADER,
    MARKS,
    SEEN,
    STRETCH,
    Grid,
    at,
    length_of,
)
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import Chain, below

_LOST = -1
_ATTEMPTS, _IRONINGS = 24, 2
_STAMINA = 4  # a walker's moves, for each step of the stretch that it is to go around
_MOST_MOVES = 2**18  # so that no mutation keeps the clock or Ctrl-C waiting


@kernel
def straighten(grid: Grid, build: Array, work: Array, chain: Chain) -> None:
    """Irons a random stretch of the traced route."""
    length = length_of(build)
    span = _any_span(chain, length)
    begin = below(chain, length - span + 1)
    for offset in range(span):
        work[STRETCH, offset] = build[HEADER + begin + offset]
    count = _iron(grid, work[STRETCH], span, whole(work[CELLS, begin]))
    if count < span:
        _splice(grid, build, work, begin, begin + span, count)


@kernel
def regrow(grid: Grid, build: Array, work: Array, chain: Chain, first: int) -> None:
    """Sends a walker off the traced route. Its trail replaces the stretch that it went around."""
    length = length_of(build)
    for attempt in range(min(SPARE_MARKS, _ATTEMPTS)):
        span = _any_span(chain, length)
        begin = below(chain, length + span) - span
        begin, aim = max(0, begin), min(length, begin + span)
        if below(chain, 2):
            begin, aim = aim, begin
        end, count = _wander(grid, work, chain, first, first + attempt, length, begin, aim)
        if end != _LOST:
            for _ in range(_IRONINGS):
                count = _iron(grid, work[STRETCH], count, whole(work[CELLS, begin]))
            _splice(grid, build, work, begin, end, count)
            return


@inline
def _any_span(chain: Chain, length: int) -> int:
    """From 1 to `length`, with every order of magnitude as likely as the next."""
    octaves = 1
    while 4 << octaves < length:
        octaves += 1
    most = 4 << below(chain, octaves)
    return min(length, most + below(chain, most))


@kernel
def _wander(
    grid: Grid, work: Array, chain: Chain, first: int, mark: int, length: int, begin: int, aim: int
) -> tuple[int, int]:
    """A random walk from step `begin` of the route that tends towards step `aim`.

    It keeps off the nearby part of the route and its own trail, backs out of dead ends, and soon
    tires. Returns the step at which it meets the route again, and the length of its trail.
    """
    marks, seen, trail, width = work[MARKS], work[SEEN], work[STRETCH], grid.steps[2]
    cell, target = whole(work[CELLS, begin]), whole(work[CELLS, aim])
    down, right = target // width - cell // width, target % width - cell % width
    span = abs(aim - begin)
    near = max(1, span // 3)
    resolve = 50 + below(chain, 51)  # in percent
    depth = 0
    seen[cell] = mark
    for _ in range(min(_MOST_MOVES, 16 + _STAMINA * span)):
        exits, choices = whole(grid.exits[at(cell)]), 0
        for gene in range(4):
            beside = at(cell + (grid.steps[gene] & -(exits >> gene & 1)))
            step = whole(marks[beside]) - first
            barred = (seen[beside] == mark) | ((step >= 0) & (abs(step - begin) < near))
            choices |= whole(not barred) << gene
        if choices:
            towards = whole(down < 0) | whole(right > 0) << 1 | whole(down > 0) << 2
            towards = choices & (towards | whole(right < 0) << 3)
            gene = any_of(chain, towards if towards and below(chain, 100) < resolve else choices)
            trail[depth] = gene
            depth += 1
        elif depth:
            depth -= 1
            gene = whole(trail[depth]) ^ 2
        else:
            break
        cell += grid.steps[at(gene)]
        down -= whole(gene == 2) - whole(gene == 0)
        right -= whole(gene == 1) - whole(gene == 3)
        seen[at(cell)] = mark
        if choices and marks[at(cell)] >= first:
            return whole(marks[at(cell)]) - first, depth
        if choices and grid.exits[at(cell)] & GOAL:
            return length, depth
    return _LOST, 0


@kernel
def _iron(grid: Grid, genes: Array, count: int, cell: int) -> int:
    """One pass over a stretch from `cell`: where no wall is in the way, U R R D becomes R R."""
    kept = 0
    for index in range(count):
        gene = whole(genes[index])
        cell += grid.steps[at(gene)]
        last = whole(genes[kept - 1]) if kept else gene
        if last == gene ^ 2:
            kept -= 1
            continue
        if last != gene:
            run, lane = kept, cell
            while run and genes[run - 1] == last and grid.exits[at(lane)] >> (last ^ 2) & 1:
                lane -= grid.steps[at(last)]
                run -= 1
            if run and genes[run - 1] == gene ^ 2:
                genes[run - 1] = last
                kept -= 1
                continue
        genes[kept] = gene
        kept += 1
    return kept


@kernel
def _splice(grid: Grid, build: Array, work: Array, begin: int, end: int, count: int) -> None:
    """Puts the `count` genes in `STRETCH` between two steps of the route, in either order."""
    head = append(work, 0, build, 0, min(begin, end))
    for offset in range(count):
        if begin <= end:
            work[GENES, head + offset] = work[STRETCH, offset]
        else:
            work[GENES, head + offset] = work[STRETCH, count - 1 - offset] ^ 2
    total = append(work, head + count, build, max(begin, end), length_of(build))
    adopt_route(grid, work, total, build)
