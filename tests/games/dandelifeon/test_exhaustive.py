import math
from functools import cache
from itertools import combinations, product
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.dandelifeon.exhaustive import stages
from minmaxer.games.dandelifeon.exhaustive.ledger import Ledger, Played, Reached
from minmaxer.games.dandelifeon.exhaustive.proof import Proof
from minmaxer.games.dandelifeon.exhaustive.scope import Scope
from minmaxer.games.dandelifeon.exhaustive.searcher import Searcher, Share
from minmaxer.games.dandelifeon.exhaustive.starts import (
    PlacedPatterns,
    blocker_groups,
    least_turn,
    turns_of,
)
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import RULE_SETS, SYMMETRIES, Layout
from minmaxer.games.dandelifeon.patterns import families
from minmaxer.games.dandelifeon.rules import run
from minmaxer.games.dandelifeon.tables import tables_for
from minmaxer.games.dandelifeon.tree import new_tree
from minmaxer.jit import Entry
from minmaxer.jit.plane import WORDS, is_empty, load_plane, plane_of, store_plane
from minmaxer.run.checkpoints.archive import Packer, read_checkpoint
from tests.games.dandelifeon import plain

SAMPLE = Path(__file__).parents[2] / "samples" / "checkpoint-3-dandelifeon-exhaustive.zip"
FIELD = set(product(range(25), repeat=2))


def search(**options):
    return minmaxer.optimize("dandelifeon", exhaustive=True, **options)


def box(left, top, width, height):
    return set(product(range(left, left + width), range(top, top + height))) - {(12, 12)}


def image(symmetry, square):
    return 24 - square[0] if symmetry & 1 else square[0], 24 - square[
        1
    ] if symmetry & 2 else square[1]


def in_all_turns(squares):
    flipped = {image(each, square) for each in range(4) for square in squares}
    return flipped | {(y, x) for x, y in flipped}


def sets_within(squares, symmetry, most):
    units = sorted(
        {tuple(sorted({x, image(symmetry, x)})) for x in squares if image(symmetry, x) in squares}
    )
    unions = (set().union(*x) for size in range(most + 1) for x in combinations(units, size))
    return [each for each in unions if len(each) <= most]


def masks(folder, for_cells, for_blockers, fixed=()):
    grids = {"cell_mask": plain.grid(for_cells), "blocker_mask": plain.grid(for_blockers)}
    grids["mask"] = plain.grid((), fixed)
    for name, rows in grids.items():
        (folder / name).write_text("\n".join(rows), encoding="ascii")
    return {name: folder / name for name in grids}


def planes_of(sets):
    words = np.zeros(len(sets) * WORDS, np.uint32)
    for number, squares in enumerate(sets):
        store_plane(words, number, plane_of(squares))
    return words


