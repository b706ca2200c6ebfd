"""Farms, the masks for cells and for blockers, the edge, and the known layouts."""

import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.dandelifeon import known
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import RULE_SETS
from minmaxer.games.dandelifeon.rules import run
from minmaxer.games.dandelifeon.tables import tables_for
from minmaxer.jit.plane import plane_of
from tests.conftest import run_command
from tests.games.dandelifeon import plain

PATCH = set(product(range(2, 7), range(3, 8)))  # on neither axis


@pytest.fixture
def write(tmp_path):
    def written(name, *squares):
        (tmp_path / name).write_text("\n".join(plain.grid(*squares)), encoding="ascii")
        return tmp_path / name

    return written


def optimize(*board, **options):
    return minmaxer.optimize("dandelifeon", *board, **{"seed": 1, "chains": 2, **options})


def test_a_farm_counts_the_time_between_two_runs():
    times = {"cell_time": "1s", "restart_time": 5.5}
    result = minmaxer.score("dandelifeon", example=True, objective="farm", **times)
    assert (result.details["mana"], result.details["cycle_seconds"]) == (36_360, 60)
    assert result.score == result.details["bound"] == 606
    crops = {"cactus": 240, "beetroot": 80, "carrot": 80, "potato": 80}
    assert result.details["crops_per_hour"] == pytest.approx(crops)
    with pytest.raises(minmaxer.InputError, match="--cell-time is for a farm"):
        minmaxer.score("dandelifeon", example=True, **times)


@pytest.mark.slow
def test_a_farm_gives_up_steps_to_save_slow_cells():
    limits = {"max_blockers": 3, "evaluations": "6m"}
    farm, once = optimize(objective="farm", cell_time=10, **limits), optimize(**limits)
    assert farm.details["cells"] < once.details["cells"]
    assert farm.details["mana"] < once.details["mana"]
    mana, steps = plain.play(farm.solution["board"], "1.20")
    assert farm.score == mana / (steps / 2 + 10 * farm.details["cells"] + 2)


@pytest.mark.slow
def test_six_cells_are_harvested_where_no_symmetry_fits(write):
    north = set(product(range(25), range(22)))
    masks = {"cell_mask": write("c", PATCH), "blocker_mask": write("b", north)}
    result = optimize(objective="farm", target=640, evaluations="100m", **masks)
    board = result.solution["board"]
    assert plain.squares(board, "o") <= PATCH
    assert plain.squares(board, "#") <= north
    assert plain.play(board, "1.20") == (360 * result.details["steps"], result.details["steps"])


@pytest.mark.parametrize("options", [{}, {"classic": True}, {"algorithm": "bees"}])
def test_every_algorithm_keeps_to_both_masks(write, options):
    south, west = set(product(range(25), range(14, 25))), set(product(range(12), range(25)))
    masks = {"cell_mask": write("c", south), "blocker_mask": write("b", (), (), west)}
    board = optimize(evaluations=50_000, **masks, **options).solution["board"]
    assert plain.squares(board, "o") <= south
    assert not plain.squares(board, "#") & west


def test_a_layout_outside_a_mask_and_an_empty_mask_are_errors(write):
    with pytest.raises(minmaxer.InputError, match=r"a cell on the square 7 east.* where none may"):
        minmaxer.score("dandelifeon", example=True, cell_mask=write("c", PATCH))
    with pytest.raises(minmaxer.InputError, match="marks no square"):
        optimize(blocker_mask=write("b"))
    with pytest.raises(minmaxer.InputError, match="leave 0 squares off the edge"):
        optimize(cell_mask=write("c", {(0, y) for y in range(9)}), avoid_edge=True)


@given(
    st.sets(st.tuples(st.integers(0, 9), st.integers(8, 14)), min_size=5, max_size=25),
    st.sets(st.tuples(st.integers(0, 1), st.integers(4, 18))),
    st.sampled_from(list(RULE_SETS)),
)
def test_a_run_that_must_avoid_the_edge_scores_like_the_plain_one(cells, blockers, rules):
    cells = {(x + 1, y) for x, y in cells} - blockers
    tables = tables_for(RULE_SETS[rules], Limits(30, avoids_edge=True))
    mana = run(tables, plane_of(cells), plane_of(blockers), 0)[0]
    assert mana == plain.play(plain.grid(cells, blockers), rules, 30, avoids_edge=True)[0]


@pytest.mark.slow
def test_the_edge_gets_a_warning_under_the_rules_that_read_beyond_it_and_can_be_avoided():
    for rules, is_told in (("1.20", True), ("1.21", True), ("1.18", False)):
        details = minmaxer.score("dandelifeon", example=True, rules=rules).details
        assert details["touches_edge"]
        assert any("--avoid-edge" in note for note in details["notes"]) == is_told
    found = optimize(example=True, avoid_edge=True, target=36_360, evaluations="50m")
    assert plain.play(found.solution["board"], "1.20", avoids_edge=True) == (36_360, 101)
    assert not found.details["touches_edge"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_known_layouts_pay_what_they_should_and_agree_with_what_is_proved(rules):
    full = RULE_SETS[rules].mana(6, RULE_SETS[rules].best_step)
    layouts = known.known_for(RULE_SETS[rules])
    assert len({each.name for each in layouts}) == len(layouts) > 0
    for each in layouts:
        layout = each.layout
        mana, steps = plain.play(plain.grid(layout.cells, layout.blockers), rules)
        assert mana == full or (each.name, mana) == ("cobra1117", 36_000)
        fewest = known.fewest_blockers(RULE_SETS[rules], len(layout.cells), steps)
        assert mana < full or len(layout.blockers) >= (fewest or 0)


def test_a_result_is_compared_with_the_known_layouts_and_never_starts_from_one(tmp_path):
    result = optimize(evaluations=100, rules="1.10", html=tmp_path / "r.html")
    best = result.details["known"][0]
    assert result.score < best["mana"] == 36_000
    assert (best["name"], best["within_limits"]) == ("4c-5b", True)
    assert "A known layout does better" in (tmp_path / "r.html").read_text(encoding="utf-8")
    limited = optimize(evaluations=2000, rules="1.10", max_blockers=0).details["known"]
    assert [each["name"] for each in limited if each["within_limits"]] == ["16c-0b"]


def test_a_known_layout_is_picked_turned_to_fit_and_exported(write, tmp_path, capsys):
    east = set(product(range(20, 25), range(25)))
    options = ["--rules", "1.12", "--cell-mask", write("c", east), "--export", tmp_path / "a.txt"]
    assert run_command("dandelifeon", "known", "4C-5B", "--json", *map(str, options)) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["score"], result["details"]["fewest_blockers"]) == (36_000, 5)
    assert plain.squares((tmp_path / "a.txt").read_text(encoding="ascii").split(), "o") <= east
    assert run_command("dandelifeon", "known", "cobra") == 2
    assert "cobra1117" in capsys.readouterr().err
