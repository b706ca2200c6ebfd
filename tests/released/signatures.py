"""What a fixed seed finds, for each game under each algorithm.

A change that is meant to alter a search records them anew, and its commit says why:

    python -m tests.released.signatures
"""

import json
import zlib
from pathlib import Path

import minmaxer
from tests.plugins.games import Archery, Backpack, CompiledBackpack

RECORDED = Path(__file__).with_name("signatures.json")

ALGORITHMS = ("anneal", "climb", "compound", "genetic", "bees")
BUDGETS = {
    "cogs": {"evaluations": 600_000},
    "dandelifeon": {"evaluations": 60_000},
    "maze": {"evaluations": 30_000},
    "qup": {"evaluations": 1200, "points": 9},
    "tyrant": {"evaluations": 24_000, "battles": 500},
}


def _searches():
    for game, budget in BUDGETS.items():
        options = {"example": True, **budget}
        for algorithm in ALGORITHMS:
            yield f"{game}-{algorithm}", (game, options | {"algorithm": algorithm})
        yield f"{game}-classic", (game, options | {"classic": True})
    tyrant = {"example": True, "evaluations": 150_000, "battles": 500}
    yield "tyrant-race", ("tyrant", tyrant)
    yield "tyrant-race-ordered-fund", ("tyrant", tyrant | {"order": "ordered", "fund": 15})
    for algorithm in ALGORITHMS:
        options = {"algorithm": algorithm, "evaluations": 3000, "threads": 1}
        yield f"own-{algorithm}", (Backpack, options)
    for algorithm in ("race", *ALGORITHMS):
        options = {"algorithm": algorithm, "evaluations": 6000, "threads": 1}
        yield f"own-noisy-{algorithm}", (Archery, options)
    yield (
        "own-compiled-compound",
        (CompiledBackpack, {"algorithm": "compound", "evaluations": 3000}),
    )


SEARCHES = dict(_searches())


def signature(name):
    game, options = SEARCHES[name]
    result = minmaxer.optimize(game, seed=11, chains=2, **options)
    solution = zlib.crc32(json.dumps(result.solution, sort_keys=True).encode())
    return f"{result.score:.9g} after {result.search['evaluations']}, solution {solution:08x}"


if __name__ == "__main__":
    found = {name: signature(name) for name in SEARCHES}
    RECORDED.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")
