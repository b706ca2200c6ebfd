"""Node files for the player to fill in, for the nodes of which only the names are known."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from minmaxer.files.errors import InputError
from minmaxer.files.messages import say
from minmaxer.files.output import check_output, write_output
from minmaxer.files.text import read_text
from minmaxer.games.qup.command import TemplateOptions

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


def known_nodes(class_name: str) -> list[Known]:
    lines = read_text(Path(__file__).parent.parent / "classes" / "names.tsv").content.splitlines()
    return [Known(*row[1:]) for row in (line.split("\t") for line in lines) if row[0] == class_name]


def write_template(options: TemplateOptions) -> str:
    """Without a file name, redirected output gets the text itself."""
    name, output = options.name, options.output
    if output == "-" or (output is None and not sys.stdout.isatty()):
        return "\n".join(
            _parts(name, escaped=not (sys.stdout.encoding or "").lower().startswith("utf"))
        )
    path = Path(output or f"{name}.toml")
    check_output(path, [])
    if path.exists():
        cause = say("this file exists, and may hold your numbers. Give another {--output}.")
        raise InputError(cause, str(path), option="output")
    write_output(path, template_text(name))
    return f"Wrote {path}. Fill in the nodes that you have unlocked."


def template_text(class_name: str) -> str:
    return "\n".join(_parts(class_name, escaped=False))


def _parts(name: str, escaped: bool) -> Iterator[str]:
    yield _HEAD.format(name)
    for node in known_nodes(name):
        effects = [f"{{ {_EFFECTS[kind]} }}" for kind in node.kinds.split() if kind in _EFFECTS]
        lines = ["[[node]]", f"name = {json.dumps(node.name, ensure_ascii=escaped)}"]
        lines += [f'trigger = "{node.trigger}"', 'stock = "?"']
        if node.place == "fixed":
            lines += ['cell = "?"', 'tracks = [{ v = ["?"] }]']
        lines.append(f"effects = [{', '.join(effects) or json.dumps(BLANK)}]  # {node.kinds}\n")
        yield "\n".join(lines)
