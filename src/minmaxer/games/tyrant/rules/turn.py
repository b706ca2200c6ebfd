"""A turn. It comes in two parts, because the choice of a card lies between them."""

import numpy as np

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.attack import attack
from minmaxer.games.tyrant.rules.casting import cast_untriggered, empty_queue
from minmaxer.games.tyrant.rules.deaths import handle_deaths
from minmaxer.games.tyrant.rules.entering import check_bravery, enter, wake
from minmaxer.games.tyrant.rules.helpful import aid, help_targets
from minmaxer.games.tyrant.rules.state import HELPED, JAMMED, ON_ONE, SUNDERED, Battle, Skill, Unit
from minmaxer.games.tyrant.rules.targets import may_have
from minmaxer.games.tyrant.rules.terms import ASSAULT, STRUCTURE
from minmaxer.games.tyrant.rules.units import (
    attack_of,
    card_of,
    commander_of,
    divided_up,
    end_action,
    enhance_on,
    heal,
    in_row,
    is_active,
    is_damaged,
    lose_health,
    minus,
    row_size,
    set_delay,
    side_of,
    smaller,
    turn_after,
    unit_at,
)
from minmaxer.jit import copy, copy_record, inline, kernel, rarely, spliced, whole
from minmaxer.jit.tracing import tell

# An Enhance of one of these skills is cast in the upkeep under either timing.
_NEEDED_EARLY = sum(1 << x for x in (skill.ALLEGIANCE, skill.ABSORB, skill.STASIS, skill.BRAVERY))


@inline
def pass_move_to(battle: Battle, side: int) -> None:
    battle.moving = side
    # Quirk: the moving side's effects count, whoever gains by them.
    deck = battle.decks[np.uint64(side)]
    copy(deck.effects, battle.effects)
    battle.filtered = deck.filtered


@kernel
def upkeep(battle: Battle) -> None:
    side = whole(battle.moving)
    commander = commander_of(battle, side)
    tell("turn", side, battle.turn)
    _enhance(battle, commander, False)
    assaults = row_size(battle, side, ASSAULT)  # those summoned now get no upkeep; structures do
    slot = 0
    while slot < row_size(battle, side, STRUCTURE):
        _keep_up(battle, in_row(battle, side, STRUCTURE, slot))
        slot += 1
    for slot in range(assaults):
        _keep_up(battle, in_row(battle, side, ASSAULT, slot))
    empty_queue(battle)
    end_action(battle, True)


@spliced
def _keep_up(battle: Battle, unit: Unit) -> None:
    _enhance(battle, unit, False)
    unit.absorb_pool = unit.values[skill.ABSORB] - enhance_on(unit, skill.ABSORB)  # quirk
    unit.protected += unit.values[skill.BARRIER]
    check_bravery(battle, unit)
    wakes = unit.delay == 1
    set_delay(unit, minus(unit.delay, 1))
    if wakes & ((unit.values[skill.VALOR] | card_of(battle, unit).summon) != 0):
        wake(battle, unit)


@inline
def _enhance(battle: Battle, unit: Unit, is_late: bool) -> None:
    row = unit.enhance
    if row and is_active(unit) and unit.values[skill.ENHANCE]:
        cast = battle.skills[row]
        waits = battle.enhances_late and not _NEEDED_EARLY >> whole(cast.s) & 1
        if waits != is_late:
            return
        if may_have(battle, unit.side, cast.s):
            _cast_enhance(battle, unit, cast)
        else:
            tell("{}'s {:skill} finds no target: {:needs}", unit, skill.ENHANCE, skill.ENHANCE)


@kernel
def _cast_enhance(battle: Battle, caster: Unit, cast: Skill) -> None:
    aid(battle, caster, cast, skill.ENHANCE, cast.x)


@kernel
def _enhance_late(battle: Battle, side: int) -> None:
    """Quirk: under this timing, an assault's own Enhance that waits is never cast."""
    for slot in range(-1, row_size(battle, side, STRUCTURE)):
        unit = in_row(battle, side, STRUCTURE, slot) if slot >= 0 else commander_of(battle, side)
        _enhance(battle, unit, True)


