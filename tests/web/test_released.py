"""The routes of the first release's page."""

import json

import pytest

from minmaxer.files.text import read_text
from minmaxer.games import GAMES
from minmaxer.options.structs import inputs_of

pytestmark = pytest.mark.slow


def start(server, game, command="optimize", example=False, **values):
    return server.ask(f"/{game}/jobs", {"command": command, "values": values, "example": example})


def outcome(server, job):
    return json.loads(server.ask(f"/jobs/{job}/events")[1].split("data: ")[-1])


def example_job(server, game, **values):
    inputs = zip(inputs_of(GAMES[game].score_options).items(), GAMES[game].example, strict=True)
    texts = {name: read_text(x).content if it.kind.is_path else x for (name, it), x in inputs}
    return start(server, game, example=True, **texts | {"evaluations": "3000"} | values)[1]


@pytest.mark.parametrize(
    ("game", "exports"),
    [
        ("cogs", []),
        ("dandelifeon", [".litematic", ".mcfunction", ".nbt", ".schem", ".txt"]),
        ("maze", [".txt"]),
        ("qup", []),
        ("tyrant", []),
    ],
)
def test_a_job_gives_its_files(server, game, exports):
    job = example_job(server, game, seed="1", evaluations="300k" if exports else "3000")
    done = outcome(server, job)
    assert set(done["files"]) == {"report.html", "result.json", *(game + x for x in exports)}
    assert bool(done["knobs"]) == (game == "qup")
    assert json.loads(server.ask(f"/jobs/{job}/files/result.json")[1])["game"] == game
    assert "--time" not in server.ask(f"/jobs/{job}/files/report.html")[1]


@pytest.mark.parametrize(
    ("game", "field", "text"),
    [
        ("cogs", "file", '{"max_swaps": "--time"}'),
        ("cogs", "max_swaps", "many"),
        ("cogs", "pin", "objective"),
        ("cogs", "weights", "time=1"),
        ("cogs", "floor", "build=1e30"),
        ("cogs", "set", "seed=1"),
        ("cogs", "algorithm", "time"),
        ("dandelifeon", "mask", "rules"),
        ("dandelifeon", "rules", "mask"),
        ("dandelifeon", "max_steps", "0"),
        ("maze", "maze", "#S#E#"),
        ("maze", "start", "99,99"),
        ("qup", "build", "points"),
        ("qup", "qdown", "build"),
        ("qup", "setting", "points=on"),
        ("tyrant", "deck", "Enemy"),
        ("tyrant", "enemy", "Deck"),
        ("tyrant", "effect", "Starter"),
        ("tyrant", "lock", "Gauntlet"),
    ],
)
def test_an_error_goes_to_its_field_whatever_its_text_quotes(server, game, field, text):
    error = outcome(server, example_job(server, game, **{field: text}))["error"]
    assert error["field"] == field
    assert "--" not in error["message"]


def test_no_file_is_read_or_written_by_a_path_in_a_request(server, tmp_path):
    def scored(game, **values):
        return outcome(server, start(server, game, "score", **values)[1])

    (secret := tmp_path / "secret.toml").write_text("hidden words", encoding="ascii")
    build = json.dumps({"class": "medic", "qdown": 1, "nodes": str(secret)})
    assert "opens no file" in scored("qup", build=build)["error"]["message"]
    assert "not a maze" in scored("maze", maze=str(secret))["error"]["message"]
    assert "files" in scored("maze", maze="#SE#", export=str(tmp_path / "a.txt"))
    assert not (tmp_path / "a.txt").exists()


def test_searches_have_a_limit(server):
    answers = [start(server, "maze", maze="#S  E#", time="60") for _ in range(3)]
    assert [status for status, _ in answers] == [200, 200, 429]
    for _, job in answers[:2]:
        server.ask(f"/jobs/{job}/stop", "x")
        assert outcome(server, job)["done"]


def test_text_and_names(server):
    assert server.ask("/text?game=maze", "#S E#".encode("utf-16")) == (200, "#S E#")
    assert server.ask("/text", b"PK\x03\x04")[0] == 400
    found = server.ask("/tyrant/names?field=deck&typed=oath&example=true")
    assert json.loads(found[1]) == ["Oath Knight"]
