"""One maze, as people bring it, has one shortest route."""

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import minmaxer
from minmaxer.games.maze.generating import maze_text

GRID = maze_text(4, 5, 2, 3, "grid")
WALLS = np.array([[sign == "#" for sign in line] for line in GRID.split("\n")])
ENDS = {"start": "1,1", "goal": "7,9"}


@pytest.fixture
def read(tmp_path):
    def details(content, name="maze", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return minmaxer.score("maze", tmp_path / name, **options).details

    return details


def signs(old, new, text=GRID):
    return text.translate(str.maketrans(old, new))


def spaced(text, gap=" "):
    return "\n".join(gap.join(line) for line in text.split("\n"))


ONES = signs("# SE", "1000")
MATRIX = [list(map(int, line)) for line in ONES.split("\n")]
SAME_MAZE = {
    "stars": (signs("#", "*"), {}),
    "stars on dots": (signs("# ", "*."), {}),
    "X": (signs("#", "X"), {}),
    "X and O": (signs("# ", "XO"), {}),
    "blocks, with a title": ("My maze\n" + signs("#", "\u2588"), {}),
    "an underlined title": (f"Level 1\n{'=' * 40}\n{GRID}", {}),
    "emoji": (signs("# ", "\u2b1b\u2b1c").replace("\u2b1c", "\u2b1c\ufe0f"), {}),
    "# and _": (signs(" ", "_"), {}),
    "spaced": (spaced(signs(" ", ".")), {}),
    "spaced, with a floor of spaces": (spaced(GRID), {}),
    "widely spaced": (spaced(signs(" ", "."), "  "), {}),
    "Pacman": (signs("#SE", "%P."), {}),
    "ones, with commas": (spaced(ONES, ","), ENDS),
    "ones, with spaces and a size": ("9 11\n" + spaced(ONES), ENDS),
    "ones, with marks": (signs("# ", "10"), {}),
    "ones, with an empty row": (spaced(ONES, ",").replace("\n", "\n,,,\n", 1), ENDS),
    "zeros": (spaced(signs("01", "10", ONES), ";"), ENDS),
    "Python's list": (f"maze = {MATRIX}", ENDS),
    "NumPy's array": (str(np.array(MATRIX, float)), ENDS),
    "all named": (
        signs("# SE", "abcd"),
        {"wall": "a", "floor": "b", "start_sign": "c", "goal_sign": "d"},
    ),
    "digits for the ends": (spaced(signs("# SE", "1023")), {"start_sign": "2", "goal_sign": "3"}),
    "dots for walls": (signs("#", "."), {"wall": "."}),
}


@pytest.mark.parametrize("form", SAME_MAZE)
def test_other_signs(read, form):
    text, options = SAME_MAZE[form]
    assert read(text, **options)["shortest"] == read(GRID)["shortest"] > 14


@given(st.integers(0, 99), st.sampled_from("*X%@\u2588"), st.sampled_from(" ."), st.booleans())
def test_any_maze_with_any_evident_signs(read, seed, wall, floor, has_gaps):
    plain = maze_text(3, 4, seed % 3, seed, "grid")
    text = signs("# ", wall + floor, plain)
    assert read(spaced(text) if has_gaps else text)["shortest"] == read(plain)["shortest"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (signs("01", "10", ONES), {}, "not evident which of '0', '1' are the walls"),
        (ONES, {"start": "0,0", "goal": "8,10"}, "not evident"),
        (signs("#", "."), {}, "not evident"),
        (signs("S", "P"), {}, "line 2: character 2 is 'P'.*--start-sign"),
        (spaced(signs(" ", ".")).replace("# S", "#  S"), {}, "line 2: .*do not stand below"),
        (spaced(ONES, ",").replace("1,0,", "1,,", 1), ENDS, "line 2: character 2 is ' '"),
        (GRID, {"wall": "#", "floor": "#"}, "both name '#'"),
    ],
)
def test_what_is_not_evident_is_refused(read, text, options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        read(text, **options)


def test_stars_are_floor_only_where_they_are_a_route(read):
    assert read("S**.\n..*.\n..*E") == read("S...\n....\n...E")
    assert read("S*.E\n.*..\n....")["shortest"] == 7
    assert "--wall '#*'" in read("######\n#S*.*#\n#*..E#\n######")["notes"][0]


def test_an_odd_sign_in_a_drawing_gets_a_note(read):
    drawing = "+---+---+\n| S . E |\n+   +   +\n|       |\n+---+---+"
    assert "'.' on line 2" in read(drawing)["notes"][0]
    assert (read(drawing)["shortest"], read(drawing, floor=".")["shortest"]) == (8, 4)


def test_two_gaps_in_the_outer_wall_are_the_ends(read):
    assert read("# ###\n#   #\n### #")["shortest"] == 4
    with pytest.raises(minmaxer.InputError, match="no start"):
        read("# # #\n#   #\n### #")


def picture(pixels, kind="PNG"):
    Image.fromarray(pixels.astype(np.uint8)).save(file := io.BytesIO(), kind)
    return file.getvalue()


def test_pictures(read):
    shades = np.where(WALLS, 20, 240)
    shades[0, 1] = shades[-1, -2] = 240
    expected = read(GRID)["shortest"] + 2
    clear = np.dstack([np.zeros((*shades.shape, 3)), np.where(shades < 99, 255, 0)])
    same = [picture(shades, x) for x in ("PNG", "GIF", "BMP")] + [picture(clear)]
    assert [read(each)["shortest"] for each in same] == [expected] * 4
    assert read(picture(255 - shades), wall="light")["shortest"] == expected
    # Round the outside it would be 18 pixels, and no test of the maze.
    framed = read(picture(np.pad(shades, 3, constant_values=240)))
    assert (framed["shortest"], framed["end"]) == (expected, [3, 4])
    with pytest.raises(minmaxer.InputError, match="cannot be read"):
        read(picture(shades)[:50])


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_picture_of_thin_lines_with_a_margin_and_a_caption(read, kind):
    pen = ImageDraw.Draw(image := Image.new("L", (130, 130), "white"))
    for y, x in np.argwhere(WALLS).tolist():
        if (x + y) % 2 and (y, x) not in ((0, 1), (8, 9)):
            right, down = (8, 0) if x % 2 else (0, 8)
            ends = [(20 + 8 * x + way * right, 20 + 8 * y + way * down) for way in (-1, 1)]
            pen.line(ends, fill="black", width=2)
    pen.text((20, 100), "Level 1", fill="black")
    details = read(picture(np.asarray(image), kind))
    assert details["end"] == pytest.approx([20, 28], abs=1)
    assert 130 < details["shortest"] <= 8 * (read(GRID)["shortest"] + 2)


@pytest.mark.parametrize("style", ["grid", "drawing", "micromouse"])
def test_an_exported_picture_has_the_route_and_both_ends(read, tmp_path, style):
    (tmp_path / "in").write_text(maze_text(4, 5, 2, 3, style), encoding="utf-8")
    found = minmaxer.optimize(
        "maze", tmp_path / "in", evaluations=3000, seed=1, export=tmp_path / "out.png"
    )
    again = read((tmp_path / "out.png").read_bytes())
    assert again["notes"] == []
    assert again["shortest"] == found.details["shortest"] or style == "micromouse"


def rooms_of(grid):
    """Each room's walls to the north, east, south and west, by row and column."""
    lines = grid.split("\n")
    return {
        (y // 2, x // 2): [
            int(lines[y + down][x + right] == "#")
            for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1))
        ]
        for y in range(1, len(lines), 2)
        for x in range(1, len(lines[0]), 2)
    }


