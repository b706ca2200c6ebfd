"""What is said about a deck that a search found."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from minmaxer.files.messages import printable
from minmaxer.games.tyrant.building.stock import Step
from minmaxer.games.tyrant.building.verdict import Verdict
from minmaxer.games.tyrant.model import Card, Deck, name_of
from minmaxer.games.tyrant.picture.drawing import deck_svg, results_svg, values_svg
from minmaxer.games.tyrant.picture.reports import MOST_BARS, OUTCOMES, with_margin
from minmaxer.games.tyrant.picture.words import price_of
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import count
from minmaxer.search.estimates import Z_95, Estimate


def search_report(setting: Setting, verdict: Verdict) -> Report:
    after, matchup = verdict.simulation.estimates, setting.matchup
    removed, added = verdict.changes
    written = setting.written(verdict.deck)
    lost = [(card.name, gap.value, Z_95 * gap.error) for card, gap in verdict.contributions]
    bars = [
        (name_of(enemy), [after.of_pair(pair).mean(outcome) for outcome in OUTCOMES])
        for pair, (_, enemy, _) in enumerate(matchup.pairs[:MOST_BARS])
    ]
    lines = [f"{sign} {listed(x)}" for sign, x in (("Out:", removed), ("In: ", added)) if x]
    if verdict.deck.fortresses:
        lines.append(f"Fortresses: {listed(verdict.deck.fortresses)}")
    blocks: list[Block] = [
        Listing("The deck", [printable(written), "", *lines] if lines else [printable(written)]),
        Gallery([Picture("Its cards", deck_svg(verdict.deck.fixed, added))]),
        *([steps_table(verdict.steps)] if verdict.steps else []),
        Gallery(
            [
                Picture("Win, stall and loss", results_svg(bars)),
                Picture(
                    "Points lost without one copy",
                    values_svg(lost, "What each card contributes"),
                    _lost(verdict),
                ),
            ]
        ),
        _gauntlet(setting, verdict),
        *([_ties(verdict)] if verdict.ties else []),
    ]
    score = after.score()
    sureness = f"95% sure: {score.low:.2f} to {score.high:.2f}" if score.error else "exactly"
    headline = (
        f"The {matchup.mode} score is {score.value:.2f} "
        f"({sureness}, from {count(after.battles, 'fresh battle')}). "
    )
    if verdict.given is None:
        headline += f"It costs {verdict.cost:,} SP." if verdict.cost else ""
    elif verdict.before is after:
        headline += "No better deck than yours was found."
    else:
        headline += f"That is {signed(verdict.gain)} on your deck's "
        headline += f"{verdict.before.score().value:.2f}"
        headline += f", for {verdict.cost:,} SP." if verdict.cost else "."
    return Report(
        "Tyrant Unleashed", headline.strip(), blocks, [*setting.warnings, *verdict.simulation.notes]
    )


def listed(cards: Sequence[Card]) -> str:
    runs = [(card, len(list(copies))) for card, copies in groupby(cards)]
    return printable(
        ", ".join(f"{card.name} #{copies}" if copies > 1 else card.name for card, copies in runs)
    )


def signed(gap: Estimate) -> str:
    return f"{gap.value:+.2f}" + (f" \u00b1{Z_95 * gap.error:.2f}" if gap.error else "")


def _lost(verdict: Verdict) -> Text:
    ranked = sorted(verdict.contributions, key=lambda each: -each[1].value)
    return Text("\n".join(f"{signed(gap):>13}  {printable(card.name)}" for card, gap in ranked))


def steps_table(steps: Sequence[Step], title: str = "What to build") -> Table:
    rows, cost = [], sum(step.sp for step in steps)
    for step in steps:
        parts = " + ".join(listed([card] * each) for card, each in step.ingredients)
        action = step.action.capitalize()
        if step.copies > 1:
            action += f" {step.copies} x"
        price = price_of(step.sp, step.shards)
        rows.append((action, parts, printable(step.card.name), price))
    whole = price_of(cost, sum(step.shards for step in steps))
    caption = f"{whole} in all. A name without a level means the top one."
    return Table(title, ("Do", "From", "Into", "Cost"), rows, caption, steps=True)


def _gauntlet(setting: Setting, verdict: Verdict) -> Table:
    after, before = verdict.simulation.estimates, verdict.before
    rows = [
        (name_of(enemy), weight, after.of_pair(pair), before.of_pair(pair))
        for pair, (_, enemy, weight) in enumerate(setting.matchup.pairs)
    ]
    if len(rows) > 1:
        rows.append(("All", 1, after, before))
    return Table(
        "Results",
        ("Enemy", "Weight", "Win %", "Score", "Score before")[: 5 if verdict.given else 4],
        [
            (
                name,
                f"{weight:.0%}" if weight >= 0.1 else f"{weight:.1%}",
                with_margin(new.rate(terms.WIN), 100),
                *(
                    with_margin(each.score(), 1)
                    for each in ((new, old) if verdict.given else (new,))
                ),
            )
            for name, weight, new, old in rows
        ],
        caption="Each \u00b1 covers the 95% confidence interval.",
        figures=True,
    )


def _ties(verdict: Verdict) -> Table:
    def row(deck: Deck, gap: Estimate) -> tuple[str, ...]:
        removed, added = deck.changes_from(verdict.deck)
        if not (removed or added):
            return signed(gap), "", f"Another order: {listed(deck.cards)}"
        return signed(gap), listed(removed), listed(added)

    return Table(
        "Decks that are tied with it",
        ("Points", "Take out", "Put in"),
        [row(*tie) for tie in verdict.ties],
        caption="The battles cannot tell that these are worse.",
    )
