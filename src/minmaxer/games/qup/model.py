"""Nodes, classes and builds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, TypeAlias

from minmaxer.files.messages import Words

CLASSES = ("gambler", "medic", "pro", "troll", "streamer", "whale", "robot", "wizard")  # by id
TRIGGERS = ("passive", "flip", "win", "loss", "q_side", "up_side", "end", "trigger")
PICKS = ("all", "first", "random", "most stock")
RESETS = ("never", "flip", "win", "loss")
SIDES = ("either", "q", "up")
OBJECTIVES = ("mean", "worst", "xp", "gold")

# Every run of wins and losses that a best-of-five match can start with, and those that end it.
_TO_WIN = 3
_HISTORIES = (
    "".join(each) for length in range(1, 2 * _TO_WIN) for each in product("WL", repeat=length)
)
PATHS = [path for path in _HISTORIES if max(map(path[:-1].count, "WL")) < _TO_WIN]
SEQUENCES = [path for path in PATHS if max(map(path.count, "WL")) == _TO_WIN]

# What a formula may name, besides counters, settings and its node's tracks.
CHANGING = ("q", "mult", "xp", "gold", "prevented", "depleted", "activations")
OF_THE_FLIP = ("won", "q_side", "wins", "losses")
OF_THE_BUILD = ("qdown", "items", "team_q", "team_mult", *(f"team_{name}" for name in CLASSES))

LARGEST_RADIUS = 10
USUAL_RADIUS = 8
LARGEST = 1e15  # of any number in a build or a node file
MOST_BB = 10**6
MOST_NODES = 60  # items included
MOST_COUNTERS = 12
MOST_STOCK = 999
MOST_TIMES = 8  # that one effect fires a target

# Each product of names, with its factor.
Polynomial: TypeAlias = Mapping[tuple[str, ...], float]
# One way to read the doubtful rules: a value for each of their settings.
Reading: TypeAlias = Mapping[str, bool]


@dataclass(frozen=True)
class Formula:
    """An amount that an effect works out when it acts."""

    terms: Polynomial
    floor_divisor: float = 0  # if not 0, the sum is divided by it and rounded down


@dataclass(frozen=True)
class Condition:
    """A test that must hold for an effect to act."""

    difference: Polynomial
    relation: str  # to zero: >, >=, == or !=


@dataclass(frozen=True)
class Effect:
    """One thing that a node does when it fires."""

    action: str  # q, mult, mult_times, q_down, xp, gold, fire, stock, restore, or a counter
    amount: Formula
    conditions: tuple[Condition, ...] = ()
    chance: float = 1
    among: str | tuple[str, ...] = ""  # a shape, or nodes by name
    pick: str = "all"
    count: int = 1
    repeat: Formula | None = None


@dataclass(frozen=True)
class Node:
    """A skill node, or an item."""

    name: str
    trigger: str
    effects: tuple[Effect, ...]
    stock: int  # unless a track gives it
    tracks: tuple[Mapping[str, tuple[float, ...]], ...] = ()  # each value at level 0, 1, 2...
    cell: int | None = None  # of a fixed node
    aliases: tuple[str, ...] = ()
    is_item: bool = False

    @property
    def steps(self) -> list[int]:
        return [len(next(iter(track.values()))) - 1 for track in self.tracks]


@dataclass(frozen=True)
class Counter:
    """A number that lasts from flip to flip, such as the Medic's battle bonus."""

    on_win: float = 0
    on_loss: float = 0
    reset: str = "never"


@dataclass(frozen=True)
class Setting:
    """A rule that can be read in two ways, and the reading that is assumed."""

    default: bool
    doubt: str


RULE_SETTINGS = {
    "reductions_are_gains": Setting(True, "a cut of Q-Down is plain Q, on wins and past zero too"),
    "flip_nodes_go_first": Setting(True, "all flip nodes fire before the win or loss nodes"),
    "match_doubles_q": Setting(True, "a match pays twice the sum of its flips"),
}


@dataclass
class Catalogue:
    """What is known of one class."""

    name: str
    nodes: dict[str, Node] = field(default_factory=dict)  # and items
    unnumbered: dict[str, Words] = field(default_factory=dict)  # each with what it lacks
    held: dict[str, int] = field(default_factory=dict)  # the fixed cells that are known of those
    counters: dict[str, Counter] = field(default_factory=dict)
    settings: dict[str, Setting] = field(default_factory=lambda: dict(RULE_SETTINGS))
    made_up: bool = False


@dataclass(frozen=True)
class Teammate:
    """Another player on the team, with the Q and mult that they bring to a flip."""

    class_name: str
    q: float
    mult: float


@dataclass(frozen=True)
class Build:
    """A player's nodes, where they stand, their upgrades, and the match that they play."""

    catalogue: Catalogue
    nodes: tuple[Node, ...]  # those unlocked, then the items carried
    layout: Mapping[str, int]  # the cells of the movable nodes that are on the grid
    upgrades: Mapping[str, tuple[int, ...]]
    facts: Mapping[str, float]  # `OF_THE_BUILD`
    counters: Mapping[str, float]  # before the first flip
    settings: Mapping[str, bool]
    teammates: tuple[Teammate, ...] = ()  # `facts` has their sums
    side: str = "either"
    radius: int = USUAL_RADIUS
    blocked: Mapping[int, str] = field(default_factory=dict)  # cells of nodes without numbers
    unnumbered: tuple[str, ...] = ()  # those nodes, and any others like them that are unlocked
    settled: frozenset[str] = frozenset()  # the settings that the player gave
    loadout: Mapping[str, Any] | None = None  # the game's export, if it came from one

    @property
    def points(self) -> int:
        return sum(map(sum, self.upgrades.values()))

    def cell_of(self, node: Node) -> int | None:
        return self.layout.get(node.name, node.cell)
