import pytest

from minmaxer.games import GAMES
from minmaxer.web.screens import screen_of

PATHS = ("/maze", "/api/pulse", "/api/games/maze/screen", "/static/main.js")
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec_WebSocket_Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec_WebSocket_Version": "13",
}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Origin": "http://example.com", **WEBSOCKET},
    ],
)
def test_other_sites_are_refused(server, headers):
    for path in PATHS:
        assert (server.ask(path)[0], server.ask(path, **headers)[0]) == (200, 403)
    for path in ("/text", "/api/forget", "/api/files?name=a"):
        assert server.ask(path, b"x", **headers)[0] == 403


@pytest.mark.parametrize("path", ["/text", "/api/files?name=a"])
def test_an_upload_has_a_limit(server, path):
    assert server.ask(path, b"", Content_Length=str(2**30))[0] == 413


def test_only_the_page_s_own_files_are_served(server):
    for path in ("/static/app.py", "/static/../app.py", "/static/..%2Fapp.py", "/chess"):
        assert server.ask(path)[0] == 404


def test_no_file_is_read_by_a_path_in_a_request(server, tmp_path):
    (secret := tmp_path / "secret.toml").write_text("hidden words", encoding="ascii")
    build = f'class = "medic"\nqdown = 1\nnodes = {secret.as_posix()!r}'
    file = server.api("files?name=build.toml", build.encode())
    asked = {"draft": server.example("qup"), "target": "build", "files": [file]}
    assert "opens no file" in server.api("games/qup/load", asked)["message"]

    # Nor by the name that a file is said to have.
    file = server.api("files?name=a", b"#SE#") | {"name": str(secret)}
    asked = {"draft": server.example("maze"), "target": "maze", "files": [file]}
    assert server.api("games/maze/load", asked)["input"]["squares"] == ["#SE#"]


@pytest.mark.slow
def test_a_setting_that_has_no_control_is_not_taken(server, tmp_path):
    outputs = {x: str(tmp_path / f"{x}.txt") for x in ("export", "html", "checkpoint")}
    draft = server.example("maze")
    draft["input"]["settings"] = outputs
    run = server.ended(server.begin("maze", draft, evaluations="100", **outputs))
    assert (run["entry"]["status"], list(tmp_path.iterdir())) == ("done", [])


@pytest.mark.parametrize("game", GAMES)
def test_no_control_names_a_path_or_an_address(game):
    screen, spec = screen_of(game), GAMES[game]
    options = spec.options_of("score") | spec.options_of("optimize")
    for control in (*screen.controls, *screen.search_controls):
        assert control.name != "cluster"
        assert not (control.name in options and options[control.name].kind.is_path)


@pytest.mark.parametrize(
    "given", [{"squares": ["o"]}, {"squares": None}, {"settings": {"rules": 5}}, []]
)
def test_a_draft_of_the_wrong_shape_is_refused_and_not_kept(server, given):
    draft = server.example("dandelifeon") | {"input": given}
    assert server.ask("/api/games/dandelifeon/draft", draft)[0] == 422
    assert server.api("pulse?game=dandelifeon")["revision"] == 0


@pytest.mark.slow
def test_searches_have_a_limit_and_the_same_one_runs_once(server):
    times = ("60", "60", "61", "62")
    first, same, second, third = (
        server.begin("maze", server.example("maze"), time=x) for x in times
    )
    assert first == same != second
    assert "Stop one first" in third["message"]
