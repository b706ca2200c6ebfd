import csv
from statistics import median

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer.games import GAMES
from minmaxer.games.maze.command import GUIDED_BY_NAME
from minmaxer.games.maze.evolution import Walker
from minmaxer.games.maze.generating import maze_text
from minmaxer.games.maze.model import letters_of
from minmaxer.games.maze.tables import grid_for, new_build
from minmaxer.run.config import config_for
from tests.games.maze import plain
from tests.long_runs import stopped, without_clock
from tests.tasks import search_options, search_task

TEXTBOOK = {"operators": "textbook", "seed": 1}


@pytest.fixture(scope="module")
def maze(tmp_path_factory):
    path = tmp_path_factory.mktemp("maze") / "maze.txt"
    path.write_text(maze_text(8, 8, 6, 1, "grid"), encoding="ascii")
    return path


def optimize(maze, **options):
    return minmaxer.optimize("maze", maze, **(TEXTBOOK | options))


def evolution_of(maze, **options):
    given = search_options("maze", maze, **(TEXTBOOK | options))
    return GAMES["maze"].open_search(given).evolution(config_for(GAMES["maze"].defaults, given))


def rows_of(path):
    lines = path.read_text(encoding="ascii").splitlines()
    return [{name: float(value) for name, value in x.items()} for x in csv.DictReader(lines)]


@given(st.text("FFFRBL", max_size=400))
def test_turns_lead_where_the_plain_walker_goes_and_a_walk_comes_back_from_its_turns(maze, turns):
    task = search_task("maze", maze, **TEXTBOOK)
    genome = new_build(np.array(["FRBL".index(each) for each in turns]))
    moves = letters_of(Walker(grid_for(task.maze), len(turns)).moves_of(genome))
    assert moves == plain.moves_of_turns(task.maze.sheet.lines, turns)
    assert task.solution_of(task.build_of({"moves": moves})) == {"moves": moves}


@pytest.mark.slow
def test_selection_and_the_population_matter(maze_data):
    def steps(**settings):
        path = maze_data / "micromouse" / "apec2026.txt"
        runs = [optimize(path, evaluations=40_000, seed=x, set=settings) for x in range(7)]
        return median(x.details["length"] if x.details["reached"] else 10_000 for x in runs)

    usual = steps()
    assert usual < 150
    assert min(steps(selection="uniform"), steps(population=2), steps(crossover=0)) > 1.5 * usual


def test_the_table_has_every_generation_as_the_population_really_was(maze, tmp_path):
    settings = {"population": 40, "generations": 150}
    result = optimize(maze, set=settings, csv=tmp_path / "table.txt", export=tmp_path / "r.csv")
    rows, evolution = rows_of(tmp_path / "table.txt"), evolution_of(maze, set=settings)
    assert "*" in (tmp_path / "r.csv").read_text(encoding="ascii")
    assert (len(rows), result.details["generations"], rows[-1]["best"]) == (
        151,
        151,
        round(result.score, 3),
    )
    for number, row in enumerate(rows):
        walkers = evolution.population()
        fitness = [each.fitness for each in walkers]
        wanted = {
            "generation": number,
            "evaluations": 40 + 39 * number,
            "best": max(fitness),
            "median": median(fitness),
            "mean": np.mean(fitness),
            "worst": min(fitness),
            "reached": sum(each.has_arrived for each in walkers),
            "best_steps": len(walkers[0].moves),
            "different_walks": len({each.moves.tobytes() for each in walkers}),
        }
        assert row == pytest.approx(wanted, abs=1e-3)
        evolution.breed()
    assert evolution.has_ended


def test_each_child_is_made_of_its_parents_as_it_is_shown(maze):
    evolution, kinds = evolution_of(maze, set={"population": 50, "mutation": 0.3}), set()
    assert evolution.count_births() == 0
    for _ in range(5):
        evolution.breed()
        for birth in map(evolution.birth, range(49)):
            genes = birth.mother.genes.tolist()
            if birth.father:
                genes = genes[: birth.mother_cut] + birth.father.genes[birth.father_cut :].tolist()
            child = birth.child.genes.tolist()
            assert len(child) == len(genes) or birth.child.has_arrived
            changed = [at for at, gene in enumerate(child) if gene != genes[at]]
            assert changed == [birth.mutated] * (0 <= birth.mutated < len(child))
            kinds.add((bool(birth.father), birth.mutated >= 0))
    assert len(kinds) == 4
    best = evolution.population()[0]
    assert minmaxer.score("maze", maze, moves=letters_of(best.moves)).score == best.fitness


