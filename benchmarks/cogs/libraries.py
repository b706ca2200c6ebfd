"""The same board under simanneal and DEAP, with the scorer that a careful user would write."""

import random
import time
from typing import Any

from deap import algorithms, base, tools
from simanneal import Annealer

from minmaxer.games.cogs.model import BLANK, SLOTS, Kind, Shape, reach
from minmaxer.games.cogs.task import BoardSearch
from minmaxer.games.cogs.totals import totals_of


class Board:
    """A state lists the item on each slot, then the spares. For CSV files: no Excogia."""

    def __init__(self, task: BoardSearch) -> None:
        self.task = task
        cogs = [
            task.setting.workshop.cogs[each] if each >= 0 else BLANK
            for each in task.setting.origins
        ]
        weights = task.setting.objective.weights
        self.build = [weights["build"] * cog.build for cog in cogs]
        self.flaggy = [weights["flaggy"] * cog.flaggy for cog in cogs]
        self.own = [
            build + flaggy + weights["exp_bonus"] * cog.exp_bonus
            for build, flaggy, cog in zip(self.build, self.flaggy, cogs, strict=True)
        ]
        self.boosts = [(cog.build_boost / 100, cog.flaggy_boost / 100) for cog in cogs]
        reaches = {shape: [set(reach(shape, slot)) for slot in range(SLOTS)] for shape in Shape}
        self.reach = [reaches[cog.shape] for cog in cogs]
        self.is_character = [cog.kind == Kind.CHARACTER for cog in cogs]
        self.slots = task.setting.workshop.open_slots
        self.spares = list(range(SLOTS, len(cogs)))
        self.places = self.slots + self.spares
        self.near = [
            [other for other in self.slots if any(slot in each[other] for each in reaches.values())]
            for slot in range(SLOTS)
        ]

    def given(self, state: list[int], slot: int, targets: Any) -> float:
        build, flaggy = self.boosts[state[slot]]
        return sum(build * self.build[state[t]] + flaggy * self.flaggy[state[t]] for t in targets)

    def score(self, state: list[int]) -> float:
        return sum(
            self.own[state[slot]] + self.given(state, slot, self.reach[state[slot]][slot])
            for slot in self.slots
        )

    def share(self, state: list[int], changed: list[int]) -> float:
        """All terms of the score that involve the changed slots."""
        total = 0.0
        for slot in changed:
            total += self.own[state[slot]] + self.given(state, slot, self.reach[state[slot]][slot])
            for other in self.near[slot]:
                if slot in self.reach[state[other]][other] and other not in changed:
                    total += self.given(state, other, (slot,))
        return total

    def pick(self, state: list[int], places: list[int]) -> tuple[int, int]:
        while True:
            slot, place = random.choice(self.slots), random.choice(places)
            if slot != place and (place < SLOTS or not self.is_character[state[slot]]):
                return slot, place

    def random_state(self) -> list[int]:
        state = list(range(len(self.own)))
        items = [state[place] for place in self.places]
        random.shuffle(items)
        items.sort(key=lambda item: not self.is_character[item])
        placed = random.sample(items[: len(self.slots)], len(self.slots))
        for place, item in zip(self.places, placed + items[len(self.slots) :], strict=True):
            state[place] = item
        return state

    def checked_score(self, state: list[int]) -> float:
        layout = tuple(self.task.setting.origins[item] for item in state[:SLOTS])
        return self.task.setting.objective.score(totals_of(self.task.setting.workshop, layout))


def run_simanneal(board: Board, moves: int) -> tuple[float, float]:
    """The score and the moves a second, with deltas and temperatures that suit the board."""

    class CogAnnealer(Annealer):
        copy_strategy, updates, steps, Tmax, Tmin = "slice", 0, moves, 0.07, 0.0002

        def energy(self) -> float:
            return -board.score(self.state)

        def move(self) -> float:
            state = self.state
            slot, place = board.pick(state, board.places)
            changed = [slot, place] if place < SLOTS else [slot]
            before = board.share(state, changed)
            state[slot], state[place] = state[place], state[slot]
            return before - board.share(state, changed)

    started = time.perf_counter()
    best, _ = CogAnnealer(board.random_state()).anneal()
    return board.checked_score(best), moves / (time.perf_counter() - started)


class _Fitness(base.Fitness):
    weights = (1.0,)


class _Member(list[int]):
    def __init__(self, state: list[int]) -> None:
        super().__init__(state)
        self.fitness = _Fitness()


def run_deap(board: Board) -> tuple[float, float]:
    """The score and the evaluations a second of the same algorithm as `--classic`."""

    def mutate(state: _Member) -> tuple[_Member]:
        slot, place = board.pick(state, board.spares)
        state[slot], state[place] = state[place], state[slot]
        return (state,)

    def mate(child: _Member, father: _Member) -> tuple[_Member, _Member]:
        mother, dealt = list(child), set()
        place_of = {item: place for place, item in enumerate(child)}
        for slot in board.slots:
            item, other = (mother[slot], father[slot])[:: random.choice((1, -1))]
            item = other if item in dealt else item
            while item in dealt:
                item = random.choice(board.places)
            place = place_of[item]
            if place < SLOTS or not board.is_character[child[slot]]:
                child[slot], child[place] = item, child[slot]
                place_of[item], place_of[child[place]] = slot, place
            dealt.add(child[slot])
        return child, father

    toolbox = base.Toolbox()
    toolbox.register("clone", _Member)  # DEAP's deep copy would take most of the time
    toolbox.register("evaluate", lambda state: (board.score(state),))
    toolbox.register("select", tools.selBest)
    toolbox.register("mutate", mutate)
    toolbox.register("mate", mate)
    started = time.perf_counter()
    members = [_Member(board.random_state()) for _ in range(1000)]
    members, log = algorithms.eaMuPlusLambda(
        members, toolbox, 1000, 500, 0.5, 0.5, 200, verbose=False
    )
    rate = sum(log.select("nevals")) / (time.perf_counter() - started)
    return board.checked_score(members[0]), rate
