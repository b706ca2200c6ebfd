"""The inputs and options of `minmaxer cogs`."""

from collections.abc import Mapping
from pathlib import Path

from minmaxer.files.errors import InputError
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import Quantity
from minmaxer.files.text import Source
from minmaxer.games.spec import Advice, GameSpec, deferred
from minmaxer.options.kinds import Choice, FreeText, InputPath, Whole
from minmaxer.options.structs import argument, option, pairs, repeated, switch
from minmaxer.run.defaults import Defaults, Method
from minmaxer.run.options import AdviceOptions, CommonOptions, SearchOptions

_OBJECTIVES = ("balanced", "no-loss", "build", "flaggy", "exp", "flag-speed", "cogstruction")
_TRADE_OFF_SECONDS = 8
_CAP = Whole(0, 10**9)


class BoardOptions(CommonOptions):
    """Which cogs the player has, and what a board is judged by."""

    file: Source = argument(
        InputPath(),
        "The save JSON from Idleon Toolbox or Idleon Efficiency, or Cogstruction's cog CSV.",
    )
    locked: Source | None = option(
        InputPath(), "Cogstruction's CSV of locked slots, for a cog CSV."
    )
    objective: str | None = option(
        Choice("objective", _OBJECTIVES),
        "Default: balanced for a save, and cogstruction for a CSV. no-loss is balanced, with no "
        "total below the saved board's.",
    )
    weights: Mapping[str, object] = pairs(
        "TOTAL=W,...",
        "Your own objective: weights on build, flaggy, player_exp, exp_bonus and flag_speed.",
    )
    shares: Mapping[str, object] = pairs(
        "TOTAL=S,...", "Weights on the totals relative to the saved board: build=2,exp=1."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        given = [OptionName(x) for x in ("objective", "weights", "shares") if getattr(self, x)]
        if len(given) > 1:
            raise InputError(say("give {one} or {other}, not both.", one=given[0], other=given[1]))


class ScoreOptions(BoardOptions):
    """The options of `cogs score`."""

    layout: Source | None = option(
        InputPath(), "Score the board of a stored JSON result, instead of the saved one."
    )


class LimitedOptions(BoardOptions):
    """What a better board must keep to."""

    floor: Mapping[str, object] = pairs(
        "TOTAL=X", "Keep a total at X or more: build=1.5T, or build=95% of the saved board's."
    )
    pin: tuple[str, ...] = repeated(
        FreeText("WHAT"),
        "Leave this where it is: a character's name, a slot (R3C5), an inventory place (P2R1C3) "
        "or the whole rack (rack).",
    )
    max_characters: int | None = option(
        _CAP, "Most characters on the board. Default: as many as now, at least 1."
    )
    max_swaps: int | None = option(_CAP, "Find the best board within N swaps.")


class OptimizeOptions(LimitedOptions, SearchOptions):
    """The options of `cogs optimize`."""

    trade_offs: bool = switch(
        "Also find boards that trade build, flaggy and EXP against each other. "
        f"The default time is then {_TRADE_OFF_SECONDS} s.",
        for_one_run=True,
    )

    def usual_time(self) -> float | None:
        return _TRADE_OFF_SECONDS if self.trade_offs else None

    def score_quantity(self) -> Quantity:
        is_one_total = self.objective in ("build", "flaggy", "exp", "flag-speed")
        return Quantity.AMOUNT if is_one_total else Quantity.DECIMAL


class AdviseOptions(LimitedOptions, AdviceOptions):
    """The options of `cogs advise`."""

    cog: Mapping[str, object] = pairs(
        "STAT=X,...",
        "Ask whether this cog would help: build=80,flaggy=20,exp=5,shape=row,build_boost=30. "
        "The other boosts are flaggy_boost, exp_boost and flag_boost.",
    )


# The genetic algorithm as Cogstruction's README describes it.
_COGSTRUCTION = Method(
    "genetic",
    {
        "population": 1000,
        "children": 500,
        "generations": 200,
        "selection": "uniform",
        "replacement": "cull",
        "crossover": 0.5,
        "mutation": 0,
    },
)


GAME = GameSpec(
    name="cogs",
    summary="Legends of Idleon: the construction cog board.",
    score_options=ScoreOptions,
    open_score=deferred("cogs.task.BoardScore"),
    optimize_options=OptimizeOptions,
    open_search=deferred("cogs.task.BoardSearch"),
    defaults=Defaults(
        time=5,
        auto=Method("anneal", {"steps": 100_000, "kicks": 40, "replays": 0}),
        classic=_COGSTRUCTION,
    ),
    example=(Path(__file__).with_name("example.json"),),
    advice=Advice(
        "What to do next: slots to unlock, tiny cogs, characters and spares.",
        AdviseOptions,
        deferred("cogs.advice.task.BoardAdvice"),
        seconds=7,
        evaluations=100_000_000,
    ),
)
