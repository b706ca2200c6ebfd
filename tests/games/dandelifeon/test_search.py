from itertools import combinations

import pytest

import minmaxer
from tests.games.dandelifeon import plain


def optimize(*board, **options):
    return minmaxer.optimize("dandelifeon", *board, **{"seed": 1, "chains": 2, **options})


def write(path, rows):
    path.write_text("\n".join(rows), encoding="ascii")
    return path


@pytest.mark.parametrize(
    ("options", "mana", "steps"),
    [
        ({}, 36_360, 101),
        ({"rules": "1.7"}, 50_000, 56),
        ({"rules": "1.10", "max_steps": 47}, 16_920, 47),
        ({"rules": "1.21", "algorithm": "bees"}, 36_360, 101),
    ],
)
def test_it_reaches_full_mana(options, mana, steps):
    result = optimize(target=mana, evaluations=20_000_000, **options)
    assert result.score == mana
    assert plain.play(result.solution["board"], result.details["rules"]) == (mana, steps)


def test_the_front_is_true_and_has_no_beaten_layout():
    result = optimize(max_steps=30, evaluations=1_500_000)
    front = result.details["front"]
    assert len(front) > 1
    assert front[0]["board"] == result.solution["board"]
    for each in front:
        assert plain.play(each["board"], "1.20") == (10_800, 30)
        assert [len(plain.squares(each["board"], x)) for x in "o#"] == [
            each["cells"],
            each["blockers"],
        ]
    for first, second in combinations(front, 2):
        assert first["cells"] < second["cells"]
        assert first["blockers"] > second["blockers"]


@pytest.mark.parametrize("classic", [False, True])
def test_limits_and_a_mask_hold(tmp_path, classic):
    fixed, unusable = {(2, 9), (15, 3)}, {(x, y) for x in range(25) for y in range(17, 25)}
    limits = {} if classic else {"max_cells": 10, "max_blockers": 3}
    mask = write(tmp_path / "mask.txt", plain.grid((), fixed, unusable))
    result = optimize(mask=mask, max_steps=30, evaluations=200_000, classic=classic, **limits)
    cells, blockers = (plain.squares(result.solution["board"], sign) for sign in "o#")
    assert fixed <= blockers
    assert not (cells | blockers) & unusable
    assert classic or (len(cells) <= 10 and len(blockers - fixed) <= 3 and result.score > 7000)
    assert plain.play(result.solution["board"], "1.20", 30)[0] == result.score > 0


def test_a_given_board_is_never_made_worse(tmp_path):
    good = optimize(target=36_360, evaluations=20_000_000).solution["board"]
    assert optimize(write(tmp_path / "good.txt", good), evaluations=50).score == 36_360


def test_classic_has_the_originals_bees():
    parameters = optimize(classic=True, evaluations=1000).search["parameters"]
    assert [parameters[x] for x in ("scouts", "elite", "radius", "abandon")] == [60, 5, 625, 22]


def test_limits_that_allow_no_mana_are_an_error():
    with pytest.raises(minmaxer.InputError, match="no layout was found"):
        optimize(rules="1.10", max_steps=1, evaluations=1000)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "chains"), [(1, 1), (2, 3)])
def test_the_chains_between_them_play_every_layout_of_four_cells(seed, chains):
    result = optimize(evaluations=7_000_000, seed=seed, chains=chains)
    assert (result.score, result.details["cells"], result.details["blockers"]) == (36_360, 4, 7)
    assert plain.play(result.solution["board"], "1.20") == (36_360, 101)


@pytest.mark.slow
@pytest.mark.parametrize("steps", [5, 8, 10, 14])
def test_a_short_run_harvests_six_cells_on_its_last_step(steps):
    result = optimize(max_steps=steps, target=360 * steps, evaluations=20_000_000)
    assert plain.play(result.solution["board"], "1.20") == (360 * steps, steps)
