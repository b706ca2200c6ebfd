"""An assault's attack, step by step."""

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.casting import cast_with_consequences, empty_queue
from minmaxer.games.tyrant.rules.deaths import handle_deaths
from minmaxer.games.tyrant.rules.state import DEAD, Battle, Unit
from minmaxer.games.tyrant.rules.terms import ASSAULT, ON_ATTACKED, STRUCTURE
from minmaxer.games.tyrant.rules.units import (
    attack_of,
    berserk_of,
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
    lose_health,
    minus,
    row_size,
    seen,
    skill_damage,
    smaller,
    update_most_health,
)
from minmaxer.jit import inline, kernel, rarely, spliced, whole
from minmaxer.jit.tracing import tell
from minmaxer.search.chain import below


@kernel
def attack(battle: Battle, attacker: Unit) -> int:
    """For an assault with attack above 0. Returns the damage."""
    defender = _defender(battle, attacker)
    tell("{} attacks {}", attacker, defender)
    damage = 0
    if rarely(defender.values[skill.FLYING]) and below(battle, 2):
        tell("{} is Flying, and the attack misses", defender)
    elif not defender.values[skill.SUBDUE] or _attacks_though_subdued(battle, attacker, defender):
        damage = _damage(battle, attacker, defender)
        lose_health(battle, defender, damage)
        _settle(battle)
        if not battle.over:
            _aftermath(battle, attacker, defender, damage)
    if rarely(attacker.corrosion_rate):
        intact = attacker.base_attack + attacker.attack_bonus - attacker.corrosion_loss
        loss = smaller(smaller(attacker.corrosion_rate, attack_of(attacker)), intact)
        attacker.corrosion_loss += loss
        tell("{} loses {} attack to corrosion", attacker, loss)
    return damage


@spliced
def _settle(battle: Battle) -> None:
    if rarely(battle.dead_count):
        _handle_deaths_and_queue(battle)


@kernel
def _handle_deaths_and_queue(battle: Battle) -> None:
    handle_deaths(battle, False)
    empty_queue(battle)


@inline
def _defender(battle: Battle, attacker: Unit) -> Unit:
    """The assault opposite, failing that the first Wall, failing that the commander."""
    other = 1 - whole(attacker.side)
    opposite = in_row(battle, other, ASSAULT, attacker.slot)
    if attacker.slot < row_size(battle, other, ASSAULT) and opposite.health:
        return opposite
    if seen(battle, other, skill.WALL):
        for slot in range(row_size(battle, other, STRUCTURE)):
            wall = in_row(battle, other, STRUCTURE, slot)
            if wall.values[skill.WALL] and wall.health:
                return wall
    return commander_of(battle, other)


@kernel
def _attacks_though_subdued(battle: Battle, attacker: Unit, defender: Unit) -> bool:
    attacker.subdued += defender.values[skill.SUBDUE]
    update_most_health(attacker)
    if attacker.health == 0:  # its card has no health of its own
        attacker.status |= DEAD
    lasting = attacker.base_attack + minus(attacker.attack_bonus, attacker.subdued)
    if lasting + attacker.attack_change < 0:
        attacker.attack_change = attacker.corrosion_loss - lasting
    left = attack_of(attacker)
    tell("Subdue leaves {} with {} attack and {} health", attacker, left, attacker.health)
    return left > 0


@inline
def _damage(battle: Battle, attacker: Unit, defender: Unit) -> int:
    own, added = attacker.values, 0
    if is_sundered(attacker):
        tell("{} is sundered, so nothing adds to its attack", attacker)
    else:
        added = defender.marked + defender.enfeebled + own[skill.RUPTURE] + battle.bloodlust
        added += own[skill.VENOM] * (defender.poisoned > 0)
        if own[skill.LEGION] | own[skill.COALITION]:
            added += _support(battle, attacker)
    defence = defender.protected + defender.stasis
    if defender.kind == ASSAULT:
        fortified = battle.effects[effect.FORTIFICATION]
        defence += _best_armor(battle, defender) if fortified else defender.values[skill.ARMOR]
    elif card_of(battle, defender).unit.kind == ASSAULT:
        # Quirk: an assault card that serves as commander has the armor of the first slot.
        defence += _best_armor(battle, defender)
    pierced = own[skill.PIERCE] + own[skill.RUPTURE] + defender.corrosion_rate
    strength = attack_of(attacker)
    if added or defence:
        tell(
            "attack {} + {}, against defence {} less {} pierced", strength, added, defence, pierced
        )
    return minus(strength + added, minus(defence, pierced))


@inline
def _support(battle: Battle, attacker: Unit) -> int:
    """What Legion and Coalition add."""
    kin, factions, different = -1, 0, 0
    for slot in range(row_size(battle, attacker.side, ASSAULT)):
        ally = in_row(battle, attacker.side, ASSAULT, slot)
        bit = whole(ally.health > 0) << whole(ally.faction)
        kin += (ally.health > 0) & (ally.faction == attacker.faction)
        different += bit & ~factions != 0
        factions |= bit
    legion = whole(attacker.values[skill.LEGION]) * kin
    coalition = whole(attacker.values[skill.COALITION]) * different
    tell("Legion adds {} and Coalition {}", legion, coalition)
    if rarely(battle.effects[effect.BRIGADE]) and legion and is_damaged(attacker):
        heal(attacker, legion, skill.NONE)
    if rarely(battle.effects[effect.UNITY]) and coalition and is_damaged(attacker):
        heal(attacker, coalition, skill.NONE)
    return legion + coalition