@kernel
def play_turn(battle: Battle) -> None:
    """Plays the top card, lets everyone act, and passes the move."""
    side = whole(battle.moving)
    hand = side_of(battle, side)
    if hand.played < hand.card_count:
        hand.played += 1
        enter(battle, side, hand.cards[whole(hand.played) - 1], False, False)
        empty_queue(battle)
        end_action(battle, True)
    if rarely(battle.enhances_late):
        _enhance_late(battle, side)
    _hinder(battle, side)
    if rarely(battle.effects[effect.HEROISM]):
        _protect_heroes(battle, side)
    _cast_effects(battle, side)

    # The commander, the structures, then the assaults. Units that join a row meanwhile act too.
    kind, slot = STRUCTURE, -1
    while not battle.over:
        if slot < row_size(battle, side, kind):
            unit = in_row(battle, side, kind, slot) if slot >= 0 else commander_of(battle, side)
            battle.acting = slot if kind == ASSAULT else -1
            _take_actions(battle, unit)
            slot += 1
        elif kind == STRUCTURE:
            kind, slot = ASSAULT, 0
        else:
            break
    battle.acting = -1
    battle.bloodlust = 0
    # Quirk: the turn in which a commander falls is still ended, so poison can add to the losses.
    if kind == ASSAULT or slot > 0:
        _end_turn(battle, side)
    if not battle.over:
        battle.turn += 1
        battle.over = battle.turn > battle.turn_limit
        pass_move_to(battle, 1 - side)


@inline
def _hinder(battle: Battle, side: int) -> None:
    """Inhibit, Sabotage and Disease work even for an assault that is delayed or jammed."""
    if not side_of(battle, side).seen >> skill.INHIBIT & 0b111:
        return
    for slot in range(smaller(row_size(battle, 0, ASSAULT), row_size(battle, 1, ASSAULT))):
        unit, opposite = (
            in_row(battle, side, ASSAULT, slot),
            in_row(battle, 1 - side, ASSAULT, slot),
        )
        own, present = unit.values, (unit.health > 0) & (opposite.health > 0)
        opposite.inhibited += present * minus(own[skill.INHIBIT], opposite.inhibited)
        opposite.sabotaged += present * minus(own[skill.SABOTAGE], opposite.sabotaged)
        opposite.diseased += present * own[skill.DISEASE]
        tell("hinders", unit, opposite, present)


@kernel
def _protect_heroes(battle: Battle, side: int) -> None:
    for slot in range(row_size(battle, side, ASSAULT)):
        unit = in_row(battle, side, ASSAULT, slot)
        courage = divided_up(unit.values[skill.VALOR] + unit.values[skill.BRAVERY], 2)
        if courage and unit.health:
            battle.targets[HELPED, 0] = unit.index
            commander = commander_of(battle, side)
            help_targets(battle, commander, battle.skills[ON_ONE], skill.PROTECT, courage, 1)


@spliced
def _cast_effects(battle: Battle, side: int) -> None:
    deck = battle.decks[np.uint64(side)]
    battle.casting_effects = True
    for row in range(whole(deck.first_effect_skill), whole(deck.effect_skill_end)):
        tell("Battleground skill:")
        _cast_skills(battle, commander_of(battle, side), row, row + 1)
        end_action(battle, True)
    battle.casting_effects = False


