"""A bound below a real board is the worst fault that the proof can have."""

import json
import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.cogs.builds import build_from
from minmaxer.games.cogs.model import Kind
from minmaxer.games.cogs.proof.matching import Matching, match
from minmaxer.games.cogs.proof.prover import BoardProver
from minmaxer.games.cogs.totals import STATS, totals_of
from minmaxer.jit import new_record
from tests.games.cogs.made_up import SHAPES, character, cog, random_save, save, write, yin
from tests.games.cogs.plain import PlainSave
from tests.tasks import search_task

BOARDS_A_TEST, TESTS = 250, 8


def small_case(number):
    """A save with so few free slots and spares that every board can be tried, and its options."""
    dice = random.Random(number)
    corner = 12 * dice.randrange(6) + dice.randrange(9)
    window = [corner + 12 * row + column for row in range(3) for column in range(4)]
    has_square = dice.random() < 0.25
    square = [corner, corner + 1, corner + 12, corner + 13] if has_square else []
    others = dice.sample(
        [x for x in window if x not in square], dice.randint(2, 3 if square else 7)
    )
    slots, strength = square + others, dice.choice([0.3, 1, 30, 1e7])

    def anything(name):
        if dice.random() < 0.35:
            return character(name, **{x: dice.randint(0, 9) * 20 * strength for x in "abc"})
        stats = {key: dice.randint(0, 4) * 15 for key in "acd"}
        if dice.random() < 0.75:
            stats["h"] = dice.choice(SHAPES)
            stats |= {x: dice.randint(1, 200) for x in dice.sample("efgj", dice.randint(1, 4))}
        return cog(**stats)

    places = [*slots, *range(108, 108 + dice.randint(0, 2))]
    things = [yin(piece) for piece in range(len(square))]
    things += [anything(f"Hero{x}") for x in places[len(things) :]]
    if square and dice.random() < 0.3:
        things[-1] = yin(dice.randrange(4))
    if dice.random() < 0.6:
        dice.shuffle(things)
    held = {x: y for x, y in zip(places, things, strict=True) if dice.random() < 0.93}
    pins = dice.sample(slots, max(len(slots) - 5, dice.choice([0, 0, 1, 2])))
    flags = dice.sample([*set(window) - set(slots), 97, 98], dice.randint(1, 3))
    document = save(held, slots, flags, dice.randint(0, 2))

    plain = PlainSave(document)
    totals = plain.totals(plain.layout)
    weights = {x: dice.random() / (totals[x] or 1) for x in dice.sample(STATS, dice.randint(1, 3))}
    floors = {
        x: totals[x] * dice.uniform(0.5, 1.2) for x in dice.sample(STATS, dice.choice([0, 0, 1, 2]))
    }
    cap = max(sum(map(plain.is_character, pins)), dice.randint(0, 5))
    return document, {"weights": weights, "floor": floors, "pin": pins, "max_characters": cap}


def every_board(setting):
    """Each legal one as its 96 items, with its score, the best last."""
    tables, searcher = setting.game.tables, setting.searcher(0)
    places = tables.places[: tables.place_count].tolist()
    orders = list(permutations(places, int(tables.slot_count)))
    boards = np.tile(np.arange(96), (len(orders), 1))
    boards[:, places[: tables.slot_count]] = orders
    totals = searcher.totals_of(boards)
    characters = (tables.kind[boards] == Kind.CHARACTER).sum(axis=1)
    is_legal = (characters <= tables.most_characters) & (totals >= tables.floors).all(axis=1)
    scores = totals[is_legal] @ tables.weights
    return boards[is_legal][scores.argsort()], np.sort(scores)


def build_with(setting, board):
    spares = set(range(len(setting.origins))).difference(board.tolist())
    items = range(len(setting.origins))
    return build_from(setting.game.tables, items, [*board.tolist(), *spares])


