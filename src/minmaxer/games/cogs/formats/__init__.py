"""Reads a save or Cogstruction's files, told apart by their content."""

from minmaxer.files.errors import InputError
from minmaxer.files.text import Source, read_text
from minmaxer.games.cogs.formats.save import read_save
from minmaxer.games.cogs.formats.sheets import read_sheets
from minmaxer.games.cogs.model import Workshop


def read_workshop(source: Source, locked: Source | None = None) -> Workshop:
    if source == locked == "-":
        raise InputError("only one of the two files can come from standard input.")
    text = read_text(source)
    is_json = text.content.lstrip().startswith(("{", "[")) or '"CogO' in text.content
    if not is_json:
        return read_sheets(text, None if locked is None else read_text(locked))
    if locked is not None:
        raise text.error("a save knows its own locked slots; --locked goes with a CSV file.")
    return read_save(text)
