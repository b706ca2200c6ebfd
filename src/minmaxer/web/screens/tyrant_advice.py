"""The cards to get next, as the page shows them."""

from collections import Counter
from typing import Any

from msgspec import Struct

from minmaxer.games.tyrant.formats.decks import cards_from
from minmaxer.games.tyrant.picture.words import price_of
from minmaxer.games.tyrant.setting import Setting
from minmaxer.report.scatter import Dot, scatter_of
from minmaxer.run.result import Result
from minmaxer.search.estimates import Z_95
from minmaxer.web.screens.tyrant_answer import building_steps, changing_steps
from minmaxer.web.screens.tyrant_cards import CardView, card_view
from minmaxer.web.views import Shown, TableBlock

_MOST_OPTIONS = 8


class DeckPlan(Struct):
    """What to get, and the way from the player's deck to the one that uses it."""

    what: str
    gain: str
    cost: str
    written: str
    deck: list[str]
    added: list[str]
    steps: list[str]


class CardAdviceDetail(Struct):
    """The plans of the options, then those of the curve, whose first costs nothing."""

    plans: list[DeckPlan]
    options: int
    curve: Any  # a `Scatter`, if any fund helps
    cards: dict[str, CardView]


def show_advice(result: Result, given: list[str], setting: Setting, shown: Shown) -> None:
    catalogue, details, cards = setting.catalogue, result.details, dict[str, CardView]()
    before = Counter(map(catalogue.written, cards_from(",".join(given), catalogue)))

    def plan_of(what: str, told: dict[str, Any], cost: int) -> DeckPlan:
        deck = cards_from(told["deck"], catalogue)
        names = list(map(catalogue.written, deck))
        cards.update(zip(names, map(card_view, deck), strict=True))
        removed, added = (
            list((before - Counter(names)).elements()),
            list((Counter(names) - before).elements()),
        )
        steps = [f"Buy {told['buy']}."] if told.get("buy") else []
        steps += building_steps(told["build"])
        steps += changing_steps(removed, added, catalogue) if given else []
        gain = f"{told['gain']:+.1f} \u00b1{max(0.1, Z_95 * told['gain_error']):.1f} points"
        price = (
            price_of(cost, told["shards"]) if cost or not told.get("buy") else "No price was given"
        )
        return DeckPlan(
            what,
            gain if told["gain"] else "",
            price,
            told["deck"],
            names,
            added if given else [],
            steps,
        )

    helpful = [x for x in details["options"] if x["gain"] > Z_95 * x["gain_error"]][:_MOST_OPTIONS]
    plans = [plan_of(each["what"], each, each["cost"]) for each in helpful]
    dots = []
    for rung in details["curve"]:
        price = price_of(rung["fund"], rung["shards"])
        what = f"The best deck for {price}" if rung["build"] else "The best deck as things are"
        plans.append(plan_of(f"{what} scores {rung['score']:.1f}.", rung, rung["fund"]))
        dots.append(Dot(rung["fund"], rung["score"], plans[-1].what))
    curve = scatter_of(("SP", "{:,.0f}"), ("Score", "{:.1f}"), dots, None) if dots[-1].x else None
    shown.detail = CardAdviceDetail(plans, len(helpful), curve, cards)
    shown.blocks = [x for x in shown.blocks if isinstance(x, TableBlock) and "Into" not in x.header]
