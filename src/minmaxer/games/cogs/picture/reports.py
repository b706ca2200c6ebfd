"""What is said about a board, and about a plan."""

from collections.abc import Mapping, Sequence

from minmaxer.files.messages import Words
from minmaxer.games.cogs.model import EMPTY, RACK, SLOTS, Kind, Layout, Workshop, place_name
from minmaxer.games.cogs.objectives import Objective
from minmaxer.games.cogs.picture.choices import front_chart, ladder_chart, offer_in_words
from minmaxer.games.cogs.picture.drawing import board_svg, legend_html
from minmaxer.games.cogs.picture.grid import board_text, legend_text
from minmaxer.games.cogs.picture.words import STAT_NAMES, changes_in_words, stat_figure, stats_of
from minmaxer.games.cogs.plan import Plan, contents_on_the_way
from minmaxer.games.cogs.proposal import Offer, Proposal
from minmaxer.games.cogs.setting import Setting
from minmaxer.games.cogs.totals import Totals, boosts_on, totals_of
from minmaxer.report.content import Block, Choices, Gallery, Picture, Report, Table
from minmaxer.report.figures import change, count, figure
from minmaxer.report.scatter import Scatter

TITLE = "Idleon cog board"
_NEARLY_ALL = 0.95  # of a plan's gain
_DEEP = 0.03  # a dip by this share of the score
SAFE, UNUSED = "Safe to delete", "Not used now, but not proved safe to delete"


def score_report(
    workshop: Workshop, layout: Layout, objective: Objective, notes: Sequence[Words]
) -> Report:
    totals = totals_of(workshop, layout)
    blocks: list[Block] = [
        _totals(workshop, totals),
        _one_board(workshop, layout),
        *_characters(workshop, layout),
    ]
    return Report(TITLE, _score_line(objective, totals), blocks, notes)


def search_report(
    setting: Setting,
    proposal: Proposal,
    deletable: Sequence[int],
    unused: Sequence[int],
    notes: Sequence[Words],
) -> Report:
    workshop, objective, best = setting.workshop, setting.objective, proposal.best
    given, plan = totals_of(workshop, workshop.layout), best.plan

    def choices(chart: tuple[Table, Scatter], offers: Sequence[Offer]) -> Choices:
        return Choices(*chart, lambda number: _offer(workshop, offers[number], is_main=False))

    totals, *blocks = _offer(workshop, best, is_main=True)
    if proposal.shorter:
        ladder = [*proposal.shorter, best]
        blocks.insert(0, choices(ladder_chart(objective, given, ladder), ladder))
    if proposal.front:
        blocks.insert(0, choices(front_chart(given, proposal.front), proposal.front))
    blocks += spare_tables(workshop, deletable, unused, plan.place_of)

    headline = _score_line(objective, best.totals)
    if plan.swaps:
        was, now = objective.score(given), objective.score(best.totals)
        headline = (
            f"{offer_in_words(given, best)}. The {objective.name} score goes from {figure(was)} "
            f"to {figure(now)} ({change(was, now)})."
        )
    elif workshop.from_save:
        headline = f"No better board was found. {headline}"
    return Report(TITLE, headline, [totals, *blocks], notes)


def _offer(workshop: Workshop, offer: Offer, is_main: bool) -> list[Block]:
    """Its totals, its board, and the way there."""
    if not workshop.from_save:
        board = _one_board(workshop, offer.layout)
        return [_totals(workshop, offer.totals), board, _placements(workshop, offer.layout)]
    if not offer.plan.swaps:
        return [_totals(workshop, offer.totals), _one_board(workshop, offer.layout)]
    old, new = workshop.board(workshop.layout), workshop.board(offer.layout)
    changed = [slot for slot in range(SLOTS) if old[slot] != new[slot]]
    svg, text = board_svg(workshop, offer.layout, changed), board_text(workshop, offer.layout)
    pictures = [Picture("After", svg, text)]
    if is_main:
        pictures.insert(0, Picture("Before", board_svg(workshop, workshop.layout)))
    boards = Gallery(pictures, legend_html(with_changes=True) if is_main else "", legend_text())
    totals = _totals(workshop, offer.totals, totals_of(workshop, workshop.layout))
    return [
        totals,
        boards,
        _swaps(workshop, offer.plan, "Swaps" if is_main else "Swaps for this dot"),
    ]


