import math
from itertools import pairwise

import numpy as np
import pytest

from minmaxer.run.chains import new_chain
from tests import toys


def test_a_loss_is_accepted_by_the_metropolis_rule():
    game = toys.Spy(step=-1)
    settings = {"hot": 2, "cold": 2, "steps": 10**6}
    toys.search(toys.problem_of(game, [0]), set=settings, evaluations=4800)
    origins = game.seen("mutate")[:4000]  # before the closing quench
    accepted = np.mean([before != after for before, after in pairwise(origins)])
    assert accepted == pytest.approx(math.exp(-1 / 2), abs=0.03)


def test_the_best_is_kept_apart_from_the_current_build():
    game = toys.Spy(step=-1)
    outcome = toys.search(toys.problem_of(game, [0]), set={"hot": 9, "cold": 9}, evaluations=500)
    assert outcome.best[0] == max(game.seen("score")) > game.seen("score")[-1]


def run_in_steps(problem, pauses, **options):
    arrays = new_chain(problem, toys.config(**options), 0, -math.inf)
    for pause in pauses:
        arrays.chain.pause_at = pause
        arrays.entry("minmaxer.search.anneal", problem.game)()
        yield arrays.state


def test_cooling_is_geometric_from_hot_to_cold():
    settings = {"hot": 100, "cold": 0.1, "steps": 4800}
    states = run_in_steps(toys.switches([1] * 9), range(50, 4400, 101), set=settings)
    temperatures = np.array([state.temperature for state in states])
    assert temperatures[[0, -1]] == pytest.approx([100, 0.1])
    np.testing.assert_allclose(temperatures[1:] / temperatures[:-1], 0.001 ** (1 / 43))


def test_temperatures_follow_the_scale_of_the_score():
    small, large = (
        next(run_in_steps(toys.switches(np.arange(1, 60) * scale), [50_000]))
        for scale in (1, 2**40)
    )
    assert 1 < small.cold * 16 <= small.hot < 100
    assert (large.hot, large.cold) == pytest.approx((small.hot * 2**40, small.cold * 2**40))


def test_small_gains_are_found_beside_ones_a_million_times_larger():
    prizes = [1e6, -2e6, 3e6, *np.linspace(-1, 1, 60)]
    outcome = toys.search(toys.switches(prizes), evaluations=300_000)
    assert outcome.best.tolist() == [prize > 0 for prize in prizes]


def test_restarts_and_reheats_use_up_the_budget():
    game = toys.Spy(worth=lambda x: -abs(x - 500))
    settings = {"hot": 5, "cold": 1, "steps": 96, "reheats": 2}
    outcome = toys.search(toys.problem_of(game, [0]), set=settings, evaluations=3000)
    assert outcome.evaluations == 3000
    assert 5 < len(game.seen("randomize")) < 3000 / (3 * 96)


def test_a_flat_score_does_no_harm():
    assert toys.search(toys.switches([0, 0, 0]), evaluations=5000).standing == 0