@spliced
def _take_actions(battle: Battle, unit: Unit) -> None:
    if not is_active(unit):
        tell("rests", unit)
        return
    card = card_of(battle, unit)
    unit.stasis = 0
    actions, has_damaged = 1, False
    battle.actions_done = 0
    while battle.actions_done < actions:
        if unit.first_skill < unit.skill_end:
            _cast_skills(battle, unit, unit.first_skill, unit.skill_end)
        if unit.kind == ASSAULT and not battle.over:
            if is_active(unit) and attack_of(unit):
                if attack(battle, unit) and not has_damaged:
                    has_damaged = True
                    battle.bloodlust += battle.effects[effect.BLOODLUST]
            else:
                tell("{} makes no attack: it has none, or is jammed or destroyed", unit)
                unit.corrosion_rate = unit.corrosion_loss = 0
        end_action(battle, True)
        battle.actions_done += 1
        if battle.over or not is_active(unit):
            return
        if rarely(unit.values[skill.FLURRY]) and unit.flurry_turn <= battle.turn:
            unit.flurry_turn = turn_after(battle, card.flurry_cooldown)
            actions += card.flurry_actions
            tell("{}'s Flurry gives it {} more actions", unit, card.flurry_actions)
        elif unit.values[skill.FLURRY] and actions == 1:
            tell("{}'s Flurry is on cooldown {:until}", unit, unit.flurry_turn)


@kernel
def _cast_skills(battle: Battle, unit: Unit, first: int, end: int) -> None:
    """These rows of `Battle.skills`: the unit's own, or a battleground skill."""
    for row in range(first, end):
        own = battle.skills[np.uint64(row)]
        ready_turn = unit.ready_turns[own.position]
        if (
            is_active(unit) and not battle.over and ready_turn <= battle.turn
        ) or battle.casting_effects:
            cast_untriggered(battle, unit, own)
            empty_queue(battle)
        elif not is_active(unit) or battle.over:
            tell("{} is jammed or destroyed before it can cast {:skill}", unit, own.id)
        else:
            tell("{}'s {:skill} is on cooldown {:until}", unit, own.id, ready_turn)


@spliced
def _end_turn(battle: Battle, side: int) -> None:
    for slot in range(row_size(battle, 1 - side, ASSAULT)):
        unit = in_row(battle, 1 - side, ASSAULT, slot)
        unit.enfeebled = unit.protected = unit.entrapped = 0
        unit.evades_used = unit.returns_used = 0
        if rarely(unit.altered):
            unit.altered = False
            copy(card_of(battle, unit).unit.values, unit.values)
    for slot in range(row_size(battle, 1 - side, STRUCTURE)):
        unit = in_row(battle, 1 - side, STRUCTURE, slot)
        unit.protected = unit.evades_used = 0
    for slot in range(row_size(battle, side, ASSAULT)):
        unit = in_row(battle, side, ASSAULT, slot)
        if unit.health:
            _recover(battle, unit)
    handle_deaths(battle, False)
    empty_queue(battle)
    end_action(battle, False)
    for each in range(2):
        if side_of(battle, each).has_dead:
            close_ranks(battle, each)


@inline
def _recover(battle: Battle, unit: Unit) -> None:
    refresh = unit.values[skill.REFRESH]
    if rarely(battle.effects[effect.CRACKDOWN]):
        refresh += divided_up(unit.values[skill.SUBDUE], 2)
    if (refresh > 0) & is_damaged(unit):
        heal(unit, refresh, skill.REFRESH)
    if rarely(unit.poisoned):
        tell("{} suffers from poison", unit)
        lose_health(battle, unit, unit.poisoned)
        unit.poisoned //= 2
    unit.attack_change = unit.enraged = unit.inhibited = unit.sabotaged = unit.tributes_used = 0
    unit.status = whole(unit.status) & ~(JAMMED | SUNDERED)
    unit.overloaded = False


@kernel
def close_ranks(battle: Battle, side: int) -> None:
    side_of(battle, side).has_dead = False
    for kind in range(2):
        kept = 0
        for slot in range(row_size(battle, side, kind)):
            unit = in_row(battle, side, kind, slot)
            if unit.health:
                if kept < slot:
                    target = whole(unit.index) - slot + kept
                    unit.index, unit.slot = target, kept
                    copy_record(unit, unit_at(battle, target))
                kept += 1
        side_of(battle, side).counts[kind] = kept
