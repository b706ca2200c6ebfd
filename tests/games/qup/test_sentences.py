import random

import pytest

import minmaxer
from minmaxer.files.text import Text
from minmaxer.games.qup.command import MergeOptions
from minmaxer.games.qup.formats.merging import disagreements, merge_files
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.formats.prefilling import as_sentences
from minmaxer.games.qup.formats.sentences import (
    EnteredCounter,
    EnteredNode,
    Sentence,
    counter_entry,
    node_entry,
    node_file,
)


def written(*nodes, counters=()):
    made = dict(counter_entry(EnteredCounter(name), ()) for name in counters)
    return node_file(
        "test", made, [(node, node_entry(node, {x: x for x in made})) for node in nodes]
    )


def test_the_conjurer_can_be_said_wholly_in_sentences_and_scores_as_its_file(build):
    catalogue, dice = read_catalogue("conjurer", []), random.Random(1)
    nodes = list(catalogue.nodes.values())
    copy = written(*(as_sentences(node, catalogue) for node in nodes), counters=["charge"])
    free = sorted(set(range(37)) - {node.cell for node in nodes})
    movable = [node.name for node in nodes if node.cell is None and not node.is_item]
    scores = set()
    for _ in range(12):
        fields = {
            "layout": dict(zip(movable, dice.sample(free, len(movable)), strict=True)),
            "upgrades": {x.name: [dice.randint(0, y) for y in x.steps] for x in nodes if x.tracks},
            "items": [node.name for node in nodes if node.is_item],
        }
        own = minmaxer.score("qup", build(**fields, **{"class": "conjurer"})).details
        said = minmaxer.score("qup", build(copy, **fields)).details
        for name in ("sequences", "expected_xp", "expected_gold"):
            assert said[name] == own[name]
        scores.add(own["expected_match_q"])
    assert len(scores) == 12


@pytest.mark.parametrize(
    ("sentence", "won", "lost"),
    [
        (Sentence("gain", "1,500"), 1600, 500),
        (Sentence("gain", "0,5", "mult"), 150, -1500),
        (Sentence("gain", "2k / 3k", when="not won"), 100, 1000),
        (Sentence("gain", "40", chance="25%"), 110, -990),
        (Sentence("each", "30", per="losses"), 100, -970),
        (Sentence("every", "300", "mult", "qdown"), 400, -4000),
        (Sentence("share", "12.5%", "q_down", "qdown"), 225, -875),
        (Sentence("multiply", "x1.5"), 150, -1500),
        (Sentence("cut", "600"), 700, -400),
        (Sentence("fire", "2"), 100 + 2 * 7 + 2 * 11, -1000 + 36),
        (Sentence("fire", "1", among="cells 7 4"), 100 + 11 + 13, -1000 + 24),
        (Sentence("fire", "1", among="cells 7 4", pick="first"), 113, -987),
        (Sentence("fire", "1", pick="random 2"), 118, -982),
        (Sentence("fire", "3", among="named", names=["Far"]), 126, -974),
        (Sentence("nothing"), 100, -1000),
    ],
)
def test_a_sentence_does_what_it_says(build, sentence, won, lost):
    gains = {"Above": "7", "Below": "11", "Far": "13"}
    others = [EnteredNode(x, "trigger", [Sentence("gain", y)], "2") for x, y in gains.items()]
    node = EnteredNode("It", "flip", [sentence], "1")
    path = build(written(node, *others), layout={"It": 0, "Above": 1, "Below": 4, "Far": 7})
    assert minmaxer.score("qup", path, flips="WL").details["q"] == [won, lost]
    catalogue = read_catalogue("test", [Text("", written(node))])
    again = as_sentences(catalogue.nodes["It"], catalogue)
    assert node_entry(again, {}) == node_entry(node, {})


@pytest.mark.parametrize(
    ("sentence", "fields", "message"),
    [
        (Sentence("gain"), {}, "fill in the number"),
        (Sentence("gain", "5"), {"stock": ""}, "fill in its activations"),
        (Sentence("gain", "5"), {"is_fixed": True}, "fill in its cell"),
        (Sentence("gain", "5 // 7"), {}, "one for each level"),
        (Sentence("gain", "five"), {}, "'five'"),
        (Sentence("gain", "5", "charge"), {}, "counter is gone"),
        (Sentence("gain", "50 90 150"), {}, "one for each level"),
        (Sentence("gain", "20%"), {}, "for a percentage"),
        (Sentence("every", "0"), {}, "at least"),
        (Sentence("fire", "1 / 2"), {}, "cannot have levels"),
        (Sentence("fire", "9"), {}, "at most 8"),
        (Sentence("fire", "1", among="cells"), {}, "click the cells"),
        (Sentence("fire", "1"), {"is_item": True}, "an item has no cell"),
    ],
)
def test_an_empty_or_wrong_blank_is_named(sentence, fields, message):
    with pytest.raises(minmaxer.InputError, match=message):
        node_entry(EnteredNode("It", sentences=[sentence], **{"stock": "1", **fields}), {})


def test_a_node_in_formulas_is_not_passed_off_as_sentences():
    medic = read_catalogue("medic", [])
    lacking = [name for name, node in medic.nodes.items() if not as_sentences(node, medic)]
    assert {"Angel", "EMT", "Low Point", "Triage"} <= set(lacking)
    assert as_sentences(medic.nodes["Battle Medic"], medic).stock_first


def test_two_node_files_are_merged_and_mine_count(tmp_path):
    def node(name, amount):
        return EnteredNode(name, "flip", [Sentence("gain", amount)], "1")

    mine, theirs, both = (tmp_path / f"{name}.toml" for name in ("mine", "theirs", "both"))
    mine.write_text(written(node("A", "1"), node("B", "2 / 3")), encoding="utf-8")
    text = written(node("a", "5"), node("B", "2 / 3"), node("C", "4"), counters=["charge"])
    theirs.write_text(text.replace('"v"', '"w"').replace("v =", "w ="), encoding="utf-8")
    options = MergeOptions(mine=mine, theirs=theirs, output=both)
    assert merge_files(options).endswith("3 nodes. The files disagree on A, where yours were kept.")
    catalogue = read_catalogue("test", [Text("", both.read_text(encoding="utf-8"))])
    amounts = {
        x: as_sentences(y, catalogue).sentences[0].amount for x, y in catalogue.nodes.items()
    }
    assert (amounts, list(catalogue.counters)) == ({"A": "1", "B": "2 / 3", "C": "4"}, ["charge"])
    with pytest.raises(minmaxer.InputError, match="exists"):
        merge_files(options)


def test_a_counter_that_differs_is_named():
    mine, theirs = (f'class = "medic"\ncounters.mana.on_loss = {number}' for number in (1, 3))
    assert disagreements("medic", [Text("", mine)], [Text("", theirs)]) == ["mana"]
