"""`benchmarks/limits.py` runs the same inputs under caps on time and memory."""

import pytest

from tests.conftest import run_command
from tests.inputs.limits import LIMITS


@pytest.mark.slow
@pytest.mark.parametrize("name", LIMITS)
def test_a_large_input_works_and_one_past_the_limit_is_refused(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    limit = LIMITS[name]
    assert run_command(*limit.words(limit.tested or limit.most, tmp_path)) == 0
    assert run_command(*limit.words(limit.most + 1, tmp_path)) == 2
    assert capsys.readouterr().err.count("Error: ") == 1
