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

SAVES = ("one_character", "late", "three_characters", "endgame", "early", "mid")
MAIN = {"build": "build", "flaggy": "flaggy", "player_exp": "exp"}  # and their objectives
TINY_RATES = {"a": ("a", 4), "_": ("c", 2), "b": ("b", 1)}  # the key and strength of each type
CHECK_SECONDS = 2


def spread(percents: Sequence[float]) -> str:
    return f"{median(percents):z.2g} / {max(percents):z.2g}"


def shortfalls(percents: Sequence[float]) -> tuple[str, str, int]:
    return f"{median(percents):z.2f}%", f"{max(percents):z.2f}%", sum(x > 0.5 for x in percents)


def proofs(data: Path, seeds: int) -> Rows:
    def gaps(file: Path, **options: Any) -> str:
        results = [minmaxer.optimize("cogs", file, seed=x, **options) for x in range(seeds)]
        return spread([round(100 * (x.details["bound"] / x.score - 1), 4) for x in results])

    for name in SAVES:
        file = data / f"saves/{name}.json"
        usual = (gaps(file, objective=x) for x in ("build", "exp", "balanced", "no-loss"))
        yield f"`{name}`", gaps(file, objective="build", time=1), *usual
    for file in sorted((data / "cogstruction").glob("cog_datas*.csv")):
        locked = file.with_name(file.name.replace("cog_", "empties_"))
        yield f"`{file.stem}`", "", "", "", gaps(file, locked=locked), ""


def shorter_plans(data: Path, seeds: int) -> Rows:
    for number, name in enumerate(SAVES * 2):
        objective = ("build", "balanced", "no-loss")[(number + number // len(SAVES)) % 3]
        options = {"objective": objective}
        file, dedicated = data / f"saves/{name}.json", dict[int, float]()
        percents, lowest = [], []
        for seed in range(seeds):
            details = minmaxer.optimize("cogs", file, seed=seed, **options).details
            lowest.append(min(details["after_swaps"]) / details["before"]["score"])
            for plan in details["shorter_plans"]:
                if (swaps := len(plan["swaps"])) not in dedicated:
                    found = minmaxer.optimize("cogs", file, max_swaps=swaps, seed=99, **options)
                    dedicated[swaps] = found.score
                percents.append(100 * (1 - plan["score"] / dedicated[swaps]))
        yield f"`{name}`", objective, len(percents), *shortfalls(percents), f"{median(lowest):.0%}"


def fronts(data: Path, seeds: int) -> Rows:
    """Of each front, two boards at random are checked in each total."""
    for name in SAVES:
        file, seconds, sizes, percents = data / f"saves/{name}.json", [], [], []
        for seed in range(seeds):
            began = time.perf_counter()
            front = minmaxer.optimize("cogs", file, trade_offs=True, seed=seed).details["front"]
            seconds.append(time.perf_counter() - began)
            sizes.append(len(front))
            for board in random.Random(seed).sample(front, 2):
                percents.append(max(room_in(file, board, stat) for stat in MAIN))
        boards = f"{min(sizes)} to {max(sizes)}"
        yield f"`{name}`", f"{max(seconds):.1f}", boards, len(percents), *shortfalls(percents)


def room_in(file: Path, board: dict[str, Any], stat: str) -> float:
    floors = {other: board[other] * (1 - 1e-9) for other in MAIN if other != stat}
    options = {"objective": MAIN[stat], "floor": floors, "time": CHECK_SECONDS, "seed": 99}
    try:
        return 100 * (minmaxer.optimize("cogs", file, **options).score / board[stat] - 1)
    except minmaxer.InputError:  # it could not even match those floors
        return 0


def advice(data: Path, seeds: int) -> Rows:
    """Of the slots, the best four and every eighth are checked."""
    for number, name in enumerate(SAVES):
        objective, file = ("build", "balanced")[number % 2], data / f"saves/{name}.json"
        seconds, percents, searched = [], [], dict[str, float]()
        for seed in range(seeds):
            began = time.perf_counter()
            result = minmaxer.advise("cogs", file, objective=objective, seed=seed)
            seconds.append(time.perf_counter() - began)
            searched[""] = (
                searched.get("") or minmaxer.optimize("cogs", file, objective=objective).score
            )
            for rank, option in enumerate(result.details["options"]):
                if option["kind"] != "unlock" or rank < 5 or option["slot"] % 8 == 0:
                    key = str([option.get(x) for x in ("slot", "swaps", "characters")])
                    if key not in searched:
                        searched[key] = score_with(file, option, result.details["weights"])
                    miss = option["gain"] - (searched[key] - searched[""])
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
        return minmaxer.optimize("cogs", edited, weights=weights, max_characters=most).score


def tiny_multiplier(ids: list[str], kind: str) -> float:
    levels = [int(each[6]) for each in ids[228:] if each.startswith(f"CogSm{kind}")]
    return 1 + sum(TINY_RATES[kind][1] * 25 * (1 + x * x) * (1 + x / 5) for x in levels) / 100
