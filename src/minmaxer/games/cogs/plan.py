"""The swaps that turn the saved board into another, each legal when its turn comes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from minmaxer.games.cogs.model import EMPTY, RACK, SLOTS, Kind, Layout, Workshop
from minmaxer.games.cogs.totals import Totals, totals_of


@dataclass(frozen=True)
class Swap:
    """One drag in the game."""

    places: tuple[int, int]  # drag from the first to the second
    cogs: tuple[int, int]  # on those places before the swap, as indexes into `Workshop.cogs`


@dataclass(frozen=True)
class Plan:
    """The swaps in order, and the board that they lead to."""

    swaps: tuple[Swap, ...]
    layout: Layout
    place_of: dict[int, int]  # for each cog, once all swaps are made
    stops: tuple[int, ...] = ()  # the numbers of swaps after which it is good to stop

    @property
    def pairs(self) -> list[list[int]]:
        return [list(swap.places) for swap in self.swaps]


def plan_of(workshop: Workshop, pairs: Iterable[Sequence[int]]) -> Plan:
    """Exchanges these places in turn, but not equal things, as that would change nothing."""
    cogs, swaps = workshop.cogs, []
    content = list(range(len(cogs)))
    for pair in pairs:
        first, second = pair[::-1] if cogs[content[pair[0]]].kind == Kind.BLANK else pair
        if cogs[content[first]] != cogs[content[second]]:
            swaps.append(Swap((first, second), (content[first], content[second])))
            content[first], content[second] = content[second], content[first]
    layout = (EMPTY if cogs[cog].kind == Kind.BLANK else cog for cog in content[:SLOTS])
    return Plan(tuple(swaps), tuple(layout), {cog: place for place, cog in enumerate(content)})


def contents_on_the_way(plan: Plan) -> Iterator[Layout]:
    """What is on each place: at first, and after each swap."""
    content = list(range(len(plan.place_of)))
    yield tuple(content)
    for first, second in plan.pairs:
        content[first], content[second] = content[second], content[first]
        yield tuple(content)


def totals_on_the_way(workshop: Workshop, plan: Plan) -> list[Totals]:
    """After each swap."""
    return [totals_of(workshop, content[:SLOTS]) for content in contents_on_the_way(plan)][1:]


def plan_for(workshop: Workshop, wanted: Sequence[int], pinned: frozenset[int]) -> Plan:
    """`wanted` has for each slot the place, empty or not, whose content is to end up there."""
    return _Planner(workshop, wanted, pinned).plan()


class _Planner:
    """Works out a plan by making its swaps on a copy of the places."""

    def __init__(self, workshop: Workshop, wanted: Sequence[int], pinned: frozenset[int]) -> None:
        self._workshop = workshop
        self._wanted = wanted
        self._shelves = [place for place in workshop.inventory if place not in pinned]
        self._content = list(range(len(workshop.cogs)))
        self._pairs: list[tuple[int, int]] = []

    def plan(self) -> Plan:
        leaving = sorted(set(range(SLOTS)).difference(self._wanted))
        # Chains that need room in the inventory go last, when the others have made it.
        for slot in sorted(leaving, key=self._needs_detour):
            if self._needs_detour(slot):
                self._pairs.append(self._exchange(self._source(slot), self._free_shelf()))
            self._follow(slot)
        for slot in range(SLOTS):
            self._follow(slot)
        return plan_of(self._workshop, self._pairs)

    def _follow(self, slot: int) -> None:
        """Gives `slot` what it wants, then the slot that this came from, and so on."""
        while slot < SLOTS and self._content[slot] != self._wanted[slot]:
            source = self._content.index(self._wanted[slot])
            self._pairs.append(self._exchange(source, slot))
            slot = source

    def _source(self, slot: int) -> int:
        """The place off the board where the cog now on `slot` would end up."""
        while slot < SLOTS:
            slot = self._content.index(self._wanted[slot])
        return slot

    def _needs_detour(self, slot: int) -> bool:
        """No cog may go on the rack, so its replacement must go to the inventory first."""
        return self._kind(slot) == Kind.COG and self._source(slot) in RACK

    def _free_shelf(self) -> int:
        """Best, the place of a character that has left the board: it then goes to the rack."""
        places = [
            each for each in self._shelves if self._kind(each) in (Kind.CHARACTER, Kind.BLANK)
        ]
        return min(
            places,
            key=lambda place: (
                not (self._kind(place) == Kind.CHARACTER and self._content[place] < SLOTS),
                self._kind(place) != Kind.BLANK,
            ),
        )

    def _kind(self, place: int) -> Kind:
        return self._workshop.cogs[self._content[place]].kind

    def _exchange(self, first: int, second: int) -> tuple[int, int]:
        self._content[first], self._content[second] = self._content[second], self._content[first]
        return first, second
