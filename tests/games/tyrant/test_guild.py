"""`tyrant roster`, and the matrix of `tyrant score`."""

import csv
import json
import shutil
from collections import Counter

import pytest

import minmaxer
from minmaxer.files.spreadsheets import csv_of
from minmaxer.games import GAMES
from tests.conftest import ROOT, run_command
from tests.long_runs import stopped, without_clock

EXAMPLE = GAMES["tyrant"].example_options["data"]
QUICK = {"data": EXAMPLE, "evaluations": 30_000, "battles": 300, "seed": 1}


@pytest.fixture
def guild(tmp_path):
    return shutil.copytree(EXAMPLE / "guild", tmp_path / "guild")


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def owned_by(path):
    lines = path.read_text(encoding="utf-8").splitlines()[1:]
    return Counter({x.partition(" #")[0]: int(x.partition(" #")[2] or 1) for x in lines})


@pytest.mark.slow
def test_each_member_gets_their_best_decks_from_their_own_cards(guild):
    options = {"data": EXAMPLE, "seed": 1, "mode": "pvp"}
    result = minmaxer.roster("tyrant", guild, "Gauntlet", evaluations=300_000, **options)
    members = result.details["members"]
    assert [each["member"] for each in members] == ["Member A", "Member B", "Member C"]
    assert result.score == pytest.approx(sum(each["score"] for each in members) / 3)
    for member in members:
        path = guild / f"{member['member']}.txt"
        for prefix, mode in (("", "pvp"), ("defense_", "pvp-defense")):
            assert Counter(member[f"{prefix}deck"].split(", ")) <= owned_by(path)
            own = options | {"mode": mode, "owned": path, "evaluations": 40_000}
            wanted = minmaxer.optimize("tyrant", "Gauntlet", **own).score
            assert member[f"{prefix}score"] == pytest.approx(wanted, abs=2.5)


@pytest.mark.slow
def test_a_bad_file_costs_only_that_member(guild, capsys):
    for name, content in {
        "picture.png": b"\x89PNG\r\n",
        "empty.txt": b"",
        "leaderless.txt": b"Bog Lurker #2",
        "=SUM(A1).txt": b"Captain Example\nBog Lurkr\nOath Knight",
        "Zo\u00eb.csv": b"Captain Example;1\r\nOath Knight;2\r\n",
        "desktop.ini": b"",
    }.items():
        (guild / name).write_bytes(content)
    (guild / "old").mkdir()
    words = ["tyrant", "roster", guild, "Gauntlet", "--data", EXAMPLE, "--evaluations", "6000"]
    words += ["--battles", "50", "--json", "--csv", guild / "table.csv"]
    for _ in range(2):  # the second time, its own table lies in the folder
        assert run_command(*map(str, words)) == 0
        details = json.loads(capsys.readouterr().out)["details"]
    problems = {each["member"]: each["problem"] for each in details["problems"]}
    assert problems.keys() == {"picture", "empty", "leaderless"}
    assert "no commander" in problems["leaderless"]
    for told in ("Did you mean 'Bog Lurker'", "old is a folder"):
        assert told in " ".join(details["notes"])
    header, *rows = rows_in(guild / "table.csv")
    assert header[:4] == ["member", "deck", "score", "error"]
    assert [row[0] for row in rows if row[1]] == [
        "'=SUM(A1)",
        *(f"Member {x}" for x in "ABC"),
        "Zo\u00eb",
    ]
    assert {row[0]: row[-1] for row in rows if not row[1]} == problems


@pytest.mark.slow
def test_a_locked_card_is_not_given_to_those_who_lack_it(guild):
    details = minmaxer.roster("tyrant", guild, "Gauntlet", lock="Signal Tower", **QUICK).details
    assert [each["member"] for each in details["problems"]] == ["Member B"]
    assert all("Signal Tower" in x["deck"] + x["defense_deck"] for x in details["members"])


@pytest.mark.slow
def test_a_fund_tells_each_member_what_to_build(guild):
    options = QUICK | {"fund": 5, "no_defense": True, "lock": "Bandit Chief"}
    members = minmaxer.roster("tyrant", guild, "Gauntlet", **options).details["members"]
    assert [(x["member"], x["cost"], len(x["build"])) for x in members] == [
        ("Member B", 5, 2),
        ("Member C", 5, 2),
    ]
    assert "defense_deck" not in members[0]