def test_without_crossover_and_mutation_nothing_new_is_found(maze, tmp_path):
    settings = {"crossover": 0, "mutation": 0, "generations": 60}
    optimize(maze, set=settings, csv=tmp_path / "table")
    first, *_, last = rows_of(tmp_path / "table")
    assert (last["best"], last["different_walks"]) == (first["best"], 1)


@pytest.mark.parametrize("name", GUIDED_BY_NAME)
def test_each_guided_operator_acts_alone_and_leaves_true_walks(maze, name, tmp_path):
    options = {"evaluations": 8000, "set": {"population": 20, "size": 0.5, "mutation": 0.5}}
    alone = optimize(maze, operators=name, csv=tmp_path / "alone", **options)
    optimize(maze, csv=tmp_path / "none", **options)
    assert rows_of(tmp_path / "alone") != rows_of(tmp_path / "none")
    spelt_out = optimize(maze, operators=f"Textbook, {name}", **options)
    assert without_clock(alone) == without_clock(spelt_out)
    assert rows_of(tmp_path / "alone")[-1]["best"] <= round(alone.score, 3)


def test_only_loop_removal_takes_the_loops_out_of_every_route(maze):
    def has_loops(operators):
        evolution = evolution_of(maze, operators=operators, set={"size": 8, "mutation": 1})
        evolution.breed()
        routes = [letters_of(x.moves) for x in evolution.population() if x.has_arrived]
        return any(minmaxer.score("maze", maze, moves=x).details["revisits"] for x in routes[-5:])

    assert not has_loops("loop-removal")
    assert has_loops("exploring,crossover,regrowing,straightening")


@pytest.mark.slow
def test_a_stopped_run_resumes_with_its_table(maze, tmp_path, short_slices):
    options, path = TEXTBOOK | {"evaluations": 200_000}, tmp_path / "run"
    unbroken = minmaxer.optimize("maze", maze, csv=tmp_path / "a", **options)
    stopped(minmaxer.optimize, "maze", maze, after=1000, checkpoint=path, **options)
    assert without_clock(minmaxer.resume(path, csv=tmp_path / "b")) == without_clock(unbroken)
    assert rows_of(tmp_path / "a") == rows_of(tmp_path / "b")


def test_the_report_plays_the_population_and_a_comparison_takes_the_operators(maze, tmp_path):
    optimize(maze, evaluations=5000, html=tmp_path / "r.html")
    report = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(x in report for x in ("The population", "the mother", "Diversity, by"))
    varied = {"vary": {"size": [1, 2]}, "evaluations": 600, "seeds": 1}
    assert len(minmaxer.compare("maze", maze, operators="textbook", **varied).rows) == 2


def test_the_other_genetic_algorithms_have_a_table_too(maze, tmp_path):
    minmaxer.optimize("maze", maze, classic=True, csv=tmp_path / "table")
    assert [row["generation"] for row in rows_of(tmp_path / "table")] == list(range(28))


def test_a_start_on_the_goal_and_a_budget_below_one_generation(maze, tmp_path):
    assert optimize(maze, start="1,1", goal="1,1", evaluations=2000, html=tmp_path / "a").score == 0
    optimize(maze, evaluations=5, csv=tmp_path / "table", html=tmp_path / "b")
    assert rows_of(tmp_path / "table") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"operators": "textbok"}, "textbook"),
        ({"operators": "guided,restart"}, "guided alone"),
        ({"classic": True}, "operators of its own"),
        ({"set": {"population": 2, "elite": 2}}, "must be below population"),
        ({"algorithm": "bees", "csv": "table.csv"}, "only the genetic algorithm"),
    ],
)
def test_bad_options(maze, options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        optimize(maze, **options)
