"""Whole battles in which the player follows `tyrant next`, against TUO's ways to play."""

import math
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import loky

import minmaxer
from tests.games.tyrant.referee import Referee

# In random order each is won 30 to 65% of the time. All but the first played no part in tuning.
MATCHUPS = [
    *(("Mid_4", "Mid_1"), ("Mid_1", "Mid_3"), ("Mid_5", "Mid_4")),
    *(("Apex_3", "Apex_1"), ("Apex_5", "Apex_2"), ("Endgame_4", "Endgame_2")),
]
GAUNTLETS = [("Mid_4", "Mid"), ("Apex_3", "Apex")]
_BINS = (0, 20, 40, 60, 80, 90, 97, 101)


def follow(job: tuple[Path, str, str, int, int]) -> tuple[int, list[float]]:
    """One battle's points, and the score that was stated before each card."""
    data, deck, enemy, seed, evaluations = job
    referee, stated = Referee(deck, enemy, random.Random(seed), data=data), []
    while referee.hand:
        card = referee.hand[0]
        if len(set(referee.hand)) > 1:
            told = referee.told(with_board=True)
            options = {"data": data, "seed": seed, "threads": 1, "evaluations": evaluations, **told}
            result = minmaxer.next_card("tyrant", deck, enemy, **options)
            card = result.solution["card"]
            stated.append(result.score)
        referee.play(card)
    return referee.points, stated


def whole_battles(
    folder: Path, cases: list[tuple[str, str]], battles: int, evaluations: int
) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    """A row for each case, and the table of calibration."""
    data, rows, gains, games = folder / "data", [], [], []
    with loky.ProcessPoolExecutor() as pool:
        for number, (deck, enemy) in enumerate(cases):
            jobs = [(data, deck, enemy, number * 10**6 + x, evaluations) for x in range(battles)]
            played = list(pool.map(follow, jobs, chunksize=5))
            points = [each for each, _ in played]
            mean, error = statistics.mean(points), statistics.stdev(points) / math.sqrt(battles)
            rivals = _rivals(data, deck, enemy)
            stated = statistics.mean(each[0] for _, each in played if each)
            figures = [f"{x:.1f}" for x in (*rivals, stated)]
            rows.append((f"{deck} v {enemy}", *figures, f"{mean:.1f} \u00b1{error:.1f}"))
            print(*rows[-1], file=sys.stderr)
            gains.append((mean - rivals[-1], error))
            games += played
    gain, error = statistics.mean(x for x, _ in gains), math.hypot(*(x for _, x in gains))
    rows.append(("Gain on flexible", "", "", "", "", f"{gain:.1f} \u00b1{error / len(gains):.1f}"))
    return rows, list(_calibration(games))


def _rivals(data: Path, deck: str, enemy: str) -> list[float]:
    """Random play, the best fixed order, and `flexible`."""
    score = partial(minmaxer.score, "tyrant", deck, enemy, data=data, seed=1)
    at_random = score(battles=20_000)
    cards = at_random.solution["deck"]
    options = {"data": data, "seed": 1, "evaluations": 400_000, "lock": cards, "also_owned": cards}
    ordered = minmaxer.optimize("tyrant", deck, enemy, order="ordered", **options)
    return [at_random.score, ordered.score, score(order="flexible", battles=3000).score]


def _calibration(games: list[tuple[int, list[float]]]) -> Iterator[tuple[str, ...]]:
    """The turns of one battle share its result, so the error is that between battles."""
    for low, high in [*pairwise(_BINS), (0, 101)]:
        turns = defaultdict(list)
        for number, (points, stated) in enumerate(games):
            turns[number] = [(x, points) for x in stated if low <= x < high]
        every = [each for game in turns.values() for each in game]
        if every:
            said, won = (statistics.mean(each) for each in zip(*every, strict=True))
            misses = [sum(y - x - (won - said) for x, y in game) for game in turns.values()]
            error = math.hypot(*misses) / len(every)
            yield (
                f"{low} to {min(high, 100)}",
                str(len(every)),
                f"{said:.1f}",
                f"{won:.1f} \u00b1{error:.1f}",
            )
