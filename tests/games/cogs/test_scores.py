import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.cogs.builds import starting_build
from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.model import BLANK
from minmaxer.games.cogs.rules import Work
from minmaxer.games.cogs.tables import tables_for
from minmaxer.games.cogs.totals import STATS, totals_of
from minmaxer.jit import Entry, new_record
from minmaxer.run.conformance import walked
from minmaxer.search.chain import Chain
from minmaxer.search.game import NO_THRESHOLD
from tests.games.cogs import made_up
from tests.games.cogs.plain import PlainSave
from tests.tasks import search_task, usual_problem


def score_once(game, build, work, chain):
    return game.score(build, work, chain, NO_THRESHOLD)


def compiled_score(task, workshop, objective, layout):
    tables = tables_for(workshop, task.setting.origins, objective, task.setting.limits, False)
    build = starting_build(tables)
    nothing = len(task.setting.origins)  # the tables are zero past the last item
    tables.piece[nothing] = 4
    for slot in workshop.open_slots:
        build[slot] = nothing if layout[slot] < 0 else task.setting.origins.index(layout[slot])
    return Entry(
        score_once, Cogs(tables, build.copy()), build, new_record(Work), new_record(Chain)
    )()


@pytest.fixture(scope="module")
def vectors(cog_data):
    return json.loads((cog_data / "vectors.json").read_text(encoding="utf-8"))["vectors"]


def stored(folder, layout):
    result = minmaxer.Result(
        game="cogs", score=0, error=None, solution={"layout": layout}, details={}
    )
    return made_up.write(folder, result.to_dict(), "result.json")


def test_csv_vectors(vectors, cog_data, tmp_path):
    cases = [vector for vector in vectors if vector["kind"] == "csv"]
    assert len(cases) >= 15
    for case in cases:
        cogs, locked, theirs = (
            cog_data / case["cogs"],
            cog_data / case["empties"],
            case["cogstruction"],
        )
        layout = None if "file_order" in case["id"] else stored(tmp_path, case["layout"])
        result = minmaxer.score("cogs", cogs, locked=locked, layout=layout)
        details = result.details
        found = (details["build"], details["flaggy"], details["exp_bonus"] / 100, result.score)
        expected = [theirs[key] for key in ("build", "flaggy", "exp_mult", "objective")]
        assert found == pytest.approx(expected, rel=1e-9), case["id"]
        task = search_task("cogs", cogs, locked=locked)
        fast = compiled_score(task, task.setting.workshop, task.setting.objective, case["layout"])
        assert fast == pytest.approx(theirs["objective"], rel=1e-9), case["id"]


def test_save_vectors(vectors, cog_data, tmp_path):
    cases = [vector for vector in vectors if vector["kind"] == "save"]
    assert len(cases) >= 15
    for case in cases:
        expected, flags = dict(case["expected"]), case.get("flags", [])
        task = search_task("cogs", cog_data / case["save"])
        workshop = task.setting.workshop
        if flags:
            cogs = [BLANK if place in flags else cog for place, cog in enumerate(workshop.cogs)]
            workshop = replace(workshop, cogs=cogs, flags=tuple(flags), locked=frozenset(flags))
        totals = totals_of(workshop, case["layout"])
        speeds = {int(slot): speed for slot, speed in expected.pop("flag_speed").items()}
        assert totals.flag_speeds == pytest.approx(speeds, rel=1e-9), case["id"]
        assert {key: totals.stat(key) for key in expected} == pytest.approx(expected, rel=1e-9)

        del expected["characters"]
        if speeds:
            expected["flag_speed"] = sum(speeds.values()) / len(speeds)
        for stat, value in expected.items():
            objective = replace(task.setting.objective, weights={stat: 1})
            fast = compiled_score(task, workshop, objective, case["layout"])
            assert fast == pytest.approx(value, rel=1e-9), case["id"]


@pytest.mark.slow
@given(st.integers(0, 10**6), st.sampled_from(STATS))
def test_both_scorers_and_every_delta_agree_with_the_plain_rules(tmp_path, number, stat):
    document = made_up.random_save(number)
    plain = PlainSave(document)
    task = search_task(
        "cogs", made_up.write(tmp_path, document), weights={stat: 1}, max_characters=4
    )
    scores, visited = walked(usual_problem("cogs", task), 400)
    scale = max(1, scores.max())
    assert scores[:, 0] == pytest.approx(scores[:, 1], abs=1e-11 * scale)
    for step in [*scores[:, 1].nonzero()[0][-2:]]:
        places = [task.setting.origins[item] for item in visited[step, :96]]
        layout = [-1 if plain.ids[place] == "Blank" else place for place in places]
        expected = pytest.approx(plain.totals(layout)[stat], rel=1e-9)
        assert scores[step, 1] == expected
        assert totals_of(task.setting.workshop, layout).stat(stat) == expected


def test_a_square_boosts_all_but_itself_and_loose_pieces_boost_nothing(tmp_path):
    def build(corners):
        places = {slot: made_up.yin(piece) for piece, slot in enumerate(corners)}
        path = made_up.write(tmp_path, made_up.save({**places, 95: made_up.cog(a=1000)}))
        return minmaxer.score("cogs", path, objective="build").score

    assert build([0, 1, 12, 13]) == pytest.approx(1000 * 1.05 + 4 * 30 * 1.0375)
    assert build([1, 0, 12, 13]) == build([11, 12, 23, 24]) == 1000 + 4 * 30
