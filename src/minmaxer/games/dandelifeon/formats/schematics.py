"""Reads the blocks of Minecraft's structures, and of WorldEdit's and Litematica's schematics."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from nbtlib import File

from minmaxer.files.disk import MOST_BYTES
from minmaxer.files.errors import InputError
from minmaxer.files.text import Text
from minmaxer.jit import Array

MOST_BLOCKS = 4_000_000
_MOST_READS = 2_000_000  # of the parts of NBT tags, each of which takes a microsecond or two
_SIGNATURE = re.compile(rb"\x1f\x8b|\x0a\x00(?:\x00[\x01-\x0c]\x00|\x09Schematic)")
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError)
_SETBLOCK = re.compile(
    r"^ */?setblock +~(-?[0-9]{0,4}) +~(-?[0-9]{0,4}) +~(-?[0-9]{0,4}) +(\S+)", re.M
)
_CLEARING = re.compile(r"/?fill(?: +~-?[0-9]*){6} +(?:minecraft:)?air")


class Region(NamedTuple):
    """Blocks, each by its place and by its name's index in the palette."""

    places: Array  # rows of x (east), y (up) and z (south)
    states: Array
    palette: Sequence[str]


def is_schematic(content: bytes) -> bool:
    return bool(_SIGNATURE.match(content))


def is_function(text: Text) -> bool:
    return bool(_SETBLOCK.search(text.content))


def read_schematic(name: str, content: bytes) -> list[Region]:
    """The formats are told apart by their tags, whatever the file is called."""
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise InputError(f"unpacked, it is larger than the limit of {MOST_BYTES >> 20} MB.")
        root = File.parse(_StrictReader(content))
        regions = list(_regions(root.get("Schematic", root)))
        for region in regions:
            if (
                len(region.states) != len(region.places)
                or not np.isin(region.states, range(len(region.palette))).all()
            ):
                raise ValueError
    except InputError as error:
        raise InputError(error.cause, name) from None
    except (*_DAMAGE, RecursionError, OverflowError):
        raise InputError("this schematic is damaged or cut short.", name) from None
    return regions


def read_function(text: Text) -> list[Region]:
    """One like those that `--export` writes."""
    blocks: dict[tuple[int, ...], str] = {}
    for number, line in enumerate(map(str.strip, text.content.split("\n")), 1):
        if found := _SETBLOCK.match(line):
            blocks[tuple(int(x if x.strip("-") else 0) for x in found.groups()[:3])] = found[4]
        elif line and not line.startswith("#") and (blocks or not _CLEARING.fullmatch(line)):
            raise text.error("only setblock lines with ~ places can be read.", number)
    return [Region(np.array(list(blocks)), np.arange(len(blocks)), list(blocks.values()))]


class _StrictReader(io.BytesIO):
    """nbtlib reads zeros past the end, so a damaged length could keep it busy for hours."""

    reads, previous = 0, b""

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise InputError("the schematic is too large. Save only the flower's layer.")
        content = super().read(size)
        if len(content) != size:
            raise EOFError
        # The length of a list of End tags, whose entries would be made without any more reading.
        if self.previous == b"\0" and size == 4 and any(content):
            raise ValueError
        self.previous = content
        return content


def _regions(root: Any) -> Iterator[Region]:
    if "Regions" in root:
        _check_volume([sum(abs(math.prod(_vector(x["Size"]))) for x in root["Regions"].values())])
        yield from map(_litematica_region, root["Regions"].values())
    elif "blocks" in root and ("palette" in root or "palettes" in root):
        palette = root["palette"] if "palette" in root else root["palettes"][0]
        places = np.array([list(map(int, x["pos"])) for x in root["blocks"]], int).reshape(-1, 3)
        states = np.array([int(each["state"]) for each in root["blocks"]], int)
        yield Region(places, states, [str(each["Name"]) for each in palette])
    elif "Width" in root:
        places = _places([int(root[name]) & 0xFFFF for name in ("Width", "Height", "Length")])
        yield _old_schematic(root, places) if "Materials" in root else _sponge(root, places)
    else:
        raise InputError("this Minecraft file is neither a schematic nor a structure.")


def _litematica_region(region: Any) -> Region:
    """A size may be negative. The states are packed into one long run of bits."""
    size, position = np.array(_vector(region["Size"])), np.array(_vector(region["Position"]))
    places = _places(np.abs(size).tolist()) + position + np.minimum(0, size + 1)
    palette = [str(each["Name"]) for each in region["BlockStatePalette"]]
    width = max(2, (len(palette) - 1).bit_length())
    packed = np.asarray(region["BlockStates"]).astype("<i8").view(np.uint8)
    bits = np.unpackbits(packed, bitorder="little")[: len(places) * width].reshape(-1, width)
    return Region(places, bits @ (1 << np.arange(width, dtype=np.int32)), palette)


def _sponge(root: Any, places: Array) -> Region:
    """Versions 1 to 3. A state has seven bits of each byte. The eighth says that more follow."""
    holder = root.get("Blocks", root)
    data = np.asarray(holder["Data" if "Blocks" in root else "BlockData"]).view(np.uint8)
    firsts = np.flatnonzero(np.concatenate([[True], data[:-1] < 128]))
    ranks = np.arange(len(data)) - np.repeat(firsts, np.diff([*firsts, len(data)]))
    numbers = np.add.reduceat((data & 127).astype(np.int64) << 7 * np.minimum(ranks, 5), firsts)
    return _with_names(places, numbers, {int(x): name for name, x in holder["Palette"].items()})


def _old_schematic(root: Any, places: Array) -> Region:
    """Up to Minecraft 1.12. A mod's blocks have other numbers in every world."""
    names = {int(x): name for name, x in root.get("SchematicaMapping", {}).items()}
    names |= {int(x): str(name) for x, name in root.get("BlockIDs", {}).items()}
    if not names:
        raise InputError(
            "this old .schematic has numbers for its blocks and no names, so its cells cannot be "
            "told from its blockers. Save it with Litematica, Schematica or a structure block."
        )
    numbers = np.asarray(root["Blocks"]).view(np.uint8).astype(np.int64)
    if "AddBlocks" in root:  # four more bits each, in the order that Schematica has them
        more = np.asarray(root["AddBlocks"]).view(np.uint8).astype(np.int64)
        numbers |= np.stack([more >> 4, more & 15], axis=1).ravel()[: len(numbers)] << 8
    return _with_names(places, numbers, {0: "minecraft:air"} | names)


def _with_names(places: Array, numbers: Array, names: dict[int, str]) -> Region:
    used, states = np.unique(numbers, return_inverse=True)
    return Region(places, states, [names[number] for number in used.tolist()])


def _places(size: Sequence[int]) -> Array:
    """In the order that all schematics have: x changes fastest, and y slowest."""
    _check_volume(size)
    y, z, x = np.indices((size[1], size[2], size[0]), np.int32).reshape(3, -1)
    return np.stack([x, y, z], axis=1)


def _check_volume(size: Sequence[int]) -> None:
    if max(math.prod(size), *size) > MOST_BLOCKS:
        raise InputError(f"the schematic has more blocks than the limit of {MOST_BLOCKS:,}.")


def _vector(tag: Any) -> list[int]:
    return [int(tag[axis]) for axis in "xyz"]
