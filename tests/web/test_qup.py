import base64
import json

import pytest

import minmaxer
from minmaxer.games import GAMES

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
    player = play("/qup").enter(qdown=100, **{"class": "gambler"})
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
