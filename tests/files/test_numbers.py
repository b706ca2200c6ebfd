"""A number is read by what it is."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer import InputError
from minmaxer.files.numbers import Quantity, real_number, whole_number
from minmaxer.files.tables import read_table
from minmaxer.files.text import Text
from tests.games.cogs.made_up import CSV_HEADER


@pytest.mark.parametrize(
    "text", ["100,000", "100.000", "100 000", "1e5", "100k", "100 K", "0.1M", "0,1m", "100000.0"]
)
def test_ways_to_write_a_count(text):
    assert whole_number("n", text, 0, 10**9) == 100_000


@given(st.integers(0, 10**12), st.sampled_from(",. '"))
def test_any_grouped_count_reads_back(number, separator):
    assert whole_number("n", f"{number:,}".replace(",", separator), 0, 10**12) == number


@pytest.mark.parametrize(
    ("quantity", "values"),
    [
        (Quantity.AMOUNT, {"700.000": 7e5, "700k": 7e5, "1.250M": 1.25e6, "0.125": 0.125}),
        (Quantity.AMOUNT, {"1.5T": 1.5e12, "1.500e3": 1500, "1.234,5": 1234.5, 1.125: 1.125}),
        (Quantity.DECIMAL, {"1.500": 1.5, "0,5": 0.5, "12%": 0.12, "2k": 2000}),
        (Quantity.POINTS, {"90%": 90, "90": 90, "74.800": 74.8, "0,5 %": 0.5}),
        (Quantity.SECONDS, {"30s": 30, "5m": 300, "2h": 7200, "1h 30min": 5400, "1.500": 1.5}),
        (Quantity.SECONDS, {"1,5 Minutes": 90, "250ms": 0.25, "1e3": 1000}),
        (Quantity.HOURS, {"30m": 0.5, "0.25": 0.25}),
    ],
)
def test_each_quantity_has_its_forms(quantity, values):
    assert {each: real_number("x", each, quantity=quantity) for each in values} == values


@pytest.mark.parametrize(
    ("quantity", "text", "message"),
    [
        (Quantity.AMOUNT, "50%", "is a percentage"),
        (Quantity.AMOUNT, "1,500k", r"two ways. Write 1500k or 1.5000k"),
        (Quantity.AMOUNT, "30s", "not a number"),
        (Quantity.DECIMAL, "1,500", "two ways"),
        (Quantity.SECONDS, "5k", "not a time"),
        (Quantity.SECONDS, "1:30", "not a time"),
        (Quantity.SECONDS, "1h30", "not a time"),
        (Quantity.SECONDS, "10%", "not a time"),
    ],
)
def test_what_does_not_fit_its_quantity(quantity, text, message):
    with pytest.raises(InputError, match=message):
        real_number("x", text, quantity=quantity)


def column(delimiter, *cells):
    content = "\n".join(f'{name}{delimiter}"{x}"' for name, x in [("n", "x"), *enumerate(cells)])
    rows = read_table(Text("f", content), words=["n"], numbers=["x"], most_rows=9)
    return [row.number("x") for row in rows]


@pytest.mark.parametrize(
    ("delimiter", "cells", "first"),
    [
        (";", ["1.500", "20"], "1500"),
        (";", ["1.500", "0.25"], "1.5"),
        (";", ["1,500", "20"], "1.5"),
        (",", ["1.500", "20"], "1.5"),
        (",", ["1.500", "0,25"], "1500"),
        ("\t", ["1,500", "1,234,567"], "1500"),
    ],
)
def test_a_file_settles_it_by_its_other_numbers_or_its_separator(delimiter, cells, first):
    assert column(delimiter, *cells)[0] == Decimal(first)


@pytest.mark.parametrize(
    ("delimiter", "cells"), [("\t", ["1.500", "20"]), (";", ["1.500", "0.5", "0,5"])]
)
def test_or_else_it_is_an_error(delimiter, cells):
    with pytest.raises(InputError, match=r"line 2: x: '1.500' can be read in two ways"):
        column(delimiter, *cells)


def test_a_german_sheet_of_cogs(tmp_path):
    rows = [CSV_HEADER.replace(",", ";"), "Cog;;2.300;40;7%", "Character;Bo;11.000;100"]
    (tmp_path / "cogs.csv").write_text("\n".join(rows), encoding="utf-8")
    assert minmaxer.score("cogs", tmp_path / "cogs.csv").details["build"] == 13_300


def test_the_options_of_a_search():
    given = {"evaluations": "2.000", "patience": "10k", "time": "5m", "set": "steps=1,000"}
    search = minmaxer.optimize("cogs", example=True, **given).search
    assert (search["evaluations"], search["parameters"]["steps"]) == (2000, 1000)


def test_a_parameter_in_percent_takes_its_sign():
    search = minmaxer.optimize("maze", example=True, classic=True, set="gene_percent=8%").search
    assert search["parameters"]["gene_percent"] == 8


def test_thousands_in_a_list_of_values_are_refused():
    with pytest.raises(InputError, match="Write 1,000 as 1000"):
        minmaxer.compare("cogs", example=True, vary="steps=10,000,20,000")


@pytest.mark.parametrize(
    ("game", "options", "text", "target"),
    [
        ("tyrant", {}, "90%", 90),
        ("qup", {}, "700.000", 700_000),
        ("dandelifeon", {}, "36,000", 36_000),
        ("cogs", {}, "1.250", 1.25),
        ("cogs", {}, "125%", 1.25),
        ("cogs", {"objective": "build"}, "1.250", 1250),
    ],
)
def test_a_target_is_read_as_the_games_score(game, options, text, target):
    given = {"evaluations": 3000 if game == "dandelifeon" else 40, "seeds": 1, **options}
    compared = minmaxer.compare(game, example=True, algorithm="auto", target=text, **given)
    assert compared.target == target


def test_a_tyrant_target_in_percent_is_not_reached_at_once():
    result = minmaxer.optimize("tyrant", example=True, target="99%", evaluations=3000, seed=1)
    assert result.search["evaluations"] > 2500


def test_a_target_far_below_the_score_gets_a_remark(caplog):
    minmaxer.optimize("cogs", example=True, objective="build", target=1.1)
    assert "--target 1.1, which is far below" in caplog.text


@pytest.mark.parametrize(
    ("floor", "remark"), [("90", "build=90%"), ("0.9", "build=90%"), ("90%", None), ("0", None)]
)
def test_a_floor_that_may_be_a_percentage_gets_a_remark(floor, remark):
    result = minmaxer.optimize("cogs", example=True, floor=f"build={floor}", evaluations=10)
    told = [note for note in result.details["notes"] if "floor" in note]
    assert [remark in note for note in told] == ([True] if remark else [])


def test_a_q_down_with_thousands(tmp_path):
    def scored(line, **options):
        (tmp_path / "b").write_text(f'unlocked = ["Angel"]\n{line}', encoding="utf-8")
        return minmaxer.score("qup", tmp_path / "b", flips="L", **options)

    plain = scored("qdown = 900000")
    others = [scored("", qdown="900.000"), scored("", qdown="900k"), scored('qdown = "900.000"')]
    assert [each.score for each in others] == [plain.score] * 3
    assert "line 2: 900.000 is read as 900." in scored("qdown = 900.000").details["notes"][0]
