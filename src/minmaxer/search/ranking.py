"""Ordering a population without moving its builds.

Each member record has a `score`, and a `row` that says where its build is. Sorting exchanges
whole records, so that `members[0]` is the best and `builds[members[0].row]` its build.
"""

from minmaxer.jit import Array, inline, kernel


@kernel
def number_rows(members: Array) -> None:
    for index in range(len(members)):
        members[index].row = index


@kernel
def rank(members: Array, count: int) -> None:
    """Heap-sorts the first `count` members, best first. The very last record is scratch space."""
    for root in range(count // 2 - 1, -1, -1):
        _sink(members, root, count)
    for end in range(count - 1, 0, -1):
        exchange(members, 0, end)
        _sink(members, 0, end)


@inline
def exchange(members: Array, first: int, second: int) -> None:
    spare = len(members) - 1
    members[spare] = members[first]
    members[first] = members[second]
    members[second] = members[spare]


@kernel
def _sink(members: Array, root: int, end: int) -> None:
    """Restores a heap that has its worst member on top."""
    child = 2 * root + 1
    while child < end:
        if child + 1 < end and members[child + 1].score < members[child].score:
            child += 1
        if members[root].score <= members[child].score:
            return
        exchange(members, root, child)
        root = child
        child = 2 * root + 1
