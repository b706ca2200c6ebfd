"""A unit enters the board, and wakes when its delay runs out."""

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.deaths import enqueue
from minmaxer.games.tyrant.rules.helpful import cast_helpful
from minmaxer.games.tyrant.rules.state import ON_ALL, Battle, Card, Unit
from minmaxer.games.tyrant.rules.terms import (
    ASSAULT,
    ON_PLAY,
    ORDINARY,
    ROW,
    STRUCTURE,
    UNTRIGGERED,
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
    minus,
    row_size,
    seen,
)
from minmaxer.jit import copy, inline, kernel, spliced, whole
from minmaxer.jit.tracing import tell


@inline
def make_unit(battle: Battle, index: int, side: int, card_index: int) -> Unit:
    copy(battle.blank, battle.units[index : index + 1])
    unit: Unit = battle.units[index]
    card: Card = battle.cards[card_index]
    copy(card.values, unit.values)
    unit.card, unit.index, unit.side = card_index, index, side
    unit.kind, unit.faction, unit.delay = card.kind, card.faction, card.delay
    unit.base_attack, unit.health, unit.most_health = card.attack, card.health, card.health
    unit.first_skill, unit.skill_end = card.starts[UNTRIGGERED], card.starts[UNTRIGGERED + 1]
    unit.enhance = card.enhance
    battle.sides[side].seen |= card.mask
    return unit


@kernel
def enter(battle: Battle, side: int, card_index: int, summoned: bool, head_start: bool) -> None:
    card: Card = battle.cards[card_index]
    slot = row_size(battle, side, card.kind)
    if slot == ROW:
        battle.hit_limit = True
        tell("{:card} cannot enter: its row has the limit of {} units", card_index, ROW)
        return
    battle.sides[side].counts[card.kind] = slot + 1
    unit = make_unit(battle, (2 * side + whole(card.kind)) * ROW + slot, side, card_index)
    unit.slot = slot
    unit.summoned = summoned
    unit.delay = minus(unit.delay, head_start)
    unit.protected = unit.values[skill.BARRIER]
    unit.absorb_pool = unit.values[skill.ABSORB]
    tell("enters", unit)
    if unit.health == 0:
        battle.sides[side].has_dead = True
    if unit.delay == 0:
        check_bravery(battle, unit)
        _check_valor(battle, unit)

    effects = battle.decks[side].effects  # its own side's, unlike all other effects
    any_faction = effects[effect.MEGAMORPHOSIS] != 0
    if not summoned and seen(battle, side, skill.ALLEGIANCE):
        _greet(battle, unit, any_faction)
    if effects[effect.COLD_SLEEP]:
        _cold_sleep(battle, unit)
    if effects[effect.OATH_OF_LOYALTY] and unit.values[skill.ALLEGIANCE]:
        _take_oath(battle, unit, any_faction)
    backlash = effects[effect.TEMPORAL_BACKLASH] != 0
    if card.kind == ASSAULT and card.delay and (backlash or seen(battle, side, skill.STASIS)):
        _enter_stasis(battle, unit, any_faction, backlash)
    devoted = card.role == ORDINARY and unit.faction == commander_of(battle, side).faction
    if effects[effect.DEVOTION] and devoted and not summoned:
        grow(battle, unit, divided_up(card.health * effects[effect.DEVOTION], 100), skill.NONE)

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
    if unit.values[skill.VALOR]:
        _rise_to_opponent(battle, unit, skill.VALOR)


@spliced
def check_bravery(battle: Battle, unit: Unit) -> None:
    if unit.values[skill.BRAVERY] and _rise_to_opponent(battle, unit, skill.BRAVERY):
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
            return not unit.sundered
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
            grow(battle, ally, gain, skill.ALLEGIANCE)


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
    grow(battle, unit, kin * unit.values[skill.ALLEGIANCE], skill.NONE)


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
