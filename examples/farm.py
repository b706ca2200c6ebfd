"""A sixth game in one file. The game and all of its numbers are made up."""

from typing import Any, Self

import numpy as np

import minmaxer

SIGNS = ".~cwb"
ROCK, POND, CARROT, WHEAT, BEEHIVE = range(5)
NAMES = ("rock", "pond", "carrot", "wheat", "beehive")
COLOURS = ("#999", "#6ae", "#f93", "#ed8", "#fd0")


def count_near(field: Any, row: int, column: int, kind: int) -> int:
    found = 0
    for y in range(max(0, row - 1), min(row + 2, field.shape[0])):
        for x in range(max(0, column - 1), min(column + 2, field.shape[1])):
            found += field[y, x] == kind and (y != row or x != column)
    return found


class Farm(minmaxer.Game):
    """Lay out a made-up farm. Crops need a pond beside them, and carrots like bees."""

    compiled = True  # without this line the same game runs as plain Python
    example = "wwwwwwww\nww.wwwww\nwwwww~ww\nwwwwwwww\nwwww..ww\nwwwwwwww"

    def __init__(self, field: Any, hive_cost: float = 4.0) -> None:
        self.field = np.array(field)
        self.soil = np.argwhere(self.field != ROCK)
        self.hive_cost = hive_cost

    @classmethod
    def read(cls, text: str, *, hive_cost: float = 4.0) -> Self:
        rows = text.split()
        if (
            len(set(map(len, rows))) > 1
            or set("".join(rows)) - set(SIGNS)
            or not text.strip(". \n")
        ):
            raise ValueError(f"a field is rows of one length, with some soil, made of {SIGNS}")
        return cls([[SIGNS.index(sign) for sign in row] for row in rows], hive_cost)

    def start(self) -> Any:
        return self.field

    def move(self, build: Any, dice: minmaxer.Dice) -> None:
        row, column = self.soil[dice.below(len(self.soil))]
        build[row, column] = POND + dice.below(4)

    def score(self, build: Any) -> float:
        coins = 0.0
        for row, column in self.soil:
            if build[row, column] == BEEHIVE:
                coins -= self.hive_cost
            elif build[row, column] != POND and count_near(build, row, column, POND):
                is_wheat = build[row, column] == WHEAT
                coins += 3 if is_wheat else 2 + 2 * min(2, count_near(build, row, column, BEEHIVE))
        return coins

    def describe(self, build: Any) -> dict[str, Any]:
        counts = {name: np.sum(build == kind) for kind, name in enumerate(NAMES)}
        return {"field": "\n".join("".join(SIGNS[kind] for kind in row) for row in build), **counts}

    def draw(self, build: Any) -> str:
        tiles = "".join(
            f'<rect x="{x}" y="{y}" width=".95" height=".95" fill="{COLOURS[kind]}"/>'
            f'<text x="{x + 0.47}" y="{y + 0.55}" fill="#000">{NAMES[kind]}</text>'
            for (y, x), kind in np.ndenumerate(build)
        )
        box = f'viewBox="0 0 {build.shape[1]} {build.shape[0]}"'
        return f'<svg {box} font-size=".22" text-anchor="middle">{tiles}</svg>'


if __name__ == "__main__":
    result = minmaxer.optimize(Farm, example=True, time=2, html="farm.html")
    print(result.details["field"], f"{result.score:g} coins", sep="\n")
