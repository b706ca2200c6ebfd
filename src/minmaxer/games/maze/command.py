"""The inputs and options of `minmaxer maze`."""

from pathlib import Path

from minmaxer.games.pages import Canvas, Page
from minmaxer.games.spec import (
    ONLY_SCORE,
    Form,
    GameSpec,
    Option,
    Tool,
    deferred,
)
from minmaxer.run.options import Defaults, Method
from minmaxer.search.catalog import UNLIMITED, Parameter, PoolSelection

_BLANK = "\n".join(["#" * 31, f"#{'S':<29}#", *[f"#{'':29}#"] * 17, f"#{'E':>29}#", "#" * 31])

# The seven parameters of Vinnygeek's AIProject, which may also be set by its own names.
_ORIGINAL = Method(
    "genetic",
    variant="pool",
    parameters=(
        Parameter("population", 10, "genomes", 2, 100_000, "numIndividuals"),
        Parameter("size", 2.0, "genes for each blank of the maze", 0.001, 100, "individualSize"),
        Parameter(
            "crossover_percent", 56.0, "of the population that mates", 0, 100, "crossoverIndex"
        ),
        Parameter(
            "selection", PoolSelection.TOURNAMENT, "roulette or tournament", alias="crossoverMethod"
        ),
        Parameter(
            "mutation_percent", 13.0, "of the population that mutates", 0, 100, "mutationIndex"
        ),
        Parameter(
            "gene_percent", 5.0, "of a mutant's genes redrawn", 0, 100, "mutationIndexGenotype"
        ),
        Parameter("generations", 27, "to breed", 0, UNLIMITED, "numGenerations"),
    ),
)


GAME = GameSpec(
    name="maze",
    summary="Mazes: evolve a route, and see how far it is from the shortest.",
    inputs=(
        Option("maze", "MAZE", "A drawing, a micromouse file, a Moving AI map or a grid of #."),
    ),
    options=(
        Option("start", "ROW,COLUMN", "Counted from 0. Default: the S in the file."),
        Option("goal", "ROW,COLUMN", "Default: the E, or each G."),
        Option("scen", "FILE", "A Moving AI scenario. Default: the one beside the map."),
        Option("query", "N", "Which of its queries, from 0. Default: the first."),
        Option("moves", "URDL...", "The walk to score.", commands=ONLY_SCORE),
        Option("classic", "", "Give the original's points.", Form.SWITCH, ONLY_SCORE),
        Option(
            "export",
            "FILE",
            "Write the maze with the route in it, in its own format.",
            Form.EXPORTS,
        ),
    ),
    example=(Path(__file__).with_name("example.txt"),),
    defaults=Defaults(
        time=10,
        auto=Method("genetic", {"population": 12, "crossover": 0.4, "elite": 2, "stall": 20}),
        classic=_ORIGINAL,
        others=(
            Method("anneal", {"hot": 3, "cold": 0.3, "steps": 10_000}),
            Method("climb", {"restarts": "unlimited"}),
        ),
    ),
    open_task=deferred("maze.task.MazeTask"),
    page=Page(
        "Mazes",
        plain={"maze": "The maze", "algorithm": "Algorithm"},
        files=("maze", "scen"),
        hidden=("export",),
        exports=(".txt",),
        canvases={
            "maze": Canvas(
                _BLANK,
                {
                    " ": ("floor", ""),
                    "#": ("wall", "#566174"),
                    "S": ("start", "#1a66d2"),
                    "E": ("goal", "#1d8a4c"),
                },
                single="SE",
            )
        },
    ),
    tools=(
        Tool(
            "generate",
            "Make a random maze: a perfect one, or a braided one with loops.",
            (
                Option("width", "N", "In rooms. Default: 16."),
                Option("height", "N", "Default: 16."),
                Option("braid", "N", "One extra opening for every N rooms."),
                Option("loops", "N", "Or so many extra openings. Default: 0."),
                Option("seed", "N", "The same seed gives the same maze."),
                Option("format", "NAME", "drawing (the default), micromouse or grid."),
                Option("output", "FILE", "Default: standard output."),
            ),
            deferred("maze.generating.generate"),
        ),
    ),
)
