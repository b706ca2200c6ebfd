import base64
import json

import pytest

import minmaxer
from minmaxer.games import GAMES
from tests.web.access import check_access

pytestmark = pytest.mark.slow

STEP_UP = "Raise Self Diagnosis: Activations"


def export_with(stimulant, character=1):
    cells = {"Self Diagnosis": (3, -1, -2), "Stimulant": stimulant}
    nodes = [
        {"name": x, "gridPosition": dict(zip("xyz", at, strict=True))} for x, at in cells.items()
    ]
    content = json.dumps({"character": character, "nodes": nodes}, separators=(",", ":"))
    return f"QUP-LOADOUT-v1:{base64.b64encode(content.encode()).decode()}"


def drag(player, source, target):
    player.page.locator(".hex-window").evaluate("x => x.scrollIntoView({ block: 'end' })")
    player.page.locator(source).first.drag_to(player.page.locator(target).first)
    return player.settle()


def test_from_nothing_by_dragging_with_the_score_in_view(play):
    player = play("/qup").enter(qdown="100")
    player.page.wait_for_selector(".score")
    drag(player, ".tray button:text-is('Exhilaration')", "[data-cell='0']")
    assert player.kept("qup")["layout"] == {"Exhilaration": 0}
    assert player.text(".score .change").strip().startswith("+")
    assert player.is_in_view(".score")
    drag(player, "[data-cell='0']", ".tray .help")
    assert player.kept("qup")["layout"] == {}
    assert player.text(".score .change").strip().startswith("\u2212")
    assert player.press("Undo").run("score")["solution"]["layout"] == {"Exhilaration": 0}


def test_a_node_is_moved_by_the_keyboard(play):
    player = play("/qup")
    player.button("Angel").press("Enter")
    player.page.locator("[data-cell='0']").press("ArrowUp")
    player.page.keyboard.press("Enter")
    assert player.kept("qup")["layout"] == {"Angel": 1}


def test_a_drop_on_a_fixed_node_is_refused(play):
    player = play("/qup").paste(export_with((0, 0, 0))).enter(qdown=100)
    drag(player, "[data-cell='0']", "[data-cell='23']")
    assert "Self Diagnosis is fixed there" in player.problems()[0]
    assert player.reload().run("score")["solution"]["layout"] == {"Stimulant": 0}


def test_another_export_replaces_the_layout_after_an_upgrade(play):
    player = play("/qup").paste(export_with((0, 0, 0))).enter(qdown=100).press(STEP_UP)
    player.run("score")
    other = export_with((0, 1, -1))
    assert player.paste(other).is_stale()
    assert player.run("score")["solution"]["upgrades"] == {"Self Diagnosis": [0, 1]}
    pasted = minmaxer.score("qup", other, qdown=100).solution["export"]
    assert player.copied("Copy the export string") == pasted


def test_no_quick_step_of_an_upgrade_is_dropped(play):
    player = play("/qup").enter(qdown=100)
    player.button(STEP_UP).click(click_count=3)
    assert player.run("score")["solution"]["upgrades"] == {"Self Diagnosis": [0, 3]}


def test_a_track_that_is_a_share_of_something_is_in_percent(server):
    nodes = server.api("games/qup/preview?example=true", server.example("qup"))["view"]["grid"]
    levels = {
        node["name"]: node["tracks"][0]["levels"] for node in nodes["nodes"] if node["tracks"]
    }
    assert (levels["Triage"], levels["EMT"]) == (["3%", "4%", "5%"], ["2", "3", "5", "8"])


def test_a_missing_q_down_is_asked_for_at_its_field(play):
    player = play("/qup").paste(export_with((0, 0, 0)))
    player.page.set_viewport_size({"width": 400, "height": 700})
    player.page.click("#optimize")
    player.page.wait_for_selector("#field-qdown:focus")
    assert player.is_in_view("#field-qdown-about .problem")


