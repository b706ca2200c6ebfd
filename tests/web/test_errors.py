"""The page shows an error at its field, in the page's own words."""

import pytest
from minmaxer.web.forms import GameForm

from minmaxer.games import GAMES
from minmaxer.web.jobs import Job


def run_job(game, **values):
    form = GameForm(GAMES[game])
    job = Job(form, "optimize", form.example() | {"evaluations": "300"} | values, True)
    job.run()
    return job


@pytest.mark.parametrize(
    ("game", "field", "text"),
    [
        ("cogs", "file", '{"max_swaps": "--time"}'),
        ("cogs", "max_swaps", "many"),
        ("cogs", "pin", "objective"),
        ("cogs", "weights", "time=1"),
        ("cogs", "floor", "build=1e30"),
        ("cogs", "set", "seed=1"),
        ("cogs", "algorithm", "time"),
        ("dandelifeon", "mask", "rules"),
        ("dandelifeon", "rules", "mask"),
        ("dandelifeon", "max_steps", "0"),
        ("maze", "maze", "#S#E#"),
        ("maze", "start", "99,99"),
        ("qup", "build", "points"),
        ("qup", "qdown", "build"),
        ("qup", "setting", "points=on"),
        ("tyrant", "deck", "Enemy"),
        ("tyrant", "enemy", "Deck"),
        ("tyrant", "effect", "Starter"),
        ("tyrant", "lock", "Gauntlet"),
    ],
)
def test_an_error_goes_to_its_field_whatever_its_text_quotes(game, field, text):
    error = run_job(game, **{field: text}).outcome["error"]
    assert error["field"] == field
    assert "--" not in error["message"]
    assert "minmaxer-" not in error["message"]  # the temporary folder


@pytest.mark.slow
def test_a_note_names_a_field_by_its_label():
    report = run_job("qup").files["report.html"].decode()
    assert "Doubtful rule" in report
    assert "\u201cSetting\u201d" in report
    assert "--setting" not in report
