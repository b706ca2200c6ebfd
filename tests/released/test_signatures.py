import json

import pytest

from tests.released.signatures import RECORDED, SEARCHES, signature

SLOW = ("qup", "tyrant-race")


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=pytest.mark.slow) if x.startswith(SLOW) else x for x in SEARCHES]
)
def test_a_fixed_seed_finds_what_it_found_before(name):
    assert signature(name) == json.loads(RECORDED.read_text(encoding="utf-8"))[name]
