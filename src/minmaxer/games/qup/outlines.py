"""The searches before one for a class like the Wizard: first an outline, then the other nodes.

The best chains are loops, in which restored stock lets a multiplier act again and again. Such a
loop pays only once it is whole, and a search of all nodes settles on a broad layout before that.
So the nodes that fire, give stock or multiply are first searched alone, as a smaller game.
"""

from dataclasses import replace

from minmaxer.files.errors import folded
from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.goals import Goal, problem_for
from minmaxer.games.qup.model import Build, Effect, Formula, Node
from minmaxer.games.qup.short_tree import all_flips_fire_alike
from minmaxer.games.qup.tables import array_of, changed_to
from minmaxer.jit import Array
from minmaxer.run.chains import starting_standing
from minmaxer.run.problem import Outcome
from minmaxer.run.series import Series

_ACTIONS = ("fire", "stock", "restore", "mult_times")
# In each round, restoring counts as a multiplier of this size too. That leads toward loops.
_FOR_RESTORING = (1.5, 1.5, 1.5, 1.0) * 2
_FOR_OUTLINES, _FOR_THE_REST, _FOR_THE_WINNER = 0.45, 0.08, 0.07  # parts of the budget
LEFT_AFTER_OUTLINES = 1 - _FOR_OUTLINES - _FOR_THE_REST - _FOR_THE_WINNER
_OUTLINING = {"hot": 0.25, "cold": 0.15, "population": 1, "steps": 30_000, "reheats": 0}
_COMPLETING = {"hot": 0.08, "cold": 0.01, "population": 1, "steps": 12_000, "reheats": 1}
# It stands for the Q that the other nodes will add, so that a lost flip pays too.
_OTHER_NODES = Node("other nodes", "end", (Effect("q", Formula({(): 1000})),), 1, is_item=True)


def best_outlined(build: Build, goal: Goal, series: Series) -> Build | None:
    """The best of `build` and of those made from outlines. None if it is no chain with loops."""
    actions = {effect.action for node in build.nodes for effect in node.effects}
    if not {"restore", "mult_times"} <= actions or goal.objective in ("xp", "gold"):
        return None
    if not (series.config.is_usual_method and all_flips_fire_alike(assemble(build).tables)):
        return None
    outlines = {}
    for worth in _FOR_RESTORING:
        small = _without_the_rest(build, worth)
        elsewhere = build.points - small.points if goal.keeps_upgrades else 0
        points = None if goal.points is None else goal.points - elsewhere
        problem = problem_for(small, replace(goal, floors=(0, 0), points=points), array_of(small))
        part = series.capped(_FOR_OUTLINES) / len(_FOR_RESTORING)
        found = series.search(problem, part, _OUTLINING)
        outlines[f"{found.standing:.6g}"] = _holding(build, changed_to(small, found.best), goal)

    def completed(held: Build, start: Array, part: float) -> Outcome:
        return series.search(problem_for(held, goal, start), series.capped(part), _COMPLETING)

    part = _FOR_THE_REST / len(outlines)
    trials = [(held, completed(held, array_of(held), part)) for held in outlines.values()]
    held, found = max(trials, key=lambda each: each[1].standing)
    found = completed(held, found.best, _FOR_THE_WINNER)
    given = starting_standing(problem_for(build, goal, array_of(build)))
    return changed_to(build, found.best) if found.standing > given else build


def _without_the_rest(build: Build, for_restoring: float) -> Build:
    """The other fixed nodes stay, with no effects, as they are in the way."""
    names = {folded(x.name) for x in build.nodes if any(y.action in _ACTIONS for y in x.effects)}
    nodes = []
    for node in build.nodes:
        effects = tuple(each for each in node.effects if _shapes_an_outline(each, names))
        if any(each.action == "restore" for each in effects):
            effects = (Effect("mult_times", Formula({(): for_restoring})), *effects)
        if effects:
            nodes.append(replace(node, effects=effects))
        elif node.cell is not None:
            nodes.append(replace(node, effects=(), tracks=(), stock=1))
    upgraded = {node.name for node in nodes if node.tracks}
    return replace(
        build,
        nodes=(*nodes, _OTHER_NODES),
        layout={x.name: build.layout[x.name] for x in nodes if x.name in build.layout},
        upgrades={name: levels for name, levels in build.upgrades.items() if name in upgraded},
        facts={**build.facts, "qdown": 0},
    )


def _shapes_an_outline(effect: Effect, names: set[str]) -> bool:
    if isinstance(effect.among, tuple) and names.isdisjoint(map(folded, effect.among)):
        return False
    return effect.action in _ACTIONS


def _holding(build: Build, outline: Build, goal: Goal) -> Build:
    """With the outline's nodes fixed on their cells, and the rest off the grid."""
    nodes = (replace(x, cell=outline.layout.get(x.name, x.cell)) for x in build.nodes)
    upgrades = build.upgrades if goal.keeps_upgrades or goal.points is None else outline.upgrades
    return replace(build, nodes=tuple(nodes), layout={}, upgrades=upgrades)
