"""Turns text into an XML tree, safely."""

import re
from xml.etree import ElementTree

from minmaxer.files.text import Text

MOST_ELEMENTS = 1_000_000

_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")


def parse_xml(text: Text) -> ElementTree.Element:
    """Lets pass two slips of hand-written XML: `--` in a comment, and a bare `&`."""
    content = _without(text, _without(text, text.content, "<!--", "-->"), "<?xml", "?>")
    for declaration in ("<!DOCTYPE", "<!ENTITY"):
        if declaration in content:
            cause = f"{declaration}> is refused, because entities can expand without limit."
            raise text.error(cause, text.line_of(declaration))
    if content.count("<") - content.count("</") > MOST_ELEMENTS:
        raise text.error(f"there are more XML elements than the limit of {MOST_ELEMENTS:,}.")
    try:
        return ElementTree.fromstring(_BARE_AMPERSAND.sub("&amp;", content))
    except ElementTree.ParseError as error:
        cause = f"this is not valid XML ({str(error).partition(':')[0]})."
        raise text.error(cause, error.position[0]) from None


def _without(text: Text, content: str, opening: str, closing: str) -> str:
    """Takes out such spans but for their line ends, so that line numbers hold."""
    kept, position = [], 0
    while (start := content.find(opening, position)) >= 0:
        end = content.find(closing, start + len(opening))
        if end < 0:
            raise text.error(f"{opening} is never closed.", content.count("\n", 0, start) + 1)
        kept += [content[position:start], "\n" * content.count("\n", start, end)]
        position = end + len(closing)
    return "".join(kept) + content[position:]