def test_the_steps_lead_to_the_answer_which_can_be_used(play):
    player = play("/qup").drop(GAMES["qup"].example[0])
    found = player.run(evaluations=3000, points=2, seed=1)["solution"]
    steps = player.server.api(f"runs/{player.shown()}")["record"]["shown"]["detail"]["steps"]
    layout = player.kept("qup")["layout"]
    for step in (each for each in steps if not each["told"].startswith(("Raise", "Lower"))):
        assert (step["layout"], step["target"] in layout.values()) == (layout, False)
        layout = {
            x: y for x, y in (layout | {step["node"]: step["target"]}).items() if y is not None
        }
    assert layout == found["layout"]

    run = player.shown()
    assert player.press("Use this grid").kept("qup")["layout"] == found["layout"]
    assert (player.shown(), player.is_stale()) == (run, True)


def test_all_of_a_build_file_is_taken(play, tmp_path):
    extras = 'side = "q"\nteammates = ["gambler:500:2"]\nsettings = { match_doubles_q = false }\n'
    text = f'class = "medic"\nqdown = 900\ninitial_bb = 2\n{extras}layout = {{ Exhilaration = 0 }}'
    (build := tmp_path / "build.toml").write_text(text, encoding="utf-8")
    assert play("/qup").drop(build).run("score")["score"] == minmaxer.score("qup", build).score


def test_a_class_without_numbers_gets_them_on_the_page(play):
    player = play("/qup").enter(qdown=100, **{"class": "gambler"}).unfold()
    assert b"Quickdraw" in player.download("Download the template")[1]
    player.button("Fill in the template here").click()
    node = 'name = "Quickdraw"\ntrigger = "flip"\nstock = 1\neffects = [{ q = 7 }]'  # made up
    player.page.get_by_label("gambler.toml").fill(f"[[node]]\n{node}")
    drag(player.settle(), ".tray button", "[data-cell='0']")
    assert player.run("score")["solution"]["layout"] == {"Quickdraw": 0}


def test_each_class_keeps_its_grid(play):
    player = play("/qup").paste(export_with((0, 0, 0))).enter(qdown=100)
    player.run("score")
    assert player.enter(**{"class": "conjurer"}).is_stale()
    assert not player.enter(**{"class": "medic"}).is_stale()


def test_an_export_of_a_class_without_numbers_counts_once_it_has_them(play):
    player = play("/qup").paste(export_with((0, 1, -1), character=7)).enter(qdown=100)
    assert player.page.input_value("#field-class") == "wizard"
    node = 'name = "Stimulant"\ntrigger = "flip"\nstock = 1\neffects = [{ q = 7 }]'  # made up
    player.choose("Load a node file", ("mine.toml", f"[[node]]\n{node}"))
    assert player.run("score")["solution"]["layout"] == {"Stimulant": 1}


def fill_in(player, name, kind, number, stock, **choices):
    """With made-up numbers."""
    if name:
        player.button(f"Numbers of {name}: missing").click()
    form = player.page.get_by_role("group", name="The node's numbers")
    form.get_by_label("The sentence", exact=True).select_option(kind)
    form.get_by_label("The number", exact=True).fill(number)
    form.get_by_label("Activations a flip").fill(stock)
    for label, value in choices.items():
        form.get_by_label(label.replace("_", " ")).select_option(value)
    player.settle()
    return form


