"""The scores of each of the player's decks against each enemy."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from minmaxer.files.spreadsheets import csv_of
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.model import Matchup, Mode, name_of
from minmaxer.search.estimates import Estimate


@dataclass(frozen=True)
class Matrix:
    """A row for each deck. A total is the mean by the other side's weights."""

    decks: list[str]
    enemies: list[str]
    scores: list[list[Estimate]]
    totals: list[Estimate]
    enemy_totals: list[Estimate]  # what the decks score against each
    mode: Mode

    def as_json(self) -> dict[str, Any]:
        return {
            "decks": self.decks,
            "enemies": self.enemies,
            "scores": [[each.value for each in row] for row in self.scores],
            "errors": [[each.error for each in row] for row in self.scores],
            "totals": [each.value for each in self.totals],
            "total_errors": [each.error for each in self.totals],
            "enemy_totals": [each.value for each in self.enemy_totals],
        }

    def as_csv(self) -> bytes:
        rows: list[list[str | float]] = [
            [name, *(round(each.value, 2) for each in (*scores, total))]
            for name, scores, total in zip(self.decks, self.scores, self.totals, strict=True)
        ]
        return csv_of([["deck", *self.enemies, "total"], *rows])


def matrix_of(matchup: Matchup, estimates: Estimates) -> Matrix:
    ours, theirs = (
        np.array([x for _, x in team.decks]) for team in (matchup.player, matchup.enemy)
    )
    width = len(theirs)
    rows = [slice(row * width, (row + 1) * width) for row in range(len(ours))]
    return Matrix(
        decks=[name_of(deck) for deck, _ in matchup.player.decks],
        enemies=[name_of(deck) for deck, _ in matchup.enemy.decks],
        scores=[[estimates.of_pair(x).score() for x in range(row.start, row.stop)] for row in rows],
        totals=[estimates.of_pairs(row, theirs).score() for row in rows],
        enemy_totals=[
            estimates.of_pairs(slice(x, None, width), ours).score() for x in range(width)
        ],
        mode=estimates.mode,
    )
