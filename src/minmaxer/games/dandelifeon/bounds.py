"""The most that any layout can score. The tests confirm both facts below by enumeration.

At most six cells enter an empty ring, and the ring is empty from step 1 on. Three cells never
become more than four, and are harvested by step 2 or never.
"""

from collections.abc import Iterator

from minmaxer.games.dandelifeon.farm import Farm
from minmaxer.games.dandelifeon.model import CENTRE, FEWEST_CELLS, MOST_HARVESTED, RuleSet

_FROM_THREE, _STEPS_OF_THREE = 4, 2  # the most cells that three become, and their latest harvest


def most_score(rules: RuleSet, steps: int, farm: Farm | None) -> float:
    """With a harvest by that step."""
    harvests = _best_harvests(rules, steps)
    return float(max((farm.rate(*each) if farm else each[0] for each in harvests), default=0))


def fewest_cells(rules: RuleSet, mana: int) -> int:
    """No layout of fewer pays that much."""
    return FEWEST_CELLS - (mana <= rules.mana(_FROM_THREE, _STEPS_OF_THREE))


def _best_harvests(rules: RuleSet, steps: int) -> Iterator[tuple[int, int, int]]:
    """Mana, cells and step. Every harvest is matched or beaten by one of them."""
    for step in range(1 if rules.first_step_pays else 2, min(steps, rules.best_step) + 1):
        # Cells may be placed in the ring, so all of the centre may be alive after step 1.
        yield rules.mana(len(CENTRE) if step == 1 else MOST_HARVESTED, step), FEWEST_CELLS, step
        if step <= _STEPS_OF_THREE:
            yield rules.mana(_FROM_THREE, step), FEWEST_CELLS - 1, step