def test_five_nodes_and_an_item_are_entered_optimized_and_shared(play, tmp_path):
    player = play("/qup").enter(rank="Gold 1", **{"class": "wizard"}).enter(unlocked=6)
    form = fill_in(player, "Catalyst", "fire", "1", "1")
    for cell in (4, 5, 6):  # which leaves three of its neighbours
        form.get_by_label(f"Reach cell {cell}", exact=True).click()
    form = fill_in(player, "I\u210f\u2202\u03a8/\u2202T = \u0124\u03c8", "gain", "50 / 900", "2")
    assert "Not counted yet: fill in its cell." in form.inner_text()
    form.get_by_label("Its cell").fill("2")
    fill_in(player, "Qbit", "each", "70", "3", What_it_counts="activations")
    player.page.wait_for_selector(".trial pre:has-text('Q x mult = 170')")
    fill_in(player, "Born", "multiply", "3", "1", Its_condition="won")
    fill_in(player, "Wave-Particle", "gain", "5", "1")
    player.press("Add an item").page.get_by_label("Name", exact=True).fill("Charm")
    fill_in(player, "", "gain", "1", "", What_it_gains="gold").get_by_label("I carry it").check()
    check_access(player.settle())

    found = player.run(evaluations=20_000, new_points=1, seed=1)
    # Catalyst fires the three best, with Qbit last, as the fourth activation.
    gained = 900 + 4 * 70
    assert found["score"] == 4.125 * (3 * (100 + gained) + gained - 2750)
    assert found["details"]["without_numbers"] == ["E^(I\u03c0) + 1 = 0"]

    name, content = player.download("Save them as a node file")
    (tmp_path / name).write_bytes(content)
    build = {"class": "wizard", "rank": "Gold 1", "nodes": name, "items": ["Charm"]}
    (path := tmp_path / "build.json").write_text(json.dumps(build | found["solution"]), "ascii")
    again = minmaxer.score("qup", path)
    assert (again.score, again.details["expected_gold"] > 0) == (found["score"], True)

    other = play("/qup?example").enter(**{"class": "wizard"})
    fill_in(other, "Qbit", "gain", "1", "1")
    other.choose("Load a node file", (name, content))
    assert "though the file differs: Qbit." in other.text(".numbers .notes")
    assert other.page.locator(".chips .known").count() == 6


def test_the_page_searches_under_all_readings_and_advises(play):
    player = play("/qup?example").enter(unlocked=30, rank="Gold 2")
    assert "by reading" in player.page.wait_for_selector(".score").inner_text()
    assert len(player.run(evaluations=3000, seed=1)["details"]["by_reading"]) == 64
    assert "of the best found for each" in player.text(".headline")
    advice = player.run("advise", evaluations=5000, readings="usual")["details"]["options"][0]
    assert advice["what"] in player.text(".headline")
    assert player.press("Use this grid").kept("qup", True)["upgrades"] == advice["upgrades"]


def test_a_flip_that_was_seen_settles_the_rules(play, tmp_path):
    player = play("/qup").enter(qdown=1000, unlocked=10)
    player.press("Start a check")
    cells = player.page.get_by_role("group", name="The test's grid").locator(".to")
    cells.first.wait_for()
    layout = {each.inner_text(): int(each.get_attribute("data-cell")) for each in cells.all()}
    hidden = {"angel_counts_all_gains": False}
    build = {"class": "medic", "qdown": 1000, "unlocked": 10, "layout": layout, "settings": hidden}
    (path := tmp_path / "game.json").write_text(json.dumps(build), "ascii")
    player.page.get_by_label("The flip's Q").fill(
        f"{minmaxer.score('qup', path, flips='L').details['q'][0]:,.0f}"
    )
    player.press("I lost it").page.get_by_role("button", name="Keep ").click()
    assert player.kept("qup")["readings"].items() >= hidden.items()


def test_a_counter_can_be_renamed_and_each_class_has_its_own_progress(play):
    player = play("/qup").enter(qdown=100, **{"class": "wizard"}).enter(unlocked=1)
    player.press("Add a counter").page.get_by_label("Name", exact=True).fill("Spell Charge")
    player.page.get_by_label("A win adds").fill("2")
    fill_in(player.settle(), "Catalyst", "each", "50", "1", What_it_counts="spell charge")
    player.page.get_by_label("Name", exact=True).fill("Mana")
    player.settle().page.wait_for_selector(".trial:not([aria-busy=true] *) pre:has-text('mana 2')")
    assert "Q x mult = 200" in player.text(".trial")
    assert "unlocked" not in player.enter(**{"class": "medic"}).kept("qup")["settings"]
    assert player.enter(**{"class": "wizard"}).kept("qup")["settings"]["unlocked"] == "1"
