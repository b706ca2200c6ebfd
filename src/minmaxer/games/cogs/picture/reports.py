"""What is said about a board, and about a plan."""

from collections.abc import Sequence

from minmaxer.files.messages import Words, say
from minmaxer.games.cogs.model import EMPTY, RACK, SLOTS, Kind, Layout, Workshop, place_name
from minmaxer.games.cogs.objectives import Objective
from minmaxer.games.cogs.picture.drawing import board_svg, legend_html
from minmaxer.games.cogs.picture.grid import board_text, legend_text
from minmaxer.games.cogs.picture.words import STAT_NAMES, stat_figure, stats_of
from minmaxer.games.cogs.plan import Plan
from minmaxer.games.cogs.totals import Totals, boosts_on, totals_of
from minmaxer.report.content import Block, Gallery, Picture, Report, Table
from minmaxer.report.figures import change, count, figure

_TITLE = "Idleon cog board"


def score_report(
    workshop: Workshop, layout: Layout, objective: Objective, notes: Sequence[Words]
) -> Report:
    totals = totals_of(workshop, layout)
    blocks: list[Block] = [
        _totals(workshop, totals),
        _one_board(workshop, layout),
        *_characters(workshop, layout),
    ]
    return Report(_TITLE, _score_line(objective, totals), blocks, notes)


def placement_report(
    workshop: Workshop,
    layout: Layout,
    objective: Objective,
    deletable: Sequence[int],
    notes: Sequence[Words],
) -> Report:
    """For a CSV file, which has no positions to swap from."""
    totals = totals_of(workshop, layout)
    slots = [slot for slot, index in enumerate(layout) if index != EMPTY]
    board = workshop.board(layout)
    placements = Table(
        "Placements",
        ("Slot", "Cog", "Stats"),
        [
            (place_name(slot).removeprefix("board "), board[slot].name, stats_of(board[slot]))
            for slot in slots
        ],
        caption="Rows and columns count from the top left.",
        steps=True,
        spots=[[slot] for slot in slots],
    )
    spares = _deletable(workshop, [(index, f"cog {index + 1} in the file") for index in deletable])
    blocks: list[Block] = [
        _totals(workshop, totals),
        _one_board(workshop, layout),
        placements,
        *spares,
    ]
    return Report(_TITLE, _score_line(objective, totals), blocks, notes)


def plan_report(
    workshop: Workshop,
    plan: Plan,
    objective: Objective,
    deletable: Sequence[int],
    notes: Sequence[Words],
) -> Report:
    before, after = totals_of(workshop, workshop.layout), totals_of(workshop, plan.layout)
    spares = _deletable(workshop, [(each, place_name(plan.place_of[each])) for each in deletable])
    if not plan.swaps:
        headline = f"No better board was found. {_score_line(objective, after)}"
        blocks: list[Block] = [_totals(workshop, after), _one_board(workshop, plan.layout), *spares]
        return Report(_TITLE, headline, blocks, notes)

    old, new = workshop.board(workshop.layout), workshop.board(plan.layout)
    changed = [slot for slot in range(SLOTS) if old[slot] != new[slot]]
    pictures = [
        Picture("Before", board_svg(workshop, workshop.layout)),
        Picture(
            "After", board_svg(workshop, plan.layout, changed), board_text(workshop, plan.layout)
        ),
    ]
    boards = Gallery(pictures, legend_html(with_changes=True), legend_text())
    blocks = [_totals(workshop, after, before), boards, _swaps(workshop, plan), *spares]
    was, now = objective.score(before), objective.score(after)
    headline = (
        f"{count(len(plan.swaps), 'swap')}: the {objective.name} score goes from {figure(was)} "
        f"to {figure(now)} ({change(was, now)})."
    )
    return Report(_TITLE, headline, blocks, notes)


