"""From the flips that were seen to the settings that fit, and to the next test."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from minmaxer.files.errors import InputError, about
from minmaxer.games.qup.answers import exported, read_build
from minmaxer.games.qup.checking.fitting import payouts_of
from minmaxer.games.qup.checking.proposing import propose_layout
from minmaxer.games.qup.checking.seen import Seen, read_seen
from minmaxer.games.qup.checking.suspects import find_suspects
from minmaxer.games.qup.command import CheckOptions
from minmaxer.games.qup.formats.templates import is_fixed
from minmaxer.games.qup.model import Reading
from minmaxer.games.qup.picture.check_report import check_report
from minmaxer.games.qup.readings import open_doubts, readings_of
from minmaxer.games.qup.steps import steps_between
from minmaxer.games.tasks import Answer, ScoreTask
from minmaxer.run.progress import OnProgress

_MOST_SEEN, _MOST_SUSPECTS = 30, 5
_MOST_DOUBTS = 7  # at a time. Any others keep their usual reading until these are settled


class FlipCheck(ScoreTask):
    """The task of `qup check`. Its score is the number of readings that still fit."""

    def __init__(self, options: CheckOptions) -> None:
        self.build, self._notes = read_build(options, spends_points=False)
        with about("seen"):
            if len(options.seen) > _MOST_SEEN:
                raise InputError(f"at most {_MOST_SEEN} flips can be checked together.")
            self._seen = [read_seen(self.build, each) for each in options.seen]

    def score(self, on_progress: OnProgress) -> Answer:
        build, doubts = self.build, open_doubts(self.build)[:_MOST_DOUBTS]
        readings, verdicts = readings_of(build, doubts), []
        for seen in self._seen:
            readings, verdict = _judged(seen, readings)
            verdicts.append({"flips": seen.flips, "q": seen.q, **verdict})
        settled = {x: y for x, y in readings[0].items() if all(z[x] == y for z in readings)}
        test = propose_layout(build, readings)
        solution: dict[str, Any] = {"settings": settled, "layout": None}
        if test:  # a node without numbers acts in the game, so it comes off if it can
            held = {x: y for x, y in build.blocked.items() if is_fixed(build.catalogue.name, y)}
            test = replace(test, blocked=held)
            solution |= {x: y for x, y in exported(test).items() if x != "upgrades"}
        notes = list(self._notes)
        if fixed := [x for x in build.unnumbered if is_fixed(build.catalogue.name, x)]:
            notes.append(f"Until it has numbers, a flip may not fit for {' or '.join(fixed)}.")
        steps = (
            steps_between(replace(build, layout={}), replace(build, layout=test.layout))
            if test
            else []
        )
        details = {
            "seen": verdicts,
            "readings": list(map(dict, readings)),
            "open": [name for name in doubts if name not in settled],
            "steps": [step.told() for step in steps],
            "notes": list(map(str, notes)),
        }
        report = partial(check_report, build, test, solution, details, notes)
        return Answer(len(readings), solution, details, report)


def _judged(seen: Seen, readings: list[Reading]) -> tuple[list[Reading], dict[str, Any]]:
    """The readings that are left, and what is said of the flip. If none fits, all are left."""
    if (payouts := payouts_of(seen, readings)) is None:
        return readings, {"fits": None}
    fitting = [x for x, each in zip(readings, payouts, strict=True) if any(map(seen.fits, each))]
    if fitting:
        return fitting, {"fits": True}
    expected = min(payouts[0], key=lambda q: abs(q - seen.q))
    return readings, {"fits": False, "expected": expected, "suspects": _suspects(seen, readings)}


def _suspects(seen: Seen, readings: Sequence[Reading]) -> list[dict[str, Any]] | None:
    if (suspects := find_suspects(seen, readings)) is None:
        return None
    return [
        {"node": each.node, "what": each.what, "entered": each.entered, "needed": each.needed}
        for each in suspects[:_MOST_SUSPECTS]
    ]
