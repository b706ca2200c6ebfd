import math
from functools import partial

import numpy as np
import pytest

from minmaxer.run.chains import new_chain
from minmaxer.run.defaults import Defaults, Method
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.problem import Problem
from minmaxer.run.runner import Search
from minmaxer.search.catalog import ALGORITHMS
from minmaxer.search.chain import below
from minmaxer.search.noisy import NoisyGame
from tests.tasks import search_config

DEFAULTS = Defaults(1, Method("race"), Method("climb"), noisy=True)
PRIZES = np.array([8, -8, 4, -4, 2, -2, 1, -1])


class Darts(NoisyGame):
    """Each switch that is on adds its prize to the chance of a hit, in percent."""

    def __init__(self):
        self.taken = 0

    def randomize(self, build, work, chain):
        build[:] = [below(chain, 2) for _ in build]

    def mutate(self, build, work, chain):
        build[below(chain, len(build))] ^= 1

    def sample(self, builds, stream, first, count):
        self.taken += len(builds) * count
        throws = np.random.Generator(np.random.PCG64(stream).advance(first)).random(count)
        return 100.0 * (100 * throws < 50 + (builds * PRIZES).sum(axis=1, keepdims=True))


def darts(start=(0, 1) * 4):
    game, start = Darts(), np.array(start)
    return Problem(game, start, lambda: game.new_work(start), game.adopt)


def search(problem, **options):
    return Search(problem, search_config(DEFAULTS, **options)).run(Interrupt())


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["race", *ALGORITHMS])
def test_every_algorithm_finds_the_best_and_counts_its_samples(algorithm):
    problem = darts()
    outcome = search(problem, algorithm=algorithm, evaluations=150_000)
    assert (outcome.best * PRIZES).sum() >= 14
    assert problem.game.taken <= outcome.evaluations <= 150_000


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["race", "anneal", "compound"])
def test_luck_does_not_unseat_the_best(algorithm):
    for seed in range(10):
        outcome = search(darts((1, 0) * 4), algorithm=algorithm, evaluations=20_000, seed=seed)
        assert (outcome.best * PRIZES).sum() >= 14


def test_a_hopeless_build_is_dropped_early():
    problem = darts((1, 0) * 4)
    arrays = new_chain(problem, search_config(DEFAULTS), 0, -math.inf)
    problem.game.samples = 4000
    with np.errstate(over="ignore"):
        score = problem.game.score(np.array((0, 1) * 4), arrays.work, arrays.chain, 0.0)
    assert (score < 0, problem.game.taken < 200) == (True, True)


def test_a_race_can_pause_anywhere():
    def run(pauses):
        problem = darts()
        arrays = new_chain(problem, search_config(DEFAULTS, evaluations=30_000), 0, -math.inf)
        for pause in pauses:
            arrays.chain.pause_at = pause
            arrays.entry("minmaxer.search.race", problem.game)()
        return arrays.chain.item(), arrays.best.tolist(), arrays.members.tobytes()

    assert run([*range(1, 30_000, 777), 30_000]) == run([30_000])


def test_a_target_is_met_only_with_evidence():
    assert search(darts(), evaluations=200_000, target=55).stopped_by == "target"
    assert search(darts(), evaluations=200_000, target=70).stopped_by != "target"


class Ridges(Darts):
    """Two peaks: all switches off, and a higher one with all of them on."""

    def sample(self, builds, stream, first, count):
        on = builds.sum(axis=1, keepdims=True)
        throws = np.random.Generator(np.random.PCG64(stream).advance(first)).random(count)
        return 100.0 * (100 * throws < 20 + 10 * abs(on - 4) + on)


@pytest.mark.slow
def test_a_race_leaves_a_lower_peak_and_counts_both():
    for seed in range(5):
        game, start = Ridges(), np.zeros(8, int)
        problem = Problem(game, start, partial(game.new_work, start), game.adopt)
        outcome = search(problem, evaluations=300_000, seed=seed)
        assert outcome.best.all()
        assert 0 < outcome.agreement.reached < outcome.agreement.runs


class Plateau(Darts):
    """No switch matters, though each build has luck of its own."""

    samples = 20

    def sample(self, builds, stream, first, count):
        dice = (np.random.default_rng([stream, first, *build]) for build in builds)
        return np.array([100.0 * (each.random(count) < 0.5) for each in dice])


@pytest.mark.slow
@pytest.mark.parametrize(("caution", "stopped_by"), [(0, "evaluations"), (0.02, "algorithm")])
def test_only_a_cautious_climb_ends_among_many_equal_builds(caution, stopped_by):
    game, start = Plateau(), np.zeros(300, dtype=np.int64)
    game.caution, game.count_changes = caution, lambda build, work: len(build)
    problem = Problem(game, start, lambda: game.new_work(start), game.adopt)
    assert search(problem, algorithm="climb", evaluations=600_000, seed=1).stopped_by == stopped_by
