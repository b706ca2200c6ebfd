import gzip

import pytest

import minmaxer
from minmaxer.files.text import Text
from minmaxer.games import GAMES
from minmaxer.games.dandelifeon.formats.exports import export
from minmaxer.games.dandelifeon.formats.grids import read_grid
from minmaxer.games.dandelifeon.formats.versions import version_from
from tests.inputs.formats import FORMATS

pytestmark = pytest.mark.slow

EXAMPLE = GAMES["dandelifeon"].example[0]
GRID = EXAMPLE.read_text(encoding="utf-8")


def draw_a_blinker(player):
    player.draw(11, 10, 25, 25)
    for key in ("ArrowRight", "Space") * 2:
        player.page.keyboard.press(key)
    return player.settle()


def exported(rows, version, ending):
    return export(read_grid(Text("", "\n".join(rows))), version_from(version), ending)


def test_a_drawn_layout_is_scored_as_it_is_drawn_and_can_be_played(play):
    player = draw_a_blinker(play("/dandelifeon"))
    assert player.text(".verdict").startswith("60 mana")
    assert "1 cell harvested" in player.press("One frame on").text(".player")
    assert player.press("Undo").text(".verdict").startswith("No mana")
    assert player.press("Redo").run("score")["score"] == 60


def test_one_stroke_is_undone_as_one(play):
    player = play("/dandelifeon")
    box, mouse = player.page.locator(".surface").bounding_box(), player.page.mouse
    mouse.move(box["x"] + 5, box["y"] + 5)
    mouse.down()
    mouse.move(box["x"] + box["width"] - 5, box["y"] + 5, steps=3)
    mouse.up()
    assert player.kept("dandelifeon")["squares"][0] == "o" * 25
    assert player.reload().press("Undo").kept("dandelifeon")["squares"][0] == "." * 25


@pytest.mark.parametrize(
    "file",
    [
        ("a.rle", FORMATS["dandelifeon rle"].text),
        ("a.txt", "\n".join(map(" ".join, GRID.split()))),
        ("a.litematic", exported(GRID.split(), "1.20", ".litematic")),
    ],
    ids=["rle", "spaced", "litematic"],
)
def test_drawing_changes_the_layout_that_was_loaded(play, tmp_path, file):
    path = tmp_path / file[0]
    path.write_bytes(file[1].encode() if isinstance(file[1], str) else file[1])
    wanted = minmaxer.score("dandelifeon", path).solution["board"]
    wanted[0] = "o" + wanted[0][1:]
    player = draw_a_blinker(play("/dandelifeon")).choose("Load a layout", path).draw(0, 0, 25, 25)
    assert player.run("score")["solution"]["board"] == wanted


def test_taken_squares_count_in_a_score(play):
    player = play("/dandelifeon").drop(EXAMPLE)
    assert player.run("score")["score"] > 0
    ring = ["." * 25] * 10 + ["." * 10 + "#####" + "." * 10, *["." * 10 + "#...#" + "." * 10] * 3]
    mask = "\n".join([*ring, ring[10], *ring[:10]])
    assert player.choose("Load taken squares", ("mask.txt", mask)).run("score")["score"] == 0
    assert player.text(".verdict").startswith("No mana")


def test_taken_squares_are_not_the_player_s_blockers(play):
    player = play("/dandelifeon").press("Taken")
    for x in range(5):
        player.draw(x, 0, 25, 25)
    found = player.run(max_blockers=4, evaluations="1m", seed=1)["details"]
    assert found["blockers"] - 5 == found["placed_blockers"] <= 4
    assert f" and {found['placed_blockers']} blocker" in player.text(".headline")


def test_a_download_for_another_version_is_marked_as_stale(play):
    player = play("/dandelifeon?example")
    board = player.run("score", rules="1.21.1")["solution"]["board"]
    assert player.enter(rules="1.16.5").is_stale()
    assert "1.21.1" in player.download("Structure block")[0]
    player.run("score")
    name, content = player.download("Structure block")
    assert ("1.16.5" in name, player.is_stale()) == (True, False)
    assert gzip.decompress(content) == gzip.decompress(exported(board, "1.16.5", ".nbt"))


def test_the_trade_offs_stay_while_one_is_picked_played_and_downloaded(play):
    player = play("/dandelifeon")
    front = player.run(evaluations="12m", chains=2, seed=1)["details"]["front"]
    choices = player.page.locator(".trade-offs button")
    assert choices.count() == len(front) > 1
    choices.last.click()
    player.page.locator(".answer [aria-label=Frame]").fill(str(front[-1]["steps"]))
    assert f"{front[-1]['mana']:,} mana" in player.text(".answer .player")
    assert player.download("Text")[1].decode().split() == front[-1]["board"]
    assert player.press("Edit this layout").kept("dandelifeon")["squares"] == front[-1]["board"]
    player.reload()
    assert (choices.count(), choices.last.get_attribute("aria-pressed")) == (len(front), "true")


def test_a_file_in_other_signs_is_read_again_once_they_are_named(play):
    player = play("/dandelifeon").drop(("mine.txt", GRID.replace("o", "z")))
    assert "\u201cSign of a cell\u201d" in player.problems()[0]
    player.enter(cell_sign="z").press("Read it again")
    assert player.kept("dandelifeon")["squares"] == GRID.split()


def test_the_answer_says_how_it_differs_from_the_player_s_layout(play, dandelifeon_data):
    player = play("/dandelifeon").drop(dandelifeon_data / "records" / "project-4c-7b-101s.txt")
    player.run(evaluations=1000, seed=1)
    assert player.text(".headline").startswith("No better layout than yours")
    draw_a_blinker(player.press("Clear all")).run(evaluations="1m")
    assert "60 \u2192 " in player.text(".totals")


def test_a_farm_keeps_to_the_painted_areas_and_gives_its_crops(play):
    player = play("/dandelifeon").press("Cell area")
    for x, y in ((11, 4), (12, 4), (13, 4), (12, 5)):
        player.draw(x, y, 25, 25)
    player.press("No blocker").draw(12, 3, 25, 25).enter(objective="farm")
    found = player.run(cell_time=2, evaluations="1m", seed=1)
    assert [row[11:14].replace("#", ".") for row in found["solution"]["board"][4:6]] == [
        "ooo",
        ".o.",
    ]
    assert found["solution"]["board"][3][12] == "."
    assert found["details"]["cycle_seconds"] == found["details"]["steps"] / 2 + 10
    assert "an hour" in player.text(".flower-answer")
    once = player.enter(objective="mana").run()
    assert once["score"] == once["details"]["mana"]


def test_a_known_layout_is_picked_and_an_exhaustive_search_says_what_it_proves(play):
    player = play("/dandelifeon").enter(rules="1.12.2").unfold()
    player.page.get_by_role("button", name="Cobra1117").click()
    assert player.settle().run("score")["score"] == 36_000
    assert "A known layout does better" in player.text(".answer")
    player.unfold().page.get_by_label("Try every layout").check()
    assert player.run(symmetry="none", max_blockers=1)["details"]["proof"]["complete"]
    assert "Proved for all layouts" in player.text(".answer")
