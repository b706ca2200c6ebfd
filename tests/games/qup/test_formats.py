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
    assert score(done, unlocked=["Catalyst", "Qbit"]).details["without_numbers"] == ["Qbit"]


def test_the_template_for_an_export_has_its_nodes_and_their_cells(build, qup_data, tmp_path):
    document = decoded((qup_data / "medic_export.txt").read_text(encoding="ascii").strip())
    place = {"x": 3, "y": -3, "z": 0}
    document["nodes"].append({"name": "Martyrdom", "gridPosition": place})
    export = f"QUP-LOADOUT-v1:{base64.b64encode(json.dumps(document).encode()).decode()}"
    write_template(TemplateOptions(name="medic", output=str(tmp_path / "m.toml"), build=export))
    text = (tmp_path / "m.toml").read_text(encoding="utf-8")
    assert text.count("[[node]]") == 24
    result = minmaxer.score("qup", build(text, **{"class": "medic"}))
    assert result.solution["layout"] == {"Martyrdom": 25}
    with pytest.raises(minmaxer.InputError, match="the Medic's"):
        write_template(TemplateOptions(name="wizard", output="-", build=export))


def test_nodes_without_numbers_hold_their_cells_and_are_named(build):
    path = build(unlocked=30, layout={"Martyrdom": 15, "Ambulance": 16}, upgrades={"Code Red": [1]})
    found = minmaxer.optimize("qup", path, evaluations=1500, seed=1)
    layout = found.solution["layout"]
    assert {x: y for x, y in layout.items() if y in (15, 16)} == {"Martyrdom": 15, "Ambulance": 16}
    assert found.details["without_numbers"][::7] == ["Escalation", "Autoinjector"]
    assert "Ambulance" in found.details["notes"][1]
    assert "No cell is known for Code Red," in found.details["notes"][0]
    assert minmaxer.score("qup", build(unlocked=30, **found.solution)).solution == found.solution


def test_the_first_nodes_and_a_rank_stand_for_a_list_and_a_q_down(build):
    listed = build(unlocked=["Battle Medic", "EMT", "Focus", "Exhilaration"], qdown=4500)
    options = {"place": "Exhilaration=0", "seed": 1}
    expected = minmaxer.score("qup", listed, **options).to_json()
    assert minmaxer.score("qup", build(), unlocked=4, rank="gold3", **options).to_json() == expected
    assert minmaxer.score("qup", "Medic", unlocked=4, qdown=4500, **options).to_json() == expected
    short = build(unlocked=4, rank="Gold 3", qdown=None)
    assert minmaxer.score("qup", short, **options).to_json() == expected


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
        ({"layout": {"Morphine": 5}}, "share cell 5"),
        ({"layout": {"Morphine": 7}, "unlocked": 30}, "not unlocked"),
        ({"unlocked": 36}, "only 35 nodes"),
        ({"unlocked": 0}, "at least 1"),
        ({"qdown": None, "rank": "Master 1"}, "no Q-Down is known for the rank 'Master 1'"),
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
        ('fire = 1, among = "cells 400"', "cells up to 330"),
        ('fire = 1, among = ["B"]', "unknown node 'B'"),
        ("q = ", "not valid TOML"),
    ],
)
def test_a_wrong_node_is_refused(build, effect, message):
    toml = 'class = "test"\n[[node]]\nname = "A"\ntrigger = "flip"\nstock = 1\n'
    toml += f"effects = [{{ {effect} }}]"
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.score("qup", build(toml))
