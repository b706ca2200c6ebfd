"""Helpful skills, with Inhibit, Tribute and the Divert effect."""

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.state import DIVERTED, HELPED, RUSHED, Battle, Skill, Unit
from minmaxer.games.tyrant.rules.targets import (
    aim_helpful,
    beyond_help,
    can_help,
    can_overload,
    factions_excluded,
    first_to_help,
)
from minmaxer.games.tyrant.rules.terms import ASSAULT
from minmaxer.games.tyrant.rules.units import (
    commander_of,
    divided_up,
    grow,
    heal,
    in_row,
    is_damaged,
    is_sundered,
    minus,
    row_size,
    set_delay,
    unit_at,
)
from minmaxer.jit import either, inline, kernel, rarely, whole
from minmaxer.jit.tracing import tell

_INHIBITED = "{} is inhibited, so it is lost"


@kernel
def cast_helpful(battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int) -> bool:
    """Returns whether it took effect on anyone."""
    return aid(battle, caster, cast, skill_id, strength)


@inline
def aid(battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int) -> bool:
    excluded = factions_excluded(battle, cast)
    count = aim_helpful(battle, caster, cast, skill_id, battle.targets[HELPED], excluded, cast.n)
    if count == 0:
        tell("{}'s {:skill} finds no target: {:needs}", caster, skill_id, skill_id)
        return False
    return help_targets(battle, caster, cast, skill_id, strength, count)


@inline
def boost(battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int) -> bool:
    """`aid` for Protect, Entrap, Rally and Enrage, which only add to a number.

    Where there is nothing to draw, one pass does it, adding 0 for each unit that is no target. That
    spares the branches, which the processor would often guess wrong.
    """
    side = whole(caster.side)
    first, size = first_to_help(battle, side, skill_id), row_size(battle, side, ASSAULT)
    if cast.n < size - first:
        return cast_helpful(battle, caster, cast, skill_id, strength)
    excluded = factions_excluded(battle, cast) | beyond_help(battle, side, skill_id)
    can_be_inhibited, helped, blocked = not caster.overloaded, 0, 0
    for slot in range(first, size):
        unit = in_row(battle, side, ASSAULT, slot)
        is_target = can_help(battle, caster, unit, cast, skill_id, excluded)
        if is_target:
            tell("{} casts {:skill} {:strength} on {}", caster, skill_id, strength, unit)
        if rarely(unit.inhibited) and can_be_inhibited:
            if is_target:
                tell(_INHIBITED, unit)
            unit.inhibited -= is_target
            blocked += is_target
            continue
        helped += is_target
        _add(unit, skill_id, either(is_target, strength, 0))
        if skill_id == skill.ENRAGE and rarely(battle.effects[effect.FURIOSITY]) and is_target:
            _heal_by_fury(unit, strength)
        if rarely(unit.tributes_used < unit.values[skill.TRIBUTE]) and is_target:
            _pay_tribute(battle, caster, unit, cast, skill_id, strength)
    if helped + blocked == 0:
        tell("{}'s {:skill} finds no target: {:needs}", caster, skill_id, skill_id)
    if rarely(battle.effects[effect.DIVERT]) and blocked:
        _divert(battle, caster, cast, skill_id, strength, blocked)
    return helped > 0


@inline
def _add(target: Unit, skill_id: int, strength: int) -> None:
    if skill_id == skill.PROTECT:
        target.protected += strength
    elif skill_id == skill.RALLY:
        target.attack_change += strength
    elif skill_id == skill.ENTRAP:
        target.entrapped += strength
    else:
        target.enraged += strength


@inline
def _heal_by_fury(target: Unit, strength: int) -> None:
    if is_damaged(target):
        heal(target, strength, skill.ENRAGE)


@inline
def help_targets(
    battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int, count: int
) -> bool:
    blocked = 0
    for index in range(count):
        target = unit_at(battle, battle.targets[HELPED, index])
        tell("{} casts {:skill} {:strength} on {}", caster, skill_id, strength, target)
        if not caster.overloaded and _inhibits(target):
            blocked += 1
            continue
        _apply(battle, caster, target, cast, skill_id, strength)
        if rarely(target.tributes_used < target.values[skill.TRIBUTE]):
            _pay_tribute(battle, caster, target, cast, skill_id, strength)
    if rarely(battle.effects[effect.DIVERT]) and blocked:
        _divert(battle, caster, cast, skill_id, strength, blocked)
    return blocked < count


