"""A unit enters the board, and wakes when its delay runs out."""

import numpy as np

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.deaths import enqueue
from minmaxer.games.tyrant.rules.helpful import cast_helpful
from minmaxer.games.tyrant.rules.state import DEAD, ON_ALL, Battle, Card, Unit
from minmaxer.games.tyrant.rules.terms import (
    ASSAULT,
    ON_PLAY,
    ORDINARY,
    ROW,
    STRUCTURE,
)
from minmaxer.games.tyrant.rules.units import (
    attack_of,
    card_of,
    commander_of,
    counter_of,
    divided_up,
    gain_attack,
    grow,
    heal,
    in_row,
    is_damaged,
    is_sundered,
    minus,
    row_size,
    seen,
    set_delay,
    side_of,
    unit_at,
)
from minmaxer.jit import copy_record, inline, kernel, rarely, spliced, whole
from minmaxer.jit.tracing import tell


@inline
def make_unit(battle: Battle, index: int, side: int, card: Card) -> Unit:
    unit = unit_at(battle, index)
    copy_record(card.unit, unit)
    unit.index, unit.side = index, side
    side_of(battle, side).seen |= card.mask
    return unit


@kernel
def enter(battle: Battle, side: int, card_index: int, summoned: bool, head_start: bool) -> None:
    card: Card = battle.cards[np.uint64(card_index)]
    kind = card.unit.kind
    slot = row_size(battle, side, kind)
    if rarely(slot == ROW):
        battle.hit_limit = True
        tell("{:card} cannot enter: its row has the limit of {} units", card_index, ROW)
        return
    side_of(battle, side).counts[kind] = slot + 1
    unit = make_unit(battle, (2 * side + whole(kind)) * ROW + slot, side, card)
    unit.slot = slot
    unit.summoned = summoned
    set_delay(unit, minus(card.unit.delay, head_start))
    unit.protected = card.unit.values[skill.BARRIER]
    unit.absorb_pool = card.unit.values[skill.ABSORB]
    tell("enters", unit)
    if rarely(unit.health == 0):
        side_of(battle, side).has_dead = True
    if unit.delay == 0:
        check_bravery(battle, unit)
        _check_valor(battle, unit)

    effects = battle.decks[np.uint64(side)].effects  # its own side's, unlike all other effects
    any_faction = effects[effect.MEGAMORPHOSIS] != 0
    if not summoned and seen(battle, side, skill.ALLEGIANCE):
        _greet(battle, unit, any_faction)
    if rarely(effects[effect.COLD_SLEEP]):
        _cold_sleep(battle, unit)
    if rarely(effects[effect.OATH_OF_LOYALTY]) and unit.values[skill.ALLEGIANCE]:
        _take_oath(battle, unit, any_faction)
    backlash = effects[effect.TEMPORAL_BACKLASH] != 0
    if (backlash or seen(battle, side, skill.STASIS)) and kind == ASSAULT and card.unit.delay:
        _enter_stasis(battle, unit, any_faction, backlash)
    devotion = effects[effect.DEVOTION]
    if rarely(devotion) and card.role == ORDINARY and not summoned:
        is_devoted = unit.faction == commander_of(battle, side).faction
        if is_devoted:
            grow(unit, divided_up(unit.base_health * devotion, 100), skill.NONE)
    if rarely(unit.health == 0):
        unit.status |= DEAD

    for row in range(whole(card.starts[ON_PLAY]), whole(card.starts[ON_PLAY + 1])):
        if battle.casting_effects:  # quirk
            tell("{} entered during the battleground skills, so its on-play skill is lost", unit)
        else:
            enqueue(battle, unit, row, False)


@spliced
def wake(battle: Battle, unit: Unit) -> None:
    """Its delay has just reached 0."""
    _check_valor(battle, unit)
    row = card_of(battle, unit).summon
    if row:
        tell("{} summons {:card}", unit, battle.skills[row].card)
        enter(battle, unit.side, battle.skills[row].card, True, unit.kind == STRUCTURE)


@inline
def _check_valor(battle: Battle, unit: Unit) -> None:
    if rarely(unit.values[skill.VALOR]):
        _rise_to_opponent(battle, unit, skill.VALOR)


@spliced
def check_bravery(battle: Battle, unit: Unit) -> None:
    if rarely(unit.values[skill.BRAVERY]) and _rise_to_opponent(battle, unit, skill.BRAVERY):
        healing = unit.values[skill.BRAVERY] * battle.effects[effect.SUPER_HEROISM]
        if healing:
            cast_helpful(battle, unit, battle.skills[ON_ALL], skill.HEAL, healing)


@kernel
def _rise_to_opponent(battle: Battle, unit: Unit, skill_id: int) -> bool:
    other = 1 - whole(unit.side)
    if unit.slot < row_size(battle, other, ASSAULT):
        opposite = in_row(battle, other, ASSAULT, unit.slot)
        if opposite.health and attack_of(opposite) > attack_of(unit):
            gain_attack(unit, unit.values[skill_id], skill_id)
            return not is_sundered(unit)
    tell("{}'s {:skill} does not fire: no stronger assault stands opposite", unit, skill_id)
    return False


@inline
def _is_kin(ally: Unit, unit: Unit, any_faction: bool) -> bool:
    return (ally.health > 0) & (any_faction | (ally.faction == unit.faction))


@inline
def _greet(battle: Battle, unit: Unit, any_faction: bool) -> None:
    for slot in range(row_size(battle, unit.side, ASSAULT)):
        ally = in_row(battle, unit.side, ASSAULT, slot)
        gain = ally.values[skill.ALLEGIANCE]
        if gain and ally.index != unit.index and _is_kin(ally, unit, any_faction):
            gain_attack(ally, gain, skill.ALLEGIANCE)
            grow(ally, gain, skill.ALLEGIANCE)


@kernel
def _cold_sleep(battle: Battle, unit: Unit) -> None:
    for slot in range(row_size(battle, unit.side, ASSAULT)):
        ally = in_row(battle, unit.side, ASSAULT, slot)
        if ally.stasis and is_damaged(ally):
            heal(ally, divided_up(ally.stasis, 2), skill.NONE)


@kernel
def _take_oath(battle: Battle, unit: Unit, any_faction: bool) -> None:
    kin = 0
    for kind in range(2):
        for slot in range(row_size(battle, unit.side, kind)):
            ally = in_row(battle, unit.side, kind, slot)
            if ally.index != unit.index and card_of(battle, ally).role == ORDINARY:
                kin += _is_kin(ally, unit, any_faction)
    gain_attack(unit, kin * unit.values[skill.ALLEGIANCE], skill.NONE)
    grow(unit, kin * unit.values[skill.ALLEGIANCE], skill.NONE)


@inline
def _enter_stasis(battle: Battle, unit: Unit, any_faction: bool, backlash: bool) -> None:
    commander = commander_of(battle, unit.side)
    stasis = commander.values[skill.STASIS] * _is_kin(commander, unit, any_faction)
    for kind in range(2):
        for slot in range(row_size(battle, unit.side, kind)):
            ally = in_row(battle, unit.side, kind, slot)
            share = ally.values[skill.STASIS]
            if backlash and kind == ASSAULT:
                share += divided_up(counter_of(ally), 2)
            stasis += share * _is_kin(ally, unit, any_faction)
    unit.stasis = stasis
    if stasis:
        tell("{} has a shield of {} from Stasis until it acts", unit, stasis)
