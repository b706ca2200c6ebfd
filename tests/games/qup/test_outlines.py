import pytest

import minmaxer
from minmaxer.run.checkpoints.archive import read_checkpoint

CONJURER = {"class": "conjurer", "qdown": 1000}
BUDGET = {"seed": 1, "chains": 2, "evaluations": 8000}


@pytest.mark.slow
def test_a_loop_is_found_that_pays_only_once_it_is_whole(build):
    options = {**BUDGET, "evaluations": 4_000_000, "points": 35}
    found = minmaxer.optimize("qup", build(**CONJURER), **options)
    # A search of all the nodes at once ends on 363 million.
    assert minmaxer.score("qup", build(**CONJURER, **found.solution)).score == found.score > 5e8


@pytest.mark.parametrize(
    ("options", "most"), [({}, 3), ({"new_points": 2}, 5), ({"points": 2}, 2)], ids=str
)
def test_an_outline_keeps_to_the_points(build, tmp_path, options, most):
    spent, saved = {"Well": [2, 0], "Prism": [1]}, tmp_path / "saved"
    path = build(**CONJURER, upgrades=spent)
    found = minmaxer.optimize("qup", path, checkpoint=saved, **BUDGET, **options)
    outlined = read_checkpoint(saved).header.search.groundwork.found["start"]
    for upgrades in (outlined["upgrades"], found.solution["upgrades"]):
        assert sum(map(sum, upgrades.values())) <= most
        if "points" not in options:
            assert (upgrades["Well"][0] >= 2, upgrades["Prism"][0] >= 1) == (True, True)
    assert found.search["evaluations"] == BUDGET["evaluations"]
    assert minmaxer.resume(saved).solution == found.solution


@pytest.mark.parametrize("readings", ["usual", "all"])
def test_threads_change_nothing_and_a_good_build_is_not_lost(build, readings):
    options = {**BUDGET, "points": 9, "readings": readings}
    one, two = (minmaxer.optimize("qup", build(**CONJURER), threads=x, **options) for x in (1, 2))
    assert one.solution == two.solution
    again = minmaxer.optimize("qup", build(**CONJURER, **one.solution), points=9, evaluations=40)
    assert again.score >= one.score
