"""For each limit that the docs state, an input of any size, and the command that reads it."""

import json
import shlex
from collections.abc import Callable
from dataclasses import dataclass

from tests.games.cogs.made_up import CSV_HEADER, character, cog, save
from tests.inputs.formats import BOARD, SAVE, TYRANT


@dataclass(frozen=True)
class Limit:
    most: int
    line: str  # {n} is the size
    files: Callable[[int], dict[str, str]] = lambda n: {}
    tested: int | None = None  # where `most` takes long: ten times the usual size, or more

    def words(self, size, folder):
        """To be run in the folder."""
        files = (TYRANT if self.line.startswith("tyrant") else {}) | self.files(size)
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        return [*shlex.split(self.line.format(n=size)), "--html", "report.html"]


def search(line):
    return f"{line} --evaluations 50 --seed 1"


def save_with(extra):
    return {"in": f'{{"extra": {extra}, {json.dumps(SAVE)[1:]}'}


def save_of_values(n):
    return save_with([0] * (n + 1 - sum(map(save_with([0])["in"].count, ",[{"))))


def sheet(rows, header=CSV_HEADER):
    return {"in": "\n".join([header, *(f"Row_Cog,,{x},8,0.07,,0.17" for x in range(rows))])}


def battle(enemy, more=""):
    return f"tyrant score Starter {enemy} --data . --battles 10 {more}"


def decks(lines):
    return {"customdecks.txt": TYRANT["customdecks.txt"] + "\n".join(lines)}


def units(n, skills=("strike",)):
    """Made-up cards, all owned."""
    told = "".join(f'<skill id="{name}" x="1"/>' for name in skills)
    stats = f"<attack>1</attack><health>2</health><type>1</type><set>1000</set>{told}"
    cards = (f"<unit><id>{60000 + x}</id><name>U{x}</name>{stats}</unit>" for x in range(n))
    owned = "\n".join(f"U{x}" for x in range(n))
    return {"cards_section_2.xml": f"<root>{''.join(cards)}</root>", "more.txt": owned}


SKILLS = ("strike", "heal", "rally", "weaken", "siege", "armored", "pierce", "counter", "poison")
NODE = '[[node]]\nname = "N{}"\ntrigger = "flip"\nstock = 1\neffects = [{}]\n{}\n'


def nodes(count=1, effects='{q = "1"}', more="", head=""):
    listed = "".join(NODE.format(x, effects, more) for x in range(count))
    return {
        "nodes": f'format = 1\nclass = "big"\nmade_up = true\n{head}\n{listed}',
        "in": 'class = "big"\nqdown = 9\nnodes = ["nodes"]\nlayout = {N0 = 1}',
    }


def room(height, width):
    rows = ["S".ljust(width, "."), *["." * width] * (height - 2), "E".rjust(width, ".")]
    return {"in": "\n".join(rows)}


COGS, QUP, MAZE = (search(f"{game} optimize in") for game in ("cogs", "qup", "maze"))

