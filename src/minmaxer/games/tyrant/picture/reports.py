"""What is said about a simulated matchup."""

from collections.abc import Sequence

from rich.text import Text

from minmaxer.files.messages import Words, either, printable, say
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.matrix import Matrix, matrix_of
from minmaxer.games.tyrant.model import Matchup, name_of
from minmaxer.games.tyrant.picture.drawing import deck_svg, results_svg
from minmaxer.games.tyrant.picture.matrix_drawing import heatmap_svg
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import TURNS
from minmaxer.games.tyrant.simulation import Simulation
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import count
from minmaxer.search.estimates import Estimate

OUTCOMES = (terms.WIN, terms.STALL, terms.LOSS)
MOST_BARS = 40
_MANY_STALLS = 0.2
_MOST_TERMINAL_ENEMIES = 6


def score_report(
    matchup: Matchup, simulation: Simulation, seed: int, log: Sequence[str], notes: Sequence[Words]
) -> Report:
    overall, matrix = simulation.estimates, matrix_of(matchup, simulation.estimates)
    several = len(matrix.decks) > 1
    blocks = _matrix_blocks(matrix) if several else _deck_blocks(matchup, overall)
    if log:
        blocks.append(Listing("The first battle", log))

    score, wins = overall.score(), overall.rate(terms.WIN)
    sureness = (
        "exactly"
        if score.reported_error is None
        else f"(95% sure: {score.low:.2f} to {score.high:.2f})"
    )
    headline = f"Wins {wins.value:.2%}. The {matchup.mode} score is {score.value:.2f} {sureness}."
    if several:
        leaders = _leaders(matrix, matchup.mode)
        headline = f"{leaders} The mean of all decks is {score.value:.2f} {sureness}."
        if (stalls := overall.mean(terms.STALL)) > _MANY_STALLS:
            notes = [f"{stalls:.0%} of the battles reach the turn limit, and stall.", *notes]
    footer = (
        f"{count(overall.battles, 'battle')} in {simulation.seconds:.1f} s, seed {seed}. "
        f"{('You move', 'The enemy moves')[matchup.first_mover]} first. "
        f"The mean battle takes {overall.mean(TURNS):.1f} turns."
        f"{' Stopped early.' if simulation.interrupted else ''}"
    )
    return Report("Tyrant Unleashed", headline, blocks, notes, footer)


def _leaders(matrix: Matrix, mode: str) -> str:
    best = max(matrix.totals, key=lambda each: each.value)
    tied = [
        x for x, total in zip(matrix.decks, matrix.totals, strict=True) if total.high >= best.low
    ]
    told = f"a {mode} score of {with_margin(best, 1)}"
    if len(tied) == 1:
        return f"Of {len(matrix.decks)} decks, {tied[0]} does best, with {told}."
    names = " and ".join(tied) if len(tied) == 2 else f"{len(tied)} decks"
    return f"Of {len(matrix.decks)}, {names} cannot be told apart at the top, near {told}."


def _deck_blocks(matchup: Matchup, overall: Estimates) -> list[Block]:
    rows = [
        (name_of(other), weight, overall.of_pair(pair))
        for pair, (_, other, weight) in enumerate(matchup.pairs)
    ]
    if len(rows) > 1:
        rows.append(("All", 1, overall))
    bars = [(name, [each.mean(x) for x in OUTCOMES]) for name, _, each in rows[-MOST_BARS:]]
    deck = matchup.player.decks[0][0]
    listed = Text(printable(", ".join(card.name for card in deck.fixed)))
    pictures = [
        Picture("Win, stall and loss", results_svg(bars)),
        Picture("Your deck", deck_svg(deck.fixed), listed),
    ]
    return [_results(rows), *(Gallery([each]) for each in pictures)]


def _matrix_blocks(matrix: Matrix) -> list[Block]:
    """The best deck first."""
    ranking = sorted(range(len(matrix.decks)), key=lambda row: -matrix.totals[row].value)
    rows = [
        (
            matrix.decks[row],
            with_margin(matrix.totals[row], 1),
            *(f"{each.value:.1f}" for each in matrix.scores[row]),
        )
        for row in ranking
    ]
    widest = max(x.high - x.low for row in matrix.scores for x in row) / 2
    caption: Words = (
        f"\u00b1 covers the 95% confidence interval. For one pair that is up to {widest:.1f}."
    )
    fits = len(matrix.enemies) <= _MOST_TERMINAL_ENEMIES
    if not fits:
        caption = say(
            "{caption} {more}",
            caption=caption,
            more=either("{--html} and {--csv} have each pair.", ""),
        )
    header = ("Deck", "Total", *matrix.enemies)
    table = Table("Scores", header, rows, caption, True, terminal_columns=None if fits else 2)
    return [Gallery([Picture("Each deck against each enemy", heatmap_svg(matrix, ranking))]), table]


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
