"""Casting an activation skill: whether it fires, how strong it is, Mimic, and the queue."""

from minmaxer.games.tyrant.rules import skill
from minmaxer.games.tyrant.rules.entering import enter, wake
from minmaxer.games.tyrant.rules.helpful import aid, boost, cast_helpful
from minmaxer.games.tyrant.rules.hostile import cast_hostile, harm
from minmaxer.games.tyrant.rules.state import (
    COPIED,
    DEAD,
    MIMICKED,
    QUEUE,
    RUSHED,
    Battle,
    Skill,
    Unit,
)
from minmaxer.games.tyrant.rules.targets import copyable_skill, draw, factions_excluded
from minmaxer.games.tyrant.rules.terms import ASSAULT, COMMANDER, UNTRIGGERED
from minmaxer.games.tyrant.rules.units import (
    enhance_on,
    in_row,
    is_none_of,
    minus,
    present_form,
    row_size,
    turn_after,
    unit_at,
)
from minmaxer.jit import copy_record, either, inline, kernel, rarely, spliced, whole
from minmaxer.jit.tracing import tell
from minmaxer.search.chain import below

_WITHOUT_STRENGTH = 1 << skill.JAM | 1 << skill.OVERLOAD | 1 << skill.EVOLVE


@spliced
def cast_with_consequences(battle: Battle, caster: Unit, row: int) -> None:
    cast_skill(battle, caster, battle.skills[row], False)
    empty_queue(battle)


@spliced
def empty_queue(battle: Battle) -> None:
    while rarely(battle.queue_start != battle.queue_end):
        pending = battle.queue[battle.queue_start & (QUEUE - 1)]
        battle.queue_start += 1
        caster = unit_at(battle, pending.caster)
        cast_skill(battle, caster, battle.skills[pending.skill], pending.turned)


@kernel
def cast_skill(battle: Battle, caster: Unit, cast: Skill, turned: bool) -> None:
    if cast.trigger != UNTRIGGERED:
        tell("{}'s {:trigger} {:skill} is set off", caster, cast.trigger, cast.id)
    if cast.id == skill.SUMMON:
        tell("{} summons {:card}", caster, cast.card)
        enter(battle, caster.side, cast.card, True, False)
        return
    skill_id = present_form(caster, cast.id)
    if skill_id >= skill.SUMMON:
        tell("{}'s {:skill} has evolved, and is not cast", caster, cast.id)
        return
    strength = _strength_of(caster, cast, skill_id)
    if (strength == 0) & (_WITHOUT_STRENGTH >> skill_id & 1 == 0):
        tell("{}'s {:skill} has no strength (sabotage {})", caster, skill_id, caster.sabotaged)
    elif skill_id == skill.MIMIC:
        _start_cooldown(battle, caster, cast, _mimic(battle, caster, cast, strength))
    else:
        _start_cooldown(
            battle, caster, cast, _aim_and_cast(battle, caster, cast, skill_id, strength, turned)
        )


@spliced
def cast_untriggered(battle: Battle, caster: Unit, cast: Skill) -> None:
    """`cast_skill`, but the commonest skills each have a copy of the code, without the tests for
    other skills."""
    skill_id = present_form(caster, cast.id)
    strength = _strength_of(caster, cast, skill_id)
    quick_id = either(strength + (skill_id == skill.JAM) > 0, skill_id, skill.NONE)
    took_effect = False
    if quick_id == skill.PROTECT:
        took_effect = boost(battle, caster, cast, skill.PROTECT, strength)
    elif quick_id == skill.RALLY:
        took_effect = boost(battle, caster, cast, skill.RALLY, strength)
    elif quick_id == skill.ENTRAP:
        took_effect = boost(battle, caster, cast, skill.ENTRAP, strength)
    elif quick_id == skill.ENRAGE:
        took_effect = boost(battle, caster, cast, skill.ENRAGE, strength)
    elif quick_id == skill.HEAL:
        took_effect = aid(battle, caster, cast, skill.HEAL, strength)
    elif quick_id == skill.FORTIFY:
        took_effect = aid(battle, caster, cast, skill.FORTIFY, strength)
    elif quick_id == skill.STRIKE:
        took_effect = harm(battle, caster, cast, skill.STRIKE, strength, False)
    elif quick_id == skill.ENFEEBLE:
        took_effect = harm(battle, caster, cast, skill.ENFEEBLE, strength, False)
    elif quick_id == skill.WEAKEN:
        took_effect = harm(battle, caster, cast, skill.WEAKEN, strength, False)
    elif quick_id == skill.SUNDER:
        took_effect = harm(battle, caster, cast, skill.SUNDER, strength, False)
    elif quick_id == skill.MORTAR:
        took_effect = harm(battle, caster, cast, skill.MORTAR, strength, False)
    elif quick_id == skill.JAM:
        took_effect = harm(battle, caster, cast, skill.JAM, strength, False)
    else:
        cast_skill(battle, caster, cast, False)
    _start_cooldown(battle, caster, cast, took_effect)


@inline
def _strength_of(caster: Unit, cast: Skill, skill_id: int) -> int:
    return minus(cast.x, caster.sabotaged) + enhance_on(caster, skill_id)


@inline
def _start_cooldown(battle: Battle, caster: Unit, cast: Skill, took_effect: bool) -> None:
    if (cast.cooldown > 0) & took_effect:
        caster.ready_turns[cast.position] = turn_after(battle, cast.cooldown)


@spliced
def _aim_and_cast(
    battle: Battle, caster: Unit, cast: Skill, skill_id: int, strength: int, turned: bool
) -> bool:
    if skill_id < skill.MIMIC:
        return cast_hostile(battle, caster, cast, skill_id, strength, turned)
    if skill_id == skill.RUSH:
        return _rush(battle, caster, cast, strength)
    return cast_helpful(battle, caster, cast, skill_id, strength)


@kernel
def _rush(battle: Battle, caster: Unit, cast: Skill, strength: int) -> bool:
    if caster.has_rushed:
        tell("{} has already tried its Rush", caster)
        return False
    caster.has_rushed = caster.kind != COMMANDER
    battle.rushed_count = 0
    took_effect = cast_helpful(battle, caster, cast, skill.RUSH, strength)
    for index in range(whole(battle.rushed_count)):
        wake(battle, unit_at(battle, battle.targets[RUSHED, index]))
    return took_effect


@spliced
def _mimic(battle: Battle, caster: Unit, cast: Skill, strength: int) -> bool:
    chosen, count, other = battle.targets[MIMICKED], 0, 1 - whole(caster.side)
    for slot in range(row_size(battle, other, ASSAULT)):
        unit = in_row(battle, other, ASSAULT, slot)
        if is_none_of(unit, DEAD | factions_excluded(battle, cast)):
            chosen[count] = unit.index
            count += copyable_skill(battle, caster, unit, -1) < 0
    if count == 0:
        tell("{}'s Mimic finds no target: {:needs}", caster, skill.MIMIC)
    for index in range(draw(battle, chosen, count, cast.n)):
        model = unit_at(battle, chosen[index])
        choices = -copyable_skill(battle, caster, model, -1)
        number = below(battle, choices) if choices > 1 else 0
        row = copyable_skill(battle, caster, model, number)
        copied: Skill = battle.skills[COPIED]
        copy_record(battle.skills[row], copied)
        copied.excluded = 0
        tell("{} mimics {}'s {:skill}", caster, model, copied.id)
        _aim_and_cast(
            battle, caster, copied, copied.id, strength + enhance_on(caster, copied.id), False
        )
    return count > 0
