"""Helpful skills, with Inhibit, Tribute and the Divert effect."""

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.state import DIVERTED, HELPED, RUSHED, Battle, Skill, Unit
from minmaxer.games.tyrant.rules.targets import aim_helpful, can_overload
from minmaxer.games.tyrant.rules.terms import ASSAULT
from minmaxer.games.tyrant.rules.units import (
    commander_of,
    divided_up,
    grow,
    heal,
    is_damaged,
    minus,
    unit_at,
)
from minmaxer.jit import inline, kernel, whole
from minmaxer.jit.tracing import tell


@kernel
def cast_helpful(battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int) -> bool:
    """Returns whether it took effect on anyone."""
    return aid(battle, caster, cast, skill_id, strength)


@inline
def aid(battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int) -> bool:
    count = aim_helpful(
        battle, caster, cast, skill_id, battle.targets[HELPED], cast.faction, cast.n
    )
    if count == 0:
        tell("{}'s {:skill} finds no target: {:needs}", caster, skill_id, skill_id)
        return False
    return help_targets(battle, caster, cast, skill_id, strength, count)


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
        if target.tributes_used < target.values[skill.TRIBUTE]:
            _pay_tribute(battle, caster, target, cast, skill_id, strength)
    if blocked and battle.effects[effect.DIVERT]:
        _divert(battle, caster, cast, skill_id, strength, blocked)
    return blocked < count


@inline
def _inhibits(target: Unit) -> bool:
    if target.inhibited == 0:
        return False
    target.inhibited -= 1
    tell("{} is inhibited, so it is lost", target)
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
        welcome = not caster.sundered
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
    if skill_id == skill.PROTECT:
        target.protected += strength
    elif skill_id == skill.RALLY:
        target.attack_change += strength
    elif skill_id == skill.HEAL or skill_id == skill.MEND:
        heal(target, strength, skill_id)
        zealous = battle.effects[effect.ZEALOTS_PRESERVATION] and skill_id == skill.HEAL
        if zealous and caster.kind == ASSAULT:
            target.protected += divided_up(strength, 2)
            tell("Zealot's Preservation also protects {}", target)
    elif skill_id == skill.ENTRAP:
        target.entrapped += strength
    elif skill_id == skill.FORTIFY:
        grow(battle, target, strength, skill_id)
    elif skill_id == skill.ENRAGE:
        target.enraged += strength
        if battle.effects[effect.FURIOSITY] and is_damaged(target):
            heal(target, strength, skill_id)
    elif skill_id == skill.OVERLOAD:
        target.overloaded = True
    else:
        _alter(battle, target, cast, skill_id, strength)


@kernel
def _alter(battle: Battle, target: Unit, cast: Skill, skill_id: int, strength: int) -> None:
    if skill_id == skill.RUSH:
        target.delay = minus(target.delay, strength)
        if target.delay == 0:
            battle.targets[RUSHED, battle.rushed_count] = target.index
            battle.rushed_count += 1
        return
    values, enhanced, works_as = target.values, target.enhanced, target.works_as
    if not target.altered:
        target.altered = True
        for each in range(skill.COUNT):
            enhanced[each] = 0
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
