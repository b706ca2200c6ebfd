import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.maze import task
from minmaxer.games.maze.generating import maze_text
from tests.games.maze.plain import walk


@pytest.fixture
def write(tmp_path):
    def written(text, name="maze.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written


def test_the_fitness_vectors(maze_data):
    for line in (maze_data / "fitness_vectors.jsonl").read_text(encoding="utf-8").splitlines():
        vector = json.loads(line)
        result = minmaxer.score(
            "maze", maze_data / vector["maze"], moves=vector["moves"], classic=True
        )
        assert [result.score, *map(result.details.get, ("reached", "end"))] == [
            vector[key] for key in ("fitness", "reached", "end")
        ]


def test_the_shortest_lengths(maze_data):
    for name, entry in json.loads(
        (maze_data / "expected.json").read_text(encoding="utf-8")
    ).items():
        for query in entry.get("queries", [entry]):
            ends = {key: query[key] for key in ("start", "goal") if "queries" in entry}
            expected = query.get("shortest", query.get("shortest_rooms"))
            assert minmaxer.score("maze", maze_data / name, **ends).details["shortest"] == expected
    scenario = minmaxer.score("maze", maze_data / "movingai" / "arena.map.scen", query=0)
    assert (scenario.details["end"], scenario.details["shortest"]) == ([11, 1], 1)


@given(st.integers(0, 5), st.text("URRDDL", max_size=300), st.sampled_from(["drawing", "grid"]))
def test_a_walk_scores_like_the_plain_one(write, seed, moves, style):
    text = maze_text(2, 3, 2, seed, style)
    result = minmaxer.score("maze", write(text), moves=moves, classic=True)
    found = result.score, result.solution["moves"], result.details["reached"]
    assert found == walk(text.split("\n"), moves)


def test_the_default_fitness_puts_the_goal_first_and_then_short_clean_walks(write):
    path = write("#######\n#S    #\n# ### #\n#  E  #\n#######")
    walks = ["DDRR", "DDLRR", "DUDDRR", "RRRRDDLL" + "U" * 9, "RRRRDDL", "RRRR", "RRRRU", "R", ""]
    scores = [minmaxer.score("maze", path, moves=each).score for each in walks]
    assert scores[0] == -4
    assert min(scores[:4]) > max(scores[4:])
    assert scores[:3] + scores[4:] == sorted({*scores[:3], *scores[4:]}, reverse=True)


@pytest.mark.parametrize("style", ["drawing", "micromouse", "grid"])
def test_a_route_is_found_and_written_in_the_mazes_own_format(write, tmp_path, style):
    text = maze_text(12, 15, 14, 1, style)
    path, route = (
        write("A maze\r\n" + text.replace("\n", " \r\n"), encoding="utf-16"),
        tmp_path / "route",
    )
    result = minmaxer.optimize("maze", path, seed=1, chains=2, evaluations=40_000, export=route)
    assert (result.details["reached"], result.details["gap"]) == (True, 0)
    drawn = route.read_text(encoding="utf-8")
    assert drawn.count("*") == result.details["length"] - 1
    assert drawn.replace("*", " ").strip() == text
    assert minmaxer.score("maze", route, moves=result.solution["moves"]).score == result.score


def test_the_search_never_sees_the_shortest_length(write, monkeypatch):
    def route():
        return minmaxer.optimize("maze", example=True, seed=1, chains=1, evaluations=300).solution

    honest = route()
    monkeypatch.setattr(task, "shortest_length", lambda grid: 1)
    assert route() == honest


def test_classic_has_the_originals_parameters_and_count(tmp_path):
    settings = {"numIndividuals": 12, "generations": 40, "crossoverMethod": 0}
    result = minmaxer.optimize(
        "maze", example=True, classic=True, set=settings, seed=1, html=tmp_path / "a.html"
    )
    assert (result.search["evaluations"], result.search["parameters"]["selection"]) == (
        12 * 81,
        "roulette",
    )
    assert (
        minmaxer.score("maze", example=True, classic=True, **result.solution).score == result.score
    )
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert ("Fitness by generation" in page, "data-frames" in page) == (True, True)


def test_a_generated_maze_has_its_loops_and_follows_its_seed():
    perfect, braided = (maze_text(6, 9, loops, 4, "grid") for loops in (0, 5))
    assert (perfect.count(" "), braided.count(" ")) == (2 * 54 - 3, 2 * 54 + 2)
    assert perfect == maze_text(6, 9, 0, 4, "grid") != maze_text(6, 9, 0, 5, "grid")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#S#E#\n#####", "cannot be reached"),
        ("#####\n#S  #\n#####", "no goal"),
        ("#####\n#  E#\n#####", "no start"),
        ("#####\n#SSE#\n#####", "2 starts"),
        ("#####\n#S?E#\n#####", "line 2: character 3"),
        ("+---+\n| S |", "no bottom wall"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", "height 2"),
        ("hello", "not a maze"),
    ],
)
def test_a_wrong_maze_is_refused(write, text, message):
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.optimize("maze", write(text))
