"""What is said about a layout."""

from collections.abc import Sequence
from dataclasses import replace

from minmaxer.files.messages import Words, say
from minmaxer.games.dandelifeon.exhaustive.proof import Proof
from minmaxer.games.dandelifeon.model import SECONDS_A_STEP
from minmaxer.games.dandelifeon.picture.drawing import board_svg, board_text, frames_of, legend_svg
from minmaxer.games.dandelifeon.picture.standing import against_the_bound, known_table, remarks
from minmaxer.games.dandelifeon.picture.words import (
    CELLS_A_CRAFT,
    blocks_of,
    crops_an_hour,
    ingredients,
    offset,
    outcome,
    score_in_words,
)
from minmaxer.games.dandelifeon.replay import Replay
from minmaxer.games.dandelifeon.setting import Setting
from minmaxer.games.dandelifeon.standing import Standing
from minmaxer.report.content import Block, Gallery, Picture, Report, Table
from minmaxer.report.figures import count

_MOST_LISTED = 40  # places; for more, the picture is the better guide
_MOST_DRAWN = 12


def layout_report(
    run: Replay,
    setting: Setting,
    standing: Standing,
    front: Sequence[Replay],
    proof: Proof | None,
    notes: Sequence[Words],
) -> Report:
    limits, mask = setting.limits, setting.limits.mask

    def picture(title: str, each: Replay) -> Picture:
        return Picture(title, board_svg(each.layout, limits), frames=frames_of(each))

    own = replace(picture("The layout", run), terminal=board_text(run.layout, limits))
    blocks: list[Block] = [Gallery([own], legend_svg(limits)), parts_table(run, setting)]
    placed = [("Cell block", run.layout.cells), ("Blocker", run.layout.blockers - mask.blockers)]
    rows = [(name, offset(x)) for name, part in placed for x in sorted(part, key=lambda x: x[::-1])]
    if 0 < len(rows) <= _MOST_LISTED:
        caption = "All at the flower's height. Anything else there, even a torch, is a blocker."
        blocks.append(
            Table("Where they go", ("Place", "From the flower"), rows, caption, steps=True)
        )
    if len(front) > 1:
        blocks.append(_front(front, setting))
        titles = [blocks_of(each.layout, mask) for each in front]
        blocks.append(Gallery(list(map(picture, titles[1:_MOST_DRAWN], front[1:]))))
    headline = outcome(run, setting)
    if run.mana:
        blocks.append(known_table(run, standing, setting))
        told = against_the_bound(standing, setting)
        headline = say("{outcome} {told}", outcome=headline, told=told)
        notes = [*remarks(run, standing, setting), *notes]
    if proof:
        blocks.insert(0, proof.table())
        notes = [proof.statement, *notes]
        if not run.mana:
            headline, blocks = "No layout that was played pays any mana.", blocks[:1]
    return Report(f"Dandelifeon, {setting.rules.name} rules", headline, blocks, notes)


def parts_table(run: Replay, setting: Setting) -> Table:
    cells, blockers, steps = setting.costs(run)
    needs = ", ".join(f"{x} {name}" for name, x in ingredients(cells, setting.version).items())
    crafts = -(-cells // CELLS_A_CRAFT)
    over = f"; {crafts * CELLS_A_CRAFT - cells} left over" if cells % CELLS_A_CRAFT else ""
    if over and setting.farm:
        over += " for the next run"
    rows = [
        ("Cell blocks", f"{cells} each run", f"{count(crafts, 'craft')}: {needs}{over}"),
        ("Blockers", f"{blockers}, once", "any block"),
    ]
    if run.end == "harvest":
        harvest = f"harvests {count(len(run.paid), 'cell')}"
        rows.append(("Redstone", f"{steps * SECONDS_A_STEP:g} s each run", harvest))
    if run.mana and (farm := setting.farm):
        pauses = (
            f"with {farm.cell_seconds:g} s for each cell and {farm.restart_seconds:g} s to restart"
        )
        rows.append(("One round", f"{farm.seconds(cells, steps):g} s", pauses))
        crops = crops_an_hour(run, setting)
        each = ", ".join(f"{amount:,.0f} {name}" for name, amount in crops.items())
        rows.append(("Crops", f"{sum(map(round, crops.values())):,} an hour", each))
    return Table("Parts", ("What", "How much", ""), rows)


def _front(front: Sequence[Replay], setting: Setting) -> Table:
    rows = [list(map(str, setting.costs(each))) for each in front]
    caption = (
        f"Each pays {score_in_words(setting.score(front[0]), setting)}, and none found is better "
        "in all three. The HTML report and the JSON result have their boards."
    )
    return Table("Trade-offs", ("Cells", "Blockers", "Steps"), rows, caption, figures=True)
