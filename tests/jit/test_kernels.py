from typing import NamedTuple

import numba
import numpy as np
import pytest

from minmaxer.jit import Entry, Float, load, new_record, store
from minmaxer.search.chain import Chain, Rng, below
from tests import toys


class Rows(NamedTuple):
    rows: np.ndarray


def mix(game, row):
    quad = load(game.rows, 0) * load(game.rows, row) - load(game.rows, 0) * 0.5
    quad += load(game.rows, row)
    store(game.rows, 2, quad)
    return quad[3]


@pytest.mark.parametrize("run", [lambda *args: Entry(mix, *args)(), mix])
def test_quads_work_lane_by_lane(run):
    rows = np.arange(12.0).reshape(3, 4)
    expected = rows[0] * rows[1] - rows[0] * 0.5 + rows[1]
    assert run(Rows(rows), 1) == expected[3]
    assert rows[2].tolist() == expected.tolist()


def roll(game, record):
    return below(record, 6)


def test_a_kernel_takes_a_record_that_begins_like_another_without_a_warning():
    game = Rows(np.zeros(1))
    assert Entry(roll, game, new_record(Rng))() == Entry(roll, game, new_record(Chain))()


def test_the_tests_run_with_bounds_checks():
    with pytest.raises(IndexError):
        Entry(mix, Rows(np.zeros((3, 4))), 3)()


def test_other_peoples_tuples_keep_fields_named_like_game_methods():
    class Theirs(NamedTuple):
        score: int
        copy: int

    assert hasattr(toys.Switches, "score")
    assert numba.njit(lambda theirs: theirs.score + theirs.copy)(Theirs(1, 2)) == 3


def test_a_field_that_numpy_would_hide_is_refused():
    class Clashing:
        size: Float

    with pytest.raises(TypeError, match="size"):
        new_record(Clashing)
