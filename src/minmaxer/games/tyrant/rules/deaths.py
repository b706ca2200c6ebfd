"""What follows when units die, and the queue in which triggered skills wait."""

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.state import QUEUE, REVENGE_HEAL, REVENGE_RALLY, Battle, Unit
from minmaxer.games.tyrant.rules.terms import ASSAULT, ON_DEATH
from minmaxer.games.tyrant.rules.units import (
    card_of,
    commander_of,
    divided_up,
    gain_attack,
    grow,
    in_row,
    row_size,
    seen,
    unit_at,
)
from minmaxer.jit import inline, kernel, rarely, spliced, whole
from minmaxer.jit.tracing import tell


@inline
def enqueue(battle: Battle, caster: Unit, row: int, turned: bool) -> None:
    _put(battle, battle.queue_end, caster, row, turned)
    battle.queue_end += 1


@inline
def _jump_queue(battle: Battle, caster: Unit, row: int) -> None:
    battle.queue_start -= 1
    _put(battle, battle.queue_start, caster, row, False)


@inline
def _put(battle: Battle, position: int, caster: Unit, row: int, turned: bool) -> None:
    # The ring cannot fill up: a unit enters and dies once, and the rows have a limit.
    pending = battle.queue[position & (QUEUE - 1)]
    pending.caster = caster.index
    pending.skill = row
    pending.turned = turned


@spliced
def handle_deaths(battle: Battle, by_return: bool) -> None:
    """Deals with the batch of units that have died since the last call, in that order."""
    if rarely(battle.dead_count):
        _handle_batch(battle, by_return)


@kernel
def _handle_batch(battle: Battle, by_return: bool) -> None:
    # Quirk: deaths by battleground skills set off nothing but Summon and the Revenge effect.
    quiet = battle.casting_effects
    for index in range(whole(battle.dead_count)):
        dead = unit_at(battle, battle.dead[index])
        if not quiet:
            _scavenge(battle)
            if dead.kind == ASSAULT:
                _avenge(battle, dead)
                if rarely(battle.effects[effect.VIRULENCE]):
                    _spread_poison(battle, index)
        if rarely(battle.effects[effect.REVENGE]):
            battle.skills[REVENGE_HEAL].x = battle.effects[effect.REVENGE]
            battle.skills[REVENGE_RALLY].x = battle.effects[effect.REVENGE]
            _jump_queue(battle, commander_of(battle, dead.side), REVENGE_RALLY)
            _jump_queue(battle, commander_of(battle, dead.side), REVENGE_HEAL)
        starts = card_of(battle, dead).starts
        for row in range(whole(starts[ON_DEATH]), whole(starts[ON_DEATH + 1])):
            if quiet and battle.skills[row].id != skill.SUMMON:
                tell("{} died of a battleground skill, so its on-death skill is lost", dead)
            else:
                # Quirk: one killed by Payback or Revenge aims at its own side.
                enqueue(battle, dead, row, by_return)
    battle.dead_count = 0


@inline
def _scavenge(battle: Battle) -> None:
    for side in range(2):
        for kind in range(2 * seen(battle, side, skill.SCAVENGE)):
            for slot in range(row_size(battle, side, kind)):
                unit = in_row(battle, side, kind, slot)
                if unit.values[skill.SCAVENGE] and unit.health:
                    grow(unit, unit.values[skill.SCAVENGE], skill.SCAVENGE)


@inline
def _avenge(battle: Battle, dead: Unit) -> None:
    if not seen(battle, dead.side, skill.AVENGE):
        return
    for slot in range(row_size(battle, dead.side, ASSAULT)):
        ally = in_row(battle, dead.side, ASSAULT, slot)
        if ally.values[skill.AVENGE] and ally.health:
            is_neighbour = abs(slot - whole(dead.slot)) == 1
            gain = divided_up(ally.values[skill.AVENGE], 1 if is_neighbour else 2)
            gain_attack(ally, gain, skill.AVENGE)
            grow(ally, gain, skill.AVENGE)


@kernel
def _spread_poison(battle: Battle, index: int) -> None:
    """Virulence. Adjacent units that die in turn pass their poison to both ends of their run."""
    dead = unit_at(battle, battle.dead[index])
    for step in (-1, 1):
        end = index
        while 0 <= end + step < battle.dead_count:
            if battle.dead[end + step] != whole(battle.dead[end]) + step:
                break
            end += step
        slot = whole(dead.slot) + end - index + step
        if dead.poisoned and 0 <= slot < row_size(battle, dead.side, ASSAULT):
            neighbour = in_row(battle, dead.side, ASSAULT, slot)
            if neighbour.health:
                neighbour.poisoned += dead.poisoned
                tell("Virulence passes {} poison to {}", dead.poisoned, neighbour)
