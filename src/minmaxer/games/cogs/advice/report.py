"""What is said about the changes that a player could make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from minmaxer.files.messages import Words, say
from minmaxer.games.cogs.advice.options import Option
from minmaxer.games.cogs.model import Layout, place_name
from minmaxer.games.cogs.picture.drawing import board_svg, legend_html
from minmaxer.games.cogs.picture.reports import TITLE, spare_tables, whereabouts
from minmaxer.games.cogs.picture.words import listed, stats_of
from minmaxer.games.cogs.setting import Setting
from minmaxer.games.cogs.totals import totals_of
from minmaxer.report.content import Block, Gallery, Picture, Report, Table
from minmaxer.report.figures import change, figure

NEXT, SLOTS_TO_UNLOCK = "What to do next", "Slots to unlock"
_DAY, _YEAR = 24, 24 * 365  # hours
_WORTH_IT = 0.001  # of the score
_IN_TERMINAL = 12  # rows of a long table


@dataclass(frozen=True)
class Advised:
    """All that `advise` found. Cogs are indexes into the workshop's."""

    setting: Setting
    best: Layout
    options: Sequence[Option]
    flags: Sequence[int]  # the slots that they should stand on
    worths: Sequence[tuple[int, float]]
    deletable: Sequence[int]
    unused: Sequence[int]
    notes: Sequence[Words]


def advice_report(advised: Advised) -> Report:
    workshop, objective = advised.setting.workshop, advised.setting.objective
    score = objective.score(totals_of(workshop, advised.best))
    blocks: list[Block] = [*_next(advised, score), *_slots(advised, score)]
    if advised.flags and workshop.from_save:
        svg = board_svg(workshop, workshop.layout, advised.flags)
        title = "Your board, with the slots for your flags marked"
        blocks.append(Gallery([Picture(title, svg)], legend_html(with_changes=False)))
    blocks += _worths(advised, score)
    blocks += spare_tables(workshop, advised.deletable, advised.unused)
    basis = say(
        "Each gain is in the {name} score, over the best board that you can have now ({score}). "
        "To get it, optimize after you have made the change.",
        name=objective.name,
        score=figure(score),
    )
    return Report(TITLE, _headline(advised, score), blocks, [basis, *advised.notes])


def _headline(advised: Advised, score: float) -> str:
    if asked := [option for option in advised.options if option.kind == "cog"]:
        return _with_gain(asked[0], score) if asked[0].gain else asked[0].what
    # A character comes last, as it costs the cogs that it would make.
    for kind in ("tiny", "unlock", "character"):
        for option in advised.options:
            if option.kind == kind and option.gain > 0:
                return _with_gain(option, score)
    return "No slot, tiny cog or character was found that would raise the score."


def _with_gain(option: Option, score: float) -> str:
    gain = change(score, score + option.gain)
    if option.kind != "unlock":
        return f"{option.what} That brings {gain}."
    verb = "Keep" if option.more["has_flag"] else "Put"
    slot = place_name(option.more["slot"])
    return f"{verb} a flag on {slot}. That slot brings {gain}, and takes {_duration(option.cost)}."


def _next(advised: Advised, score: float) -> Iterator[Table]:
    rows = [
        (option.what, change(score, score + option.gain) if option.gain else "none in this score")
        for option in advised.options
        if option.kind != "unlock"
    ]
    if advised.flags:
        gain = sum(
            x.gain
            for x in advised.options
            if x.more.get("slot") in advised.flags and x.kind == "unlock"
        )
        rows.insert(0, (_flag_moves(advised), f"about {change(score, score + gain)}"))
    workshop = advised.setting.workshop
    now = advised.setting.objective.score(totals_of(workshop, workshop.layout))
    if workshop.from_save and score > now * (1 + _WORTH_IT):
        rows.insert(0, ("Optimize your board. The gains below come on top.", change(now, score)))
    if rows:
        yield Table(NEXT, ("Change", "Gain"), rows, wraps=True)


def _flag_moves(advised: Advised) -> str:
    def named(slots: Sequence[int]) -> str:
        return listed([place_name(slot).removeprefix("board ") for slot in slots])

    placed = advised.setting.workshop.flags
    coming = [slot for slot in advised.flags if slot not in placed]
    leaving = [slot for slot in placed if slot not in advised.flags][: len(coming)]
    if not coming:
        return f"Leave your {'flags' if len(placed) > 1 else 'flag'} on {named(advised.flags)}."
    if len(leaving) == len(coming):
        flags = "flags" if len(coming) > 1 else "flag"
        return f"Move the {flags} on {named(leaving)} to {named(coming)}."
    return f"Have {'flags' if len(advised.flags) > 1 else 'a flag'} on {named(advised.flags)}."


def _slots(advised: Advised, score: float) -> Iterator[Table]:
    options = [option for option in advised.options if option.kind == "unlock"]
    rows = [
        (
            place_name(option.more["slot"]).removeprefix("board "),
            change(score, score + option.gain),
            _duration(option.cost),
            "has one" if option.more["has_flag"] else "",
        )
        for option in options
    ]
    caption = (
        "Most gain for the time first. Each time is for one flag, at your board's flaggy rate."
    )
    if rows:
        yield Table(
            SLOTS_TO_UNLOCK,
            ("Slot", "Gain", "Takes", "Flag"),
            rows,
            caption,
            figures=True,
            spots=[[option.more["slot"]] for option in options],
            terminal_rows=_IN_TERMINAL,
        )


def _worths(advised: Advised, score: float) -> Iterator[Table]:
    workshop = advised.setting.workshop
    rows = [
        (
            workshop.cogs[index].name,
            change(score, score - worth),
            whereabouts(workshop, index),
            stats_of(workshop.cogs[index]),
        )
        for index, worth in advised.worths
    ]
    caption = "What the best board loses without it, once a spare has stepped in."
    if rows:
        header = ("Cog", "Without it", "Now on", "Stats")
        yield Table(
            "What each cog is worth",
            header,
            rows,
            caption,
            terminal_columns=3,
            terminal_rows=_IN_TERMINAL,
        )


def _duration(hours: float | None) -> str:
    if hours is None:
        return "for ever"
    if hours < 1:
        return f"{max(1, round(60 * hours))} min"
    if hours < 2 * _DAY:
        return f"{figure(hours, 2)} h"
    return (
        f"{figure(hours / _DAY, 2)} days"
        if hours < 2 * _YEAR
        else f"{figure(hours / _YEAR, 2)} years"
    )
