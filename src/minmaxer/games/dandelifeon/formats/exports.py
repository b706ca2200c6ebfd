"""A layout as a file that Minecraft or one of its mods loads. Rows run south, and columns east.

Every square is set, air included, because a torch or a lever at the flower's height is a blocker.
"""

import gzip
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbtlib import ByteArray, Compound, File, Int, IntArray, List, Long, LongArray, Short, String

from minmaxer.files.errors import InputError, unknown
from minmaxer.files.messages import say
from minmaxer.games.dandelifeon.formats.grids import rows_of
from minmaxer.games.dandelifeon.model import MIDDLE, SIZE, Layout, Version

_SIGNS = ".o#F"  # in the order of a palette
_FLOWER = _SIGNS.index("F")
_FLATTENED = 13  # from this version on, each flower is a block of its own
# Of the release of each version that mods are made for.
_DATA_VERSIONS = {10: 512, 11: 922, 12: 1343, 14: 1976, 15: 2230, 16: 2586, 17: 2730}
_DATA_VERSIONS |= {18: 2975, 19: 3120, 20: 3465, 21: 3955}


def endings_for(version: Version) -> list[str]:
    """Those of the files that this version can load."""
    return [
        name
        for name, (since, _) in _FORMATS.items()
        if not since or (version.minor >= since and version.minor in _DATA_VERSIONS)
    ]


def check_export(path: Path, version: Version) -> None:
    ending = path.suffix.lower()
    if ending not in _FORMATS:
        raise InputError(unknown("export format", ending, _FORMATS), str(path))
    usable = endings_for(version)
    if ending not in usable:
        cause = say(
            "Minecraft {minecraft} with Botania cannot load {ending} files. Use {usable}, or give "
            "your Minecraft version with {--rules}.",
            minecraft=version.minecraft,
            ending=ending,
            usable=" or ".join(usable),
        )
        raise InputError(cause, str(path))


def export(layout: Layout, version: Version, ending: str) -> bytes:
    return _FORMATS[ending][1](rows_of(layout), version)


def _palette(version: Version) -> list[str]:
    names = ["cell_block", "dandelifeon"]
    if version.minor < _FLATTENED:
        names = ["cellBlock", "specialFlower"]
    cell, flower = (f"botania:{name.lower() if version.minor > 10 else name}" for name in names)
    return ["minecraft:air", cell, "minecraft:stone", flower]


def _states(rows: list[str]) -> list[int]:
    return [_SIGNS.index(sign) for sign in "".join(rows)]


def _named_states(version: Version) -> Any:
    return List[Compound]([{"Name": String(name)} for name in _palette(version)])


def _flower_tile(version: Version) -> Any:
    return Compound(id=String(_palette(version)[_FLOWER]), subTileName=String("dandelifeon"))


def _vector(x: int, y: int, z: int) -> Any:
    return Compound(x=Int(x), y=Int(y), z=Int(z))


def _gzipped(root: dict[str, Any], name: str = "") -> bytes:
    buffer = io.BytesIO()
    File(root, root_name=name).write(buffer)
    return gzip.compress(buffer.getvalue(), mtime=0)


def _grid(rows: list[str], version: Version) -> bytes:
    return "".join(f"{row}\n" for row in rows).encode("ascii")


def _function(rows: list[str], version: Version) -> bytes:
    palette, states = _palette(version), _states(rows)
    if version.minor < _FLATTENED:
        palette[_FLOWER] += ' 0 replace {subTileName:"dandelifeon"}'
    lines = [
        "# Run this while standing on grass or dirt, where the flower is to be.",
        f"fill ~-{MIDDLE} ~ ~-{MIDDLE} ~{MIDDLE} ~ ~{MIDDLE} {palette[0]}",
    ]
    for index in filter(states.__getitem__, range(len(states))):
        south, east = (f"~{each - MIDDLE or ''}" for each in divmod(index, SIZE))
        lines.append(f"setblock {east} ~ {south} {palette[states[index]]}")
    return _grid(lines, version)


def _structure(rows: list[str], version: Version) -> bytes:
    blocks = []
    for index, state in enumerate(_states(rows)):
        blocks.append(Compound(pos=List[Int]([index % SIZE, 0, index // SIZE]), state=Int(state)))
        if state == _FLOWER and version.minor < _FLATTENED:
            blocks[-1]["nbt"] = _flower_tile(version)
    return _gzipped(
        {
            "DataVersion": Int(_DATA_VERSIONS[version.minor]),
            "size": List[Int]([SIZE, 1, SIZE]),
            "palette": _named_states(version),
            "blocks": List[Compound](blocks),
            "entities": List[Compound](),
        }
    )


def _sponge(rows: list[str], version: Version) -> bytes:
    """Version 2. It is pasted with the flower where the player stands."""
    offset = Int(-MIDDLE)
    root = {
        "Version": Int(2),
        "DataVersion": Int(_DATA_VERSIONS[version.minor]),
        "Metadata": Compound(WEOffsetX=offset, WEOffsetY=Int(0), WEOffsetZ=offset),
        "Width": Short(SIZE),
        "Height": Short(1),
        "Length": Short(SIZE),
        "Offset": IntArray([0, 0, 0]),
        "PaletteMax": Int(len(_SIGNS)),
        "Palette": Compound({name: Int(state) for state, name in enumerate(_palette(version))}),
        "BlockData": ByteArray(_states(rows)),
        "BlockEntities": List[Compound](),
    }
    return _gzipped(root, "Schematic")


def _litematic(rows: list[str], version: Version) -> bytes:
    states = _states(rows)
    bits = sum(state << 2 * index for index, state in enumerate(states))
    packed = bits.to_bytes(-(-len(states) // 32) * 8, "little")
    longs = [
        int.from_bytes(packed[x : x + 8], "little", signed=True) for x in range(0, len(packed), 8)
    ]
    is_old = version.minor < _FLATTENED
    tile = Compound(_flower_tile(version) | _vector(MIDDLE, 0, MIDDLE))
    region = Compound(
        Position=_vector(-MIDDLE, 0, -MIDDLE),
        Size=_vector(SIZE, 1, SIZE),
        BlockStatePalette=_named_states(version),
        BlockStates=LongArray(longs),
        TileEntities=List[Compound]([tile] if is_old else []),
        **{x: List[Compound]() for x in ("Entities", "PendingBlockTicks", "PendingFluidTicks")},
    )
    metadata = Compound(
        Name=String("Dandelifeon"),
        Author=String("minmaxer"),
        Description=String(""),
        RegionCount=Int(1),
        TotalVolume=Int(len(states)),
        TotalBlocks=Int(len(states) - states.count(0)),
        TimeCreated=Long(0),
        TimeModified=Long(0),
        EnclosingSize=_vector(SIZE, 1, SIZE),
    )
    return _gzipped(
        {
            "Version": Int(4 if is_old else 5 if version.minor < 18 else 6),
            "MinecraftDataVersion": Int(_DATA_VERSIONS[version.minor]),
            "Metadata": metadata,
            "Regions": Compound(Dandelifeon=region),
        }
    )


# With the first version of Minecraft that loads each.
_FORMATS: dict[str, tuple[int, Callable[[list[str], Version], bytes]]] = {
    ".txt": (0, _grid),
    ".mcfunction": (12, _function),
    ".schem": (_FLATTENED, _sponge),
    ".litematic": (12, _litematic),
    ".nbt": (10, _structure),
}
