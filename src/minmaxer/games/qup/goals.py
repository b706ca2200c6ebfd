"""What a build is judged by, and the problem that the engine gets for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.messages import OptionName, say
from minmaxer.games.qup import tables as t
from minmaxer.games.qup.assembling import assemble, assemble_each, names_in_formulas
from minmaxer.games.qup.evaluation import Evaluation, weights_for
from minmaxer.games.qup.game import Qup, standing_of
from minmaxer.games.qup.judging import SCRATCH, new_work
from minmaxer.games.qup.match import new_tree
from minmaxer.games.qup.measuring import totals_of
from minmaxer.games.qup.model import PATHS, Build, Reading
from minmaxer.games.qup.moves import move_tables_for
from minmaxer.games.qup.picture.drawing import grid_svg
from minmaxer.games.qup.scoring import Objective
from minmaxer.games.qup.short_tree import (
    SHORT_PATHS,
    all_flips_fire_alike,
    only_the_result_counts,
    short_weights,
    suits_short_tree,
    weights_by_result,
)
from minmaxer.jit import Array, Entry
from minmaxer.report.figures import figure
from minmaxer.run.problem import Problem
from minmaxer.search.agreement import EarlyEnd
from minmaxer.search.sequential import estimate_of

_SHARE_SCALE = 5  # percent. Below it, the search takes shares as they are, and above, their logs
_LEAST_UNIT = 5  # scales, of which a share is taken where next to nothing is attainable
_BREAKS_A_RULE = 1e15  # scales below 0. See `judging.BARRIER`
_ROUNDING = 1e-9
_FOR_A_CHAIN = {"hot": 0.15, "cold": 0.08, "population": 30, "steps": 15_000}
_SAMPLING_ERROR = 0.03  # of a standing, as a share of it


@dataclass(frozen=True)
class Goal:
    """The objective, its floors, and the upgrade points that may be spent on it."""

    objective: str
    floors: tuple[float, float] = (0, 0)  # of XP and gold
    points: int | None = None  # in all. None if the upgrades stay
    keeps_upgrades: bool = False
    classic: bool = False

    def weights(self, build: Build) -> tuple[int, Array]:
        """As `weights_for`. The original tool scores one flip: its mean, or its worse result."""
        measure, weights = weights_for(self.objective, build)
        if self.classic:
            weights = np.zeros((2 if self.objective == "worst" else 1, len(PATHS)))
            weights[:, :2] = np.eye(2) if self.objective == "worst" else 0.5
        return measure, weights

    def scale(self, build: Build) -> float:
        """Scores nearer to 0 than this are small beside what a flip pays or costs."""
        return 1.0 if self.objective in ("xp", "gold") else max(1.0, build.facts["qdown"] / 50)

    def meets_floors(self, build: Build, flips: Array) -> bool:
        """By these samples of a match, as `sampled` gives them."""
        for name, floor in zip(("xp", "gold"), self.floors, strict=True):
            if floor and estimate_of(totals_of(flips, *weights_for(name, build))).value < floor:
                return False
        return True

    def unmet_floor(self, evaluation: Evaluation) -> InputError | None:
        """What to tell the player, if this is the best build that was found."""
        for name, floor in zip(("xp", "gold"), self.floors, strict=True):
            earned = evaluation.objective(name)
            if floor and earned.high < floor * (1 - _ROUNDING):
                template = "no build was found that meets {option}. The nearest pays {earned}."
                option = OptionName(f"min_{name}")
                cause = say(template, option=option, earned=figure(earned.value, 4))
                return InputError(cause, option=option.name)
        return None

    def conversion(self, build: Build, attainable: float) -> tuple[float, float]:
        """The factor and offset that turn a score into a share in percent.

        Where even the best build loses Q, a share is 100% less the further loss.
        """
        unit = max(abs(attainable), _LEAST_UNIT * self.scale(build))
        return 100 / unit, 100 * (1 - attainable / unit)


def settings_for(build: Build) -> Mapping[str, object]:
    """Where all flips fire alike, the outline is settled while it is warm, and by many replicas."""
    return _FOR_A_CHAIN if all_flips_fire_alike(assemble(build).tables) else {}


def problem_for(
    build: Build,
    goal: Goal,
    start: Array,
    readings: Sequence[Reading] = ({},),
    attainable: Sequence[float] = (),
) -> Problem:
    game = game_for(build, goal, readings, attainable)
    return Problem(
        game,
        start,
        new_work,
        lambda array, work: Entry(standing_of, game, array, new_work())(),
        lowest_answer=-_BREAKS_A_RULE * game.objective.scale,
        score_name="worst share" if attainable else "score",
        tolerance=_SAMPLING_ERROR,
        early_end=EarlyEnd(reached=8, share=0.5),
        scratch=SCRATCH,
        preview=lambda best, others: grid_svg(t.changed_to(build, best), {}),
    )


def game_for(
    build: Build, goal: Goal, readings: Sequence[Reading] = ({},), attainable: Sequence[float] = ()
) -> Qup:
    """Given what is `attainable` under each reading, its scores are the worst share of that."""
    tables, ranks = assemble_each(build, readings)
    tables["passives_act_once"] = True
    for number, name in enumerate(build.catalogue.counters):
        if name not in names_in_formulas(build):  # so that more flips start alike, and play once
            tables["counters"][:, number] = 0, 0, 0, t.EACH_FLIP
    has_floors = any(goal.floors)
    measure, weights = goal.weights(build)
    if len(weights) > 1:
        mean = weights.mean(axis=0) if goal.classic else weights_for("mean", build)[1]
        weights = np.vstack([weights, mean])
    paths = PATHS[:2] if goal.classic and not has_floors else PATHS
    whole = short = new_tree(paths), np.ascontiguousarray(weights[:, : len(paths)])
    if not has_floors and all(map(only_the_result_counts, tables)):
        whole = short = new_tree(PATHS[:2]), weights_by_result(weights)
    elif len(weights) == 1 and not (goal.classic or has_floors) and suits_short_tree(tables[0]):
        short = new_tree(SHORT_PATHS), short_weights(weights)
    conversions = [goal.conversion(build, each) for each in attainable] or [(1, 0)]
    objective = Objective(
        tables,
        ranks,
        *whole,
        *short,
        measure=measure,
        scale=float(_SHARE_SCALE if attainable else goal.scale(build)),
        is_screened=not attainable and not has_floors and all_flips_fire_alike(tables[0]),
        conversions=np.array(conversions, float),
        floors=np.array(goal.floors, float),
        floor_weights=weights_for("xp", build)[1][0],
    )
    program = t.Program(tables[0], ranks)
    allowed = move_tables_for(build, program, goal.points, goal.keeps_upgrades, goal.classic)
    return Qup(objective, allowed, goal.classic)
