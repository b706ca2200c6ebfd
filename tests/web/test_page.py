import base64
import json

import pytest

from minmaxer.games import GAMES

pytestmark = pytest.mark.slow


def advanced(page, **values):
    page.locator("details").evaluate("details => details.open = true")
    for name, value in values.items():
        page.fill(f"#field-{name}", str(value))


def run(page, button):
    """Returns the result, as the page offers it."""
    page.locator("#downloads").evaluate("row => row.replaceChildren()")
    page.click(button) if isinstance(button, str) else button()
    link = page.locator("#downloads a", has_text="JSON")
    return page.evaluate(
        "async address => (await fetch(address)).json()", link.get_attribute("href")
    )


def test_cogs_from_a_file_with_a_pin_and_a_name_that_holds_html(page, address, tmp_path):
    save = GAMES["cogs"].example[0].read_text(encoding="utf-8").replace("Miner", "<img src=x>")
    (tmp_path / "save.json").write_text(save, encoding="utf-16")
    page.goto(f"{address}cogs")
    page.set_input_files("[data-into=file]", tmp_path / "save.json")
    page.locator("#field-file").evaluate(
        "field => new Promise(done => field.value ? done() : field.oninput = done)"
    )
    run(page, "#score")
    page.click("[data-pick=R3C5]")
    assert page.input_value("#field-pin") == "R3C5"
    advanced(page, evaluations=200_000)
    assert run(page, "#optimize")["solution"]["layout"][28] == 28
    assert "<img src=x>" in page.text_content("#result")
    assert page.locator("img").count() == 0
    page.locator("tr[data-spots]").first.hover()
    assert page.locator(".lit").count() > 0


def test_the_example_survives_a_reload_and_stop_keeps_the_best(page, address):
    page.goto(address)
    page.click("a[href='/dandelifeon#example']")
    page.wait_for_selector("#picture svg")
    advanced(page, time=600)
    page.click("#optimize")
    page.wait_for_selector("#status:text-matches('5[0-9][0-9] s left')")  # not the example's job
    page.reload()
    page.wait_for_selector("#curve svg")
    assert page.input_value("#field-time") == "600"
    found = run(page, "#stop")
    assert (found["search"]["stopped_by"], found["score"] > 0) == ("interrupt", True)
    with page.expect_download() as download:
        page.click("#downloads a:has-text('litematic')")
    assert download.value.path().read_bytes().startswith(b"\x1f\x8b")
    picked = run(page, "button:has-text('Use this') >> nth=-1")
    assert picked["solution"]["board"] == found["details"]["front"][-1]["board"]


def test_a_drawn_layout_is_played(page, address):
    page.goto(f"{address}dandelifeon")
    page.click("[data-draw=board]")
    page.click("#canvas button:has-text('cell')")
    page.locator(".squares button").nth(10 * 25 + 11).click()
    for key in ("ArrowRight", "Space") * 2:
        page.keyboard.press(key)
    assert run(page, "#score")["score"] == 60
    page.click("[data-step='1']")
    assert "1 cell harvested" in page.text_content("output")


def test_tyrant_completes_names_and_blames_the_right_field(page, address):
    page.goto(f"{address}tyrant#example")
    page.wait_for_selector("#picture svg")
    run(page, "#stop")
    page.fill("#field-deck", "Captain Example, oath")
    page.wait_for_selector("option[value='Captain Example, Oath Knight']", state="attached")
    page.click("#score")
    assert "unknown card 'oath'" in page.text_content("#error-deck:not(:empty)")
    page.fill("#field-deck", "Captain Example, Oath Knight")
    page.select_option("#field-mode", "brawl")
    advanced(page, evaluations=5000)
    found = run(page, "#optimize")
    assert (found["details"]["mode"], found["details"]["gain"] > 0) == ("brawl", True)


def test_qup_follows_a_dragged_node_and_gives_the_export(page, address):
    cells = {"Self Diagnosis": (3, -1, -2), "Stimulant": (0, 0, 0)}
    nodes = [
        {"name": x, "gridPosition": dict(zip("xyz", at, strict=True))} for x, at in cells.items()
    ]
    export = base64.b64encode(json.dumps({"character": 1, "nodes": nodes}).encode()).decode()
    page.goto(f"{address}qup")
    page.fill("#field-build", f"QUP-LOADOUT-v1:{export}")
    page.fill("#field-qdown", "100")
    before = run(page, "#score")
    dragged = run(
        page, lambda: page.drag_and_drop("g[data-drag=Stimulant]", "g[data-drop='10']", force=True)
    )
    assert (dragged["solution"]["layout"], dragged["score"] > before["score"]) == (
        {"Stimulant": 10},
        True,
    )
    page.fill("#knob-upgrade-1-0", "2")
    assert run(page, lambda: page.keyboard.press("Tab"))["score"] > dragged["score"]
    advanced(page, evaluations=500)
    found = run(page, "#optimize")
    page.click("button:has-text('Copy')")
    page.wait_for_selector("button:has-text('Copied')")
    assert page.evaluate("navigator.clipboard.readText()") == found["solution"]["export"]


def test_a_drawn_maze_is_solved(page, address):
    page.goto(f"{address}maze")
    page.click("[data-draw=maze]")
    page.locator(".squares button").nth(31 + 2).click()
    found = run(page, "#optimize")
    assert (found["details"]["length"], found["solution"]["moves"][0]) == (46, "D")


def test_a_bad_file_is_an_error_beside_its_field(page, address, tmp_path):
    page.goto(f"{address}maze")
    page.fill("#field-maze", "#####\n#S?E#\n#####")
    page.click("#optimize")
    assert "line 2: character 3" in page.text_content("#error-maze:not(:empty)")
    (tmp_path / "maze.xlsx").write_bytes(b"PK\x03\x04")
    page.set_input_files("[data-into=maze]", tmp_path / "maze.xlsx")
    page.wait_for_selector("#error-maze:has-text('workbook')")


def test_a_first_compile_shows_as_such(page, address_without_a_cache):
    page.goto(f"{address_without_a_cache}maze#example")
    assert "once" in page.text_content("#status:has-text('Compiling')")
