"""A report in the terminal. Everything goes through `Text`, so no name is taken for markup."""

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from minmaxer.report.content import Choices, Gallery, Listing, Report, Table


def show(report: Report, console: Console) -> None:
    console.print(Text(report.title, "bold"))
    for block in reversed(report.blocks):  # what comes last stays on the screen
        if isinstance(block, Table):
            _show_table(block, console)
        elif isinstance(block, Choices):
            _show_table(block.table, console)
        elif isinstance(block, Listing):
            console.print()
            console.print(Text(block.title, "bold"))
            console.out(*block.lines, sep="\n", highlight=False)
        else:
            _show_gallery(block, console)
    console.print()
    for note in report.notes:
        console.print(Text.assemble(("Note: ", "yellow"), str(note)))
    console.print(Text(str(report.headline), "bold green"))
    if report.footer:
        console.print(Text(report.footer, "dim"))


def _show_table(table: Table, console: Console) -> None:
    console.print()
    console.print(Text(table.title, "bold"))
    if table.caption:
        console.print(Text(str(table.caption), "dim"))
    shown = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    if table.steps:
        shown.add_column("#", justify="right")
    for index, name in enumerate(table.header[: table.terminal_columns]):
        right = table.figures and index > 0
        shown.add_column(Text(name), justify="right" if right else "left", overflow="fold")
    for number, row in enumerate(table.rows[: table.terminal_rows], 1):
        cells = row[: table.terminal_columns]
        shown.add_row(*map(Text, [str(number), *cells] if table.steps else cells))
    console.print(shown)
    if more := len(table.rows) - len(table.rows[: table.terminal_rows]):
        console.print(Text(f"And {more:,} more, which --html and --json show.", "dim"))


def _show_gallery(gallery: Gallery, console: Console) -> None:
    for picture in gallery.pictures:
        if picture.terminal is not None:
            console.print()
            console.print(Text(picture.title, "bold"))
            console.print(picture.terminal)
    if gallery.terminal_legend is not None:
        console.print(gallery.terminal_legend)
