"""A deck that was scored or found, as the page shows it."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.decks import cards_from
from minmaxer.games.tyrant.narration import narrate
from minmaxer.games.tyrant.picture.words import price_of
from minmaxer.games.tyrant.setting import Setting
from minmaxer.run.result import Result
from minmaxer.search.estimates import Z_95
from minmaxer.web.screens.base import charts_of
from minmaxer.web.screens.tyrant_cards import (
    LEADERS,
    MOST_ENEMIES,
    CardView,
    card_view,
    leading_role,
)
from minmaxer.web.views import Shown, Total


class Bar(Struct):
    """Win, stall and loss against one enemy."""

    name: str
    rates: tuple[float, float, float]


class TyrantDetail(Struct):
    """A deck, how it does, and the steps to it."""

    written: str
    deck: list[str]
    cards: dict[str, CardView]
    added: list[str]
    worth: dict[str, str]  # the points that are lost without one copy
    steps: list[str]
    bars: list[Bar]
    log: list[str]


def show_deck(result: Result, setting: Setting, is_ordered: bool, shown: Shown) -> None:
    """`setting` has the result's deck in it."""
    details, written = result.details, result.solution["deck"]
    cards = cards_from(written, setting.catalogue)
    names = list(map(setting.catalogue.written, cards))
    low, high = details["intervals"]["score"]
    score = Total(
        "Score",
        f"{result.score:.1f} \u00b1{max(0.1, (high - low) / 2):.1f}"
        if result.error
        else f"{result.score:.1f}",
    )
    is_changed = any(details.get(key) for key in ("added", "removed", "gain"))
    shown.headline = _headline(result, is_changed)
    if is_changed:
        before, gain = details["start"]["score"], details["gain"]
        score.before, score.share = f"{before:.1f}", gain / max(abs(before), 1)
        score.change = f"{gain:+.1f} points".replace("-", "\u2212")
    rates = {"Wins": "win", "Stalls": "stall", "Losses": "loss"}
    shown.totals = [score, *(Total(x, f"{details[y]:.1%}") for x, y in rates.items())]
    ties = [x for x in shown.blocks if x.title in ("Results", "Decks that are tied with it")]
    shown.blocks = [*ties, *charts_of(shown)]
    shown.detail = TyrantDetail(
        written,
        names,
        dict(zip(names, map(card_view, cards), strict=True)),
        details.get("added", []),
        {
            each["card"]: _worth(each["points"], Z_95 * each["error"])
            for each in details.get("contributions", [])
        },
        _steps(result, setting.catalogue, is_ordered),
        [
            Bar(each["enemy"], (each["win"], each["stall"], each["loss"]))
            for each in details["gauntlet"][:MOST_ENEMIES]
        ],
        narrate(setting.pairings, details["seed"]),
    )


def _worth(points: float, margin: float) -> str:
    return f"{points:.1f} \u00b1{margin:.1f}" if points > max(margin, 0.05) else "next to nothing"


def _headline(result: Result, is_changed: bool) -> str:
    details = result.details
    told = f"wins {details['win']:.1%} of its battles"
    if details["mode"] not in ("win", "pvp"):
        told += f", and scores {result.score:.1f} in this mode"
    if result.search is None:
        return f"Your deck {told}."
    cost = f", for {details['cost']:,} SP" if details["cost"] else ""
    if details["start"] is None:
        return f"This deck {told}{cost}."
    if not is_changed:
        return f"No better deck was found. Yours {told}."
    return f"This deck {told}: {details['gain']:+.1f} points on yours{cost}."


def _steps(result: Result, catalogue: Catalogue, is_ordered: bool) -> list[str]:
    details = result.details
    steps = list(building_steps(details.get("build", [])))
    steps += changing_steps(details.get("removed", []), details.get("added", []), catalogue)
    if is_ordered and details.get("start") and details["start"]["deck"] != result.solution["deck"]:
        steps.append("Play the cards in the order in which they are shown.")
    return steps


def building_steps(build: list[dict[str, Any]]) -> Iterator[str]:
    for step in build:
        parts = " and ".join(x if y == 1 else f"{y} \u00d7 {x}" for x, y in step["from"].items())
        times = f", {step['copies']} times" if step["copies"] > 1 else ""
        shards = step.get("shards", 0)
        cost = f" ({price_of(step['sp'], shards)})" if step["sp"] or shards else ""
        yield f"{step['action'].capitalize()} {parts} into {step['card']}{times}{cost}."


def changing_steps(removed: list[str], added: list[str], catalogue: Catalogue) -> Iterator[str]:
    for role in (*LEADERS, None):
        going, coming = (
            [name for name in names if leading_role(name, catalogue) == role]
            for names in (removed, added)
        )
        for (out, new), copies in Counter(zip_longest(going, coming)).items():
            told = f"Replace {out} with {new}" if new else f"Take out {out}"
            told = told if out else f"Put in {new}"
            yield f"{told}, {copies} times." if copies > 1 else f"{told}."
