"""Whom an activation skill may pick, and whom it does."""

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.state import Battle, Skill, Unit
from minmaxer.games.tyrant.rules.terms import (
    ASSAULT,
    ON_ATTACKED,
    ON_PLAY,
    PROGENITOR,
    STRUCTURE,
    UNTRIGGERED,
)
from minmaxer.games.tyrant.rules.units import (
    attack_of,
    berserk_of,
    card_of,
    counter_of,
    enhance_on,
    has_finished,
    has_started,
    in_row,
    is_active,
    is_damaged,
    is_due,
    present_form,
    row_size,
)
from minmaxer.jit import Array, inline, kernel, short_loop_index, whole
from minmaxer.search.chain import below


@inline
def factions_allowed(battle: Battle, faction: int) -> int:
    """A bit for each faction that passes this filter."""
    ignored = battle.effects[effect.METAMORPHOSIS] | battle.effects[effect.MEGAMORPHOSIS]
    return -1 if (faction == 0) | (ignored != 0) else 1 << faction | 1 << PROGENITOR


@inline
def passes(unit: Unit, factions: int) -> bool:
    return factions >> whole(unit.faction) & 1 != 0


@inline
def can_harm(battle: Battle, aiming_side: int, unit: Unit, skill_id: int) -> bool:
    """For the hostile skills but Mimic."""
    if skill_id < skill.WEAKEN:
        return unit.health > 0
    if battle.effects[effect.IRON_WILL] and unit.values[skill.ARMOR]:
        return False
    matters = (skill_id == skill.JAM) | (attack_of(unit) > 0)
    if aiming_side == battle.moving:
        return matters & is_due(unit)
    may_flurry = (unit.slot == battle.acting) & (battle.actions_done < unit.values[skill.FLURRY])
    return bool(matters & is_active(unit) & (may_flurry | (not has_started(battle, unit))))


@inline
def aim_hostile(battle: Battle, side: int, cast: Skill, skill_id: int, chosen: Array) -> int:
    """Fills `chosen` with the targets of a skill that `side` aims, and returns their number."""
    count, factions = 0, factions_allowed(battle, cast.faction)
    if skill_id == skill.SIEGE or skill_id == skill.MORTAR:
        for slot in range(row_size(battle, 1 - side, STRUCTURE)):
            unit = in_row(battle, 1 - side, STRUCTURE, slot)
            chosen[count] = unit.index
            count += (unit.health > 0) & passes(unit, factions)
    if count == 0 and skill_id != skill.SIEGE:
        for slot in range(row_size(battle, 1 - side, ASSAULT)):
            unit = in_row(battle, 1 - side, ASSAULT, slot)
            chosen[count] = unit.index
            count += can_harm(battle, side, unit, skill_id) & passes(unit, factions)
    return draw(battle, chosen, count, cast.n)


@inline
def aim_helpful(
    battle: Battle, caster: Unit, cast: Skill, skill_id: int, chosen: Array, faction: int, most: int
) -> int:
    side, factions = whole(caster.side), factions_allowed(battle, faction)
    count, size = 0, row_size(battle, side, ASSAULT)
    if skill_id <= skill.FORTIFY:
        reach, own = 1 + (battle.effects[effect.CRITICAL_REACH] != 0), whole(caster.slot)
        for slot in range(own - reach, own + reach + 1):
            if 0 <= slot < size and slot != own:
                unit = in_row(battle, side, ASSAULT, slot)
                chosen[count] = unit.index
                count += is_damaged(unit) if skill_id == skill.MEND else unit.health > 0
        return count
    for slot in range(size):
        unit = in_row(battle, side, ASSAULT, slot)
        chosen[count] = unit.index
        count += _can_help(battle, caster, unit, cast, skill_id) & passes(unit, factions)
    return draw(battle, chosen, count, most)


