import numpy as np
import pytest

from tests import toys


class Steps(toys.Spy):
    """Its single changes add one of these numbers."""

    STEPS = (-1, 1, 0, 5)

    def count_changes(self, build, work):
        return len(self.STEPS)

    def propose_change(self, build, trial, work, chain, threshold, number):
        trial[0] = build[0] + self.STEPS[number]
        return self.score(trial, work, chain, threshold) if self.STEPS[number] else np.nan


def test_climb_takes_the_first_gain_and_ends_after_a_pass_without_one():
    game = Steps(worth=lambda x: -abs(x - 7))
    outcome = toys.search(toys.problem_of(game, [0]), algorithm="climb", evaluations=999)
    assert game.seen("score") == [0, -1, 1, 6, 5, 7, 12, 6, 8]
    assert (outcome.best[0], outcome.evaluations, outcome.stopped_by) == (7, 9, "algorithm")


def test_climb_restarts_from_random_builds():
    game = Steps(worth=lambda x: 0)
    toys.search(toys.problem_of(game, [0]), algorithm="climb", set={"restarts": 3})
    assert len(game.seen("randomize")) == 3


def test_compound_makes_a_geometric_number_of_mutations():
    game = toys.Spy(step=-1)
    settings = {"mutations": 4}
    toys.search(toys.problem_of(game, [0]), algorithm="compound", set=settings, evaluations=4000)
    shares = np.bincount(game.mutations_per_score())[1:5] / 4000
    assert shares == pytest.approx([0.25 * 0.75**k for k in range(4)], abs=0.02)


def test_compound_restarts_when_out_of_patience():
    game = toys.Spy(worth=lambda x: 0)
    settings = {"patience": 10, "restarts": 2}
    outcome = toys.search(toys.problem_of(game, [0]), algorithm="compound", set=settings)
    assert (outcome.evaluations, len(game.seen("randomize"))) == (3 * 11, 2)
