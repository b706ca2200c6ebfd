"""A wrong file is told what it is, and what is wanted."""

import pytest

import minmaxer

STRANGERS = {
    "a web page": b"\n<!DOCTYPE html>\n<html><body>Loading, please wait</body></html>",
    "only a web address": b"https://example.org/?profile=Someone\r\n",
    "a PDF": b"%PDF-1.7\n\xe2\xe3",
}
READERS = {
    "Copy raw data": lambda path: minmaxer.score("cogs", path),
    "export string": lambda path: minmaxer.score("qup", path),
    "Give a maze": lambda path: minmaxer.score("maze", path),
    "25 x 25": lambda path: minmaxer.score("dandelifeon", path),
    "ownedcards.txt": lambda path: minmaxer.score("tyrant", example=True, owned=path),
}


@pytest.mark.parametrize("wanted", READERS)
@pytest.mark.parametrize("kind", STRANGERS)
def test_in_every_game(tmp_path, kind, wanted):
    (tmp_path / "file").write_bytes(STRANGERS[kind])
    with pytest.raises(minmaxer.InputError, match=f"this is {kind}.*{wanted}"):
        READERS[wanted](tmp_path / "file")


@pytest.mark.parametrize("wanted", READERS)
def test_an_address_in_the_place_of_a_file(wanted):
    with pytest.raises(minmaxer.InputError, match=f"a web address.*{wanted}"):
        READERS[wanted]("https://example.org/save")


@pytest.mark.parametrize(
    "content",
    [
        b"oy5:Moneyi40y8:CogOrderay5:Blankhg",
        "by10:FlagUnlockai-11hh".encode("utf-16"),
        b"\x01\x9c_https://host\x00\x01mySave\x01oy8:CogOrderahg\xff",
    ],
    ids=["copied", "from Notepad", "the database"],
)
def test_the_games_own_idleon_save(tmp_path, content):
    (tmp_path / "save").write_bytes(content)
    with pytest.raises(minmaxer.InputError, match=r"game's own local save.*Idleon Toolbox"):
        minmaxer.score("cogs", tmp_path / "save")


def test_minmaxers_own_files(tmp_path):
    result = minmaxer.optimize("cogs", example=True, evaluations=9, checkpoint=tmp_path / "run")
    (tmp_path / "result").write_text(result.to_json(), encoding="utf-8")
    for name, kind in (("run", "a checkpoint"), ("result", "a result of minmaxer")):
        with pytest.raises(minmaxer.InputError, match=f"this is {kind}"):
            minmaxer.score("cogs", tmp_path / name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('// mine\n{"qdown": 9}', "line 1: the file has a comment"),
        ('/* a\nb */ {"qdown": 9}', "line 1: the file has a comment"),
        ('{\n"qdown": 9, // my rank\n"class": "medic"}', "line 2: the file has a comment"),
        ('{\n"qdown": 9 # my rank\n}', "line 2: the file has a comment"),
        ('{"qdown": 9,\n}', "a comma after the last entry"),
        ("qdown = 9\nunlocked = []", "line 2: a build needs from 1 to 60 nodes"),
    ],
)
def test_slips_in_a_build(tmp_path, text, message):
    (tmp_path / "build").write_text(text, encoding="utf-8")
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.score("qup", tmp_path / "build")
