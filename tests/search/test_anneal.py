import math
from itertools import pairwise

import numpy as np
import pytest

from minmaxer.jit import new_record, new_records
from minmaxer.run.chains import new_chain
from minmaxer.search.catalog import settings_for
from minmaxer.search.chain import Chain
from minmaxer.search.population import Replica, resample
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
    settings = {"hot": 100, "cold": 0.1, "steps": 4800, "reheats": 0}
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


def test_replicas_multiply_by_their_boltzmann_weights():
    chain, replicas, children = new_record(Chain), new_records(Replica, 5), np.zeros(5)
    replicas["mean_score"] = scores = [0, -1, -math.inf, 1, 0.5]
    with np.errstate(over="ignore"):
        for _ in range(2000):
            resample(chain, replicas, 0.7)
            parents = replicas["parent"]
            # No build is overwritten before it is copied.
            assert (parents[parents] == parents).all()
            children += np.bincount(parents, minlength=5)
    weights = np.exp(0.7 * np.array(scores))
    np.testing.assert_allclose(children / 2000, 5 * weights / weights.sum(), atol=0.04)


def test_a_large_problem_gets_one_long_cooling():
    *_, state = run_in_steps(toys.switches(np.arange(5000) + 1), [400_000], evaluations=500_000)
    assert (state.restarts, state.is_steered) == (3, True)
    assert state.last_steps > 400_000


def test_a_small_problem_gets_many_coolings():
    *_, state = run_in_steps(toys.switches([1] * 9), [4 * 10**6], evaluations=5 * 10**6)
    assert (state.restarts > 10, state.is_steered) == (True, False)


def test_near_misses_are_proposed_again():
    def share_of_cheap_moves(replays):
        game = toys.Picky()
        settings = {"hot": 1, "cold": 1, "steps": 48_000, "replays": replays}
        toys.search(toys.problem_of(game, [0]), set=settings, evaluations=15_000)
        return np.mean(game.were_cheap[11_000:14_000])

    assert share_of_cheap_moves(0) == pytest.approx(0.05, abs=0.02)
    assert share_of_cheap_moves(0.5) == pytest.approx(0.5, abs=0.05)


def test_each_kick_starts_a_short_reheat():
    class Kicked(toys.Spy):
        def kick(self, build, work, chain):
            self.calls.append(("kick", int(build[0])))

    game, settings = Kicked(), {"hot": 5, "cold": 1, "steps": 960, "kicks": 20, "reheats": 1}
    toys.search(toys.problem_of(game, [0]), set=settings, evaluations=40_000)
    assert 15 < len(game.seen("kick")) / len(game.seen("randomize")) <= 23


def test_chains_share_their_best_build_at_a_fixed_count():
    problem, options = toys.switches(np.arange(400) + 1), {"evaluations": 6000, "chains": 3}
    one, three = (toys.search(problem, threads=threads, **options) for threads in (1, 3))
    assert [x.best.tolist() for x in one.chains] == [x.best.tolist() for x in three.chains]
    leader = max(each.chain.agreed for each in one.chains)
    assert min(each.chain.agreed for each in one.chains) < leader
    assert min(each.chain.best for each in one.chains) >= leader


def test_a_cold_end_above_the_games_own_hot_one_raises_that():
    assert settings_for("anneal", {"hot": 1, "cold": 0.1}, {"cold": 2})["hot"] == 2
