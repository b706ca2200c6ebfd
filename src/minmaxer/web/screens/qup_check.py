"""Checking the rules and the numbers against the game, as the page shows it."""

from msgspec import Struct

from minmaxer.games.qup.checking.task import FlipCheck
from minmaxer.games.qup.formats.templates import is_fixed
from minmaxer.games.qup.picture.check_report import headline_of, seen_words, verdict_words


class SeenFlip(Struct):
    """The first flip of a match, as the game showed it."""

    flips: str
    q: str
    layout: dict[str, int]
    initial_bb: str = ""


class QupLive(Struct):
    """What is asked between runs: a trial firing of a node, or else a check of the flips."""

    class_name: str = ""  # whose flips these are
    seen: list[SeenFlip] = []
    node: str = ""


class Verdict(Struct):
    """What is said of a flip."""

    title: str
    lines: list[str]
    fits: bool


class CheckView(Struct):
    """What the flips settle, and the next test."""

    headline: str
    verdicts: list[Verdict]
    settled: dict[str, bool]
    layout: dict[str, int] | None
    steps: list[str]
    export: str
    staying: list[str]  # the nodes without numbers that cannot be taken off


class TrialView(Struct):
    """The firings of a won and of a lost flip."""

    flips: list[list[str]]


def seen_option(live: QupLive) -> list[dict[str, object]]:
    return [
        {"flips": x.flips, "q": x.q, "layout": x.layout, "initial_bb": x.initial_bb or 0}
        for x in live.seen
    ]


def check_view(task: FlipCheck) -> CheckView:
    answer = task.score(None)
    solution, details = answer.solution, answer.details
    return CheckView(
        headline_of(task.build, solution, details),
        [Verdict(seen_words(x), verdict_words(x), bool(x["fits"])) for x in details["seen"]],
        solution["settings"],
        solution["layout"],
        [step["what"] for step in details["steps"]],
        solution.get("export", ""),
        [name for name in task.build.unnumbered if is_fixed(task.build.catalogue.name, name)],
    )
