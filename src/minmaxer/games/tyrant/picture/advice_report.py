"""What is said about the cards to get next."""

from collections.abc import Sequence
from dataclasses import dataclass

from minmaxer.files.messages import Words, printable
from minmaxer.games.tyrant.advice.candidates import Candidate
from minmaxer.games.tyrant.advice.verdicts import Option, Rung
from minmaxer.games.tyrant.building.stock import Step
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.picture.drawing import curve_svg, deck_svg
from minmaxer.games.tyrant.picture.search_report import listed, signed, steps_table
from minmaxer.games.tyrant.picture.words import price_of
from minmaxer.games.tyrant.setting import Setting
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import count
from minmaxer.search.estimates import Estimate

_MOST_IN_TERMINAL = 15


@dataclass(frozen=True)
class Advised:
    """All that the advice has. The first rung of the curve is the best deck as things are."""

    setting: Setting
    score: Estimate
    options: Sequence[Option]
    curve: Sequence[Rung]
    unused: Sequence[Card]
    notes: Sequence[Words]


def advice_report(advised: Advised) -> Report:
    base, options, written = advised.curve[0].deck, advised.options, advised.setting.written
    helpful, blocks = [each for each in options if each.helps], list[Block]()
    if helpful:
        best = helpful[0]
        blocks.append(_options_table("What to get next", helpful, base))
        if best.candidate.steps:
            blocks.append(steps_table(best.candidate.steps, "How to make the first of them"))
        blocks.append(Listing("The deck with it", [printable(written(best.deck))]))
        cards = deck_svg(best.deck.fixed, best.deck.changes_from(base)[1])
        blocks.append(Gallery([Picture("Its cards", cards)]))
    if advised.curve[-1].cost:
        points = [(each.cost, advised.score.value + each.gain.value) for each in advised.curve]
        blocks.append(Gallery([Picture("The best score for your SP", curve_svg(points))]))
        blocks.append(_curve_table(advised))
    blocks.append(Listing("The best deck as things are", [printable(written(base))]))
    if others := options[len(helpful) :]:
        blocks.append(_options_table("No sure gain was found for these", others, base, 3))
    if advised.unused:
        blocks.append(_unused_table(advised.unused))
    return Report("Tyrant Unleashed", _headline(advised, helpful), blocks, advised.notes)


def what_to_do(candidate: Candidate) -> str:
    card, offer, steps = candidate.card, candidate.offer, candidate.steps
    actions = {step.action for step in steps}
    if offer and not steps:
        return f"Buy {card.name}."
    if "reset" in actions:
        told = f"reset {steps[0].ingredients[0][0].name} and build {card.name}"
    elif "fuse" in actions:
        told = f"fuse {card.name} from {listed(_used_up(steps))}"
    else:
        told = f"upgrade {listed(_used_up(steps))} to {card.name}"
    told = f"buy {offer.card.name}, and {told}" if offer else told
    return f"{told[0].upper()}{told[1:]}."


def _used_up(steps: Sequence[Step]) -> list[Card]:
    cards = [x for step in steps for x, each in step.ingredients for _ in range(each * step.copies)]
    for step in steps[:-1]:
        for _ in range(step.copies):
            cards.remove(step.card)
    return sorted(cards, key=lambda card: card.id)


def _headline(advised: Advised, helpful: Sequence[Option]) -> str:
    told = f"The best deck from the cards that you have scores {advised.score.value:.1f}."
    if not advised.options:
        return f"{told} There is nothing within reach to upgrade, fuse or buy."
    if not helpful:
        tried = count(len(advised.options), "card")
        return f"{told} Of the {tried} within reach, none was found to add to that."
    best, most = helpful[0], max(helpful, key=lambda each: each.gain.value)
    told += f" Get {best.candidate.card.name} first: {_bargain(best)}."
    if most is not best:
        told += f" {most.candidate.card.name} adds the most: {_bargain(most)}."
    return printable(told)


def _bargain(option: Option) -> str:
    candidate = option.candidate
    if candidate.offer and not candidate.cost:
        return f"{option.gain.value:+.1f} points"
    return f"{option.gain.value:+.1f} points for {price_of(candidate.cost, candidate.shards)}"


def _options_table(
    title: str, options: Sequence[Option], base: Deck, most: int = _MOST_IN_TERMINAL
) -> Table:
    rows = []
    for option in options:
        candidate, (removed, added) = option.candidate, option.deck.changes_from(base)
        has_rate = option.helps and candidate.has_price and candidate.cost
        rate = f"{100 * option.gain.value / candidate.cost:.2f}" if has_rate else ""
        price = price_of(candidate.cost, candidate.shards)
        if candidate.offer and not candidate.cost:
            price = "no price given"
        what = printable(what_to_do(candidate))
        changes = f"Put in {listed(added)}" + (f" for {listed(removed)}." if removed else ".")
        rows.append((what, signed(option.gain), price, rate, changes))
    header = ("Do", "Points", "Cost", "For 100 SP", "In the best deck")
    caption = "Each is on its own, and they may need the same ingredients. \u00b1 is 95% sure."
    return Table(
        title,
        header,
        rows,
        caption,
        terminal_columns=4 if options[0].helps else 3,
        terminal_rows=most if len(rows) > most else None,
        wraps=True,
    )


def _curve_table(advised: Advised) -> Table:
    rows = []
    for rung in advised.curve:
        used_up = {card for step in rung.steps for card, _ in step.ingredients}
        made = [x.card for x in rung.steps for _ in range(x.copies) if x.card not in used_up]
        price = price_of(rung.cost, sum(step.shards for step in rung.steps))
        score = f"{advised.score.value + rung.gain.value:.1f}"
        gain = signed(rung.gain) if rung.steps else ""
        rows.append(
            (listed(made) or "Nothing", price, score, gain, listed(rung.deck.without_forts))
        )
    header = ("Build", "Cost", "Score", "Points", "The deck")
    return Table("What each fund buys", header, rows, terminal_columns=4, wraps=True)


def _unused_table(cards: Sequence[Card]) -> Table:
    caption = (
        "None is in a good deck, or goes into a card of one. That holds for this enemy and mode: "
        "against others, or beside cards that you get later, they may be of use."
    )
    title = f"{count(len(cards), 'card')} that no good deck uses"
    return Table(title, ("Cards",), [(listed(cards),)], caption, wraps=True)
