"""Reads a board back from a stored result."""

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.text import Source
from minmaxer.games.cogs.model import EMPTY, SLOTS, Kind, Layout, Workshop, place_name
from minmaxer.run.result import read_result


def read_layout(source: Source, workshop: Workshop) -> Layout:
    layout = read_result(source).solution.get("layout")
    if not isinstance(layout, list) or len(layout) != SLOTS:
        raise InputError(f"this result has no layout of {SLOTS} entries.", str(source))
    unused = {*workshop.indexes_of(Kind.COG), *workshop.indexes_of(Kind.CHARACTER)}
    for slot, index in enumerate(layout):
        if type(index) is int and index == EMPTY:
            continue
        if type(index) is not int or index not in unused or slot in workshop.locked:
            raise InputError(
                f"{place_name(slot)} cannot hold {quoted(index)}. Is this a result for other cogs?",
                str(source),
            )
        unused.remove(index)
    return tuple(layout)
