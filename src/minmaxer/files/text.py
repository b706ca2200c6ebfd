"""Turns a file's bytes into text, however it was saved."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from minmaxer.files.disk import MOST_BYTES, read_bytes, read_standard_input
from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import Words

Source: TypeAlias = str | os.PathLike[str]

# Unicode, and the Windows code pages for Western, Cyrillic and East Asian text. With the other
# Latin ones among them, one Western name in seven would be misread.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "cp949", "cp950", "gb18030"),
)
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

    def error(self, cause: Words, line: int | None = None) -> InputError:
        return InputError(cause, self.name, line)

    def line_of(self, fragment: str) -> int | None:
        position = self.content.find(fragment)
        return self.content.count("\n", 0, position) + 1 if position >= 0 else None


def as_path(source: object) -> Path:
    if not isinstance(source, str | os.PathLike) or "\0" in str(source):
        raise InputError(f"{quoted(source)} is not a file name.")
    return Path(source)


def read_text(source: Source) -> Text:
    return decode(*read_content(source))


def read_content(source: Source) -> tuple[str, bytes]:
    """The name and the bytes of a file, or of standard input for `-`."""
    if source == "-":
        name, content = "standard input", read_standard_input()
    else:
        name, content = str(as_path(source)), read_bytes(as_path(source))
    _check_size(name, content)
    return name, content


def _check_size(name: str, content: bytes) -> None:
    if len(content) > MOST_BYTES:
        raise InputError(f"the file is larger than the limit of {MOST_BYTES >> 20} MB.", name)


def decode(name: str, content: bytes, *, may_be_empty: bool = False) -> Text:
    """The text in `content`, without the marks that editors, chats and web pages leave in it."""
    import chardet  # too slow to import for --help

    _check_size(name, content)
    for signature, kind in _NOT_TEXT.items():
        if content.startswith(signature):
            raise InputError(f"this is {kind}.", name)
    detected = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    encoding = detected["encoding"]
    if encoding is None:
        raise InputError("this is not a text file.", name)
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
