"""Whatever is clicked or typed, no run is lost, and no stale answer is shown as current."""

import random

import pytest

from minmaxer.games import GAMES
from tests.web.conftest import until

pytestmark = pytest.mark.slow

STEPS = 90
TYPED = ("", "", "", "1", "2", "3", "7", "x")
DEPENDS_ON = {"score": ["input"], "matrix": ["input"], "compare": ["input", "search", "comparison"]}
# All that a player can use, but for what deletes, leaves the screen, or sets how long a run is.
CONTROLS = """() => {
  document.querySelectorAll("details").forEach((x) => (x.open = true));
  const groups = new Map();
  const all = document.querySelectorAll("main :is(button, input, select, textarea, .surface)");
  for (const x of all) {
    const isSpared = x.type === "file" || x.disabled || !x.checkVisibility();
    if (isSpared || /^(Delete|Reset it)/.test(x.textContent)) continue;
    if (/time|seeds|battles|precision/.test(x.id)) continue;
    const group = x.closest(".places, .hexes, details, .fields, .tiles, .ticks, .upgrades") ?? x;
    groups.set(group, [...(groups.get(group) ?? []), x]);
  }
  window.controls = [...groups.values()];
  return window.controls.map((group) => group.length);
}"""
ANSWER = (
    """[document.querySelector(".answer")?.dataset.run, !!document.querySelector(".outdated")]"""
)


def use_a_control(player, rng):
    sizes = player.page.evaluate(CONTROLS)
    group = rng.randrange(len(sizes))
    control = player.page.evaluate_handle(f"controls[{group}][{rng.randrange(sizes[group])}]")
    kind = control.evaluate("x => x.type ?? 'surface'")
    if kind in ("text", "textarea"):
        control.fill(rng.choice(TYPED))
    elif kind == "select-one":
        control.select_option(index=rng.randrange(control.evaluate("x => x.length")))
    elif kind in ("range", "surface"):
        for key in rng.choices(["ArrowLeft", "ArrowRight", "ArrowUp", "Space"], k=4):
            control.press(key)
    else:
        control.dispatch_event("click")


@pytest.mark.parametrize("game", GAMES)
def test_a_random_walk(play, server, game):
    rng, draft = random.Random(game), server.example(game)
    draft["search"]["settings"] = {"time": "0.1"}
    draft["comparison"]["settings"] = {"time": "0.01", "seeds": "1"}
    if game == "tyrant":
        draft["input"]["settings"] = {"battles": "50"}
    server.api(f"games/{game}/draft?example=true", draft)
    player, runs, seen = play(f"/{game}?example"), {}, set()

    for step in range(STEPS):
        if step % 15 == 0:  # back to an input that can be run
            server.api(f"games/{game}/draft?example=true", draft)
            player.page.evaluate("sessionStorage.clear()")
            player.reload().page.click(rng.choice(["#optimize", "#optimize, #score >> nth=-1"]))
        elif (chance := rng.random()) < 0.05:
            player.reload()
        elif chance < 0.3:
            player.button(rng.choice(["Undo", "Undo", "Redo"])).dispatch_event("click")
        else:
            use_a_control(player, rng)
        player.settle()
        until(lambda: not server.api("pulse")["running"])
        player.page.wait_for_selector(".running", state="detached")
        player.settle()

        entries = {each["id"]: each for each in server.api("pulse?most=1000")["runs"]}
        assert {run: entries.get(run) for run in runs} == runs
        assert not [each for each in entries.values() if "has a fault" in each["headline"]]
        assert "has a fault" not in player.text("main")
        runs = entries
        shown, is_stale = player.page.evaluate(ANSWER)
        if shown:
            then = server.api(f"runs/{shown}")["record"]["draft"]
            now = server.api(f"games/{game}/screen?example=true")["drafts"][-1]
            parts = DEPENDS_ON.get(runs[shown]["command"], ["input", "search"])
            is_current = all(then[part] == now[part] for part in parts)
            assert is_stale != is_current, (step, then, now)
            seen.add(is_current)
        elif player.page.locator("#optimize, #roster").count():  # a battle shows no run
            assert all(each["status"] != "done" for each in runs.values())
    assert seen == {True, False}