def play_all(tree, cells, blockers, best):
    for one in range(len(cells) // WORDS):
        for other in range(len(blockers) // WORDS):
            board, blocked = load_plane(cells, one), load_plane(blockers, other)
            if is_empty(board & blocked):
                mana, steps, _, _ = run(tree.tables, board, blocked, 0)
                best[steps] = max(best[steps], mana)


def most_by_step(rules, limits, starts, blocker_sets):
    """Every pair of the two, played by the scorer, which has its own tests."""
    best, tree = (
        np.zeros(limits.steps + 1, np.int64),
        new_tree(tables_for(RULE_SETS[rules], limits)),
    )
    Entry(play_all, tree, planes_of(starts), planes_of(blocker_sets), best)()
    return np.maximum.accumulate(best).tolist()


def steps_that_matter(most):
    """Each on which a better harvest becomes possible, and the one before."""
    gains = [step for step in range(1, len(most)) if most[step] > most[step - 1]]
    assert len(gains) >= 3
    return sorted({*gains, *(step - 1 for step in gains), len(most) - 1} - {0})


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_finds_what_the_plain_scorer_does_with_cells_in_the_ring(tmp_path, rules):
    for_cells, for_blockers = box(11, 9, 3, 4), box(11, 8, 3, 2)
    options = masks(tmp_path, for_cells, for_blockers) | {"symmetry": "none", "rules": rules}
    layouts = product(sets_within(for_cells, 0, 5), sets_within(for_blockers, 0, 1))
    runs = {plain.play(plain.grid(x, y), rules, 12) for x, y in layouts if not x & y}
    for steps in (1, 2, 3, 5, 8, 12):
        found = search(max_cells=5, max_blockers=1, max_steps=steps, **options)
        assert found.score == found.details["bound"] == max(x for x, y in runs if y <= steps)


SPARSE = {(x, y) for x, y in FIELD if (3 * x + 5 * y) % 7 == 0}
CASES = {
    # The symmetry, the rules, the area for cells, the squares for blockers, the most of each.
    "two levels are merged": (
        0,
        "1.20",
        box(6, 5, 4, 3),
        box(3, 2, 12, 9) & SPARSE | {(7, 4)},
        4,
        4,
    ),
    "at a wall": (0, "1.10", box(0, 9, 3, 4), box(0, 6, 9, 11) & SPARSE, 5, 4),
    "six cells": (0, "1.21", box(15, 3, 4, 4), box(11, 1, 11, 9) & SPARSE, 6, 2),
    "old age": (0, "1.7", box(2, 2, 3, 4), box(0, 0, 11, 11) & SPARSE, 5, 4),
    "a mirror": (1, "1.20", box(10, 3, 5, 4), box(7, 1, 11, 2) | box(8, 8, 9, 1), 6, 8),
    "the other mirror": (2, "1.10", box(17, 10, 4, 5), box(15, 8, 1, 9) | box(22, 7, 2, 11), 5, 5),
    "a half turn": (
        3,
        "1.20",
        box(9, 9, 3, 3) | box(13, 13, 3, 3),
        box(6, 8, 13, 1) | box(6, 16, 13, 1),
        8,
        4,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_it_finds_the_best_of_all_layouts_for_every_limit(tmp_path, case):
    symmetry, rules, area, for_blockers, cells, blockers = CASES[case]
    starts = sets_within(area, symmetry, cells)
    most = most_by_step(
        rules, Limits(90, blockers=0), starts, sets_within(for_blockers, symmetry, blockers)
    )
    options = masks(tmp_path, area, for_blockers) | {"max_cells": cells, "max_blockers": blockers}
    options |= {"rules": rules, "symmetry": SYMMETRIES[symmetry]}
    if case == "six cells":  # whose patterns would take seconds to list each time
        options["box"] = 4
    for steps in steps_that_matter(most)[-4 if cells > 7 else -8 :]:
        found = search(max_steps=steps, threads=1, **options)
        assert found.score == most[steps]


def mark_paying(tree, cells, blockers, paid):
    for one in range(len(cells) // WORDS):
        for other in range(len(blockers) // WORDS):
            board, blocked = load_plane(cells, one), load_plane(blockers, other)
            mana, _, envelope, _ = run(tree.tables, board, blocked, 0)
            if is_empty(board & blocked | blocked & ~envelope):  # each blocker stops a birth
                paid[one, other] = mana


@pytest.mark.slow
@pytest.mark.parametrize("is_turned", [False, True])
def test_merging_and_turning_lose_no_harvest(is_turned):
    """The best alone would be a weak check, as many layouts share it. This compares them all."""
    for_cells, for_blockers, wanted = box(10, 4, 4, 4), box(9, 4, 5, 5), 1200
    starts = [x for x in sets_within(for_cells, 0, 4) if len(plain.life(x)) >= 4]
    blocker_sets = sets_within(for_blockers, 0, 4)
    if is_turned:
        for_cells, for_blockers = in_all_turns(for_cells), in_all_turns(for_blockers)
    limits = Limits(
        40, 4, 4, Layout(), frozenset(FIELD - for_cells), frozenset(FIELD - for_blockers)
    )
    rules, turns = RULE_SETS["1.20"], turns_of(limits)
    paid = np.zeros((len(starts), len(blocker_sets)), np.int32)
    tree = new_tree(tables_for(rules, limits))
    Entry(mark_paying, tree, planes_of(starts), planes_of(blocker_sets), paid)()

    def run_of(cells, blockers):
        return least_turn(turns, Layout(frozenset(plain.life(set(cells))), frozenset(blockers)))

    found, groups = set(), range(len(blocker_groups(0, limits)))
    for cells, blockers in product((3, 4), range(5)):
        searcher = Searcher(rules, limits, {0: PlacedPatterns(0, cells, 25, limits)})
        searcher._beyond = lambda mana: wanted  # so that it asks for no more after each
        shares = [(Share(0, x, 0, 1), 0, wanted) for x in (groups if blockers else [None])]
        for done in searcher(blockers, shares, math.inf):
            found |= {run_of(each.cells, each.blockers) for each in done.found}
    plainly = {run_of(starts[x], blocker_sets[y]) for x, y in np.argwhere(paid >= wanted)}
    assert (len(turns), len(plainly) > 500) == (8 if is_turned else 1, True)
    assert plainly <= found


@pytest.mark.slow
def test_blocks_that_are_there_and_the_edge_bind(tmp_path):
    area, for_blockers, fixed = box(2, 9, 3, 4), box(0, 7, 2, 9), {(7, 8), (6, 14)}
    limits = Limits(60, blockers=0, mask=Layout(blockers=frozenset(fixed)), avoids_edge=True)
    most = most_by_step("1.20", limits, sets_within(area, 0, 5), sets_within(for_blockers, 0, 4))
    options = masks(tmp_path, area, for_blockers, fixed) | {"symmetry": "none", "avoid_edge": True}
    found = search(max_cells=5, max_blockers=4, max_steps=60, **options)
    assert found.score == most[60] > 0
    assert plain.play(found.solution["board"], "1.20", avoids_edge=True)[0] == found.score


@cache
def patterns_by_step(symmetry, most_cells, side):
    found = {}
    for cells in range(3, most_cells + 1):
        for family in families(symmetry, cells, side, bool):
            for pattern in family.patterns:
                assert plain.life(set(pattern)) == set(family.due)
                assert set(family.shared) <= set(pattern)
            left, top = min(family.due)
            due = frozenset((x - left, y - top) for x, y in family.due)
            found.setdefault(due, []).extend(
                {(x - left, y - top) for x, y in each} for each in family.patterns
            )
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("symmetry", "most", "side"), [(0, 5, 25), (0, 6, 6), (1, 7, 25), (2, 6, 25), (3, 6, 25)]
)
@given(data=st.data())
def test_any_cells_take_the_same_first_step_as_a_listed_part_of_them(symmetry, most, side, data):
    reach = data.draw(st.integers(3, min(side, 7)))
    corner = [data.draw(st.integers(7, 12)) for _ in "xy"]
    squares = sorted(box(*corner, reach, reach))
    cells = set()
    for square in data.draw(st.lists(st.sampled_from(squares), min_size=most, max_size=12)):
        if len(grown := cells | {square, image(symmetry, square)}) <= most:
            cells = grown
    if due := plain.life(cells):
        left, top = min(due)
        moved = [frozenset((x - left, y - top) for x, y in each) for each in (due, cells)]
        assert any(x <= moved[1] for x in patterns_by_step(symmetry, most, side)[moved[0]])


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "blockers", "by_step"), [(4, 7, [10, 4]), (5, 6, [9, 8])])
def test_it_counts_the_mirrored_layouts_as_another_program_did(cells, blockers, by_step):
    limits = {"max_cells": cells, "max_blockers": blockers, "max_steps": 101}
    proof = search(rules="1.10", symmetry="mirror", box=7, **limits).details["proof"]
    last = proof["findings"][-1]
    assert (last["cells"], last["fewest_blockers"]) == (cells, blockers)
    assert last["layouts_by_step"] == dict(zip(("100", "101"), by_step, strict=True))


def test_it_proves_the_fewest_blockers_and_no_more():
    found = search(rules="1.7", box=5, max_blockers=16)
    assert (found.score, found.details["cells"], found.details["blockers"]) == (50_000, 4, 6)
    assert found.solution == search(rules="1.7", box=5, threads=1).solution
    assert "4 cells need 6 blockers. Nothing is" in found.details["proof"]["statement"]
    few = search(rules="1.7", box=5, max_blockers=3)
    assert "none pays 50,000" in few.details["proof"]["statement"]
    assert few.details["bound"] == 50_000  # a layout without symmetry might


def test_a_layout_of_fewer_cells_does_not_settle_those_that_were_searched_less_far():
    squares = tuple((x, 0) for x in range(9))
    searched = {3: 6, 4: 4, 5: 4, 6: 3, 7: 1}
    ledger = Ledger(
        reached={cells: Reached(blockers, 1, 1) for cells, blockers in searched.items()},
        of_full_mana=[Played(squares[:4], squares[4:], 50_000, 56)],
    )
    proof = Proof(Scope(RULE_SETS["1.7"], Limits(56, 7, 6), (0,), 25, "all layouts"), ledger)
    assert proof.statement.endswith(
        "5 cells need 5 blockers, 6 cells need 4 or 5 blockers, 7 cells need 2 to 5 blockers."
    )
    assert [row[2] for row in proof.table().rows] == ["5", "5", "4 or 5", "2 to 5"]
    assert [each.cells for each in proof.findings] == [1, 2, 3, 4, 5]


def stop_at(stage):
    def watch(progress):
        if progress.step.startswith(stage) and "0%" not in progress.step.split()[4:5]:
            raise KeyboardInterrupt

    return watch


@pytest.mark.slow
def test_a_stopped_search_claims_its_whole_stages_and_resumes_to_the_same_end(
    tmp_path, monkeypatch
):
    options, path = {"symmetry": "none", "max_blockers": 3, "max_steps": 40}, tmp_path / "run"
    unbroken = search(**options)
    monkeypatch.setattr(stages, "REPORT_SECONDS", 0.002)
    monkeypatch.setattr(stages, "_SLICE_SECONDS", 0.002)
    with pytest.raises(minmaxer.Interrupted) as stop:
        search(checkpoint=path, progress=stop_at("4 cells, 3 blockers"), **options)
    first = stop.value.result
    assert (first.details["proof"]["complete"], first.details["bound"]) == (False, 14_400)
    assert "4 cells need more than 2 blockers" in first.details["proof"]["statement"]
    assert len(first.details["proof"]["findings"]) == 3
    assert minmaxer.resume(path, time=0.01).search["evaluations"] >= first.search["evaluations"]
    last = minmaxer.resume(path, threads=1, export=tmp_path / "a.txt")
    assert (last.solution, last.details["proof"]) == (unbroken.solution, unbroken.details["proof"])
    assert last.search["evaluations"] == unbroken.search["evaluations"]
    assert (tmp_path / "a.txt").read_text(encoding="ascii").split() == last.solution["board"]
    assert read_checkpoint(path).header.is_finished


@pytest.mark.slow
def test_the_sample_checkpoint_resumes_to_the_same_end(tmp_path):
    """If this fails after a change to the order of the search, raise `ledger.ORDER`."""
    stored = read_checkpoint(SAMPLE)
    resumed = minmaxer.resume(SAMPLE, checkpoint=tmp_path / "run")
    unbroken = minmaxer.optimize("dandelifeon", **stored.header.recipe.options)
    assert 0 < len(stored.header.progress["stage"]["pending"]) < 88
    assert (resumed.score, resumed.details["proof"]) == (unbroken.score, unbroken.details["proof"])
    assert resumed.search["evaluations"] == unbroken.search["evaluations"]

    progress = stored.header.progress | {"stage": stored.header.progress["stage"] | {"order": 0}}
    header = msgspec.structs.replace(stored.header, progress=progress)
    (tmp_path / "run").write_bytes(Packer(stored.inputs).pack(header, None))
    again = minmaxer.resume(tmp_path / "run")
    assert again.details["proof"] == unbroken.details["proof"]
    assert again.search["evaluations"] > unbroken.search["evaluations"]


@pytest.mark.slow
def test_a_long_stage_ends_at_its_first_layout_of_full_mana(monkeypatch):
    whole = search(rules="1.10", max_steps=101)
    monkeypatch.setattr(stages, "_LONG_STAGE", 0)
    monkeypatch.setattr(stages, "_FOR_A_CALL", 1)
    short = search(rules="1.10", max_steps=101)
    assert short.details["proof"]["statement"] == whole.details["proof"]["statement"]
    assert short.details["proof"]["complete"]
    assert short.search["evaluations"] < whole.search["evaluations"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_cells": 14}, "more starts"),
        ({"max_cells": 7, "symmetry": "none"}, "more starts"),
        ({"evaluations": 5}, "does not go"),
        ({"objective": "farm"}, "not for a farm"),
        ({"max_blockers": 17}, "16"),
    ],
)
def test_what_cannot_be_searched_is_refused(options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        search(**options)


def test_a_mask_without_the_symmetry_is_refused(tmp_path):
    with pytest.raises(minmaxer.InputError, match="no room for cells with that symmetry"):
        search(**masks(tmp_path, box(2, 2, 4, 2), FIELD))
    options = masks(tmp_path, FIELD, FIELD, {(1, 2)})
    with pytest.raises(minmaxer.InputError, match="Set --symmetry to none"):
        search(**options)
