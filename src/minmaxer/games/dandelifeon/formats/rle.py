"""The run-length encoding that Golly and other Life programs save."""

import re
from collections.abc import Iterator
from itertools import islice

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import Words
from minmaxer.files.text import Text
from minmaxer.games.dandelifeon.formats.patterns import Note, corner_for, fault_of
from minmaxer.games.dandelifeon.model import SIZE, Layout, Square

_HEADER = re.compile(
    r"^[ \t]*x *= *([0-9]{1,9}) *, *y *= *([0-9]{1,9}) *(?:, *rule *= *([^:\s]*)(:[^\n]*)?.*)?$",
    re.I | re.M,
)
_BARE = re.compile(r"(?:\s*+#[^\n]*+)*+\s*+(?=[0-9bo$\s]*o)([0-9bo$\s]++!)")  # as Golly copies it
_COMMENT = re.compile(r"^[ \t]*#.*$", re.M)
_POSITION = re.compile(r"^#(?:CXRLE.*?Pos *=|[PR]) *(-?[0-9]{1,9})[, ]+(-?[0-9]{1,9})", re.M)
_OLD_RULE = re.compile(r"^#r +(\S+)", re.M)
_RUN = re.compile(r"(?=\S)((?:[0-9]\s*+){0,9})([p-y]?[A-X]|\S)")
_LIFE = re.compile(r"(?:b3/?s23|s23/?b3|23/3|life|conway(?:'?s)?(?:life)?)(history|super)?", re.I)
_BOUNDARY = 6  # the state of History and Super rules on which nothing is born
_MOST_SQUARES = 2 * SIZE * SIZE

_Blocks = Iterator[tuple[Square, bool, int]]  # whether each is a cell, and its place in the text


def is_rle(text: Text) -> bool:
    return bool(_HEADER.search(text.content) or _BARE.match(text.content))


def read_rle(text: Text, offset: Square | None, note: Note) -> Layout:
    """`offset`, that of its corner from the flower, overrules the file's own."""
    header, old_rule = _HEADER.search(text.content), _OLD_RULE.search(text.content)
    rule = (header and header[3]) or (old_rule and old_rule[1]) or "Life"
    if not (life := _LIFE.fullmatch(rule)):
        raise text.error(f"the rule is {quoted(rule)}, not B3/S23.", text.line_of(rule))
    if header and header[4] and not header[4].lower().startswith(":p"):
        note("The pattern's grid wraps round at its edges, which the flower's board does not.")

    all_blocks = _blocks(text, header.end() if header else 0, has_states=bool(life[1]))
    blocks = list(islice(all_blocks, _MOST_SQUARES + 1))
    if header and (int(header[1]) or int(header[2])):
        width, height = int(header[1]), int(header[2])
    else:
        width, height = (1 + max([0, *(x[0][axis] for x in blocks)]) for axis in (0, 1))
    if offset is None and (position := _POSITION.search(text.content)):  # the flower is at 0, 0
        offset = int(position[1]), int(position[2])
    left, top = corner_for(width, height, offset, note)

    cells, blockers = set[Square](), set[Square]()
    for (x, y), is_cell, position_in_text in blocks:
        if fault := fault_of((left + x, top + y)):
            raise _error(text, fault, position_in_text)
        (cells if is_cell else blockers).add((left + x, top + y))
    if blockers:
        note("Boundary cells are taken for blockers. Unlike in Golly, they kill no neighbours.")
    return Layout(frozenset(cells), frozenset(blockers))


def _blocks(text: Text, start: int, has_states: bool) -> _Blocks:
    """Under the rules with more states, the odd ones are alive."""
    content = _COMMENT.sub(lambda comment: " " * len(comment[0]), text.content)
    x = y = 0
    for run in _RUN.finditer(content, start):
        length, tag = int("".join(run[1].split()) or 1), run[2]
        if tag == "!":
            return
        if tag == "$":
            x, y = 0, y + length
            continue
        if has_states and tag[-1].isupper():
            state = ord(tag[-1]) - ord("A") + 1 + 24 * ("pqrstuvwxy".find(tag[0]) + 1)
        elif tag in "b.B" or tag in "oOAxyz":
            state = int(tag not in "b.B")
        else:
            raise _error(text, f"{quoted(tag)} is not b, o, $ or !.", run.start(2))
        if state % 2 or state == _BOUNDARY:
            yield from (((x + step, y), state != _BOUNDARY, run.start(2)) for step in range(length))
        x += length
    raise text.error("the pattern is cut short: it has no ! at its end.")


def _error(text: Text, cause: Words, position: int) -> InputError:
    return text.error(cause, text.content.count("\n", 0, position) + 1)
