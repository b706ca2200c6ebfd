"""Reads a save or Cogstruction's files, told apart by their content."""

import re

from minmaxer.files.errors import InputError, about, folded
from minmaxer.files.lines import MOST_TITLE_LINES
from minmaxer.files.messages import say
from minmaxer.files.strangers import read_wanted, wanted_content, wanted_text
from minmaxer.files.text import Source
from minmaxer.games.cogs.formats.save import read_save
from minmaxer.games.cogs.formats.sheets import read_locked_slots, read_sheet
from minmaxer.games.cogs.model import Workshop

_WANTED = (
    "Give the save's JSON: log in to Idleon Toolbox or Idleon Efficiency, use 'Copy raw data' or "
    "'Copy Raw JSON' there, and paste that into the page or a file."
)
_WANTED_AS_LOCKED = "Give Cogstruction's CSV of locked slots."
# The game writes its objects as Haxe does: each name has a y and its length before it.
_LOCAL_SAVE = re.compile(rb"\A[^{\[]*?(?:(?<![A-Za-z0-9])[ob]y[0-9]{1,3}:[A-Za-z]|y8:CogOrder)")
_LOOKED_AT = 2**20


def is_locked_slots(name: str, content: bytes) -> bool:
    """Whether this is the second of Cogstruction's files, and neither its cogs nor a save."""
    if len(content) > _LOOKED_AT:
        return False
    top = wanted_text(name, content, _WANTED).content.split("\n")[:MOST_TITLE_LINES]
    return folded("empties_x") in folded("".join(top))


def read_workshop(source: Source, locked: Source | None = None) -> Workshop:
    if source == locked == "-":
        raise InputError("only one of the two files can come from standard input.")
    with about("file"):
        name, content = wanted_content(source, _WANTED)
        if _LOCAL_SAVE.search(content[:_LOOKED_AT].replace(b"\0", b"")):
            raise InputError(
                f"this is the game's own local save, which is not JSON. {_WANTED}", name
            )
        text = wanted_text(name, content, _WANTED)
        if text.content.lstrip().startswith(("{", "[")) or '"CogO' in text.content:
            if locked is not None:
                cause = say("a save knows its own locked slots; {--locked} goes with a CSV file.")
                raise InputError(cause, text.name, option="locked")
            return read_save(text)
        if not re.search("[,;\t|]", text.content):
            raise text.error(f"this is neither a save nor Cogstruction's CSV of cogs. {_WANTED}")
        with about("locked"):
            locked_slots = (
                None
                if locked is None
                else read_locked_slots(read_wanted(locked, _WANTED_AS_LOCKED))
            )
        return read_sheet(text, locked_slots)
