"""The cards that a player owns."""

from collections import Counter
from collections.abc import Iterable

from minmaxer.files.errors import InputError, quoted
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.folder import Line

_MOST_EXPLAINED = 5  # finding the nearest names takes a tenth of a second each


def read_inventory(lines: Iterable[Line], catalogue: Catalogue) -> Counter[int]:
    """Copies by card id. A count sets the number, and one with a sign changes it."""
    owned: Counter[int] = Counter()
    skipped = 0
    for line in lines:
        try:
            entry = catalogue.find(line.content, quietly=True)
        except InputError as error:
            catalogue.warn(f"{line.error(error.cause)} This line is skipped.")
            continue
        if entry is None:
            skipped += 1
            cause = f"unknown card {quoted(line.content)}."
            cause = catalogue.complaint(line.content) if skipped <= _MOST_EXPLAINED else cause
            catalogue.warn(f"{line.error(cause)} This line is skipped.")
        else:
            before = owned[entry.card.id] if entry.sign else 0
            owned[entry.card.id] = max(0, before + int(f"{entry.sign}{entry.count}"))
    return owned
