"""Runs Idleon Toolbox's optimizer on a save, with the same base EXP rates that we use."""

import json
import subprocess
from pathlib import Path
from typing import Any

from minmaxer.games.cogs.model import INVENTORY, SLOTS, Kind
from minmaxer.games.cogs.totals import totals_of
from tests.tasks import search_task

_WEIGHTS = dict.fromkeys(("totalBuildRate", "totalPlayerExpRate", "totalFlaggyRate"), 1)


def run_toolbox(module: Path, save: Path, objective: str, seconds: float) -> dict[str, float]:
    """Its board's score by our rules, its swaps, and its moves a second."""
    task = search_task("cogs", save, objective=objective)
    workshop = task.setting.workshop
    data = json.loads(save.read_text(encoding="utf-8"))["data"]
    ids, stats = json.loads(data["CogO"]), json.loads(data["CogM"])

    def cog(place: int) -> dict[str, Any]:
        own = stats.get(str(place), {}) | {"b": workshop.cogs[place].exp_rate}
        wrapped = {key: value if key == "h" else {"value": value} for key, value in own.items()}
        return {"name": ids[place], "originalIndex": place, "stats": wrapped}

    spares = [
        each for each in range(SLOTS, INVENTORY.stop) if workshop.cogs[each].kind != Kind.TINY
    ]
    job = {
        "board": [
            {"cog": cog(slot), "currentAmount": 0, "requiredAmount": int(slot in workshop.locked)}
            for slot in range(SLOTS)
        ],
        "options": {
            "stat": "totalBuildRate" if objective == "build" else "weighted",
            "weights": _WEIGHTS,
            "time": 1000 * seconds,
            "maxCharacters": task.setting.limits.most_characters,
            "spareCogs": [cog(place) for place in spares],
        },
    }
    driver = ["node", str(Path(__file__).with_name("toolbox.mjs")), str(module)]
    answer = json.loads(subprocess.check_output(driver, input=json.dumps(job).encode()))
    score = task.setting.objective.score(totals_of(workshop, tuple(answer["layout"])))
    return {"score": score, "swaps": answer["swaps"], "rate": answer["rate"]}
