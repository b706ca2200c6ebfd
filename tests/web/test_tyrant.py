import functools
import re
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import minmaxer
from minmaxer.web.screens.tyrant_cards import matches
from tests.web.access import check_access
from tests.web.conftest import Server

GAUNTLET = "One: Warlord Sample, Road Bandit #3\nTwo: Queen Placeholder, Mind Thief"


def add_card(player, typed, field="deck"):
    player.page.fill(f"#field-{field}", typed)
    player.page.keyboard.press("Enter")
    player.page.wait_for_function(f"() => !document.getElementById('field-{field}').value")
    return player.settle()


@pytest.fixture
def game_server(tyrant_data):
    """A mock on loopback."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tyrant_data / "data")
    with HTTPServer(("127.0.0.1", 0), handler) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}"
        mock.shutdown()


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("oath", "Oath Knight"),
        ("knight OATH", "Oath Knight"),
        ("rastaxs fl", "Rastax's Flock"),
        ("hunter killer", "Hunter-killer Y2"),
        ("oth knigt", "Oath Knight"),
        ("ban", "Bane"),
    ],
)
def test_the_search_forgives(typed, first):
    names = ["Road Bandit", "Bane", "Oath Knight", "Rastax's Flock", "Hunter-killer Y2"]
    assert matches(typed, names)[0] == first
    assert matches("zzzz", names) == []


@pytest.mark.slow
def test_one_button_gets_the_cards_and_the_example_leaves_them_alone(visit, tmp_path, game_server):
    with Server(tmp_path, MINMAXER_TYRANT_URL=game_server) as server:
        player = visit(server, "/tyrant").press("Get the cards")
        for typed in ("dredship", "cyrus"):
            add_card(player, typed)
        assert player.kept("tyrant")["deck"] == ["Cyrus[1110]", "Dreadship"]  # one of several
        player.enter(enemy="Mission #33").page.click("text=Try the example")
        player.page.wait_for_selector(".example")
        assert "Captain Example" in player.settle().text(".tiles")
        assert player.open("/tyrant").run("score")["solution"]["deck"] == "Cyrus[1110], Dreadship"
        assert player.unfold().press("Update the cards").is_stale()


@pytest.mark.slow
def test_a_download_that_fails_says_so_and_tuo_s_files_serve(
    visit, tmp_path, game_server, tyrant_data
):
    data = tyrant_data / "data"
    with Server(tmp_path, MINMAXER_TYRANT_URL=f"{game_server}/nothing") as server:
        player = visit(server, "/tyrant").press("Get the cards")
        assert "could not be fetched" in player.problems()[0]
        files = [path for path in data.iterdir() if "endgame" not in path.name]
        player.choose("Upload TUO's files", *files)
        player.page.get_by_label("Or paste a whole deck").fill("Mid_1")
        found = player.press("Use this text").run(
            enemy="Mid", evaluations=3000, battles=500, seed=1
        )
    options = {"owned": data / "ownedcards_mid.txt", "evaluations": 3000, "battles": 500, "seed": 1}
    wanted = minmaxer.optimize("tyrant", "Mid_1", "Mid", data=data, **options)
    assert (found["solution"], found["score"]) == (wanted.solution, wanted.score)


@pytest.mark.slow
def test_a_deck_is_built_kept_in_part_and_improved(play):
    player = add_card(play("/tyrant?example"), "warlord").press("Remove Bog Lurker")
    player.page.get_by_label("Keep Practice Wall").check()
    deck = player.kept("tyrant", example=True)["deck"]
    assert (deck[0], {"Captain Example", "Bog Lurker"} & {*deck}) == ("Warlord Sample", set())
    found = player.run(mode="brawl", evaluations=5000, seed=1)
    assert (found["details"]["mode"], found["details"]["gain"] > 0) == ("brawl", True)
    assert "Practice Wall" in found["solution"]["deck"] == player.copied("Copy the deck")
    used = player.press("Use this deck").kept("tyrant", example=True)["deck"]
    assert ", ".join(used) == found["solution"]["deck"]


@pytest.mark.slow
def test_gauntlets_and_inventories_are_pasted_edited_and_kept(play):
    player = play("/tyrant?example").unfold()
    player.page.get_by_label("The lines of this gauntlet").fill(GAUNTLET)
    player.press("Fight this gauntlet").page.get_by_label("Its name (gauntlet)").fill("Guild")
    player.press("New inventory").page.get_by_label("The lines of this inventory").fill(
        "Mind Theif"
    )
    assert "Did you mean 'Mind Thief'" in player.settle().text(".columns")
    add_card(player, "signal", "own").reload()
    assert [each["name"] for each in player.kept("tyrant", True)["inventories"]] == [
        "Made up",
        "Inventory 2",
    ]
    assert "1 card, 1 different" in player.text(".columns")
    assert [x["enemy"] for x in player.run("score")["details"]["gauntlet"]] == ["One", "Two"]

    player.unfold().page.get_by_label("The lines of this gauntlet").fill(GAUNTLET + "f")
    assert player.settle().problems()[0].startswith("Guild, line 2: unknown card 'Mind Thieff'")


@pytest.mark.slow
def test_going_back_to_a_run_s_input_keeps_newer_lists(play):
    player = play("/tyrant?example")
    player.run("score")
    player.unfold().page.get_by_label("The lines of this gauntlet").fill(GAUNTLET)
    player.press("Remove Bog Lurker").button("Go back to its input").click()
    player.button("Remove Bog Lurker").wait_for()
    assert player.kept("tyrant", example=True)["gauntlets"][0]["text"] == GAUNTLET


@pytest.mark.slow
def test_a_misspelt_enemy_card_is_told_at_the_enemy(play):
    player = play("/tyrant?example")
    player.run("score")
    player.enter(enemy="Warlord Sample, Road Bandt").page.click("#score")
    player.page.wait_for_selector("#field-enemy:focus")
    assert "Did you mean 'Road Bandit'" in player.text(".finder:has(#field-enemy) .problem")
    assert player.is_in_view(".finder .problem")
    assert (len(player.problems()), player.is_stale()) == (1, True)


@pytest.mark.slow
def test_the_battle_log_is_read_turn_by_turn(play):
    player = play("/tyrant?example")
    player.run("score")
    player.unfold().press("Next turn")
    assert " enters: " in player.text(".log")
    assert "Turn 1: you to move" in player.copied("Copy the whole log")


@pytest.mark.slow
def test_an_effect_counts_as_it_is_typed(play):
    player = play("/tyrant?example")
    plain = player.run("score")["score"]
    player.page.fill("#field-effect", "Heal all 200, blood")
    player.page.click(".found button:has-text('Bloodlust')")
    assert player.page.input_value("#field-effect") == "Heal all 200, Bloodlust"
    assert abs(player.run("score")["score"] - plain) > 2


def click(player, name):
    """In a battle under way, and waits for the advice."""
    player.page.get_by_role("button", name=re.compile(f"^{name}")).first.click()
    player.page.wait_for_selector(".battle[aria-busy=false]")
    return player.settle()


@pytest.mark.slow
def test_a_battle_is_played_corrected_and_undone(play):
    player = play("/tyrant?example")
    player.run("score")
    for name in ("Play a battle", "Warlord Sample", "Road Bandit", "Oath Knight", "Siege Walker"):
        click(player, name)
    assert re.match(r"Play [\w ]+: [\d.]+% chance to win", player.text(".battle .headline"))
    for name in ("Play Road Bandit", "Brood Keeper", "Practice Wall"):
        click(player, name)
    assert "Swarm (100%)" in player.text(".battle")
    assert not player.press("Your deck").is_stale()
    click(player, "Play a battle")

    health = player.page.get_by_label("Health of the enemy's Warlord Sample")
    health.fill("3")
    health.press("Enter")
    player.page.wait_for_selector(".battle[aria-busy=false] .told")
    click(player, "It died: the enemy's Brood Keeper").reload()
    player.button("Alive: the enemy's Brood Keeper").wait_for()
    assert (health.input_value(), "No position" in player.text(".battle")) == ("3", True)
    check_access(player)
    for _ in range(2):
        click(player, "Undo")
    assert (health.input_value() != "3", "No position" in player.text(".battle")) == (True, False)
    assert "Turn 1" in click(player, "New battle").text(".battle")


@pytest.mark.slow
def test_advice_leads_to_a_deck_that_can_be_followed(play):
    player = play("/tyrant?example")
    found = player.run("advise", offer="Mind Thief ($9)", evaluations=200_000, seed=1, mode="brawl")
    options = {"offer": "Mind Thief ($9)", "evaluations": 200_000, "seed": 1, "mode": "brawl"}
    assert (
        found["details"]["options"]
        == minmaxer.advise("tyrant", example=True, **options).details["options"]
    )
    assert found["details"]["options"][0]["deck"] == player.copied("Copy the deck")
    assert player.text(".now").startswith(("Fuse", "Upgrade"))
    player.page.locator(".scatter button").last.click()
    used = player.press("Use this deck").kept("tyrant", example=True)["deck"]
    assert ", ".join(used) == found["details"]["curve"][-1]["deck"]
    check_access(player)


@pytest.mark.slow
def test_a_guild_gets_decks_and_a_matrix(play):
    player = play("/tyrant?example").press("Your guild")
    player.choose(
        "Add members' files", ("@Max.txt", "Captain Example\nOath Knight #2"), ("Bad.txt", "?")
    )
    found = player.press("Remove Member C.txt").run("roster", evaluations=9000, battles=200, seed=1)
    assert [each["member"] for each in found["details"]["members"]] == [
        "@Max",
        "Member A",
        "Member B",
    ]
    assert "Bad gets no deck" in player.text(".answer")
    assert b"\n'@Max," in player.download("Table (CSV)")[1]
    check_access(player)
    matrix = player.run("matrix", battles=1200)["details"]["matrix"]
    assert player.page.locator(".heatmap tbody td").count() == 5 * 4
    shown = float(player.text(".heatmap td.total >> nth=0"))
    assert shown == pytest.approx(max(matrix["totals"]), abs=0.051)
    check_access(player)


@pytest.mark.slow
def test_a_deck_is_built_from_nothing(server):
    draft = server.example("tyrant")
    draft["input"]["deck"] = []
    run = server.ended(server.begin("tyrant", draft, evaluations="3000"))
    assert run["entry"]["headline"].startswith("This deck wins")