def as_num(rooms, height):
    lines = (f"{x} {height - 1 - y} {' '.join(map(str, w))}\n" for (y, x), w in rooms.items())
    return "".join(sorted(lines))


def as_maz(rooms, side):
    places = ((side - 1 - y, x) for x in range(side) for y in range(side))
    return bytes(sum(wall << bit for bit, wall in enumerate(rooms[each])) for each in places)


def as_pyamaze(rooms):
    rows = (
        f'"({y + 1}, {x + 1})",{1 - e},{1 - w},{1 - n},{1 - s}\n'
        for (y, x), (n, e, s, w) in rooms.items()
    )
    return "  cell  ,E,W,N,S\n" + "".join(rows)


@pytest.mark.parametrize("seed", range(4))
def test_micromouse_files_follow_the_contests_rule(read, seed):
    rooms = rooms_of(maze_text(16, 16, 9, seed, "grid"))
    drawn = signs("SG", "  ", maze_text(16, 16, 9, seed, "micromouse"))
    middle = [f"{y},{x}" for y in (7, 8) for x in (7, 8)]
    expected = min(read(drawn, start="15,0", goal=goal)["shortest"] for goal in middle)
    flagged = bytes(each | 0x10 for each in as_maz(rooms, 16))
    files = [(drawn, "a"), (as_num(rooms, 16), "b"), (as_maz(rooms, 16), "c"), (flagged, "d.maz")]
    assert [read(*each)["shortest"] for each in files] == [expected] * 4


def test_a_num_file_of_four_rooms_is_no_matrix(read):
    rooms = rooms_of(maze_text(2, 2, 0, 1, "grid"))
    ends = {"start": "0,0", "goal": "1,0"}
    expected = read(maze_text(2, 2, 0, 1, "micromouse"), **ends)["shortest"]
    assert read(as_num(rooms, 2), **ends)["shortest"] == expected


def test_pyamaze_goes_from_the_last_cell_to_the_first(read):
    details = read(as_pyamaze(rooms_of(GRID)))
    assert (2 * details["shortest"], details["end"]) == (read(GRID)["shortest"], [3, 4])


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (as_num(rooms_of(GRID), 4)[12:], "m.num", "x 0, y 0 is missing"),
        (as_num(rooms_of(GRID), 4) + "0 0 1 1 1 1", "m.num", "line 21: this room is on line 1"),
        (as_num(rooms_of(GRID), 4) + "5 0 1 1 1", "m", "line 21: .* is not a room"),
        (as_pyamaze(rooms_of(GRID)).replace('",1', '",2', 1), "m", "E: expected 0 or 1"),
        (bytes([14] * 200), "m.maz", "256 bytes"),
    ],
)
def test_damaged_lists_of_rooms(read, content, name, message):
    with pytest.raises(minmaxer.InputError, match=message):
        read(content, name)
