"""Saving the board between two turns, to go on from there more than once."""

from minmaxer.games.tyrant.rules.state import COMMANDERS, Battle, Position
from minmaxer.games.tyrant.rules.terms import ROW
from minmaxer.games.tyrant.rules.turn import pass_move_to
from minmaxer.jit import Array, copy, inline, kernel, whole


@inline
def save(battle: Battle, position: Position) -> None:
    _copy_board(battle.sides, battle.units, position.sides, position.units)
    position.turn = battle.turn


@inline
def restore(battle: Battle, position: Position, moving: int) -> None:
    _copy_board(position.sides, position.units, battle.sides, battle.units)
    battle.turn, battle.over = position.turn, False
    pass_move_to(battle, moving)


@kernel
def _copy_board(sides: Array, units: Array, to_sides: Array, to_units: Array) -> None:
    copy(sides, to_sides)
    copy(units[COMMANDERS:], to_units[COMMANDERS:])
    for row in range(4):
        end = row * ROW + whole(sides[row // 2].counts[row % 2])
        copy(units[row * ROW : end], to_units[row * ROW : end])
