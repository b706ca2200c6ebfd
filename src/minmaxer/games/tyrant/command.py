"""The commands of `minmaxer tyrant`. Their options are in `options`."""

import math
from pathlib import Path

from minmaxer.games.spec import Advice, GameSpec, Question, Tool, deferred
from minmaxer.games.tyrant.options import (
    AdviseOptions,
    FetchOptions,
    NextOptions,
    OptimizeOptions,
    RosterOptions,
    ScoreOptions,
)
from minmaxer.run.defaults import NOISY_METHODS, Defaults, Method

CLASSIC_ITERATIONS = 500
_EXAMPLE = Path(__file__).with_name("example")


def tuo_annealing(temperature: float, cooling: float) -> Method:
    """TUO takes a loss of d percent with the chance exp(-1000 d / T), and stops at T = 1."""
    return Method(
        "anneal",
        {"hot": temperature / 1000, "cold": 0.001, "cooling": cooling, "replays": 0},
        math.inf,
    )


DEFAULTS = Defaults(
    time=10,
    auto=Method("race"),
    classic=tuo_annealing(100, 0.001),
    others=NOISY_METHODS,
    noisy=True,
)


GAME = GameSpec(
    name="tyrant",
    summary="Tyrant Unleashed: simulate battles, and find the best deck.",
    score_options=ScoreOptions,
    open_score=deferred("tyrant.task.open_score"),
    optimize_options=OptimizeOptions,
    open_search=deferred("tyrant.building.task.open_search"),
    defaults=DEFAULTS,
    example=("Starter", "Gauntlet"),
    example_options={"data": _EXAMPLE},
    advice=Advice(
        "What to upgrade, fuse or buy next, by the points that it adds for its SP.",
        AdviseOptions,
        deferred("tyrant.advice.task.CardAdvice"),
        seconds=24,
        evaluations=4_000_000,
    ),
    questions=(
        Question(
            "next",
            "Which card to play now, in a battle that is under way.",
            NextOptions,
            deferred("tyrant.playing.task.open_next"),
            example=("Starter", "Gauntlet"),
            example_options={
                "hand": "Siege Walker, Oath Knight, Practice Wall",
                "played": "Drill Trooper, Road Bandit",
                "enemy_played": "Road Bandit, Bog Lurker",
            },
        ),
        Question(
            "roster",
            "The best decks for each member of a guild, for attack and for defence.",
            RosterOptions,
            deferred("tyrant.guild.task.Roster"),
            example=(_EXAMPLE / "guild", "Gauntlet"),
            example_options={},
        ),
    ),
    tools=(
        Tool(
            "fetch-data",
            "Download the cards and missions from the game's server.",
            FetchOptions,
            deferred("tyrant.download.fetch_data"),
        ),
    ),
)
