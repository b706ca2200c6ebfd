import math

import pytest

import minmaxer
from minmaxer.jit import new_record
from minmaxer.search.agreement import Agreement, agreement_of, note_run
from minmaxer.search.chain import Chain
from tests import toys
from tests.plugins.games import Archery, Backpack


def chain_after(*results, best=None, tolerance=0.0, has_met=False):
    chain = new_record(Chain)
    chain.tolerance, chain.has_met, chain.evaluations, chain.last_gain = tolerance, has_met, 9, 1
    chain.best = max(results) if best is None else best
    for result in results:
        note_run(chain, result)
    return chain


@pytest.mark.parametrize(
    ("chains", "runs", "reached"),
    [
        ([chain_after(3, 5, 4, 5), chain_after(5, 1)], 6, 3),
        ([chain_after(3, 3, 3), chain_after(4)], 4, 1),
        ([chain_after(-100, -100.5, -102, tolerance=0.01)], 3, 2),
        ([chain_after(-math.inf, 2, -math.inf)], 3, 1),
        # A restart that is still under way counts if it leads, or is its chain's only one.
        ([chain_after(3, 3, best=4), chain_after(best=2)], 4, 1),
        ([chain_after(best=4), chain_after(best=4)], 2, 2),
        # These two have polished one and the same build.
        ([chain_after(3, best=4, has_met=True), chain_after(2, best=4, has_met=True)], 2, 1),
    ],
)
def test_restarts_are_counted(chains, runs, reached):
    assert agreement_of(chains) == Agreement(runs, reached)


@pytest.mark.parametrize(
    "options",
    [
        {"set": {"steps": 2000}},
        {"algorithm": "climb", "set": {"restarts": 20}},
        {"algorithm": "compound", "set": {"patience": 300}},
        {"algorithm": "genetic", "set": {"stall": 10, "population": 30}},
    ],
)
def test_on_one_peak_the_restarts_agree(options):
    found = toys.search(toys.switches(range(1, 9)), evaluations=60_000, **options).agreement
    assert found.reached == found.runs > 5


def test_among_needles_they_do_not():
    game = toys.Spy(worth=lambda x: x * 7919 % 100_003, span=10**5)
    options = {"algorithm": "compound", "set": {"patience": 3}, "evaluations": 500}
    found = toys.search(toys.problem_of(game, [0]), **options).agreement
    assert found.reached == 1 < found.runs / 20


@pytest.mark.slow
@pytest.mark.parametrize("game", ["cogs", "dandelifeon", "maze", "qup", "tyrant"])
def test_every_result_says_how_sure_it_is(game, tmp_path):
    page = tmp_path / "report.html"
    evaluations = 3000 if game != "qup" else 300
    result = minmaxer.optimize(game, example=True, evaluations=evaluations, seed=1, html=page)
    assert 0 <= result.details["agreement"]["reached"] <= result.details["agreement"]["runs"] > 0
    if game == "cogs":
        assert result.details["bound"] > result.score
    elif game == "dandelifeon":
        assert result.details["bound"] == 36_360
    else:
        assert result.details["bound"] == (-result.details["shortest"] if game == "maze" else None)
    is_proved = result.details["bound"] == result.score
    assert ("this is proved" if is_proved else "restart") in page.read_text(encoding="utf-8")


def test_a_short_search_advises_a_longer_one(tmp_path):
    minmaxer.optimize(Backpack, evaluations=20, threads=1, html=tmp_path / "short.html")
    assert "A longer run may find a better build" in (tmp_path / "short.html").read_text("utf-8")


@pytest.mark.slow
def test_without_a_budget_a_search_ends_once_they_agree(tmp_path, monkeypatch):
    # On a busy computer the usual time would run out first.
    monkeypatch.setattr("minmaxer.plugins.specs._USUAL_SECONDS", 120)
    outcome = toys.search(toys.switches(range(1, 9)), chains=2)
    assert (outcome.stopped_by, outcome.standing) == ("agreement", 36)
    assert outcome.agreement.reached >= 8

    result = minmaxer.optimize(Archery, threads=1, seed=1, html=tmp_path / "early.html")
    assert (result.search["stopped_by"], result.solution["build"]) == ("agreement", [3, 3, 3, 3])
    page = (tmp_path / "early.html").read_text(encoding="utf-8")
    assert ("Ended early" in page, "A longer run" in page) == (True, False)


@pytest.mark.parametrize("budget", [{"time": 0.3}, {"evaluations": 3_000_000}])
def test_a_budget_that_is_given_is_spent(budget):
    outcome = toys.search(toys.switches(range(1, 9)), **budget)
    assert outcome.stopped_by in budget


def test_a_games_own_details_keep_their_names():
    class Treaty(Backpack):
        def describe(self, build):
            return {"agreement": "signed"}

    assert minmaxer.optimize(Treaty, evaluations=50, threads=1).details["agreement"] == "signed"