@inline
def _can_help(battle: Battle, caster: Unit, unit: Unit, cast: Skill, skill_id: int) -> bool:
    if skill_id == skill.HEAL:
        return is_damaged(unit)
    if skill_id == skill.PROTECT or skill_id == skill.ENTRAP:
        return unit.health > 0
    if skill_id == skill.RALLY:
        if unit.side != battle.moving:
            return is_due(unit) & (not unit.sundered)
        return is_active(unit) & (not has_finished(battle, unit)) & (not unit.sundered)
    if skill_id == skill.ENRAGE:
        if unit.side != battle.moving:
            return is_due(unit) & (attack_of(unit) > 0)
        return is_active(unit) & (not has_started(battle, unit)) & (attack_of(unit) > 0)
    if skill_id == skill.ENHANCE:
        early = skill.SUMMON <= cast.s <= skill.BRAVERY
        return _has(unit, cast.s) & (unit.health > 0) & (early | is_active(unit))
    return _can_help_rarely(battle, caster, unit, cast, skill_id)


@kernel
def _can_help_rarely(battle: Battle, caster: Unit, unit: Unit, cast: Skill, skill_id: int) -> bool:
    if unit.health == 0:
        return False
    if skill_id == skill.EVOLVE:
        early = skill.ARMOR <= cast.s2 <= skill.WALL
        return _has(unit, cast.s) and not _has(unit, cast.s2) and (early or is_active(unit))
    if skill_id == skill.RUSH:
        return unit.delay >= 1 + (caster.kind == ASSAULT and unit.slot < caster.slot)
    return can_overload(battle, unit) and _gains_from_overload(battle, unit)


@inline
def _has(unit: Unit, skill_id: int) -> bool:
    if skill_id == skill.BERSERK:
        return berserk_of(unit) > enhance_on(unit, skill_id)
    if skill_id == skill.COUNTER:
        return counter_of(unit) > enhance_on(unit, skill_id)
    return bool(unit.values[skill_id] != 0)


@inline
def can_overload(battle: Battle, unit: Unit) -> bool:
    return is_active(unit) and not has_finished(battle, unit) and not unit.overloaded


@inline
def _gains_from_overload(battle: Battle, unit: Unit) -> bool:
    inhibited = False
    for slot in range(row_size(battle, unit.side, ASSAULT)):
        ally = in_row(battle, unit.side, ASSAULT, slot)
        inhibited |= (ally.health > 0) & (ally.inhibited > 0)
    card = card_of(battle, unit)
    for row in range(whole(card.starts[UNTRIGGERED]), whole(card.starts[UNTRIGGERED + 1])):
        own = battle.skills[row]
        form = present_form(unit, own.id)
        gains = form <= skill.MIMIC or (inhibited and skill.HEAL <= form <= skill.RUSH)
        if gains and unit.waits[own.position] == 0:
            return True
    return inhibited and card.enhance != 0


@kernel
def copyable_skill(battle: Battle, caster: Unit, unit: Unit, number: int) -> int:
    """The row of the `number`th skill that Mimic could copy, or minus how many there are."""
    starts = card_of(battle, unit).starts
    count = 0
    for row in range(whole(starts[UNTRIGGERED]), whole(starts[ON_ATTACKED + 1])):
        found = battle.skills[row]
        if found.trigger == ON_PLAY or found.id == skill.MIMIC or found.id == skill.ENHANCE:
            continue
        needs_neighbours = found.id == skill.MEND or found.id == skill.FORTIFY
        if found.id == skill.SUMMON or (needs_neighbours and caster.kind != ASSAULT):
            continue
        if count == number:
            return row
        count += 1
    return -count


@inline
def draw(battle: Battle, chosen: Array, count: int, most: int) -> int:
    """Keeps `most` random candidates, still from left to right."""
    if count <= most:
        return count
    if most == 1:
        chosen[0] = chosen[below(battle, count)]
        return 1
    kept = 0
    for index in range(count):
        chosen[kept] = chosen[short_loop_index(index)]
        kept += below(battle, count - index) < most - kept
    return kept
