"""Games that score a move by its change alone, and games in which lower is better."""

import math

import numpy as np
import pytest

import minmaxer
from minmaxer import moves
from tests.plugins.games import Archery

TOWNS = 12
SHORTEST = 2 * TOWNS * math.sin(math.pi / TOWNS)
ALONE = {"seed": 1, "threads": 1}


class Ring(minmaxer.Game):
    """A round trip through towns on a circle."""

    lower_is_better = True

    def __init__(self):
        points = np.exp(2j * np.pi * np.arange(TOWNS) / TOWNS)
        self.distances = np.abs(points[:, np.newaxis] - points)

    def start(self):
        return [5 * town % TOWNS for town in range(TOWNS)]

    def score(self, build):
        length = 0.0
        for place in range(len(build)):
            length += self.distances[build[place - 1], build[place]]
        return length

    def propose_change(self, build, change, dice):
        first, last = moves.two_places(len(build) - 1, dice)
        change[0], change[1] = first, last
        before, head, tail, after = build[first - 1], build[first], build[last], build[last + 1]
        added = self.distances[before, tail] + self.distances[head, after]
        return added - self.distances[before, head] - self.distances[tail, after]

    def apply_change(self, build, change):
        moves.reverse_between(build, change[0], change[1])


class CompiledRing(Ring):
    compiled = True


class UncheckedRing(CompiledRing):
    checks_bounds = False


class BrokenBridge(Ring):
    """The road from the first town to the second is closed, and the start takes it."""

    def __init__(self):
        super().__init__()
        self.distances[0, 1] = self.distances[1, 0] = math.inf

    def start(self):
        return list(range(TOWNS))


class WrongSign(Ring):
    def propose_change(self, build, change, dice):
        return -Ring.propose_change(self, build, change, dice)


class Hasty(Ring):
    def propose_change(self, build, change, dice):
        added = Ring.propose_change(self, build, change, dice)
        self.apply_change(build, change)
        return added


class Counting(Ring):
    def __init__(self):
        super().__init__()
        self.scored = []

    def score(self, build):
        self.scored.append(1)
        return super().score(build)


class Misses(Archery):
    lower_is_better = True


@pytest.mark.slow
def test_plain_compiled_and_unchecked_find_the_same_shortest_trip():
    games = (Ring, CompiledRing, UncheckedRing)
    results = [minmaxer.optimize(game, evaluations=6000, **ALONE) for game in games]
    assert results[0].score == pytest.approx(SHORTEST)
    assert results[0].solution == results[1].solution == results[2].solution


@pytest.mark.parametrize("algorithm", ["anneal", "climb"])
def test_a_move_is_not_scored_in_full(algorithm):
    result = minmaxer.optimize(game := Counting(), evaluations=5000, algorithm=algorithm, **ALONE)
    assert len(game.scored) < result.search["evaluations"] / 20


def test_plus_infinity_forbids_a_build():
    result = minmaxer.optimize(BrokenBridge, evaluations=4000, **ALONE)
    assert SHORTEST < result.score < SHORTEST + 1


@pytest.mark.slow
def test_the_check_passes_true_changes():
    minmaxer.check_game(Ring, evaluations=500)


@pytest.mark.parametrize("game", [WrongSign, Hasty])
def test_the_check_finds_a_wrong_change(game):
    with pytest.raises(AssertionError, match=r"by `propose_change`.* but `score` says \d"):
        minmaxer.check_game(game)


def test_half_a_pair_is_no_move():
    class Half(minmaxer.Game):
        start, score, propose_change = Ring.start, Ring.score, Ring.propose_change

    with pytest.raises(minmaxer.InputError, match="apply_change"):
        minmaxer.optimize(Half)


def test_targets_progress_and_checkpoints_are_in_the_games_own_terms(tmp_path):
    seen, file, start = [], tmp_path / "ring.zip", minmaxer.score(Ring).score
    options = {"target": SHORTEST + 0.01, "checkpoint": file, "progress": seen.append}
    short = minmaxer.optimize(Ring, evaluations=5, **options, **ALONE)
    assert SHORTEST + 1 < short.score <= start
    assert all(SHORTEST <= each.best <= start + 1e-9 for each in seen if each.best is not None)
    longer = minmaxer.resume(file, game=Ring, evaluations=100_000)
    assert (longer.score, longer.search["stopped_by"]) == (pytest.approx(SHORTEST), "target")


def test_a_comparison_puts_the_lowest_first(tmp_path):
    options = {"evaluations": 150, "threads": 1, "html": tmp_path / "ring.html"}
    found = minmaxer.compare(Ring, algorithm="climb,genetic", **options)
    first, last = found.rows
    assert (first["algorithm"], first["median"], last["reached"]) == ("climb", found.target, 0)
    assert SHORTEST - 1e-9 <= first["best"] <= first["median"] <= first["worst"] < last["best"]
    assert "or less" in (tmp_path / "ring.html").read_text(encoding="utf-8")


def test_a_sampled_score_can_be_a_cost_too():
    result = minmaxer.optimize(Misses, evaluations=20_000, **ALONE)
    assert result.solution["build"] == [0, 0, 0, 0]
    assert result.score == pytest.approx(0.2, abs=0.05)
