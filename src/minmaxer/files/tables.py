"""Turns text into rows with named columns, whichever spreadsheet or locale saved it."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from minmaxer.files.errors import InputError, folded, quoted, unknown
from minmaxer.files.lines import MOST_TITLE_LINES, lines_of
from minmaxer.files.numbers import Quantity, decimal_marks, number_in_file
from minmaxer.files.text import Text

_DELIMITERS = ",;\t|"
_MOST_COLUMNS = 1000


@dataclass(frozen=True)
class Row:
    """One row of a table, with its cells by column."""

    text: Text
    line: int
    cells: Mapping[str, str]
    decimal_mark: str | None  # None if the file does not settle it

    def error(self, column: str, cause: str) -> InputError:
        return self.text.error(f"{column}: {cause}", self.line)

    def number(self, column: str, quantity: Quantity = Quantity.AMOUNT) -> Decimal | None:
        """The cell's value, or None if it is blank."""
        cell = self.cells[column]
        try:
            return number_in_file(cell, quantity, self.decimal_mark) if cell else None
        except InputError as error:
            raise self.error(column, error.cause) from None


def read_table(
    text: Text, *, words: Sequence[str] = (), numbers: Sequence[str], most_rows: int
) -> list[Row]:
    """The rows below the header, which must name all these columns, in any order.

    Other columns, such as a player's own notes, are ignored.
    """
    columns = [*words, *numbers]
    lines = [line.content + "\n" for line in lines_of(text)]
    delimiter, header_line, header = _find_header(text, lines, columns)
    positions = _positions(text, header_line, header, columns)
    while not header[-1]:
        header.pop()
    found: list[tuple[int, dict[str, str]]] = []
    for line, cells in _records(text, lines, delimiter, header_line):
        if not any(cells):
            continue
        if len(found) == most_rows:
            raise text.error(f"there are more rows than the limit of {most_rows}.", line)
        if any(cells[len(header) :]):
            hint = " A number with a decimal comma needs quotes." if delimiter == "," else ""
            raise text.error(f"this row has more cells than the header.{hint}", line)
        padded = cells + [""] * len(header)  # some programs leave off trailing blanks
        found.append((line, {column: padded[at] for column, at in positions.items()}))

    mark = _decimal_mark([cells[column] for _, cells in found for column in numbers], delimiter)
    return [Row(text, line, cells, mark) for line, cells in found]


def _decimal_mark(cells: list[str], delimiter: str) -> str | None:
    """That which the numbers show, or else that which goes with the delimiter."""
    if shown := decimal_marks(cells):
        return shown.pop() if len(shown) == 1 else None
    if delimiter == ";":
        return ","
    # Some spreadsheets write decimal commas between commas too, in quotes.
    if delimiter == "," and not any("," in cell for cell in cells):
        return "."
    return None


def _find_header(
    text: Text, lines: list[str], columns: Sequence[str]
) -> tuple[str, int, list[str]]:
    """The delimiter, line and cells that name the most columns."""
    wanted = {folded(column) for column in columns}
    best: tuple[int, str, int, list[str]] = (0, "", 0, [])
    for line, content in enumerate(lines[:MOST_TITLE_LINES], 1):
        for delimiter in _DELIMITERS:
            cells = [cell.strip().strip('"') for cell in content.split(delimiter, _MOST_COLUMNS)]
            named = len(wanted & {folded(cell) for cell in cells})
            if named > best[0]:
                best = (named, delimiter, line, cells)
    named, delimiter, line, _ = best
    if not named:
        raise text.error(f"there is no header row. Expected: {','.join(columns)}", 1)
    return delimiter, line, next(_records(text, lines, delimiter, line - 1))[1]


def _positions(text: Text, line: int, header: list[str], columns: Sequence[str]) -> dict[str, int]:
    names = [folded(cell) for cell in header]
    for column in columns:
        if names.count(folded(column)) > 1:
            raise text.error(f"the column {quoted(column)} appears twice.", line)
    missing = [column for column in columns if folded(column) not in names]
    if missing:
        wanted = {folded(column) for column in columns}
        strangers = [cell for cell in header if cell and folded(cell) not in wanted]
        cause = f"the header lacks {', '.join(map(quoted, missing))}"
        hint = f"; {unknown('column', strangers[0], missing)}" if strangers else "."
        raise text.error(cause + hint, line)
    return {column: names.index(folded(column)) for column in columns}


def _records(
    text: Text, lines: list[str], delimiter: str, skipped: int
) -> Iterator[tuple[int, list[str]]]:
    """Each record after the first `skipped` lines, with the line on which it starts."""
    padding = re.compile(f'" +(?=[{delimiter}\n]|$)')  # after a closing quote
    unpadded = (padding.sub('"', line) for line in lines[skipped:])
    reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for cells in reader:
            if len(cells) > _MOST_COLUMNS:
                raise text.error(f"there are more columns than the limit of {_MOST_COLUMNS}.", line)
            yield line, [cell.strip() for cell in cells]
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise text.error(f"this row cannot be read; check its quotes ({error}).", line) from None
