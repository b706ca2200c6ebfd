"""The dominions that a player's shards can make.

A dominion grows along a line, by upgrades and fusions that each take shards. To reach another line
it is reset, which gives back most of them. A deck has one dominion, so they never vie for shards.
"""

from collections import Counter
from collections.abc import Iterator

from minmaxer.games.tyrant.building.stock import DEEPEST, Step
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.recipes import SHARD, Recipes, ShardRates
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.rules import terms


def dominions_within_reach(
    owned: Counter[int], recipes: Recipes, rates: ShardRates, catalogue: Catalogue
) -> dict[int, list[Step]]:
    """The cheapest steps to each that is at its top level and not owned, by its id."""
    held = [card for card in map(catalogue.card, +owned) if card.role == terms.DOMINION]
    fused = (
        catalogue.card(x) for x, parts in recipes.items() if SHARD in parts and catalogue.has(x)
    )
    tops = {catalogue.levels_from(card)[-1] for card in (*held, *fused)}
    found = {}
    for top in sorted(tops, key=lambda card: card.id):
        if top.role == terms.DOMINION and not owned[top.id]:
            ways = [way for card in held for way in _ways(card, top, recipes, rates, catalogue)]
            if ways and shards_of(cheapest := min(ways, key=shards_of)) <= owned[SHARD]:
                found[top.id] = cheapest
    return found


def shards_of(steps: list[Step]) -> int:
    return sum(step.shards for step in steps)


def _ways(
    held: Card, wanted: Card, recipes: Recipes, rates: ShardRates, catalogue: Catalogue
) -> Iterator[list[Step]]:
    line = _line_to(wanted, recipes, rates, catalogue)
    if steps := _from(held, line):
        yield _joined(steps)
    elif (own := _line_to(held, recipes, rates, catalogue)) and _rate_key(held) in rates:
        root = catalogue.levels_from(own[0].ingredients[0][0])[-1]
        if steps := _from(root, line):
            reset = Step(root, 1, ((held, 1),), 0, -rates[_rate_key(held)].refund)
            yield [reset, *_joined(steps)]


def _line_to(card: Card, recipes: Recipes, rates: ShardRates, catalogue: Catalogue) -> list[Step]:
    """A level at a time, from as far back as the data tells."""
    line: list[Step] = []
    while len(line) < DEEPEST:
        parts = [x for x in recipes.get(card.id, ()) if x != SHARD]
        if card.downgraded and _rate_key(before := catalogue.card(card.downgraded)) in rates:
            shards = rates[_rate_key(before)].upgrade
        elif len(parts) == 1 and catalogue.has(parts[0]):
            before, shards = catalogue.card(parts[0]), recipes[card.id][SHARD]
        else:
            break
        line.insert(0, Step(card, 1, ((before, 1),), 0, shards))
        card = before
    return line


def _from(card: Card, line: list[Step]) -> list[Step]:
    starts = [step.ingredients[0][0] for step in line]
    return line[starts.index(card) :] if card in starts else []


def _joined(steps: list[Step]) -> list[Step]:
    """A run of upgrades is one step."""
    joined: list[Step] = []
    for step in steps:
        if joined and joined[-1].is_upgrade and step.is_upgrade:
            first = joined.pop()
            joined.append(Step(step.card, 1, first.ingredients, 0, first.shards + step.shards))
        else:
            joined.append(step)
    return joined


def _rate_key(card: Card) -> tuple[int, int]:
    return card.fusion_level, card.level
