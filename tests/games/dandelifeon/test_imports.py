"""Boards that other programs and players made."""

import gzip
import io
import struct

import pytest
from nbtlib import ByteArray, Compound, File, Int, List, LongArray, Short, String

import minmaxer
from tests.conftest import run_command
from tests.games.dandelifeon.plain import grid

CELLS, BLOCKERS = {(4, 3), (5, 4), (3, 5), (4, 5), (5, 5)}, {(0, 1), (20, 7)}
BOARD = grid(CELLS, BLOCKERS)
TEXT = "\n".join(BOARD)


@pytest.fixture
def score(tmp_path):
    def scored(content, name="board", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return minmaxer.score("dandelifeon", tmp_path / name, **options)

    return scored


def signs(old, new):
    return TEXT.translate(str.maketrans(old, new)).split("\n")


def framed(rows, corners="++++", across="-", side="|"):
    rule = across * len(rows[0])
    top, bottom = corners[0] + rule + corners[1], corners[2] + rule + corners[3]
    return [top, *(f"{side}{row}{side}" for row in rows), bottom]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ([" ".join(row) for row in signs("o#", "CW")], {}),
        ([",".join(row) for row in signs(".o#F", "01B0")], {}),
        (signs(".", "-"), {}),
        (signs("o#", "X%"), {"cell_sign": "X", "blocker_sign": "%"}),
        (signs("o#", "#o"), {"cell_sign": "#", "blocker_sign": "o"}),
        (framed(signs(".oF", " * ")), {}),
        (["Mine", *framed([f" {' '.join(row)} " for row in signs(".", " ")])], {}),
        (framed(signs(".", " "), "\u250c\u2510\u2514\u2518", "\u2500", "\u2502"), {}),
        (framed(BOARD, "####", "#", "#"), {}),
        (["Mine", "=" * 25, *BOARD], {}),
        ([f"| {' | '.join(row)} |" for row in signs(".", " ")], {}),
    ],
)
def test_other_signs_and_frames(score, rows, options):
    assert score("\n".join(rows), **options).solution["board"] == BOARD


def test_the_board_as_score_prints_it(score, tmp_path, capsys):
    score(TEXT)
    run_command("dandelifeon", "score", str(tmp_path / "board"))
    printed = capsys.readouterr().out.partition("The layout\n")[2].split("\n")[:27]
    assert score("\n".join(printed)).solution["board"] == BOARD


