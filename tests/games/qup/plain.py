"""The Medic's flip, recursive and written out node by node. Every draw is followed."""

import math
from functools import cache
from itertools import permutations

from minmaxer.games.qup.grid import cells_within

STEPS = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
FIXED = {"Battle Medic": 2, "EMT": 5, "Stop the Bleeding": 19, "Self Diagnosis": 23}
FIXED |= {"Panic": 32, "Precision Cut": 40, "Triage": 44, "Big Sister": 56}
STOCKS = dict.fromkeys(["Focus", "Exhilaration", "Surgeon", "Angel", "Adrenaline", "Heroine"], 3)
STOCKS |= {"Stimulant": 4, "Extra Dose": 2, "Angel of Death": 1, "Low Point": 5, "Deployment": 7}
MOVABLE = list(STOCKS)
STOCKS |= {"Battle Medic": 2, "EMT": 2, "Stop the Bleeding": 2, "Self Diagnosis": 3}
STOCKS |= {"Panic": 1, "Precision Cut": 1, "Triage": 2, "Big Sister": 3}
ON_FLIP = ["Exhilaration", "Surgeon", "Stimulant"]
ON_WIN = ["Battle Medic", "Self Diagnosis", "Big Sister"]
ON_LOSS = [x for x in STOCKS if x not in [*ON_FLIP, *ON_WIN, "Heroine", "Deployment"]]


def mean_q(layout, qdown, bb, flips):
    """Of the last of the flips, without upgrades."""
    hexes = {
        name: cells_within(8)[cell]
        for name, cell in sorted((layout | FIXED).items(), key=lambda x: x[1])
    }
    names = {place: name for name, place in hexes.items()}

    def play(number, todo, stock, q, mult, bb):
        return remembered(number, tuple(todo), tuple(stock.items()), q, mult, bb)

    @cache  # many orders of draws lead to the same position
    def remembered(number, todo, stock, q, mult, bb):
        stock = dict(stock)
        if not todo:
            if number == len(flips):
                return q * mult
            bb = 0 if number and flips[number - 1] == "W" else bb
            won = flips[number] == "W"
            order = [
                x for group in (ON_FLIP, ON_WIN if won else ON_LOSS) for x in hexes if x in group
            ]
            return play(
                number + 1,
                order,
                {x: STOCKS[x] for x in hexes},
                100 if won else -qdown,
                1,
                bb + (not won),
            )
        name, *todo = todo
        if name == "draw":
            name, options = "Low Point", None
        elif not stock[name]:
            return play(number, todo, stock, q, mult, bb)
        else:
            stock, options = stock | {name: stock[name] - 1}, [[]]
        x, y = hexes[name]
        near = [names[x + a, y + b] for a, b in STEPS if (x + a, y + b) in names]
        losses = flips[:number].count("L")
        bb += name in ("Adrenaline", "Deployment")
        if options is None or name == "Focus" or (name == "Adrenaline" and bb > 5):
            draws = min(len(near), 1 + (name == "Adrenaline" and bb > 10))
            options = list(map(list, permutations(near, draws)))
        elif name in ("Surgeon", "Stimulant", "Extra Dose"):
            pool = [each for each in hexes if each != name] if name == "Surgeon" else near
            most = [each for each in pool if stock[each] == max(map(stock.get, pool))]
            options = [[each] * (2 + (name == "Extra Dose")) for each in most] or options
        else:
            options = [{"Panic": near, "Low Point": ["draw"] * 2 * losses}.get(name, [])]
        q += {
            "EMT": 350 + 50 * bb,
            "Stop the Bleeding": 6000 * losses,
            "Self Diagnosis": 4500,
            "Precision Cut": 500 * list(stock.values()).count(0),
            "Triage": max(0, math.floor(-q * 0.03)),
            "Exhilaration": 100 * bb,
            "Angel": max(0, q + qdown),
        }.get(name, 0)
        mult = (
            mult * 3
            if name == "Angel of Death"
            else mult + bb * (name in ("Battle Medic", "Heroine"))
        )
        return sum(play(number, x + todo, stock, q, mult, bb) for x in options) / len(options)

    return play(0, [], {}, 0, 0, bb)