@inline
def _inhibits(target: Unit) -> bool:
    if target.inhibited == 0:
        return False
    target.inhibited -= 1
    tell(_INHIBITED, target)
    return True


@kernel
def _pay_tribute(
    battle: Battle, caster: Unit, owner: Unit, cast: Skill, skill_id: int, strength: int
) -> None:
    if caster.kind != ASSAULT or caster.index == owner.index or caster.health == 0:
        return
    if skill_id == skill.HEAL or skill_id == skill.MEND:
        welcome = is_damaged(caster)
    elif skill_id == skill.RALLY:
        welcome = not is_sundered(caster)
    elif skill_id == skill.OVERLOAD:
        welcome = can_overload(battle, caster)
    else:
        welcome = skill_id < skill.ENHANCE
    if welcome:
        owner.tributes_used += 1
        tell("{}'s Tribute shares it with {}", owner, caster)
        _apply(battle, owner, caster, cast, skill_id, strength)


@kernel
def _divert(
    battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int, times: int
) -> None:
    # Quirk: Mend and Fortify are aimed as if from the first slot.
    other = commander_of(battle, 1 - whole(battle.moving))
    for _ in range(times):
        for index in range(
            aim_helpful(battle, other, cast, skill_id, battle.targets[DIVERTED], 0, 1)
        ):
            target = unit_at(battle, battle.targets[DIVERTED, index])
            tell("Divert sends it to {}", target)
            if not _inhibits(target):
                _apply(battle, caster, target, cast, skill_id, strength)


@inline
def _apply(
    battle: Battle, caster: Unit, target: Unit, cast: Skill, skill_id: int, strength: int
) -> None:
    if skill.PROTECT <= skill_id <= skill.ENTRAP:
        _add(target, skill_id, strength)
        if skill_id == skill.ENRAGE and rarely(battle.effects[effect.FURIOSITY]):
            _heal_by_fury(target, strength)
    elif skill_id == skill.HEAL or skill_id == skill.MEND:
        heal(target, strength, skill_id)
        zealous = battle.effects[effect.ZEALOTS_PRESERVATION] and skill_id == skill.HEAL
        if zealous and caster.kind == ASSAULT:
            target.protected += divided_up(strength, 2)
            tell("Zealot's Preservation also protects {}", target)
    elif skill_id == skill.FORTIFY:
        grow(target, strength, skill_id)
    elif skill_id == skill.OVERLOAD:
        target.overloaded = True
    else:
        _alter(battle, target, cast, skill_id, strength)


@kernel
def _alter(battle: Battle, target: Unit, cast: Skill, skill_id: int, strength: int) -> None:
    if skill_id == skill.RUSH:
        set_delay(target, minus(target.delay, strength))
        if target.delay == 0:
            battle.targets[RUSHED, battle.rushed_count] = target.index
            battle.rushed_count += 1
        return
    values, enhanced, works_as = target.values, target.enhanced, target.works_as
    if not target.altered:
        target.altered = True
        for each in range(skill.COUNT):
            enhanced[each] = 0
        for each in range(skill.COUNT):
            works_as[each] = each
    old, new = cast.s, cast.s2
    if skill_id == skill.ENHANCE:
        values[old] += strength
        enhanced[old] += strength
        tell("{}'s {:skill} is enhanced by {}", target, old, strength)
        return
    values[old], values[new] = values[new], values[old]
    enhanced[old], enhanced[new] = enhanced[new], enhanced[old]
    for each in range(skill.COUNT):
        if works_as[each] == old or works_as[each] == new:
            works_as[each] = whole(old) + whole(new) - whole(works_as[each])
    battle.sides[target.side].seen |= 1 << whole(new)
    tell("{}'s {:skill} now works as {:skill}", target, old, new)
