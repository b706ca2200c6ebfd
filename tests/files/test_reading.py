from decimal import Decimal

import pytest

from minmaxer import InputError
from minmaxer.files.disk import MOST_BYTES
from minmaxer.files.documents import parse_json
from minmaxer.files.numbers import Quantity, typed_number
from minmaxer.files.pairs import parse_pairs
from minmaxer.files.tables import read_table
from minmaxer.files.text import Text, decode, read_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, ending):
    content = "name,rate\nZoë Müller,1\n"
    assert decode("f", content.replace("\n", ending).encode(encoding)).content == content


@pytest.mark.parametrize(
    "name", ["Müller", "Zoë", "José", "Søren", "Åsa", "Peña", "Noël", "Inês", "Hélène", "Björn"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rows_above", [0, 60_000])
def test_one_western_name_anywhere_in_a_file(name, encoding, rows_above):
    content = "name,rate\n" + "Cog,4\n" * rows_above + f"{name},1\n"
    assert decode("f", content.encode(encoding)).content == content


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Владимир Сильный", "cp1251"), ("これは私の新しいキャラクターの名前です。", "cp932")],
)
def test_other_code_pages(name, encoding):
    assert name in decode("f", f"name,rate\n{name},1\n".encode(encoding)).content


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b" \n", "empty"),
        (lambda: b"PK\x03\x04...", "workbook"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (lambda: b"\xff\xfea\0b", "damaged"),
        (lambda: b"a" * (MOST_BYTES + 1), "limit of 32 MB"),
    ],
)
def test_what_is_not_text_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        decode("f", content())


@pytest.mark.parametrize("name", ["missing.csv", ".", "nul\0.csv"])
def test_paths_that_cannot_be_read(tmp_path, name):
    with pytest.raises(InputError, match=r"cannot be read|folder|not a file name"):
        read_text(tmp_path / name)


def table(content):
    rows = read_table(Text("f.csv", content), words=["cog type"], numbers=["rate"], most_rows=3)
    return [(row.cells["cog type"], row.number("rate", Quantity.DECIMAL)) for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        "cog type,rate\nA,0.125\nB,1500\nC,",
        "cog type;rate\nA;0,125\nB;1.500\nC;",
        "COG_TYPE\t Rate \nA\t12.5%\nB\t1,500\nC",
        'sep=,\nMy cogs, 2024\n\n"rate","notes","Cog Type",\n"0,125",x,A\n,,\n1 500,,B\n\n,,C',
        'cog type , rate\n "A" , 1.25E-01\nB,"1,500.00"  \nC, ',
    ],
)
def test_ordinary_tables_read_like_clean_ones(content):
    assert table(content) == [("A", Decimal("0.125")), ("B", 1500), ("C", None)]


def test_a_lone_comma_in_a_semicolon_file_is_decimal():
    assert table("cog type;rate\nA;1,337") == [("A", Decimal("1.337"))]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("A,1\nB,2", "line 1: there is no header"),
        ("cog type,rtae\nA,1", "line 1: .*Did you mean 'rate'"),
        ("cog type,rate,RATE", "appears twice"),
        ("cog type,rate\n\nA,0,5", "line 3: this row has more cells"),
        ("cog type,rate,\nA,0,5", "line 2: this row has more cells"),
        ('cog type,rate\nA,"1,500"', "line 2: rate: '1,500' can be read in two ways"),
        ('cog type,rate\n"A,1\nB,2', "line 2: .*quotes"),
        ("cog type,rate\n" + "A,1\n" * 4, "line 5: .*limit of 3"),
    ],
)
def test_bad_tables(content, message):
    with pytest.raises(InputError, match=f"f.csv, {message}" if "line" in message else message):
        table(content)


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "1,2,3", "1..2", "-", "%", "1 2", "٣"])
def test_what_is_no_finite_number(text):
    with pytest.raises(InputError):
        typed_number(text, Quantity.DECIMAL)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n"a": 1,\n"b"', "line 3: the file is not valid JSON"),
        ('{"a": 1, "a": 2}', "two different values"),
        ("[" * 101 + "]" * 101, "limit of 100"),
        ("[" * 10**6, "limit of 100"),
    ],
    ids=["cut short", "conflict", "deep", "very deep"],
)
def test_bad_json(content, message):
    with pytest.raises(InputError, match=message):
        parse_json(Text("f", content))


def test_pairs_keep_decimal_commas():
    assert parse_pairs("--x", ["a=0,5, b = 2", "c=3"]) == {"a": "0,5", "b": "2", "c": "3"}
