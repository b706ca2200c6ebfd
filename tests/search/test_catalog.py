import pytest

from minmaxer import InputError
from minmaxer.search.catalog import ALGORITHMS, Selection, settings_for, shown


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_defaults_can_be_given_as_they_are_shown(algorithm):
    defaults = settings_for(algorithm)
    assert (
        settings_for(algorithm, {name: str(shown(x)) for name, x in defaults.items()}) == defaults
    )


def test_later_layers_win_in_any_letter_case():
    settings = settings_for("genetic", {"elite": 3}, {"ELITE": "4", "selection": "Roulette"})
    assert (settings["elite"], settings["selection"]) == (4, Selection.ROULETTE)


@pytest.mark.parametrize(
    ("algorithm", "settings", "message"),
    [
        ("genetic", {"populaton": 5}, "Did you mean 'population'"),
        ("genetic", {"population": 1}, "at least 2"),
        ("genetic", {"population": "2.5"}, "whole number"),
        ("genetic", {"population": 5, "elite": 5}, "must be below population"),
        ("genetic", {"selection": "best"}, "Choose from: roulette"),
        ("anneal", {"hot": float("nan")}, "not a number"),
        ("anneal", {"hot": 1, "cold": 2}, "must be at most hot"),
        ("bees", {"sites": 99}, "must be at most scouts"),
    ],
)
def test_bad_settings_are_refused(algorithm, settings, message):
    with pytest.raises(InputError, match=message):
        settings_for(algorithm, settings)
