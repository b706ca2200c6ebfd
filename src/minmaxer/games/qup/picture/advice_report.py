"""What is said of the next points and of the items on offer."""

from collections.abc import Mapping, Sequence
from typing import Any

from minmaxer.files.messages import Words, say
from minmaxer.games.qup.model import Build
from minmaxer.games.qup.picture.reports import LABELS, LOST, range_words, steps_table, told
from minmaxer.report.content import Block, Listing, Report, Table
from minmaxer.report.figures import count, figure
from minmaxer.search.estimates import Z_95, Estimate

_IN_THE_TERMINAL = 10
_WORTH_TELLING = 0.005  # of a share


def helps(option: Mapping[str, Any]) -> bool:
    if "share_gain" in option:
        return bool(option["share_gain"] > _WORTH_TELLING)
    return bool(option["gain"] > Z_95 * option["gain_error"])


def gain_words(option: Mapping[str, Any]) -> str:
    gain = Estimate(option["gain"], option["gain_error"])
    words = f"{'+' if gain.value >= 0 else ''}{told(gain, 3)}"
    if option.get("share", 0) > option.get("share_gain", 0):
        rise = option["share_gain"] / (option["share"] - option["share_gain"])
        return f"{words} as the rules are usually read, and {rise:+.1%} in the worst case"
    return words


def price_words(option: Mapping[str, Any], before: Mapping[str, float]) -> str:
    """Its moves, and the XP or gold that they lose."""
    moves = sum(step["kind"] == "move" for step in option["steps"])
    return "; ".join([count(moves, "move") if moves else "no move", *_losses(option, before)])


def _losses(option: Mapping[str, Any], before: Mapping[str, float]) -> list[str]:
    return [
        f"{label} falls from {figure(before[name], 3)} to {figure(option[name], 3)}"
        for name, label in (("xp", "XP"), ("gold", "gold"))
        if option[name] < (1 - LOST) * before[name]
    ]


def advice_report(
    given: Build, score: Estimate, details: Mapping[str, Any], notes: Sequence[Words]
) -> Report:
    options, label = details["options"], LABELS[details["objective"]]
    helpful = [each for each in options if helps(each)]
    headline = "No single point or item was found to add anything."
    if helpful:
        headline = f"{helpful[0]['what']} That is {gain_words(helpful[0])}."
        if details["gain_range"]:
            low, high = (figure(each, 3) for each in details["gain_range"])
            headline = f"{headline} Over the doubtful rules, the gain runs from {low} to {high}."
        if losses := _losses(helpful[0], details["before"]):
            headline = f"{headline} With its moves, {' and '.join(losses)}."
            notes = [say("{--min-xp} and {--min-gold} set floors."), *notes]
    rows = [
        (each["what"], gain_words(each), price_words(each, details["before"])) for each in helpful
    ]
    own = figure(details["before"]["score"], 4)
    caption = (
        f"{label} is {own} on your grid, and {told(score)} with the best layout for what you "
        f"have. The gains come on top of that. {range_words(details)}"
    )
    header = ("", "Gain", "From your grid")
    blocks: list[Block] = [
        Table(
            "What to get", header, rows, caption.strip(), terminal_rows=_IN_THE_TERMINAL, wraps=True
        )
    ]
    if helpful:
        blocks.append(steps_table(helpful[0]["steps"], "The steps for the first"))
        if "export" in helpful[0]:
            blocks.append(Listing("To import into the game", [helpful[0]["export"]]))
    if idle := len(options) - len(helpful):
        notes = [*notes, f"{count(idle, 'other option')} added nothing that could be measured."]
    return Report(f"Q-UP, {given.catalogue.name}: what to get next", headline, blocks, notes)
