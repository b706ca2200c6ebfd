import pytest

import minmaxer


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
    assert "made up" in (tmp_path / "grid.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_good_build_is_not_lost_and_classic_climbs(build):
    good = optimize(build(), classic=True)
    assert (good.search["algorithm"], good.score > 1e6) == ("compound", True)
    assert optimize(build(**good.solution), evaluations=10).score >= good.score
