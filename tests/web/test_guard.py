import http.client
import json
from urllib.parse import urlsplit

import pytest

from minmaxer.games import GAMES
from minmaxer.options.structs import declared
from minmaxer.run.options import SearchOptions


def ask(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=180)
    try:
        headers = {"Content-Type": "application/json"} | {
            x.replace("_", "-"): y for x, y in headers.items()
        }
        connection.request(
            "GET" if body is None else "POST", path, body and json.dumps(body), headers
        )
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def outcome(address, game, command="score", **values):
    job = ask(address, f"/{game}/jobs", {"command": command, "values": values})[1]
    return json.loads(ask(address, f"/jobs/{job}/events")[1].split("data: ")[-1])


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(address, headers):
    assert ask(address, "/maze")[0] == 200
    assert ask(address, "/maze", **headers)[0] == ask(address, "/text", "x", **headers)[0] == 403


def test_an_upload_has_a_limit(address):
    assert ask(address, "/text", "", Content_Length=str(2**30))[0] == 413


def test_no_file_is_read_by_a_path_in_a_request(address, tmp_path):
    (secret := tmp_path / "secret.toml").write_text("hidden words", encoding="ascii")
    build = json.dumps({"class": "medic", "qdown": 1, "nodes": str(secret)})
    assert "opens no file" in outcome(address, "qup", build=build)["error"]["message"]
    assert "not a maze" in outcome(address, "maze", maze=str(secret))["error"]["message"]
    assert "files" in outcome(address, "maze", maze="#SE#", export=str(tmp_path / "a.txt"))
    assert not (tmp_path / "a.txt").exists()


def test_every_option_that_names_a_path_is_a_file_field_or_hidden():
    for spec in GAMES.values():
        options = spec.options_of("score") | spec.options_of("optimize")
        paths = {name for name, each in options.items() if each.kind.is_path}
        paths -= declared(SearchOptions).keys()  # the page has none of those that name a path
        assert paths <= {*spec.page.files, *spec.page.hidden}


def test_searches_have_a_limit(address):
    wish = {"command": "optimize", "values": {"maze": "#S  E#", "time": "60"}}
    answers = [ask(address, "/maze/jobs", wish) for _ in range(3)]
    assert [status for status, _ in answers] == [200, 200, 429]
    for _, job in answers[:2]:
        ask(address, f"/jobs/{job}/stop", "x")
        assert '"done": true' in ask(address, f"/jobs/{job}/events")[1]
