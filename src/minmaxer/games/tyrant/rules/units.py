"""The terms that the rules use of a unit, and the ways in which its health and attack change."""

import numpy as np

from minmaxer.games.tyrant.rules import skill
from minmaxer.games.tyrant.rules.state import (
    COMMANDERS,
    DEAD,
    DELAYED,
    INACTIVE,
    LONG_DELAYED,
    SUNDERED,
    Battle,
    Card,
    Side,
    Unit,
)
from minmaxer.games.tyrant.rules.terms import COMMANDER, DOMINION, PLAYER, ROW
from minmaxer.jit import either, inline, kernel, rarely, short_loop_index, whole
from minmaxer.jit.tracing import tell


@inline
def unit_at(battle: Battle, index: int) -> Unit:
    unit: Unit = battle.units[np.uint64(index)]  # unsigned, to skip the test for negative indexes
    return unit


@inline
def in_row(battle: Battle, side: int, kind: int, slot: int) -> Unit:
    return unit_at(battle, (2 * whole(side) + kind) * ROW + short_loop_index(slot))


@inline
def side_of(battle: Battle, side: int) -> Side:
    found: Side = battle.sides[np.uint64(side)]
    return found


@inline
def row_size(battle: Battle, side: int, kind: int) -> int:
    return whole(side_of(battle, side).counts[np.uint64(kind)])


@inline
def commander_of(battle: Battle, side: int) -> Unit:
    return unit_at(battle, COMMANDERS + whole(side))


@inline
def card_of(battle: Battle, unit: Unit) -> Card:
    card: Card = battle.cards[unit.card]
    return card


@inline
def seen(battle: Battle, side: int, skill_id: int) -> bool:
    """False if no unit of this side can have the skill, which spares a look at each."""
    return bool(side_of(battle, side).seen >> skill_id & 1)


@inline
def minus(value: int, less: int) -> int:
    return either(value > less, value - less, 0)


@inline
def smaller(first: int, second: int) -> int:
    return either(first < second, first, second)


