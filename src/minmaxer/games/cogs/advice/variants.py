"""Settings that differ from the player's by one change, and the best board of each."""

from collections.abc import Iterator, Sequence

from minmaxer.games.cogs import moves
from minmaxer.games.cogs.builds import place_of
from minmaxer.games.cogs.model import EMPTY, SLOTS, Kind, Layout
from minmaxer.games.cogs.proof.prover import proved_best
from minmaxer.games.cogs.setting import Setting
from minmaxer.jit import Array
from minmaxer.run.effort import Effort


class Variant:
    """A setting, and the best board found for it so far. It is for one thread at a time."""

    def __init__(self, setting: Setting, seed: int, new_place: int | None = None) -> None:
        """`new_place` is a slot that has just opened, or the place of a new spare."""
        self._new_place = new_place
        self.setting, self._searcher = setting, setting.searcher(seed)
        self.best = setting.game.start
        self.standing = self._searcher.standing_of(self.best)

    @property
    def layout(self) -> Layout:
        return self.setting.layout_of(self.best)

    @property
    def score(self) -> float | None:
        """None while no board keeps to the floors."""
        totals, objective = self.setting.totals_of(self.best), self.setting.objective
        return None if objective.unmet_floors(totals) else objective.score(totals)

    def learn(self, layout: Layout, evaluations: int) -> None:
        """Polishes what it can have of another setting's board."""
        start = self._searcher.best_of(self._uses_of_new_place(self._nearest(layout)))
        self._keep(self._searcher.polish(start, evaluations)[0])

    def search(self, evaluations: int, proof: int = 0) -> None:
        found = self._searcher.search(self.best, evaluations)[0]
        self._keep(proved_best(self._searcher, found, proof))

    def _keep(self, build: Array) -> None:
        if (standing := self._searcher.standing_of(build)) > self.standing:
            self.best, self.standing = build, standing

    def _uses_of_new_place(self, build: Array) -> Iterator[Array]:
        """The build, and each swap with that place, which a brief search could overlook."""
        yield build
        tables, new = self.setting.game.tables, self._new_place
        if new is None:
            return
        for place in tables.places[: tables.place_count].tolist():
            if (place < SLOTS) != (new < SLOTS):
                trial = build.copy()
                if moves.try_exchange(tables, trial, min(new, place), max(new, place)):
                    yield self._searcher.shortened(trial)

    def _nearest(self, layout: Layout) -> Array:
        setting, build = self.setting, self.setting.game.start.copy()
        tables, cogs = setting.game.tables, setting.workshop.cogs
        items = {origin: item for item, origin in enumerate(setting.origins) if origin != EMPTY}
        wanted = [(slot, origin) for slot, origin in enumerate(layout) if origin in items]
        # Characters come last, when others have left, and the strongest get the room that there is.
        wanted.sort(key=lambda x: (cogs[x[1]].kind == Kind.CHARACTER, -cogs[x[1]].build))
        for slot, origin in wanted * 2:
            if build[slot] != items[origin]:
                moves.try_exchange(tables, build, slot, place_of(tables, build, items[origin]))
        return self._searcher.shortened(build)


def search_variants(
    base: Variant, others: Sequence[Variant], evaluations: int, effort: Effort
) -> None:
    """Each sets out from the base's board, and the base from those of the best few."""

    def search(variant: Variant) -> None:
        variant.learn(layout, effort.of(evaluations // 3))
        variant.search(effort.of(evaluations))

    layout = base.layout
    effort.map(search, others)
    for variant in sorted(others, key=lambda each: each.standing)[-3:]:
        base.learn(variant.layout, effort.of(evaluations // 3))
