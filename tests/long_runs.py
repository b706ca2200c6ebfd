"""What the tests of checkpoints and clusters share."""

import shutil
from pathlib import Path

import pytest

import minmaxer
from minmaxer.games import GAMES
from minmaxer.run.checkpoints.archive import read_checkpoint

# About a second or more of each game, so that a test can stop or kill the run part-way.
EVALUATIONS = {
    "cogs": 18_000_000,
    "dandelifeon": 4_000_000,
    "maze": 1_500_000,
    "qup": 80_000,
    "tyrant": 150_000,
}


def without_clock(result):
    """A result, or its JSON, but for what may differ between two runs."""
    fields = result if isinstance(result, dict) else result.to_dict()
    drop = {"seconds", "threads"}
    parts = (part for part in ("details", "search") if part in fields)
    return fields | {x: {y: fields[x][y] for y in fields[x].keys() - drop} for x in parts}


def spent(path):
    """The evaluations in a checkpoint."""
    return sum(chain.evaluations for chain in read_checkpoint(path).header.chains)


def own_inputs(game, folder):
    """Copies of a game's example files, as its inputs and options."""
    spec = GAMES[game]
    folder.mkdir()
    if game == "tyrant":
        data = shutil.copytree(spec.example_options["data"], folder / "data")
        return list(spec.example), {"data": data}
    return [Path(shutil.copy(each, folder)) for each in spec.example], {}


def stopped(call, *arguments, after, **options):
    """Presses Ctrl-C once there have been so many evaluations."""

    def press(progress):
        if progress.evaluations >= after:
            raise KeyboardInterrupt

    with pytest.raises(minmaxer.Interrupted) as caught:
        call(*arguments, progress=press, **options)
    return caught.value.result
