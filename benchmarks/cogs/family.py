"""Made-up saves: real ones, in which four to six characters are given rates near the best one's.

The search was tuned on the even numbers only.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SIZE = 12
_SAVES = ("endgame", "three_characters", "late", "one_character", "endgame")
_OBJECTIVES = ("build", "balanced", "balanced", "build", "exp", "build", "balanced")


def family(data: Path, scratch: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each save, and the options to search it with."""
    for number in range(SIZE):
        dice = random.Random(number)
        file = data / "saves" / f"{_SAVES[number % len(_SAVES)]}.json"
        save = json.loads(file.read_text(encoding="utf-8"))["data"]
        ids, stats = json.loads(save["CogO"]), json.loads(save["CogM"])
        places = [str(place) for place, name in enumerate(ids) if name.startswith("Player_")]
        strongest = max((stats[place] for place in places), key=lambda rates: rates["a"])
        count = min(len(places), dice.choice((4, 5, 5, 5, 6)))
        for place in places[:count]:
            strength = dice.uniform(0.3, 1)
            stats[place] = {x: strongest[x] * strength * dice.uniform(0.8, 1.2) for x in "abc"}
        path = scratch / f"family-{number}.json"
        path.write_text(json.dumps(save | {"CogM": json.dumps(stats)}), encoding="utf-8")
        yield path, {"objective": _OBJECTIVES[number % len(_OBJECTIVES)], "max_characters": count}
