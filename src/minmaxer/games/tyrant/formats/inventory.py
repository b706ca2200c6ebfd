"""The cards that a player owns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.lines import Line
from minmaxer.files.messages import Message, Words, say
from minmaxer.games.tyrant.formats.catalogue import MAY_BE_NEWER, CardCount, Catalogue
from minmaxer.games.tyrant.formats.decks import partly_read
from minmaxer.games.tyrant.formats.mentions import without_comment

_MOST_EXPLAINED = 5  # finding the nearest names takes a tenth of a second each
_COUNT_COLUMN = re.compile(r"[,;\t] *([0-9]{1,9})$")  # as in a spreadsheet


def read_inventory(lines: Iterable[Line], catalogue: Catalogue) -> Counter[int]:
    """Copies by card id. A count sets the number, and one with a sign changes it."""
    owned: Counter[int] = Counter()
    setting_lines: dict[int, list[Line]] = defaultdict(list)
    for line, entry in cards_on(lines, catalogue):
        before = owned[entry.card.id] if entry.sign else 0
        owned[entry.card.id] = max(0, before + int(f"{entry.sign}{entry.count}"))
        if not entry.sign:
            setting_lines[entry.card.id].append(line)
    for card_id, named in setting_lines.items():
        if len(named) > 1:
            name = catalogue.card(card_id).name
            cause = (
                f"{quoted(name)} is listed {len(named)} times. As in TUO, they do not add up: the "
                f"last one counts, so you own {owned[card_id]}. To add a copy, write {name} (+1)."
            )
            catalogue.warn(_about(named[-1], cause))
    return owned


def cards_on(lines: Iterable[Line], catalogue: Catalogue) -> Iterator[tuple[Line, CardCount]]:
    """The card of each line. One that has none is skipped, with a warning."""
    unknown = 0
    for line in lines:
        try:
            entry = _entry(line.content, catalogue)
        except InputError as error:
            catalogue.warn(_about(line, f"{error.cause} This line is skipped."))
            continue
        if entry is None:
            unknown += 1
            cause = f"unknown card {quoted(line.content)}."
            cause = catalogue.complaint(line.content) if unknown <= _MOST_EXPLAINED else cause
            hint = say(" {hint}", hint=MAY_BE_NEWER) if unknown == 1 else ""
            told = say("{cause} This line is skipped.{hint}", cause=cause, hint=hint)
            catalogue.warn(_about(line, told))
        elif entry.sign == "$":
            catalogue.warn(_about(line, "$ gives a price, not a count. This line is skipped."))
        else:
            if entry.ignored:
                catalogue.warn(_about(line, partly_read(line.content, entry)))
            yield line, entry


def _entry(content: str, catalogue: Catalogue) -> CardCount | None:
    entry = catalogue.find(content, quietly=True)
    if entry is None or entry.ignored:
        column = _COUNT_COLUMN.sub(r" #\1", without_comment(content).rstrip(",; \t"))
        if (counted := catalogue.find(column, quietly=True)) and not counted.ignored:
            return counted
    return entry


def _about(line: Line, cause: Words) -> Message:
    parts = (cause,) if isinstance(cause, str) else cause.parts
    return Message(parts, "owned", line.file or None, line.number or None)
