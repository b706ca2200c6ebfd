"""Writes a table as CSV, so that a spreadsheet takes its names for text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]|[\d\s.,:/%$()-]*\d[\d\s.,:/%$()-]*(?:e[+-]?\d+)?$"
    r"|(?:true|false)$",
    re.IGNORECASE,
)


def csv_of(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """Such text gets an apostrophe before it. Excel needs the byte order mark for other letters."""
    writer = csv.writer(table := io.StringIO())
    for row in rows:
        writer.writerow([f"'{x}" if isinstance(x, str) and _NOT_TEXT.match(x) else x for x in row])
    text = table.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")
