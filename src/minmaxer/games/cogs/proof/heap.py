"""A binary heap in two arrays, with the highest bound first. Its user keeps its size."""

from minmaxer.jit import Array, kernel


@kernel
def push(bounds: Array, nodes: Array, size: int, bound: float, node: int) -> None:
    at = size
    while at and bounds[(at - 1) // 2] < bound:
        bounds[at], nodes[at] = bounds[(at - 1) // 2], nodes[(at - 1) // 2]
        at = (at - 1) // 2
    bounds[at], nodes[at] = bound, node


@kernel
def pop(bounds: Array, nodes: Array, size: int) -> tuple[float, int]:
    first, last, at = (bounds[0], nodes[0]), size - 1, 0
    while 2 * at + 1 < last:
        child = 2 * at + 1
        if child + 1 < last and bounds[child + 1] > bounds[child]:
            child += 1
        if bounds[child] <= bounds[last]:
            break
        bounds[at], nodes[at] = bounds[child], nodes[child]
        at = child
    bounds[at], nodes[at] = bounds[last], nodes[last]
    return first
