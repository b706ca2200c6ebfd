"""python -m benchmarks.page [speed] [memory] [save]

The web page in Chromium: a search beside the same one on the command line, the time that a click
takes meanwhile, the server's memory over many runs, and a large save.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.measuring import Rows, table
from minmaxer.games import GAMES
from tests.web.conftest import Server, until
from tests.web.player import Player

PAIRS, SECONDS, RUNS = 7, 4, 300
CLICK_EVERY = 1.0
# For each game, what a player clicks to change the input.
CLICKS = {
    "cogs": "fieldset:last-of-type input[type=checkbox]",
    "dandelifeon": ".surface",
    "maze": ".surface",
    "qup": ".track button:not([aria-disabled=true])",
    "tyrant": ".tile input",
}
# From the press to the frame that shows it, and to the server's having kept and read it.
WATCH = """() => {
  window.waits = [];
  addEventListener("pointerdown", ({ timeStamp }) => (window.pressed = timeStamp), true);
  const main = document.querySelector("main");
  new MutationObserver(() => {
    const since = () => performance.now() - window.pressed;
    if (!window.pressed) return;
    if (main.ariaBusy === "false") waits.push(["read", since()]), (window.pressed = 0);
    else requestAnimationFrame(() => window.pressed && waits.push(["drawn", since()]));
  }).observe(main, { attributeFilter: ["aria-busy"] });
}"""


@contextmanager
def playing() -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for game in GAMES:
            until(lambda game=game: server.api(f"pulse?game={game}")["is_compiled"])
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(
                base_url=server.address, viewport={"width": 1280, "height": 800}
            )
            yield Player(page, server)


def rate(result: Any) -> float:
    return result["search"]["evaluations"] / result["search"]["seconds"]


def on_the_command_line(game: str) -> float:
    words = (game, "optimize", "--example", "--time", str(SECONDS), "--seed", "1", "--json")
    return rate(json.loads(subprocess.check_output([sys.executable, "-m", "minmaxer", *words])))


def on_the_page(player: Any, game: str, clicks: int = 0) -> float:
    player.press("Reset it").enter(time=max(SECONDS, clicks * CLICK_EVERY + 1), seed=1)
    if game == "qup":  # as on the command line
        player.enter(readings="usual")
    player.page.evaluate("document.querySelectorAll('details').forEach(x => x.open = false)")
    time.sleep(1)  # so that these edits are not drawn on the search's time
    player.page.click("#optimize")
    if clicks:
        player.settle().page.evaluate("waits.length = 0")
    for _ in range(clicks):
        time.sleep(CLICK_EVERY)
        player.page.locator(CLICKS[game]).first.click(position={"x": 9, "y": 9})
    time.sleep(1 if clicks else SECONDS + 0.5)  # asking would slow it down
    run = player.server.api("pulse")["runs"][0]["id"]
    player.server.ended(run)
    return rate(player.server.api(f"runs/{run}/files/result.json"))


def speeds(player: Any) -> Rows:
    for game in GAMES:
        player.open(f"/{game}?example").page.evaluate(WATCH)
        on_the_page(player, game)  # loads its code
        shares = [on_the_page(player, game) / on_the_command_line(game) for _ in range(PAIRS)]
        on_the_page(player, game, clicks=15)
        waits = player.page.evaluate("waits")
        kinds = [[wait for each, wait in waits if each == kind] for kind in ("drawn", "read")]
        yield (
            game,
            f"{median(shares):.0%} / {min(shares):.0%}",
            *(f"{median(each):.0f} / {max(each):.0f}" for each in kinds),
        )


def memory(player: Any) -> Rows:
    """The games take turns, and each run is shown."""
    server, games, resident = player.server, list(GAMES), []
    for number in range(1, RUNS + 1):
        game = games[(number - 1) // 12 % len(games)]
        if game not in player.page.url:
            player.open(f"/{game}?example").enter(time=0.1).page.reload()
        shown = player.settle().shown()
        player.page.dispatch_event("#optimize", "click")
        player.answer(other_than=shown)
        resident.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
        if number % 60 == 0:
            kept = (server.folder / "history.sqlite").stat().st_size
            last = resident[-60:]
            yield number, f"{median(last):.0f} / {max(last):.0f}", f"{kept / 2**20:.1f}"


def large_save(player: Any) -> Rows:
    save = json.loads(GAMES["cogs"].example[0].read_text(encoding="utf-8"))
    save |= {f"Other{number}": json.dumps(list(range(900))) for number in range(1500)}
    text = json.dumps(save)
    player.open("/cogs")
    steps = {
        "Loading it": lambda: player.choose("Choose files", ("save.json", text)),
        "A change of goal": lambda: player.enter(max_swaps=9),
        "A reload": player.reload,
    }
    for name, step in steps.items():
        started = time.perf_counter()
        step()
        yield name, f"{time.perf_counter() - started:.2f}"


PARTS = {
    "speed": (("Game", "Speed on the page", "Click drawn, ms", "Read by the server, ms"), speeds),
    "memory": (("Runs", "Server, MB", "History, MB"), memory),
    "save": (("With a save of 6 MB", "Seconds"), large_save),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        with playing() as each:
            table(PARTS[part][0], PARTS[part][1](each))
