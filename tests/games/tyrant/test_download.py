import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import truststore

from minmaxer import InputError
from minmaxer.games.tyrant import download
from minmaxer.games.tyrant.download import fetch_data
from minmaxer.games.tyrant.options import FetchOptions

NAMES = [
    "fusion_recipes_cj2",
    "missions",
    "levels",
    "skills_set",
    "cards_section_1",
    "cards_section_2",
]
NEW = b"<root><new/></root>"


@pytest.fixture
def server(monkeypatch):
    """A mock on loopback. `files` maps a name to its content, a status, or both."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = self.server.files.get(self.path[1:-4], 404)
            if not isinstance(answer, tuple):
                answer = (answer, b"") if isinstance(answer, int) else (200, answer)
            self.send_response(answer[0])
            self.end_headers()
            self.wfile.write(answer[1])

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.files, mock.url = dict.fromkeys(NAMES, NEW), f"http://127.0.0.1:{mock.server_port}"
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def old(tmp_path):
    for name in (*NAMES[1:], "customdecks"):
        (tmp_path / f"{name}.xml").write_bytes(b"old")
    return contents(tmp_path)


def contents(folder):
    return {path.stem: path.read_bytes() for path in folder.iterdir()}


def test_every_file_is_replaced_and_others_stay(server, old, tmp_path):
    told = fetch_data(FetchOptions(data=tmp_path, url=server.url))
    assert contents(tmp_path) == old | server.files
    assert "raids.xml and bges.txt" in told


@pytest.mark.parametrize(
    "fault",
    [
        {"cards_section_2": 500},
        {"cards_section_2": 404},
        {"missions": 404},
        {"missions": b"File Not Found"},
        {"cards_section_2": NEW[:-3]},
        {"cards_section_3": b"<html>Please log in</html>"},
    ],
)
def test_a_failed_download_leaves_the_old_data_whole(server, old, tmp_path, fault):
    server.files |= fault
    with pytest.raises(InputError, match=f"{next(iter(fault))}.xml could not be fetched"):
        fetch_data(FetchOptions(data=tmp_path, url=server.url))
    assert contents(tmp_path) == old


@pytest.mark.parametrize("status", [200, 404, 500, 503])
def test_file_not_found_ends_the_sections_whatever_the_status(server, tmp_path, status):
    expected = dict(server.files)
    server.files["cards_section_3"] = (status, b"<h1>File Not Found</h1>")
    fetch_data(FetchOptions(data=tmp_path, url=server.url))
    assert contents(tmp_path) == expected


def test_levels_are_not_needed(server, old, tmp_path):
    del server.files["levels"]
    fetch_data(FetchOptions(data=tmp_path, url=server.url))
    assert contents(tmp_path) == old | server.files


def test_the_systems_own_certificates_are_trusted(server, tmp_path, monkeypatch):
    contexts = []

    def urlopen(request, original=download.urlopen, **options):
        contexts.append(options["context"])
        return original(request, **options)

    monkeypatch.setattr(download, "urlopen", urlopen)
    fetch_data(FetchOptions(data=tmp_path, url=server.url))
    assert {type(each) for each in contexts} == {truststore.SSLContext}
    assert all(each.check_hostname for each in contexts)


def test_a_file_that_cannot_be_replaced_puts_the_others_back(server, old, tmp_path, monkeypatch):
    monkeypatch.setattr("minmaxer.files.output._PAUSES", [0])

    def replace(path, target, original=Path.replace):
        if path.name == "cards_section_2.xml":
            raise PermissionError(13, "In use")
        return original(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(InputError, match="In use"):
        fetch_data(FetchOptions(data=tmp_path, url=server.url))
    assert contents(tmp_path) == old
