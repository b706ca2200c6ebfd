import pytest

import minmaxer

# Made up. Of three nodes only one can stand beside Spark, and two of them rest on a doubt.
GAMBLE = """
class = "test"
settings = { lucky = { default = true, doubt = "Heads pays" } }
node = [
  { name = "Spark", trigger = "flip", cell = 0, stock = 1, effects = [
    { fire = 1, among = "cells 1" } ] },
  { name = "Heads", trigger = "trigger", stock = 1, effects = { q = "900 * lucky" } },
  { name = "Tails", trigger = "trigger", stock = 1, effects = { q = "400 - 400 * lucky" } },
  { name = "Edge", trigger = "trigger", stock = 1, effects = { q = "300 + 200 * lucky" } },
]"""
BUDGET = {"evaluations": 20_000, "seed": 1, "chains": 2}


def test_the_build_with_the_best_worst_share_is_found(build):
    path = build(GAMBLE, qdown=100)
    usual = minmaxer.optimize("qup", path, **BUDGET)
    assert (usual.solution["layout"], usual.details["range"]) == ({"Heads": 1}, [0, 8.25 * 900])
    found = minmaxer.optimize("qup", path, readings="all", **BUDGET)
    assert (found.solution["layout"], found.score) == ({"Edge": 1}, 8.25 * 500)
    rows = [(x["settings"], x["score"], x["attainable"]) for x in found.details["by_reading"]]
    assert rows == [({"lucky": True}, 4125, 7425), ({"lucky": False}, 2475, 3300)]
    assert found.details["worst_share"] == pytest.approx(5 / 9)
    assert found.search["evaluations"] == BUDGET["evaluations"]


def test_a_setting_that_is_given_is_settled(build):
    path = build(GAMBLE, qdown=100)
    found = minmaxer.optimize("qup", path, readings="all", setting="lucky=off", **BUDGET)
    assert (found.solution["layout"], found.details["range"]) == ({"Tails": 1}, None)


def test_a_headline_that_leans_on_a_doubt_has_the_range(build, tmp_path):
    def report(**layout):
        minmaxer.score("qup", build(GAMBLE, qdown=100, layout=layout), html=tmp_path / "r.html")
        return (tmp_path / "r.html").read_text(encoding="utf-8")

    assert "the mean runs from 0 to 7,420." in report(Heads=1)
    assert "runs from" not in report(Heads=2)


def test_it_is_resumed_with_what_was_found_before_the_main_search(build, tmp_path):
    path, saved = build(GAMBLE, qdown=100), tmp_path / "saved"
    found = minmaxer.optimize("qup", path, readings="all", checkpoint=saved, **BUDGET)
    assert minmaxer.resume(saved).details == found.details
    further = minmaxer.resume(saved, evaluations=500)
    assert (further.solution, further.search["evaluations"]) == (found.solution, 20_500)


@pytest.mark.slow
def test_the_medic_holds_better_than_the_usual_winner(build):
    options = {**BUDGET, "evaluations": 60_000, "points": 6}
    found = minmaxer.optimize("qup", build(), readings="all", **options)
    worst = min(found.details["by_reading"], key=lambda row: row["share"])
    again = minmaxer.score("qup", build(**found.solution), setting=worst["settings"], seed=5)
    assert again.score == pytest.approx(worst["score"], abs=5 * (worst["error"] or 0) + 1e-6)
    path = build(**minmaxer.optimize("qup", build(), **options).solution)
    off = dict.fromkeys(worst["settings"], False)
    [row] = (each for each in found.details["by_reading"] if each["settings"] == off)
    share = minmaxer.score("qup", path, setting=off, seed=5).score / row["attainable"]
    assert share < found.details["worst_share"] / 2


def test_ctrl_c_before_the_main_search_gives_an_answer_and_resumes_as_if_unbroken(build, tmp_path):
    def stop(progress):
        raise KeyboardInterrupt

    path, saved, options = build(GAMBLE), tmp_path / "saved", {"readings": "all", **BUDGET}
    with pytest.raises(minmaxer.Interrupted) as stopped:
        minmaxer.optimize("qup", path, checkpoint=saved, progress=stop, **options)
    assert len(stopped.value.result.details["by_reading"]) == 2
    assert minmaxer.resume(saved).details == minmaxer.optimize("qup", path, **options).details