LIMITS = {
    "bytes in a file": Limit(2**25, COGS, lambda n: {"in": json.dumps(SAVE).ljust(n)}),
    "JSON nesting": Limit(100, COGS, lambda n: save_with("[" * (n - 1) + "]" * (n - 1))),
    "JSON values": Limit(4_000_000, COGS, save_of_values, 1_000_000),
    "TOML characters": Limit(1_000_000, QUP, lambda n: nodes() | {"in": nodes()["in"].ljust(n)}),
    "TOML nesting": Limit(
        100, QUP, lambda n: nodes() | {"in": f"{'a.' * (n - 1)}a = 1\n{nodes()['in']}"}
    ),
    "XML elements": Limit(
        1_000_000, battle("Swarm"), lambda n: {"skills_set.xml": f"<r>{'<a/>' * (n - 1)}</r>"}
    ),
    "lines": Limit(200_000, battle("Swarm"), lambda n: {"ownedcards.txt": "DT\n" * n}, 20_000),
    "characters in a line": Limit(
        100_000, "dandelifeon score in", lambda n: {"in": f"{'a' * n}\n{BOARD}"}
    ),
    "table rows": Limit(5000, COGS, sheet, 1500),
    "table columns": Limit(1000, COGS, lambda n: sheet(3, CSV_HEADER + ",note" * (n - 10))),
    "the header's line": Limit(50, COGS, lambda n: sheet(3, "Title\n" * (n - 1) + CSV_HEADER)),
    "a cog's rate, as a power of ten": Limit(
        60,
        COGS,
        lambda n: {
            "in": json.dumps(save({0: character("A", a=float(f"1e{n}"), b=1e60), 1: cog(a=1)}))
        },
    ),
    "a cog's percentage, as a power of ten": Limit(
        15,
        COGS,
        lambda n: {"in": json.dumps(save({x: cog(a=1e60, h="row", e=10**n) for x in range(96)}))},
    ),
    "chains": Limit(1024, search("cogs optimize --example --chains {n}")),
    "cards in a deck": Limit(
        128, 'tyrant score "Captain Example, DT #{n}" Swarm --data . --battles 10 --deck-size 128'
    ),
    "pairs of decks": Limit(
        5000,
        battle("/^D[0-9]/"),
        lambda n: decks(f"D{x}: Captain Example, DT #{x % 9 + 1}" for x in range(n)),
        1000,
    ),
    "nested deck lists": Limit(
        50,
        battle("L{n}"),
        lambda n: decks(["L1: Swarm;Raiders", *(f"L{x + 1}: L{x}" for x in range(1, n))]),
    ),
    "characters in a regex": Limit(
        1000, battle("R"), lambda n: decks([f"R: /{'^Swarm|':x<{n - 2}}/"])
    ),
    "repeats in a regex": Limit(10_000, battle("/^Swarm|x{{{n}}}/")),
    "regexes in a list": Limit(
        1000,
        battle("R"),
        lambda n: decks([f"R: {';'.join(f'/^Swarm$|{x}x/' for x in range(n))}"]),
    ),
    "turns": Limit(1000, battle("Swarm", "--log --turn-limit {n}")),
    "flexible trials": Limit(1000, battle("Swarm", "--order flexible --flexible-trials {n}")),
    "skills on a card": Limit(8, battle("'Captain Example, U0'"), lambda n: units(1, SKILLS[:n])),
    "battleground skills": Limit(
        64, battle("Swarm", "--effect Many"), lambda n: {"bges.txt": "Many: " + "Heal 1;" * n}
    ),
    "cards in a search": Limit(
        16_000,
        search("tyrant optimize Mine Mine --data . --owned more.txt --battles 10"),
        lambda n: units(n - 1) | decks(["Mine: Captain Example, U0"]),
        2000,
    ),
    "Dandelifeon steps": Limit(
        10_000,
        "dandelifeon score in --max-steps {n}",
        lambda n: {"in": "#CXRLE Pos=5,5\nx = 3, y = 1\n3o!"},
    ),
    "Q-UP nodes": Limit(60, QUP, nodes),
    "Q-UP counters": Limit(
        12,
        QUP,
        lambda n: nodes(head="\n".join(["[counters]", *(f"c{x} = {{}}" for x in range(n))])),
    ),
    "effects on a node": Limit(12, QUP, lambda n: nodes(effects='{q = "1"},' * n)),
    "tracks on a node": Limit(
        4,
        QUP,
        lambda n: nodes(more=f"tracks = [{''.join(f'{{v{x} = [1, 2]}},' for x in range(n))}]"),
    ),
    "levels on a track": Limit(50, QUP, lambda n: nodes(more=f"tracks = [{{v = {[1] * n}}}]")),
    "characters in a formula": Limit(
        300, QUP, lambda n: nodes(effects=f'{{q = "1{"+1":>{n - 1}}"}}')
    ),
    "a maze's side": Limit(20_000, MAZE, lambda n: room(3, n)),
    "rows of 5,000 in a maze": Limit(6709, MAZE, lambda n: room(n, 5000), 200),
}
