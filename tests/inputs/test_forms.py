"""An ordinary file gives the same result as a clean one."""

import csv
import io
import re
import unicodedata

import pytest

import minmaxer
from tests.inputs.formats import FORMATS
from tests.long_runs import without_clock

EDITORS = {
    "Notepad, UTF-8 with BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Notepad, big endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Notepad, ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "stray spaces": lambda text: text.replace("\n", "  \n").encode(),
    "empty lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "empty lines between": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "pasted from a chat": lambda text: f"```txt\n{text}\n```\n".encode(),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "pasted from a web page": lambda text: text.replace(" ", "\u00a0").encode(),
}

# The separator, the decimal mark, what groups thousands, and the encoding.
EXCEL = {
    "English": (",", ".", ",", "utf-8-sig"),
    "German": (";", ",", ".", "cp1252"),
    "French": (";", ",", "\u00a0", "cp1252"),
    "Swiss": (";", ".", "'", "cp1252"),
    "Czech": (";", ",", "\u00a0", "cp1250"),
    "Unicode text": ("\t", ",", "", "utf-16"),
}


def same(form, folder, *contents):
    clean = without_clock(form.outcome(folder, form.text.encode()))
    return [without_clock(form.outcome(folder, each)) == clean for each in contents]


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_as_editors_save_it(name, tmp_path):
    form = FORMATS[name]
    results = same(form, tmp_path, *(save(form.text) for save in EDITORS.values()))
    assert dict(zip(EDITORS, results, strict=True)) == dict.fromkeys(EDITORS, True)


def as_excel(rows, separator, mark, group, encoding):
    def cell(text):
        if not re.fullmatch(r"[0-9]+\.[0-9]+", text):
            return text
        shown = f"{float(text) * 100:.1f}%" if float(text) < 1 else f"{float(text):,}"
        return shown.translate({ord("."): mark, ord(","): group})

    width = max(map(len, rows))
    writer = csv.writer(file := io.StringIO(), delimiter=separator)
    writer.writerows([*map(cell, row), *[""] * (width - len(row))] for row in [*rows, [], []])
    return file.getvalue().encode(encoding)


def cells(text):
    return [line.split(",") for line in text.splitlines()]


SHEETS = {
    "cogs_sheet": lambda text: [["My cogs"], [], *cells(text.upper().replace("ZOË", "Zoë"))],
    "cogs_locked": cells,
    "dandelifeon grid": lambda text: [list(x) for x in text.splitlines() if len(x) == 25],
    "dandelifeon mask": lambda text: [["My mask"], *map(list, text.upper().splitlines())],
    "maze grid": lambda text: [[x.strip() for x in line] for line in text.splitlines()],
    "maze_scenario": lambda text: [line.split("\t") for line in text.splitlines()],
    "tyrant ownedcards.txt": lambda text: [[line, ""] for line in text.upper().splitlines()],
    "tyrant customdecks.txt": lambda text: [[line] for line in text.splitlines()],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SHEETS)
def test_as_excel_saves_it_in_other_locales(name, tmp_path):
    rows = SHEETS[name](FORMATS[name].text)
    results = same(FORMATS[name], tmp_path, *(as_excel(rows, *each) for each in EXCEL.values()))
    assert dict(zip(EXCEL, results, strict=True)) == dict.fromkeys(EXCEL, True)


@pytest.mark.parametrize(
    ("name", "locale"),
    [
        ("Владимир Сильный", (";", ",", "\u00a0", "cp1251")),
        ("たろうとはなこの冒険", (",", ".", ",", "utf-8-sig")),
        ("Zoë Müller", (";", ",", "\u202f", "utf-8-sig")),
    ],
    ids=["Russian", "Japanese", "French, UTF-8"],
)
def test_names_in_other_scripts(name, locale, tmp_path):
    form = FORMATS["cogs_sheet"]
    result = form.outcome(tmp_path, as_excel(cells(form.text.replace("Zoë", name)), *locale))
    assert name in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert result.score == form.outcome(tmp_path, form.text.encode()).score


def test_owned_cards_with_a_column_of_counts(tmp_path):
    form = FORMATS["tyrant ownedcards.txt"]
    assert " #" in form.text
    assert all(same(form, tmp_path, *(form.text.replace(" #", x).encode() for x in ",;\t")))


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_no_report_is_written_over_it(name, tmp_path):
    form = FORMATS[name]
    form.outcome(tmp_path, form.text.encode())
    with pytest.raises(minmaxer.InputError, match="this is an input file"):
        form.run(tmp_path, html=tmp_path / form.name)
    assert (tmp_path / form.name).read_bytes() == form.text.encode()
