import json
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from minmaxer.files.text import Text
from minmaxer.games.dandelifeon.formats.grids import read_grid
from minmaxer.games.dandelifeon.model import RULE_SETS
from minmaxer.games.dandelifeon.replay import replay
from minmaxer.games.dandelifeon.rules import run
from minmaxer.games.dandelifeon.tables import Limits, Tables, build_of, tables_for
from minmaxer.jit import Entry
from minmaxer.jit.plane import load_plane
from tests.games.dandelifeon import plain


class Board(NamedTuple):
    tables: Tables


def play(game, build):
    mana, steps, _, _ = run(game.tables, load_plane(build, 0), load_plane(build, 1), 0)
    return mana, steps


def both(board, rules, limit=400):
    """What the report's replay gives, and the mana of the compiled run."""
    layout, limits = read_grid(Text("board", "\n".join(board))), Limits(limit)
    game = Board(tables_for(RULE_SETS[rules], limits))
    return replay(layout, RULE_SETS[rules], limit), Entry(play, game, build_of(layout, limits))()[0]


def test_the_vectors(dandelifeon_data):
    for line in (dandelifeon_data / "vectors.jsonl").read_text(encoding="utf-8").splitlines():
        vector = json.loads(line)
        for rules in RULE_SETS:
            (replayed, mana), expected = both(vector["board"], rules), vector["results"][rules]
            found = {"mana": replayed.mana, "steps": replayed.steps, "end": replayed.end}
            found["flower_destroyed"] = (12, 12) in replayed.deleted
            assert found == {"flower_destroyed": False, **expected}, (vector["id"], rules)
            assert mana == expected["mana"]


@settings(max_examples=200)
@given(st.randoms(use_true_random=False), st.sampled_from(list(RULE_SETS)))
def test_a_run_matches_the_plain_one(dice, rules):
    left, top = dice.randrange(18), dice.randrange(18)
    cells = {(left + dice.randrange(8), top + dice.randrange(8)) for _ in range(24)}
    blockers = {(dice.randrange(25), dice.randrange(25)) for _ in range(dice.randrange(25))}
    board = plain.grid(cells, blockers)
    replayed, mana = both(board, rules, 120)
    assert (replayed.mana, replayed.steps) == plain.play(board, rules, 120)
    assert mana == replayed.mana


@pytest.fixture
def score(tmp_path):
    def scored(cells, blockers=(), **options):
        (tmp_path / "board.txt").write_text("\n".join(plain.grid(cells, blockers)), "ascii")
        return minmaxer.score("dandelifeon", tmp_path / "board.txt", **options)

    return scored


def test_a_harvest_is_explained(score):
    details = score([(11, 10), (12, 10), (13, 10), (0, 0)]).details
    assert (details["mana"], details["steps"], details["mana_per_second"]) == (60, 1, 120)
    assert details["ingredients"] == {"cactus": 6, "beetroot": 2, "carrot": 2, "potato": 2}
    assert score([(0, 0)], rules="1.7").details["ingredients"]["cactus"] == 4


def test_a_harvest_that_deletes_something_is_a_warning(score):
    line = [(11, 10), (12, 10), (13, 10)]
    assert "delete the blocker 1 north" in score(line, [(12, 11)]).details["notes"][0]
    assert score(line, [(12, 11)], rules="1.21").details["notes"] == []
    assert "delete the flower" in score([(11, 11), (13, 11), (12, 13)]).details["notes"][0]


def test_a_mask_counts_in_a_score_and_its_blocks_are_not_the_player_s(tmp_path):
    def written(name, *rows):
        empty = ["." * 25] * 25
        grid = [*empty[:9], *(row.center(25, ".") for row in rows), *empty][:25]
        (tmp_path / name).write_text("\n".join(grid), encoding="ascii")
        return tmp_path / name

    board = written("board.txt", ".", "ooo")
    assert minmaxer.score("dandelifeon", board).score == 60
    found = minmaxer.score("dandelifeon", board, mask=written("far.txt", "#.....#"))
    assert (found.score, found.details["blockers"], found.details["placed_blockers"]) == (60, 2, 0)
    blocking = written("near.txt", ".", ".", "#")
    assert minmaxer.score("dandelifeon", board, mask=blocking, rules="1.21").score == 0
    with pytest.raises(minmaxer.InputError, match="2 north of the flower, which is taken"):
        minmaxer.score("dandelifeon", board, mask=written("under.txt", ".", "x"))
