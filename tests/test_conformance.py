"""What every game must do under every algorithm. Each game's folder here has its `cases`."""

import importlib
import math
import pickle

import numpy as np
import pytest

from minmaxer.games import GAMES
from minmaxer.jit import Entry, new_record
from minmaxer.run.chains import new_chain
from minmaxer.search.catalog import ALGORITHMS
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import NO_BAR
from tests import toys
from tests.toys import Case


def spelling():
    word = np.array([0, 1, 2, 3, 2, 1, 0, 3])
    problem = toys.problem_of(toys.Spelling(word), np.zeros(13, np.int64), standing=0)
    return Case(problem, lambda build: 0 <= build[0] <= 12 and max(build[1:]) < 4)


CASES = {
    "only-required-methods": lambda: Case(toys.switches(range(-9, 9)), lambda b: max(b) <= 1),
    "variable-length": spelling,
    "noisy-plain-python": lambda: Case(
        toys.problem_of(toys.Coins(), np.zeros(4, np.int64), standing=0),
        lambda build: 0 <= min(build) <= max(build) < 4,
        evaluations=3000,
        exact=False,
    ),
}
for name in GAMES:
    CASES |= importlib.import_module(f"tests.games.{name}.cases").CASES


@pytest.fixture(scope="module", params=CASES)
def case(request):
    return CASES[request.param]()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_search(case, algorithm):
    problem = case.problem
    wishes = {"algorithm": algorithm, "evaluations": case.evaluations, "chains": 3}
    one, two = (toys.search(problem, threads=threads, **wishes) for threads in (1, 2))
    assert case.is_legal(one.best)
    assert one.standing > problem.standing
    assert (one.standing, one.evaluations) == (two.standing, two.evaluations)
    assert one.best.tolist() == two.best.tolist()
    if case.exact:
        work = problem.new_work()
        with np.errstate(over="ignore"):
            score = problem.game.score(one.best, work, new_record(Chain), NO_BAR)
        assert problem.game.standing(work, score) == pytest.approx(one.standing, rel=1e-9)
        assert one.evaluations == case.evaluations or algorithm == "climb"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_chain_can_pause_anywhere_and_be_copied(case, algorithm):
    options = toys.options(algorithm=algorithm, evaluations=case.evaluations)

    def run(pauses):
        arrays = new_chain(case.problem, options, 0)
        for pause in pauses:
            arrays = pickle.loads(pickle.dumps(arrays))
            arrays.chain.pause_at = pause
            arrays.entry(algorithm, case.problem.game)()
        assert all(map(case.is_legal, arrays.builds))
        return arrays.chain.item(), arrays.builds.tolist(), arrays.best.tolist()

    assert run([1, 2, 3, 200, 201, 1234, case.evaluations]) == run([case.evaluations])


def walk(game, chain, build, trial, work, other_work, scores, visited):
    """Takes most proposals, and notes the score of each beside its full score."""
    game.randomize(build, work, chain)
    game.begin(build, work, chain)
    for step in range(len(scores)):
        if step % 2:
            score = game.propose(build, trial, work, chain, NO_BAR)
        else:
            number = below(chain, game.count_changes(build, work))
            score = game.propose_change(build, trial, work, chain, NO_BAR, number)
        chain.evaluations += 1
        if not math.isnan(score) and below(chain, 4):
            game.commit(build, trial, work)
            scores[step, 0] = score
            scores[step, 1] = game.score(build, other_work, chain, NO_BAR)
        game.copy(build, visited[step])


def walked(problem, steps, *, compiled=True):
    scores, visited = np.zeros((steps, 2)), np.tile(problem.start, (steps, 1))
    builds = problem.start.copy(), problem.start.copy()
    works = problem.new_work(), problem.new_work()
    chain = new_record(Chain)
    chain.horizon = 10**9
    args = (problem.game, chain, *builds, *works, scores, visited)
    with np.errstate(over="ignore"):
        Entry(walk, *args)() if compiled else walk(*args)
    return scores, visited


def test_changes_are_legal_and_score_like_whole_builds(case):
    scores, visited = walked(case.problem, 3000 if case.exact else 100)
    assert all(map(case.is_legal, visited))
    assert len(np.unique(scores[:, 1])) > 5
    if case.exact:
        np.testing.assert_allclose(scores[:, 0], scores[:, 1], rtol=1e-9, atol=1e-9)


def test_compiled_and_interpreted_code_agree(case):
    compiled, interpreted = (
        walked(case.problem, case.interpreted_steps, compiled=each) for each in (True, False)
    )
    np.testing.assert_allclose(compiled[0], interpreted[0], rtol=1e-12)
    assert compiled[1].tolist() == interpreted[1].tolist()
