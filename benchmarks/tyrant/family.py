"""A family of made-up inventories of real cards, each with a gauntlet, a mode and an effect.

The search was tuned on the even numbers only.
"""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.tyrant.cases import Case, given_cases
from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.moves.traits import bulk_of
from minmaxer.games.tyrant.rules import terms

SIZE = 20

# A gauntlet, and the bulk of the units and the health of the commanders that are a match for it.
_LEVELS = (
    ("Mid", (28, 50), (200, 300)),
    ("Endgame", (30, 160), (350, 460)),
    ("Apex", (30, 420), (350, 460)),
    ("Apex", (100, 520), (350, 460)),
    (";".join(f"TUTitan_Def0{x:02}" for x in (6, 18, 27, 30, 38, 42, 48)), (30, 150), (350, 460)),
)
_MODES = ("pvp", "brawl", "pvp-defense", "pvp", "gw", "brawl-defense", "pvp")
_EFFECTS = (
    "Oath-of-Loyalty",
    "",
    "Devotion 50",
    "Brigade",
    "Oath-of-Loyalty",
    "Unity",
    "Heroism",
    "Temporal-Backlash",
    "Enduring-Rage 2",
)


def family(folder: Path, scratch: Path) -> Iterator[Case]:
    """Each starts from a random deck."""
    mid = given_cases(folder)[0]
    catalogue = mid.setting().catalogue
    cards = sorted((card for card in catalogue.top_cards() if card.visible), key=lambda x: x.id)
    for number in range(SIZE):
        dice = random.Random(number)
        gauntlet, bulk, health = _LEVELS[number % len(_LEVELS)]
        units = [x for x in cards if is_unit(x) and bulk[0] <= bulk_of(x) <= bulk[1]]
        leaders = [x for x in cards if x.kind == terms.COMMANDER]
        leaders = [x for x in leaders if health[0] <= x.health <= health[1]]
        dominions = [x for x in cards if x.role == terms.DOMINION and x.health >= health[0]]
        size = dice.choice((100, 100, 110, 150, 200, 300, 500))
        owned = dict.fromkeys([*dice.sample(leaders, 4), *dice.sample(dominions, 2)], 1)
        for card in dice.sample(units, min(len(units), size - len(owned))):
            owned[card] = dice.choice((1, 1, 1, 2, 2, 3, 4))
        lines = [f"{catalogue.written(card)} #{copies}\n" for card, copies in owned.items()]
        (path := scratch / f"family-{number}.txt").write_text("".join(lines), encoding="utf-8")
        battle = {"mode": _MODES[number % len(_MODES)], "effect": _EFFECTS[number % len(_EFFECTS)]}
        if battle["mode"] == "pvp" and number % 4 < 2:
            battle["surge"] = True
        case = Case(f"{number}: {len(owned)} cards", mid.start, gauntlet, mid.data, path, battle)
        yield case.starting_from(dice.sample)
