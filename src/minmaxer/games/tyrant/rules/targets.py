"""Whom an activation skill may pick, and whom it does."""

import numpy as np

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.state import DEAD, INACTIVE, NOT_DUE, SUNDERED, Battle, Skill, Unit
from minmaxer.games.tyrant.rules.terms import (
    ASSAULT,
    ON_ATTACKED,
    ON_PLAY,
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
    is_none_of,
    minus,
    present_form,
    row_size,
    seen,
    smaller,
)
from minmaxer.jit import Array, inline, kernel, rarely, short_loop_index, whole
from minmaxer.search.chain import below


@inline
def factions_excluded(battle: Battle, cast: Skill) -> int:
    """The bits of a status that fail the skill's filter."""
    return whole(cast.excluded & battle.filtered)


@inline
def can_harm(battle: Battle, aiming_side: int, unit: Unit, skill_id: int, excluded: int) -> bool:
    """For the hostile skills but Mimic."""
    if skill_id < skill.WEAKEN:
        return is_none_of(unit, excluded | DEAD)
    if rarely(battle.effects[effect.IRON_WILL]) and unit.values[skill.ARMOR]:
        return False
    matters = (skill_id == skill.JAM) | (attack_of(unit) > 0)
    if aiming_side == battle.moving:
        return matters & is_none_of(unit, excluded | NOT_DUE)
    may_flurry = (unit.slot == battle.acting) & (battle.actions_done < unit.values[skill.FLURRY])
    is_to_act = may_flurry | (not has_started(battle, unit))
    return bool(matters & is_none_of(unit, excluded | INACTIVE) & is_to_act)


@inline
def aim_hostile(battle: Battle, side: int, cast: Skill, skill_id: int, chosen: Array) -> int:
    """Fills `chosen` with the targets of a skill that `side` aims, and returns their number."""
    count, excluded = 0, factions_excluded(battle, cast)
    if skill_id == skill.SIEGE or skill_id == skill.MORTAR:
        for slot in range(row_size(battle, 1 - side, STRUCTURE)):
            unit = in_row(battle, 1 - side, STRUCTURE, slot)
            chosen[np.uint64(count)] = unit.index
            count += is_none_of(unit, excluded | DEAD)
    if count == 0 and skill_id != skill.SIEGE:
        for slot in range(row_size(battle, 1 - side, ASSAULT)):
            unit = in_row(battle, 1 - side, ASSAULT, slot)
            chosen[np.uint64(count)] = unit.index
            count += can_harm(battle, side, unit, skill_id, excluded)
    return draw(battle, chosen, count, cast.n)


@inline
def aim_helpful(
    battle: Battle,
    caster: Unit,
    cast: Skill,
    skill_id: int,
    chosen: Array,
    excluded: int,
    most: int,
) -> int:
    side = whole(caster.side)
    count, size = 0, row_size(battle, side, ASSAULT)
    if skill_id <= skill.FORTIFY:
        reach, own = 1 + (battle.effects[effect.CRITICAL_REACH] != 0), whole(caster.slot)
        for slot in range(minus(own, reach), smaller(own + reach + 1, size)):
            unit = in_row(battle, side, ASSAULT, slot)
            chosen[np.uint64(count)] = unit.index
            is_welcome = is_damaged(unit) if skill_id == skill.MEND else unit.health > 0
            count += is_welcome & (slot != own)
        return count
    excluded |= beyond_help(battle, side, skill_id)
    for slot in range(first_to_help(battle, side, skill_id), size):
        unit = in_row(battle, side, ASSAULT, slot)
        chosen[np.uint64(count)] = unit.index
        count += can_help(battle, caster, unit, cast, skill_id, excluded)
    return draw(battle, chosen, count, most)


@inline
def beyond_help(battle: Battle, side: int, skill_id: int) -> int:
    """The statuses that keep a unit from being a target."""
    idle = INACTIVE if side == battle.moving else NOT_DUE
    if skill_id == skill.RALLY:
        return idle | SUNDERED
    return idle if skill_id == skill.ENRAGE else DEAD


@inline
def first_to_help(battle: Battle, side: int, skill_id: int) -> int:
    """Rally skips the assaults that have finished acting, and Enrage those that have started."""
    if skill_id == skill.RALLY:
        return minus(battle.acting, 0) * (side == battle.moving)
    if skill_id == skill.ENRAGE:
        return (whole(battle.acting) + 1) * (side == battle.moving)
    return 0


@inline
def can_help(
    battle: Battle, caster: Unit, unit: Unit, cast: Skill, skill_id: int, excluded: int
) -> bool:
    """For a unit from `first_to_help` on. `excluded` holds those that are `beyond_help`."""
    passes = is_none_of(unit, excluded)
    if skill_id == skill.HEAL:
        return passes & (unit.health < unit.most_health)
    if skill_id == skill.ENRAGE:
        return passes & (attack_of(unit) > 0)
    if skill_id <= skill.ENTRAP:
        return passes
    if skill_id == skill.ENHANCE:
        early = skill.SUMMON <= cast.s <= skill.BRAVERY
        return passes & _has(unit, cast.s) & (early | is_active(unit))
    return passes and _can_help_rarely(battle, caster, unit, cast, skill_id)


@kernel
def _can_help_rarely(battle: Battle, caster: Unit, unit: Unit, cast: Skill, skill_id: int) -> bool:
    if skill_id == skill.EVOLVE:
        early = skill.ARMOR <= cast.s2 <= skill.WALL
        return _has(unit, cast.s) and not _has(unit, cast.s2) and (early or is_active(unit))
    if skill_id == skill.RUSH:
        return unit.delay >= 1 + (caster.kind == ASSAULT and unit.slot < caster.slot)
    return can_overload(battle, unit) and _gains_from_overload(battle, unit)


@inline
def may_have(battle: Battle, side: int, skill_id: int) -> bool:
    """False if `_has` is, for every unit of the side."""
    return seen(battle, side, skill_id) | (skill_id == skill.BERSERK) | (skill_id == skill.COUNTER)


@inline
def _has(unit: Unit, skill_id: int) -> bool:
    if skill_id == skill.BERSERK:
        return berserk_of(unit) > enhance_on(unit, skill_id)
    if skill_id == skill.COUNTER:
        return counter_of(unit) > enhance_on(unit, skill_id)
    return bool(unit.values[np.uint8(skill_id)] != 0)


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
        if gains and unit.ready_turns[own.position] <= battle.turn:
            return True
    return inhibited and unit.enhance != 0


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
        chosen[0] = chosen[np.uint64(below(battle, count))]
        return 1
    kept = 0
    for index in range(count):
        chosen[kept] = chosen[short_loop_index(index)]
        kept += below(battle, count - index) < most - kept
    return kept
