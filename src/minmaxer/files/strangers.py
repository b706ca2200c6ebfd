"""Tells a player who gave the wrong kind of file what it is, and what is wanted."""

import re
from collections.abc import Collection

from minmaxer.files.errors import InputError
from minmaxer.files.text import Source, Text, decode, read_content

RESULT = "a result of minmaxer"
PICTURE_SIGNATURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP"

_ADDRESS = re.compile(r"[\s\"'<]*(?:https?:/|www\.)\S+\s*", re.I)
_LOOKED_AT = 2000  # characters, from the start
_BINARY = {
    PICTURE_SIGNATURE: "a picture",
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04.{26}(?:checkpoint\.json|inputs/)": "a checkpoint, for the resume command",
    rb"\x1f\x8b": "a compressed file, such as a Minecraft schematic",
    rb"SQLite format 3": "a database",
}
_TEXTS = {
    r"(?i)\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(?:!doctype html|html|head|body)\b": "a web page",
    r"(?i)\s*\[InternetShortcut\]": "a link to a web page",
    r'\s*\{\s*"format":\s*[0-9]+,\s*"game":': RESULT,
}


def read_wanted(source: Source, wanted: str, *, may_be_empty: bool = False) -> Text:
    """Reads a text file. `wanted` is a sentence that says what to give instead of a wrong one."""
    return wanted_text(*wanted_content(source, wanted), wanted, may_be_empty=may_be_empty)


def wanted_content(source: Source, wanted: str) -> tuple[str, bytes]:
    if _ADDRESS.fullmatch(str(source)):
        raise InputError(f"that is a web address, and minmaxer opens only files. {wanted}")
    return read_content(source)


def wanted_text(
    name: str,
    content: bytes,
    wanted: str,
    *,
    also: Collection[str] = (),
    may_be_empty: bool = False,
) -> Text:
    """`also` has those of the usual strangers that are welcome here."""
    for signature, kind in _BINARY.items():
        if re.match(signature, content, re.S):
            raise InputError(f"this is {kind}. {wanted}", name)
    text = decode(name, content, may_be_empty=may_be_empty)
    if _ADDRESS.fullmatch(text.content[:_LOOKED_AT]):
        raise text.error(f"this is only a web address, and not what the page there holds. {wanted}")
    for pattern, kind in _TEXTS.items():
        if kind not in also and re.match(pattern, text.content[:_LOOKED_AT], re.S):
            raise text.error(f"this is {kind}. {wanted}")
    return text
