"""What is said about a simulated matchup."""

from collections.abc import Sequence

from rich.text import Text

from minmaxer.files.messages import Words, printable
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.model import Deck, Matchup
from minmaxer.games.tyrant.picture.drawing import deck_svg, results_svg
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import TURNS
from minmaxer.games.tyrant.simulation import Simulation
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import count
from minmaxer.search.estimates import Estimate

OUTCOMES = (terms.WIN, terms.STALL, terms.LOSS)
MOST_BARS = 40


def name_of(deck: Deck) -> str:
    return deck.name or printable(f"{deck.commander.name}'s deck")


def score_report(
    matchup: Matchup, simulation: Simulation, seed: int, log: Sequence[str], notes: Sequence[Words]
) -> Report:
    overall, several = simulation.estimates, len(matchup.player.decks) > 1
    rows = [
        (
            f"{name_of(own)} v {name_of(other)}" if several else name_of(other),
            weight,
            overall.of_pair(pair),
        )
        for pair, (own, other, weight) in enumerate(matchup.pairs)
    ]
    if len(rows) > 1:
        rows.append(("All", 1, overall))
    bars = [(name, [each.mean(x) for x in OUTCOMES]) for name, _, each in rows[-MOST_BARS:]]
    deck = matchup.player.decks[0][0]
    listed = Text(printable(", ".join(card.name for card in deck.fixed)))
    pictures = [
        Picture("Win, stall and loss", results_svg(bars)),
        Picture("Your first deck" if several else "Your deck", deck_svg(deck.fixed), listed),
    ]
    blocks: list[Block] = [_results(rows), *(Gallery([each]) for each in pictures)]
    if log:
        blocks.append(Listing("The first battle", log))

    score, wins = overall.score(), overall.rate(terms.WIN)
    sureness = (
        "exactly"
        if score.reported_error is None
        else f"(95% sure: {score.low:.2f} to {score.high:.2f})"
    )
    headline = f"Wins {wins.value:.2%}. The {matchup.mode} score is {score.value:.2f} {sureness}."
    footer = (
        f"{count(overall.battles, 'battle')} in {simulation.seconds:.1f} s, seed {seed}. "
        f"{('You move', 'The enemy moves')[matchup.first_mover]} first. "
        f"The mean battle takes {overall.mean(TURNS):.1f} turns."
        f"{' Stopped early.' if simulation.interrupted else ''}"
    )
    return Report("Tyrant Unleashed", headline, blocks, notes, footer)


def _results(rows: Sequence[tuple[str, float, Estimates]]) -> Table:
    return Table(
        "Results",
        ("Enemy", "Weight", "Win %", "Stall %", "Loss %", "Score"),
        [
            (
                name,
                f"{weight:.0%}" if weight >= 0.1 else f"{weight:.1%}",
                *(with_margin(each.rate(outcome), 100) for outcome in OUTCOMES),
                with_margin(each.score(), 1),
            )
            for name, weight, each in rows
        ],
        caption="Each \u00b1 covers the 95% confidence interval.",
        figures=True,
    )


def with_margin(estimate: Estimate, scale: float) -> str:
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return f"{estimate.value * scale:.2f}" + (f" \u00b1{margin * scale:.2f}" if margin else "")
