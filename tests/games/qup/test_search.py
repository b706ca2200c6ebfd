import numpy as np
import pytest

import minmaxer
from minmaxer.games.qup.match import FLIPS, Match, MatchTables, sample_matches
from minmaxer.games.qup.wiring import key_of
from minmaxer.jit import Entry, new_record
from minmaxer.search.chain import Chain
from tests.tasks import search_task, usual_problem


def optimize(path, **options):
    return minmaxer.optimize(
        "qup", path, **{"seed": 1, "chains": 2, "evaluations": 6000, **options}
    )


def test_it_finds_the_best_of_a_small_build(build):
    fields = {"unlocked": ["Self Diagnosis", "Stimulant", "Angel of Death"], "qdown": 1000}
    result = optimize(build(**fields), points=2)
    # Three firings of 12,000 on a win and two on a loss, which Angel of Death triples.
    assert result.solution["upgrades"] == {"Self Diagnosis": [2, 0]}
    assert result.score == pytest.approx(4.125 * (36_100 + 3 * 23_000))


@pytest.mark.slow
@pytest.mark.parametrize("objective", ["mean", "worst", "xp", "gold"])
def test_the_score_is_that_of_the_solution(build, objective):
    result = optimize(build(upgrades={"Panic": [2]}), objective=objective, evaluations=1500)
    assert result.solution["upgrades"] == {"Panic": [2]}
    again = minmaxer.score("qup", build(**result.solution), objective=objective, seed=7)
    assert result.score == pytest.approx(again.score, abs=6 * (again.error or 0) + 1e-6)
    assert result.score > 2 * minmaxer.score("qup", build(), objective=objective).score


@pytest.mark.slow
def test_a_build_like_the_wizards(build, tmp_path):
    path = build(items=["Lucky Coin", "Jar"], **{"class": "conjurer"})
    result = optimize(path, points=35, html=tmp_path / "grid.html")
    assert (result.error, result.details["points"] <= 35, result.score > 1e6) == (None, True, True)
    assert (
        result.search["parameters"]["population"]
        > optimize(build()).search["parameters"]["population"]
    )
    assert "made up" in (tmp_path / "grid.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_good_build_is_not_lost_and_classic_climbs(build):
    good = optimize(build(), classic=True)
    assert (good.search["algorithm"], good.score > 1e6) == ("compound", True)
    assert optimize(build(**good.solution), evaluations=10).score >= good.score


def test_builds_with_one_key_play_alike():
    problem = usual_problem("qup", search_task("qup", example=True, points=9))
    game, chain, match = problem.game, new_record(Chain), new_record(Match)
    tables = MatchTables(game.objective.tables[0], game.objective.ranks, game.objective.tree)
    samples, seen = np.zeros((3, 3, FLIPS)), {}
    play = Entry(sample_matches, tables, problem.start, match, 0, samples)
    for _ in range(600):
        with np.errstate(over="ignore"):
            game.mutate(build := problem.start.copy(), None, chain)
            play(build, match, 0, samples)
            key = key_of(tables.tables, build, match.flip, 0)
        seen.setdefault(key, {})[build.tobytes()] = samples.tobytes()
    assert all(len(set(results.values())) == 1 for results in seen.values())
    assert sum(map(len, seen.values())) > len(seen) + 30 > 200


@pytest.mark.slow
def test_a_move_that_changes_no_wiring_plays_no_flip(build):
    far = {"unlocked": ["Battle Medic", "Exhilaration"], "layout": {"Exhilaration": 200}}
    task = search_task("qup", build(**far))
    problem, chain = usual_problem("qup", task), new_record(Chain)
    game, work, trial = problem.game, problem.new_work(), problem.start.copy()
    with np.errstate(over="ignore"):
        score = game.begin(problem.start, work, chain)
        played, places = work.sampler.match.flips_played, len(game.allowed.movable)
        moved = game.propose_change(problem.start, trial, work, chain, score, 101 * places)
        assert task.solution_of(trial)["layout"] == {"Exhilaration": 100}
        assert (moved, work.sampler.match.flips_played) == (score, played)
        game.propose_change(problem.start, trial, work, chain, score, 0)  # off the grid
        assert work.sampler.match.flips_played > played


def test_one_win_and_one_loss_stand_for_a_match_where_only_the_result_counts(build):
    task = search_task("qup", build(unlocked=["Self Diagnosis"], qdown=1000))
    objective = usual_problem("qup", task).game.objective
    assert objective.tree["won"].tolist() == [1, 0]
    assert objective.weights.tolist() == [[4.125, 4.125]]  # flips in a match, halved and doubled


def test_the_short_tree_gives_wins_and_losses_their_whole_weight(build):
    objective = usual_problem("qup", search_task("qup", build())).game.objective
    assert len(objective.short_tree) == 6
    for won in (0, 1):
        whole = objective.weights[0, objective.tree["won"] == won].sum()
        assert objective.short_weights[0, objective.short_tree["won"] == won].sum() == whole


# Made up. Beside each other, Pump and Bell keep a flip going for ever.
ENDLESS = """
class = "test"
node = [
  { name = "Pump", trigger = "passive", stock = 1, effects = { stock = 1, among = "neighbours" } },
  { name = "Bell", trigger = "flip", stock = 1, effects = [
    { q = 10 }, { restore = 1, among = "neighbours" }, { fire = 1, among = "neighbours" },
    { fire = 1, among = "self" } ] },
]"""


def test_a_build_that_never_ends_a_flip_is_no_answer(build):
    endless = minmaxer.score("qup", build(ENDLESS, layout={"Pump": 0, "Bell": 1}))
    assert "cut short" in endless.details["notes"][-1]
    found = optimize(build(ENDLESS), evaluations=2000)
    assert (found.score, found.details["notes"]) == (4.125 * (110 - 990), [])
