"""The gaps of the proof, and shorter plans, fronts and advice against searches of their own."""

import json
import random
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

import minmaxer
from benchmarks.measuring import Rows
from minmaxer.games.cogs.command import GAME
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.problem import Outcome
from minmaxer.run.runner import Search
from tests.tasks import search_config, search_task

SAVES = ("one_character", "late", "three_characters", "endgame", "early", "mid")
MAIN = {"build": "build", "flaggy": "flaggy", "player_exp": "exp"}  # and their objectives
TINY_RATES = {"a": ("a", 4), "_": ("c", 2), "b": ("b", 1)}  # the key and strength of each type
CHECK_SECONDS = 2


def searched(file: Path, seed: int = 99, **options: Any) -> Outcome:
    """A usual search, without the plans that follow it."""
    config = search_config(GAME.defaults, seed=seed, chains=None, time=options.pop("time", None))
    with config.pool:
        return Search(search_task("cogs", file, **options).problem(config), config).run(Interrupt())


def spread(percents: Sequence[float]) -> str:
    return f"{median(percents):z.2g} / {max(percents):z.2g}"


def shortfalls(percents: Sequence[float]) -> tuple[str, str, int]:
    return f"{median(percents):z.2f}%", f"{max(percents):z.2f}%", sum(x > 0.5 for x in percents)


def proofs(data: Path, seeds: int) -> Rows:
    def gaps(file: Path, **options: Any) -> str:
        found = [searched(file, seed, **options) for seed in range(seeds)]
        return spread([round(100 * (x.bound / x.standing - 1), 4) for x in found])

    for name in SAVES:
        file = data / f"saves/{name}.json"
        usual = (gaps(file, objective=x) for x in ("build", "exp", "balanced", "no-loss"))
        yield f"`{name}`", gaps(file, objective="build", time=1), *usual
    for ending in ("", "_static2", "_static5"):
        file = data / f"cogstruction/cog_datas{ending}.csv"
        locked = file.with_name(file.name.replace("cog_", "empties_"))
        yield f"`{file.stem}`", "", "", "", gaps(file, locked=locked), ""


def shorter_plans(data: Path, seeds: int) -> Rows:
    for number, name in enumerate(SAVES):
        objective = ("no-loss", "balanced", "build")[(number + number // 3 * 2) % 3]
        options = {"objective": objective}
        file, dedicated = data / f"saves/{name}.json", dict[int, float]()
        percents, lowest = [], []
        for seed in range(seeds):
            details = minmaxer.optimize("cogs", file, seed=seed, **options).details
            lowest.append(min(details["after_swaps"]) / details["before"]["score"])
            for plan in details["shorter_plans"]:
                if (swaps := len(plan["swaps"])) not in dedicated:
                    dedicated[swaps] = searched(file, max_swaps=swaps, **options).standing
                percents.append(100 * (1 - plan["score"] / dedicated[swaps]))
        yield f"`{name}`", objective, len(percents), *shortfalls(percents), f"{median(lowest):.0%}"


def fronts(data: Path, seeds: int) -> Rows:
    """Of each front, one board at random is checked in each total."""
    for name in SAVES:
        file, seconds, sizes, percents = data / f"saves/{name}.json", [], [], []
        for seed in range(seeds):
            began = time.perf_counter()
            front = minmaxer.optimize("cogs", file, trade_offs=True, seed=seed).details["front"]
            seconds.append(time.perf_counter() - began)
            sizes.append(len(front))
            board = random.Random(seed).choice(front)
            percents.append(max(room_in(file, board, stat) for stat in MAIN))
        boards = f"{min(sizes)} to {max(sizes)}"
        yield f"`{name}`", f"{max(seconds):.1f}", boards, len(percents), *shortfalls(percents)


def room_in(file: Path, board: dict[str, Any], stat: str) -> float:
    floors = {other: board[other] * (1 - 1e-9) for other in MAIN if other != stat}
    found = searched(file, objective=MAIN[stat], floor=floors, time=CHECK_SECONDS)
    return 100 * max(0, found.standing / board[stat] - 1)


def advice(data: Path, seeds: int) -> Rows:
    """Of the slots, the best four and every eighth are checked."""
    for number, name in enumerate(SAVES):
        objective, file = ("build", "balanced")[number % 2], data / f"saves/{name}.json"
        seconds, percents, scores = [], [], dict[str, float]()
        best = searched(file, objective=objective).standing
        for seed in range(seeds):
            began = time.perf_counter()
            result = minmaxer.advise("cogs", file, objective=objective, seed=seed)
            seconds.append(time.perf_counter() - began)
            for rank, option in enumerate(result.details["options"]):
                if option["kind"] != "unlock" or rank < 5 or option["slot"] % 8 == 0:
                    key = str([option.get(x) for x in ("slot", "swaps", "characters")])
                    if key not in scores:
                        scores[key] = score_with(file, option, result.details["weights"])
                    miss = option["gain"] - (scores[key] - best)
                    percents.append(100 * abs(miss) / result.score)
        yield (
            f"`{name}`",
            objective,
            f"{max(seconds):.1f}",
            len(percents),
            *shortfalls(percents)[:2],
        )


def score_with(file: Path, option: dict[str, Any], weights: dict[str, float]) -> float:
    """That of a usual search, on a save that has been edited as the option says."""
    save = json.loads(file.read_text(encoding="utf-8"))["data"]
    ids, stats, slots = (json.loads(save[key]) for key in ("CogO", "CogM", "FlagU"))
    flags = json.loads(save["FlagP"])
    if option["kind"] == "unlock":
        slots[option["slot"]] = -11
        flags = [-1 if flag == option["slot"] else flag for flag in flags]
    for spare, side in option.get("swaps", ()):
        kind, before = ids[spare][5], tiny_multiplier(ids, ids[spare][5])
        ids[spare], ids[side] = ids[side], ids[spare]
        for place, each in stats.items():
            if ids[int(place)].startswith("Player_"):
                each[TINY_RATES[kind][0]] *= tiny_multiplier(ids, kind) / before
    with tempfile.TemporaryDirectory() as folder:
        edited = Path(folder, "save.json")
        changes = {"CogO": ids, "CogM": stats, "FlagU": slots, "FlagP": flags}
        edited.write_text(json.dumps(save | changes), encoding="utf-8")
        most = option.get("characters")
        return searched(edited, weights=weights, max_characters=most).standing


def tiny_multiplier(ids: list[str], kind: str) -> float:
    levels = [int(each[6]) for each in ids[228:] if each.startswith(f"CogSm{kind}")]
    return 1 + sum(TINY_RATES[kind][1] * 25 * (1 + x * x) * (1 + x / 5) for x in levels) / 100
