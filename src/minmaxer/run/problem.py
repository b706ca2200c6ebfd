"""What a game hands to the engine, and what it gets back."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from minmaxer.jit import Array
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.proofs import Prover
from minmaxer.search.agreement import Agreement, EarlyEnd
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.game import Searchable

if TYPE_CHECKING:
    from minmaxer.run.chains import ChainState
    from minmaxer.run.trajectory import Trajectory


@dataclass(frozen=True)
class Problem:
    """A game with one player's inputs, ready to be searched."""

    game: Searchable
    start: Array  # a legal build, which also shows their type and size
    new_work: Callable[[], Any]  # makes a chain's workspace: an array or a record
    # Works out a build's standing afresh, which is minus infinity if it is no answer. It is given
    # the workspace of the chain that is to hold the build, and may note the build there.
    standing_of: Callable[[Array, Any], float]
    lowest_answer: float = -sys.float_info.max  # a lower standing ranks a build that breaks a rule
    score_of: Callable[[float], float] = float  # the score that a standing stands for
    score_name: str = "score"  # of that, if it is not the answer's own
    patience: int = UNLIMITED  # of a default run, for a problem that may be small
    # Two restarts agree if their standings differ by no more than this share, plus the margin.
    tolerance: float = 1e-9
    margin: float = 0.0
    early_end: EarlyEnd = field(default_factory=EarlyEnd)
    # The parts of the workspace that hold nothing from one evaluation to the next, such as
    # "work.trial", or "work" for all of it. A checkpoint leaves them out.
    scratch: tuple[str, ...] = ()
    # SVG of the best build so far, given a few others that a chain holds too.
    preview: Callable[[Array, Array], str] | None = None
    # What to keep of each new best build, for `Outcome.trajectory`. It must be quick.
    summarize: Callable[[Array], Array] | None = None
    # The name of a module that the game has in place of the algorithm's own in `search`.
    algorithm_module: str | None = None
    new_prover: Callable[[], Prover] | None = None  # if the game has an exact method
    time_share: float = 1.0  # of the time limit. The rest is for the answer


@dataclass(frozen=True)
class Outcome:
    """What a search of a problem found."""

    problem: Problem
    config: SearchConfig
    chains: Sequence["ChainState"]  # as they ended, with all that they have gathered
    best: Array
    standing: float
    agreement: Agreement
    evaluations: int
    seconds: float
    stopped_by: str
    history: tuple[tuple[float, float], ...]  # seconds, and the best valid score from then on
    trajectory: "Trajectory | None"  # of the chain that won, if the problem has `summarize`
    interrupt: Interrupt  # which cuts the answer's measurement short, too
    bound: float | None = None  # proved, for the standing of every legal build
    is_hasty: bool = False  # the build is to be answered as it stands, with no more searching
