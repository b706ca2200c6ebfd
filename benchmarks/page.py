"""python -m benchmarks.page

A search on all cores through the web page, beside the same one without it.
"""

import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from urllib.request import Request, urlopen

from minmaxer.web.forms import GameForm

import minmaxer
from benchmarks.measuring import Rows, table
from minmaxer.games import GAMES

PAIRS, SECONDS = 7, 3


def get(address: str, wish: object = None) -> str:
    body = None if wish is None else json.dumps(wish).encode()
    with urlopen(Request(address, body, {"Content-Type": "application/json"})) as response:
        return response.read().decode()


def on_the_page(address: str, game: str, waits: list[float]) -> float:
    values = GameForm(GAMES[game]).example() | {"time": str(SECONDS), "seed": "1"}
    job = get(f"{address}{game}/jobs", {"command": "optimize", "values": values, "example": True})
    with ThreadPoolExecutor() as pool:
        following = pool.submit(get, f"{address}jobs/{job}/events")
        while not following.done():
            started = time.perf_counter()
            get(address)
            waits.append(time.perf_counter() - started)
            time.sleep(0.3)
    return rate(json.loads(get(f"{address}jobs/{job}/files/result.json"))["search"])


def rate(search: dict[str, float]) -> float:
    return search["evaluations"] / search["seconds"]


def speeds(address: str) -> Rows:
    for game in GAMES:
        on_the_page(address, game, [])  # loads its code
        waits: list[float] = []
        shares = [
            on_the_page(address, game, waits)
            / rate(minmaxer.optimize(game, example=True, time=SECONDS, seed=1).search)
            for _ in range(PAIRS)
        ]
        yield (
            game,
            f"{median(shares):.0%}",
            f"{1000 * median(waits):.0f}",
            f"{1000 * max(waits):.0f}",
        )


if __name__ == "__main__":
    line = [sys.executable, "-m", "minmaxer", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = re.search(r"http://\S+/", server.stdout.readline())[0]
            table(("Game", "Speed on the page", "A request's median ms", "Slowest"), speeds(found))
        finally:
            server.kill()
