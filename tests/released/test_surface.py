import json

import pytest

import minmaxer
from tests.released.surface import GAMES, PARTS, RECORDED

RELEASED = json.loads(RECORDED.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("part", PARTS)
def test_all_that_was_released_is_still_there(part):
    assert sorted(set(RELEASED[part]) - set(PARTS[part]())) == []


@pytest.mark.parametrize("command", ["score", "optimize", "compare"])
@pytest.mark.parametrize("game", GAMES)
def test_every_released_flag_is_a_keyword_in_python(game, command):
    lines = [
        x.split() for x in RELEASED["commands"] if x.startswith(f"minmaxer {game} {command} --")
    ]
    keywords = {words[3].removeprefix("--").replace("-", "_") for words in lines} - {"json"}
    options = dict.fromkeys(keywords) | {"algorithm": "auto"}
    if command == "score":
        del options["algorithm"]
    inputs = ["no such input"] * (2 if game == "tyrant" else 1)
    if game == "tyrant":
        options["data"] = "no such input"
    # An unknown keyword would be refused before any input is looked for.
    with pytest.raises(minmaxer.InputError) as caught:
        getattr(minmaxer, command)(game, *inputs, **options)
    assert caught.value.file == "no such input"
