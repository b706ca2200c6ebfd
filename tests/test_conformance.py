"""What every game must do under every algorithm. Each game's folder here has its `cases`."""

import importlib

import numpy as np
import pytest

from minmaxer.files.disk import PACKAGE
from minmaxer.games import GAMES
from minmaxer.jit import new_record
from minmaxer.run.chains import starting_standing
from minmaxer.run.conformance import check_moves, check_pauses, check_search, walked
from minmaxer.search.catalog import ALGORITHMS
from minmaxer.search.chain import Chain
from minmaxer.search.game import NO_THRESHOLD
from tests import toys
from tests.toys import Case


def spelling():
    word = np.array([0, 1, 2, 3, 2, 1, 0, 3])
    problem = toys.problem_of(toys.Spelling(word), np.zeros(13, np.int64), standing=0)
    return Case(lambda config: problem, lambda build: 0 <= build[0] <= 12 and max(build[1:]) < 4)


CASES = {
    "only-required-methods": lambda: Case(
        lambda config: toys.switches(range(-9, 9)), lambda b: max(b) <= 1
    ),
    "variable-length": spelling,
    "noisy-plain-python": lambda: Case(
        lambda config: toys.problem_of(toys.Coins(), np.zeros(4, np.int64), standing=0),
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


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_search(case, algorithm):
    config = toys.config(algorithm=algorithm, evaluations=case.evaluations, chains=3, threads=2)
    with config.pool:
        one = check_search(case.problem_for, config)
    problem = one.problem
    assert case.is_legal(one.best)
    assert one.standing > starting_standing(problem)
    if case.exact:
        work = problem.new_work()
        with np.errstate(over="ignore"):
            score = problem.game.score(one.best, work, new_record(Chain), NO_THRESHOLD)
        assert problem.game.standing(work, score) == pytest.approx(one.standing, rel=1e-9)
        assert one.evaluations == case.evaluations or algorithm == "climb"


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_chain_can_pause_anywhere_and_be_copied(case, algorithm):
    config = toys.config(algorithm=algorithm, evaluations=case.evaluations)
    assert all(map(case.is_legal, check_pauses(case.problem_for(config), config)))


@pytest.mark.slow
def test_changes_are_legal_and_score_like_whole_builds(case):
    scores, visited = walked(case.problem, 3000 if case.exact else 100)
    assert all(map(case.is_legal, visited))
    assert len(np.unique(scores[:, 1])) > 5
    if case.exact:
        np.testing.assert_allclose(scores[:, 0], scores[:, 1], rtol=1e-9, atol=1e-9)


@pytest.mark.slow
def test_compiled_and_interpreted_code_agree(case):
    problem_for = case.smaller or case.problem_for
    check_moves(problem_for(toys.config()), case.interpreted_steps)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_the_same_rooms(game):
    rooms = {"command", "formats", "model", "tables", "rules", "moves", "game", "task", "picture"}
    assert rooms <= {each.stem for each in (PACKAGE / "games" / game).iterdir()}
