import base64
import json
from pathlib import Path

import pytest

import minmaxer
from minmaxer.games.qup.command import ScoreOptions, TemplateOptions
from minmaxer.games.qup.formats.builds import BuildReader
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.formats.templates import write_template

SAMPLES = Path(__file__).parent / "samples"


def decoded(export):
    return json.loads(base64.b64decode(export.split(":")[1]))


def test_files_of_format_1_open():
    result = minmaxer.score("qup", SAMPLES / "build-1.toml", flips="WL")
    assert result.details["q"] == [(100 + 2 * 25) * 3, -500 + 2 * 26]


@pytest.mark.slow
def test_an_export_comes_back_with_only_positions_changed(qup_data):
    export = (qup_data / "medic_export.txt").read_text(encoding="ascii").strip()
    options = {"qdown": 700_000, "upgrade": "Panic=6, emt=3,3", "seed": 1}
    scored = minmaxer.score("qup", export, **options)
    assert (scored.solution["export"], scored.solution["layout"]["Angel"]) == (export, 7)
    assert "Escalation" in scored.details["notes"][0]
    found = minmaxer.optimize("qup", qup_data / "medic_export.txt", evaluations=2000, **options)
    assert found.solution["upgrades"] == {"EMT": [3, 3], "Panic": [6]}
    assert minmaxer.score("qup", found.solution["export"], **options).solution == found.solution
    pairs = zip(decoded(export)["nodes"], decoded(found.solution["export"])["nodes"], strict=True)
    moved = [(old, new) for old, new in pairs if old != new]
    assert len(moved) > 5
    for old, new in moved:
        assert old["name"] not in ("", "Escalation", "Panic")
        assert old | {key: new[key] for key in ("gridPosition", "isInventory")} == new


def test_a_fixed_node_that_an_export_moves_is_back_in_place_for_the_next_build(qup_data):
    export = (qup_data / "medic_export.txt").read_text(encoding="ascii").strip()
    document = decoded(export)
    panic = next(node for node in document["nodes"] if node["name"] == "Panic")
    panic["gridPosition"] = {"x": -2, "y": 2, "z": 0}
    moved = export.split(":")[0] + ":" + base64.b64encode(json.dumps(document).encode()).decode()
    cell = read_catalogue("medic", []).nodes["Panic"].cell
    build = BuildReader(ScoreOptions(build=moved, qdown=1), False, print).read()
    assert build.catalogue.nodes["Panic"].cell != cell
    assert read_catalogue("medic", []).nodes["Panic"].cell == cell


def test_a_template_is_filled_in_only_for_unlocked_nodes(build, tmp_path):
    options = TemplateOptions(name="wizard", output=str(tmp_path / "wizard.toml"))
    write_template(options)
    blank = (tmp_path / "wizard.toml").read_text(encoding="utf-8")
    assert blank.count("[[node]]") == 35
    with pytest.raises(minmaxer.InputError, match="exists"):
        write_template(options)

    def score(toml, **fields):
        return minmaxer.score("qup", build(toml, **{"class": "wizard", **fields}), flips="W")

    with pytest.raises(minmaxer.InputError, match="'Catalyst' has no numbers"):
        score(blank)
    begun = blank.replace('stock = "?"', "stock = 1", 1)
    with pytest.raises(
        minmaxer.InputError, match=r"line \d+: Catalyst: a number is missing in effects"
    ):
        score(begun)
    done = begun.replace('fire = "?", among = "?"', "q = 7", 1)
    assert score(done, layout={"Catalyst": 0}).details["q"] == [107]
    with pytest.raises(minmaxer.InputError, match="'Qbit' has no numbers"):
        score(done, unlocked=["Catalyst", "Qbit"])


def test_a_node_file_patches_a_shipped_node(build):
    patch = 'node = [{ name = "self diagnosis", trigger = "win", stock = 1, effects = { q = 1 } }]'
    assert minmaxer.score(
        "qup", build(patch.replace("stock", "cell = 23, stock"), **{"class": "medic"}), flips="W"
    ).details["q"] == [101]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"layout": {"Angle": 7}}, "line 1: unknown node 'Angle'. Did you mean 'Angel'"),
        ({"layout": {"Angel": 5}}, "share cell 5"),
        ({"layout": {"Angel": 217}}, "the last is 216"),
        ({"layout": {"Morphine": 7}}, "'Morphine' has no numbers"),
        ({"layout": {"Angel": 7}, "unlocked": ["EMT"]}, "not unlocked"),
        ({"layout": {"Exhilaration": 7, "Exhiliration": 8}}, "twice"),
        ({"layout": [1]}, "expected names with values"),
        ({"upgrades": {"Panic": [7]}}, "at most 6"),
        ({"upgrades": {"Panic": [1, 1]}}, "1 upgrade tracks"),
        ({"upgrade": {}}, "Did you mean 'upgrades'"),
        ({"qdown": None}, "Q-Down"),
        ({"qdown": float("nan")}, "not a number"),
        ({"class": "medik"}, "Did you mean 'medic'"),
        ({"format": 2}, "newer minmaxer"),
    ],
)
def test_a_wrong_build_is_refused(build, fields, message):
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.score("qup", build(**fields))


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ('q = "__import__(os)"', "cannot be used"),
        ('q = "9 ** 9 ** 9"', "cannot be used"),
        ('q = "loses"', "Did you mean 'losses'"),
        ('q = "1 / wins"', "only divide by a number"),
        ('q = "q * q * q * q"', "terms of 3 names"),
        ('q = "1 +"', "not a formula"),
        ("q = 1, mult = 1", "exactly one"),
        ("fire = 1", "needs among"),
        ('fire = 1, among = "neighbors up"', "unknown place"),
        ('fire = 1, among = ["B"]', "unknown node 'B'"),
        ("q = ", "not valid TOML"),
    ],
)
def test_a_wrong_node_is_refused(build, effect, message):
    toml = 'class = "test"\n[[node]]\nname = "A"\ntrigger = "flip"\nstock = 1\n'
    toml += f"effects = [{{ {effect} }}]"
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.score("qup", build(toml))
