"""The shorter plans and the trade-offs, as choices for the player."""

from collections.abc import Sequence

from minmaxer.files.messages import either, say
from minmaxer.games.cogs.objectives import MAIN_STATS, Objective
from minmaxer.games.cogs.picture.words import SHORT_NAMES, changes_in_words
from minmaxer.games.cogs.proposal import Offer
from minmaxer.games.cogs.totals import Totals
from minmaxer.report.content import Table
from minmaxer.report.figures import change, count, figure
from minmaxer.report.scatter import Dot, Scatter, scatter_of

SHORTER, FRONT = "Gain for the number of swaps", "Trade-offs"
_CHANGES = ("Build", "Flaggy", "EXP")


def offer_in_words(given: Totals, offer: Offer) -> str:
    if not offer.is_from_save:
        return ", ".join(f"{SHORT_NAMES[x]} {figure(offer.totals.stat(x), 4)}" for x in MAIN_STATS)
    return f"{count(len(offer.plan.swaps), 'swap')}: {changes_in_words(given, offer.totals)}"


def ladder_chart(
    objective: Objective, given: Totals, offers: Sequence[Offer]
) -> tuple[Table, Scatter]:
    """The last offer is the whole plan."""
    was = objective.score(given)
    scores = [objective.score(offer.totals) for offer in offers]
    rows = [
        (
            str(len(offer.plan.swaps)),
            change(was, score),
            f"{(score - was) / (scores[-1] - was):.0%}" if scores[-1] > was * (1 + 1e-5) else "",
            *_changes(given, offer),
        )
        for offer, score in zip(offers, scores, strict=True)
    ]
    caption = either(
        "The best plan of each length. To see one, use {--max-swaps} or {--html}.",
        "Each dot is the best plan of its length.",
    )
    table = Table(
        SHORTER, ("Swaps", "Score", "Of the gain", *_CHANGES), rows, caption, figures=True
    )
    heights = [100 * (score / was - 1) if was else score for score in scores]
    dots = [
        Dot(len(offer.plan.swaps), height, offer_in_words(given, offer))
        for offer, height in zip(offers, heights, strict=True)
    ]
    up = ("Gain in score", "{:+.4g}%") if was else ("Score", "{:.3g}")
    return table, scatter_of(("Swaps", "{:g}"), up, dots, Dot(0, 0, "Your board now"))


def front_chart(given: Totals, offers: Sequence[Offer]) -> tuple[Table, Scatter]:
    is_save = offers[0].is_from_save
    if is_save:
        header = ("Swaps", *_CHANGES)
        rows = [(str(len(offer.plan.swaps)), *_changes(given, offer)) for offer in offers]
    else:
        header = ("Board", *_CHANGES)
        rows = [
            (str(number), *(figure(offer.totals.stat(x)) for x in MAIN_STATS))
            for number, offer in enumerate(offers, 1)
        ]
    caption = say(
        "Whatever the objective, no board here beats another in all three.{how}",
        how=either(" To see one and its plan, use {--html}.", ""),
    )

    # Without an EXP rate, as in most CSV files, the chart has flaggy rate in its place.
    has_exp = any(offer.totals.player_exp for offer in offers)
    up, size = ("player_exp", "flaggy") if has_exp else ("flaggy", "player_exp")
    is_relative = is_save and given.build > 0 and given.stat(up) > 0

    def dot(totals: Totals, label: str) -> Dot:
        x, y = (
            100 * (totals.stat(stat) / given.stat(stat) - 1) if is_relative else totals.stat(stat)
            for stat in ("build", up)
        )
        return Dot(x, y, label, totals.stat(size))

    form = "{:+.4g}%" if is_relative else "{:.3g}"
    dots = [dot(offer.totals, offer_in_words(given, offer)) for offer in offers]
    name = "EXP (a larger dot has more flaggy)" if has_exp else "Flaggy rate"
    now = dot(given, "Your board now") if is_save else None
    scatter = scatter_of(("Build rate", form), (name, form), dots, now)
    return Table(FRONT, header, rows, caption, figures=True), scatter


def _changes(given: Totals, offer: Offer) -> list[str]:
    return [change(given.stat(stat), offer.totals.stat(stat)) for stat in MAIN_STATS]
