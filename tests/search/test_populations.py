import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minmaxer.jit import new_records
from minmaxer.search import genetic, ranking
from tests import toys


def evolve(game, **settings):
    return toys.search(
        toys.problem_of(game, [0]), algorithm="genetic", set=settings, evaluations=10**6
    )


@given(st.lists(st.floats(-9, 9), max_size=40))
def test_ranking_sorts_whole_records(scores):
    members = new_records(genetic.Member, len(scores) + 1)
    members["score"][:-1] = scores
    ranking.number_rows(members)
    ranking.rank(members, len(scores))
    assert members["score"][:-1].tolist() == sorted(scores, reverse=True)
    assert [scores[row] for row in members["row"][:-1]] == sorted(scores, reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"selection": "uniform"}, [1 / 4] * 4),
        ({"selection": "truncation", "truncation": 0.5}, [1 / 2, 1 / 2, 0, 0]),
        ({"selection": "tournament", "tournament": 2}, [7 / 16, 5 / 16, 3 / 16, 1 / 16]),
        ({"selection": "roulette"}, None),
    ],
)
def test_selection(settings, expected):
    game = toys.Spy(step=0)
    evolve(
        game,
        population=4,
        children=3000,
        generations=1,
        replacement="cull",
        crossover=0,
        **settings,
    )
    ranked = sorted(game.seen("score")[:4], reverse=True)
    shares = [game.seen("mutate").count(parent) / 3000 for parent in ranked]
    assert shares == pytest.approx(expected or np.divide(ranked, sum(ranked)), abs=0.03)


def test_roulette_takes_negative_scores():
    game = toys.Spy(worth=lambda x: x - 5000.0)
    outcome = evolve(game, population=9, generations=20, selection="roulette")
    assert outcome.best[0] > max(game.seen("score")[:9])


@pytest.mark.slow
def test_chances_of_crossover_and_mutation():
    game = toys.Spy()
    evolve(game, population=1001, generations=2, crossover=0.6, mutation=0.5)
    assert len(game.seen("crossover")) / 2000 == pytest.approx(0.6, abs=0.03)
    assert len(game.seen("mutate")) / 2000 == pytest.approx(0.4 + 0.3, abs=0.03)


@pytest.mark.parametrize(
    ("settings", "evaluations", "survives"),
    [
        ({"elite": 0}, 5 + 30 * 5, False),
        ({"elite": 1}, 5 + 30 * 4, True),
        ({"replacement": "cull", "children": 7}, 5 + 30 * 7, True),
    ],
)
def test_replacement_when_every_child_is_worse(settings, evaluations, survives):
    game = toys.Spy(step=-1000)
    outcome = evolve(game, population=5, generations=30, crossover=0, **settings)
    assert outcome.evaluations == evaluations
    assert (outcome.best[0] in game.seen("mutate")[-20:]) == survives


class Hinted(toys.Spy):
    """Its scores are far from its standings, as they are where a score holds hints."""

    def __init__(self, hint):
        super().__init__(step=0)
        self.hint = hint

    def score(self, build, work, chain, threshold):
        return super().score(build, work, chain, threshold) + self.hint

    def standing(self, work, score):
        return score - self.hint


@pytest.mark.parametrize("hint", [-5000, 5000])
def test_a_stall_is_judged_the_same_whatever_hints_the_score_holds(hint):
    plain, hinted = Hinted(0), Hinted(hint)
    for game in (plain, hinted):
        evolve(game, population=4, elite=1, generations=80, stall=3, crossover=0)
    assert len(plain.seen("randomize")) > 20
    assert hinted.calls == plain.calls


def fly(game, evaluations, **settings):
    problem = toys.problem_of(game, [0])
    return toys.search(problem, algorithm="bees", set=settings, evaluations=evaluations)


def test_bees_send_more_recruits_to_elite_sites_and_scout_with_the_rest():
    game = toys.Spy(step=-1)
    fly(game, 5 + 13, scouts=5, sites=3, elite=1, elite_recruits=7, recruits=2, radius=1)
    first, second, third = sorted(game.seen("score")[:5], reverse=True)[:3]
    assert game.seen("mutate") == [first] * 7 + [second] * 2 + [third] * 2
    assert len(game.seen("randomize")) == 4 + 2


def test_a_barren_site_shrinks_and_is_then_abandoned():
    game = toys.Spy(step=-1)
    settings = {"scouts": 1, "sites": 1, "elite": 1, "elite_recruits": 100}
    fly(game, 1 + 300 + 1 + 100, radius=8, shrink=0.5, abandon=3, **settings)
    assert np.reshape(game.mutations_per_score(), (4, 100)).max(axis=1).tolist() == [8, 4, 2, 8]
    assert len(game.seen("randomize")) == 1