def bound_from(setting, build, monkeypatch, steps=10**6):
    """It finds no boards of its own, so that nothing but the argument holds the bound up."""
    searcher = setting.searcher(0)
    prover = BoardProver(searcher)
    monkeypatch.setattr(prover, "_try_leaf", lambda case: None)
    prover.offer(build, searcher.standing_of(build))
    while not prover.is_done and (steps := steps - 1):
        prover.advance()
    return prover.bound


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, BOARDS_A_TEST * TESTS, BOARDS_A_TEST))
def test_no_board_passes_the_bound_by_brute_force(first, tmp_path, monkeypatch):
    gaps = []
    for number in range(first, first + BOARDS_A_TEST):
        document, options = small_case(number)
        setting = search_task("cogs", write(tmp_path, document), **options).setting
        boards, scores = every_board(setting)
        if not len(boards):
            continue
        layout = [setting.origins[item] for item in boards[-1]]
        plain = PlainSave(document)
        totals = plain.totals([-1 if plain.ids[x] == "Blank" else x for x in layout])
        best = sum(weight * totals[stat] for stat, weight in options["weights"].items())
        assert best == pytest.approx(scores[-1], rel=1e-9)
        start = boards[[0, len(boards) // 2, -1][number % 3]]
        bound = bound_from(setting, build_with(setting, start), monkeypatch)
        assert bound >= best, number
        gaps.append(bound / best - 1 if best else 0)
    assert len(gaps) > BOARDS_A_TEST * 0.7
    assert np.median(gaps) < 0.02, "the bounds are too loose for this test to show anything"


@pytest.mark.slow
@settings(max_examples=60)
@given(
    number=st.integers(0, 10**6),
    stats=st.sets(st.sampled_from(STATS), min_size=1, max_size=3),
    cap=st.integers(0, 8),
    keeps_build=st.booleans(),
)
def test_no_search_of_a_whole_board_passes_the_bound(
    tmp_path, monkeypatch, number, stats, cap, keeps_build
):
    document = random_save(number)
    plain = PlainSave(document)
    totals = plain.totals(plain.layout)
    options = {
        "weights": {stat: 1 / (totals[stat] or 1) for stat in stats},
        "max_characters": max(cap, sum(map(plain.is_character, range(96)))),
        "floor": {"build": "100%"} if keeps_build else {},
    }
    setting = search_task("cogs", write(tmp_path, document), **options).setting
    found = setting.searcher(1).search(setting.game.start, 500_000)[1]
    assert bound_from(setting, setting.game.start, monkeypatch, 60) >= found


@pytest.mark.slow
def test_no_best_known_board_passes_the_bound(cog_data, monkeypatch):
    vectors = json.loads((cog_data / "vectors.json").read_text(encoding="utf-8"))["vectors"]
    known = [each for each in vectors if "best_known" in each["id"]]
    assert len(known) >= 9
    for vector in known:
        if vector["kind"] == "csv":
            file, options = vector["cogs"], {"locked": cog_data / vector["empties"]}
        else:
            file = vector["save"]
            options = {"objective": "build" if "build" in vector["id"] else "balanced"}
        setting = search_task("cogs", cog_data / file, **options).setting
        score = setting.objective.score(totals_of(setting.workshop, vector["layout"]))
        poor = setting.searcher(1).search(setting.game.start, 20_000)[0]
        assert bound_from(setting, poor, monkeypatch, 200) >= score, vector["id"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "objective", "gap"),
    [
        ("late", "build", 0.001),
        ("three_characters", "build", 0.001),
        ("one_character", "build", 0.005),
        ("late", "exp", 0.01),
        ("late", "balanced", 0.01),
        ("one_character", "balanced", 0.01),
    ],
)
def test_real_saves_are_proved(cog_data, name, objective, gap):
    options = {"objective": objective, "evaluations": 20_000_000, "seed": 1, "chains": 2}
    result = minmaxer.optimize("cogs", cog_data / f"saves/{name}.json", **options)
    assert result.score <= result.details["bound"] <= result.score * (1 + gap)


@given(st.lists(st.lists(st.integers(0, 9), min_size=4, max_size=4), min_size=1, max_size=5))
def test_the_matching_is_the_best_of_all(gains):
    matching = new_record(Matching)
    matching.rows = len(gains)
    for row, each in enumerate(gains):
        slots = np.flatnonzero(each)
        matching.edge_count[row] = len(slots)
        matching.edge_slot[row, : len(slots)] = slots
        matching.edge_gain[row, : len(slots)] = np.take(each, slots)
    best = max(
        sum(each[slot] for each, slot in zip(gains, slots, strict=True) if slot < 4)
        for slots in permutations(range(4 + len(gains) - 1), len(gains))
    )
    assert match(matching) == best
    assert (
        sum(x[slot] for x, slot in zip(gains, matching.slot_of, strict=False) if slot >= 0) == best
    )


LONE_HERO = save({0: character("Hero", a=1e9), 108: cog(h="row", e=50), 109: cog(h="up", e=9)})


def test_a_proof_ends_the_run_and_says_so(tmp_path):
    report = tmp_path / "report.html"
    path = write(tmp_path, LONE_HERO)
    result = minmaxer.optimize("cogs", path, objective="build", time=600, html=report)
    assert (result.search["stopped_by"], result.score) == ("proof", pytest.approx(1.59e9))
    assert "no board can be more than 0.001% better." in report.read_text(encoding="utf-8")


def test_a_run_that_a_proof_ended_is_resumed_with_its_proof(tmp_path):
    options = {"objective": "build", "time": 600, "checkpoint": tmp_path / "run.mmx"}
    first = minmaxer.optimize("cogs", write(tmp_path, LONE_HERO), **options)
    again = minmaxer.resume(options["checkpoint"])
    assert again.search["stopped_by"] == "proof"
    assert (again.score, again.details["bound"]) == pytest.approx((first.score, 1.59e9))


def test_the_bound_says_that_it_allows_any_number_of_swaps(tmp_path):
    report = tmp_path / "report.html"
    options = {"objective": "build", "max_swaps": 1, "evaluations": 50_000, "html": report}
    result = minmaxer.optimize("cogs", write(tmp_path, LONE_HERO), **options)
    assert (result.score, result.details["bound"]) == pytest.approx((1.5e9, 1.59e9))
    assert "% better, with any number of swaps." in report.read_text(encoding="utf-8")


def test_a_bound_that_cannot_help_is_called_too_loose(tmp_path):
    places = {0: character("Hero", a=1e9)} | {108 + x: cog(h="row", e=90) for x in range(9)}
    report = tmp_path / "report.html"
    options = {"objective": "build", "max_swaps": 1, "evaluations": 50_000, "html": report}
    minmaxer.optimize("cogs", write(tmp_path, save(places)), **options)
    assert "too loose to tell" in report.read_text(encoding="utf-8")