def character_notes(workshop: Workshop, plan: Plan) -> list[str]:
    """Who starts or stops making cogs."""
    notes = []
    for start in workshop.indexes_of(Kind.CHARACTER):
        name, end = workshop.cogs[start].name, plan.place_of[start]
        if start in RACK and end not in RACK:
            notes.append(f"{name} leaves the rack, and so stops making cogs.")
        elif start < SLOTS and end in RACK:
            notes.append(f"{name} leaves the board for the rack.")
        elif start < SLOTS <= end:
            notes.append(
                f"{name} leaves the board for {place_name(end)}. Cogs are made only on the rack."
            )
    return notes


def _score_line(objective: Objective, totals: Totals) -> str:
    return f"The {objective.name} score is {figure(objective.score(totals))}."


def _one_board(workshop: Workshop, layout: Layout) -> Gallery:
    picture = Picture("Board", board_svg(workshop, layout), board_text(workshop, layout))
    return Gallery([picture], legend_html(with_changes=False), legend_text())


def _totals(workshop: Workshop, totals: Totals, before: Totals | None = None) -> Table:
    has_flags = workshop.flags or workshop.side_flags
    rows = []
    for stat, name in STAT_NAMES.items():
        now = totals.stat(stat)
        if stat == "flag_speed" and not has_flags:
            continue
        if before is None:
            rows.append([name, stat_figure(stat, now)])
        else:
            was = before.stat(stat)
            rows.append([name, stat_figure(stat, was), stat_figure(stat, now), change(was, now)])
    rows.append(
        ["Characters", *([str(before.characters)] if before else []), str(totals.characters)]
    )
    caption = "Rates are per hour."
    if any(workshop.tiny_bonus):
        build, flaggy, exp = (figure(percent) for percent in workshop.tiny_bonus)
        caption += (
            f" Tiny cogs (+{build}% build, +{flaggy}% flaggy, +{exp}% EXP) are already in the "
            "characters' rates; the EXP bonus is shown without them."
        )
    header = ("", "Before", "After", "Change") if before else ("", "Total")
    rows[-1] += [""] * (len(header) - len(rows[-1]))
    return Table("Totals", header, rows, caption, figures=True)


def _characters(workshop: Workshop, layout: Layout) -> list[Table]:
    board = workshop.board(layout)
    boosts = boosts_on(board)
    slots = [slot for slot, cog in enumerate(board) if cog.kind == Kind.CHARACTER]
    rows = [
        (
            board[slot].name,
            figure(board[slot].build),
            *(
                f"+{figure(x)}%"
                for x in (boosts[slot].build, boosts[slot].flaggy, boosts[slot].exp)
            ),
        )
        for slot in slots
    ]
    header = ("", "Own build rate", "Build boost", "Flaggy boost", "EXP boost")
    spots = [[slot] for slot in slots]
    if not rows:
        return []
    return [Table("What the characters get", header, rows, figures=True, spots=spots)]


def _swaps(workshop: Workshop, plan: Plan) -> Table:
    rows = []
    for swap in plan.swaps:
        dragged, displaced = (workshop.cogs[index] for index in swap.cogs)
        rows.append(
            (dragged.name, *map(place_name, swap.places), displaced.name, stats_of(dragged))
        )
    return Table(
        "Swaps",
        ("Drag", "From", "Onto", "Which holds", "The dragged one has"),
        rows,
        caption=say(
            "In this order. Rows and columns count from the top left. "
            "For a shorter plan, use {--max-swaps}."
        ),
        steps=True,
        terminal_columns=3,
        spots=[swap.places for swap in plan.swaps],
    )


def _deletable(workshop: Workshop, spares: Sequence[tuple[int, str]]) -> list[Table]:
    rows = [
        (where, workshop.cogs[index].name, stats_of(workshop.cogs[index]))
        for index, where in spares
    ]
    caption = "You have enough better cogs to fill every open slot. Places are after any swaps."
    return [Table("Safe to delete", ("Where", "Cog", "Stats"), rows, caption)] if rows else []
