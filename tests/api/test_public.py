import json
import signal

import pytest

import minmaxer


def test_the_public_names():
    assert minmaxer.__all__ == [
        *("Comparison", "Dice", "Game", "InputError", "Interrupted", "Progress", "Result"),
        *("advise", "check_flips", "check_game", "compare", "moves", "next_card", "optimize"),
        *("read_result", "resume", "roster", "score", "tuo"),
    ]
    assert all(getattr(minmaxer, name).__doc__ for name in minmaxer.__all__)


def test_a_stored_result_scores_the_same_afresh(tmp_path):
    found = minmaxer.optimize("cogs", example=True, evaluations=50_000)
    (tmp_path / "r.json").write_text(found.to_json(), encoding="utf-16")  # as PowerShell's > does
    assert minmaxer.read_result(tmp_path / "r.json") == found
    again = minmaxer.score("cogs", example=True, layout=tmp_path / "r.json")
    assert again.score == found.score > minmaxer.score("cogs", example=True).score
    assert "search" not in json.loads(again.to_json())


def test_the_recorded_seed_repeats_the_run():
    first = minmaxer.optimize("cogs", example=True, evaluations=50_000, chains=3)
    used = {name: first.search[name] for name in ("seed", "chains", "evaluations", "algorithm")}
    again = minmaxer.optimize(
        "cogs", example=True, threads=1, set=first.search["parameters"], **used
    )
    assert again.solution == first.solution


def test_a_target_that_was_reached_is_in_the_answer():
    result = minmaxer.optimize("cogs", example=True, target=2.5, time=999)
    assert (result.score >= 2.5, result.search["stopped_by"]) == (True, "target")


def test_classic_is_cogstructions_documented_genetic_algorithm():
    search = minmaxer.optimize("cogs", example=True, classic=True, time=999).search
    assert (search["algorithm"], search["evaluations"]) == ("genetic", 1000 + 200 * 500)
    expected = {"selection": "uniform", "replacement": "cull", "crossover": 0.5, "mutation": 0}
    assert expected.items() <= search["parameters"].items()


def test_ctrl_c_raises_with_the_best_so_far():
    def press_ctrl_c(progress):
        if progress.evaluations > 10_000:
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(minmaxer.Interrupted) as caught:
        minmaxer.optimize("cogs", example=True, time=999, progress=press_ctrl_c)
    signal.signal(signal.SIGINT, before)
    assert caught.value.result.search["stopped_by"] == "interrupt"


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["cog"], {"example": True}, "Did you mean 'cogs'"),
        (["cogs"], {}, "takes FILE, or --example"),
        (["cogs", "save.json"], {"example": True}, "not both"),
        (["cogs", 7], {}, "not a file name"),
        (["cogs"], {"example": True, "html": "no/such/folder.html", "time": 999}, "be written"),
    ],
)
def test_bad_calls(arguments, options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.optimize(*arguments, **options)
