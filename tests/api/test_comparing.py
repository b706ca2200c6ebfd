import csv
import json
from statistics import median

import pytest

import minmaxer
from minmaxer.games import GAMES


def test_a_grid_runs_each_pair_of_values_on_each_seed(tmp_path):
    grid, budget = (
        {"population": [4, 30], "generations": [1, 60]},
        {"evaluations": 5000, "chains": 1},
    )
    files = {"csv": tmp_path / "a.csv", "html": tmp_path / "a.html"}
    found = minmaxer.compare("maze", example=True, vary=grid, seeds=3, **budget, **files)
    assert len(found.rows) == 4
    best, worst = found.rows[0], found.rows[-1]
    assert (best["parameters"], worst["parameters"]) == (
        {"population": 30, "generations": 60},
        {"population": 4, "generations": 1},
    )
    alone = [
        minmaxer.optimize("maze", example=True, set=best["parameters"], seed=x, **budget).score
        for x in (1, 2, 3)
    ]
    assert (best["scores"], best["median"], found.target) == (alone, median(alone), median(alone))
    assert (best["reached"] >= 2, worst["reached"], worst["seconds_to_target"]) == (True, 0, None)
    assert 0 < best["seconds_to_target"] <= best["seconds"] * 9
    rows = list(csv.DictReader(files["csv"].read_text(encoding="utf-8").splitlines()))
    assert (rows[0]["population"], float(rows[0]["median"])) == ("30", best["median"])
    assert "genetic population=30 generations=60" in files["html"].read_text(encoding="utf-8")
    assert json.loads(found.to_json())["rows"] == found.rows


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_compared(game):
    found = minmaxer.compare(game, example=True, algorithm="anneal,bees", seeds=1, evaluations=2000)
    assert {row["algorithm"] for row in found.rows} == {"anneal", "bees"}
    assert found.rows[0]["median"] >= found.rows[1]["median"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "populaton=1,2"}, "Did you mean 'population'"),
        ({"vary": "population"}, "no values"),
        ({"vary": "population=4,1"}, "at least 2"),
        ({"algorithm": "aneal"}, "Did you mean 'anneal'"),
    ],
)
def test_wrong_wishes_are_refused_before_any_run(options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.compare("maze", example=True, **options)