def test_a_guess_at_signs_is_told(score):
    assert "'C' as a cell" in score("\n".join(signs("o", "C"))).details["notes"][-1]
    assert "--cell-sign" in score("\n".join(signs("o", "#"))).details["notes"][-1]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("!Name: Glider\n!\n.O\n..O\nOOO\n", {"at": "-9,-9"}),
        ("!\n..\n\n..O\n...O\n.OOO", {"at": (-10, -11)}),
        (".o.\n..o\nooo", {"at": "-9, -9"}),
        ("#CXRLE Pos=40,40 Gen=3\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", {"at": "-9,-9"}),
        ("bo$2bo$3o!", {"at": "-9,-9"}),
        ("#R -9 -9\n#r 23/3\nx = 0, y = 0\nbo$\n#C a remark\n2bo$3o! and more", {}),
        ("#CXRLE Pos=-19,-9\nx = 13, y = 3, rule = b3s23\n1\n1bo$12bo$10b3o!", {}),
        ("#CXRLE Pos=-9,-9\nx = 3, y = 3, rule = LifeHistory\n.AB$2DC$A2E!", {}),
        ("#CXRLE Pos=-9,-9\nx = 3, y = 3, rule = B3/S23Super\n.pA$.XW$3A!", {}),
    ],
)
def test_patterns(score, text, options):
    assert score(text, **options).solution["board"] == grid(CELLS)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("x = 3, y = 3\nbo$b2o$obo!", {}, "on the flower.*--at X,Y.*#CXRLE Pos=x,y"),
        ("!\nOOO", {"at": "11,0"}, "outside the 25 x 25 board"),
        ("!\nOOO", {"at": "3"}, "takes X,Y"),
        ("\n".join(framed(BOARD, "o...", ".", ".")), {}, "beyond the 25 x 25 board"),
    ],
)
def test_what_does_not_fit(score, text, options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        score(text, **options)


@pytest.mark.parametrize(
    ("ending", "rules"),
    [
        *((ending, "1.20.1") for ending in ("nbt", "schem", "litematic", "mcfunction")),
        *((ending, "1.12.2") for ending in ("nbt", "litematic", "mcfunction")),
        ("nbt", "1.10.2"),
    ],
)
def test_every_export_reads_back(score, tmp_path, ending, rules):
    score(TEXT, rules=rules, export=tmp_path / f"out.{ending}")
    assert score((tmp_path / f"out.{ending}").read_bytes()).solution["board"] == BOARD


# As a player would select it: wider than the board, with the ground below and a lamp above.
SIZE, FLOWER = (29, 3, 27), (15, 1, 13)
NAMES = [f"minecraft:filler_{x}" for x in range(130)]  # so that a state needs eight bits
WORLD = {(x, 0, z): "minecraft:grass_block[snowy=false]" for x in range(29) for z in range(27)}
WORLD |= {(x + 3, 1, z + 1): "botania:cell_block" for x, z in CELLS}
WORLD |= {(x + 3, 1, z + 1): "minecraft:torch" for x, z in BLOCKERS}
WORLD |= {FLOWER: "botania:floating_dandelifeon[waterlogged=false]", (0, 1, 0): "minecraft:chest"}
WORLD |= {(6, 2, 6): "minecraft:glowstone", (9, 1, 9): "minecraft:cave_air"}
PLACES = [(x, y, z) for y in range(3) for z in range(27) for x in range(29)]


def states_of(world, names=()):
    palette = list(dict.fromkeys(["minecraft:air", *names, *world.values()]))
    return palette, [palette.index(world.get(place, palette[0])) for place in PLACES]


def packed(root, name=""):
    File(root, root_name=name).write(file := io.BytesIO())
    return gzip.compress(file.getvalue())


def signed_bytes(values):
    return ByteArray([x - 256 * (x > 127) for x in values])


def sizes():
    return dict(zip(("Width", "Height", "Length"), map(Short, SIZE), strict=True))


def sponge(world, version):
    palette, states = states_of(world, NAMES)
    data = signed_bytes(b for x in states for b in ([x] if x < 128 else [x & 127 | 128, x >> 7]))
    named = Compound({name: Int(state) for state, name in enumerate(palette)})
    if version == 2:
        return packed({**sizes(), "Palette": named, "BlockData": data}, "Schematic")
    return packed({"Schematic": Compound(**sizes(), Blocks=Compound(Palette=named, Data=data))})


def named_states(palette):
    return List[Compound]([{"Name": String(name.partition("[")[0])} for name in palette])


def litematica(world):
    """Selected from the opposite corner, and with states that straddle two longs."""
    palette, states = states_of(world, NAMES[:20])
    bits = sum(state << 5 * index for index, state in enumerate(states))
    longs = -(-5 * len(states) // 64)
    region = Compound(
        Position=Compound(x=Int(28), y=Int(0), z=Int(26)),
        Size=Compound(x=Int(-29), y=Int(3), z=Int(-27)),
        BlockStatePalette=named_states(palette),
        BlockStates=LongArray(struct.unpack(f"<{longs}q", bits.to_bytes(8 * longs, "little"))),
    )
    return packed({"Regions": Compound(Farm=region)})


def structure(world):
    palette = list(dict.fromkeys(world.values()))
    blocks = [{"pos": List[Int](at), "state": Int(palette.index(x))} for at, x in world.items()]
    return packed({"palette": named_states(palette), "blocks": List[Compound](blocks)})


def schematica(world, has_names=True):
    palette, states = states_of(world)
    numbers = [state and 300 + state for state in states] + [0]
    more = [numbers[x] >> 8 << 4 | numbers[x + 1] >> 8 for x in range(0, len(states), 2)]
    root = {**sizes(), "Materials": String("Alpha"), "AddBlocks": signed_bytes(more)}
    root["Blocks"] = signed_bytes(x & 255 for x in numbers[:-1])
    if has_names:
        root["SchematicaMapping"] = Compound({x: Short(300 + n) for n, x in enumerate(palette)})
    return packed(root, "Schematic")


SAVERS = {
    "WorldEdit 2": lambda world: sponge(world, 2),
    "WorldEdit 3": lambda world: sponge(world, 3),
    "Litematica": litematica,
    "structure block": structure,
    "unpacked": lambda world: gzip.decompress(structure(world)),
    "Schematica": schematica,
}


@pytest.mark.parametrize("saver", SAVERS)
def test_a_selection_from_a_world(score, saver):
    assert score(SAVERS[saver](WORLD)).solution["board"] == BOARD


def test_cells_without_a_flower_are_placed(score):
    cells = structure({(x, 7, z): "botania:cell_block" for x, z in CELLS})
    assert score(cells, at="-9,-9").solution["board"] == grid(CELLS)
    with pytest.raises(minmaxer.InputError, match=r"no Dandelifeon.*--at"):
        score(cells)


ENDLESS = b"\x0a\0\0\x09\0\x01a%b\x7f\xff\xff\xff"  # a list that claims two billion entries


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (structure(WORLD | {(1, 1, 1): "botania:dandelifeon"}), "2 flowers"),
        (structure(WORLD | {(1, 1, 1): "botania:cell_block"}), "beyond the 25 x 25 board"),
        (schematica(WORLD, has_names=False), "numbers for its blocks and no names"),
        (packed({"Data": Compound()}), "neither a schematic nor a structure"),
        (litematica(WORLD)[:-40], "damaged"),
        *((gzip.compress(ENDLESS % bytes([tag])), "damaged") for tag in (0, 3, 10)),
        (gzip.compress(b"\x0a\0\0" * 50_000), "damaged"),
        (packed(dict.fromkeys(sizes(), Short(30_000))), "more blocks than the limit"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_wrong_schematic_is_refused(score, content, message):
    with pytest.raises(minmaxer.InputError, match=message):
        score(content)


@pytest.mark.parametrize("saver", SAVERS)
def test_any_damage_gives_a_board_or_an_input_error(score, saver):
    content = SAVERS[saver](dict(list(WORLD.items())[-12:]))
    plain, refused = content if saver == "unpacked" else gzip.decompress(content), 0
    for at in range(0, len(plain), len(plain) // 100):
        try:
            score(gzip.compress(plain[:at] + bytes([plain[at] ^ 0x93]) + plain[at + 1 :]))
        except minmaxer.InputError:
            refused += 1
    assert refused
