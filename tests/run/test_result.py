import json
from pathlib import Path

import pytest

import minmaxer

SAMPLES = Path(__file__).parent.parent / "samples"


def test_a_format_1_result_opens_whole():
    path = SAMPLES / "result-1.json"
    result = minmaxer.read_result(path)
    assert result.to_dict() == json.loads(path.read_text(encoding="utf-8"))
    assert (result.game, len(result.solution["layout"])) == ("cogs", 96)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 99}', "format 99"),
        ("[1]", "not a minmaxer result"),
        ('{"format": 1, "game": "cogs"}', "missing required field score"),
    ],
)
def test_other_files_are_refused(tmp_path, content, message):
    (tmp_path / "r.json").write_text(content, encoding="utf-8")
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.read_result(tmp_path / "r.json")
