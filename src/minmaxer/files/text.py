"""Turns a file's bytes into text, however it was saved."""

import codecs
import locale
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from minmaxer.files.disk import MOST_BYTES, read_bytes, read_standard_input
from minmaxer.files.errors import InputError, quoted

Source: TypeAlias = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins like UTF-16's, so it comes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WINDOWS_CODE_PAGES = [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 950)] + ["gbk"]
# Line ends, also converted twice, and the spaces that come with text copied from a web page.
_LOOKALIKES = dict.fromkeys(("\r\r\n", "\r\n", "\r"), "\n") | {
    "\u00a0": " ",
    "\u200b": "",
    "\ufeff": "",
}
_FENCED = re.compile(r"(\s*+)```\w* *(\n.*\n) *```\s*+", re.S)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive. Save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Excel workbook. Save it as CSV",
    b"{\\rtf": "rich text. Save it as plain text",
}


@dataclass(frozen=True)
class Text:
    """A file's content, with `\\n` line ends, and the name that messages call it by."""

    name: str
    content: str

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.name, line)

    def line_of(self, fragment: str) -> int | None:
        position = self.content.find(fragment)
        return self.content.count("\n", 0, position) + 1 if position >= 0 else None


def as_path(source: object) -> Path:
    if not isinstance(source, str | os.PathLike) or "\0" in str(source):
        raise InputError(f"{quoted(source)} is not a file name.")
    return Path(source)


def read_text(source: Source) -> Text:
    """Reads a file, or standard input for `-`."""
    if source == "-":
        return decode("standard input", read_standard_input())
    path = as_path(source)
    return decode(str(path), read_bytes(path))


def decode(name: str, content: bytes, *, may_be_empty: bool = False) -> Text:
    if len(content) > MOST_BYTES:
        raise InputError(f"the file is larger than the limit of {MOST_BYTES >> 20} MB.", name)
    for signature, kind in _NOT_TEXT.items():
        if content.startswith(signature):
            raise InputError(f"this is {kind}.", name)
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise InputError(f"the file is damaged: it is not valid {encoding}.", name) from None
    text = text.rstrip("\x1a\0")  # old Windows tools end a file with Ctrl-Z
    for written, meant in _LOOKALIKES.items():
        text = text.replace(written, meant)
    text = _unfenced(unicodedata.normalize("NFC", text))
    if "\0" in text:
        raise InputError("this is not a text file.", name)
    if not may_be_empty and not text.strip():
        raise InputError("the file is empty.", name)
    return Text(name, text)


def _unfenced(text: str) -> str:
    """Without the marks of a code block in a chat. Line numbers hold."""
    found = _FENCED.fullmatch(text)
    return found[1] + found[2] if found else text


def _encoding(content: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:2000]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[offset::2].count(0) > len(head) // 4 > head[1 - offset :: 2].count(0):
            return encoding
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return _code_page(content)
    return "utf-8"


def _code_page(content: bytes) -> str:
    """A few accented letters fit almost any code page, so Western wins unless it looks wrong."""
    own = locale.getencoding().replace("cp936", "gbk")
    if own != "cp1252" and own in _WINDOWS_CODE_PAGES and _fits(content, own):
        return own  # that of this Windows, where the file was most likely saved
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    sample = b"\n".join(line for line in content[: 2**20].splitlines() if not line.isascii())
    high = sum(byte > 127 for byte in sample)
    in_runs = sum(min(sample[at : at + 3]) > 127 for at in range(len(sample) - 2))
    if 4 * in_runs < high and _fits(content, "cp1252"):
        return "cp1252"
    for match in from_bytes(sample, cp_isolation=_WINDOWS_CODE_PAGES):
        if _fits(content, match.encoding):
            return match.encoding
    return "cp1252" if _fits(content, "cp1252") else "latin-1"


def _fits(content: bytes, encoding: str) -> bool:
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
