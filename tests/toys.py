"""Small made-up games, each with a trait of a real one, and a way to search them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from minmaxer.run.defaults import Defaults, Method
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.problem import Problem
from minmaxer.run.runner import Search
from minmaxer.search.chain import below, uniform
from minmaxer.search.game import Searchable
from tests.tasks import search_config

DEFAULTS = Defaults(time=1, auto=Method("anneal"), classic=Method("climb"))


@dataclass
class Case:
    """A problem for the conformance test."""

    problem_for: Callable  # takes a search's configuration
    is_legal: Callable
    evaluations: int = 20_000
    exact: bool = True
    interpreted_steps: int = 60
    smaller: Callable | None = None  # makes a problem to interpret, where this one takes minutes

    @property
    def problem(self):
        return self.problem_for(config())


def config(**options):
    return search_config(DEFAULTS, **options)


def search(problem, on_progress=None, **options):
    configuration = config(**options)
    with configuration.pool:
        return Search(problem, configuration).run(Interrupt(), on_progress)


def problem_of(game, start, standing=-math.inf):
    return Problem(game, np.asarray(start), lambda: np.zeros(1), lambda build, work: standing)


class _Prizes(NamedTuple):
    prizes: np.ndarray


class Switches(_Prizes, Searchable):
    """Has only the three required methods. Each switch that is on pays its prize."""

    def randomize(self, build, work, chain):
        for index in range(len(build)):
            build[index] = below(chain, 2)

    def mutate(self, build, work, chain):
        index = below(chain, len(build))
        build[index] = 1 - build[index]

    def score(self, build, work, chain, threshold):
        total = 0.0
        for index in range(len(build)):
            total += self.prizes[index] * build[index]
        return total


def switches(prizes):
    return problem_of(Switches(np.array(prizes, float)), np.zeros(len(prizes), np.int64))


class _Word(NamedTuple):
    word: np.ndarray


class Spelling(_Word, Searchable):
    """Builds vary in length, which their first entry gives. Right letters pay, all letters cost."""

    def randomize(self, build, work, chain):
        build[0] = below(chain, len(build))
        for index in range(1, build[0] + 1):
            build[index] = below(chain, 4)

    def mutate(self, build, work, chain):
        move = below(chain, 3)
        if move == 0 and build[0] > 0:
            build[0] -= 1
        elif move == 1 and build[0] > 0:
            build[1 + below(chain, build[0])] = below(chain, 4)
        elif build[0] < len(build) - 1:
            build[0] += 1
            build[build[0]] = below(chain, 4)

    def crossover(self, mother, father, child, work, chain):
        self.copy(father, child)
        for index in range(1, below(chain, min(mother[0], father[0]) + 1) + 1):
            child[index] = mother[index]

    def copy(self, source, target):
        for index in range(source[0] + 1):
            target[index] = source[index]

    def score(self, build, work, chain, threshold):
        right = 0
        for index in range(min(build[0], len(self.word))):
            right += build[index + 1] == self.word[index]
        return 3.0 * right - build[0]


class Coins(Searchable):
    """Plain Python, noisy and costly: the share of heads in 40 tosses, cut short if it is low."""

    TOSSES = 40

    def randomize(self, build, work, chain):
        build[:] = [below(chain, 4) for _ in build]

    def mutate(self, build, work, chain):
        build[below(chain, len(build))] = below(chain, 4)

    def score(self, build, work, chain, threshold):
        tails = 0
        for toss in range(self.TOSSES):
            chain.evaluations += toss > 0
            tails += uniform(chain) > build.sum() / (3 * len(build))
            if 1 - tails / self.TOSSES < threshold:
                break
        return 1 - tails / self.TOSSES


class Spy(Searchable):
    """Plain Python. A build is one number, and every call is written down."""

    def __init__(self, worth=float, step=1, span=1000):
        self.worth, self.step, self.span = worth, step, span
        self.calls = []

    def randomize(self, build, work, chain):
        build[0] = below(chain, self.span)
        self.calls.append(("randomize", int(build[0])))

    def mutate(self, build, work, chain):
        self.calls.append(("mutate", int(build[0])))
        build[0] += self.step

    def crossover(self, mother, father, child, work, chain):
        self.calls.append(("crossover", int(mother[0])))
        child[0] = (mother[0] + father[0]) // 2

    def score(self, build, work, chain, threshold):
        self.calls.append(("score", int(build[0])))
        return self.worth(build[0])

    def seen(self, method):
        return [value for name, value in self.calls if name == method]

    def mutations_per_score(self):
        letters = "".join(name[0] for name, _ in self.calls)
        return [len(run) for run in letters.split("s") if run.startswith("m")]


class Picky(Searchable):
    """Plain Python. One move in twenty costs little, whatever the build, and the others a lot."""

    def __init__(self):
        self.were_cheap = []

    def randomize(self, build, work, chain):
        build[0] = 0

    def mutate(self, build, work, chain):
        self.were_cheap.append(below(chain, 20) == 0)
        build[0] -= 1 if self.were_cheap[-1] else 1000

    def score(self, build, work, chain, threshold):
        return float(build[0])
