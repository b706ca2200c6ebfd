"""python -m benchmarks.limits

Every stated limit, and one more, as a whole command with its report, under caps on time and memory.
"""

import tempfile
from contextlib import chdir
from pathlib import Path

from benchmarks.measuring import Rows, command, table
from minmaxer.games import GAMES
from tests.inputs.limits import LIMITS

CAPS = (120, 4000)  # seconds and megabytes


def trials(folder: Path) -> Rows:
    for game in GAMES:
        command(game, "optimize", "--example", "--time", 0.1)  # compiles
    for name, limit in LIMITS.items():
        (own := folder / name).mkdir()
        with chdir(own):
            within = command(*limit.words(limit.most, own), caps=CAPS)
            beyond = command(*limit.words(limit.most + 1, own), caps=CAPS, status=2)
        yield name, f"{limit.most:,}", *(f"{x:.1f} s, {y:.0f} MB" for x, y in (within, beyond))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        table(("Limit", "Size", "At it", "Refusing one more"), trials(Path(temporary)))