@pytest.mark.slow
def test_the_defence_has_its_own_enemy_who_moves_first(guild):
    options = QUICK | {"defense_enemy": "Swarm", "mode": "brawl", "battles": 4000}
    member = minmaxer.roster("tyrant", guild, "Raiders", **options).details["members"][1]
    wanted = minmaxer.score(
        "tyrant", member["defense_deck"], "Swarm", data=EXAMPLE, mode="brawl-defense"
    )
    assert member["defense_score"] == pytest.approx(wanted.score, abs=4 * member["defense_error"])


@pytest.mark.slow
def test_threads_processes_and_a_pause_change_nothing(guild, tmp_path, monkeypatch):
    unbroken = minmaxer.roster("tyrant", guild, "Gauntlet", threads=1, **QUICK)
    path = tmp_path / "run"
    first = stopped(
        minmaxer.roster,
        "tyrant",
        guild,
        "Gauntlet",
        after=12_000,
        checkpoint=path,
        threads=1,
        **QUICK,
    )
    assert first.search["evaluations"] < unbroken.search["evaluations"]
    shutil.rmtree(guild)
    monkeypatch.setattr("minmaxer.games.tyrant.guild.task._MOST_THREADS", 1)
    resumed = minmaxer.resume(path, threads=2, csv=tmp_path / "table.csv")
    assert without_clock(resumed) == without_clock(unbroken) == without_clock(minmaxer.resume(path))
    assert len(rows_in(tmp_path / "table.csv")) == 4
    more = minmaxer.resume(path, evaluations=20_000, threads=1)
    assert more.search["evaluations"] > unbroken.search["evaluations"] + 15_000


@pytest.mark.slow
def test_a_checkpoint_of_format_3_opens_whole(tmp_path):
    """It was stopped in its second round, of the example's guild."""
    path = shutil.copy(ROOT / "tests/samples/checkpoint-3-tyrant-roster.zip", tmp_path)
    members = minmaxer.resume(path).details["members"]
    assert [(x["member"], bool(x["deck"] and x["defense_deck"])) for x in members] == [
        (f"Member {x}", True) for x in "ABC"
    ]


def test_a_folder_that_is_none_is_told(guild, tmp_path):
    (tmp_path / "bad").mkdir()
    (tmp_path / "bad" / "one.txt").write_text("Bog Lurker", encoding="utf-8")
    for folder, message in {
        guild / "Member A.txt": "this is a file",
        tmp_path / "missing": "no files are here",
        tmp_path / "bad": "one gets no deck",
    }.items():
        with pytest.raises(minmaxer.InputError, match=message):
            minmaxer.roster("tyrant", folder, "Gauntlet", **QUICK)


@pytest.mark.slow
def test_a_matrix_has_each_pair_and_totals_by_weight(tmp_path):
    options = {"data": EXAMPLE, "seed": 1, "battles": 6000, "csv": tmp_path / "table.csv"}
    result = minmaxer.score(
        "tyrant", "Starter:3;Swarm", "Gauntlet", html=tmp_path / "r.html", **options
    )
    matrix, pairs = result.details["matrix"], result.details["gauntlet"]
    assert (matrix["decks"], matrix["enemies"]) == (
        ["Starter", "Swarm"],
        ["Outsiders", "Raiders", "Swarm"],
    )
    cells = {(x["deck"], x["enemy"]): x["score"] for x in pairs}
    assert matrix["scores"] == [[cells[x, y] for y in matrix["enemies"]] for x in matrix["decks"]]
    assert matrix["totals"] == pytest.approx([(a + 2 * b + c) / 4 for a, b, c in matrix["scores"]])
    assert matrix["enemy_totals"] == pytest.approx(
        [(3 * a + b) / 4 for a, b in zip(*matrix["scores"], strict=True)]
    )
    header, *rows = rows_in(tmp_path / "table.csv")
    assert header == ["deck", *matrix["enemies"], "total"]
    assert [float(row[-1]) for row in rows] == pytest.approx(matrix["totals"], abs=0.01)
    assert "Starter against Raiders" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@x", " =x", "\tx", "007", "1e5", "3-1", "1/2", "12%", "TRUE"]
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    written = csv_of([[name, "Mid_1", "2 Fast", -1.5, None]]).decode()
    assert next(csv.reader([written])) == [f"'{name}", "Mid_1", "2 Fast", "-1.5", ""]
