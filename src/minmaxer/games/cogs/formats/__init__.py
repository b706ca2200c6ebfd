"""Reads a save or Cogstruction's files, told apart by their content."""

from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import say
from minmaxer.files.text import Source, read_text
from minmaxer.games.cogs.formats.save import read_save
from minmaxer.games.cogs.formats.sheets import read_locked_slots, read_sheet
from minmaxer.games.cogs.model import Workshop


def read_workshop(source: Source, locked: Source | None = None) -> Workshop:
    if source == locked == "-":
        raise InputError("only one of the two files can come from standard input.")
    with about("file"):
        text = read_text(source)
        if text.content.lstrip().startswith(("{", "[")) or '"CogO' in text.content:
            if locked is not None:
                cause = say("a save knows its own locked slots; {--locked} goes with a CSV file.")
                raise InputError(cause, text.name, option="locked")
            return read_save(text)
        with about("locked"):
            locked_slots = None if locked is None else read_locked_slots(read_text(locked))
        return read_sheet(text, locked_slots)
