"""The bees algorithm (Pham and others, 2005), with shrinking and abandonment.

Each cycle ranks the sites that the scouts hold. The elite sites get many recruits, the other
chosen sites fewer, and the remaining scouts fly to random builds. A recruit makes up to `radius`
mutations to its site, and takes it over if it is better. A cycle without a gain shrinks the site's
radius, and too many abandon the site.
"""

import math
from typing import Annotated, Any

from minmaxer.jit import Array, Float, Int, inline, kernel
from minmaxer.search.catalog import Barren, Flight
from minmaxer.search.chain import Chain, beats, below, running
from minmaxer.search.game import NO_THRESHOLD, Searchable, evaluate, initial_build
from minmaxer.search.ranking import number_rows, rank


class State:
    """The parameters of `bees`, and how far the current cycle has come."""

    scouts: Int
    sites: Int
    elite: Int
    elite_recruits: Int
    recruits: Int
    radius: Int
    shrink: Float
    abandon: Int
    flight: Int
    grain: Int
    swarm: Int
    barren: Int

    cycle: Int  # 0 while the scouts first fly
    site: Int  # the rank of the one being worked
    flights: Int  # made there in this cycle
    gained: Annotated[bool, "?"]


class Member:
    """A site: a build that a scout holds."""

    score: Float
    row: Int
    radius: Float
    idle: Int  # cycles without a gain


def builds_needed(state: State) -> int:
    return state.scouts + 1


def advance(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    trial = builds[state.scouts]
    while running(chain):
        if state.cycle == 0 and state.site == 0:
            number_rows(members)
        site: Member = members[state.site]
        build = builds[site.row]
        if state.cycle == 0 or state.site >= state.sites or site.idle >= state.abandon:
            initial_build(game, chain, best, build, work)
            site.score = evaluate(game, chain, best, build, work, NO_THRESHOLD)
            site.radius = state.radius
            site.idle = 0
            _next_site(state, members)
            continue

        radius = math.ceil(site.radius)
        game.copy(best if radius <= state.swarm else build, trial)
        changes = radius if state.flight == Flight.EXACTLY else 1 + below(chain, radius)
        game.scatter(trial, work, chain, changes)
        score = evaluate(game, chain, best, trial, work, site.score)
        if beats(score, site.score):
            game.copy(trial, build)
            site.score = score
            state.gained = True
        state.flights += 1
        if state.flights >= (state.elite_recruits if state.site < state.elite else state.recruits):
            _review(state, site)
            _next_site(state, members)


@inline
def _review(state: State, site: Member) -> None:
    if not state.gained:
        site.idle += 1
        loses = site.radius - site.radius % state.grain if state.grain else site.radius
        site.radius = max(1.0, site.radius - loses + loses * state.shrink)
    elif state.barren == Barren.RUNNING:
        site.idle = 0


@kernel
def _next_site(state: State, members: Array) -> None:
    state.flights = 0
    state.gained = False
    state.site += 1
    if state.site == state.scouts:
        rank(members, state.scouts)
        state.site = 0
        state.cycle += 1
