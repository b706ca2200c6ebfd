"""The cards that a player owns."""

import re
from collections import Counter
from collections.abc import Iterable

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.lines import Line
from minmaxer.files.messages import Message
from minmaxer.games.tyrant.formats.catalogue import Catalogue

_MOST_EXPLAINED = 5  # finding the nearest names takes a tenth of a second each
_COUNT_COLUMN = re.compile(r"[,;\t] *([0-9]{1,9})$")  # as in a spreadsheet


def read_inventory(lines: Iterable[Line], catalogue: Catalogue) -> Counter[int]:
    """Copies by card id. A count sets the number, and one with a sign changes it."""
    owned: Counter[int] = Counter()
    skipped = 0
    for line in lines:
        try:
            spellings = (line.content, _COUNT_COLUMN.sub(r" #\1", line.content))
            entry = next(filter(None, (catalogue.find(x, quietly=True) for x in spellings)), None)
        except InputError as error:
            catalogue.warn(_skipped(line, error.cause))
            continue
        if entry is None:
            skipped += 1
            cause = f"unknown card {quoted(line.content)}."
            cause = catalogue.complaint(line.content) if skipped <= _MOST_EXPLAINED else cause
            catalogue.warn(_skipped(line, cause))
        else:
            before = owned[entry.card.id] if entry.sign else 0
            owned[entry.card.id] = max(0, before + int(f"{entry.sign}{entry.count}"))
    return owned


def _skipped(line: Line, cause: str) -> Message:
    return Message((f"{cause} This line is skipped.",), "owned", line.file, line.number)
