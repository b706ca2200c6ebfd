"""The compiled parts of the deck search, each against a plain way to get the same."""

import numpy as np
import pytest

from minmaxer.games.tyrant.moves import posterior
from minmaxer.games.tyrant.moves.choices import allows, choices_in, cost_of, key_of, new_ledger
from minmaxer.games.tyrant.rules.lineups import EMPTY
from minmaxer.jit import new_record
from minmaxer.search.chain import Chain
from tests.games.tyrant.test_decks import EXAMPLE
from tests.tasks import search_task, usual_problem

FORTS = {"forts": "Practice Wall, Hatchling, Oath Knight, Siege Walker", "choose_forts": 2}
OPTIONS = [
    {"mode": "brawl"},
    {"order": "ordered", "fund": 40, "surge": True},
    {"order": "exact-ordered", "mode": "raid", **FORTS},
    {"hand": "Oath Knight", "enemy_order": "ordered", "deck_size": 20, "all_cards": True},
    {"order": "flexible", "flexible_trials": 1},
]


def field_of(options, size=40):
    task = search_task("tyrant", "Starter", "Gauntlet", data=EXAMPLE, **options)
    problem, field = usual_problem("tyrant", task), np.tile(task._start, (1, size, 1))
    with np.errstate(over="ignore"):
        (count,) = problem.game.line_up(field, [0], problem.new_work(), new_record(Chain))
    return task.space, problem.game, field[0, :count]


@pytest.mark.slow
@pytest.mark.parametrize("options", OPTIONS)
def test_lineups_that_share_turns_end_as_they_do_alone(options):
    space, game, field = field_of(options)
    assert len(set(map(space.identity, field))) == len(field) == 40
    assert all(map(space.allows, field))
    alone = [game.sample(lineup[np.newaxis], 7, 3, 40)[0] for lineup in field]
    np.testing.assert_array_equal(game.sample(field, 7, 3, 40), alone)


@pytest.mark.parametrize("options", [*OPTIONS[:3], {"fund": 15}, {"fund": 500, "any_level": True}])
def test_costs_limits_and_keys_are_those_of_the_space(options):
    space = search_task("tyrant", "Starter", "Gauntlet", data=EXAMPLE, **options).space
    choices, rng, keys = choices_in(space), np.random.default_rng(1), {}
    ledger, verdicts = new_ledger(choices), set()
    for _ in range(300):
        lineup = space.base_lineup()
        cards = [*rng.choice(choices.units, 3), *[EMPTY] * 8]
        lineup[space.slots] = rng.choice(cards, space.most)
        lineup[space.fort_places] = rng.choice(choices.forts, space.chosen_forts)
        assert cost_of(choices, ledger, lineup) == space.cost(lineup)
        assert allows(choices, ledger, lineup) == space.allows(lineup)
        verdicts.add(space.allows(lineup))
        with np.errstate(over="ignore"):
            key = key_of(choices.limits, lineup)
        assert keys.setdefault(space.identity(lineup), key) == key
    assert (verdicts, len(set(keys.values()))) == ({True, False}, len(keys))


@pytest.mark.slow
def test_the_fit_is_the_ridge_regression():
    space, _, field = field_of({})
    prior, limits, cards = posterior.prior_for(space), choices_in(space).limits, len(space.cards)
    evidence, scores = posterior.new_evidence(prior), np.random.default_rng(1).normal(size=40)
    posterior.record(limits, evidence, field, scores, 2.0, 0.01)
    for _ in range(6):
        evidence.counts.fitted = 0
        posterior.refit(prior, evidence)

    design = np.zeros((len(field), len(prior.means)))
    for row, lineup in zip(design, field, strict=True):
        held = lineup[: space.slots.stop]
        np.add.at(row, [*held[held != EMPTY], cards + len(space.listed(lineup))], 1)
    design -= design.mean(axis=0)
    covariance = np.diag(prior.deviations**2)
    covariance[:cards, :cards] += prior.traits.T @ prior.traits
    weight = 0.5 ** (40 / posterior._HALF_LIFE) / (0.01 + posterior._MISFIT**2)
    unexplained = (scores - scores.mean()) / 2 - design @ prior.means
    precision = np.linalg.inv(covariance) + weight * design.T @ design
    expected = prior.means + np.linalg.solve(precision, weight * design.T @ unexplained)
    np.testing.assert_allclose(evidence.means, expected, atol=2e-3)
    assert np.abs(expected - prior.means).max() > 0.05
