"""What a player's cards can be made into by upgrades and fusions, and for how many SP."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.recipes import SHARD, Recipes
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.rules import terms

_UPGRADE_SP = (5, 15, 30, 75, 150)  # from level 1, 2 and so on. A commander pays double
DEEPEST = 200  # a longer line of ingredients counts as a circle, and cannot be made


class Way(NamedTuple):
    """How a card is made: from which others, and for how many SP."""

    sp: int
    ingredients: Mapping[int, int]


@dataclass(frozen=True)
class Step:
    """Makes `copies` of a card. An upgrade has one ingredient, and may span several levels."""

    card: Card
    copies: int
    ingredients: tuple[tuple[Card, int], ...]  # for one copy
    sp: int  # for all
    shards: int = 0  # for a dominion. A reset gives some back, so its number is below 0

    @property
    def is_upgrade(self) -> bool:
        return bool(self.card.downgraded)

    @property
    def action(self) -> str:
        return "reset" if self.shards < 0 else "upgrade" if self.is_upgrade else "fuse"


def step_record(step: Step, catalogue: Catalogue) -> dict[str, Any]:
    """As a result has it."""
    return {
        "action": step.action,
        "card": catalogue.written(step.card),
        "copies": step.copies,
        "from": {catalogue.written(card): each for card, each in step.ingredients},
        "sp": step.sp,
        **({"shards": step.shards} if step.shards else {}),
    }


class Stock:
    """A player's cards by id, and what can be made of them.

    Without `recipes` nothing is made, not even an upgrade.
    """

    def __init__(self, owned: Counter[int], recipes: Recipes | None, catalogue: Catalogue) -> None:
        self.owned = +owned
        self._recipes, self._catalogue = recipes, catalogue
        self._short_ways: dict[int, Way | None] = {}

    def with_more(self, cards: Iterable[int]) -> "Stock":
        return Stock(self.owned + Counter(cards), self._recipes, self._catalogue)

    def after(self, steps: Iterable[Step]) -> "Stock":
        owned = self.owned.copy()
        for step in steps:
            owned.subtract({part.id: each * step.copies for part, each in step.ingredients})
            owned.update({step.card.id: step.copies, SHARD: -step.shards})
        return Stock(owned, self._recipes, self._catalogue)

    def within_reach(self) -> list[Card]:
        """All that is owned, and all that could be made if copies were plenty."""
        found: dict[int, Card] = {}
        waiting = list(self.owned)
        while waiting:
            for card in map(self._catalogue.card, waiting):
                levels = [card] if self._recipes is None else self._catalogue.levels_from(card)
                found.update((level.id, level) for level in levels)
            waiting = [
                made
                for made, ingredients in (self._recipes or {}).items()
                if made not in found and ingredients.keys() <= found.keys()
                if self._catalogue.has(made)
            ]
        return [found[card] for card in sorted(found)]

    def cost(self, cards: Iterable[int]) -> float:
        """The SP for all of them together. Infinite if an ingredient is lacking."""
        used: dict[int, int] = {}
        return sum(self._take(card, 1, used, 0) for card in cards)

    def steps(self, cards: Iterable[int]) -> list[Step]:
        """How to make them, in an order that works. Their cost must be finite."""
        left, made, heights = self.owned.copy(), Counter[int](), Counter[int]()

        def make(card: int, copies: int) -> int:
            short = max(0, copies - left[card])
            left[card] -= copies - short
            if short and (way := self._way(card)):
                made[card] += short
                for part, each in way.ingredients.items():
                    make(part, each * short)
            return short

        def height(card: int) -> int:
            if card not in heights and card in made and (way := self._way(card)):
                heights[card] = 0
                heights[card] = 1 + max(map(height, way.ingredients))
            return heights[card]

        for card, copies in Counter(cards).items():
            make(card, copies)
        steps: dict[int, Step] = {}
        for card in sorted(made, key=height):
            step = self._step(card, made[card])
            below = steps.get(step.card.downgraded)
            if below and below.is_upgrade and below.copies == step.copies:
                del steps[below.card.id]
                step = Step(step.card, step.copies, below.ingredients, below.sp + step.sp)
            steps[card] = step
        return list(steps.values())

    def _step(self, card: int, copies: int) -> Step:
        way, find = self._way(card) or Way(0, {}), self._catalogue.card
        ingredients = tuple((find(part), each) for part, each in way.ingredients.items())
        return Step(find(card), copies, ingredients, way.sp * copies)

    def _take(self, card: int, copies: int, used: dict[int, int], depth: int) -> float:
        before = used.get(card, 0)
        used[card] = min(self.owned.get(card, 0), before + copies)
        short = before + copies - used[card]
        if not short:
            return 0
        way = self.short_way(card)
        if way is None or depth > DEEPEST:
            return math.inf
        sp = float(short * way.sp)
        for part, each in way.ingredients.items():
            if sp < math.inf:
                sp += self._take(part, short * each, used, depth + 1)
        return sp

    def short_way(self, card: int, depth: int = 0) -> Way | None:
        """Straight from owned cards, which saves walking through every level in each check."""
        if card in self._short_ways:
            return self._short_ways[card]
        self._short_ways[card] = None
        way = self._way(card)
        if way is None or depth > DEEPEST:
            return None
        sp, ingredients = way.sp, Counter[int]()
        for part, each in way.ingredients.items():
            inner = Way(0, {part: 1}) if self.owned[part] else self.short_way(part, depth + 1)
            if inner is None:
                return None
            sp += each * inner.sp
            ingredients.update({owned: each * x for owned, x in inner.ingredients.items()})
        self._short_ways[card] = Way(sp, ingredients)
        return self._short_ways[card]

    def _way(self, card_id: int) -> Way | None:
        if self._recipes is None or not self._catalogue.has(card_id):
            return None
        card = self._catalogue.card(card_id)
        if card.role == terms.DOMINION:  # those take shards: see `dominions`
            return None
        if not card.downgraded:
            return Way(0, self._recipes[card_id]) if card_id in self._recipes else None
        level = self._catalogue.card(card.downgraded).level
        sp = _UPGRADE_SP[min(max(level, 1), len(_UPGRADE_SP)) - 1]
        return Way(sp * (2 if card.kind == terms.COMMANDER else 1), {card.downgraded: 1})
