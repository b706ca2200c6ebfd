"""What is said about a walk, and about how it evolved."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from minmaxer.games.maze.model import Maze
from minmaxer.games.maze.picture.drawing import maze_svg, maze_text, walk_path
from minmaxer.jit import Array
from minmaxer.report.chart import chart_picture
from minmaxer.report.content import Block, Chart, Gallery, Picture, Report, Table
from minmaxer.report.figures import count, figure
from minmaxer.run.trajectory import Trajectory

_MOST_FRAMES = 40
_RESTARTS = '<p class="legend">Until soon after the last gain. A plunge is a new population.</p>'
_LEGEND = '<p class="legend">The round mark is the start, and a square one a goal.</p>'


def walk_report(
    maze: Maze,
    genes: Array,
    score: float,
    details: Mapping[str, Any],
    trajectory: Trajectory | None,
    of_generations: Callable[[], Iterable[Block]] | None = None,
) -> Report:
    pictures = [Picture("The route", maze_svg(maze, genes), maze_text(maze, genes))]
    if trajectory and len(trajectory.improvements) > 1:
        skip = -(-len(trajectory.improvements) // _MOST_FRAMES)
        shown_walks = trajectory.improvements[::-1][::skip][::-1]
        frames = [
            (
                f"{count(x.evaluations, 'evaluation')}"
                f"{f', generation {x.generation:,}' if x.generation is not None else ''}: "
                f"{count(len(x.summary), 'step')}, fitness {figure(x.standing)}",
                walk_path(maze, x.summary),
            )
            for x in shown_walks
        ]
        pictures.append(
            Picture(
                "How the best walk evolved", maze_svg(maze, shown_walks[0].summary), frames=frames
            )
        )
    names = {
        "length": "Steps",
        "shortest": "Shortest",
        "wall_hits": "Wall hits",
        "revisits": "Revisits",
    }
    figures = [[*(f"{details[key]:,}" for key in names), figure(score)]]
    blocks: list[Block] = [
        Gallery(pictures, _LEGEND),
        Table("The walk", (*names.values(), "Fitness"), figures),
    ]
    if of_generations:
        blocks += of_generations()
    elif trajectory and trajectory.generations is not None and len(trajectory.generations) > 1:
        last_gain = max([0, *(each.generation or 0 for each in trajectory.improvements)])
        shown = trajectory.generations[trajectory.generations[:, 0] <= max(30, 1.5 * last_gain)]
        blocks.append(Gallery(list(_charts(shown, maze)), _RESTARTS))
    return Report("Maze", _headline(details), blocks, maze.sheet.notes)


def _charts(generations: Array, maze: Maze) -> Iterator[Picture]:
    """Walks that miss the goal score so low that they would flatten all the rest."""
    parts = {"Fitness by generation": generations}
    arrived = generations[generations[:, 2] > -maze.sheet.free.sum()]
    if 1 < len(arrived) < len(generations):
        parts["The generations in which all reach the goal"] = arrived
    for title, rows in parts.items():
        curves = {
            name: rows[:, [0, column]].tolist() for column, name in ((1, "best"), (2, "mean"))
        }
        yield chart_picture(title, Chart(curves, 1, float(generations[-1, 0])))


def _headline(details: Mapping[str, Any]) -> str:
    steps, shortest = count(details["length"], "step"), details["shortest"]
    if not details["reached"]:
        return f"The goal is not reached in {steps}. The shortest route has {shortest:,}."
    if not details["gap"]:
        return f"The goal in {steps}, which is the shortest route."
    gap = f"{details['gap']:,} ({details['gap'] / max(1, shortest):.1%})"
    return f"The goal in {steps}: {gap} more than the shortest, {shortest:,}."