@inline
def divided_up(value: int, divisor: int) -> int:
    """Neither is negative."""
    return whole(np.uint64(value + divisor - 1) // np.uint64(divisor))


@inline
def turn_after(battle: Battle, cooldown: int) -> int:
    """A cooldown counts the moving side's own turns. One that outlasts the battle is cut short."""
    return smaller(battle.turn + 2 * whole(cooldown), battle.turn_limit + 1)


@inline
def is_none_of(unit: Unit, statuses: int) -> bool:
    return whole(unit.status) & statuses == 0


@inline
def is_sundered(unit: Unit) -> bool:
    return whole(unit.status) & SUNDERED != 0


@inline
def set_delay(unit: Unit, delay: int) -> None:
    unit.delay = delay
    others = whole(unit.status) & ~(DELAYED | LONG_DELAYED)
    unit.status = others | DELAYED * (delay > 0) | LONG_DELAYED * (delay > 1)


@inline
def is_active(unit: Unit) -> bool:
    return is_none_of(unit, INACTIVE)


@inline
def has_finished(battle: Battle, unit: Unit) -> bool:
    return (unit.side == battle.moving) & (unit.slot < battle.acting)


@inline
def has_started(battle: Battle, unit: Unit) -> bool:
    return (unit.side == battle.moving) & (unit.slot <= battle.acting)


@inline
def is_damaged(unit: Unit) -> bool:
    return (unit.health > 0) & (unit.health < unit.most_health)


@inline
def attack_of(unit: Unit) -> int:
    lasting = unit.base_attack + minus(unit.attack_bonus, unit.subdued)
    return minus(lasting + unit.attack_change, unit.corrosion_loss)


@inline
def berserk_of(unit: Unit) -> int:
    return whole(unit.values[skill.BERSERK] + unit.enraged)


@inline
def counter_of(unit: Unit) -> int:
    return whole(unit.values[skill.COUNTER] + unit.entrapped)


@inline
def enhance_on(unit: Unit, skill_id: int) -> int:
    return whole(unit.enhanced[np.uint8(skill_id)]) if unit.altered else 0


@inline
def present_form(unit: Unit, skill_id: int) -> int:
    """What a printed skill works as, after Evolve."""
    return whole(unit.works_as[np.uint8(skill_id)]) if unit.altered else whole(skill_id)


@inline
def gain_attack(unit: Unit, amount: int, reason: int) -> None:
    if is_sundered(unit):
        tell("{} is sundered and gains no attack from {:skill}", unit, reason)
    else:
        unit.attack_bonus += amount
        tell("{} gains {} attack from {:skill}", unit, amount, reason)


@inline
def _past_disease(unit: Unit, amount: int) -> int:
    cancelled = smaller(amount, unit.diseased)
    unit.diseased -= cancelled
    if cancelled:
        tell("{}'s disease cancels {} health", unit, cancelled)
    return amount - cancelled


@inline
def heal(unit: Unit, amount: int, reason: int) -> None:
    gain = smaller(_past_disease(unit, amount), unit.most_health - unit.health)
    unit.health += gain
    tell("{} heals {} from {:skill}, to {}", unit, gain, reason, unit.health)


@inline
def update_most_health(unit: Unit) -> None:
    unit.most_health = unit.base_health + minus(unit.health_bonus, unit.subdued)
    unit.health = smaller(unit.health, unit.most_health)


@inline
def grow(unit: Unit, amount: int, reason: int) -> None:
    gain = _past_disease(unit, amount)
    unit.health_bonus += gain
    unit.health += gain
    update_most_health(unit)
    tell("{} grows by {} from {:skill}, to {} health", unit, gain, reason, unit.health)


@inline
def lose_health(battle: Battle, unit: Unit, amount: int) -> None:
    unit.health = minus(unit.health, amount)
    tell("{} takes {} damage, leaving {}", unit, amount, unit.health)
    if rarely(unit.health == 0):
        _fall(battle, unit)
    elif (unit.values[skill.BARRIER] != 0) & (amount > 0):
        if unit.wounds == 0:
            battle.wounded[battle.wounded_count] = unit.index
            battle.wounded_count += 1
        unit.wounds += 1


@inline
def skill_damage(battle: Battle, unit: Unit, amount: int, past_shield: bool) -> int:
    """Enfeeble adds to it, and the absorb pool and the shield take from it. Armor does not."""
    amount += unit.enfeebled
    absorbed = smaller(amount, unit.absorb_pool)
    unit.absorb_pool -= absorbed
    shield = 0 if past_shield else unit.protected + unit.stasis
    if unit.enfeebled or absorbed or shield:
        tell("{}: enfeeble +{}, absorb -{}, shield -{}", unit, unit.enfeebled, absorbed, shield)
    damage = minus(amount - absorbed, shield)
    lose_health(battle, unit, damage)
    return damage


@kernel
def _fall(battle: Battle, unit: Unit) -> None:
    """Notes a death. `deaths.handle_deaths` deals with what follows from it."""
    tell("{} is destroyed", unit)
    unit.status |= DEAD
    card = card_of(battle, unit)
    if unit.kind == COMMANDER or (card.is_vip and unit.side == PLAYER):
        commander_of(battle, unit.side).health = 0
        commander_of(battle, unit.side).status |= DEAD
        battle.over = True
    if unit.kind != COMMANDER:
        side = battle.sides[unit.side]
        side.lost += 1
        side.lost_unsummoned += not unit.summoned
        side.lost_dominion += card.role == DOMINION and not unit.summoned
        side.has_dead = True
        battle.dead[battle.dead_count] = unit.index
        battle.dead_count += 1


@inline
def end_action(battle: Battle, with_barrier: bool) -> None:
    """Barrier protects its owner once for each wound of the action."""
    for index in range(whole(battle.wounded_count)):
        unit = unit_at(battle, battle.wounded[index])
        if with_barrier and unit.health > 0:
            gain = unit.values[skill.BARRIER] * unit.wounds
            unit.protected += gain
            tell("{} gains {} protect from Barrier", unit, gain)
        unit.wounds = 0
    battle.wounded_count = 0
