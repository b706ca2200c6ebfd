"""Where a layout stands, in words and as a table."""

from collections.abc import Iterator

from minmaxer.files.install import typed_command
from minmaxer.files.messages import Words, either
from minmaxer.games.dandelifeon.known import Rival
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import FEWEST_CELLS
from minmaxer.games.dandelifeon.picture.words import blocks_of, score_in_words
from minmaxer.games.dandelifeon.replay import Replay
from minmaxer.games.dandelifeon.setting import Setting
from minmaxer.games.dandelifeon.standing import Standing
from minmaxer.report.content import Table
from minmaxer.report.figures import count

_NEARLY = 95  # percent


def against_the_bound(standing: Standing, setting: Setting) -> str:
    """The sentence that follows a layout's outcome."""
    limit = setting.limits.steps
    by_step = f" by step {limit}" if limit < setting.rules.best_step else ""
    if standing.is_at_bound:
        where = " within these limits" if standing.is_bound_searched else by_step
        return f"That is the most possible{where}."
    # Rounded down, so that a near miss never reads as 100%.
    share = int(1000 * standing.score / standing.bound) / 10
    bound = score_in_words(standing.bound, setting)
    most = f"the {bound} that the flower can pay{by_step}"
    if standing.is_bound_searched:
        most = f"the {bound} that these limits allow"
    only = "only " if share < _NEARLY else ""
    return f"That is {only}{share:g}% of {most}."


def remarks(run: Replay, standing: Standing, setting: Setting) -> Iterator[Words]:
    cells, blockers, _ = setting.costs(run)
    limits = setting.limits
    is_limited = limits != Limits(limits.steps) and not standing.is_bound_searched
    if is_limited and not standing.is_at_bound and not standing.better:
        yield "That bound ignores your masks and limits on blocks, which may put it out of reach."
    within = "" if all(each.fits for each in standing.rivals) else " within your limits"
    if rival := standing.better:
        told = (
            f"A known layout does better: {score_in_words(setting.score(rival.run), setting)} "
            f"from {blocks_of(rival.run.layout, setting.limits.mask)}."
        )
        yield either(
            "{told} To see it: {minmaxer} dandelifeon known {name} {--rules} {version}{masks}",
            "{told} It is under “Best layouts known”.",
            told=told,
            minmaxer=typed_command(),
            name=rival.known.name,
            masks=", with your masks" if limits.is_masked else "",
            version=setting.version.minecraft,
        )
    elif standing.equal:
        yield f"No layout that we know does better{within}."
    elif any(each.fits for each in standing.rivals):
        yield f"This beats every layout that we know{within}."
    if cells == standing.fewest_cells == FEWEST_CELLS:
        proved = f"Proved: fewer than {cells} cells cannot pay this much"
        if blockers == standing.fewest_blockers:
            proved += f", nor can {cells} with fewer than {count(blockers, 'blocker')}"
        elif blockers:
            proved += ". Fewer blockers might"
        yield f"{proved}."
    elif blockers == standing.fewest_blockers:
        yield f"Proved: {cells} cells cannot pay this much with fewer than {blockers} blockers."
    elif cells > standing.fewest_cells:
        yield f"At least {standing.fewest_cells} cells are needed for this much mana."


def known_table(run: Replay, standing: Standing, setting: Setting) -> Table:
    def row(name: str, finder: str, each: Replay) -> list[str]:
        score = f"{setting.score(each):,.1f}" if setting.farm else f"{each.mana:,}"
        return [name, score, *map(str, setting.costs(each)), finder]

    def name_of(rival: Rival) -> str:
        return rival.known.name + ("" if rival.fits else " *")

    rows = [row(name_of(each), each.known.finder, each.run) for each in standing.rivals]
    caption = "Other players may have better ones."
    if not all(each.fits for each in standing.rivals):
        caption = f"* Outside your limits. {caption}"
    score = "Mana a second" if setting.farm else "Mana"
    header = ("Layout", score, "Cells", "Blockers", "Steps", "Found by")
    rows = [row("This one", "", run), *rows]
    return Table("Beside the best layouts known", header, rows, caption, figures=True)
