"""The best layouts known, to compare an answer with and for a player to pick.

No search starts from them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from minmaxer.games.dandelifeon.command import STEPS_TO_SCORE
from minmaxer.games.dandelifeon.exhaustive.starts import TURNS, turned
from minmaxer.games.dandelifeon.model import MIDDLE, Layout, RuleSet, Square
from minmaxer.games.dandelifeon.replay import Replay, replay
from minmaxer.games.dandelifeon.setting import Setting


class Known(msgspec.Struct, frozen=True):
    """A layout in `known.toml`."""

    name: str
    finder: str
    rules: tuple[str, ...]  # under which it is among the best
    cells: tuple[Square, ...]  # right and down from the flower
    blockers: tuple[Square, ...] = ()

    @property
    def layout(self) -> Layout:
        parts = (self.cells, self.blockers)
        return Layout(*(frozenset((MIDDLE + x, MIDDLE + y) for x, y in part) for part in parts))

    def play(self, rules: RuleSet) -> Replay:
        return replay(self.layout, rules, STEPS_TO_SCORE)


class Proved(msgspec.Struct, frozen=True):
    """What a long exhaustive search has shown: with fewer blockers, full mana is out of reach."""

    rules: tuple[str, ...]
    steps: int  # the latest harvest
    cells: int
    blockers: int


class _Contents(msgspec.Struct):
    """Those of `known.toml`."""

    layouts: list[Known]
    proved: list[Proved] = []


@dataclass(frozen=True)
class Rival:
    """A known layout, turned so that it is within a player's limits if it can be."""

    known: Known
    run: Replay
    fits: bool


@cache
def _contents() -> _Contents:
    return msgspec.toml.decode(Path(__file__).with_name("known.toml").read_bytes(), type=_Contents)


def known_for(rules: RuleSet) -> list[Known]:
    return [each for each in _contents().layouts if rules.name in each.rules]


def fewest_blockers(rules: RuleSet, cells: int, steps: int) -> int | None:
    """As far as it is proved, for full mana by that step on a board with no other blocks."""
    proved = (x for x in _contents().proved if rules.name in x.rules and steps <= x.steps)
    return max((each.blockers for each in proved if cells <= each.cells), default=None)


def rivals(setting: Setting) -> Iterator[Rival]:
    for known in known_for(setting.rules):
        layout = known.layout
        turns = TURNS if setting.limits.is_masked else TURNS[:1]
        ways = (Layout(turned(x, layout.cells), turned(x, layout.blockers)) for x in turns)
        runs = (setting.play(each) for each in ways if not setting.trespasses(each))
        alone = known.play(setting.rules)
        run = next((x for x in runs if x.mana >= alone.mana and setting.is_valid(x)), None)
        yield Rival(known, run or alone, run is not None)