def _placements(workshop: Workshop, layout: Layout) -> Table:
    """For a CSV file, which has no positions to swap from."""
    slots = [slot for slot, index in enumerate(layout) if index != EMPTY]
    board = workshop.board(layout)
    return Table(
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


def dip_notes(before: float, after_swaps: Sequence[float], stops: Sequence[int]) -> list[str]:
    """About the stretch of a plan that is worst to break off in."""
    lowest = min(after_swaps, default=before)
    if lowest >= min([before, *after_swaps[-1:]]) * (1 - _DEEP):
        return []
    deepest = after_swaps.index(lowest) + 1
    first = max((stop for stop in stops if stop < deepest), default=0) + 1
    last = min(stop for stop in stops if stop > deepest)
    return [
        f"Of the {len(after_swaps)} swaps, make {first} to {last} in one go: on the way, the score "
        f"dips by {1 - lowest / before:.0%}."
    ]


def shortcut_notes(objective: Objective, before: float, proposal: Proposal) -> list[str]:
    """About a plan that brings nearly all of the gain for far less work."""
    gain, swaps = objective.score(proposal.best.totals) - before, len(proposal.best.plan.swaps)
    for offer in proposal.shorter if gain > 0 else ():
        share, fewer = (objective.score(offer.totals) - before) / gain, len(offer.plan.swaps)
        if share >= _NEARLY_ALL and fewer <= swaps / 2:
            return [
                f"For less work, take the plan of {count(fewer, 'swap')}: it brings "
                f"{min(share, 0.99):.0%} of the gain."
            ]
    return []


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


def _swaps(workshop: Workshop, plan: Plan, title: str) -> Table:
    rows, given = [], totals_of(workshop, workshop.layout)
    contents = list(contents_on_the_way(plan))
    for number, swap in enumerate(plan.swaps, 1):
        dragged, displaced = (workshop.cogs[index] for index in swap.cogs)
        stop = so_far = ""
        if number in plan.stops:
            totals = totals_of(workshop, contents[number][:SLOTS])
            stop, so_far = "yes", changes_in_words(given, totals)
        places = map(place_name, swap.places)
        rows.append((dragged.name, *places, stop, displaced.name, stats_of(dragged), so_far))
    return Table(
        title,
        ("Drag", "From", "Onto", "Stop", "It swaps with", "The dragged one has", "If you stop"),
        rows,
        caption=f"All {len(rows)}, in this order. Rows and columns count from the top left. "
        '"Stop" marks the swaps after which it is good to stop.',
        steps=True,
        terminal_columns=4,
        spots=[swap.places for swap in plan.swaps],
    )


def whereabouts(workshop: Workshop, index: int) -> str:
    return place_name(index) if workshop.from_save else f"cog {index + 1} in the file"


def spare_tables(
    workshop: Workshop,
    deletable: Sequence[int],
    unused: Sequence[int],
    place_of: Mapping[int, int] | None = None,
) -> list[Table]:
    """`place_of` has the cogs' places after a plan."""

    def table(title: str, indexes: Sequence[int], caption: str) -> Table:
        rows = [
            (
                whereabouts(workshop, place_of[index] if place_of else index),
                workshop.cogs[index].name,
                stats_of(workshop.cogs[index]),
            )
            for index in indexes
        ]
        when = " Places are after the plan's swaps." if place_of else ""
        return Table(title, ("Where", "Cog", "Stats"), rows, caption + when)

    safe = "You have enough better cogs to fill every open slot."
    weaker = (
        "No board that was found for any mix of build, flaggy and EXP uses these. That is a weaker "
        "claim than safe: more slots, other cogs or another goal may need them."
    )
    tables = [table(SAFE, deletable, safe), table(UNUSED, unused, weaker)]
    return [each for each in tables if each.rows]
