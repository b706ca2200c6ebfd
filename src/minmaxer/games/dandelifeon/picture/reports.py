"""What is said about a layout."""

from collections.abc import Sequence
from dataclasses import replace

from minmaxer.files.messages import Words
from minmaxer.games.dandelifeon.model import SECONDS_A_STEP, Layout, Version
from minmaxer.games.dandelifeon.picture.drawing import board_svg, board_text, frames_of, legend_svg
from minmaxer.games.dandelifeon.picture.words import (
    CELLS_A_CRAFT,
    blocks_of,
    ingredients,
    offset,
    outcome,
)
from minmaxer.games.dandelifeon.proof import Proof
from minmaxer.games.dandelifeon.replay import Replay
from minmaxer.report.content import Block, Gallery, Picture, Report, Table
from minmaxer.report.figures import count

_MOST_LISTED = 40  # places; for more, the picture is the better guide
_MOST_DRAWN = 12


def layout_report(
    run: Replay,
    version: Version,
    mask: Layout,
    front: Sequence[Replay],
    proof: Proof | None,
    notes: Sequence[Words],
) -> Report:
    def picture(title: str, each: Replay) -> Picture:
        return Picture(title, board_svg(each.layout, mask), frames=frames_of(each))

    own = replace(picture("The layout", run), terminal=board_text(run.layout))
    blocks: list[Block] = [Gallery([own], legend_svg(mask)), parts_table(run, version, mask)]
    placed = [("Cell block", run.layout.cells), ("Blocker", run.layout.blockers - mask.blockers)]
    rows = [(name, offset(x)) for name, part in placed for x in sorted(part, key=lambda x: x[::-1])]
    if 0 < len(rows) <= _MOST_LISTED:
        caption = "All at the flower's height. Anything else there, even a torch, is a blocker."
        blocks.append(
            Table("Where they go", ("Place", "From the flower"), rows, caption, steps=True)
        )
    if len(front) > 1:
        blocks.append(_front(front, mask))
        titles = [blocks_of(each.layout, mask) for each in front]
        blocks.append(Gallery(list(map(picture, titles[1:_MOST_DRAWN], front[1:]))))
    if proof:
        blocks.insert(0, _findings(proof))
        notes = [*notes, proof.statement]
    headline = outcome(run, mask)
    if proof and not run.mana:
        headline = "No layout of this family pays any mana."
    return Report(f"Dandelifeon, {version.rules.name} rules", headline, blocks, notes)


def parts_table(run: Replay, version: Version, mask: Layout) -> Table:
    cells, blockers = len(run.layout.cells), len(run.layout.blockers - mask.blockers)
    needs = ", ".join(f"{each} {name}" for name, each in ingredients(cells, version).items())
    crafts = -(-cells // CELLS_A_CRAFT)
    over = f"; {crafts * CELLS_A_CRAFT - cells} left over" if cells % CELLS_A_CRAFT else ""
    rows = [
        ("Cell blocks", f"{cells} each run", f"{count(crafts, 'craft')}: {needs}{over}"),
        ("Blockers", f"{blockers}, once", "any block"),
    ]
    if run.end == "harvest":
        harvest = f"harvests {count(len(run.paid), 'cell')}"
        rows.append(("Redstone", f"{run.steps * SECONDS_A_STEP:g} s each run", harvest))
    return Table("Parts", ("What", "How much", ""), rows)


def _front(front: Sequence[Replay], mask: Layout) -> Table:
    rows = [
        [str(len(x.layout.cells)), str(len(x.layout.blockers - mask.blockers)), str(x.steps)]
        for x in front
    ]
    caption = (
        f"Each pays {front[0].mana:,} mana, and none found is better in all three. "
        "The HTML report and the JSON result have their boards."
    )
    return Table("Trade-offs", ("Cells", "Blockers", "Steps"), rows, caption, figures=True)


def _findings(proof: Proof) -> Table:
    rows = []
    for each in proof.findings:
        fewest = each.fewest_blockers
        found = ", ".join(f"{x} on step {step}" for step, x in each.layouts_by_step.items())
        told = f"more than {proof.limits.blockers}" if fewest is None else str(fewest)
        rows.append((str(each.cells), f"{each.starts:,}", told, found))
    caption = f"{count(proof.layouts, 'layout')} were played."
    if proof.counts_flips_once:
        caption += " A start and its upside-down twin count once."
    header = ("Cells", "Starts", "Fewest blockers", "Layouts with that many")
    return Table(f"What {proof.full_mana:,} mana takes", header, rows, caption, figures=True)
