"""One struct yields a command's flags, keywords, defaults, help and checks."""

import ast
import dataclasses
from pathlib import Path

import pytest

from minmaxer import InputError
from minmaxer.files.disk import PACKAGE
from minmaxer.files.messages import COMMAND_LINE, say
from minmaxer.files.text import Source
from minmaxer.games import GAMES
from minmaxer.options.kinds import Choice, FreeText, InputPath, OutputPath, Real, Whole
from minmaxer.options.structs import (
    Options,
    argument,
    changed_values,
    declared,
    option,
    pairs,
    read_options,
    repeated,
    switch,
)
from minmaxer.run.options import CompareOptions, ResumeOptions, SearchOptions


class Picnic(Options):
    map: Source = argument(InputPath(), "Where it is.")
    guests: int = option(Whole(1, 20), "At most {--max-guests}.", default=4)
    max_guests: int | None = option(Whole(1, 99), "Of all days.")
    litres: float | None = option(Real(0, 9), "Of tea.")
    meal: str = option(Choice("meal", ("lunch", "high-tea")), "When.", default="lunch")
    bring: tuple[str, ...] = repeated(FreeText("THING"), "What else.")
    share: dict = pairs("NAME=PART", "Who gets what.")
    rain: bool = switch("Go anyway.")
    photo: Path | None = option(OutputPath(), "Where it goes.")
    ants: int = 0  # only the program sets it

    def __post_init__(self):
        if self.max_guests is not None and self.guests > self.max_guests:
            raise InputError(say("{--guests} is above {--max-guests}."))


def picnic(**given):
    return read_options(Picnic, {"map": "park.txt", **given})


def test_text_and_python_values_give_the_same_struct():
    typed = picnic(guests="7", litres="1,5", meal="High Tea", bring="jam", share=["ann=2"])
    assert (typed.guests, typed.litres, typed.meal, typed.bring) == (7, 1.5, "high-tea", ("jam",))
    given = picnic(guests=7, litres=1.5, meal="high-tea", bring=["jam"], share={"ann": "2"})
    assert dataclasses.asdict(typed) == dataclasses.asdict(given)


def test_defaults_fill_what_is_left_out_and_nothing_can_change():
    options = picnic(guests=None, rain=True)
    assert (options.guests, options.litres, options.bring, options.ants) == (4, None, (), 0)
    assert changed_values(options).keys() == {"map", "rain"}
    with pytest.raises(dataclasses.FrozenInstanceError):
        options.guests = 5


@pytest.mark.parametrize(
    ("given", "about", "message"),
    [
        ({"guests": 21}, "guests", "--guests"),
        ({"litres": "lots"}, "litres", "--litres"),
        ({"meal": "lnch"}, "meal", "Did you mean 'lunch'"),
        ({"share": "ann"}, "share", "--share"),
        ({"map": None}, "map", "is needed"),
        ({"max_guests": 2}, "guests", "--guests is above --max-guests"),
        ({"gusts": 2}, None, "Did you mean 'guests'"),
        ({"ants": 2}, None, "unknown option"),
    ],
)
def test_an_error_names_its_option(given, about, message):
    with pytest.raises(InputError, match=message) as caught:
        picnic(**given)
    assert caught.value.option == about


def test_help_has_the_choices_and_the_default():
    told = {name: x.described().worded(COMMAND_LINE) for name, x in declared(Picnic).items()}
    assert told["guests"] == "At most --max-guests. Default: 4."
    assert told["meal"] == "When. One of: lunch, high-tea. Default: lunch."
    assert "ants" not in told


def test_the_command_line_s_code_names_no_game_s_option():
    shared = {x for y in (SearchOptions, CompareOptions, ResumeOptions) for x in declared(y)}
    own = {x for y in GAMES.values() for z in ("score", "optimize") for x in y.options_of(z)}
    for path in (PACKAGE / "cli").glob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        texts = {each.value for each in ast.walk(tree) if isinstance(each, ast.Constant)}
        assert texts & (own - shared) == set(), path.name
