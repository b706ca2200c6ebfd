"""Node files for the player to fill in, for the nodes of which only the names are known."""

import functools
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from minmaxer.files.errors import InputError, folded
from minmaxer.files.messages import say
from minmaxer.files.output import check_output, write_output
from minmaxer.files.text import read_text
from minmaxer.games.qup.command import TemplateOptions
from minmaxer.games.qup.formats.loadouts import read_loadout, text_of

BLANK = "?"
_EFFECTS = {
    "trigger": 'fire = "?", among = "?"',
    "q_flat": 'q = "?"',
    "q_mult": 'mult = "?"',
    "q_down": 'q_down = "?"',
    "xp": 'xp = "?"',
    "gold": 'gold = "?"',
    "bb": 'bb = "?"',
    "avs_add": 'stock = "?", among = "?"',
    "avs": 'stock = "?", among = "?"',
    "avs_restore": 'restore = "?", among = "?"',
}
_HEAD = """\
# Fill in each "?" from the game's tooltips, but only for the nodes that you have unlocked. Leave
# the others as they are. Then drop this file on the page, or name it in your build's `nodes`.
# Names, triggers and kinds are from cxve's q-ap-world. docs/qup-nodes.md has the whole format:
#   cell = 7   0 is the centre; ring k starts at the top with 3k(k-1)+1, clockwise
#   tracks = [{{ v = [50, 80] }}]   v at level 0, 1...; a track may also give `stock`
#   effects: {{ q = "100 + v" }}, {{ mult_times = 2 }}, {{ if = "won", mult = 1 }},
#            {{ fire = 1, among = "neighbours", pick = "random" }}
#   among: neighbours, ring 2, own ring, lines, line up-right, others, self, or ["A name"]
format = 1
class = "{}"
"""


class Known(NamedTuple):
    """A node of which only the name and the kinds of effect are known."""

    name: str
    trigger: str
    place: str
    kinds: str


@functools.lru_cache(maxsize=16)
def known_nodes(class_name: str) -> tuple[Known, ...]:
    """In the order in which they seem to be unlocked."""
    lines = read_text(Path(__file__).parent.parent / "classes" / "names.tsv").content.splitlines()
    rows = (line.split("\t") for line in lines)
    return tuple(Known(*row[1:]) for row in rows if row[0] == class_name)


def is_fixed(class_name: str, node: str) -> bool:
    return any(
        x.place == "fixed" and folded(x.name) == folded(node) for x in known_nodes(class_name)
    )


def write_template(options: TemplateOptions) -> str:
    """Without a file name, redirected output gets the text itself."""
    name, output, cells = options.name, options.output, None
    if options.build is not None:
        _, its_class, cells = read_loadout(text_of(options.build, "Give the game's export string."))
        if its_class != name:
            raise InputError(f"this export is the {its_class.title()}'s.", option="build")
    if output == "-" or (output is None and not sys.stdout.isatty()):
        return "\n".join(
            _parts(name, cells, escaped=not (sys.stdout.encoding or "").lower().startswith("utf"))
        )
    path = Path(output or f"{name}.toml")
    check_new_file(path, [])
    write_output(path, template_text(name, cells))
    return f"Wrote {path}. Fill in the nodes that you have unlocked."


def check_new_file(path: Path, inputs: Iterable[Path]) -> None:
    """A node file is never written over another."""
    check_output(path, inputs)
    if path.exists():
        cause = say("this file exists, and may hold your numbers. Give another {--output}.")
        raise InputError(cause, str(path), option="output")


def template_text(class_name: str, cells: Mapping[str, int | None] | None = None) -> str:
    """Given the `cells` of an export, it has only those nodes."""
    return "\n".join(_parts(class_name, cells, escaped=False))


def _parts(name: str, cells: Mapping[str, int | None] | None, escaped: bool) -> Iterator[str]:
    yield _HEAD.format(name)
    own = {folded(each): cell for each, cell in (cells or {}).items()}
    for node in (x for x in known_nodes(name) if cells is None or folded(x.name) in own):
        effects = [f"{{ {_EFFECTS[kind]} }}" for kind in node.kinds.split() if kind in _EFFECTS]
        lines = ["[[node]]", f"name = {json.dumps(node.name, ensure_ascii=escaped)}"]
        lines += [f'trigger = "{node.trigger}"', 'stock = "?"']
        if node.place == "fixed":
            cell = own.get(folded(node.name))
            lines += [
                f"cell = {json.dumps(BLANK if cell is None else cell)}",
                'tracks = [{ v = ["?"] }]',
            ]
        lines.append(f"effects = [{', '.join(effects) or json.dumps(BLANK)}]  # {node.kinds}\n")
        yield "\n".join(lines)
