"""Hostile skills but Mimic, with Evade, Payback, Revenge and the Turning Tides effect."""

import numpy as np

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.deaths import handle_deaths
from minmaxer.games.tyrant.rules.helpful import cast_helpful
from minmaxer.games.tyrant.rules.state import (
    HARMED,
    JAMMED,
    ON_ALL,
    ON_ONE,
    RETURNING,
    SUNDERED,
    Battle,
    Skill,
    Unit,
)
from minmaxer.games.tyrant.rules.targets import aim_hostile, can_harm, factions_excluded
from minmaxer.games.tyrant.rules.terms import ASSAULT, ROW
from minmaxer.games.tyrant.rules.units import (
    attack_of,
    commander_of,
    divided_up,
    in_row,
    row_size,
    skill_damage,
    smaller,
    unit_at,
)
from minmaxer.jit import either, inline, kernel, rarely, spliced, whole
from minmaxer.jit.tracing import tell


@kernel
def cast_hostile(
    battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int, turned: bool
) -> bool:
    """Returns whether it took effect on anyone."""
    return harm(battle, caster, cast, skill_id, strength, turned)


@inline
def harm(
    battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int, turned: bool
) -> bool:
    aiming_side = whole(caster.side) ^ turned
    size, excluded = row_size(battle, 1 - aiming_side, ASSAULT), factions_excluded(battle, cast)
    # Where there is nothing to draw, the targets are found as it goes along the row.
    is_drawn = cast.n < size or skill_id == skill.SIEGE or skill_id == skill.MORTAR
    if is_drawn:
        size = aim_hostile(battle, aiming_side, cast, skill_id, battle.targets[HARMED])
    row_start, can_be_evaded = 2 * (1 - aiming_side) * ROW, not caster.overloaded
    count, took_effect, returning, largest_loss = 0, False, 0, 0
    for index in range(size):
        target = unit_at(battle, either(is_drawn, battle.targets[HARMED, index], row_start + index))
        if not (is_drawn or can_harm(battle, aiming_side, target, skill_id, excluded)):
            continue
        count += 1
        tell("{} casts {:skill} {:strength} on {}", caster, skill_id, strength, target)
        if (target.evades_used < target.values[skill.EVADE]) & can_be_evaded:
            target.evades_used += 1
            tell("{} evades", target)
            continue
        took_effect = True
        loss = _apply(battle, caster, target, skill_id, strength)
        largest_loss = max(loss, largest_loss)
        if rarely(
            target.returns_used < target.values[skill.PAYBACK] + target.values[skill.REVENGE]
        ):
            battle.targets[RETURNING, np.uint64(returning)] = target.index
            returning += caster.kind == ASSAULT
    if count == 0:
        tell("{}'s {:skill} finds no target: {:needs}", caster, skill_id, skill_id)
    _turn_tides(battle, caster.side, ON_ALL if cast.n >= ROW else ON_ONE, largest_loss)
    handle_deaths(battle, False)
    if rarely(returning):
        _return_skill(battle, caster, skill_id, strength, returning)
    return took_effect


@inline
def _apply(battle: Battle, caster: Unit, target: Unit, skill_id: int, strength: int) -> int:
    """Returns the attack that the target loses."""
    if skill_id <= skill.MORTAR:
        halved = skill_id == skill.MORTAR and target.kind == ASSAULT
        damage = divided_up(strength, 2) if halved else strength
        skill_damage(battle, target, damage, caster.overloaded)
    elif skill_id == skill.ENFEEBLE:
        target.enfeebled += strength
    elif skill_id == skill.JAM:
        target.status |= JAMMED
    else:
        loss = smaller(strength, attack_of(target))
        target.attack_change -= loss
        target.status = whole(target.status) | SUNDERED * (skill_id == skill.SUNDER)
        return loss
    return 0


@spliced
def _turn_tides(battle: Battle, side: int, row: int, loss: int) -> None:
    if rarely(battle.effects[effect.TURNING_TIDES]) and loss:
        tell("Turning Tides answers")
        cast_helpful(battle, commander_of(battle, side), battle.skills[row], skill.RALLY, loss)


@kernel
def _return_skill(battle: Battle, caster: Unit, skill_id: int, strength: int, owners: int) -> None:
    for index in range(owners):
        owner = unit_at(battle, battle.targets[RETURNING, index])
        reach = 1 if owner.values[skill.REVENGE] else 0
        name = skill.REVENGE if reach else skill.PAYBACK
        hit, largest_loss = False, 0
        for slot in range(whole(caster.slot) - reach, whole(caster.slot) + reach + 1):
            if 0 <= slot < row_size(battle, caster.side, ASSAULT):
                victim = in_row(battle, caster.side, ASSAULT, slot)
                if can_harm(battle, victim.side, victim, skill_id, 0):
                    tell("{}'s {:skill} returns {:skill} to {}", owner, name, skill_id, victim)
                    hit = True
                    loss = _apply(battle, owner, victim, skill_id, strength)
                    largest_loss = loss if loss > largest_loss else largest_loss
        owner.returns_used += hit
        if not hit:
            tell("{}'s {:skill} finds no target: {:needs}", owner, name, skill_id)
        _turn_tides(battle, owner.side, ON_ONE, largest_loss)
    handle_deaths(battle, True)