@kernel
def _best_armor(battle: Battle, defender: Unit) -> int:
    armor = 0
    for slot in range(row_size(battle, defender.side, ASSAULT)):
        ally = in_row(battle, defender.side, ASSAULT, slot)
        near = abs(slot - whole(defender.slot)) <= battle.effects[effect.FORTIFICATION]
        if near and ally.health and ally.values[skill.ARMOR] > armor:
            armor = whole(ally.values[skill.ARMOR])
    return armor


@spliced
def _aftermath(battle: Battle, attacker: Unit, defender: Unit, damage: int) -> None:
    own, theirs = attacker.values, defender.values
    wounded_assault = damage > 0 and defender.kind == ASSAULT
    if rarely(own[skill.VENOM]) and wounded_assault and attacker.health:
        defender.poisoned += own[skill.VENOM]
        tell("Venom raises {}'s poison to {}", defender, defender.poisoned)
    starts = card_of(battle, defender).starts
    for row in range(whole(starts[ON_ATTACKED]), whole(starts[ON_ATTACKED + 1])):
        cast_with_consequences(battle, defender, row)
    if counter_of(defender) and attacker.health:
        _counter(battle, attacker, defender)
    if rarely(theirs[skill.CORROSIVE] > attacker.corrosion_rate) and attacker.health:
        attacker.corrosion_rate = theirs[skill.CORROSIVE]
        tell("{} corrodes, at {} an attack", attacker, attacker.corrosion_rate)
    if rarely(own[skill.LEECH]) and wounded_assault and attacker.health:
        grow(attacker, smaller(own[skill.LEECH], damage), skill.LEECH)
    if own[skill.SWIPE] | own[skill.DRAIN] and defender.kind == ASSAULT:
        _splash(battle, attacker, defender, damage)
    if berserk_of(attacker) and damage and attacker.health:
        _go_berserk(battle, attacker)
    if rarely(theirs[skill.POISON]) and attacker.health:
        attacker.poisoned += theirs[skill.POISON]
        tell("Poison raises {}'s poison to {}", attacker, attacker.poisoned)
    if wounded_assault and attacker.health:
        if rarely(own[skill.MARK]):
            defender.marked += own[skill.MARK]
            tell("{}'s mark rises to {}", defender, defender.marked)
        if rarely(battle.effects[effect.HEROISM] | battle.effects[effect.DEVOUR]):
            _reward(battle, attacker, defender)
    tell("idles", attacker, defender, damage)
    if rarely(own[skill.HUNT]):
        _hunt(battle, attacker)


@spliced
def _counter(battle: Battle, attacker: Unit, defender: Unit) -> None:
    counter = counter_of(defender)
    tell("{} counters for {}", defender, counter)
    skill_damage(battle, attacker, counter, False)
    _settle(battle)
    if rarely(battle.effects[effect.COUNTERFLUX]) and defender.kind == ASSAULT and defender.health:
        gain = divided_up(counter_of(defender), battle.effects[effect.COUNTERFLUX])
        heal(defender, gain, skill.NONE)
        gain_attack(defender, gain, skill.NONE)


@spliced
def _splash(battle: Battle, attacker: Unit, defender: Unit, damage: int) -> None:
    splash = attacker.values[skill.SWIPE] + attacker.values[skill.DRAIN]
    reach, centre = 1 + (battle.effects[effect.CRITICAL_REACH] != 0), whole(defender.slot)
    tell("{}'s Swipe and Drain deal {} to any neighbours of {}", attacker, splash, defender)
    for slot in range(centre - reach, centre + reach + 1):
        if 0 <= slot < row_size(battle, defender.side, ASSAULT) and slot != centre:
            neighbour = in_row(battle, defender.side, ASSAULT, slot)
            if neighbour.health:
                damage += skill_damage(battle, neighbour, splash, False)
    if attacker.values[skill.DRAIN] and is_damaged(attacker):
        heal(attacker, damage, skill.DRAIN)
    _settle(battle)


@inline
def _go_berserk(battle: Battle, attacker: Unit) -> None:
    gain_attack(attacker, berserk_of(attacker), skill.BERSERK)
    if rarely(battle.effects[effect.ENDURING_RAGE]) and not is_sundered(attacker):
        gain = divided_up(berserk_of(attacker), battle.effects[effect.ENDURING_RAGE])
        heal(attacker, gain, skill.NONE)
        attacker.protected += gain


@kernel
def _reward(battle: Battle, attacker: Unit, defender: Unit) -> None:
    """The Heroism and Devour effects."""
    own = attacker.values
    courage, hunger = own[skill.VALOR] + own[skill.BRAVERY], own[skill.LEECH] + own[skill.REFRESH]
    if rarely(battle.effects[effect.HEROISM]) and courage and defender.health == 0:
        gain_attack(attacker, courage, skill.NONE)
    if rarely(battle.effects[effect.DEVOUR]) and hunger:
        gain = divided_up(hunger, battle.effects[effect.DEVOUR])
        gain_attack(attacker, gain, skill.NONE)
        grow(attacker, gain, skill.NONE)


@spliced
def _hunt(battle: Battle, attacker: Unit) -> None:
    other = 1 - whole(attacker.side)
    for slot in range(row_size(battle, other, ASSAULT)):
        prey = in_row(battle, other, ASSAULT, slot)
        if prey.health:
            tell("{} hunts {} for {}", attacker, prey, attacker.values[skill.HUNT])
            skill_damage(battle, prey, attacker.values[skill.HUNT], False)
            _settle(battle)
            return
    tell("{}'s Hunt finds no living assault", attacker)
