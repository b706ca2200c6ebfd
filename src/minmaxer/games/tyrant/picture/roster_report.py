"""What is said about a guild's decks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from minmaxer.files.messages import Words, printable
from minmaxer.games.tyrant.building.stock import Step
from minmaxer.games.tyrant.guild.progress import Side
from minmaxer.games.tyrant.model import Deck
from minmaxer.games.tyrant.picture.drawing import values_svg
from minmaxer.games.tyrant.picture.search_report import listed
from minmaxer.games.tyrant.picture.words import price_of
from minmaxer.report.content import Block, Gallery, Picture, Report, Table
from minmaxer.report.figures import count
from minmaxer.search.estimates import Z_95, Estimate

_NAMES = {"attack": "attack", "defense": "defence"}


@dataclass(frozen=True)
class Entry:
    """A member's deck for one side."""

    deck: Deck
    written: str
    score: Estimate
    steps: Sequence[Step]


@dataclass(frozen=True)
class Listed:
    """A roster's decks, by side and member, and how they were found."""

    entries: Mapping[Side, Mapping[str, Entry]]
    modes: Mapping[Side, str]
    notes: Sequence[Words]
    seed: int
    battles: int
    seconds: float


def roster_report(roster: Listed) -> Report:
    sides = {side: entries for side, entries in roster.entries.items() if entries}
    first = next(iter(sides.values()))
    names = sorted(first, key=lambda name: -first[name].score.value)
    rows = [
        (
            name if number == 0 else "",
            _NAMES[side].capitalize(),
            f"{entries[name].score.value:.1f} \u00b1{Z_95 * entries[name].score.error:.1f}",
            _deck_words(entries[name]),
        )
        for name in names
        for number, (side, entries) in enumerate(sides.items())
        if name in entries
    ]
    modes = " and ".join(roster.modes[side] for side in sides)
    caption = f"The scores are those of {modes}, from fresh battles. \u00b1 is 95% sure."
    table = Table(
        "The members' decks", ("Member", "For", "Score", "Deck"), rows, caption, wraps=True
    )
    pictures = [
        Picture(
            f"Scores in {_NAMES[side]}",
            values_svg(
                [(name, x.score.value, Z_95 * x.score.error) for name, x in entries.items()],
                f"Each member's score in {_NAMES[side]}",
            ),
        )
        for side, entries in sides.items()
    ]
    blocks: list[Block] = [table, Gallery(pictures)]
    means = " and ".join(
        f"{sum(x.score.value for x in entries.values()) / len(entries):.1f} in {_NAMES[side]}"
        + (f" (of the {len(entries)} who have one so far)" if len(entries) < len(names) else "")
        for side, entries in sides.items()
    )
    headline = f"Decks for {count(len(names), 'member')}. On average they score {means}."
    footer = f"Seed {roster.seed}: {count(roster.battles, 'battle')} in {roster.seconds:.1f} s."
    return Report("Tyrant Unleashed", headline, blocks, roster.notes, footer)


def _deck_words(entry: Entry) -> str:
    told = listed(entry.deck.without_forts)
    if entry.steps:
        sp, shards = sum(x.sp for x in entry.steps), sum(x.shards for x in entry.steps)
        told += f" (to be built for {price_of(sp, shards)})"
    return printable(told)
